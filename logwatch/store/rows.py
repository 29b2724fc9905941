"""Turns calls and verdicts into rows and back. The columns are made from the structs."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from logwatch.model import Call, Origin, Stream, Verdict
from logwatch.store.connection import Store

Row = tuple[Any, ...]  # made and read only by this package
AT, KEY, TRANSCRIPT = map(Call.__struct_fields__.index, ("at", "key", "transcript"))  # in a call's


def columns(shape: type[Struct], table: str = "") -> str:
    return ", ".join(f"{table}{'.' * bool(table)}{name}" for name in shape.__struct_fields__)


def slots(shape: type[Struct]) -> str:
    return ", ".join("?" * len(shape.__struct_fields__))


def id_of(*parts: object) -> int:
    """Six bytes, which is what SQLite then stores."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest()) >> 1


def verdict_of(row: Iterable[Any]) -> Verdict:
    return msgspec.convert(row, Verdict, strict=False)


def read_origin(store: Store, id: int) -> Origin | None:
    found = store.rows(f"SELECT {columns(Origin)} FROM origins WHERE id = ?", [id])
    return Origin(*found[0]) if found else None


class CallReader:
    """Makes calls of their rows, in which the stream and the origin are ids."""

    def __init__(self, store: Store, agents: Mapping[int, str]) -> None:
        self.streams = {
            id: Stream(agents[agent], *names)
            for id, agent, *names in store.rows(f"SELECT id, {columns(Stream)} FROM streams")
            if agent in agents
        }
        self._store, self._origin = store, lru_cache(maxsize=4096)(self._read_origin)

    def call(self, row: Row) -> Call | None:
        """None if it is another agent's."""
        if stream := self.streams.get(row[0]):
            return Call(stream, self._origin(row[1]), row[2] == 1, *row[3:])
        return None

    def _read_origin(self, id: int) -> Origin:
        """A revision can outlive the pruning of its call."""
        return read_origin(self._store, id) or Origin("")
