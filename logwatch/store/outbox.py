"""Keeps each message until its destination has it, and how each destination is doing."""

from collections.abc import Collection, Iterable

from msgspec import Struct, json, msgpack

from logwatch.incidents.incident import Alert
from logwatch.model import RANK, Severity
from logwatch.store.connection import Store

MAX_WAITING = 1000  # for one destination; beyond it the oldest of the least grave are dropped


class Message(Struct, kw_only=True, omit_defaults=True):
    """Plain text, or an alert as far as its reader may know it, which is worded when it is sent."""

    at: float
    title: str = ""
    body: str = ""
    severity: Severity
    key: str = ""  # the same for all messages about one problem
    closes: bool = False  # that problem is over
    alert: Alert | None = None
    agents: list[str] = []  # those that it names, if it is no alert
    # Set on the way out:
    gist: str = ""  # one line that stands for the body in a summary
    command: str = ""  # that shows an alert's incident
    overview: str = ""  # that lists all incidents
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


def rewrite(store: Store, number: int, message: Message) -> None:
    row = (RANK[message.severity], msgpack.encode(message), number)
    store.db.execute("UPDATE outbox SET (rank, body) = (?, ?) WHERE number = ?", row)


def addressees(store: Store) -> list[str]:
    """Those that messages wait for, configured or not."""
    return [name for (name,) in store.rows("SELECT DISTINCT destination FROM outbox")]


def drop(store: Store, destination: str, numbers: Collection[int]) -> None:
    if numbers:
        remove(store, numbers)
        store.put("outbox_dropped", total_dropped(store) + len(numbers))
        query = "UPDATE destinations SET dropped = dropped + ? WHERE name = ?"
        store.db.execute(query, (len(numbers), destination))


def total_dropped(store: Store) -> int:
    return int(store.get("outbox_dropped", 0))


def mark_delivered(store: Store, destination: str, numbers: Collection[int]) -> None:
    remove(store, numbers)
    query = """UPDATE destinations SET (failing_since, error, reported, dropped) =
        (NULL, '', NULL, 0) WHERE name = ?"""
    store.db.execute(query, [destination])


def mark_failing(
    store: Store, destination: str, since: float, error: str, reported: Severity | None
) -> None:
    query = "UPDATE destinations SET (failing_since, error, reported) = (?, ?, ?) WHERE name = ?"
    store.db.execute(query, (since, error, reported, destination))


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
    query = """SELECT name, failing_since, error, reported, dropped,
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


def retitle(store: Store, old: str, new: str) -> None:
    store.db.execute("UPDATE OR REPLACE told SET agent = ? WHERE agent = ?", (new, old))


def forget_ended(store: Store) -> None:
    """A closing message clears its rows, but a reader whose route has narrowed gets none."""
    query = (
        "DELETE FROM told WHERE incident NOT IN (SELECT id FROM incidents WHERE ended_at IS NULL)"
    )
    store.db.execute(query)


def remove(store: Store, numbers: Iterable[int]) -> None:
    store.db.executemany("DELETE FROM outbox WHERE number = ?", ([number] for number in numbers))
