"""Follows the sessions in OpenClaw's SQLite store.

The same file holds the agent's credentials, so only transcript tables are read. Every query is
fetched whole and is its own transaction: one left open would block the owner's checkpoints.
"""

import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property, partial
from typing import Any
from urllib.parse import quote

from msgspec import json

from logwatch.model import Origin
from logwatch.sources.index import agent_of, session_origin
from logwatch.sources.storage import Entry, Listing, Part, Position, Tail, UnreadableError

_PAGE_ROWS = 200
_BYTES_PER_ROW = 1200
# Steps from one session to the next in the primary key, where GROUP BY would visit every row.
_SESSIONS = """
    WITH RECURSIVE sessions(id) AS (
        SELECT min(session_id) FROM transcript_events
        UNION ALL
        SELECT (SELECT min(session_id) FROM transcript_events WHERE session_id > id)
        FROM sessions WHERE id IS NOT NULL)
"""
_GROWN = """
    WITH sessions(id) AS (
        SELECT session_id FROM transcript_events NOT INDEXED WHERE rowid > ?
        UNION SELECT value FROM json_each(?))
"""
_PARTS = """
    SELECT id, (SELECT max(seq) FROM transcript_events WHERE session_id = id) AS last,
        {generation}, {key}
    FROM sessions WHERE last IS NOT NULL
"""
# A rowid is used again once the last rows are deleted, so a bookmark also says whose it was.
_ROW = "SELECT rowid, session_id, seq, {generation} FROM transcript_events AS e WHERE rowid = {id}"
_KEY = "(SELECT session_key FROM session_windows WHERE session_id = id)"
_GENERATION = "(SELECT generation FROM transcript_rewrite_watermarks WHERE session_id = {})"


class Databases:
    noun = "SQLite store"
    journal = "-wal"

    def fits(self, path: str) -> bool:
        return path.endswith(".sqlite")

    def parts(self, path: str, bookmark: object, wanted: Collection[str]) -> Listing:
        with closing(Database(path)) as database:
            return database.sessions(bookmark, wanted)

    @contextmanager
    def open(self, path: str) -> Iterator[Callable[[str], Tail]]:
        with closing(Database(path)) as database:
            yield partial(SessionTail, database)


