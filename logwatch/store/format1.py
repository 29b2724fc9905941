"""Upgrades a store of format 1, inside the caller's transaction. Nothing else knows that format.

Its times were milliseconds. Bodies are reshaped as plain values, so that this depends on no struct.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import msgpack

from logwatch.store.tokens import token_of

_SCHEDULED = " (scheduled)"  # ended a host that was really the program of a job
_SETTINGS = {"the workspace": "workspace", "invented tools": "invented"}
_DOWN = ("timeout", "network", "server_error", "outcome_unknown", "other")
_IS_PROGRAM = f"host LIKE '%{_SCHEDULED}'"
_JUDGED = "coalesce((SELECT value FROM old_meta WHERE name = 'judged'), 0)"
_ROUTED = "(SELECT value FROM old_meta WHERE name = 'alerts_routed')"
# A transcript that is read again shows where Claude Code has run.
_ON_CLI = """SELECT id, path FROM transcripts WHERE id IN (
    SELECT max(transcript) FROM calls JOIN streams ON streams.id = stream
    JOIN transcripts ON transcripts.id = transcript
    WHERE provider = 'claude-cli' AND NOT gone GROUP BY streams.agent)"""
_UNJUDGED_SINCE = "(SELECT value / 1000.0 FROM old_meta WHERE name = 'unjudged_since')"

_COPY = f"""
    INSERT INTO meta SELECT iif(name = 'serial', 'batch', name), value FROM old_meta WHERE name IN (
        'serial', 'rules', 'pruned', 'believed_time', 'leapt_to', 'clock', 'outbox_dropped');
    INSERT INTO agents SELECT id, root, name, title, source, root, name FROM old_agents;
    INSERT INTO transcripts SELECT id, agent, path, part, inode, stamp, gone, new_cursor(cursor),
        due / 1000.0, skipped, first_skipped, understood FROM old_transcripts;
    INSERT INTO streams SELECT id, agent, iif(kind = 'turn', 'model', kind), tool, integration,
        provider, model, kind = 'turn' AND (provider LIKE '%cli' OR provider = 'codex'),
        last_at / 1000.0 FROM old_streams;
    INSERT INTO origins (id, session) SELECT id, name FROM old_sessions;
    INSERT INTO calls (
        stream, origin, flagged, at, key, turn, transcript, line, call_id, duration, host, program,
        batch)
    SELECT stream, session, flagged, at / 1000.0, key, turn, transcript, line, call_id,
        took / 1000.0, iif({_IS_PROGRAM}, '', coalesce(host, '')),
        iif({_IS_PROGRAM}, substr(host, 1, length(host) - {len(_SCHEDULED)}), ''), serial
    FROM old_calls;
    INSERT INTO verdicts (
        at, key, reason, rule, status, signature, acted, outcome, outcome_rule, closed_at,
        unsafe_retry, ending, extent, message, request, arguments, result, reply)
    SELECT at / 1000.0, key, reason, rule, status, signature, acted, outcome, outcome_rule,
        closed_at / 1000.0, repeated, max(weight, 0) / 1000000, max(weight, 0) % 1000000,
        message, request, arguments, coalesce(result, ''), reply FROM old_failures;
    INSERT INTO work (at, key, misled, problem) SELECT at, key, outcome IS 'claimed_success', CASE
        WHEN unsafe_retry THEN 'maybe done twice' WHEN acted THEN 'not done'
        WHEN reason = 'outcome_unknown' THEN 'unknown' ELSE 'made up' END
    FROM verdicts WHERE unsafe_retry OR outcome = 'claimed_success';
    INSERT INTO sightings SELECT key, at / 1000.0, key FROM old_undated;
    INSERT OR IGNORE INTO sightings SELECT token_of(agent, call_id), at, key
        FROM calls JOIN streams ON id = stream
        WHERE kind = 'tool' AND provider IN ('openai', 'openai-codex', 'codex');
    UPDATE transcripts SET stamp = NULL, cursor = NULL WHERE NOT gone AND (id, path) IN ({_ON_CLI})
        OR (part = '' AND path IN (SELECT path FROM ({_ON_CLI})));
    INSERT INTO positions VALUES ('detectors', {_JUDGED}, 1, {_UNJUDGED_SINCE});
    INSERT INTO positions SELECT name, serial, 1, 0 FROM old_followers;
    INSERT INTO positions (consumer, position)
        SELECT iif(name = 'alerts_routed', 'router', name), value FROM old_meta
        WHERE name = 'alerts_routed' OR name GLOB 'digest_*';
    INSERT INTO incidents
        SELECT id, opened_at(body), ended_at / 1000.0, agents, new_incident(body)
        FROM old_incidents ORDER BY rowid;
    INSERT INTO alerts SELECT number, (at + 0.999) / 1000.0, incident, event,
        iif(number > {_ROUTED}, new_alert(body), NULL)
        FROM old_alerts;
    INSERT INTO mutes SELECT id, until / 1000.0, body FROM old_mutes;
    INSERT INTO destinations
        SELECT name, failing_since / 1000.0, error, reported, dropped FROM old_destinations;
    INSERT INTO outbox SELECT number, destination, rank, new_message(body) FROM old_outbox;
    INSERT INTO told SELECT * FROM old_told;
    INSERT INTO counters SELECT * FROM old_counters;
    DELETE FROM sqlite_sequence WHERE name IN ('alerts', 'outbox');
    UPDATE sqlite_sequence SET name = substr(name, 5)
