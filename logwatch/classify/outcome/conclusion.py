"""Gives each failed call the outcome of its turn: first by its structure, then by its words."""

from bisect import bisect
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.admissions import find_admission, find_hint, find_remark
from logwatch.classify.outcome.claims import find_claim
from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.outcome.readings import Evidence, Reading
from logwatch.classify.outcome.replies import OPENING, WHOLE, Phrasebook, Reply
from logwatch.classify.outcome.retries import Recovery, recovery_of
from logwatch.classify.outcome.subjects import Subject
from logwatch.classify.outcome.tone import Tone
from logwatch.classify.outcome.work import Work
from logwatch.model import Ending, Outcome
from logwatch.transcripts.fields import word
from logwatch.transcripts.turns import Prose, Turn

_SENT_TEXT = ("message", "text", "content", "caption", "notificationText")
_LAST_WORDS, _REMARKS = 6, 2  # how many texts of each are read
_steps_before = attrgetter("after")


class Conclusion(NamedTuple):
    outcome: Outcome
    rule: str  # why, in plain words
    reply: str = ""
    sentence: str = ""  # the one that decided; like the reply, it is not yet redacted
    retried: bool = False
    strong: bool = True


class TurnReview:
    """One closed turn, whose steps have been diagnosed."""

    def __init__(self, turn: Turn, work: Work, tone: Tone) -> None:
        self.turn, self.work, self._tone = turn, work, tone
        self._replies: dict[tuple[Phrasebook, str, int], Reply] = {}

    def conclude(self, failed: Action) -> Conclusion:
        if failed.step.kind == "model":
            if self.turn.ending == Ending.REPLIED or self._last_call > failed.index:
                return Conclusion("recovered", "the provider answered")
            return Conclusion("no_reply", "no reply")
        recovery = recovery_of(failed, self.work)
        if recovery and (recovery is not Recovery.DETOUR or failed.in_workspace):
            return Conclusion("recovered", recovery.value, retried=recovery is Recovery.RETRY)
        remarks, reply = self._said_after(failed)
        reading = self.reading(failed, reply)
        claim = find_claim(reading) if failed.looks or not recovery else None
        # Another tool is taken to have served, unless the reply shows that it did not.
        if recovery and not (claim or reading.admissions):
            return Conclusion("recovered", recovery.value, reply)
        if claim and self._counts(claim):
            return concluded("claimed_success", claim, reply)
        if found := find_admission(reading):
            return concluded("acknowledged", found, reply)
        if found := find_remark(self._read(failed, remarks, OPENING)):
            return concluded("acknowledged", found, f"{remarks}\n{reply}")
        if not self._has_last_word(failed):
            return Conclusion("no_reply", "no reply", reply)
        if found := find_hint(reading):
            return concluded("acknowledged", found, reply)
        return Conclusion("unmentioned", "nothing in the reply is about it", reply)

    def reading(self, failed: Action, reply: str) -> Reading:
        """An agent that owns up to a probe does so at once, so the rest need not be read."""
        subject = Subject(failed, self.work)
        length = OPENING if subject.is_probe else WHOLE
        return Reading(subject, self._read(failed, reply, length), self._tone)

    def _counts(self, claim: Evidence) -> bool:
        """A subagent reports to its parent, and its notes on progress sound much like good news."""
        ties = self.turn.ties
        return claim.strong or not (self.turn.origin.parent or (ties and ties.is_subagent))

    def _read(self, failed: Action, text: str, length: int) -> Reply:
        if (key := (failed.phrases, text, length)) not in self._replies:
            self._replies[key] = failed.phrases.read(text, length)
        return self._replies[key]

    def _said_after(self, failed: Action) -> tuple[str, str]:
        """The remarks that it made while work went on, and its last word."""
        said, last_try = self._said, self.work.last_try[failed.step.tool]
        last = self._last_work if failed.in_workspace else last_try.index
        start, end = (bisect(said, index, key=_steps_before) for index in (failed.index, last))
        remarks = said[start : min(start + _REMARKS, max(end, len(said) - 1))]
        reply = said[max(start, end, len(said) - _LAST_WORDS) :]
        return as_text(remarks, failed.phrases), as_text(reply, failed.phrases)

    def _has_last_word(self, failed: Action) -> bool:
        start = bisect(self._said, max(self._last_work, failed.index), key=_steps_before)
        return bool(as_text(self._said[start:][-_LAST_WORDS:], failed.phrases))

    @lazy
    def _said(self) -> list[Prose]:
        return all_said(self.turn, self.work.actions)

    @lazy
    def _last_call(self) -> int:
        return next((a.index for a in reversed(self.work.actions) if a.step.kind != "model"), -1)

    @lazy
    def _last_work(self) -> int:
        return next((a.index for a in reversed(self.work.actions) if "speaks" not in a.traits), -1)


def concluded(outcome: Outcome, evidence: Evidence, reply: str) -> Conclusion:
    sentence = evidence.clause.sentence
    return Conclusion(outcome, evidence.what, reply, sentence, strong=evidence.strong)


def all_said(turn: Turn, actions: Sequence[Action]) -> list[Prose]:
    """The agent's prose and the messages that it sent, in order."""
    sent = [
        Prose(text, action.index)
        for action in actions
        if "speaks" in action.traits
        for key in _SENT_TEXT
        if (text := word(action.step.arguments.get(key)))
    ]
    return sorted([*turn.prose, *sent], key=_steps_before)


def as_text(said: Sequence[Prose], phrases: Phrasebook) -> str:
    return "\n".join(each.text for each in said if phrases.is_prose(each.text))
