"""What is known of each agent and transcript: where it is, and how far it has been read."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec import Struct

from logwatch.store.connection import Store


class Known(Struct, gc=False):
    id: int
    stamp: int | None
    inode: int | None


class Flaw(NamedTuple):
    agent: int
    path: str
    skipped: int
    first_skipped: str | None
    understood: bool | None


def agent_ids(store: Store, agents: Iterable[tuple[str, str, str, str]]) -> list[int]:
    """Takes the root, name, title and source of each. Writes only when one of them is new."""
    known = {row[1:]: row[0] for row in store.rows("SELECT * FROM agents")}
    upsert = """INSERT INTO agents (root, name, title, source) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET title = excluded.title, source = excluded.source RETURNING id"""
    return [known.get(agent) or store.rows(upsert, agent)[0][0] for agent in agents]


def agent_titles(store: Store, sources: Collection[str]) -> dict[int, str]:
    """The agents found under these sources, now or earlier. A store may hold others too."""
    rows = store.rows("SELECT id, title, source FROM agents")
    return {agent: title for agent, title, source in rows if source in sources}


def agent_sources(store: Store) -> dict[int, str]:
    return dict(store.rows("SELECT id, source FROM agents"))


def files(store: Store) -> dict[str, Known]:
    query = "SELECT path, id, stamp, inode FROM transcripts WHERE part = '' AND NOT gone"
    return {row[0]: Known(row[1], row[2], row[3]) for row in store.db.execute(query)}


def parts(store: Store, path: str) -> dict[str, Known]:
    query = "SELECT part, id, stamp FROM transcripts WHERE path = ? AND part > '' AND NOT gone"
    return {row[0]: Known(row[1], row[2], None) for row in store.db.execute(query, [path])}


def has_parts(store: Store, path: str) -> bool:
    return bool(
        store.rows("SELECT 1 FROM transcripts WHERE path = ? AND part > '' LIMIT 1", [path])
    )


def add(store: Store, agent: int, path: str, part: str = "", inode: int | None = None) -> int:
    query = "INSERT INTO transcripts (agent, path, part, inode) VALUES (?, ?, ?, ?)"
    return store.db.execute(query, (agent, path, part, inode)).lastrowid or 0


def rename(store: Store, transcript: int, path: str) -> None:
    store.db.execute("UPDATE transcripts SET path = ? WHERE id = ?", (path, transcript))


def set_stamp(store: Store, transcript: int, stamp: int) -> None:
    store.db.execute("UPDATE transcripts SET stamp = ? WHERE id = ?", (stamp, transcript))


def mark_gone(store: Store, transcript: int) -> None:
    """The row stays, to tell where its calls came from."""
    store.db.execute(
        "UPDATE transcripts SET gone = 1, cursor = NULL, due = NULL, skipped = 0, understood = 1 "
        "WHERE id = ?",
        [transcript],
    )


def cursor(store: Store, transcript: int) -> bytes | None:
    ((saved,),) = store.rows("SELECT cursor FROM transcripts WHERE id = ?", [transcript])
    return bytes(saved) if saved else None


def due(store: Store, now: float) -> list[tuple[int, str, str]]:
    """The id, path and part of each transcript whose open turn has become idle."""
    return store.rows("SELECT id, path, part FROM transcripts WHERE due <= ?", [now * 1000])


def flaws(store: Store) -> list[Flaw]:
    query = """SELECT agent, path, skipped, first_skipped, understood FROM transcripts
        WHERE skipped OR NOT understood"""
    return [Flaw(*row) for row in store.rows(query)]
