"""Wakes the loop when a transcript changes. Events are only hints: the loop's scan is the truth."""

import logging
import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from logwatch.sources.kinds import journalled
from logwatch.sources.layout import may_be_transcript

log = logging.getLogger(__name__)

GATHER = 0.05  # seconds after an event, so that a busy writer's lines are read in batches
MAX_FOLDERS = 500  # each costs a thread; the scan covers the rest
MAX_TOUCHED = 5000  # beyond this a scan is no slower

# Without opening and closing, which our own reads would raise.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent,
    events.FileDeletedEvent, events.FileAttribEvent, events.DirCreatedEvent, events.DirMovedEvent,
    events.DirDeletedEvent, events.DirAttribEvent, events.EventsLostEvent,
]  # fmt: skip


class Wakeups(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self._bell: SimpleQueue[None] = SimpleQueue()  # unlike an Event, safe in a signal handler
        self._lock = threading.Lock()
        self._touched: set[str] = set()
        self._rescan = False
        self._observer = Observer()
        self._watches: dict[tuple[str, int], ObservedWatch] = {}
        self._warned = False

    def ring(self) -> None:
        if self._bell.empty():
            self._bell.put(None)

    def wait(self, seconds: float) -> None:
        with suppress(Empty):
            self._bell.get(timeout=seconds)
        if self._touched or self._rescan:
            time.sleep(GATHER)

    def take(self) -> tuple[set[str], bool]:
        """The files that were touched since the last time, and whether that may not be all."""
        with self._lock:
            news, self._touched, self._rescan = (self._touched, self._rescan), set(), False
        return news

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [os.fsdecode(path) for path in (event.src_path, event.dest_path) if path]
        unknown = event.is_directory or isinstance(event, events.EventsLostEvent)
        if isinstance(event, events.FileModifiedEvent):
            # A commit writes only the journal. Its other events may come from our own connection.
            paths = list(map(journalled, paths))
        paths = [p for p in paths if may_be_transcript(p)]
        if paths or unknown:
            with self._lock:
                self._rescan |= unknown or len(self._touched) >= MAX_TOUCHED
                self._touched.update(() if self._rescan else paths)
            self.ring()

    def follow(self, folders: Sequence[str]) -> None:
        """A folder that was replaced needs a new watch, even if it got the old one's inode."""
        if self._observer.ident is None:
            self._observer.start()
        wanted = _newest(folders)
        alive = {each.watch for each in self._observer.emitters if each.should_keep_running()}
        for key, watch in list(self._watches.items()):
            if key not in wanted or watch not in alive:
                self._observer.unschedule(self._watches.pop(key))
        for key in wanted - self._watches.keys():
            try:
                self._watches[key] = self._observer.schedule(
                    self, key[0], event_filter=_EVENTS, follow_symlink=True
                )
            except FileNotFoundError:
                continue
            except (OSError, RuntimeError) as error:
                self._warn(f"cannot watch {key[0]}: {error}; raise the fs.inotify limits")
                continue
            # What was written between the scan and this watch has raised no event.
            self._rescan = True
            self.ring()
        if len(folders) > MAX_FOLDERS:
            self._warn(f"only the {MAX_FOLDERS} newest of {len(folders):,} folders are watched")

    def close(self) -> None:
        self._observer.stop()

    def _warn(self, problem: str) -> None:
        if not self._warned:
            self._warned = True
            log.warning("%s. The periodic scan finds what changes there", problem)


def _newest(folders: Sequence[str]) -> set[tuple[str, int]]:
    found = []
    for folder in folders:
        with suppress(OSError):
            status = os.stat(folder)
            found.append((status.st_mtime, folder, status.st_ino))
    return {(folder, inode) for _, folder, inode in sorted(found)[-MAX_FOLDERS:]}
