"""Lets go of old calls, but not because the clock has jumped."""

from collections.abc import Collection
from typing import Any

from logwatch.store.connection import Store
from logwatch.store.work import IS_OPEN
from logwatch.times import DAY, WEEK

_LEAP = 30 * DAY  # between two passes
DELETE_STRAY_NOTES = """DELETE FROM notes
    WHERE (incident, opened_at) NOT IN (SELECT id, opened_at FROM incidents)"""


def kept_since(store: Store, retention: float, now: float) -> float:
    """After a leap, the time before it is believed until the new one has held for a week."""
    believed, leapt_to = store.get("believed_time"), store.get("leapt_to", 0)
    if believed is not None and now - believed > _LEAP and not WEEK < now - leapt_to < WEEK + _LEAP:
        if not 0 <= now - leapt_to <= WEEK:
            store.put("leapt_to", now)
        return float(believed - retention)
    if believed is None or abs(now - believed) > DAY:
        store.put("believed_time", now)
    return now - retention


def prune(store: Store, agents: Collection[int], since: float, others_since: float) -> None:
    """Has work to do once a day. The others are agents of sources that the config does not name.

    The calls of open work stay until it is closed.
    """
    if abs(since - store.get("pruned_before", 0)) <= DAY:
        return
    is_old = f"""at < :since AND (at < :others_since OR stream IN (
        SELECT id FROM streams WHERE agent IN (SELECT value FROM json_each(:agents))))
        AND (at, key) NOT IN (SELECT at, key FROM work WHERE {IS_OPEN} AND at < :since)"""
    values = {"since": since, "others_since": others_since, "agents": str(list(agents))}
    with store.transaction():
        store.put("pruned_before", since)
        if delete_calls(store, is_old, values):
            store.put("pruned", True)
        store.db.execute(
            """DELETE FROM events WHERE at < :since AND kind != 'scheduler' AND (
                at < :others_since OR agent IN (SELECT value FROM json_each(:agents)))""",
            values,
        )
        for table, column in (("incidents", "ended_at"), ("alerts", "at"), ("mutes", "until")):
            store.db.execute(f"DELETE FROM {table} WHERE {column} < ?", [since])
        store.db.execute(DELETE_STRAY_NOTES)
        for table in ("followers", "leads", "reports"):
            store.db.execute(f"DELETE FROM {table} WHERE until < ?", [since])
        # An undated call that was forgotten here would come back with a new date.
        store.db.execute("DELETE FROM sightings WHERE at < ? AND token != key", [others_since])


def delete_calls(store: Store, condition: str, values: dict[str, Any]) -> bool:
    """With all that only they need. Returns whether there were any."""
    db = store.db
    doomed = f"(at, key) IN (SELECT at, key FROM calls WHERE {condition})"
    for table in ("verdicts", "corrections", "work"):
        db.execute(f"DELETE FROM {table} WHERE {doomed}", values)
    if not db.execute(f"DELETE FROM calls WHERE {condition}", values).rowcount:
        return False
    db.execute("DELETE FROM streams WHERE id NOT IN (SELECT stream FROM calls)")
    db.execute("DELETE FROM origins WHERE id NOT IN (SELECT origin FROM calls)")
    db.execute("DELETE FROM transcripts WHERE gone AND id NOT IN (SELECT transcript FROM calls)")
    return True
