"""The way into this package: a turn and its session's memory go in, calls and verdicts come out.

`Judge.judge` changes nothing that it is given. The pipeline and `judge_messages` both use it,
through `SessionJudge`, which hands the memory on.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from logwatch.classify.amendments import Amender, JudgedTurn
from logwatch.classify.facts import Facts, Provenance
from logwatch.classify.failure.diagnosis import Diagnoser, Diagnosis
from logwatch.classify.memory import Memory
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import TurnReview
from logwatch.classify.outcome.replies import Phrasebooks
from logwatch.classify.outcome.tone import Tone
from logwatch.classify.outcome.unbacked import Unbacked, find_unbacked
from logwatch.classify.outcome.work import Work
from logwatch.classify.secrets import Redactor
from logwatch.classify.verdicts import verdict_on, verdict_on_claim
from logwatch.model import Amendment, Call, Ending, Kind, Origin, Step, Verdict
from logwatch.rulebook.book import Rulebook
from logwatch.transcripts.turns import REPLY, Turn

_NEVER_RAN = Diagnosis("never_ran", "call-markup", "The call was written as text.")
_NO_CALL = Diagnosis("no_call", "no-call", "No call was made.")
_NOTHING = Memory()


class JudgedStep(Struct, frozen=True, gc=False):
    step: Step
    call: Call
    diagnosis: Diagnosis | None


class Ruling(Struct, frozen=True, gc=False):
    """What a turn adds to the record."""

    steps: Sequence[JudgedStep]  # all of them, in order
    new: int  # the index of the first that was not judged before
    verdicts: Sequence[Verdict]  # on the new failures, or on all once the turn has closed
    amendments: Sequence[Amendment]
    memory: Memory


class Judge:
    """The rules, compiled once for all transcripts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.diagnoser = Diagnoser(rulebook)
        self.phrasebooks = Phrasebooks(rulebook.rules.replies)
        self.tone = Tone(rulebook.rules.tone)
        self.role = lru_cache(maxsize=1024)(self.diagnoser.signs.bodies.argument_role)
        self.redactor = Redactor(rulebook.rules.secrets)
        self.amender = Amender(self.phrasebooks, self.redactor, self.role)

    def judge(
        self, turn: Turn, memory: Memory, facts: Facts, earlier: Sequence[JudgedStep] = ()
    ) -> Ruling:
        """`earlier` are the first steps as they were judged while the turn was open."""
        agent, diagnose = facts.provenance.agent, self.diagnoser.diagnose
        steps = [*earlier]
        for index, step in enumerate(turn.steps[len(earlier) :], len(earlier)):
            steps.append(JudgedStep(step, facts.call(step, index, turn), diagnose(agent, step)))
        if written := self._written_call(turn, agent):
            steps.append(JudgedStep(written, facts.call(written, len(steps), turn), _NEVER_RAN))
            turn = replace(turn, steps=(*turn.steps, written))
        verdicts: list[Verdict] = []
        amendments: list[Amendment] = []
        if memory != _NOTHING or any(each.diagnosis for each in steps):
            judged = self._judged(turn, steps, len(earlier), facts.provenance)
            verdicts += judged.verdicts
            amendments, memory = self.amender.after(judged, memory)
        # A claim that a failure accounts for is not one without a call as well.
        is_accounted_for = any(each.outcome for each in amendments) or any(
            each.outcome == "claimed_success" for each in verdicts
        )
        unbacked = None if is_accounted_for else self._unbacked(turn, steps, agent)
        replied = turn.ending == Ending.REPLIED or (
            turn.ending == Ending.INTERRUPTED and turn.prose
        )
        if replied and not turn.is_annex:
            reply = _at_the_end(turn, "model", turn.provider, identity=REPLY)
            steps.append(JudgedStep(reply, facts.call(reply, len(steps), turn), None))
        if unbacked:
            step = _at_the_end(turn, "unbacked", unbacked.act)
            steps.append(JudgedStep(step, call := facts.call(step, len(steps), turn), _NO_CALL))
            verdicts += [verdict_on_claim(call, _NO_CALL, turn, unbacked.evidence, self.redactor)]
        return Ruling(steps, len(earlier), verdicts, amendments, memory)

    def action(self, agent: str, index: int, step: Step, diagnosis: Diagnosis | None) -> Action:
        traits, shell = self.rulebook.traits(agent, step.tool), self.diagnoser.signs.shell
        return Action(index, step, diagnosis, traits, shell, self.phrasebooks.of(agent, step.tool))

    def review(self, turn: Turn, actions: Sequence[Action]) -> TurnReview:
        return TurnReview(turn, Work(actions, turn.request[-4000:], self.role), self.tone)

    def _actions(self, agent: str, steps: list[JudgedStep]) -> Iterator[Action]:
        return (self.action(agent, i, each.step, each.diagnosis) for i, each in enumerate(steps))

    def _judged(
        self, turn: Turn, steps: list[JudgedStep], new: int, source: Provenance
    ) -> JudgedTurn:
        actions, calls = list(self._actions(source.agent, steps)), [each.call for each in steps]
        review = self.review(turn, actions) if turn.ending else None
        ended_at = turn.last_at if turn.last_at and source.believes(turn.last_at) else 0
        verdicts = [
            verdict_on(
                action,
                calls[action.index],
                turn,
                review.conclude(action) if review else None,
                ended_at,
                self.redactor,
            )
            for action in actions
            if action.diagnosis and (review or action.index >= new)
        ]
        shows_calls = self._shows_calls(turn, source.agent)
        return JudgedTurn(source.agent, turn, actions, calls, verdicts, shows_calls)

    def _unbacked(self, turn: Turn, steps: list[JudgedStep], agent: str) -> Unbacked | None:
        """Most turns have a call that is no lookup, and then not a word need be read."""
        traits, tools = self.rulebook.traits, (s.tool for s in turn.steps if s.kind != "model")
        if not all("looks" in traits(agent, tool) for tool in tools):
            return None
        if not ((reply := _final_reply(turn)) and self._shows_calls(turn, agent)):
            return None
        phrases = self.phrasebooks.of(agent)
        return find_unbacked(reply, turn.request, self._actions(agent, steps), phrases)

    def _shows_calls(self, turn: Turn, agent: str) -> bool:
        may_hide = "hidden_backend" in self.rulebook.traits(agent, turn.provider)
        return turn.shows_calls and (turn.is_annex or not may_hide)

    def _written_call(self, turn: Turn, agent: str) -> Step | None:
        """Some models write a call as text. Nothing runs, and the turn counts as complete."""
        reply = _final_reply(turn) if turn.ending == Ending.REPLIED and not turn.is_annex else ""
        if not reply or (tool := self.phrasebooks.of(agent).written_call(reply)) is None:
            return None
        return _at_the_end(turn, "unanswered", tool[:1000] or "unknown", text=reply)