"""
# Turns that closed after their call had been seen. Each follower may be owed that news.
_CLOSED_SINCE = """
    SELECT f.serial, c.serial, c.at / 1000.0, c.key
    FROM old_failures AS f JOIN old_calls AS c USING (at, key)
    WHERE f.serial > c.serial AND outcome NOT NULL
        AND f.serial > (SELECT min(position) FROM positions WHERE follows_calls)
"""


def upgrade(db: sqlite3.Connection, schema: Iterable[str]) -> None:
    own = "SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite%'"
    tables = [name for (name,) in db.execute(own, ["table"]).fetchall()]
    for (index,) in db.execute(own, ["index"]).fetchall():
        db.execute(f"DROP INDEX {index}")
    for table in tables:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in schema:
        db.execute(statement)
    bodies = _Bodies(db)
    for each in (bodies.cursor, bodies.incident, bodies.alert, bodies.message):
        db.create_function(f"new_{each.__name__}", 1, _on_body(each))
    db.create_function("token_of", 2, token_of)
    db.create_function("opened_at", 1, lambda body: msgpack.decode(body)["opened_at"])
    for statement in _COPY.split(";"):
        db.execute(statement)
    for agent, body in db.execute("SELECT * FROM old_agent_states").fetchall():
        for detector, state in bodies.states(msgpack.decode(body)).items():
            db.execute(
                "INSERT INTO states VALUES (?, ?, ?)", (detector, agent, msgpack.encode(state))
            )
    _log_closings(db)
    for table in tables:
        db.execute(f"DROP TABLE old_{table}")


def _log_closings(db: sqlite3.Connection) -> None:
    for batch, call_batch, *ref in db.execute(_CLOSED_SINCE).fetchall():
        call = db.execute("SELECT * FROM calls WHERE at = ? AND key = ?", ref).fetchone()[:-1]
        query = "SELECT at, key, reason, rule FROM verdicts WHERE at = ? AND key = ?"
        body = msgpack.encode((call, db.execute(query, ref).fetchone()))
        db.execute(
            "INSERT INTO revisions VALUES (NULL, ?, ?, 'read', ?)", (batch, call_batch, body)
        )


def _on_body(change: Callable[[Any], Any]) -> Callable[[bytes | None], bytes | None]:
    return lambda body: body and msgpack.encode(change(msgpack.decode(body)))


def _picked(old: dict[str, Any], names: str) -> dict[str, Any]:
    return {name: old[name] for name in names.split() if name in old}


class _Bodies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._sessions = dict(db.execute("SELECT id, name FROM old_sessions").fetchall())

    def cursor(self, old: list[Any]) -> dict[str, Any]:
        end, mark, resume, session, provider, model, doubts, *counts = old
        uncertain = [
            {"call": (at / 1000, key), "signature": signature, "line": line}
            for _, signature, at, key, line in doubts
        ]
        return {
            "end": end,
            "mark": mark,
            "resume": resume,
            "context": {"origin": {"session": session}, "provider": provider, "model": model},
            "memory": {"uncertain": uncertain},
            **dict(zip(("entries", "understood", "skipped", "first_skipped"), counts, strict=True)),
        }

    def message(self, old: dict[str, Any]) -> dict[str, Any]:
        if old["alert"]:
            return _picked(old, "at severity key closes") | {"alert": self.alert(old["alert"])}
        return _picked(old, "at title body severity key closes agents")

    def alert(self, old: dict[str, Any]) -> dict[str, Any]:
        return old | {"incident": self.incident(old["incident"])}

    def incident(self, old: dict[str, Any]) -> dict[str, Any]:
        return _picked(old, "id opened_at ended_at told_at") | {
            "impacts": [self._impact(each, old.get("told_at") or 0) for each in old["impacts"]],
            "reminded": old["reminder_gap"] > 0,
        }

    def states(self, old: dict[str, Any]) -> dict[str, Any]:
        integrations = {name: self._integration(each) for name, each in old["integrations"].items()}
        sessions = {self._sessions.get(id, ""): each for id, each in old["repeats"].items()}
        return {
            "baseline": _picked(old, "first_at last_at") | {"integrations": integrations},
            "failing": {"sessions": sessions, "counted": old["limits"]},
            "silence": _picked(old, "slot missed_after") | {"active": old["rhythm"]},
            "blind": old["bare_turns"],
        }

    def _integration(self, old: dict[str, Any]) -> dict[str, Any]:
        for *_, modes in (old["whole"], *old["tools"].values()):
            for _, suspects in modes.values():
                for each in suspects:
                    each[5] = self._sessions.get(each[5], "")
        return old | {"impacts": int(old["troubled"]), "setting": _setting(old["name"], False)}

    def _impact(self, old: dict[str, Any], told_at: float) -> dict[str, Any]:
        new = _picked(
            old,
            "agent kind severity since last_at integration of_model tool reason note cure "
            "ended_at told muted",
        )
        kind, name, lenient = old["kind"], old.get("integration", ""), old.get("lenient", False)
        toll = _picked(
            old, "failed calls unflagged phantoms usual last_success status tools reasons"
        )
        new |= {"detector": kind, "topic": name, "setting": _setting(name, lenient), "toll": toll}
        if kind in ("spike", "phantom", "loop"):
            cause = "" if lenient else "down" if old["reason"] in _DOWN else old["reason"]
            toll |= {"ids": old.get("failure_ids", []), "integrations": [name]}
            toll["latest"], known = self._latest(old), self._known(old, told_at)
            if known and not lenient and "ended_at" not in old:
                # A cause that nobody has heard of is let go, to open an incident of its own.
                kept = {*known, old["reason"], *(_DOWN if cause == "down" else ())}
                toll["reasons"] = [reason for reason in toll["reasons"] if reason in kept]
            new |= {
                "detector": "failing",
                "topic": f"{'model ' * old.get('of_model', False)}{name}|{cause}",
                "recovery": _picked(old, "hold all_or_nothing successes proof"),
                "known": known,
            }
        if "ended_at" in old:
            new["closure"] = "lapsed" if old.get("lapsed") else "resolved"
            new["told"] = None if old.get("lapsed") else old.get("told")
        return new

    def _known(self, old: dict[str, Any], told_at: float) -> list[str]:
        """Format 1 added tools and reasons to an incident without a word to anybody."""
        query = """SELECT DISTINCT tool, reason FROM old_failures JOIN old_calls USING (at, key)
            JOIN old_streams ON old_streams.id = stream WHERE at BETWEEN ? AND ?"""
        heard = self._db.execute(query, (old["since"] * 1000 - 1, told_at * 1000 + 1))
        tools, reasons = old.get("tools", ()), old.get("reasons", ())
        return sorted(
            {n for pair in heard if pair[0] in tools and pair[1] in reasons for n in pair}
        )

    def _latest(self, old: dict[str, Any]) -> tuple[float, int] | None:
        """The failure whose message the impact had copied."""
        query = """SELECT at / 1000.0, key FROM old_failures
            WHERE at BETWEEN ? AND ? AND reason = ? ORDER BY at DESC"""
        period = (old["since"] * 1000 - 1, old["last_at"] * 1000 + 1)
        ids = set(old.get("failure_ids", ()))
        found = self._db.execute(query, (*period, old["reason"])).fetchall()
        return next((ref for ref in found if f"{ref[1] >> 15:08x}" in ids), None)


def _setting(integration: str, lenient: bool) -> str:
    if integration.endswith(_SCHEDULED):
        return "job"
    return _SETTINGS.get(integration, "web" if lenient else "service")
