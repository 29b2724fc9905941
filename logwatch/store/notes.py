"""What people have done about an incident, and said of it."""

from typing import Literal, NamedTuple

from logwatch.incidents.incident import Incident
from logwatch.store.connection import Store

Action = Literal["acknowledged", "released", "noted", "resolved"]


class Note(NamedTuple):
    at: float
    action: Action
    author: str
    text: str  # redacted
    public: bool  # a client may read it


def add(store: Store, incident: Incident, note: Note) -> None:
    row = (incident.id, incident.opened_at, *note)
    store.db.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def about(store: Store, incident: Incident) -> list[Note]:
    query = f"""SELECT {", ".join(Note._fields)} FROM notes
        WHERE incident = ? AND opened_at = ? ORDER BY rowid"""
    return list(map(Note._make, store.rows(query, (incident.id, incident.opened_at))))
