"""Lets go of old calls, but not because the clock has jumped."""

from logwatch.store.connection import Store
from logwatch.times import DAY, WEEK

_LEAP = 30 * DAY  # between two passes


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


def prune(store: Store, since: float) -> None:
    """Has work to do about once a day: when the oldest call is a day past the limit."""
    if not store.rows("SELECT 1 FROM calls WHERE at < ? LIMIT 1", [(since - DAY) * 1000]):
        return
    with store.transaction():
        store.put("pruned", True)
        for table, column in (("failures", "at"), ("calls", "at"), ("streams", "last_at")):
            store.db.execute(f"DELETE FROM {table} WHERE {column} < ?", [since * 1000])
        store.db.execute("DELETE FROM sessions WHERE id NOT IN (SELECT session FROM calls)")
        unused = "gone AND id NOT IN (SELECT transcript FROM calls)"
        store.db.execute(f"DELETE FROM transcripts WHERE {unused}")
