"""How far each consumer has come. It is saved in one transaction with what the consumer made."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from logwatch.store.connection import Store

# Those that take every call and every revision once, whichever process stored it.
Follower = Literal["detectors", "worklist", "counters", "failure_log"]


class News(NamedTuple):
    """The batches above `after`, up to `through`. No call in them is older than `since`."""

    since: float
    after: int
    through: int


def get(store: Store, consumer: str) -> Any:
    found = store.rows("SELECT position FROM positions WHERE consumer = ?", [consumer])
    return found[0][0] if found else None


def put(store: Store, consumer: str, position: float) -> None:
    query = "INSERT OR REPLACE INTO positions (consumer, position) VALUES (?, ?)"
    store.db.execute(query, (consumer, position))


def forget(store: Store, consumer: str) -> None:
    if get(store, consumer) is not None:
        store.db.execute("DELETE FROM positions WHERE consumer = ?", [consumer])


def begin_batch(store: Store, since: float) -> int:
    """Number what this transaction stores, and have the followers look from `since` on."""
    store.put("batch", batch := int(store.get("batch", 0)) + 1)
    query = "UPDATE positions SET since = min(coalesce(since, ?1), ?1) WHERE follows_calls"
    store.db.execute(query, [since])
    return batch


def furthest(store: Store) -> int:
    """No follower has seen a call of a later batch."""
    query = "SELECT coalesce(max(position), -1) FROM positions WHERE follows_calls"
    return int(store.rows(query)[0][0])


@contextmanager
def follow(store: Store, follower: Follower, *, with_history: bool) -> Iterator[News | None]:
    """The news count as taken when the block ends well. Without any, nothing is written."""
    query = "SELECT since, position FROM positions WHERE consumer = ?"
    if (known := store.rows(query, [follower])) and known[0][0] is None:
        yield None
        return
    with store.transaction():
        latest = store.get("batch", 0)
        ((since, after),) = store.rows(query, [follower]) or [(0, -1)]
        yield News(since, after, latest) if known or with_history else None
        store.db.execute(
            "INSERT OR REPLACE INTO positions VALUES (?, ?, 1, NULL)", (follower, latest)
        )
        store.db.execute(
            """DELETE FROM revisions
            WHERE batch <= (SELECT min(position) FROM positions WHERE follows_calls)"""
        )
