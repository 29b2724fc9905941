"""Turns OpenClaw's records into events, each for the agent that it concerns and for no other."""

import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack
from msgspec.structs import replace

from logwatch.model import Event, Step
from logwatch.pipeline.coverage import Skipped
from logwatch.pipeline.roster import Roster
from logwatch.pipeline.schedules import GRACE, JobMark, standing
from logwatch.sources import state
from logwatch.store import events
from logwatch.store.agents import Agent
from logwatch.store.connection import Store
from logwatch.store.rows import id_of
from logwatch.text import one_line
from logwatch.times import HOUR, MINUTE

if TYPE_CHECKING:
    from logwatch.classify.judge import Judge
    from logwatch.transcripts.records import Job, Note, Records

SOONEST = 10  # seconds between two looks, since a gateway writes to its database all the time
LATEST = 5 * MINUTE  # a job becomes overdue without any write
OVERLAP = HOUR  # a record may be written a while after the time that it bears
ECHO = 30 * MINUTE  # between a reply and the failure of its delivery
MAX_MESSAGE = 300
ALWAYS = 1.0  # the time of what is taken to have held from the start
_CURE = "to have its jobs and deliveries watched, run `openclaw doctor`"


class Mark(Struct):
    """What has been read for one agent."""

    until: float = 0
    version: str = ""
    on_record: bool = False
    jobs: dict[int, JobMark] = {}  # by a hash of the id


class _Look(Struct):
    at: float
    stamp: int | None
    agents: list[Agent]
    skipped: list[Skipped] = []


class Recorder:
    def __init__(self, store: Store, judge: Callable[[], "Judge"], final: bool) -> None:
        """The judge is costly to make, and is asked for only when there is a text to redact."""
        self.store, self._judge, self._final = store, judge, final
        self._looks: dict[str, _Look] = {}

    def catch_up(self, roster: Roster, kept_since: float, now: float) -> list[Skipped]:
        """Returns the records that cannot be read. The transcripts still can, so it is no alarm."""
        by_root: dict[str, list[Agent]] = {}
        for home, agent in roster.items():
            if home.in_state_directory:
                by_root.setdefault(home.root, []).append(agent)
        self._looks = {root: self._look(root, by_root[root], kept_since, now) for root in by_root}
        return [each for look in self._looks.values() for each in look.skipped]

    def _look(self, root: str, agents: list[Agent], kept_since: float, now: float) -> _Look:
        last = self._looks.get(root)
        last = last if last and last.agents == agents and 0 <= now - last.at < LATEST else None
        if last and now - last.at < SOONEST:
            return last
        look = _Look(now, state.stamp(root), agents)
        if last and last.stamp == look.stamp:
            return last
        saved = events.marks(self.store, (agent.id for agent in agents))
        # A source that is one file says nothing of what else its agent does.
        if not (saved or look.stamp) or not all(os.path.isdir(each.source) for each in agents):
            return look
        from logwatch.transcripts.records import read_records

        marks = {a: msgpack.decode(saved.get(a.id, b"\x80"), type=Mark) for a in agents}
        since = max(min(min(mark.until for mark in marks.values()), now) - OVERLAP, kept_since)
        try:
            records, everyone = read_records(root, since, now), state.agents_in(root)
        except (OSError, ValueError, sqlite3.Error) as error:
            is_busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            whole = Skipped(agents[0].title, one_line(root), 1, f" {one_line(str(error))}", _CURE)
            return replace(look, stamp=None, skipped=[] if is_busy else [whole])
        look.skipped = [
            Skipped(agents[0].title, one_line(f"{root}/{log}"), lines, " a line is no JSON object")
            for log, lines in Counter(records.damaged).items()
        ]
        with self.store.transaction():
            reading = _Reading(self.store, self._judge, marks, everyone, records, now)
            events.add(self.store, reading.take(self._final))
            for agent, mark in marks.items():
                if (body := msgpack.encode(mark)) != saved.get(agent.id):
                    events.save_mark(self.store, agent.id, body)
        return look


