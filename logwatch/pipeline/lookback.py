"""Reads a call's transcript again, for what the store does not keep. It saves nothing."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from logwatch.classify.facts import Facts
from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.judge import Judge, JudgedStep, Ruling
from logwatch.classify.memory import Memory
from logwatch.model import Call, Ending, Step, Verdict
from logwatch.pipeline.catchup import Pipeline
from logwatch.pipeline.reader import Reader
from logwatch.rulebook.book import Rulebook
from logwatch.transcripts.turns import Turn

_BEFORE, _AFTER = 2, 1  # turns


class Passage(Struct):
    """A call's turn and those around it. Their text is not redacted."""

    judge: Judge
    facts: Facts
    turns: list[Turn]
    turn: Turn
    steps: Sequence[JudgedStep]  # of that turn
    index: int  # of the call among them
    verdict: Verdict | None  # by the rules that it was read with

    @property
    def step(self) -> Step:
        return self.steps[self.index].step

    def as_failure(self, rule: str) -> Verdict:
        """What would have come of the call, had the rules taken it for a failure."""
        judged, step = self.steps[self.index], self.step
        flagged = self.judge.diagnoser.diagnose(
            judged.call.stream.agent, replace(step, flagged=True)
        )
        found = flagged or Diagnosis("other", rule, step.text.strip() or "An empty answer.")
        steps = [*self.steps[: len(self.turn.steps)]]
        steps[self.index] = replace(judged, diagnosis=replace(found, rule=rule))
        turn = replace(self.turn, ending=self.turn.ending or Ending.IDLE)
        ruling = Judge.judge(self.judge, turn, Memory(), self.facts, steps)
        return next(each for each in ruling.verdicts if each.key == judged.call.key)


class _Witness(Judge):
    """Notes the turns around one call as the reader has them judged."""

    def __init__(self, rulebook: Rulebook, call: Call) -> None:
        super().__init__(rulebook)
        self._call, self._turns = call, dict[int, Turn]()
        self.passage: Passage | None = None

    def judge(
        self, turn: Turn, memory: Memory, facts: Facts, earlier: Sequence[JudgedStep] = ()
    ) -> Ruling:
        ruling = super().judge(turn, memory, facts, earlier)
        index = next((n for n, each in enumerate(ruling.steps) if self._is_it(each)), None)
        passage = self.passage
        if passage is None or turn.serial <= passage.turn.serial + _AFTER:
            self._turns[turn.serial] = turn
        if passage is None:
            self._turns.pop(turn.serial - _BEFORE - 1, None)
        if index is not None and (passage is None or passage.turn.serial == turn.serial):
            key = ruling.steps[index].call.key
            verdict = next(
                (v for v in ruling.verdicts if v.key == key), passage.verdict if passage else None
            )
            passage = self.passage = Passage(self, facts, [], turn, ruling.steps, index, verdict)
        if passage:
            passage.turns = list(self._turns.values())
            for amendment in ruling.amendments:
                if passage.verdict and amendment.key == passage.verdict.key:
                    passage.verdict = amendment.applied_to(passage.verdict)
        return ruling

    def _is_it(self, judged: JudgedStep) -> bool:
        """A call that a back end has written down too may be stored under the other's key."""
        is_twin = judged.step.record != "only" and judged.call.call_id == self._call.call_id
        return is_twin or judged.call.key == self._call.key


def look_back(
    pipeline: Pipeline, call: Call, now: float, rulebook: Rulebook | None = None
) -> Passage | None:
    """None if the transcript is gone, or no longer has the call. Catch the store up first."""
    rulebook = rulebook or pipeline.rulebook
    reader = Reader(rulebook, pipeline.final)
    witness = reader.judge = _Witness(rulebook, call)
    tasks = [task for task in pipeline.tasks_afresh(now) if task.transcript == call.transcript]
    while tasks:
        tasks = reader.read(tasks, now).unfinished
    return witness.passage
