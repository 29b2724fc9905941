"""Opens what OpenClaw keeps beside the transcripts: its state database, or the files before it.

The database also holds private keys and tokens, so a query names its table and its columns. Each
is fetched whole and is its own transaction: one left open would block the owner's checkpoints.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import quote

from logwatch.sources.storage import MAX_ENTRY_BYTES

DATABASE = "state/openclaw.sqlite"
JOBS, JOB_STATES, RUNS = "cron/jobs.json", "cron/jobs-state.json", "cron/runs"
CONFIG_AUDIT = "logs/config-audit.jsonl"
_TAIL_BYTES = 4 << 20  # OpenClaw trims a job's runs at 2 MB


class StateDatabase:
    """Any release's. Raises sqlite3.Error if the file is locked or damaged."""

    def __init__(self, connection: sqlite3.Connection | None) -> None:
        self._connection = connection

    def has(self, table: str, *columns: str) -> bool:
        query = "SELECT name FROM pragma_table_info(?)"
        known = self._connection.execute(query, [table]).fetchall() if self._connection else ()
        return bool(known) and {name for (name,) in known} >= set(columns)

    def select(
        self, table: str, columns: str, rest: str = "", values: Sequence[object] = ()
    ) -> list[Any]:
        """No rows if this release lacks the table, or a column that the query names."""
        if self._connection is None:
            return []
        try:
            query = f"SELECT {columns} FROM {table} {rest}"
            return self._connection.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            if str(error).startswith(("no such table", "no such column")):
                return []
            raise


@contextmanager
def open_state(root: str) -> Iterator[StateDatabase]:
    """A state directory without a database gives one that has no tables."""
    if not os.path.isfile(path := f"{root}/{DATABASE}"):
        yield StateDatabase(None)
        return
    with closing(sqlite3.connect(f"file:{quote(path)}?mode=ro", uri=True, timeout=1)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        yield StateDatabase(connection)


def stamp(root: str) -> int | None:
    """Changes when the records may have. None if there are none."""
    marks = []
    for name in (DATABASE, f"{DATABASE}-wal", JOBS, JOB_STATES, CONFIG_AUDIT):
        with suppress(OSError):
            found = os.stat(f"{root}/{name}")
            # An empty journal is what a reader leaves.
            marks += [(found.st_ino, found.st_size, found.st_mtime_ns)] * bool(found.st_size)
    return hash(tuple(marks)) if marks else None


def agents_in(root: str) -> list[str]:
    """Also those that no source covers, whose records must not go to the others."""
    with os.scandir(f"{root}/agents") as listing:
        return [each.name for each in listing if each.is_dir()]


def document(root: str, name: str) -> bytes | None:
    if not os.path.isfile(path := f"{root}/{name}"):
        return None
    with open(path, "rb") as file:
        return file.read(MAX_ENTRY_BYTES)


def run_logs(root: str) -> list[str]:
    names = os.listdir(f"{root}/{RUNS}") if os.path.isdir(f"{root}/{RUNS}") else []
    return [f"{RUNS}/{name}" for name in names if name.endswith(".jsonl")]


def latest_lines(root: str, name: str, since: float) -> list[bytes]:
    """The whole lines at the end of a log, newest first. None if it is older than `since`."""
    if not os.path.isfile(path := f"{root}/{name}") or os.path.getmtime(path) < since:
        return []
    with open(path, "rb") as file:
        start = file.seek(max(os.path.getsize(path) - _TAIL_BYTES, 0))
        return file.read(_TAIL_BYTES).split(b"\n")[bool(start) : -1][::-1]
