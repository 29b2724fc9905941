"""The way into this package: a turn and its session's memory go in, calls and verdicts come out.

`Judge.judge` changes nothing that it is given. The pipeline and `judge_messages` both use it,
through `SessionJudge`, which hands the memory on.
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from logwatch.classify.facts import REPLY, Facts, Provenance
from logwatch.classify.failure.diagnosis import Diagnoser, Diagnosis
from logwatch.classify.memory import Memory
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import TurnReview
from logwatch.classify.outcome.repeats import find_repeats, may_have_happened
from logwatch.classify.outcome.replies import Phrasebooks
from logwatch.classify.outcome.tone import Tone
from logwatch.classify.outcome.work import Work
from logwatch.classify.secrets import Redactor
from logwatch.classify.verdicts import verdict_on
from logwatch.model import Amendment, Call, Ending, Step, Verdict
from logwatch.rulebook.book import Rulebook
from logwatch.transcripts.turns import Turn

_NEVER_RAN = Diagnosis("never_ran", "call-markup", "The call was written as text.")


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
        self._role = lru_cache(maxsize=1024)(self.diagnoser.signs.bodies.argument_role)
        self.redactor = Redactor(rulebook.rules.secrets)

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
        verdicts, uncertain = self._verdicts(turn, steps, len(earlier), facts.provenance)
        amendments: list[Amendment] = []
        if steps and (uncertain or memory.uncertain):
            calls = [each.call for each in steps]
            amendments, waiting = find_repeats(memory.uncertain, turn.steps, calls, uncertain)
            memory = replace(memory, uncertain=waiting)
        if turn.ending == Ending.REPLIED or (turn.ending == Ending.INTERRUPTED and turn.prose):
            reply = Step(
                "model", turn.provider, at=turn.last_at, identity=REPLY, line=turn.last_line
            )
            steps.append(JudgedStep(reply, facts.call(reply, len(steps), turn), None))
        return Ruling(steps, len(earlier), verdicts, amendments, memory)

    def action(self, agent: str, index: int, step: Step, diagnosis: Diagnosis | None) -> Action:
        traits, shell = self.rulebook.traits(agent, step.tool), self.diagnoser.signs.shell
        return Action(index, step, diagnosis, traits, shell, self.phrasebooks.of(agent, step.tool))

    def review(self, turn: Turn, actions: Sequence[Action]) -> TurnReview:
        return TurnReview(turn, Work(actions, turn.request[-4000:], self._role), self.tone)

    def _verdicts(
        self, turn: Turn, steps: list[JudgedStep], new: int, source: Provenance
    ) -> tuple[list[Verdict], set[int]]:
        """Also the indexes of the failures that may have happened after all."""
        if not any(each.diagnosis for each in steps):
            return [], set()
        actions = [self.action(source.agent, i, s.step, s.diagnosis) for i, s in enumerate(steps)]
        failed = [action for action in actions if action.diagnosis]
        review = self.review(turn, actions) if turn.ending else None
        ended_at = turn.last_at if turn.last_at and source.believes(turn.last_at) else 0
        verdicts = [
            verdict_on(
                action,
                steps[action.index].call,
                turn,
                review.conclude(action) if review else None,
                ended_at,
                self.redactor,
            )
            for action in failed
            if review or action.index >= new
        ]
        return verdicts, {action.index for action in failed if may_have_happened(action)}

    def _written_call(self, turn: Turn, agent: str) -> Step | None:
        """Some models write a call as text. Nothing runs, and the turn counts as complete."""
        if turn.ending != Ending.REPLIED or not turn.prose:
            return None
        last, phrases = turn.prose[-1], self.phrasebooks.of(agent)
        if last.after < len(turn.steps) or (tool := phrases.written_call(last.text)) is None:
            return None
        return Step(
            "unanswered",
            tool[:1000] or "unknown",
            text=last.text,
            at=turn.last_at,
            identity="text",
            line=turn.last_line,
        )


class SessionJudge:
    """Takes the turns of one transcript in order. A turn may come again, longer or closed."""

    def __init__(self, judge: Judge, provenance: Provenance, memory: Memory) -> None:
        self._judge = judge
        self._facts = Facts(provenance, judge.rulebook, judge.redactor, judge.diagnoser.signs.shell)
        self._before = self._after = memory
        self._serial: int | None = None
        self._steps: Sequence[JudgedStep] = ()

    @property
    def provenance(self) -> Provenance:
        return self._facts.provenance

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
