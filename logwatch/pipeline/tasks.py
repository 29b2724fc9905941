"""Compares the disk with the store, to see what there is to read."""

from contextlib import closing
from typing import NamedTuple

from msgspec import Struct

from logwatch.calls import Trouble
from logwatch.sources.survey import Agent, File, is_database
from logwatch.store import transcripts
from logwatch.store.connection import Store
from logwatch.store.intake import Batch
from logwatch.store.transcripts import Known
from logwatch.text import one_line

# A commit shows in the file's time a moment before a reader can see its rows.
_SETTLING = 2.0
_BYTES_PER_ROW = 1200


class Task(NamedTuple):
    transcript: int
    agent: int
    path: str
    part: str  # the session, in a database
    file: File
    stamp: int
    cursor: bytes | None
    size: int  # about how much there is to read


class Reading(Struct):
    batch: Batch
    unfinished: list[Task] = []
    troubles: list[Trouble] = []


class Plan:
    """Registers what is new, moved or gone. Make it inside a transaction."""

    def __init__(self, store: Store, agents: dict[Agent, int], now: float, afresh: bool) -> None:
        self.store, self.agents, self.now, self.afresh = store, agents, now, afresh
        self.tasks: list[Task] = []
        self.troubles: list[Trouble] = []
        self.settled: dict[str, int] = {}  # databases that are up to date once the tasks are done
        self.unsettled = False
        self._idle: dict[str, set[int]] = {}
        for transcript, path, _ in transcripts.due(store, now):
            self._idle.setdefault(path, set()).add(transcript)

    def compare(self, files: dict[str, File], known: dict[str, Known], missing: list[str]) -> None:
        """`known` is kept up to date, but for the stamps of what is yet to be read."""
        moved = {known[path].inode: path for path in missing}
        changed = [
            (path, file)
            for path, file in files.items()
            if self.afresh
            or path in self._idle
            or path not in known
            or known[path].stamp != file.stamp
        ]
        # Originals come first, so that a call points to them; then by age, as the store is sorted.
        changed.sort(
            key=lambda c: (not is_database(c[0]), not c[0].endswith(".jsonl"), c[1].modified)
        )
        for path, file in changed:
            old = moved.pop(file.inode, None) if path not in known else None
            if old and _is_renamed(old, path):
                transcripts.rename(self.store, known[old].id, path)
                known[path] = known.pop(old)
            if is_database(path):
                self._compare_sessions(path, file, known)
            else:
                self._add(path, "", file, file.stamp, file.size, known)
        for path in missing:
            if path in known:
                for each in (known.pop(path), *transcripts.parts(self.store, path).values()):
                    transcripts.mark_gone(self.store, each.id)

    def _add(
        self, path: str, part: str, file: File, stamp: int, size: int, known: dict[str, Known]
    ) -> None:
        name, agent, cursor = part or path, self.agents[file.agent], None
        if name not in known:
            known[name] = Known(transcripts.add(self.store, agent, path, part), None, file.inode)
        elif not self.afresh:
            cursor = transcripts.cursor(self.store, known[name].id)
        size = 0 if cursor else size
        self.tasks.append(Task(known[name].id, agent, path, part, file, stamp, cursor, size))

    def _compare_sessions(self, path: str, file: File, known: dict[str, Known]) -> None:
        from logwatch.sources.database import Database
        from logwatch.sources.tail import UnreadableError

        if path not in known:
            agent = self.agents[file.agent]
            known[path] = Known(transcripts.add(self.store, agent, path), None, file.inode)
        try:
            with closing(Database(path)) as database:
                sessions = database.sessions() or []
        except UnreadableError as error:
            self.troubles.append(Trouble(file.agent.title, one_line(path), *error.args))
            return
        parts, idle = transcripts.parts(self.store, path), self._idle.get(path, ())
        for session in sessions:
            before = parts.get(session.id)
            if self.afresh or not before or before.stamp != session.stamp or before.id in idle:
                size = session.rows * _BYTES_PER_ROW
                self._add(path, session.id, file, session.stamp, size, parts)
        for part in parts.keys() - {session.id for session in sessions}:
            transcripts.mark_gone(self.store, parts[part].id)
        if abs(self.now - file.modified) > _SETTLING:
            self.settled[path] = file.stamp
        else:
            self.unsettled = True


def _is_renamed(old: str, new: str) -> bool:
    """Inodes are reused, so the name must be kept too. OpenClaw only adds to it."""
    return old.rpartition("/")[2] in new.rpartition("/")[2] and not is_database(new)
