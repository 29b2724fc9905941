"""Keeps the events, and how far each state directory's records have been read for each agent."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec.structs import astuple

from logwatch.model import Event
from logwatch.store import positions
from logwatch.store.connection import Store
from logwatch.store.positions import News
from logwatch.store.rows import columns, slots

_OF_AGENTS = "agent IN (SELECT value FROM json_each(?))"


def has(store: Store, key: int) -> bool:
    return bool(store.rows("SELECT 1 FROM events WHERE key = ?", [key]))


def add(store: Store, events: Collection[tuple[int, Event]]) -> None:
    """Each with its agent's id, as one batch. Call it inside a transaction."""
    if events:
        batch = positions.begin_batch(store, min(event.at for _, event in events))
        store.db.executemany(
            f"INSERT OR IGNORE INTO events ({columns(Event)}, batch) VALUES ({slots(Event)}, ?)",
            [(agent, *astuple(event)[1:], batch) for agent, event in events],
        )


def among(store: Store, agents: Mapping[int, str], news: News) -> Iterator[Event]:
    """In order of time. Whether the jobs are on record matters however long ago it was found."""
    query = f"""SELECT {columns(Event)} FROM events
        WHERE rowid IN (
            SELECT rowid FROM events WHERE at >= :since
            UNION SELECT rowid FROM events WHERE kind = 'scheduler')
        AND batch > :after AND batch <= :through ORDER BY at, batch, key"""
    for agent, *fields in store.db.execute(query, news._asdict()):
        if agent in agents:
            yield Event(agents[agent], *fields)


def latest_at(store: Store) -> float:
    return float(store.rows("SELECT coalesce(max(at), 0) FROM events")[0][0])


def message(store: Store, key: int) -> str:
    found = store.rows("SELECT message FROM events WHERE key = ?", [key])
    return str(found[0][0]) if found else ""


def marks(store: Store, agents: Iterable[int]) -> dict[int, bytes]:
    query = f"SELECT agent, body FROM record_marks WHERE {_OF_AGENTS}"
    return dict(store.rows(query, [str(list(agents))]))


def save_mark(store: Store, agent: int, body: bytes) -> None:
    store.db.execute("INSERT OR REPLACE INTO record_marks VALUES (?, ?)", (agent, body))


def last_call_at(store: Store, agents: Iterable[int]) -> float:
    query = f"SELECT coalesce(max(last_at), 0) FROM streams WHERE {_OF_AGENTS}"
    return float(store.rows(query, [str(list(agents))])[0][0])


def last_reply(
    store: Store, agents: Iterable[int], since: float, until: float
) -> tuple[int, str] | None:
    """The agent that last replied on a channel in this period, and that channel."""
    query = f"""SELECT agent, channel FROM calls
        CROSS JOIN streams ON streams.id = stream CROSS JOIN origins ON origins.id = origin
        WHERE at BETWEEN ? AND ? AND kind = 'model' AND channel NOT NULL AND {_OF_AGENTS}
        ORDER BY at DESC LIMIT 1"""
    found = store.rows(query, (since, until, str(list(agents))))
    return found[0] if found else None
