"""Counts and lists the stored calls."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct, field

from logwatch.calls import Kind, Outcome, Stream
from logwatch.scope import Scope
from logwatch.store.connection import Store
from logwatch.times import END_OF_TIME

_ID_SHIFT = 15  # a call's id is the first 32 of its key's 47 bits
_WINDOW = "{0}.at >= :since AND {0}.at < :until"
_SELECTED = "+stream IN (SELECT value FROM json_each(:streams))"
_RECORDS = """
    SELECT calls.at, calls.key, stream, sessions.name, call_id, flagged, failed, path, line, took,
        host, reason, outcome, status, message, repeated, acted, rule, outcome_rule, request,
        arguments, coalesce(result, message), reply
    FROM {tables} JOIN transcripts ON transcripts.id = transcript
        JOIN sessions ON sessions.id = session
    WHERE {where} ORDER BY {first}.at, transcript, line
"""


class Selection(Struct):
    agents: Mapping[int, str]
    scope: Scope = field(default_factory=Scope)
    since: float = 0
    until: float = END_OF_TIME


class Record(Struct, gc=False):
    """One call. The fields from `reason` on are None for a success."""

    id: str
    at: float
    kind: Kind
    agent: str
    tool: str
    integration: str
    model: str
    session: str
    call_id: str
    flagged: bool
    failed: bool
    source: str
    line: int
    duration_ms: int | None
    host: str | None
    reason: str | None
    outcome: Outcome | None
    status: int | None
    message: str | None
    unsafe_retry: bool | None
    acted: bool | None
    rule: str | None
    outcome_rule: str | None
    request: str | None
    arguments: str | None
    result: str | None
    reply: str | None


class FailureCount(NamedTuple):
    """Failures that are alike, with the details of the latest."""

    stream: int
    reason: str
    flagged: bool
    outcome: Outcome | None
    repeated: bool
    bucket: int
    number: int
    last_at: float
    key: int
    status: int | None
    message: str


def call_id(key: int) -> str:
    return f"{key >> _ID_SHIFT:08x}"


def streams(store: Store, selection: Selection) -> dict[int, tuple[Stream, float]]:
    """The selected streams, each with the time of its latest call."""
    return {
        id: (Stream(selection.agents[agent], *fields), last_at / 1000)
        for id, agent, *fields, last_at in store.rows("SELECT * FROM streams")
        if agent in selection.agents and selection.scope.covers_tool(fields[1])
    }


def first_and_last(store: Store) -> tuple[float, float]:
    query = "SELECT (SELECT min(at) FROM calls), (SELECT max(at) FROM calls)"
    first, last = store.rows(query)[0]
    return (first or 0) / 1000, (last or 0) / 1000


def total_failures(store: Store) -> int:
    return int(store.rows("SELECT count(*) FROM failures")[0][0])


def count_calls(store: Store, selection: Selection) -> list[tuple[int, int, int]]:
    """Each stream's calls and flags."""
    query = f"SELECT stream, count(*), sum(flagged) FROM calls WHERE {_WINDOW} GROUP BY stream"
    return store.rows(query.format("calls"), _values(selection))


def count_failures(
    store: Store, selection: Selection, start: float, bucket: float
) -> list[FailureCount]:
    query = f"""
        SELECT stream, reason, flagged, outcome, repeated, (failures.at - :start) / :bucket,
            count(*), max(failures.at) / 1000.0, key, status, message
        FROM failures CROSS JOIN calls USING (at, key) WHERE {_WINDOW.format("failures")}
        GROUP BY 1, 2, 3, 4, 5, 6, iif(reason = 'other', message, '')"""
    values = _values(selection) | {"start": int(start * 1000), "bucket": int(bucket * 1000) + 1}
    return list(map(FailureCount._make, store.rows(query, values)))


def records(store: Store, selection: Selection, only_failed: bool = False) -> Iterator[Record]:
    """In the order of their times."""
    return _records(store, selection, "failures" if only_failed else "calls", "1")


def matching(
    store: Store,
    selection: Selection,
    failed: bool,
    unflagged: bool,
    wanted: Mapping[str, Collection[str]],
) -> Iterator[Record]:
    """The filters of `calls` and `load_calls`. `wanted` has the values that a field may take."""
    filters = {name: values for name, values in wanted.items() if values}
    only_failed = failed or unflagged or "reason" in filters or "outcome" in filters
    found = records(store, selection, only_failed)
    if unflagged:
        found = (record for record in found if record.kind == "tool" and not record.flagged)
    if filters:
        found = (r for r in found if all(getattr(r, name) in v for name, v in filters.items()))
    return found


def concluded(store: Store, selection: Selection, after: int, through: int) -> Iterator[Record]:
    """The failures that got their outcome in these passes."""
    condition = f"outcome NOT NULL AND failures.serial BETWEEN {after + 1} AND {through}"
    return _records(store, selection, "failures", condition)


def find_failures(store: Store, agents: Mapping[int, str], prefix: str) -> list[Record]:
    """The failed calls whose id starts like this."""
    if not 0 < len(prefix) <= 8 or prefix.lower().strip("0123456789abcdef"):
        return []
    shift = _ID_SHIFT + 4 * (8 - len(prefix))
    condition = f"failures.key >> {shift} = {int(prefix, 16)}"
    return list(_records(store, Selection(agents), "failures", condition))


def _records(store: Store, selection: Selection, first: str, condition: str) -> Iterator[Record]:
    named = {
        id: (s.kind, s.agent, s.tool, s.integration, s.model)
        for id, (s, _) in streams(store, selection).items()
        if s.kind != "turn"
    }
    join = "CROSS JOIN calls" if first == "failures" else "LEFT JOIN failures"
    query = _RECORDS.format(
        tables=f"{first} {join} USING (at, key)",
        where=f"{_WINDOW.format(first)} AND {condition} AND {_SELECTED}",
        first=first,
    )
    rows = store.db.execute(query, _values(selection) | {"streams": str(list(named))})
    for at, key, stream, session, given_id, flagged, failed, *rest in rows:
        record = Record(
            call_id(key), at / 1000, *named[stream], session, given_id, flagged == 1, failed == 1,
            *rest,
        )  # fmt: skip
        if failed:
            record.unsafe_retry, record.acted = bool(record.unsafe_retry), bool(record.acted)
        yield record


def _values(selection: Selection) -> dict[str, Any]:
    return {"since": round(selection.since * 1000), "until": round(selection.until * 1000)}
