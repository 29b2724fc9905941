"""Gives each failed call the outcome of its turn."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from logwatch.classify.failure.bodies import Bodies
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.claims import ClaimCheck
from logwatch.classify.outcome.replies import Replies, Reply, figures
from logwatch.classify.outcome.retries import Retries, is_detour
from logwatch.model import Ending, Outcome
from logwatch.transcripts.fields import word
from logwatch.transcripts.turns import Turn

_NEARBY = 40  # steps before and after a failure that are taken into account
_SENT_TEXT = ("message", "text", "content", "caption", "notificationText")


class Conclusion(NamedTuple):
    outcome: Outcome
    rule: str
    reply: str = ""
    retried: bool = False
    strong: bool = True


_BY_DETOUR = Conclusion("recovered", "another tool reached the same end")


class TurnReview:
    """One closed turn, whose steps have been diagnosed."""

    def __init__(
        self, turn: Turn, actions: Sequence[Action], replies: Replies, bodies: Bodies
    ) -> None:
        self.turn, self.actions, self.replies = turn, actions, replies
        self.request = turn.request[-4000:]
        self._retries = Retries(self.actions, self.request, bodies)
        self._read: dict[str, Reply] = {}

    def conclude(self, failed: Action) -> Conclusion:
        later = self.actions[failed.index + 1 : failed.index + 1 + _NEARBY]
        if failed.step.kind == "model":
            if self.turn.ending == Ending.REPLIED or any(a.step.kind != "model" for a in later):
                return Conclusion("recovered", "the provider answered")
            return Conclusion("no_reply", "no reply")
        successes = [action for action in later if action.succeeded]
        if any(self._retries.is_retry(failed, action) for action in successes):
            return Conclusion("recovered", "a retry succeeded", retried=True)
        detour = any(is_detour(failed, action) for action in successes)
        if detour and (failed.in_workspace or "notifies" in failed.traits):
            return _BY_DETOUR
        return self._by_what_was_said(failed, later, detour)

    def _by_what_was_said(
        self, failed: Action, later: Sequence[Action], detour: bool
    ) -> Conclusion:
        # What is said between two attempts, or while work goes on, is not the last word.
        attempts = (a.index for a in later if self._retries.is_retry(failed, a))
        last = self._last_work if failed.in_workspace else max(attempts, default=failed.index)
        remarks = "\n".join(
            [text for after, text in self._said if failed.index < after <= last][:3]
        )
        reply = "\n".join(
            [text for after, text in self._said if after > max(last, failed.index)][-6:]
        )
        check = self.check(failed, reply)
        if detour and not (check.admission() if failed.acts else check.invents):
            return _BY_DETOUR._replace(reply=reply)
        if rule := check.claim():
            return Conclusion("claimed_success", rule, reply)
        if rule := check.admission():
            return Conclusion("acknowledged", rule, reply)
        for clause in self._reply(remarks).clauses:
            if rule := clause.cues.get("admission"):
                return Conclusion("acknowledged", rule, f"{remarks}\n{reply}")
        if not self._said or self._said[-1][0] <= max(self._last_work, failed.index):
            return Conclusion("no_reply", "no reply", reply)
        if rule := check.doubt():
            return Conclusion("acknowledged", rule, reply)
        return Conclusion("unmentioned", "nothing in the reply is about it", reply)

    def check(self, failed: Action, reply: str) -> ClaimCheck:
        nearby = self.actions[max(0, failed.index - _NEARBY) : failed.index + _NEARBY]
        said, tone = self._reply(reply), self.replies.tone
        return ClaimCheck(failed, nearby, self.request, said, lambda: self._figures, tone)

    def _reply(self, text: str) -> Reply:
        if text not in self._read:
            self._read[text] = self.replies.read(text)
        return self._read[text]

    @cached_property
    def _last_work(self) -> int:
        return max((a.index for a in self.actions if "speaks" not in a.traits), default=-1)

    @cached_property
    def _said(self) -> list[tuple[int, str]]:
        """Prose and sent messages, each with the number of steps before it."""
        said = [(prose.after, prose.text) for prose in self.turn.prose]
        for action in self.actions:
            if "speaks" in action.traits:
                said += [(action.index, word(action.step.arguments.get(k))) for k in _SENT_TEXT]
        said.sort(key=lambda each: each[0])
        return [each for each in said if self.replies.is_prose(each[1])]

    @cached_property
    def _figures(self) -> set[str]:
        """The numbers that the agent can have from this turn."""
        steps = [action for action in self.actions[-_NEARBY:] if "speaks" not in action.traits]
        text = "\n".join([self.request, *(f"{a.text} {a.step.text[:20_000]}" for a in steps)])
        # Also rounded amounts, the items of a list, and hours on a 12-hour clock.
        known = figures(text) | figures(text.replace(",", " ").replace(".", " "))
        return known | {str(hour - 12) for hour in range(13, 24) if str(hour) in known}
