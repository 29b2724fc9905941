"""Reads a reply clause by clause, with the phrases of the rule files."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from logwatch.classify.outcome.actions import stems
from logwatch.classify.outcome.tone import Tone
from logwatch.rulebook.patterns import RuleSet, compile_pattern, first_match
from logwatch.rulebook.schema import Phrase, Weight
from logwatch.text import ends

_MAX_CLAUSES = 30
_EDITS = ("aside", "break")
_NO_CUES = (*_EDITS, "language", "silence", "markup")
_QUOTED = re.compile(r'```.*?(?:```|\Z)|"[^"\n]{0,400}"|“[^”\n]{0,400}”|「[^」\n]{0,400}」', re.S)
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])|\n+|\s[—–]\s")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_LIST_NUMBER = re.compile(r"^\W{0,8}\d{1,2}[.)](?:\s|$)", re.MULTILINE)


class Clause(NamedTuple):
    text: str
    stems: set[str]
    cues: dict[str, str]  # each meaning, with the rule that saw it


class Reply(NamedTuple):
    text: str
    clauses: list[Clause]
    is_understood: bool  # only in a language with phrases does a lack of doubt mean anything


class Replies:
    def __init__(self, rules: Sequence[Phrase], weights: Sequence[Weight]) -> None:
        def having(*means: str) -> RuleSet[Phrase]:
            return RuleSet([rule for rule in rules if rule.means in means])

        self.tone = Tone(weights)
        self._rules, self._phrases = rules, cache(self._phrases_of)
        self._markers, self._non_prose = having("language"), having("silence", "markup")

    def is_prose(self, text: str) -> bool:
        return bool(text.strip()) and not self._non_prose.matching(ends(text.strip(), 2000, 2000))

    def written_call(self, text: str) -> str | None:
        """The tool that a text tries to call; empty if it names none, None if it is no call."""
        text = ends(text.strip(), 2000, 2000)
        if rules := [rule for rule in self._non_prose.matching(text) if rule.means == "markup"]:
            name = first_match(rules[0], text)
            return name if re.fullmatch(r"[\w.-]+", name) else ""
        return None

    def read(self, text: str) -> Reply:
        if not text:
            return Reply(text, [], is_understood=False)
        prose = _QUOTED.sub(" ", ends(text, 3000, 1000)).replace("’", "'").replace("*", "")
        languages = self._languages(prose)
        edits, cues = self._phrases(languages)
        data = prose.encode()
        for rule in edits.matching(prose):
            for pattern in rule.match:
                data = compile_pattern(pattern).sub(b"\n" if rule.means == "break" else b" ", data)
        parts = filter(None, map(str.strip, _SENTENCE_END.split(data.decode())[:_MAX_CLAUSES]))
        clauses = [
            Clause(part, stems(part), {rule.means: rule.id for rule in cues.matching(part)[::-1]})
            for part in parts
        ]
        return Reply(text, clauses, bool(languages))

    def _phrases_of(self, languages: frozenset[str]) -> tuple[RuleSet[Phrase], RuleSet[Phrase]]:
        """The rules that cut a reply into clauses, and those that read them."""
        rules = [r for r in self._rules if not languages or r.language in ("", *languages)]
        edits = [rule for rule in rules if rule.means in _EDITS]
        return RuleSet(edits), RuleSet([rule for rule in rules if rule.means not in _NO_CUES])

    def _languages(self, text: str) -> frozenset[str]:
        """Those with the most of their small words in it: "no" is harmless in Portuguese."""
        sample = text[:400]
        rules = self._markers.matching(sample)
        if len(rules) < 2:
            return frozenset(rule.language for rule in rules)
        hits = {
            rule.language: sum(len(compile_pattern(p).findall(sample.encode())) for p in rule.match)
            for rule in rules
        }
        return frozenset(language for language, n in hits.items() if 2 * n > max(hits.values()))


def figures(text: str) -> set[str]:
    """The numbers in a text, however they are grouped and padded."""
    found = set()
    for figure in _FIGURE.findall(_LIST_NUMBER.sub("", text)):
        whole = re.sub(r"[.,]0{1,2}$|(?<=[.,]\d)0$", "", figure)
        found.add(re.sub(r"[.,]", "", whole).lstrip("0"))
    return found - {""}