class Database:
    def __init__(self, path: str) -> None:
        try:
            self._connection = sqlite3.connect(f"file:{quote(path)}?mode=ro", uri=True, timeout=1)
        except sqlite3.Error as error:
            raise _unreadable(error) from None
        try:
            self._columns = self._columns_of("transcript_events")
            rewrites = "generation" in self._columns_of("transcript_rewrite_watermarks")
        except UnreadableError:
            self.close()
            raise
        self._generation = _GENERATION if rewrites else "(SELECT NULL WHERE {} IS NULL)"

    def close(self) -> None:
        self._connection.close()

    def sessions(self, bookmark: Any, wanted: Collection[str]) -> Listing:
        """Empty if it keeps no transcripts, as in JSONL releases and just after its creation."""
        if not self._columns:
            if self._fetch("SELECT 1 FROM sqlite_master WHERE name LIKE 'transcript%'"):
                raise UnreadableError("its transcript tables are unknown", "upgrade logwatch")
            return Listing([], is_whole=True)
        if not self._columns >= {"session_id", "seq", "event_json"}:
            raise UnreadableError("transcript_events has unknown columns", "upgrade logwatch")
        key = _KEY if "session_key" in self._windows else "NULL"
        query = _PARTS.format(generation=self._generation.format("id"), key=key)
        latest = self._row("(SELECT max(rowid) FROM transcript_events)")
        if is_whole := not (bookmark and self._row("?", bookmark[0]) == bookmark):
            rows = self._fetch(_SESSIONS + query)
        else:
            rows = self._fetch(_GROWN + query, bookmark[0], json.encode(list(wanted)).decode())
        parts = [
            Part(
                id, zlib.crc32(f"{era} {last}".encode()), (last + 1) * _BYTES_PER_ROW, agent_of(key)
            )
            for id, last, era, key in rows
        ]
        return Listing(parts, is_whole, latest)

    def agents(self) -> list[str]:
        if "session_key" not in self._windows:
            return []
        query = """SELECT DISTINCT substr(session_key, 1, 6 + instr(substr(session_key, 7), ':'))
            FROM session_windows"""
        return sorted(filter(None, (agent_of(start) for (start,) in self._fetch(query))))

    def cli_sessions(self, provider: str) -> list[tuple[str, str]]:
        """The id that a back end has for each current session, and the session's key."""
        query = """SELECT json_extract(entry_json, ?) AS id, session_key FROM session_nodes
            WHERE json_valid(entry_json) AND id NOT NULL"""
        return self._fetch(query, f'$.cliSessionIds."{provider}"')

    def generation(self, session: str) -> Any:
        return self._fetch(f"SELECT {self._generation.format('?')}", session)[0][0]

    def origin(self, session: str) -> Origin | None:
        if not self._windows >= {"session_key", "spawned_by"}:
            return None
        query = "SELECT session_key, spawned_by FROM session_windows WHERE session_id = ?"
        return next((session_origin(session, *row) for row in self._fetch(query, session)), None)

    def provider(self, session: str) -> str:
        """A reply names a CLI as its provider, but not Codex."""
        if not self._windows >= {"agent_harness_id", "model_provider"}:
            return ""
        query = """SELECT iif(agent_harness_id LIKE '%-cli', agent_harness_id, model_provider)
            FROM session_windows WHERE session_id = ?"""
        return next((str(name) for (name,) in self._fetch(query, session) if name), "")

    def rows(self, session: str, first: int, limit: int) -> list[Any]:
        """Each row's `seq`, and its plain or its compressed bytes."""
        packed = "event_zstd" if "event_zstd" in self._columns else "NULL"
        return self._fetch(
            f"SELECT seq, CAST(event_json AS BLOB), {packed} FROM transcript_events "
            "WHERE session_id = ? AND seq >= ? ORDER BY seq LIMIT ?",
            *(session, first, limit),
        )

    def _row(self, id: str, *values: object) -> Any:
        query = _ROW.format(generation=self._generation.format("e.session_id"), id=id)
        with suppress(UnreadableError):  # a table without rowids is listed whole
            return next(iter(self._fetch(query, *values)), None)
        return None

    @cached_property
    def _windows(self) -> set[str]:
        return self._columns_of("session_windows")

    def _columns_of(self, table: str) -> set[str]:
        return {name for (name,) in self._fetch("SELECT name FROM pragma_table_info(?)", table)}

    def _fetch(self, query: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise _unreadable(error) from None


class SessionTail:
    resumable = True

    def __init__(self, database: Database, session: str) -> None:
        self.database, self.session = database, session
        # Taken before any row, so that a rewrite during this read is noticed by the next.
        self.generation = database.generation(session)

    def origin(self) -> Origin | None:
        return self.database.origin(self.session)

    def provider(self) -> str:
        return self.database.provider(self.session)

    def mark(self, position: Position) -> str:
        """The last row read is part of it, as a database may have no generations."""
        rows = self.database.rows(self.session, position[0] - 1, 1) if position[0] else []
        return f"{self.generation} {[zlib.crc32(row[1] or row[2] or b'') for row in rows]}"

    def entries(self, start: Position) -> Iterator[Entry]:
        from logwatch.sources.packing import unpack_row

        first = start[0]
        while rows := self.database.rows(self.session, first, _PAGE_ROWS):
            for seq, plain, packed in rows:
                yield seq, plain or unpack_row(packed), (seq + 1, seq + 1), True
            if len(rows) < _PAGE_ROWS:
                return
            first = rows[-1][0] + 1


def _unreadable(error: sqlite3.Error) -> UnreadableError:
    cures = {
        "SQLITE_BUSY": "wait, or see which process holds it",
        "SQLITE_CANTOPEN": "run logwatch as its owner, and restart the service if the folder was "
        "replaced; on a read-only mount, start OpenClaw first",
        "SQLITE_READONLY": "let logwatch write to the folder, for SQLite's -shm file",
    }
    name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return UnreadableError(str(error), cures.get(name, "run `openclaw doctor`, or restore it"))
