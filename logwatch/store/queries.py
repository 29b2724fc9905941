"""Counts and lists the stored calls."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, field

from logwatch.model import Call, CallRef, Outcome, Stream, Verdict
from logwatch.scope import Scope, is_wanted
from logwatch.store.connection import Store
from logwatch.store.rows import CallReader, Row, columns, verdict_of
from logwatch.times import END_OF_TIME

V = TypeVar("V", bound=Verdict | None, covariant=True)

_WINDOW = "{0}.at >= :since AND {0}.at < :until"
# A reply of the model, or a claim that was no fault, is a call to the detectors but not to users.
_SELECTED = """+stream IN (SELECT value FROM json_each(:streams))
    AND (verdicts.rowid OR +stream NOT IN (SELECT value FROM json_each(:models)))"""
_RECORDS = f"""
    SELECT path, verdicts.rowid, {columns(Call, "calls")}
    FROM {{tables}} USING (at, key) JOIN transcripts ON transcripts.id = transcript
    WHERE {_WINDOW} AND {{condition}} AND {_SELECTED} ORDER BY {{0}}.at, transcript, line
"""
_VERDICT = f"SELECT {columns(Verdict)} FROM verdicts WHERE rowid = ?"


class Selection(Struct):
    agents: Mapping[int, str]
    scope: Scope = field(default_factory=Scope)
    since: float = 0
    until: float = END_OF_TIME


class Record(Struct, Generic[V], frozen=True, gc=False):
    """A call with its verdict, which is None for a success."""

    call: Call
    verdict: V
    source: str  # the path of its transcript

    @property
    def failure(self) -> "Record[Verdict] | None":
        verdict: Verdict | None = self.verdict
        return Record(self.call, verdict, self.source) if verdict else None

    def fits(self, filters: Mapping[str, Collection[str]]) -> bool:
        return all(not v or is_wanted(name, self.get(name), v) for name, v in filters.items())

    def get(self, name: str) -> Any:
        """A field of the call, or of its stream, origin or verdict."""
        for part in (self.call.stream, self.call.origin, self.call):
            if name in part.__struct_fields__:
                return getattr(part, name)
        return self.verdict and getattr(self.verdict, name)


Failure = Record[Verdict]
AnyRecord = Record[Verdict | None]


class FailureCount(NamedTuple):
    """Failures that are alike, with the details of the latest."""

    stream: int
    reason: str
    remedy: str | None
    flagged: bool
    outcome: Outcome | None
    repeated: bool
    bucket: int
    number: int
    last_at: float
    key: int
    status: int | None
    message: str


def streams(store: Store, selection: Selection) -> dict[int, tuple[Stream, float]]:
    """The selected streams, each with the time of its latest call."""
    query = f"SELECT id, last_at, {columns(Stream)} FROM streams"
    agents, scope = selection.agents, selection.scope
    found = {
        row[0]: (Stream(agents[row[2]], *row[3:]), row[1])
        for row in store.db.execute(query)
        if row[2] in agents
    }
    return (
        {id: s for id, s in found.items() if scope.covers_tool(s[0].tool)} if scope.tool else found
    )


def values_of(store: Store, agents: Collection[int], field: str) -> set[str]:
    """All that these agents have for a field of a stream, an origin or a verdict."""
    if field in Stream.__struct_fields__:
        tables = "streams"
    else:
        first = "origins JOIN calls ON origins.id = origin"
        if field in Verdict.__struct_fields__:
            first = "verdicts CROSS JOIN calls USING (at, key)"
        tables = f"{first} JOIN streams ON streams.id = stream"
    query = f"""SELECT DISTINCT {field} FROM {tables}
        WHERE {field} > '' AND agent IN (SELECT value FROM json_each(?))"""
    return {value for (value,) in store.rows(query, [str(list(agents))])}


def first_and_last(store: Store) -> tuple[float, float]:
    query = "SELECT (SELECT min(at) FROM calls), (SELECT max(at) FROM calls)"
    first, last = store.rows(query)[0]
    return first or 0, last or 0


def count_calls(store: Store, selection: Selection) -> list[tuple[int, int, int]]:
    """Each stream's calls and flags."""
    query = f"SELECT stream, count(*), sum(flagged) FROM calls WHERE {_WINDOW} GROUP BY stream"
    return store.rows(query.format("calls"), _period(selection))


