"""What is known of each transcript: where it is, and how far it has been read."""

from typing import NamedTuple

from msgspec import Struct

from logwatch.store.connection import Store


class Known(Struct, gc=False):
    id: int
    stamp: int | None
    inode: int | None
    agent: int | None = None  # of a part: whose it was when it was first found


class Flaw(NamedTuple):
    agent: int
    path: str
    skipped: int
    first_skipped: str | None
    understood: bool | None


def files(store: Store) -> dict[str, Known]:
    query = "SELECT path, id, stamp, inode FROM transcripts WHERE part = '' AND NOT gone"
    return {row[0]: Known(row[1], row[2], row[3]) for row in store.db.execute(query)}


def parts(store: Store, path: str, names: list[str] | None = None) -> dict[str, Known]:
    query = """SELECT part, id, stamp, NULL, agent FROM transcripts
        WHERE path = ? AND part > '' AND NOT gone"""
    if names is None:
        rows = store.rows(query, [path])
    else:
        rows = [row for name in names for row in store.rows(f"{query} AND part = ?", (path, name))]
    return {name: Known(*rest) for name, *rest in rows}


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


def latest(store: Store, agent: int, limit: int) -> list[tuple[str, str, bytes]]:
    """The path, part and cursor of the transcripts that were found last."""
    query = """SELECT path, part, cursor FROM transcripts WHERE agent = ? AND cursor NOT NULL
        ORDER BY id DESC LIMIT ?"""
    return store.rows(query, (agent, limit))


def with_tool(store: Store, tool: str) -> set[int]:
    query = "SELECT transcript FROM calls WHERE stream IN (SELECT id FROM streams WHERE tool = ?)"
    return {transcript for (transcript,) in store.rows(query, [tool])}


def move(store: Store, agent: int, old: str, new: str) -> None:
    """All that lay in the agent's old folder now lies in the new one."""
    query = """UPDATE transcripts SET path = ?3 || substr(path, length(?2) + 1)
        WHERE agent = ?1 AND substr(path, 1, length(?2) + 1) = ?2 || '/'"""
    store.db.execute(query, (agent, old, new))


def due(store: Store, now: float) -> list[tuple[int, str, str]]:
    """The id, path and part of each transcript whose open turn has become idle."""
    return store.rows("SELECT id, path, part FROM transcripts WHERE due <= ?", [now])


def flaws(store: Store) -> list[Flaw]:
    query = """SELECT agent, path, skipped, first_skipped, understood FROM transcripts
        WHERE skipped OR NOT understood"""
    return [Flaw(*row) for row in store.rows(query)]
