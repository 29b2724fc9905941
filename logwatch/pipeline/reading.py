"""Reads transcripts from their cursors on. It touches no store, so any process can do it."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

import msgspec
from msgspec import Struct

from logwatch.calls import IDLE, Trouble
from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, SessionJudge
from logwatch.classify.memory import Memory
from logwatch.model import Ending, Origin
from logwatch.pipeline.rows import record
from logwatch.pipeline.tasks import Reading, Task
from logwatch.rulebook.book import Rulebook
from logwatch.sources.database import Database, SessionTail
from logwatch.sources.jsonl import open_file
from logwatch.sources.survey import unreadable
from logwatch.sources.tail import START, Position, Tail, UnreadableError
from logwatch.store.intake import Batch
from logwatch.text import one_line
from logwatch.transcripts.entries import read_entry
from logwatch.transcripts.fields import parse_json
from logwatch.transcripts.turns import MAX_TURN_SIZE, Context, Conversation, StrangeEntryError, Turn

_LINES_PER_TASK = 40_000  # bounds a batch's memory, and the time between two signs of life
_KEPT_TURNS = 32


class Cursor(Struct, array_like=True):
    """An open turn is read again from `resume`, so that the store need not hold its text."""

    end: Position = START
    mark: str = ""
    resume: Position = START
    session: str = ""
    provider: str = ""
    model: str = ""
    doubts: list[object] = []
    entries: int = 0
    understood: bool = False
    skipped: int = 0
    first_skipped: str | None = None
    memory: Memory = Memory()

    def skip(self, line: int, why: str) -> None:
        self.skipped += 1
        self.first_skipped = self.first_skipped or f"{line}: {why}"


class Reader:
    def __init__(self, rulebook: Rulebook, final: bool) -> None:
        """With `final` no more is to come: open turns close, and half a line is a bad line."""
        self.judge, self.final = Judge(rulebook), final
        # Spares a daemon the second reading of the turns that are going on, by their cursor.
        self._open: dict[int, tuple[bytes, Conversation, SessionJudge]] = {}

    def read(self, tasks: list[Task], now: float) -> Reading:
        reading = Reading(Batch())
        with ExitStack() as stack:
            databases: dict[str, Database] = {}
            for task in tasks:
                try:
                    if task.part and task.path not in databases:
                        databases[task.path] = stack.enter_context(closing(Database(task.path)))
                    with _open_tail(task, databases) as tail:
                        self._follow(task, tail, reading, now)
                except FileNotFoundError:
                    pass  # renamed since the survey; the next one finds it
                except OSError as error:
                    reading.troubles.append(unreadable(task.file.agent.title, task.path, error))
                except UnreadableError as error:
                    path = one_line(task.path)
                    reading.troubles.append(Trouble(task.file.agent.title, path, *error.args))
        return reading

    def _follow(self, task: Task, tail: Tail, reading: Reading, now: float) -> None:
        origin = _origin(task, now)
        cursor, talk, judge, start = self._resume(task, tail, origin)

        def take(turn: Turn) -> bool:
            record(reading.batch, ruling := judge.take(turn), task.agent, origin)
            return any(each.diagnosis for each in ruling.steps)

        finished = self._read_entries(tail, start, cursor, talk, take)
        cursor.mark = tail.mark(cursor.end) if tail.resumable else ""
        cursor.resume = talk.draft.start if talk.draft else cursor.end
        known = talk.context
        names = map(self.judge.redactor.name, (known.origin.session, known.provider, known.model))
        cursor.session, cursor.provider, cursor.model = names
        due = None
        if (
            (turn := talk.draft)
            and not turn.paused
            and (take(talk.turn(Ending.OPEN)) or turn.pending)
        ):
            due = min(turn.last_at or origin.modified, origin.modified, now) + IDLE
            if finished and (self.final or due <= now):
                take(talk.turn(Ending.IDLE))
                due = None
        cursor.memory = judge.memory_before(turn.serial if turn else None)
        saved = msgspec.msgpack.encode(cursor)
        reading.batch.cursors.append((
            task.file.inode, task.stamp if finished else None, saved, due and due * 1000,
            cursor.skipped, cursor.first_skipped, cursor.understood if cursor.entries else None,
            task.transcript,
        ))  # fmt: skip
        if not finished:
            reading.unfinished.append(task._replace(cursor=saved))
        if turn and not (turn.paused or self.final) and now - origin.modified < IDLE:
            self._keep(task.transcript, saved, talk, judge)

    def _resume(
        self, task: Task, tail: Tail, origin: Provenance
    ) -> tuple[Cursor, Conversation, SessionJudge, Position]:
        kept = self._open.pop(task.transcript, None)
        cursor = msgspec.msgpack.decode(task.cursor, type=Cursor) if task.cursor else Cursor()
        if not cursor.mark or cursor.mark != tail.mark(cursor.end):
            cursor = Cursor(session=os.path.basename(origin.file))
        elif kept and kept[0] == task.cursor:
            kept[2].carry_on(origin)
            return cursor, kept[1], kept[2], cursor.end
        talk = Conversation(Context(Origin(cursor.session), cursor.provider, cursor.model))
        return cursor, talk, SessionJudge(self.judge, origin, cursor.memory), cursor.resume

    def _read_entries(
        self,
        tail: Tail,
        start: Position,
        cursor: Cursor,
        talk: Conversation,
        take: Callable[[Turn], object],
    ) -> bool:
        """Returns whether it came to the end."""
        position, seen = start, cursor.end[0] or -1
        last_line = cursor.end[1] + _LINES_PER_TASK if tail.resumable else -1
        for line, data, after, ended in tail.entries(start):
            talk.position, talk.line = position, line
            try:
                entry = _parse(data)
                if entry is not None:
                    cursor.entries += 1
                    cursor.understood |= read_entry(talk, entry)
            except ValueError as error:
                if not (ended or self.final):
                    break
                if after[0] > seen:
                    cursor.entries += 1
                    known = isinstance(error, StrangeEntryError)
                    cursor.skip(line, str(error) if known else "not JSON, or nested too deeply")
            position = after
            talk.grow(len(data))
            while talk.closed:
                take(talk.closed.pop(0))
            if 0 <= last_line <= line:
                cursor.end = position
                return False
        cursor.end = position
        return True

    def _keep(self, transcript: int, saved: bytes, talk: Conversation, judge: SessionJudge) -> None:
        self._open[transcript] = saved, talk, judge
        while len(self._open) > _KEPT_TURNS or (
            len(self._open) > 1 and sum(t.size for _, t, _ in self._open.values()) > MAX_TURN_SIZE
        ):
            del self._open[next(iter(self._open))]


def _parse(data: bytes | str) -> object:
    """None for a blank line. A crash leaves NULs where data was lost, then the next entry."""
    if isinstance(data, str):
        raise StrangeEntryError(data)
    try:
        return parse_json(data)
    except ValueError:
        if not (rest := data.strip(b"\0 \t\r\n").removeprefix(b"\xef\xbb\xbf")):
            return None
        return parse_json(rest)


@contextmanager
def _open_tail(task: Task, databases: dict[str, Database]) -> Iterator[Tail]:
    if task.part:
        yield SessionTail(databases[task.path], task.part)
    else:
        with open_file(task.path) as tail:
            yield tail


def _origin(task: Task, now: float) -> Provenance:
    agent = task.file.agent
    file = task.part or task.path.partition(".jsonl")[0]
    home = f"{agent.root}\n{agent.name}"
    return Provenance(agent.title, home, task.transcript, file, task.file.modified, now)