def count_failures(
    store: Store, selection: Selection, start: float, bucket: float
) -> list[FailureCount]:
    query = f"""
        SELECT stream, reason, remedy, flagged, outcome, unsafe_retry,
            CAST((verdicts.at - :start) / :bucket AS INTEGER),
            count(*), max(verdicts.at), key, status, message
        FROM verdicts CROSS JOIN calls USING (at, key) WHERE {_WINDOW.format("verdicts")}
        GROUP BY 1, 2, 3, 4, 5, 6, 7, iif(reason = 'other', message, '')"""
    values = _period(selection) | {"start": start, "bucket": bucket}
    return list(map(FailureCount._make, store.rows(query, values)))


def records(store: Store, selection: Selection, condition: str = "1") -> Iterator[AnyRecord]:
    """In the order of their times."""
    return _records(store, selection, "calls", "calls LEFT JOIN verdicts", condition)


def failures(store: Store, selection: Selection, condition: str = "1") -> Iterator[Failure]:
    return _records(store, selection, "verdicts", "verdicts CROSS JOIN calls", condition)


def matching(
    store: Store,
    selection: Selection,
    failed: bool,
    unflagged: bool,
    wanted: Mapping[str, Collection[str]],
) -> Iterator[AnyRecord]:
    """The filters of `calls` and `load_calls`. `wanted` has the values that a field may take."""
    filters = {name: values for name, values in wanted.items() if values}
    only_failed = failed or unflagged or "reason" in filters or "outcome" in filters
    found: Iterator[AnyRecord] = (failures if only_failed else records)(store, selection)
    if unflagged:
        found = (r for r in found if r.call.unflagged)
    if filters:
        found = (r for r in found if r.fits(filters))
    return found


def find_calls(
    store: Store, agents: Mapping[int, str], prefix: str, failed: bool
) -> list[AnyRecord]:
    """Some whose id starts like this. A call that was corrected counts among the `failed`."""
    if not (keys := CallRef.keys_of(prefix)):
        return []
    fits = f"key BETWEEN {keys.start} AND {keys.stop - 1}"
    tables = ("verdicts", "corrections") if failed else ("calls",)
    query = " UNION ".join(f"SELECT at, key FROM {table} WHERE {fits}" for table in tables)
    found = records_at(store, agents, map(CallRef._make, store.db.execute(query)))
    return list(islice((r for r in found if failed or r.call.stream.kind != "model"), 9))


def records_at(
    store: Store, agents: Mapping[int, str], refs: Iterable[CallRef]
) -> Iterator[AnyRecord]:
    """In the order of `refs`, without those of other agents."""
    reader = CallReader(store, agents)
    query = f"""SELECT path, verdicts.rowid, {columns(Call, "calls")}
        FROM calls LEFT JOIN verdicts USING (at, key) JOIN transcripts ON id = transcript
        WHERE calls.at = ? AND calls.key = ?"""
    for ref in refs:
        yield from _read(store, reader, store.rows(query, ref))


def failures_at(
    store: Store, agents: Mapping[int, str], refs: Iterable[CallRef]
) -> Iterator[Failure]:
    return filter(None, (each.failure for each in records_at(store, agents, refs)))


def durations(store: Store, selection: Selection) -> Iterator[tuple[int, str | None, float]]:
    """The stream, the reason and the duration of each call that has one."""
    query = f"""SELECT stream, reason, duration FROM calls LEFT JOIN verdicts USING (at, key)
        WHERE {_WINDOW.format("calls")} AND duration NOT NULL"""
    return store.db.execute(query, _period(selection))


def source_of(store: Store, call: Call) -> str:
    found = store.rows("SELECT path FROM transcripts WHERE id = ?", [call.transcript])
    return str(found[0][0]) if found else ""


def _records(
    store: Store, selection: Selection, first: str, tables: str, condition: str
) -> Iterator[Record[Any]]:
    reader = CallReader(store, selection.agents)
    chosen = {id: s for id, s in reader.streams.items() if selection.scope.covers_tool(s.tool)}
    models = [id for id, stream in chosen.items() if stream.kind in ("model", "unbacked")]
    values = _period(selection) | {"streams": str(list(chosen)), "models": str(models)}
    query = _RECORDS.format(first, tables=tables, condition=condition)
    return _read(store, reader, store.db.execute(query, values))


def _read(store: Store, reader: CallReader, rows: Iterable[Row]) -> Iterator[Record[Any]]:
    for row in rows:
        if call := reader.call(row[2:]):
            verdict = row[1] and verdict_of(store.db.execute(_VERDICT, row[1:2]).fetchone())
            yield Record(call, verdict, row[0])


def _period(selection: Selection) -> dict[str, Any]:
    return {"since": selection.since, "until": selection.until}