def _final_reply(turn: Turn) -> str:
    has_one = turn.ending and turn.prose
    return turn.prose[-1].text if has_one and turn.prose[-1].after >= len(turn.steps) else ""


def _at_the_end(turn: Turn, kind: Kind, tool: str, identity: str = "text", text: str = "") -> Step:
    """A step that stands for the turn's last entry."""
    return Step(kind, tool, text=text, at=turn.last_at, identity=identity, line=turn.last_line)


class SessionJudge:
    """Takes the turns of one transcript in order. A turn may come again, longer or closed."""

    def __init__(self, judge: Judge, provenance: Provenance, memory: Memory) -> None:
        self._judge = judge
        self._facts = Facts(
            provenance, judge.rulebook, judge.redactor, judge.diagnoser.signs.shell, judge.role
        )
        self._before = self._after = memory
        self._serial: int | None = None
        self._steps: Sequence[JudgedStep] = ()

    @property
    def provenance(self) -> Provenance:
        return self._facts.provenance

    def redacted(self, origin: Origin) -> Origin:
        return self._facts.origin(origin)

    def carry_on(self, provenance: Provenance) -> None:
        """For a later read of the same transcript."""
        self._facts.provenance = provenance

    def take(self, turn: Turn) -> Ruling:
        if turn.serial != self._serial:
            self._serial, self._before, self._steps = turn.serial, self._after, ()
        ruling = self._judge.judge(turn, self._before, self._facts, self._steps)
        self._after = ruling.memory
        if not turn.ending:  # closing adds steps that a turn which goes on after all has not
            self._steps = ruling.steps
        return ruling

    def memory_before(self, serial: int | None) -> Memory:
        """What a reader needs that begins again at this turn, or with None after the last one."""
        return self._before if serial is not None and serial == self._serial else self._after
