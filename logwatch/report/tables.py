"""The tables and closing lines of a report, the same for a terminal and for Markdown."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from logwatch.report.headlines import other_failures, subject_of
from logwatch.report.layout import sparkline
from logwatch.report.shapes import (
    TREND_BUCKETS,
    AgentCounts,
    Counts,
    FailureGroup,
    Summary,
    client_of,
)
from logwatch.text import count, percent
from logwatch.times import span

_Row = tuple[object, ...]


class Table(NamedTuple):
    header: tuple[str, ...]  # > marks a column of numbers
    rows: list[_Row]

    def without_dull(self, *titles: str) -> "Table":
        """Names need the room of any such column that says nothing."""
        kept = [
            title not in titles or any(row[n] not in ("-", "0") for row in self.rows)
            for n, title in enumerate(self.header)
        ]
        return Table(
            tuple(compress(self.header, kept)), [tuple(compress(r, kept)) for r in self.rows]
        )


def failures_table(summary: Summary, groups: Sequence[FailureGroup]) -> Table:
    header = ("AGENT", "TOOL", "REASON", ">FAILED", ">UNFLAG", ">USUAL", ">TREND")
    rows: list[_Row] = [
        (
            each.agent if len(summary.agents) > 1 else "-",
            subject_of(each),
            each.message if each.reason == "other" else each.reason,
            count(each.failed, "claim")
            if each.kind == "unbacked"
            else f"{each.failed:,}/{each.calls:,}",
            f"{each.unflagged:,}" if each.kind == "tool" else "-",
            _share(each.usual_rate),
            _trend(each),
        )
        for each in groups
    ]
    return Table(header, rows).without_dull("AGENT", ">USUAL")


def agents_table(summary: Summary, agents: Sequence[AgentCounts]) -> Table:
    """Each client's agents stand together, below their sum if there are several."""
    header = (
        "AGENT",
        ">CALLS",
        ">FAILED",
        ">RATE",
        ">BEFORE",
        ">PHANTOM",
        ">REDO",
        ">LAST",
        "STATE",
    )
    by_client: dict[str, list[AgentCounts]] = {}
    for agent in agents:
        by_client.setdefault(client_of(agent.agent), []).append(agent)
    sizes = Counter(client_of(agent.agent) for agent in summary.agents)
    clients = {each.key["client"]: each for each in summary.clients}
    rows: list[_Row] = []
    for client, theirs in by_client.items():
        if len(theirs) > 1 and len(sizes) > 1 and (sum_ := clients.get(client)):
            everyone = [agent for agent in summary.agents if client_of(agent.agent) == client]
            cells = _numbers(sum_, sum_.rate_before, everyone)
            rows.append((client, *cells, "", count(sizes[client], "agent")))
        for agent in theirs:
            cells = _numbers(agent, agent.rate_before, [agent])
            if not agent.calls and agent.state in ("unreadable", "not_visible"):
                cells = (*"-" * (len(cells) - 1), cells[-1])
            last = span(summary.now - agent.last_call) if agent.last_call else "never"
            rows.append((agent.agent, *cells, last, agent.state.replace("_", " ")))
    return Table(header, rows).without_dull(">BEFORE", ">REDO")


def groups_table(summary: Summary) -> Table:
    names = tuple(name.upper() for name in summary.groups[0].key)
    numbers = "CALLS", "FAILED", "RATE", "BEFORE", "UNFLAG", "PHANTOM", "ADMITTED", "MEDIAN", "P95"
    rows: list[_Row] = [
        (
            *(value or "unknown" for value in group.key.values()),
            *(f"{number:,}" for number in (group.calls, group.failed)),
            *map(_share, (group.rate, group.rate_before)),
            *(f"{number:,}" for number in (group.unflagged, group.phantom)),
            _share(group.owned_up),
            *map(_duration, (group.median_ms, group.p95_ms)),
            _trend(group),
        )
        for group in summary.groups
    ]
    header = (*names, *(f">{title}" for title in (*numbers, "TREND")))
    return Table(header, rows).without_dull(">BEFORE", ">MEDIAN", ">P95")


def totals_line(summary: Summary) -> str:
    totals, before, line = summary.totals, summary.before, "No tool calls"
    if totals.calls:
        rates = _share(totals.rate)
        rates += f"; {_share(before.rate)} in the period before" if before and before.calls else ""
        line = f"{totals.failed:,} of {count(totals.calls, 'call')} failed ({rates})"
        line += f", {totals.unflagged:,} unflagged"
    elif before and before.calls:
        line += f", after {before.calls:,} in the period before"
    harmless = [count(totals.harmless_flags, "harmless flag")] * bool(totals.harmless_flags)
    return "; ".join([line, *harmless, *other_failures(summary)]) + "."


def _numbers(
    counts: Counts, before: float | None, agents: Iterable[AgentCounts]
) -> tuple[str, ...]:
    """A claim with no call behind it is a phantom too, though no call has failed."""
    unbacked, to_redo = map(sum, zip(*((a.unbacked, a.to_redo) for a in agents), strict=True))
    rates = map(_share, (counts.rate, before))
    return (
        f"{counts.calls:,}",
        f"{counts.failed:,}",
        *rates,
        f"{counts.phantom + unbacked:,}",
        f"{to_redo:,}",
    )


def _share(share: float | None) -> str:
    return "-" if share is None else percent(share)


def _duration(milliseconds: int | None) -> str:
    if milliseconds is None:
        return "-"
    if milliseconds < 10_000:
        return f"{milliseconds} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.1f} s"
    return span(milliseconds / 1000)


def _trend(counts: Counts) -> str:
    return sparkline(counts.trend or [0] * TREND_BUCKETS)
