"""Tells whether a daemon serves a store, when it last read, and what waits to be sent.

The daemon holds a lock on a file beside the store, and sets that file's time after each pass.
The lock dies with its process, and neither needs room on the disk.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from logwatch.errors import SettingError
from logwatch.store import outbox
from logwatch.store.connection import Store
from logwatch.times import MINUTE, span

STALE = 3 * MINUTE  # a working daemon reads at least once a minute


class Pulse(Struct):
    running: bool
    age: float | None  # of its latest pass; None before the first has ended
    destinations: list[outbox.DestinationStatus]
    dropped: int

    @property
    def waiting(self) -> int:
        return sum(each.waiting for each in self.destinations)

    @property
    def stalled(self) -> bool:
        return self.running and self.age is not None and self.age > STALE

    def in_words(self) -> str:
        if not self.running:
            state = "not running"
        elif self.age is None:
            state = "catching up"
        else:
            state = f"{'stalled, ' * self.stalled}polled {span(self.age)} ago"
        waiting = f" Alerts waiting: {self.waiting:,}." if self.running or self.waiting else ""
        return f"Daemon: {state}.{waiting}"


def take_pulse(store: Store, now: float) -> Pulse:
    """A throwaway store has no daemon."""
    running, polled_at = False, 0.0
    if store.path:
        with suppress(OSError), _lock_file(store.path).open("rb") as file:
            polled_at = os.fstat(file.fileno()).st_mtime
            running = not _try_lock(file.fileno(), fcntl.LOCK_SH)
    statuses = list(outbox.statuses(store).values())
    return Pulse(
        running, now - polled_at if polled_at else None, statuses, outbox.total_dropped(store)
    )


@contextmanager
def only_daemon(store: Store) -> Iterator[None]:
    """Raises SettingError if the store has a daemon already."""
    assert store.path
    lock = os.open(_lock_file(store.path), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        # Whoever takes the pulse holds the lock too, for a moment.
        for _ in range(10):
            if _try_lock(lock, fcntl.LOCK_EX):
                break
            time.sleep(0.02)
        else:
            raise SettingError(
                f"{store.path}: another `logwatch watch` serves this store; stop it first, "
                "or set XDG_STATE_HOME to give this one a store of its own"
            )
        beat(store, 0)
        yield
    finally:
        os.close(lock)


def beat(store: Store, now: float) -> None:
    assert store.path
    os.utime(_lock_file(store.path), (now, now))


def _lock_file(store: Path) -> Path:
    return store.with_name("daemon.lock")


def _try_lock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
