"""Reads transcripts from their cursors on. It touches no store, so any process can do it."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from itertools import groupby

from msgspec import Struct, convert, msgpack, to_builtins
from msgspec.structs import replace

from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, Ruling, SessionJudge
from logwatch.model import IDLE, Ending, Origin, Trouble, Verdict
from logwatch.pipeline.backends import Backends
from logwatch.pipeline.cursor import Cursor
from logwatch.pipeline.plan import Task
from logwatch.pipeline.ties import TurnTies
from logwatch.rulebook.book import Rulebook
from logwatch.sources.storage import Position, Tail, UnreadableError
from logwatch.sources.survey import unreadable
from logwatch.store.batch import Batch, Checkpoint
from logwatch.store.tokens import token_of
from logwatch.text import each_text
from logwatch.transcripts import claude
from logwatch.transcripts.entries import read_entry
from logwatch.transcripts.fields import parse_json
from logwatch.transcripts.turns import (
    MAX_TURN_SIZE,
    Context,
    Conversation,
    StrangeEntryError,
    Turn,
)

_LINES_PER_TASK = 40_000  # bounds a batch's memory, and the time between two signs of life
_KEPT_TURNS = 32


class Reading(Struct):
    batch: Batch
    unfinished: list[Task] = []
    troubles: list[Trouble] = []
    past: Batch | None = None  # what is history by now


class _Session(Struct):
    """A transcript that is being read."""

    cursor: Cursor
    talk: Conversation
    judge: SessionJudge
    position: Position
    read: Callable[[Conversation, object], bool]


class Reader:
    def __init__(self, rulebook: Rulebook, final: bool) -> None:
        """With `final` no more is to come: open turns close, and half a line is a bad line."""
        self.judge, self.final = Judge(rulebook), final
        # Spares a daemon the second reading of the turns that are going on, by their cursor.
        self._kept: dict[int, tuple[bytes, _Session]] = {}

    def read(self, tasks: list[Task], now: float) -> Reading:
        reading = Reading(Batch())
        with ExitStack() as stack:
            backends = Backends(reading.batch, stack)
            for path, of_file in groupby(tasks, lambda task: task.path):
                self._read_file(path, of_file, reading, backends, now)
        return reading

    def _read_file(
        self, path: str, tasks: Iterable[Task], reading: Reading, backends: Backends, now: float
    ) -> None:
        with ExitStack() as stack:
            tail_of = None
            for task in tasks:
                try:
                    tail_of = tail_of or stack.enter_context(task.file.storage.open(path))
                    self._follow(task, tail_of(task.part.name), reading, backends, now)
                except FileNotFoundError:
                    pass  # renamed since the survey; the next one finds it
                except (OSError, UnreadableError) as error:
                    reading.troubles.append(unreadable(task.agent.title, path, error))

    def _follow(
        self, task: Task, tail: Tail, reading: Reading, backends: Backends, now: float
    ) -> None:
        source, cursor = _provenance(task, now), Cursor.valid_in(tail, task.cursor)
        if task.afresh:
            if tail.resumable and not cursor:
                return  # rewritten just now, so the next pass reads all of it as news
            task, cursor = replace(task, afresh=False, until=cursor.end if cursor else None), None
        session = self._resume(task, cursor, source)
        cursor, talk = session.cursor, session.talk
        if not talk.context.origin.conversation and (listed := tail.origin()):
            talk.context.origin = replace(listed, session=talk.context.origin.session)

        take = partial(self._take, task, session, reading, backends)
        talk.usual_provider = tail.provider
        finished = self._read_entries(tail, session, task.until, take)
        at_limit = task.until is not None and cursor.end >= task.until
        due, draft = None, talk.draft
        is_open = draft and not draft.paused
        has_failed = draft and is_open and not draft.is_mirrored and take(talk.turn(Ending.OPEN))
        if draft and is_open and (has_failed or draft.is_waiting):
            due = min(draft.last_at or source.modified, source.modified, now) + IDLE
            if finished and (self.final or due <= now):
                take(talk.turn(Ending.IDLE))
                due = None
        saved = self._save(session, tail)
        reading.batch.checkpoints.append(
            Checkpoint(
                transcript=task.transcript,
                inode=task.file.inode,
                stamp=task.part.stamp if finished else None,
                cursor=saved,
                due=due,
                skipped=cursor.skipped,
                first_skipped=cursor.first_skipped,
                understood=cursor.understood if cursor.entries else None,
            )
        )
        if not (finished or at_limit):
            reading.unfinished.append(replace(task, cursor=saved))
        if draft and not (draft.paused or self.final) and now - source.modified < IDLE:
            self._keep(task.transcript, saved, session)

    def _take(
        self, task: Task, session: _Session, reading: Reading, backends: Backends, turn: Turn
    ) -> bool:
        """Returns whether the turn is open and has a failure."""
        batch, agent, context = reading.batch, task.agent, session.talk.context
        if turn.ending and turn.shows_calls and not turn.is_annex:
            if "hidden_backend" in self.judge.rulebook.traits(agent.title, turn.provider):
                turn = backends.complete(turn, task)
        elif turn.is_annex and turn.last_at and turn.last_at < task.past:
            batch = reading.past = reading.past or Batch()
        ruling, source = session.judge.take(turn), session.judge.provenance
        for each in ruling.steps[ruling.new :]:
            call, step = each.call, each.step
            batch.add(agent.id, call)
            if step.record != "only":
                batch.sightings[call.key] = token_of(agent.id, step.call_id), call.at
            elif call.at != step.at and not source.believes(step.at):
                batch.sightings[call.key] = call.key, call.at
        batch.verdicts += ruling.verdicts
        batch.amendments += ruling.amendments
        if turn.is_annex and turn.ending:
            batch.originals |= _originals(ruling)
        if (turn.ties or context.awaited) and turn.last_at:
            origin = session.judge.redacted(turn.origin)
            TurnTies(self.judge, agent, turn, origin, ruling.steps, batch).save(context)
        return not turn.ending and any(each.diagnosis for each in ruling.steps)

    def _resume(self, task: Task, cursor: Cursor | None, source: Provenance) -> _Session:
        kept_for, kept = self._kept.pop(task.transcript, (None, None))
        if cursor and kept and kept_for == task.cursor:
            kept.judge.carry_on(source)
            return kept
        cursor = cursor or Cursor(context=Context(Origin(os.path.basename(source.file))))
        judge = SessionJudge(self.judge, source, cursor.memory)
        talk = Conversation(cursor.context, is_annex=bool(task.file.annex))
        read = claude.read_entry if task.file.annex == "claude" else read_entry
        return _Session(cursor, talk, judge, cursor.resume, read)

    def _read_entries(
        self, tail: Tail, session: _Session, until: Position | None, take: Callable[[Turn], object]
    ) -> bool:
        """Returns whether it came to the end."""
        cursor, talk, position = session.cursor, session.talk, session.position
        seen, finished = cursor.end[0] or -1, True
        last_line = cursor.end[1] + _LINES_PER_TASK if tail.resumable else float("inf")
        for line, data, after, ended in tail.entries(position):
            if position[1] >= last_line or (until and position >= until):
                finished = False
                break
            talk.position, talk.line = position, line
            try:
                entry = _parse(data)
                if entry is not None:
                    cursor.entries += 1
                    cursor.understood |= session.read(talk, entry)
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
        cursor.end = session.position = position
        return finished

    def _save(self, session: _Session, tail: Tail) -> bytes:
        cursor, draft = session.cursor, session.talk.draft
        cursor.mark = tail.mark(cursor.end) if tail.resumable else ""
        cursor.resume = draft.start if draft else cursor.end
        cursor.memory = session.judge.memory_before(draft.serial if draft else None)
        redacted = each_text(to_builtins(session.talk.context), self.judge.redactor.name)
        cursor.context = convert(redacted, Context)
        return msgpack.encode(cursor)

    def _keep(self, transcript: int, saved: bytes, session: _Session) -> None:
        kept = self._kept
        kept[transcript] = saved, session
        while len(kept) > _KEPT_TURNS or (
            len(kept) > 1 and sum(each.talk.size for _, each in kept.values()) > MAX_TURN_SIZE
        ):
            del kept[next(iter(kept))]


def _originals(ruling: Ruling) -> dict[int, tuple[float, Verdict | None]]:
    verdicts = {verdict.key: verdict for verdict in ruling.verdicts}
    calls = [each.call for each in ruling.steps if each.step.record == "original"]
    return {call.key: (call.at, verdicts.get(call.key)) for call in calls}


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


def _provenance(task: Task, now: float) -> Provenance:
    """Keys rest on where the agent was first found, so that they outlive a move."""
    agent, home = task.finder or task.agent, task.file.home
    path = task.path.replace(home.folder(), home.folder(agent.first_root, agent.first_name), 1)
    return Provenance(
        agent=task.agent.title,
        salt=f"{agent.first_root}\n{agent.first_name}",
        transcript=task.transcript,
        file=task.part.name or path.partition(".jsonl")[0],
        modified=task.file.modified,
        now=now,
    )
