"""Tells whether a daemon serves a store, when it last read, and what waits to be sent.

The daemon holds a lock on a file beside the store, and sets that file's time after each pass.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from logwatch.errors import SettingError
from logwatch.store import outbox
from logwatch.store.connection import Store
from logwatch.store.locks import daemon_of, lock_file, try_lock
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
    running, polled_at = daemon_of(store.path) if store.path else (False, 0)
    statuses = list(outbox.statuses(store).values())
    return Pulse(
        running, now - polled_at if polled_at else None, statuses, outbox.total_dropped(store)
    )


@contextmanager
def only_daemon(store: Store) -> Iterator[None]:
    """Raises SettingError if the store has a daemon already."""
    assert store.path
    lock = os.open(lock_file(store.path, "daemon"), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        # Whoever takes the pulse holds the lock too, for a moment.
        for _ in range(10):
            if try_lock(fcntl.flock, lock, fcntl.LOCK_EX):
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
    os.utime(lock_file(store.path, "daemon"), (now, now))
