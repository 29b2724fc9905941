"""Reads the worklist, and closes and reopens its items by hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from logwatch.incidents.incident import Impact, Incident
from logwatch.model import CallRef, Stream
from logwatch.store import queries
from logwatch.store.connection import Store
from logwatch.store.queries import Selection
from logwatch.store.work import IS_OPEN, IS_WORK, OPEN_AGAIN, Closing, Problem

Streams = Mapping[int, tuple[Stream, float]]

_ATTEMPTS = """
    SELECT item, stream, work.at, work.key, problem, misled, reason,
        iif(host > '', host, program), coalesce(job, conversation, session), {closure}
    FROM work {index} CROSS JOIN calls USING (at, key) CROSS JOIN verdicts USING (at, key)
    CROSS JOIN origins ON origins.id = origin WHERE {condition}
        AND work.at >= ? AND work.at < ? ORDER BY work.at"""
_OPEN = _ATTEMPTS.format(index="INDEXED BY work_open", condition=IS_OPEN, closure="NULL")
_ALL = _ATTEMPTS.format(
    index="", condition=IS_WORK, closure="work.closed_at, closing, author, note, success"
)
_BACKLOG = f"""
    SELECT stream, count(DISTINCT item), max(work.at), key
    FROM work INDEXED BY work_open CROSS JOIN calls USING (at, key)
    WHERE {IS_OPEN} AND work.at < ? GROUP BY stream"""


class Attempt(NamedTuple):
    """One failed call."""

    at: float
    key: int
    problem: Problem
    misled: bool
    reason: str
    via: str  # the host or program of a command
    place: str  # its job, or else its conversation

    @property
    def ref(self) -> CallRef:
        return CallRef(self.at, self.key)


class Closure(NamedTuple):
    at: float
    how: Closing
    author: str
    note: str
    success: int | None  # the key of the call that redid it


class Item(Struct, gc=False):
    """One piece of work, however often it was tried."""

    stream: Stream
    attempts: list[Attempt]
    lead: Attempt  # the one that speaks for all: the latest over which somebody was misled
    closure: Closure | None

    @property
    def id(self) -> str:
        return self.lead.ref.id


class Backlog(NamedTuple):
    """How many items a stream has open."""

    stream: Stream
    items: int
    latest: CallRef


def items(
    store: Store, selection: Selection, closed_too: bool = False, streams: Streams | None = None
) -> list[Item]:
    """Those that were tried in the period, oldest first. `streams` are the selected ones."""
    streams, found = streams or queries.streams(store, selection), dict[object, Item]()
    rows = store.db.execute(_ALL if closed_too else _OPEN, (selection.since, selection.until))
    for row in rows:
        if row[1] not in streams:
            continue
        attempt, closure = Attempt._make(row[2:9]), row[9] and Closure._make(row[9:])
        if (item := found.get(name := (row[0] or attempt.key, row[9]))) is None:
            found[name] = Item(streams[row[1]][0], [attempt], attempt, closure)
        else:
            item.attempts.append(attempt)
            if attempt.misled >= item.lead.misled:
                item.lead = attempt
    return list(found.values())


def of_incident(
    store: Store, selection: Selection, incident: Incident, closed_too: bool = False
) -> list[Item]:
    found = items(store, replace(selection, since=incident.since - 1), closed_too)
    return part_of(found, incident)


def with_failures(
    store: Store, agents: Mapping[int, str], found: Sequence[Item]
) -> Iterator[tuple[Item, queries.Failure]]:
    """Each with the call that speaks for it."""
    failures = queries.failures_at(store, agents, [item.lead.ref for item in found])
    return zip(found, failures, strict=True)


def part_of(found: list[Item], incident: Incident) -> list[Item]:
    theirs = incidents_of(found, [incident])
    return [item for item in found if item.lead.key in theirs]


def incidents_of(found: Iterable[Item], incidents: Iterable[Incident]) -> dict[int, Incident]:
    """The latest that each item is part of, by the key of its lead."""
    alike: dict[tuple[str, str, str], list[tuple[Impact, Incident]]] = {}
    for incident in incidents:
        for impact in incident.impacts:
            for tool, reason in product(impact.toll.tools, impact.toll.reasons):
                alike.setdefault((impact.agent, tool, reason), []).append((impact, incident))
    theirs = {}
    for item in found:
        agent, tool = item.stream.agent, item.stream.tool
        for at, _, _, _, reason, via, place in item.attempts:
            for impact, incident in alike.get((agent, tool, reason), ()):
                if impact.takes_in(at, reason, via, place):
                    theirs[item.lead.key] = incident
    return theirs


def backlog(store: Store, streams: Streams, before: float) -> list[Backlog]:
    """Counts the open items that are too old to be listed one by one."""
    return [
        Backlog(streams[stream][0], number, CallRef(*latest))
        for stream, number, *latest in store.rows(_BACKLOG, [before])
        if stream in streams
    ]


def close(store: Store, chosen: Iterable[Item], now: float, author: str, note: str) -> None:
    store.db.executemany(
        """UPDATE work SET closed_at = ?3, closing = 'by hand', author = ?4, note = ?5
        WHERE at = ?1 AND key = ?2""",
        [(*attempt.ref, now, author, note) for item in chosen for attempt in item.attempts],
    )


def reopen(store: Store, chosen: Iterable[Item], now: float) -> None:
    """Only a success that is yet to come closes them by itself."""
    store.db.executemany(
        f"UPDATE work SET {OPEN_AGAIN}, reopened_at = ?3 WHERE at = ?1 AND key = ?2",
        [(*attempt.ref, now) for item in chosen for attempt in item.attempts],
    )
