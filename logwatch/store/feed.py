"""The calls, revisions and events that a follower has yet to take, in order of time."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from logwatch.model import Call, Event, Revision, Verdict
from logwatch.store import events, positions, verdicts
from logwatch.store.connection import Store
from logwatch.store.positions import News
from logwatch.store.rows import KEY, CallReader, columns, verdict_of

Change = tuple[Call, Verdict | None] | Revision

_IS_NEW = "{0}.at >= :since AND batch > :after AND batch <= :through ORDER BY {0}.at, {0}.key"
_CALLS = f"SELECT {columns(Call)} FROM calls WHERE {_IS_NEW.format('calls')}"
_VERDICTS = f"""SELECT {columns(Verdict, "verdicts")} FROM verdicts CROSS JOIN calls USING (at, key)
    WHERE {_IS_NEW.format("verdicts")}"""


def changes(store: Store, agents: Mapping[int, str], news: News) -> Iterator[Change]:
    """Each new call comes with its verdict, and a failure comes again when its turn has closed."""
    reader, order = CallReader(store, agents), count()
    waiting = [(_time(each), next(order), each) for each in revisions(store, reader, news)]
    heapq.heapify(waiting)
    # The two queries move in step, which spares a join for each of the many successes.
    failures = map(verdict_of, store.db.execute(_VERDICTS, news._asdict()))
    failure = next(failures, None)
    for row in store.db.execute(_CALLS, news._asdict()):
        verdict = None
        if failure and failure.key == row[KEY]:
            verdict, failure = failure, next(failures, None)
        if call := reader.call(row):
            while waiting and waiting[0][0] < call.at:
                yield heapq.heappop(waiting)[2]
            yield call, verdict
            if verdict and verdict.closed_at is not None:
                closing = Revision(call, replace(verdict, outcome=None), verdict, "read")
                heapq.heappush(waiting, (verdict.closed_at, next(order), closing))
    while waiting:
        yield heapq.heappop(waiting)[2]


def with_events(store: Store, agents: Mapping[int, str], news: News) -> Iterator[Change | Event]:
    happened = events.among(store, agents, news)
    if (first := next(happened, None)) is None:
        return changes(store, agents, news)
    return _merged(changes(store, agents, news), first, happened)


def _merged(
    calls: Iterator[Change], event: Event | None, later: Iterator[Event]
) -> Iterator[Change | Event]:
    for change in calls:
        while event and event.at < (change[0].at if isinstance(change, tuple) else _time(change)):
            yield event
            event = next(later, None)
        yield change
    if event:
        yield event
        yield from later


def _time(revision: Revision) -> float:
    return (revision.after and revision.after.closed_at) or revision.call.at


def pending(store: Store, agents: Mapping[int, str]) -> list[Revision]:
    """Those that the detectors have yet to take."""
    news = News(0, positions.get(store, "detectors"), store.get("batch", 0))
    return revisions(store, CallReader(store, agents), news)


def revisions(store: Store, reader: CallReader, news: News) -> list[Revision]:
    """One for each call: from the verdict that the follower saw to the one that stands."""
    query = """SELECT grounds, body FROM revisions
        WHERE batch > :after AND batch <= :through AND call_batch <= :after ORDER BY number"""
    first: dict[int, Revision] = {}
    for grounds, body in store.rows(query, news._asdict()):
        row, before = msgpack.decode(body, type=tuple[tuple[Any, ...], Verdict | None])
        if (call := reader.call(row)) and call.key not in first:
            first[call.key] = Revision(call, before, verdicts.standing(store, call.ref), grounds)
        elif call and grounds != "read":
            first[call.key] = replace(first[call.key], grounds=grounds)
    return [r for r in first.values() if (r.before and r.before.gist) != (r.after and r.after.gist)]
