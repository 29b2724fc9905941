"""Compares the disk with the store, to see what there is to read."""

from msgspec import Struct

from logwatch.model import Trouble
from logwatch.pipeline.roster import Roster
from logwatch.sources.storage import Part, Position, UnreadableError
from logwatch.sources.survey import File, unreadable
from logwatch.store import transcripts
from logwatch.store.agents import Agent
from logwatch.store.connection import Store
from logwatch.store.transcripts import Known

# A commit shows in a journal's time a moment before a reader can see its rows.
_SETTLING = 2.0


class Task(Struct, frozen=True):
    transcript: int
    agent: Agent
    path: str
    part: Part  # without a name, it is the whole file
    file: File
    cursor: bytes | None
    afresh: bool = False  # read again what the cursor covers, and no more
    until: Position | None = None  # where such a read ends, once it has begun

    @property
    def size(self) -> int:
        """About how much there is to read."""
        return self.part.size if self.afresh or not self.cursor else 0


class Plan:
    """Registers what is new, renamed or gone. Make it inside a transaction."""

    def __init__(self, store: Store, roster: Roster, now: float, afresh: bool) -> None:
        self.store, self.roster, self.now, self.afresh = store, roster, now, afresh
        self.tasks: list[Task] = []
        self.troubles: list[Trouble] = []
        self.settled: dict[str, int] = {}  # files of parts, up to date once the tasks are done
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
        for path, file in sorted(changed, key=_reading_order):
            old = moved.pop(file.inode, None) if path not in known else None
            if old and not file.storage.journal and _is_renamed(old, path):
                transcripts.rename(self.store, known[old].id, path)
                known[path] = known.pop(old)
            try:
                parts = file.storage.parts(path)
            except (OSError, UnreadableError) as error:
                self.troubles.append(unreadable(self.roster[file.home].title, path, error))
                continue
            if parts is None:
                self._add(path, Part("", file.stamp, file.size), file, known)
            else:
                self._compare_parts(path, parts, file, known)
        for path in missing:
            if path in known:
                for each in (known.pop(path), *transcripts.parts(self.store, path).values()):
                    transcripts.mark_gone(self.store, each.id)

    def _add(self, path: str, part: Part, file: File, known: dict[str, Known]) -> None:
        name, agent, cursor = part.name or path, self.roster[file.home], None
        if name in known:
            cursor = transcripts.cursor(self.store, known[name].id)
        else:
            id = transcripts.add(self.store, agent.id, path, part.name)
            known[name] = Known(id, None, file.inode)
        if cursor or not self.afresh:  # what has never been read is news, and waits for a pass
            self.tasks.append(Task(known[name].id, agent, path, part, file, cursor, self.afresh))

    def _compare_parts(
        self, path: str, parts: list[Part], file: File, known: dict[str, Known]
    ) -> None:
        if path not in known:
            agent = self.roster[file.home]
            known[path] = Known(transcripts.add(self.store, agent.id, path), None, file.inode)
        stored, idle = transcripts.parts(self.store, path), self._idle.get(path, ())
        for part in parts:
            before = stored.get(part.name)
            if self.afresh or not before or before.stamp != part.stamp or before.id in idle:
                self._add(path, part, file, stored)
        for name in stored.keys() - {part.name for part in parts}:
            transcripts.mark_gone(self.store, stored[name].id)
        if file.storage.journal and abs(self.now - file.modified) <= _SETTLING:
            self.unsettled = True
        elif not self.afresh:
            self.settled[path] = file.stamp


def _reading_order(each: tuple[str, File]) -> tuple[bool, bool, float]:
    """What is in use comes before its copies, so that a call points there. The rest is by age."""
    path, file = each
    return not file.storage.journal, not path.endswith(".jsonl"), file.modified


def _is_renamed(old: str, new: str) -> bool:
    """Inodes are reused, so the name must be kept too. OpenClaw only adds to it."""
    return old.rpartition("/")[2] in new.rpartition("/")[2]
