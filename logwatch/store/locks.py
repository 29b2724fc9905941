"""The lock files beside a store. A lock dies with its process, and needs no room on the disk."""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal


def lock_file(store: Path, role: Literal["daemon", "reading"]) -> Path:
    return store.with_name(role + store.stem.removeprefix("store") + ".lock")


def try_lock(lock: Callable[[int, int], object], descriptor: int, mode: int) -> bool:
    try:
        lock(descriptor, mode | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def daemon_of(store: Path) -> tuple[bool, float]:
    """Whether a daemon serves the store, and when it last ended a pass; 0 if it never has."""
    with suppress(OSError), lock_file(store, "daemon").open("rb") as file:
        running = not try_lock(fcntl.flock, file.fileno(), fcntl.LOCK_SH)
        return running, os.fstat(file.fileno()).st_mtime
    return False, 0
