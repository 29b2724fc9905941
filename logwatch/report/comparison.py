"""Sums a period's tool calls along any dimensions, and sets them beside the period before."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Literal

from msgspec.structs import asdict

from logwatch.model import Stream
from logwatch.report.shapes import TREND_BUCKETS, Counts, Group, client_of
from logwatch.store import queries
from logwatch.store.connection import Store
from logwatch.store.queries import Selection

Dimension = Literal["client", "agent", "tool", "reason", "model"]
Key = tuple[str, ...]


class Period:
    """The calls and failures of the selected streams, as the store counts them."""

    def __init__(
        self,
        store: Store,
        selection: Selection,
        streams: Mapping[int, Stream],
        start: float,
        end: float,
    ) -> None:
        self.calls = [
            (streams[stream], number, flagged)
            for stream, number, flagged in queries.count_calls(store, selection)
            if stream in streams
        ]
        bucket = max(end - start, 1) / TREND_BUCKETS
        self.failures = [
            (streams[row.stream], row)
            for row in queries.count_failures(store, selection, start, bucket)
            if row.stream in streams
        ]

    def total(self) -> Counts:
        return self.by(()).get((), Counts())

    def by(self, dimensions: Sequence[Dimension]) -> dict[Key, Counts]:
        """Only calls of the kind `tool`."""
        sums: dict[Key, Counts] = {}
        for stream, number, flagged in self.calls:
            if stream.kind == "tool":
                counts = sums.setdefault(_key(dimensions, stream), Counts())
                counts.calls += number
                counts.flagged += flagged
        failures = [each for each in self.failures if each[0].kind == "tool"]
        if "reason" not in dimensions:
            for stream, row in failures:
                sums[_key(dimensions, stream)].add(row)
            return sums
        # A success has no reason, so each reason stands against all the calls beside it.
        reasons: dict[Key, Counts] = {}
        for stream, row in failures:
            counts = reasons.setdefault(_key(dimensions, stream, row.reason), Counts())
            counts.calls = sums[_key(dimensions, stream)].calls
            counts.flagged += row.number if row.flagged else 0
            counts.add(row)
        return reasons

    def rates(
        self, dimensions: Sequence[Dimension], keys: Iterable[Key]
    ) -> dict[Key, float | None]:
        """None where there were no calls. A reason that did not occur has the rate 0."""
        kept = [n for n, each in enumerate(dimensions) if each != "reason"]
        sums, wholes = self.by(dimensions), self.by([dimensions[n] for n in kept])
        return {
            key: sums[key].rate
            if key in sums
            else 0
            if tuple(key[n] for n in kept) in wholes
            else None
            for key in keys
        }


def groups(period: Period, before: Period | None, by: Sequence[Dimension]) -> list[Group]:
    sums = period.by(by) if by else {}
    earlier = before.rates(by, sums) if before and by else {}
    found = [
        Group(key=dict(zip(by, key, strict=True)), rate_before=earlier.get(key), **asdict(counts))
        for key, counts in sums.items()
    ]
    return sorted(
        found, key=lambda group: (-group.phantom, -group.failed, -group.calls, *group.key.values())
    )


def add_durations(
    store: Store, selection: Selection, found: Sequence[Group], by: Sequence[Dimension]
) -> None:
    """By reason, they are those of the failed calls."""
    by_stream: dict[tuple[int, str | None], list[float]] = {}
    for stream, reason, duration in queries.durations(store, selection):
        by_stream.setdefault((stream, reason), []).append(duration)
    streams, by_key = queries.streams(store, selection), dict[Key, list[float]]()
    for (stream, reason), durations in by_stream.items():
        if stream in streams and streams[stream][0].kind == "tool":
            by_key.setdefault(_key(by, streams[stream][0], reason or ""), []).extend(durations)
    for group in found:
        if ranked := sorted(by_key.get(tuple(group.key.values()), ())):
            group.median_ms, group.p95_ms = (
                round(1000 * ranked[ceil(share * len(ranked)) - 1]) for share in (0.5, 0.95)
            )


def _key(dimensions: Sequence[Dimension], stream: Stream, reason: str = "") -> Key:
    special = {"reason": reason, "client": client_of(stream.agent)} if dimensions else {}
    return tuple(special[each] if each in special else getattr(stream, each) for each in dimensions)