class _Reading:
    """One look at one state directory. It moves the marks on."""

    def __init__(
        self,
        store: Store,
        judge: Callable[[], "Judge"],
        marks: dict[Agent, Mark],
        everyone: list[str],
        records: "Records",
        now: float,
    ) -> None:
        self._store, self._judge, self._marks, self._records = store, judge, marks, records
        self._agents, self._now = {agent.name: agent for agent in marks}, now
        self._is_shared = len(everyone) > 1
        self._default = "main" if self._is_shared else "".join(everyone)
        self._notes = sorted((n for n in records.notes if n.at < now + HOUR), key=lambda n: n.at)
        self._last_runs = {note.job: note for note in self._notes if note.kind == "run"}
        self._jobs = {job.id: job for job in records.jobs or () if job.id}

    def take(self, final: bool) -> list[tuple[int, Event]]:
        until = max((note.at for note in self._notes), default=0)
        if final:  # a copy ends with its last sign of life
            last_call = events.last_call_at(self._store, (agent.id for agent in self._marks))
            self._now = min(max(until, last_call), self._now)
        notes = [each for note in self._notes for each in self._addressed(note)]
        for agent, mark in self._marks.items():
            notes += [(agent, note) for note in self._changes(agent, mark)]
            mark.until = max(mark.until, until)
        found = []
        for agent, note in notes:
            # Who is taken to have sent a reply may change, so that is no part of its key.
            owner = "" if note.kind == "delivery" else agent.first_name
            key = id_of(agent.first_root, owner, note.kind, note.identity)
            if not events.has(self._store, key):
                found.append((agent.id, self._event(agent, key, note)))
        return found

    def _addressed(self, note: "Note") -> list[tuple[Agent, "Note"]]:
        owner = note.owner
        if note.kind == "run":
            job = self._jobs.get(note.job)
            owner = owner or (self._owner(job) if job else self._default)
            note = replace(note, subject=job.name if job else note.subject or note.job)
        elif note.kind == "delivery" and not owner:
            ids = {agent.id: agent.name for agent in self._marks}
            reply = events.last_reply(self._store, ids, note.at - ECHO, note.at + 5)
            owner = ids[reply[0]] if reply else "" if self._is_shared else self._default
            note = replace(note, subject=note.subject or (reply[1] if reply else ""))
        elif not owner:
            note = replace(note, status="shared" * self._is_shared)
            return [(agent, note) for agent in self._marks]
        return [(self._agents[owner], note)] if owner in self._agents else []

    def _owner(self, job: "Job") -> str:
        """The config names the default agent, but is not read. A run shows who that is."""
        run = self._last_runs.get(job.id)
        known = (agent.name for agent, mark in self._marks.items() if id_of(job.id) in mark.jobs)
        return job.owner or (run and run.owner) or next(known, self._default)

    def _changes(self, agent: Agent, mark: Mark) -> Iterator["Note"]:
        """Of the version and the jobs OpenClaw keeps no history, only how they stand."""
        from logwatch.transcripts.records import Note

        now, version, jobs = self._now, self._records.version, self._records.jobs
        if version and version.subject != mark.version:
            yield replace(version, at=min(version.at, now), status="changed" * bool(mark.version))
            mark.version = version.subject
        if mark.on_record != (jobs is not None):
            at, mark.on_record = now if mark.on_record else ALWAYS, not mark.on_record
            yield Note("scheduler", str(now), at, status="on" if mark.on_record else "off")
        mine = {id_of(id): job for id, job in self._jobs.items() if self._owner(job) == agent.name}
        busy_since = max((job.running_since or 0 for job in self._jobs.values()), default=0) or None
        for id in {**mark.jobs, **mine}:
            before, job = mark.jobs.get(id), mine.get(id)
            after = job and self._job_mark(job, before, busy_since)
            if before and (not after or after.name != before.name):
                yield Note("schedule", f"{id} gone {now}", now, "", before.name, "deleted")
                del mark.jobs[id]
            if job and after:
                if after.model != before.model if before else job.model:
                    at, status = (
                        (min(job.edited_at or now, now), "changed") if before else (ALWAYS, "")
                    )
                    yield Note("model", f"{id} {now}", at, "", job.name, status, job.model)
                if id not in mark.jobs or mark.jobs[id].status != after.status:
                    began = after.due + GRACE if after.due and after.status == "overdue" else None
                    at = now if before else min(began or job.edited_at or now, now)
                    error = job.error if after.status == "gave_up" else ""
                    yield Note(
                        "schedule", f"{id} {now}", at, "", job.name, after.status, error, after.due
                    )
                mark.jobs[id] = after

    def _job_mark(self, job: "Job", before: JobMark | None, busy_since: float | None) -> JobMark:
        definition = id_of(job.definition)
        same = before if before and before.definition == definition else None
        run = self._last_runs.get(job.id)
        status, due = standing(job, before, bool(same), run, busy_since, self._now)
        name = same.name if same else self._judge().redactor.name(job.name)
        return JobMark(name, status, definition, due, job.last_run, id_of(job.model))

    def _event(self, agent: Agent, key: int, note: "Note") -> Event:
        subject = note.subject and self._judge().redactor.name(note.subject)
        event = Event(agent.title, note.kind, note.at, key, subject, note.status, note.due)
        if not note.error or note.status in ("ok", "skipped"):
            return event
        if note.kind == "model":
            return replace(event, message=self._judge().redactor.name(note.error))
        judge, is_delivery = self._judge(), note.status == "undelivered"
        tool = "message" if is_delivery else "cron"
        step = Step("model" if note.of_model else "tool", tool, flagged=True)
        found = judge.diagnoser.diagnose(agent.title, replace(step, text=note.error))
        return replace(
            event,
            reason=found and found.reason,
            remedy=found.remedy if found and (is_delivery or note.of_model) else None,
            message=judge.redactor.line(note.error, MAX_MESSAGE),
        )
