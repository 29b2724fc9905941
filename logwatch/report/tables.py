"""The tables and closing lines of a report, the same for a terminal and for Markdown."""

from collections import Counter
from itertools import compress
from typing import NamedTuple

from logwatch.report.figures import TREND_BUCKETS, Cause, Figures, Summary
from logwatch.report.layout import sparkline
from logwatch.text import count, percent
from logwatch.times import span


class Table(NamedTuple):
    header: tuple[str, ...]  # > marks a column of numbers
    rows: list[tuple[object, ...]]


def causes_table(summary: Summary, causes: list[Cause]) -> Table:
    header = ("AGENT", "TOOL", "REASON", ">FAILED", ">UNFLAG", ">USUAL", ">TREND")
    rows = [
        (
            cause.agent,
            f"model: {cause.tool}" if cause.kind == "model" else cause.tool,
            cause.message if cause.reason == "other" else cause.reason,
            f"{cause.failed:,}/{cause.calls:,}",
            f"{cause.unflagged:,}" if cause.kind == "tool" else "-",
            _share(cause.usual_rate),
            _trend(cause),
        )
        for cause in causes
    ]
    # The tool's name needs the room of any column that says nothing.
    dull = {"AGENT": len(summary.agents) < 2, ">USUAL": all(c.usual_rate is None for c in causes)}
    kept = [not dull.get(title) for title in header]
    return Table(tuple(compress(header, kept)), [tuple(compress(row, kept)) for row in rows])


def agents_table(summary: Summary) -> Table:
    header = ("AGENT", ">CALLS", ">FAILED", ">UNFLAG", ">PHANTOM", ">USUAL", ">LAST CALL", "STATE")
    rows: list[tuple[object, ...]] = []
    for agent in summary.agents:
        known = agent.calls or agent.state not in ("unreadable", "not_visible")
        numbers = (agent.calls, agent.failed, agent.unflagged, agent.phantom)
        last = f"{span(summary.now - agent.last_call)} ago" if agent.last_call else "never"
        cells = (f"{number:,}" if known else "-" for number in numbers)
        state = agent.state.replace("_", " ")
        rows.append((agent.agent, *cells, _share(agent.usual_rate), last, state))
    return Table(header, rows)


def groups_table(summary: Summary) -> Table:
    names = tuple(name.upper() for name in summary.groups[0].key)
    header = (*names, ">CALLS", ">FAILED", ">UNFLAG", ">PHANTOM", ">OWNED UP", ">TREND")
    rows: list[tuple[object, ...]] = [
        (
            *(value or "unknown" for value in group.key.values()),
            *(f"{n:,}" for n in (group.calls, group.failed, group.unflagged, group.phantom)),
            _share(group.owned_up),
            _trend(group),
        )
        for group in summary.groups
    ]
    return Table(header, rows)


def totals_line(summary: Summary) -> str:
    totals, kinds = summary.totals, Counter[str]()
    for cause in summary.causes:
        kinds[cause.kind] += cause.failed
    extras = {
        "harmless flag": totals.harmless_flags,
        "failed model request": kinds["model"],
        "unanswered call": kinds["unanswered"],
    }
    line = (
        f"{totals.failed:,} of {count(totals.calls, 'call')} failed, {totals.unflagged:,} unflagged"
    )
    parts = [line if totals.calls else "No tool calls"]
    return "; ".join(parts + [count(n, noun) for noun, n in extras.items() if n]) + "."


def _share(share: float | None) -> str:
    return "-" if share is None else percent(share)


def _trend(figures: Figures) -> str:
    return sparkline(figures.trend or [0] * TREND_BUCKETS)
