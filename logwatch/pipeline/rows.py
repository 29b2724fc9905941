"""Judges the turns of one transcript, and writes the store's rows for them."""

import re
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from logwatch.calls import IDLE
from logwatch.classify.outcomes import Aftermath, Conclusion
from logwatch.classify.replies import Replies
from logwatch.classify.results import Results, host_of
from logwatch.classify.secrets import Redactor
from logwatch.classify.shell import command_of
from logwatch.rulebook.book import Rulebook
from logwatch.store.intake import Batch
from logwatch.times import HOUR
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import Ending, Step, Turn, Verdict

MAX_NAME = 128
_YEAR_2000 = 946_684_800
_MAX_DOUBTS = 20
_PLAIN_ID = re.compile(r"(?:call|toolu|chatcmpl)[\w|-]{0,200}")
_EXIT_NOTE = re.compile(r"\(?(?:Command|Process) exited with code \d+\)?\.?$|^Exit code \d+\n")
_ERROR_LINE = re.compile(r"(?:Error|Exception|error|fatal|FAILED|failed|not found|No such)\b")


class Doubt(Struct, array_like=True):
    """An action that may or may not have happened, and must not be repeated blindly."""

    tool: str
    signature: int
    at: int
    key: int
    line: int


class Judge:
    """The rules, compiled once for all transcripts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.results = Results(rulebook)
        self.replies = Replies(rulebook.rules.replies)
        self.redactor = Redactor(rulebook.rules.secrets)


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
        judge, agent, steps = self.judge, self.origin.title, turn.steps
        session = self._session(turn.session)
        if turn.ending == Ending.REPLIED and turn.prose:
            self._add_written_call(turn)
        for index in range(turn.judged, len(steps)):
            step = steps[index]
            step.tool = step.tool[: 8 * MAX_NAME] or "unknown"
            step.verdict = step.verdict or judge.results.verdict(agent, step)
            self._add_call(step, index, turn, session)
        first = 0 if turn.ending else turn.judged
        turn.judged = len(steps)
        if failed := [index for index in range(first, len(steps)) if steps[index].verdict]:
            aftermath = Aftermath(agent, turn, judge.results, judge.replies)
            for index in failed:
                self._add_failure(aftermath, index)
        if turn.ending == Ending.REPLIED or (turn.ending == Ending.INTERRUPTED and turn.prose):
            mark = Step("turn", turn.provider, at=turn.last_at, identity="turn", line=turn.last_line)
            mark.provider, mark.model = turn.provider, turn.model
            self._add_call(mark, len(steps), turn, session)

    def _add_written_call(self, turn: Turn) -> None:
        last = turn.prose[-1]
        if last.after == len(turn.steps) and ("<" in last.text or last.text[:1] in "{["):
            if (tool := self.judge.replies.written_call(last.text)) is not None:
                step = Step("unanswered", tool, text=last.text, at=turn.last_at, identity="text")
                step.line, step.provider, step.model = turn.last_line, turn.provider, turn.model
                step.verdict = Verdict("never_ran", "call-markup", "The call was written as text.")
                turn.steps.append(step)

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
            call_id = self.judge.redactor.line(call_id, 200)
        host = host_of(step, self.judge.rulebook.traits(origin.title, tool))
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
            identity = f"{origin.file}\n{step.line}\n{index}\n{step.call_id}\n{at}\n{step.text[:200]}"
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
        if self._may_have_happened(step) and all(doubt.key != key for doubt in self.doubts):
            self.doubts.append(Doubt(step.tool, _signature(step), at, key, step.line))
            del self.doubts[:-_MAX_DOUBTS]

    def _may_have_happened(self, step: Step) -> bool:
        if not step.verdict or step.verdict.reason not in ("timeout", "outcome_unknown"):
            return False
        traits = self.judge.rulebook.traits(self.origin.title, step.tool)
        if "repeatable" in traits or "idempoten" in to_json(step.arguments).lower():
            return False
        if "shell" in traits:
            return self.judge.results.signs.shell.read(command_of(step.arguments)).acts
        return step.kind != "model" and "acts" in traits

    def _add_failure(self, aftermath: Aftermath, index: int) -> None:
        turn, action, redactor = aftermath.turn, aftermath.actions[index], self.judge.redactor
        step, verdict = action.step, action.step.verdict
        assert verdict
        at, key = step.place
        ending: Any = None, None, 0, None
        conclusion = Conclusion("recovered", "")
        if turn.ending:
            conclusion = aftermath.conclude(action)
            last_at = turn.last_at if turn.last_at and turn.last_at < self.origin.now + HOUR else 0
            closed_at = max(at, round(last_at * 1000)) + IDLE * 1000 * (turn.ending == Ending.IDLE)
            weight = turn.ending * 1_000_000 + len(turn.steps) - index + len(turn.prose)
            ending = conclusion.outcome, closed_at, weight, conclusion.rule
            if conclusion.retried and self._may_have_happened(step):
                self.batch.repeats.append((at, key))
        # Work to redo needs its whole story; a slip in the workspace needs a reminder.
        room = 1000 if conclusion.outcome == "claimed_success" else 300
        room = 80 if action.in_workspace and conclusion.outcome == "recovered" else room
        arguments = to_json(step.arguments, sort=True) if step.arguments else ""
        message = redactor.line(_headline(verdict.error), 160)
        result = redactor.excerpt(step.text, room) if room > 80 else message
        self.batch.failures.append((
            at, key, verdict.reason, verdict.status, _hash(step.tool + arguments), int(action.acts),
            *ending[:3], verdict.rule, ending[3], message, redactor.excerpt(turn.request, room),
            redactor.excerpt(arguments, room), None if result == message else result,
            redactor.excerpt(conclusion.reply, room),
        ))  # fmt: skip

    def _stream(self, named: tuple[str, str, str, str]) -> int:
        agent, kind = self.origin.agent, named[0]
        stream = self._streams[named] = _hash(f"{agent} {named}")
        if stream not in self.batch.streams:
            tool, provider, model = (self.judge.redactor.line(n, MAX_NAME) for n in named[1:])
            server = tool.removeprefix("mcp__").partition("__")[0] or tool
            self.batch.streams[stream] = agent, kind, tool or "unknown", server, provider, model
        return stream

    def _session(self, name: str) -> int:
        session = _hash(name)
        if session not in self.batch.sessions:
            self.batch.sessions[session] = self.judge.redactor.line(name, MAX_NAME)
        return session


def _hash(text: str) -> int:
    """Six bytes, which is what SQLite then stores."""
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest()) >> 1


def _signature(step: Step) -> int:
    return _hash(step.tool + (to_json(step.arguments, sort=True) if step.arguments else ""))


def _headline(error: str) -> str:
    """Of a long output, the line that most likely names the trouble, and what follows it."""
    text = _EXIT_NOTE.sub("", error[:4000]).strip() or error
    if text.startswith("Traceback"):
        return text[text.rfind("\n") + 1 :]
    found = _ERROR_LINE.search(text) if len(text) > 160 else None
    return text[text.rfind("\n", 0, found.start()) + 1 :] if found else text or "(no message)"
