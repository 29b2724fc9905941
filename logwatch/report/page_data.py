"""Shapes a period's calls into the tables that the page draws."""

from math import ceil

import pandas as pd
from msgspec import Struct
from msgspec.structs import replace

from logwatch.pipeline.view import View
from logwatch.report.shapes import FailureGroup
from logwatch.store import queries
from logwatch.times import DAY, HOUR, MINUTE, WEEK

MAX_BUCKETS = 75  # each is still four pixels wide on a phone
SHORTEST = 15 * MINUTE  # a shorter axis would have too few round minutes to label
MAX_REASONS = 5  # as many colours as can be told apart
OTHER_REASONS = "remaining reasons"

_STEPS = {
    MINUTE: "minute", 5 * MINUTE: "5 minutes", 15 * MINUTE: "15 minutes", HOUR: "hour",
    3 * HOUR: "3 hours", 6 * HOUR: "6 hours", DAY: "day", WEEK: "week", 30 * DAY: "30 days",
    365 * DAY: "year",
}  # fmt: skip


class Timeline(Struct):
    """Equal buckets, counted back from the end so that the latest is never a sliver."""

    end: float
    step: int
    buckets: int

    @property
    def start(self) -> float:
        return self.end - self.step * self.buckets

    @property
    def unit(self) -> str:
        return _STEPS[self.step]

    def share(self, at: float) -> float:
        """How far along a moment lies, from 0 to 1."""
        return min(max((at - self.start) / (self.end - self.start), 0), 1)


def timeline_of(view: View) -> Timeline:
    """An open end is taken from the selected calls alone, so that it tells nothing of others."""
    selection = view.selection
    latest = max((at for _, at in queries.streams(view.store, selection).values()), default=0)
    is_archive = view.pipeline.final and not selection.since and latest
    end = min(selection.until, (latest if is_archive else max(view.now, latest)) + 0.001)
    start = selection.since
    if not start:
        first = next(queries.records(view.store, selection), None)
        start = first.call.at if first else end
    length = max(end - start, SHORTEST)
    step = next((step for step in _STEPS if length <= step * MAX_BUCKETS), max(_STEPS))
    return Timeline(end, step, ceil((length - 1) / step))


def activity(view: View, timeline: Timeline) -> pd.DataFrame:
    """Tool `calls` and `failed` ones, indexed by agent and bucket, with no gaps."""
    store, selection = view.store, view.selection
    streams = queries.streams(store, selection)
    agents = {id: stream.agent for id, (stream, _) in streams.items() if stream.kind == "tool"}
    rows = []
    for bucket in range(timeline.buckets):
        since = timeline.start + bucket * timeline.step
        # The first bucket also takes the moment by which the period may exceed them all.
        floor = max(since, selection.since) if bucket else selection.since
        part = replace(selection, since=floor, until=since + timeline.step)
        rows += [(id, bucket, number, 0) for id, number, _ in queries.count_calls(store, part)]
        failures = queries.count_failures(store, part, since, timeline.step)
        rows += [(row.stream, bucket, 0, row.number) for row in failures]
    frame = pd.DataFrame(rows, columns=["stream", "bucket", "calls", "failed"], dtype="int64")
    frame["agent"] = frame.pop("stream").map(agents)
    grid = pd.MultiIndex.from_product(
        [sorted(set(selection.agents.values())), range(timeline.buckets)], names=["agent", "bucket"]
    )
    return frame.groupby(["agent", "bucket"]).sum().reindex(grid, fill_value=0)


def tools_by_reason(groups: list[FailureGroup]) -> pd.DataFrame:
    """Failures with a row per tool and a column per reason, the most frequent first in both."""
    frame = pd.DataFrame(
        [(tool_label(group), group.reason.replace("_", " "), group.failed) for group in groups],
        columns=["tool", "reason", "failed"],
    )
    table = frame.pivot_table("failed", "tool", "reason", aggfunc="sum", fill_value=0)
    tools, reasons = (table.sum(axis=axis).nlargest(len(frame)).index for axis in (1, 0))
    return table.loc[tools, reasons]


def with_few_reasons(table: pd.DataFrame) -> pd.DataFrame:
    few = table.iloc[:, :MAX_REASONS]
    if len(table.columns) > MAX_REASONS:
        return few.assign(**{OTHER_REASONS: table.iloc[:, MAX_REASONS:].sum(axis=1)})
    return few


def tool_label(group: FailureGroup) -> str:
    labels = {"model": "model requests to {}", "unbacked": "claimed, with no call to {} it"}
    return labels.get(group.kind, "{}").format(group.tool)
