"""What people have done about an incident, and said of it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import json

from logwatch.incidents.incident import Incident
from logwatch.store.connection import Store

Action = Literal["acknowledged", "released", "noted", "resolved"]


class Note(NamedTuple):
    at: float
    action: Action
    author: str
    text: str  # redacted
    readers: list[int]  # the agents whose clients may read it

    def is_public_for(self, titles: Mapping[int, str], incident: Incident) -> bool:
        """`incident` is the part that one client knows."""
        return any(titles.get(agent) in incident.agents for agent in self.readers)


def add(store: Store, incident: Incident, note: Note) -> None:
    row = (incident.id, incident.opened_at, *note[:-1], str(note.readers))
    store.db.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def about(store: Store, incident: Incident) -> list[Note]:
    query = f"""SELECT {", ".join(Note._fields)} FROM notes
        WHERE incident = ? AND opened_at = ? ORDER BY rowid"""
    rows = store.rows(query, (incident.id, incident.opened_at))
    return [Note._make((*fields, json.decode(readers))) for *fields, readers in rows]
