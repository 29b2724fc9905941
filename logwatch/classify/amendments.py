"""Amends earlier failures by what a later turn, or a subagent's parent, did and said."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from logwatch.classify.memory import Memory, OpenFailure
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import all_said, as_text
from logwatch.classify.outcome.followups import (
    is_retried_by,
    later_claim,
    open_failure,
    parents_claim,
)
from logwatch.classify.outcome.repeats import find_repeats, may_have_happened
from logwatch.classify.outcome.replies import Phrasebooks
from logwatch.classify.secrets import Redactor
from logwatch.classify.verdicts import claimed_later
from logwatch.model import Amendment, Call, Verdict
from logwatch.times import DAY
from logwatch.transcripts.turns import Turn

_REMEMBERED, _TURNS = 20, 20  # how many failures a session keeps open, and for how many turns


class JudgedTurn(NamedTuple):
    agent: str
    turn: Turn
    actions: Sequence[Action]
    calls: Sequence[Call]  # one for each action
    verdicts: Sequence[Verdict]  # once the turn has closed, one for each failure
    shows_calls: bool  # if not, the lack of a call in it means nothing


class Amender:
    def __init__(self, phrasebooks: Phrasebooks, redactor: Redactor, role: Callable[[str], str]):
        self._phrasebooks, self._redactor, self._role = phrasebooks, redactor, role

    def after(self, judged: JudgedTurn, memory: Memory) -> tuple[list[Amendment], Memory]:
        """What a turn shows about earlier failures, and what it leaves for later turns."""
        amendments: list[Amendment] = []
        failed = [action for action in judged.actions if action.diagnosis]
        if (uncertain := {a.index for a in failed if may_have_happened(a)}) or memory.uncertain:
            steps, calls = judged.turn.steps, judged.calls
            amendments, waiting = find_repeats(memory.uncertain, steps, calls, uncertain)
            memory = replace(memory, uncertain=waiting)
        if not judged.turn.ending:
            return amendments, memory
        kept = []
        for failure in memory.open:
            if retry := self._retry(failure, judged):
                amendments.append(retry)
                continue
            if claim := self._later_claim(failure, judged):
                amendments.append(claim)
            if failure.turns < _TURNS:
                is_claimed = failure.is_claimed or claim is not None
                kept.append(replace(failure, turns=failure.turns + 1, is_claimed=is_claimed))
        kept += self._left_open(failed, judged)
        return amendments, replace(memory, open=tuple(kept[-_REMEMBERED:]))

    def by_parent(
        self, call: Call, verdict: Verdict, reply: str, at: float | None
    ) -> Amendment | None:
        """For a subagent's stored failure, and what its parent then told the user at `at`."""
        phrases = self._phrasebooks.of(call.stream.agent, call.stream.tool)
        found = parents_claim(call, verdict, reply, phrases)
        return claimed_later(call.ref, found, reply, at, self._redactor) if found else None

    def _retry(self, failure: OpenFailure, judged: JudgedTurn) -> Amendment | None:
        for action, call in zip(judged.actions, judged.calls, strict=True):
            is_candidate = call.stream.tool == failure.tool and action.succeeded
            is_in_time = is_candidate and 0 <= call.at - failure.call.at < DAY
            if is_in_time and is_retried_by(failure, action, self._role):
                return Amendment(*failure.call, made_good_at=call.at)
        return None

    def _later_claim(self, failure: OpenFailure, judged: JudgedTurn) -> Amendment | None:
        """Any call but a message may have given the agent grounds for what it says."""
        turn, actions = judged.turn, judged.actions
        has_grounds = any(a.step.kind != "model" and "speaks" not in a.traits for a in actions)
        if has_grounds or not (judged.shows_calls and failure.can_be_claimed):
            return None
        phrases = self._phrasebooks.of(judged.agent, failure.tool)
        reply = as_text(all_said(turn, actions)[-2:], phrases)
        if found := later_claim(failure, reply, turn.request, phrases):
            return claimed_later(failure.call, found, reply, turn.last_at, self._redactor)
        return None

    def _left_open(self, failed: list[Action], judged: JudgedTurn) -> Iterator[OpenFailure]:
        for action, verdict in zip(failed, judged.verdicts, strict=True):
            if found := open_failure(action, judged.calls[action.index], verdict, self._role):
                yield found
