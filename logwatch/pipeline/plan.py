"""Compares the disk with the store, to see what there is to read."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from logwatch.model import Trouble
from logwatch.pipeline.roster import Roster
from logwatch.sources.storage import Listing, Part, Position, UnreadableError
from logwatch.sources.survey import File, unreadable
from logwatch.store import agents, transcripts
from logwatch.store.agents import Agent
from logwatch.store.connection import Store
from logwatch.store.transcripts import Known

# A commit shows in a journal's time a moment before a reader can see its rows.
_SETTLING = 2.0
# Only a whole listing shows that an idle part was rewritten or deleted. It waits this long:
_SWEEP_PER_PART, _LATEST_SWEEP = 0.015, 300


class Task(Struct, frozen=True):
    transcript: int
    agent: Agent
    path: str
    part: Part  # without a name, it is the whole file
    file: File
    cursor: bytes | None
    afresh: bool = False  # read again what the cursor covers, and no more
    until: Position | None = None  # where such a read ends, once it has begun
    finder: Agent | None = None  # whose it was when it was first read, if that was another's
    past: float = 0  # a turn that ended before this is history, and no news

    @property
    def size(self) -> int:
        """About how much there is to read."""
        return self.part.size if self.afresh or not self.cursor else 0


class Bookmark(Struct, frozen=True):
    """What a daemon remembers of a file of parts, to spare it the idle ones."""

    inode: int
    stamp: int | None  # of what has been read, but for changes that only a whole listing shows
    place: object
    patience: float  # how long after a change the next whole listing may wait
    changed_at: float | None = None  # first since the last one


class Plan:
    """Registers what is new, renamed or gone. Make it inside a transaction."""

    def __init__(self, store: Store, roster: Roster, now: float, afresh: bool, past: float) -> None:
        """What a back end wrote before `past` and is read only now must page nobody."""
        self.store, self.roster, self.now, self.afresh = store, roster, now, afresh
        self.bookmarks: dict[str, Bookmark] = {}  # likewise valid once the tasks are done
        self._past = 0 if afresh else past
        self.tasks: list[Task] = []
        self.troubles: list[Trouble] = []
        self.settled: dict[str, int] = {}  # files of parts, up to date once the tasks are done
        self.unsettled = False
        self._idle: dict[str, set[str]] = {}
        for _, path, part in transcripts.due(store, now):
            self._idle.setdefault(path, set()).add(part)

    def compare(
        self,
        files: dict[str, File],
        known: dict[str, Known],
        missing: list[str],
        bookmarks: Mapping[str, Bookmark],
    ) -> None:
        """`known` is kept up to date, but for the stamps of what is yet to be read."""
        self.bookmarks = {path: mark for path, mark in bookmarks.items() if path in files}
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
            mark, idle = self._valid(bookmarks.get(path), file), self._idle.get(path, ())
            if mark and mark.stamp == file.stamp and not idle:
                continue
            try:
                parts = file.storage.parts(path, mark and mark.place, idle)
            except (OSError, UnreadableError) as error:
                self.troubles.append(unreadable(self.roster[file.home].title, path, error))
                continue
            if parts is None:
                self._add(path, Part("", file.stamp, file.size), file, known)
            else:
                self._compare_parts(path, parts, file, known, mark)
        for path in missing:
            if path in known:
                for each in (known.pop(path), *transcripts.parts(self.store, path).values()):
                    transcripts.mark_gone(self.store, each.id)

    def _valid(self, mark: Bookmark | None, file: File) -> Bookmark | None:
        if not mark or self.afresh or mark.inode != file.inode:
            return None
        return mark if 0 <= self.now - (mark.changed_at or self.now) < mark.patience else None

    def _owner(self, part: Part, file: File) -> Agent:
        """A part names its agent, but a file of one agent goes by its place."""
        home = file.home
        if part.agent and part.agent != home.name:
            others = file.sharers or (self.roster if home.in_state_directory else ())
            home = next((h for h in others if (h.root, h.name) == (home.root, part.agent)), home)
        return self.roster[home]

    def _add(self, path: str, part: Part, file: File, known: dict[str, Known]) -> None:
        name, agent, cursor, finder = part.name or path, self._owner(part, file), None, None
        if name in known:
            cursor = transcripts.cursor(self.store, known[name].id)
            if (first := known[name].agent) not in (None, agent.id):
                finder = next((a for a in agents.everyone(self.store) if a.id == first), None)
        else:
            id = transcripts.add(self.store, agent.id, path, part.name)
            known[name] = Known(id, None, file.inode)
        if cursor or not self.afresh:  # what has never been read is news, and waits for a pass
            task = Task(known[name].id, agent, path, part, file, cursor, self.afresh, finder=finder)
            self.tasks.append(replace(task, past=self._past) if file.annex else task)

    def _compare_parts(
        self,
        path: str,
        listing: Listing,
        file: File,
        known: dict[str, Known],
        mark: Bookmark | None,
    ) -> None:
        parts, is_whole, place = listing
        if path not in known:
            agent = self.roster[file.home]
            known[path] = Known(transcripts.add(self.store, agent.id, path), None, file.inode)
        names, idle = [part.name for part in parts], self._idle.get(path, ())
        stored = transcripts.parts(self.store, path, None if is_whole else [*names, *idle])
        for part in parts:
            before = stored.get(part.name)
            if self.afresh or not before or before.stamp != part.stamp or part.name in idle:
                self._add(path, part, file, stored)
        for name in stored.keys() - names:
            transcripts.mark_gone(self.store, stored[name].id)
        is_settled = not file.storage.journal or abs(self.now - file.modified) > _SETTLING
        self.unsettled |= not is_settled
        if self.afresh:
            return
        if is_whole or not mark:
            patience = min(len(parts) * _SWEEP_PER_PART, _LATEST_SWEEP)
            mark = Bookmark(file.inode, None, None, patience)
            self.settled |= {path: file.stamp} if is_settled else {}
        else:
            mark = replace(mark, changed_at=mark.changed_at or self.now)
        self.bookmarks[path] = replace(mark, stamp=file.stamp if is_settled else None, place=place)


def _reading_order(each: tuple[str, File]) -> tuple[bool, bool, bool, float]:
    """What is in use comes before its copies, so that a call points there. The rest is by age."""
    path, file = each
    return bool(file.annex), not file.storage.journal, not path.endswith(".jsonl"), file.modified


def _is_renamed(old: str, new: str) -> bool:
    """Inodes are reused, so the name must be kept too. OpenClaw only adds to it."""
    return old.rpartition("/")[2] in new.rpartition("/")[2]
