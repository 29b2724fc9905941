"""Has the turns of one transcript judged, and writes the store's rows for them."""

import re
from hashlib import blake2b

from msgspec import Struct

from logwatch.calls import IDLE
from logwatch.classify.judge import Failed, Judge
from logwatch.store.intake import Batch, Row
from logwatch.times import HOUR
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import Ending, Step, Turn

_YEAR_2000 = 946_684_800
_MAX_DOUBTS = 20
_PLAIN_ID = re.compile(r"[\w|:.-]{0,200}", re.ASCII)


class Doubt(Struct, array_like=True):
    """An action that may or may not have happened, and must not be repeated blindly."""

    tool: str
    signature: int
    at: int
    key: int
    line: int


class Origin(Struct):
    """Whose transcript it is, and what stands in for what its entries lack."""

    agent: int
    title: str
    home: str  # the agent's lasting name, part of each call's identity
    transcript: int
    file: str  # the same for a file and its copies
    modified: float
    now: float


class Recorder:
    def __init__(self, judge: Judge, origin: Origin, batch: Batch, doubts: list[Doubt]) -> None:
        self.judge, self.origin, self.batch, self.doubts = judge, origin, batch, doubts
        self._streams: dict[tuple[str, str, str, str], int] = {}

    def record(self, turn: Turn) -> None:
        """Add the steps that are new, and for a closed turn the outcomes of all its failures."""
        session, first = self._session(turn.session), turn.judged
        failures = self.judge.judge(self.origin.title, turn)
        for index in range(first, len(turn.steps)):
            self._add_call(turn.steps[index], index, turn, session)
        for failed in failures:
            self._add_failure(failed, turn)
        if turn.ending == Ending.REPLIED or (turn.ending == Ending.INTERRUPTED and turn.prose):
            mark = Step(
                "turn", turn.provider, at=turn.last_at, identity="turn", line=turn.last_line
            )
            self._add_call(mark, len(turn.steps), turn, session)

    def _add_call(self, step: Step, index: int, turn: Turn, session: int) -> None:
        batch, origin, tool = self.batch, self.origin, step.tool
        at, key = step.place = self._place(step, index)
        # An unknown tool's result has no call before it, and so no model yet.
        named = step.kind, tool, step.provider or turn.provider, step.model or turn.model
        stream = self._streams.get(named) or self._stream(named)
        if at > batch.last_seen.get(stream, 0):
            batch.last_seen[stream] = at
        took = None
        if step.kind == "tool" and step.asked_at and step.at and key not in batch.undated:
            took = at - round(step.asked_at * 1000)
        call_id = step.call_id
        if not _PLAIN_ID.fullmatch(call_id):
            call_id = self.judge.redactor.name(call_id)
        host = self.judge.destination(origin.title, step, turn)
        batch.calls.append((
            at, key, stream, int(step.flagged), int(step.verdict is not None), session,
            turn.start[1], origin.transcript, step.line, took, host, call_id,
        ))  # fmt: skip
        if self.doubts or step.verdict:
            self._track_doubts(step, at, key)

    def _place(self, step: Step, index: int) -> tuple[int, int]:
        """A call's time and key. Without an id or a time, it is known by where it stands."""
        origin, at = self.origin, step.at
        if step.identity and at:
            identity = f"{step.identity}\n{step.tool}\n{round(at * 1000)}"
        else:
            identity = (
                f"{origin.file}\n{step.line}\n{index}\n{step.call_id}\n{at}\n{step.text[:200]}"
            )
        key = _hash(f"{origin.home}\n{step.kind}\n{identity}")
        if at and _YEAR_2000 < at < origin.now + HOUR:
            return round(at * 1000), key
        dated = self.batch.undated[key] = round(min(origin.modified, origin.now) * 1000)
        return dated, key

    def _track_doubts(self, step: Step, at: int, key: int) -> None:
        """A repeat may come in a later turn, as after a crash, so doubts outlive their turn."""
        for doubt in self.doubts:
            follows = step.line > doubt.line and 0 <= at - doubt.at < HOUR * 1000
            if follows and doubt.tool == step.tool and doubt.signature == _signature(step):
                self.batch.repeats.append((doubt.at, doubt.key))
        is_new = all(doubt.key != key for doubt in self.doubts)
        if is_new and self.judge.may_have_happened(self.origin.title, step):
            self.doubts.append(Doubt(step.tool, _signature(step), at, key, step.line))
            del self.doubts[:-_MAX_DOUBTS]

    def _add_failure(self, failed: Failed, turn: Turn) -> None:
        step, verdict, evidence = failed.step, failed.verdict, failed.evidence
        at, key = step.place
        ending: Row = None, None, 0, None
        if conclusion := failed.conclusion:
            last_at = turn.last_at if turn.last_at and turn.last_at < self.origin.now + HOUR else 0
            closed_at = max(at, round(last_at * 1000)) + IDLE * 1000 * (turn.ending == Ending.IDLE)
            weight = turn.ending * 1_000_000 + len(turn.steps) - failed.index + len(turn.prose)
            ending = conclusion.outcome, closed_at, weight, conclusion.rule
            if conclusion.retried and self.judge.may_have_happened(self.origin.title, step):
                self.batch.repeats.append((at, key))
        self.batch.failures.append((
            at, key, verdict.reason, verdict.status, _signature(step), int(failed.acted),
            *ending, verdict.rule, evidence.message, evidence.request, evidence.arguments,
            None if evidence.result == evidence.message else evidence.result, evidence.reply,
        ))  # fmt: skip

    def _stream(self, named: tuple[str, str, str, str]) -> int:
        agent, kind = self.origin.agent, named[0]
        stream = self._streams[named] = _hash(f"{agent} {named}")
        if stream not in self.batch.streams:
            tool, provider, model = map(self.judge.redactor.name, named[1:])
            server = tool.removeprefix("mcp__").partition("__")[0] or tool
            self.batch.streams[stream] = agent, kind, tool or "unknown", server, provider, model
        return stream

    def _session(self, name: str) -> int:
        session = _hash(name)
        if session not in self.batch.sessions:
            self.batch.sessions[session] = self.judge.redactor.name(name)
        return session


def _hash(text: str) -> int:
    """Six bytes, which is what SQLite then stores."""
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest()) >> 1


def _signature(step: Step) -> int:
    return _hash(step.tool + (to_json(step.arguments, sort=True) if step.arguments else ""))
