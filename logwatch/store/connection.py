"""Opens the store, brings its schema up to date, and explains what goes wrong with it."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self

from logwatch.config.owners import unwritable
from logwatch.errors import CannotTellError
from logwatch.store.locks import daemon_of, lock_file, try_lock

VERSION = 2
MetaKey = Literal[
    "batch",  # the number of the latest
    "edition",  # how often the rules have been applied anew
    "rules",  # the fingerprint of those that gave the verdicts
    "secrets",  # the fingerprint of the rules that have masked the excerpts
    "inherited",  # the verdicts are another config's, until all has been read again
    "stands_in_for",  # the name of the abandoned store that this is a copy of
    "copied_after",  # when a daemon had last served that store
    "pruned",  # some calls were too old to keep
    "pruned_before",
    "believed_time",  # with `leapt_to`, guards pruning against a clock that jumps
    "leapt_to",
    "clock",  # the detectors' own
    "monitor_version",  # changes with all that a monitor holds in memory
    "outbox_dropped",
    "recovered_at",  # written only to see that the store can be written
]
_APPLICATION_ID = int.from_bytes(b"lgwt")
_BUSY_SECONDS = 10
_DAMAGED = "it is kept as it is; restore it, or move it away to start afresh from the transcripts"
_CURES = {
    "SQLITE_FULL": "free some disk space; reading goes on where it stopped",
    "SQLITE_IOERR": "check the disk and its free space; reading goes on where it stopped",
    "SQLITE_BUSY": "another process holds it; try again, or stop that process",
    "SQLITE_READONLY": "make it and its folder writable, or set XDG_STATE_HOME",
    "SQLITE_CANTOPEN": "make it and its folder writable, or set XDG_STATE_HOME",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


class Store:
    """Use it in a `with` block, which also turns SQLite's errors into messages.

    Without a path it is a throwaway store, in a temporary file that SQLite deletes itself.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        try:
            if path and not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
        except OSError as error:
            raise unwritable(error) from None
        try:
            self.db = sqlite3.connect(path or "", timeout=_BUSY_SECONDS, isolation_level=None)
            self._migrate()
        except sqlite3.Error as error:
            raise self.explain(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        self.db.close()
        if isinstance(error, sqlite3.Error):
            raise self.explain(error) from None

    def explain(self, error: sqlite3.Error) -> Exception:
        """An error that is no fault of the disk is a bug, and stays as it is."""
        name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if name not in _CURES:
            return error
        return CannotTellError(f"{self.path or 'the temporary store'}: {error}; {_CURES[name]}")

    @contextmanager
    def transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        """DEFERRED gives readers one snapshot. An inner transaction joins the outer one."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute(f"BEGIN {mode}")
        with self.db:
            yield

    @contextmanager
    def turn_to_read(self, waiting: Callable[[], None], patience: float = 60) -> Iterator[bool]:
        """One process at a time reads and judges. Yields False if the wait was in vain."""
        if self.path is None:
            yield True
            return
        try:
            lock = os.open(lock_file(self.path, "reading"), os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise unwritable(error) from None
        try:
            deadline = time.monotonic() + patience
            # Unlike flock, lockf is not inherited by reader processes.
            while not (held := try_lock(fcntl.lockf, lock, fcntl.LOCK_EX)):
                if time.monotonic() >= deadline:
                    break
                waiting()
                time.sleep(0.02)
            yield held
        finally:
            os.close(lock)

    def rows(self, query: str, values: Iterable[object] | dict[str, Any] = ()) -> list[Any]:
        return self.db.execute(query, values if isinstance(values, dict) else [*values]).fetchall()

    def get(self, name: MetaKey, default: Any = None) -> Any:
        found = self.rows("SELECT value FROM meta WHERE name = ?", [name])
        return found[0][0] if found and found[0][0] is not None else default

    def put(self, name: MetaKey, value: object) -> None:
        self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))

    def data_version(self) -> int:
        """Changes when another connection has written."""
        return self._pragma("data_version")

    def drop_cache(self) -> None:
        with suppress(sqlite3.Error):  # whatever ails the store, the next pass tells of it
            self.db.execute("PRAGMA shrink_memory")

    def copy_to(self, other: "Store") -> None:
        self.db.backup(other.db)

    def scrub(self) -> None:
        """Leave no trace in the files of text that has been replaced."""
        self.db.execute("VACUUM")
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _pragma(self, name: str) -> int:
        return int(self.rows(f"PRAGMA {name}")[0][0])

    def _migrate(self) -> None:
        # After a power cut the last commits may be missing, but cursors go back with their calls.
        self.db.execute("PRAGMA synchronous = NORMAL")
        self.db.execute("PRAGMA journal_size_limit = 4000000")
        if self._version() == VERSION:
            return
        self.db.execute("PRAGMA journal_mode = WAL")
        schema = _statements(Path(__file__).with_name("schema.sql").read_text())
        with self.transaction():
            if (version := self._version()) == 0:
                for statement in schema:
                    self.db.execute(statement)
            elif version == 1:
                from logwatch.store.format1 import upgrade

                if self.path and daemon_of(self.path)[0]:
                    raise CannotTellError(
                        f"{self.path}: the daemon of an earlier release is using it; restart the "
                        "daemon, which upgrades the store"
                    )
                upgrade(self.db, schema)
            self.db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.db.execute(f"PRAGMA user_version = {VERSION}")

    def _version(self) -> int:
        with self.transaction("DEFERRED"):
            version, owner = self._pragma("user_version"), self._pragma("application_id")
            if owner != _APPLICATION_ID and self._pragma("schema_version"):
                raise CannotTellError(f"{self.path}: not a logwatch store; move it away")
        if version > VERSION:
            raise CannotTellError(
                f"{self.path}: written by a newer logwatch (format {version}, this one reads "
                f"{VERSION}); upgrade logwatch, or set XDG_STATE_HOME to start another store"
            )
        return version


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the transaction that makes a migration all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
