"""Masks, in all that is stored, what a new `secrets` rule finds."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from logwatch.model import Origin
from logwatch.store import incidents
from logwatch.store.connection import Store
from logwatch.store.verdicts import EXCERPTS, Corrected
from logwatch.text import each_text

Redact = Callable[[str], str]

_NAMES = {
    "streams": ("tool", "integration", "provider", "model"),
    "origins": Origin.__struct_fields__,
    "calls": ("host", "program"),
    "leads": ("session", "conversation"),
    "followers": ("session",),
    "counters": ("tool",),
    "events": ("subject",),
}


def mask_again(store: Store, redact: Redact) -> None:
    renamed: dict[str, str] = {}

    @lru_cache(maxsize=4096)
    def mask_name(name: str) -> str:
        masked = redact(name)
        return name if masked == name else renamed.setdefault(name, masked)

    def mask_text(value: Any) -> Any:
        return each_text(value, redact)

    def mask_names(value: Any) -> Any:
        """These bodies also hold ids and logwatch's own words, which must stay as they are."""
        return each_text(value, lambda text: _renamed(text, renamed))

    def mask_correction(body: bytes) -> bytes:
        each = msgpack.decode(body, type=Corrected)
        texts = {name: mask_text(getattr(each.verdict, name)) for name in (*EXCERPTS, "rule")}
        each.verdict = replace(each.verdict, **texts)
        each.correction = replace(each.correction, note=redact(each.correction.note))
        return msgpack.encode(each)

    with store.transaction():
        for table, names in _NAMES.items():
            _update(store, table, names, mask_name)
        _update(store, "verdicts", (*EXCERPTS, "rule"), redact)
        _update(store, "corrections", ["body"], mask_correction)
        _update(store, "work", ["note"], redact)
        _update(store, "notes", ["text"], redact)
        _update(store, "events", ["message"], redact)
        _update(store, "record_marks", ["body"], _in_body(mask_text, "jobs"))
        _update(store, "reports", ["reply"], redact)
        _update(store, "transcripts", ["cursor"], _in_body(mask_text, "context", "memory"))
        _update(store, "outbox", ["body"], _in_body(mask_text, "title", "body"))
        for table in ("incidents", "alerts", "outbox", "states", "revisions") if renamed else ():
            _update(store, table, ["body"], _in_body(mask_names))
        incidents.new_version(store)


def _update(store: Store, table: str, columns: Iterable[str], change: Callable[[Any], Any]) -> None:
    store.db.create_function("changed", 1, change, deterministic=True)
    for column in columns:
        store.db.execute(
            f"""UPDATE OR REPLACE {table} SET {column} = changed({column})
            WHERE {column} > '' AND {column} != changed({column})"""
        )


def _in_body(change: Callable[[Any], Any], *keys: str) -> Callable[[bytes], bytes]:
    """Changes these keys of a body, or without keys all of it."""

    def changed(body: bytes) -> bytes:
        value = msgpack.decode(body)
        parts = {key: change(value[key]) for key in keys if key in value}
        return msgpack.encode(value | parts if keys else change(value))

    return changed


def _renamed(text: str, renamed: dict[str, str]) -> str:
    """A name is the whole of a text, the start of a topic, or some words of a note."""
    name, bar, rest = text.partition("|")
    if name in renamed or " " not in text:
        return renamed.get(name, name) + bar + rest
    for name, masked in renamed.items():
        text = text.replace(name, masked)
    return text
