"""Reads a reply clause by clause, with the phrases of the rule files."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.words import stems
from logwatch.rulebook.patterns import RuleSet, first_match
from logwatch.rulebook.regex import compile_pattern
from logwatch.rulebook.schema import Phrase
from logwatch.text import ends
from logwatch.transcripts.fields import parse_json

OPENING, WHOLE = 3, 40  # how many sentences of a text are read

_CUTS = {"aside": b" ", "break": b"\n"}
_ABOUT_WHOLE_TEXTS = ("language", "silence", "markup", "request")
_CLAIMS = frozenset({"claim", "passing", "deed"})
_HEDGES = frozenset({"admission", "doubt"})
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_QUOTATION = r'"[^"\n]{0,400}"|“[^”\n]{0,400}”|「[^」\n]{0,400}」'
_QUOTED = re.compile(rf"{_QUOTATION}|`[^`\n]{{0,200}}`|'(?<!\S')[^'\n]{{1,200}}'(?!\w)")
# A full stop inside a quotation, a number or an address ends no sentence.
_SENTENCE = re.compile(
    rf"""(?:[^\n.!?;。！？；—–"“「]++|{_QUOTATION}|["“「]|[.!?;](?=\S)|(?<=\S)[—–])+"""
    r"[.!?。！？]*"
)


class Clause:
    def __init__(self, sentence: str, text: str, rules: Sequence[Phrase], whole: bool) -> None:
        self.sentence = sentence  # as it was written
        self.text = text  # as the rules saw it
        self.cues = {rule.means for rule in rules}
        self.rules, self._whole = rules, whole

    @property
    def is_hedged(self) -> bool:
        return not _HEDGES.isdisjoint(self.cues)

    @property
    def affirms(self) -> bool:
        return "nothing" not in self.cues and not self.is_hedged

    @property
    def claims(self) -> bool:
        return self.affirms and not _CLAIMS.isdisjoint(self.cues)

    @property
    def is_good_news(self) -> bool:
        return self.claims or (self.affirms and "implies" in self.cues)

    @lazy
    def acts(self) -> frozenset[str]:
        return _acts(self.rules)

    @lazy
    def stems(self) -> set[str]:
        """A quotation claims nothing, but may well name what the clause is about."""
        return stems(self.sentence if self._whole else self.text)


class Reply(NamedTuple):
    clauses: list[Clause]
    is_understood: bool = False  # it is in a language that has phrases
    has_code: bool = False

    @property
    def is_prose(self) -> bool:
        """Only then does it mean anything that no phrase speaks against the reply."""
        return self.is_understood and not self.has_code


class Phrasebook:
    """The reply rules that apply to one agent and tool."""

    def __init__(self, rules: Sequence[Phrase]) -> None:
        def having(*means: str) -> RuleSet[Phrase]:
            return RuleSet([rule for rule in rules if rule.means in means])

        self._rules = [rule for rule in rules if rule.means not in _ABOUT_WHOLE_TEXTS]
        self._markers, self._non_prose = having("language"), having("silence", "markup")
        self._verbs, self._requests = having("act", "notice"), having("request")
        self._deeds = RuleSet([replace(rule, unless=[]) for rule in rules if rule.means == "deed"])
        self._markers_in = lru_cache(maxsize=4096)(self._markers.matching)
        self._phrases = cache(self._phrases_of)
        self.acts_in_name = lru_cache(maxsize=1024)(self.acts_in)

    def is_prose(self, text: str) -> bool:
        return bool(text := text.strip()) and not self._non_prose.matching(ends(text, 2000, 2000))

    def written_call(self, text: str) -> str | None:
        """The tool that a text tries to call; empty if it names none, None if it is no call."""
        text = ends(text.strip(), 2000, 2000)
        if rules := [rule for rule in self._non_prose.matching(text) if rule.means == "markup"]:
            name = first_match(rules[0], text)
            return name if re.fullmatch(r"[\w.-]+", name) else ""
        return None

    def acts_in(self, text: str) -> frozenset[str]:
        """The kinds of act that a text names, such as "send" for "forwarded"."""
        return _acts(self._verbs.matching(text))

    def deeds_in(self, text: str) -> set[str]:
        """The kinds of act that a text may say were just done. Only its clauses can tell."""
        return {rule.act for rule in self._deeds.matching(unadorned(text))}

    def is_request(self, text: str) -> bool:
        return bool(self._requests.matching(unadorned(text.strip())))

    def read(self, text: str, sentences: int = WHOLE) -> Reply:
        if not text:
            return Reply([])
        prose = unadorned(ends(_CODE.sub("\n", _unwrapped(text)), 3000, 1000))
        languages = self._languages(prose)
        phrases, found = self._phrases(languages), islice(_SENTENCE.finditer(prose), sentences)
        clauses = [clause for each in found for clause in _clauses(each[0].strip(), phrases)]
        return Reply(clauses, bool(languages), has_code="```" in text)

    def _phrases_of(self, languages: frozenset[str]) -> RuleSet[Phrase]:
        rules = [r for r in self._rules if not languages or r.language in ("", *languages)]
        return RuleSet(rules, per_pass=36)

    def _languages(self, text: str) -> frozenset[str]:
        """Those with the most of their small words in it: "no" is harmless in Portuguese."""
        rules = self._markers.matching(sample := text[:300])
        if len(rules) < 2:
            return frozenset(rule.language for rule in rules)
        hits = Counter(rule.language for rule in rules)
        hits.update(r.language for word in sample.split()[:30] for r in self._markers_in(word))
        return frozenset(language for language, n in hits.items() if 2 * n > max(hits.values()))


class Phrasebooks:
    """Most rules apply everywhere, so most agents and tools share one book."""

    def __init__(self, rules: Sequence[Phrase]) -> None:
        self._rules = rules
        self._without = cache(lambda ids: Phrasebook([r for r in rules if r.id not in ids]))
        self.of = lru_cache(maxsize=4096)(self._of)

    def _of(self, agent: str, tool: str = "") -> Phrasebook:
        return self._without(frozenset(r.id for r in self._rules if not r.covers(agent, tool)))


def unadorned(text: str) -> str:
    return text.replace("’", "'").replace("*", "")


def _clauses(sentence: str, phrases: RuleSet[Phrase]) -> Iterator[Clause]:
    if not sentence.strip("0123456789.-#|: "):  # the number of an item, or a line in a table
        return
    text = _QUOTED.sub(" ", sentence)
    rules = phrases.matching(text)
    if cuts := [rule for rule in rules if rule.means in _CUTS]:
        parts = _cut(text, cuts)
        yield from (Clause(sentence, p, phrases.matching(p), len(parts) == 1) for p in parts)
    else:
        yield Clause(sentence, text, rules, whole=True)


def _cut(text: str, rules: list[Phrase]) -> list[str]:
    """Takes the asides out first, and then splits at the breaks."""
    data = text.encode()
    for rule in sorted(rules, key=lambda rule: rule.means):
        either = "|".join(f"(?:{pattern})" for pattern in rule.match) or ".+"
        data = compile_pattern(either).sub(_CUTS[rule.means], data)
    return [part.strip() for part in data.decode().split("\n") if part.strip(" ,.!?")]


def _acts(rules: Sequence[Phrase]) -> frozenset[str]:
    return frozenset(rule.act for rule in rules if rule.means in ("act", "notice"))


def _unwrapped(text: str) -> str:
    """Some models answer with a JSON object. Its sentences are the reply, and the rest is data."""
    body = text.strip().removeprefix("```json").strip("`\n ")
    if body.startswith("{"):
        with suppress(ValueError):
            values = parse_json(body).values()
            return "\n".join(value for value in values if type(value) is str)
    return text
