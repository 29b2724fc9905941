"""The report for a terminal: the verdict first, and no more than one screen."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import cycle

from click import style

from logwatch.report import tables
from logwatch.report.headlines import period, verdict, work_line
from logwatch.report.layout import fit, table, wrap
from logwatch.report.shapes import CALM_STATES, AgentCounts, Concern, Summary
from logwatch.text import count, one_line

_COLOURS = {
    "ok": "green", "no_calls": "yellow", "could_not_tell": "yellow", "attention": "red",
    "critical": "red", "warning": "yellow", "info": None,
}  # fmt: skip
_MAX_TROUBLES, _MAX_RESOLVED = 2, 3
_LINES_OF_NAMES = 3
_WIDE = 120  # a comparison has no other use for its names than to tell its rows apart


def render(summary: Summary, width: int, height: int | None) -> list[str]:
    """Without a height, everything. With one, each list gives up rows in turn until all fits."""
    sizes = {
        "attention": len(summary.attention),
        "resolved": len(summary.resolved),
        "failures": len(summary.groups or summary.failures),
        "agents": 0 if summary.groups else len(summary.agents),
    }
    if height is None or summary.groups:
        return _page(summary, width, sizes, brief=False)
    sizes["resolved"] = min(sizes["resolved"], _MAX_RESOLVED)
    plans = list(_ever_shorter(summary, {name: min(n, height) for name, n in sizes.items()}))

    def fits(plan: dict[str, int]) -> bool:
        return len(_page(summary, width, plan, brief=True)) <= height

    # The first cut adds a line that says so, and so may be no shorter than the whole.
    best = 0 if fits(plans[0]) else bisect_left(plans, True, hi=len(plans) - 1, key=fits)
    return _page(summary, width, plans[best], brief=True)


def _ever_shorter(summary: Summary, sizes: dict[str, int]) -> Iterator[dict[str, int]]:
    """Every blip and every healthy agent goes before an unhealthy agent does."""
    yield sizes
    ill = sum(not agent.is_healthy for agent in summary.agents)
    urgent = sum(concern.severity != "info" for concern in summary.attention)
    turns = cycle(("agents", "failures", "resolved", "attention"))
    for floors in (
        {"agents": max(ill, 3), "failures": 3, "resolved": 1, "attention": max(urgent, 2)},
        {
            "agents": max(ill, 1),
            "failures": 0 if ill else 1,
            "resolved": 0,
            "attention": urgent or 1,
        },
        {"attention": 2},
        {"agents": 1},
        {"attention": 1},
    ):
        while any(sizes[name] > floor for name, floor in floors.items()):
            if sizes[name := next(turns)] > floors.get(name, sizes[name]):
                yield (sizes := sizes | {name: sizes[name] - 1})


def _page(summary: Summary, width: int, sizes: dict[str, int], brief: bool) -> list[str]:
    word, phrase = verdict(summary)
    title = wrap(f"{summary.host}, {period(summary)}: {phrase}", width, "", "  ")
    blocks = [[style(line, fg=_COLOURS[word], bold=True) for line in title]]
    concerns = summary.attention[: sizes["attention"]]
    blocks.append([line for each in concerns for line in _concern(each, width)])
    blocks[-1] += [_resolved(each, width) for each in summary.resolved[: sizes["resolved"]]]
    if sizes["agents"]:
        blocks.append(_agents(summary, sizes["agents"], concerns, width, brief))
    if summary.groups:
        blocks.append(_table(tables.groups_table(summary), max(width, _WIDE)))
    elif failures := summary.failures[: sizes["failures"]]:
        blocks.append(_table(tables.failures_table(summary, failures), width))
        if not concerns and not failures[0].is_over:
            blocks[-1] += wrap(failures[0].runbook[0], width, "-> ")
    blocks.append(_footer(summary, width, sizes, brief))
    return [line for block in blocks if block for line in ["", *block]][1:]


def _concern(concern: Concern, width: int) -> list[str]:
    title = f"{concern.who}: {concern.headline}"
    first = wrap(one_line(title), width, f"{concern.id} " * (concern.state != "backlog"), "  ")
    rest = wrap(one_line("; ".join([*concern.marks, concern.detail])), width, "  ")
    rest += wrap(one_line(work_line(concern)), width, "  ") if concern.to_redo else []
    rest += wrap(concern.fix, width, "  -> ") if concern.fix else []
    return [style(line, fg=_COLOURS[concern.severity]) for line in first] + rest


def _resolved(concern: Concern, width: int) -> str:
    line = fit(one_line(f"{concern.id} {concern.who}: {concern.headline}"), width)
    return style(line, fg="green" if concern.state == "resolved" else None)


def _agents(
    summary: Summary, size: int, concerns: Sequence[Concern], width: int, brief: bool
) -> list[str]:
    shown = summary.agents[:size]
    lines = _table(tables.agents_table(summary, shown), width)
    explained = {agent for concern in concerns for agent in concern.agents}
    alone = len(summary.agents) == 1 or not brief
    lines += [
        fit(one_line(f"{agent.agent}: {agent.note}"), width)
        for agent in shown
        if agent.note and agent.agent not in explained and (alone or agent.state not in CALM_STATES)
    ]
    return lines + _also_unhealthy([a for a in summary.agents[size:] if not a.is_healthy], width)


def _also_unhealthy(agents: Sequence[AgentCounts], width: int) -> list[str]:
    if not agents:
        return []
    names = one_line(", ".join(agent.agent for agent in agents))
    lines = wrap(f"{len(agents):,} more unhealthy: {names}", width - 1, "", "  ")
    *first, last = lines[:_LINES_OF_NAMES]
    return [*first, last + "…" * (len(lines) > _LINES_OF_NAMES)]


def _table(content: tables.Table, width: int) -> list[str]:
    header, *rows = table(*content, width)
    return [style(header, dim=True), *rows]


def _footer(summary: Summary, width: int, sizes: dict[str, int], brief: bool) -> list[str]:
    coverage, lines = summary.coverage, []
    for trouble in coverage.troubles[: _MAX_TROUBLES if brief else None]:
        text = f"Cannot read {trouble}."
        lines += [style(line, fg="yellow") for line in wrap(text, width, "", "  ")]
    left_out = {
        "problem": len(summary.attention) - sizes["attention"],
        "past incident": len(summary.resolved) - sizes["resolved"],
        "agent": 0 if summary.groups else len(summary.agents) - sizes["agents"],
        "reason": 0 if summary.groups else len(summary.failures) - sizes["failures"],
        "unreadable source": max(len(coverage.troubles) - _MAX_TROUBLES, 0) * brief,
    }
    texts = [tables.totals_line(summary)] if summary.totals.calls or summary.failures else []
    if more := [count(number, noun) for noun, number in left_out.items() if number]:
        texts.append(f"Not shown: {', '.join(more)}. Use --all.")
    texts += [*summary.notes, f"{coverage.in_words()} {summary.daemon}".strip()]
    return lines + [line for text in texts for line in wrap(text, width, "", "  ")]
