"""Lets the daemon's counters and failure log take each judged row once, whoever read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from logwatch.store.connection import Store


class News(NamedTuple):
    """The rows whose serial is above `after` and at most `through`. None is before `since`."""

    since: int
    after: int
    through: int


def announce(store: Store, since: int) -> None:
    """Rows from this time on have been judged. Until then their pass may still be adding some."""
    store.db.execute("UPDATE followers SET since = min(coalesce(since, ?1), ?1)", [since])


@contextmanager
def follow(store: Store, name: str, *, with_history: bool) -> Iterator[News | None]:
    """The news count as taken when the block ends well. Without any, nothing is written."""
    query = "SELECT since, serial FROM followers WHERE name = ?"
    if (known := store.rows(query, [name])) and known[0][0] is None:
        yield None
        return
    with store.transaction():
        judged = store.get("judged", 0)
        ((since, after),) = store.rows(query, [name]) or [(0, 0)]
        yield News(since, after, judged) if known or with_history else None
        store.db.execute("INSERT OR REPLACE INTO followers VALUES (?, ?, NULL)", (name, judged))


def unfollow(store: Store, name: str) -> None:
    if store.rows("SELECT 1 FROM followers WHERE name = ?", [name]):
        store.db.execute("DELETE FROM followers WHERE name = ?", [name])
