"""Keeps each message until its destination has it, and how each destination is doing."""

from collections.abc import Collection, Iterable

from msgspec import Struct, json, msgpack

from logwatch.calls import Severity
from logwatch.detect.incidents import RANK, Alert
from logwatch.store.connection import Store
from logwatch.store.incidents import mark_routed

MAX_WAITING = 1000  # for one destination; beyond it the oldest of the least grave are dropped


class Message(Struct, kw_only=True):
    """Plain text, and for an alert the facts behind it, as far as its reader may know them."""

    at: float
    title: str
    body: str
    severity: Severity
    key: str = ""  # the same for all messages about one problem
    closes: bool = False  # that problem is over
    alert: Alert | None = None
    gist: str = ""  # one line that stands for the body in a summary
    agents: list[str] = []  # those that it names, if it is no alert
    own_steps: bool = False  # it may hold runbook steps that the operator wrote
    # Set on the way out:
    summarised: list[Alert] = []  # the alerts that it stands for
    delayed: bool = False
    drill: bool = False


class DestinationStatus(Struct):
    name: str
    failing_since: float | None
    error: str
    reported: Severity | None
    dropped: int
    waiting: int


def begin(store: Store) -> None:
    """The first time, pass over all the alerts so far."""
    if not store.get("outbox_begun"):
        store.put("outbox_begun", True)
        mark_routed(store, store.rows("SELECT coalesce(max(number), 0) FROM alerts")[0][0])


def add(store: Store, destination: str, message: Message) -> None:
    row = (destination, RANK[message.severity], msgpack.encode(message))
    excess = """SELECT number FROM outbox WHERE destination = ?
        ORDER BY rank DESC, number DESC LIMIT -1 OFFSET ?"""
    with store.transaction():
        store.db.execute("INSERT INTO outbox (destination, rank, body) VALUES (?, ?, ?)", row)
        drop(store, destination, [n for (n,) in store.rows(excess, (destination, MAX_WAITING))])


def waiting(store: Store, destination: str, limit: int = MAX_WAITING) -> dict[int, Message]:
    """By number, oldest first."""
    query = "SELECT number, body FROM outbox WHERE destination = ? ORDER BY number LIMIT ?"
    rows = store.rows(query, (destination, limit))
    return {number: msgpack.decode(body, type=Message) for number, body in rows}


def addressees(store: Store) -> list[str]:
    """Those that messages wait for, configured or not."""
    return [name for (name,) in store.rows("SELECT DISTINCT destination FROM outbox")]


def drop(store: Store, destination: str, numbers: Collection[int]) -> None:
    if numbers:
        _remove(store, numbers)
        store.put("outbox_dropped", total_dropped(store) + len(numbers))
        query = "UPDATE destinations SET dropped = dropped + ? WHERE name = ?"
        store.db.execute(query, (len(numbers), destination))


def total_dropped(store: Store) -> int:
    return int(store.get("outbox_dropped", 0))


def mark_delivered(store: Store, destination: str, numbers: Collection[int]) -> None:
    _remove(store, numbers)
    query = """UPDATE destinations SET (failing_since, error, reported, dropped) =
        (NULL, '', NULL, 0) WHERE name = ?"""
    store.db.execute(query, [destination])


def mark_failing(
    store: Store, destination: str, since: float, error: str, reported: Severity | None
) -> None:
    query = "UPDATE destinations SET (failing_since, error, reported) = (?, ?, ?) WHERE name = ?"
    store.db.execute(query, (int(since * 1000), error, reported, destination))


def register(store: Store, names: Collection[str]) -> None:
    """Make these the configured destinations."""
    listed = [json.encode(list(names)).decode()]
    store.db.execute(
        "INSERT OR IGNORE INTO destinations (name) SELECT value FROM json_each(?)", listed
    )
    store.db.execute(
        "DELETE FROM destinations WHERE name NOT IN (SELECT value FROM json_each(?))", listed
    )


def statuses(store: Store) -> dict[str, DestinationStatus]:
    query = """SELECT name, failing_since / 1000.0, error, reported, dropped,
        (SELECT count(*) FROM outbox WHERE destination = name) FROM destinations"""
    return {row[0]: DestinationStatus(*row) for row in store.rows(query)}


def told(store: Store, destination: str, incident: str) -> set[str]:
    """The agents whose part in the incident this destination knows to be open."""
    query = "SELECT agent FROM told WHERE destination = ? AND incident = ?"
    return {agent for (agent,) in store.rows(query, (destination, incident))}


def set_told(store: Store, destination: str, incident: str, agents: Iterable[str]) -> None:
    pair = (destination, incident)
    store.db.execute("DELETE FROM told WHERE destination = ? AND incident = ?", pair)
    store.db.executemany("INSERT INTO told VALUES (?, ?, ?)", ((*pair, each) for each in agents))


def forget_ended(store: Store) -> None:
    """An incident that lapses has no closing message to clear its rows."""
    query = (
        "DELETE FROM told WHERE incident NOT IN (SELECT id FROM incidents WHERE ended_at IS NULL)"
    )
    store.db.execute(query)


def _remove(store: Store, numbers: Iterable[int]) -> None:
    store.db.executemany("DELETE FROM outbox WHERE number = ?", ([number] for number in numbers))
