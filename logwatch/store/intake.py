"""Saves what was read. A cursor and the calls that it covers go into one transaction."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from msgspec import Struct

from logwatch.calls import IDLE
from logwatch.store.connection import Store

MAX_TOOLS = 2000  # names per agent, since models invent them
OTHER_TOOLS = "(other tools)"

# Plain tuples, in the order of the statements below: they cross process borders cheaply.
Row = tuple[Any, ...]
_AT = itemgetter(0)

# A call that is read again moves to its new place only if the old one is no more.
_ADD_CALL = """
    INSERT INTO calls (
        at, key, stream, flagged, failed, session, turn, transcript, line, took, host, call_id,
        serial)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, {serial})
    ON CONFLICT DO UPDATE SET transcript = excluded.transcript, line = excluded.line
    WHERE (transcript = excluded.transcript AND line != excluded.line)
        OR (SELECT gone FROM transcripts WHERE id = calls.transcript)
"""
# Of several copies of a turn, the one that shows most of it gives the outcome.
_ADD_FAILURE = """
    INSERT INTO failures (
        at, key, reason, status, signature, acted, outcome, closed_at, weight, outcome_rule, rule,
        message, request, arguments, result, reply, serial)
    SELECT at, key, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, {serial}
    FROM calls WHERE at = ?1 AND key = ?2 AND failed
    ON CONFLICT DO UPDATE SET
        (reason, status, acted, outcome, closed_at, weight, outcome_rule, rule, message, request,
            arguments, result, reply) =
        (?3, ?4, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16),
        serial = iif(outcome IS ?7, serial, excluded.serial)
    WHERE ?9 > weight
"""
_SAVE_CURSOR = """
    UPDATE transcripts SET (inode, stamp, cursor, due, skipped, first_skipped, understood) =
        (?, ?, ?, ?, ?, ?, ?) WHERE id = ?
"""
# A copy that ends between a call and its result, or a result that comes after the idle limit.
# Among the new rows, the result is sought for an hour after a new call and a day after an old one.
_ANSWERED_AFTER_ALL = """
    SELECT asked.at, asked.key FROM failures JOIN calls AS asked USING (at, key)
    WHERE rule = 'no-result' AND failures.at BETWEEN :since - 86400000 AND :until AND EXISTS (
        SELECT 1 FROM calls AS answer
        WHERE answer.at BETWEEN max(asked.at, :since)
                AND asked.at + iif(asked.serial = :serial, 3600000, 86400000)
            AND answer.call_id = asked.call_id AND answer.key != asked.key
            AND (SELECT kind FROM streams WHERE id = answer.stream) = 'tool'
            AND iif(answer.took IS NULL,
                answer.transcript = asked.transcript AND answer.turn = asked.turn,
                answer.at - answer.took = asked.at))
"""
# A turn whose transcript was deleted or rewritten will never be seen to end.
_CLOSE_ORPHANS = """
    UPDATE failures SET outcome = 'no_reply', outcome_rule = 'transcript-gone', weight = 1,
        closed_at = at + :idle, serial = :serial
    WHERE outcome IS NULL AND at < :now - :idle AND NOT EXISTS (
        SELECT 1 FROM calls JOIN transcripts ON id = transcript
        WHERE calls.at = failures.at AND calls.key = failures.key AND due IS NOT NULL)
    RETURNING at
