"""The calls that the detectors have not seen yet, in the order in which things happened."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from logwatch.calls import Call, Failure, Stream
from logwatch.store.connection import Store
from logwatch.store.followers import announce
from logwatch.store.queries import call_id

_CALL = "calls.at, stream, host, session, turn, flagged, failed"
_FAILURE = "key, reason, status, message, signature, acted, outcome, closed_at"
_NEW = "calls.at >= :since AND calls.serial > :judged ORDER BY calls.at, calls.key"


def unjudged(
    store: Store, agents: Mapping[int, str], afresh: bool = False
) -> Iterator[tuple[Call, bool]]:
    """Yields each new call with False, and each failed one with True when its turn has closed.

    Take all of them in the transaction that calls `mark_judged`. `afresh` starts from the first.
    """
    values = {"since": store.get("unjudged_since"), "judged": store.get("judged", 0)}
    if afresh:
        values = {"since": 0, "judged": 0}
    if values["since"] is None:
        return
    streams = {
        row[0]: Stream(agents[row[1]], *row[2:7])
        for row in store.rows("SELECT * FROM streams")
        if row[1] in agents
    }
    closings: list[tuple[float, int, Call]] = []
    order = count()

    def expect_closing(call: Call) -> None:
        if call.failure and call.failure.closed_at is not None:
            heapq.heappush(closings, (call.failure.closed_at, next(order), call))

    closed_since = f"""SELECT {_CALL}, {_FAILURE} FROM failures CROSS JOIN calls USING (at, key)
        WHERE failures.at >= :since AND failures.serial > :judged AND calls.serial <= :judged"""
    for at, stream, host, session, turn, flagged, _, *rest in store.rows(closed_since, values):
        if stream in streams:
            failure = _failure(rest)
            expect_closing(Call(at / 1000, streams[stream], host, session, turn, flagged, failure))

    # The two queries move in step, which spares a join for each of the many successes.
    failures = store.db.execute(
        f"""SELECT {_FAILURE} FROM failures CROSS JOIN calls USING (at, key)
        WHERE failures.at >= :since AND calls.serial > :judged
        ORDER BY failures.at, failures.key""",
        values,
    )
    calls = store.db.execute(f"SELECT {_CALL} FROM calls WHERE {_NEW}", values)
    for at, stream, host, session, turn, flagged, failed in calls:
        why = _failure(next(failures)) if failed else None
        if stream in streams:
            call = Call(at / 1000, streams[stream], host, session, turn, flagged == 1, why)
            while closings and closings[0][0] < call.at:
                yield heapq.heappop(closings)[2], True
            yield call, False
            if failed:
                expect_closing(call)
    while closings:
        yield heapq.heappop(closings)[2], True


def mark_judged(store: Store) -> None:
    if (since := store.get("unjudged_since")) is not None:
        announce(store, since)
        store.put("judged", store.get("serial", 0))
        store.put("unjudged_since", None)


def _failure(row: Any) -> Failure:
    key, reason, status, message, signature, acted, outcome, closed_at = row
    closed_at = closed_at and closed_at / 1000
    return Failure(call_id(key), reason, status, message, signature, acted == 1, outcome, closed_at)
