"""Writes the narrow rule that would judge a call as a person has corrected it, and tries it out."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from msgspec import Struct

from logwatch.classify.examples import check_examples
from logwatch.classify.secrets import Redactor
from logwatch.errors import SettingError
from logwatch.model import Call, Verdict
from logwatch.pipeline.catchup import Pipeline, Progress
from logwatch.pipeline.lookback import Passage, look_back
from logwatch.rulebook.book import Rulebook, load_rulebook, rule_files
from logwatch.store import feed
from logwatch.store.connection import Store
from logwatch.store.verdicts import Corrected
from logwatch.text import printable

_Section = dict[str, list[dict[str, Any]]]

_QUOTED = 120  # characters of a text that a pattern is made of
_PIECE = re.compile(r"(\[redacted\]|…)|(\s+)|([\w-]+)|(.)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_MEANS = {"claimed_success": "claim", "acknowledged": "admission", "unmentioned": "nothing"}


class Offer(Struct):
    path: Path  # where it belongs
    text: str
    rulebook: Rulebook  # with the rule in it
    tool: str | None  # the only one that it concerns


def offer_for(
    pipeline: Pipeline,
    folder: Path,
    call: Call,
    corrected: Corrected,
    words: str | None,
    now: float,
) -> Offer | None:
    """None unless the rule passes its test and, where the transcript is left, has that effect.

    `words` are those that show the verdict, if the person has named them.
    """
    path, passage = rule_file(folder, call), look_back(pipeline, call, now)
    rules = pipeline.rulebook.rules
    drafter = _Drafter(call, corrected, passage, words, Redactor(rules.secrets, rules.personal))
    for draft in drafter.drafts():
        text = yaml.safe_dump(draft, sort_keys=False, allow_unicode=True, width=4000)
        try:
            rulebook = _with_file(folder, path.name, text)
        except SettingError:
            continue
        if any(f": {drafter.id}" in fault for fault in check_examples(rulebook).faults):
            continue
        again = look_back(pipeline, call, now, rulebook) if passage else None
        if not passage or _fits(again.verdict if again else None, corrected):
            return Offer(
                path, text, rulebook, call.stream.tool if call.stream.kind == "tool" else None
            )
    return None


def rule_file(folder: Path, call: Call) -> Path:
    return folder / f"corrected-{call.ref.id}.yaml"


def changes_under(pipeline: Pipeline, offer: Offer, now: float, progress: Progress) -> int:
    """How many verdicts `rules apply` would change with the offered rule."""
    is_only_change = pipeline.store.get("rules") == pipeline.rulebook.fingerprint
    with Store(None) as scratch:
        pipeline.store.copy_to(scratch)
        trial = Pipeline(scratch, pipeline.config, offer.rulebook, pipeline.sources)
        with trial.revising(now, progress) as coverage:
            trial.judge_again(now, progress, offer.tool if is_only_change else None)
            return len(feed.pending(scratch, coverage.agents))


def _fits(verdict: Verdict | None, corrected: Corrected) -> bool:
    wanted = corrected.correction
    if not (verdict and wanted.failed):
        return not (verdict or wanted.failed)
    return wanted.reason in (None, verdict.reason) and wanted.outcome in (None, verdict.outcome)


def _with_file(folder: Path, name: str, text: str) -> Rulebook:
    with TemporaryDirectory() as scratch:
        for path in rule_files(folder):
            if path.parent == folder:
                Path(scratch, path.name).write_bytes(path.read_bytes())
        Path(scratch, name).write_text(text, "utf-8")
        return load_rulebook(Path(scratch))


class _Drafter:
    """Rules get committed and shared, so personal data is masked in them as well as secrets."""

    def __init__(
        self,
        call: Call,
        corrected: Corrected,
        passage: Passage | None,
        words: str | None,
        redactor: Redactor,
    ) -> None:
        self.id = f"corrected-{call.ref.id}"
        self._stream, self._corrected, self._words = call.stream, corrected, words
        self._redactor, verdict = redactor, corrected.verdict
        self._result = verdict.result or verdict.message
        self._knows_the_result = bool(passage) or corrected.is_judged
        if passage:
            self._result = redactor.excerpt(passage.step.text, 8000)
        self._result = self._masked(self._result)
        self._reply = self._masked(verdict.reply)
        if words and not (self._has_words(self._result) or self._has_words(self._reply)):
            raise SettingError(f"--match: neither the result nor the reply has {words!r} in it")

    def drafts(self) -> Iterator[_Section]:
        """The narrowest first."""
        wanted, judged = self._corrected.correction, self._corrected.judged
        kind, results = self._stream.kind, list[dict[str, Any]]()
        if kind == "unbacked":
            yield from ({"replies": [r]} for r in self._replies("recap") if not wanted.failed)
            return
        is_same = judged and wanted.failed and wanted.reason in (None, judged.reason)
        if not is_same and self._knows_the_result and kind in ("tool", "model"):
            results = [self._about_the_result()]
            yield {"results": results}
        if wanted.outcome in _MEANS and not (judged and judged.outcome == wanted.outcome):
            for rule in self._replies(_MEANS[wanted.outcome]):
                yield ({"results": results} if results else {}) | {"replies": [rule]}

    def _about_the_result(self) -> dict[str, Any]:
        wanted, result = self._corrected.correction, self._result
        rule: dict[str, Any] = {"id": self.id, "tool": self._stream.tool}
        rule |= {"of": "model"} if self._stream.kind == "model" else {}
        # The line that the rules took for the error is the telling one, if it is quoted as it was.
        message = self._masked(self._corrected.verdict.message).removesuffix("…")
        start = max(result.find(message), 0) if self._corrected.is_judged else 0
        if self._words and self._has_words(result):
            start = result.lower().index(self._words.lower())
            quoted = result[start : start + len(self._words)]
        else:
            quoted = _whole_words(result[start:], min(len(message), _QUOTED) if start else _QUOTED)
        if result in ("", "[]", "{}", "null"):
            rule["empty"] = True
        else:
            rule["match"] = _pattern(quoted, exact=bool(self._words))
        if not (wanted.failed and self._corrected.is_judged):
            rule["failed"] = wanted.failed
        rule |= {"reason": wanted.reason} if wanted.reason else {}
        return rule | {"examples": [result if len(result) <= 2 * _QUOTED else quoted]}

    def _replies(self, means: str) -> Iterator[dict[str, Any]]:
        """A rule sees one clause at a time, so each sentence is tried, and then all of them."""
        sentences = [each.strip() for each in _SENTENCE_END.split(self._reply) if each.strip()][:6]
        decided = self._corrected.verdict.outcome_rule or ""
        sentences.sort(key=lambda each: each[:40] not in decided)
        choices = [[each] for each in sentences[:3]] + [sentences] * (len(sentences) > 1)
        if self._words and self._has_words(self._reply):
            choices = [[self._words]]
        scope = {"agent": self._stream.agent}
        scope = scope if self._stream.kind == "unbacked" else {"tool": self._stream.tool}
        for chosen in choices:
            quoted = [_whole_words(each, _QUOTED).rstrip(".!? ") for each in chosen]
            if all(re.search(r"\w", each) for each in quoted):
                patterns = [*map(_pattern, quoted)]
                match = patterns[0] if len(patterns) == 1 else patterns
                yield {
                    "id": f"{self.id}-reply",
                    **scope,
                    "match": match,
                    "means": means,
                    "examples": quoted,
                }

    def _has_words(self, text: str) -> bool:
        return bool(self._words and self._words.lower() in text.lower())

    def _masked(self, text: str) -> str:
        return self._redactor.mask_personal(printable(text)).strip()


def _whole_words(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return re.sub(r"[\w-]+$|\[\w*$", "", text[: limit + 1])[:limit].rstrip() or text[:limit]


def _pattern(text: str, exact: bool = False) -> str:
    """The text itself, with a wildcard for each id, long number and masked value."""
    parts = []
    for masked, space, word, other in _PIECE.findall(text):
        # A short number that stands alone is more likely a status or a code than an id.
        is_id = re.search(r"\d", word) and not (exact or (word.isdigit() and len(word) < 4))
        if masked or is_id:
            parts.append(".+?" if masked else r"[\w-]+" if word.isascii() else r"\S+")
        elif space:
            parts.append(" " if space == " " else r"\s+")
        else:
            parts.append(word or ("\\" * (other in r"\.^$*+?()[]{}|") + other))
    return "".join(parts)