"""


class Batch(Struct):
    """The rows from some transcripts."""

    calls: list[Row] = []
    failures: list[Row] = []
    cursors: list[Row] = []
    repeats: list[Row] = []  # time and key of each failure whose action was repeated
    streams: dict[int, Row] = {}
    last_seen: dict[int, int] = {}  # by stream
    sessions: dict[int, str] = {}
    undated: dict[int, int] = {}


class Intake:
    """One pass over the sources. Its serial number tells the detectors which rows are new."""

    def __init__(self, store: Store, kept_since: float, rejudge: bool = False) -> None:
        self.store, self.rejudge = store, rejudge
        self.kept_since = int(kept_since * 1000)
        self.serial: int = store.get("serial", 0) + 1
        if rejudge:
            store.db.execute("UPDATE failures SET weight = -1")

    def save(self, batch: Batch) -> None:
        store, write = self.store, self.store.db.executemany
        with store.transaction():
            calls, failures, repeats = self._dated(batch)
            if calls and min(map(_AT, calls)) < self.kept_since:
                store.put("pruned", True)
                calls = [row for row in calls if row[0] >= self.kept_since]
            self._save_streams(batch)
            write("INSERT OR IGNORE INTO sessions VALUES (?, ?)", batch.sessions.items())
            write(_ADD_CALL.format(serial=self.serial), calls)
            if self.rejudge:
                self._overrule(calls)
            # A call that is judged again keeps its old serial, and so alerts nobody.
            write(_ADD_FAILURE.format(serial="serial" if self.rejudge else self.serial), failures)
            write("UPDATE failures SET repeated = 1 WHERE at = ? AND key = ?", repeats)
            write(_SAVE_CURSOR, batch.cursors)
            if touched := [min(map(_AT, rows)) for rows in (calls, failures) if rows]:
                self._note_new_rows(min(touched))
                self._drop_answered(min(touched), max(map(_AT, calls or failures)))

    def close_orphans(self, now: float) -> None:
        store = self.store
        with store.transaction():
            values = {"now": int(now * 1000), "idle": IDLE * 1000, "serial": self.serial}
            if closed := store.rows(_CLOSE_ORPHANS, values):
                self._note_new_rows(min(closed)[0])

    def _dated(self, batch: Batch) -> Sequence[list[Row]]:
        tables = batch.calls, batch.failures, batch.repeats
        self.store.db.executemany(
            "INSERT OR IGNORE INTO undated VALUES (?, ?)", batch.undated.items()
        )
        if not self.store.rows("SELECT 1 FROM undated LIMIT 1"):
            return tables
        keys = [row[1] for rows in tables for row in rows]
        query = "SELECT key, at FROM undated WHERE key IN (SELECT value FROM json_each(?))"
        dates = dict(self.store.rows(query, [str(keys)]))
        return [[(dates.get(row[1], row[0]), *row[1:]) for row in rows] for rows in tables]

    def _save_streams(self, batch: Batch) -> None:
        db = self.store.db
        touch = "UPDATE streams SET last_at = max(last_at, ?) WHERE id = ?"
        others = "SELECT count(DISTINCT tool) FROM streams WHERE agent = ? AND tool != ?"
        for stream, (agent, kind, tool, integration, provider, model) in batch.streams.items():
            last_at = batch.last_seen[stream]
            if db.execute(touch, (last_at, stream)).rowcount:
                continue
            if self.store.rows(others, (agent, tool))[0][0] >= MAX_TOOLS:
                tool = integration = OTHER_TOOLS
            row = (stream, agent, kind, tool, integration, provider, model, last_at)
            db.execute("INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _overrule(self, calls: list[Row]) -> None:
        write = self.store.db.executemany
        verdicts = [(row[4], row[0], row[1]) for row in calls]
        write("UPDATE calls SET failed = ? WHERE at = ? AND key = ?", verdicts)
        write("DELETE FROM failures WHERE NOT ? AND at = ? AND key = ?", verdicts)

    def _drop_answered(self, since: int, until: int) -> None:
        new = {"since": since, "until": until, "serial": self.serial}
        answered = self.store.rows(_ANSWERED_AFTER_ALL, new)
        for table in ("failures", "calls"):
            self.store.db.executemany(f"DELETE FROM {table} WHERE at = ? AND key = ?", answered)

    def _note_new_rows(self, since: int) -> None:
        self.store.put("serial", self.serial)
        self.store.put("unjudged_since", min(since, self.store.get("unjudged_since", since)))
