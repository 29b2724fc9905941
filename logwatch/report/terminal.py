"""The report for a terminal: the verdict first, and no more than one screen."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import cycle

from click import style

from logwatch.report import tables
from logwatch.report.attention import period, phantom_line, verdict
from logwatch.report.figures import CALM_STATES, Concern, Summary
from logwatch.report.layout import fit, table, wrap
from logwatch.text import count, one_line

_COLOURS = {
    "ok": "green", "no_calls": "yellow", "could_not_tell": "yellow", "attention": "red",
    "critical": "red", "warning": "yellow", "info": None,
}  # fmt: skip
_MAX_TROUBLES = 2


def render(summary: Summary, width: int, height: int | None) -> list[str]:
    """Without a height, everything. With one, each list gives up rows in turn until all fits."""
    sizes = {
        "attention": len(summary.attention),
        "causes": len(summary.groups or summary.causes),
        "agents": 0 if summary.groups else len(summary.agents),
    }
    if height is None or summary.groups:
        return _page(summary, width, sizes, brief=False)
    plans = list(_ever_shorter({name: min(size, height) for name, size in sizes.items()}))

    def fits(plan: dict[str, int]) -> bool:
        return len(_page(summary, width, plan, brief=True)) <= height

    # The first cut adds a line that says so, and so may be no shorter than the whole.
    best = 0 if fits(plans[0]) else bisect_left(plans, True, hi=len(plans) - 1, key=fits)
    return _page(summary, width, plans[best], brief=True)


def _ever_shorter(sizes: dict[str, int]) -> Iterator[dict[str, int]]:
    yield sizes
    turns = cycle(("agents", "causes", "agents", "causes", "attention"))
    for floors in ({"agents": 3, "causes": 3, "attention": 2}, dict.fromkeys(sizes, 1)):
        while any(sizes[name] > floor for name, floor in floors.items()):
            if sizes[name := next(turns)] > floors[name]:
                yield (sizes := sizes | {name: sizes[name] - 1})


def _page(summary: Summary, width: int, sizes: dict[str, int], brief: bool) -> list[str]:
    word, phrase = verdict(summary)
    title = wrap(f"{summary.host}, {period(summary)}: {phrase}", width, "", "  ")
    blocks = [[style(line, fg=_COLOURS[word], bold=True) for line in title]]
    if concerns := summary.attention[: sizes["attention"]]:
        blocks.append([line for each in concerns for line in _concern(each, width)])
    if summary.groups:
        blocks.append(_table(tables.groups_table(summary), width))
    elif causes := summary.causes[: sizes["causes"]]:
        blocks.append(_table(tables.causes_table(summary, causes), width))
        if not concerns:
            blocks[-1] += wrap(causes[0].runbook[0], width, "-> ")
    if shown := sizes["agents"]:
        header, rows = tables.agents_table(summary)
        blocks.append(_table(tables.Table(header, rows[:shown]), width))
        explained = {agent for concern in concerns for agent in concern.agents}
        for agent in summary.agents[:shown]:
            alone = len(summary.agents) == 1 or not brief
            if (
                agent.note
                and agent.agent not in explained
                and (alone or agent.state not in CALM_STATES)
            ):
                blocks[-1].append(fit(one_line(f"{agent.agent}: {agent.note}"), width))
    blocks.append(_footer(summary, width, sizes, brief))
    return [line for block in blocks for line in ["", *block]][1:]


def _concern(concern: Concern, width: int) -> list[str]:
    who = concern.agents[0] if len(concern.agents) == 1 else count(len(concern.agents), "agent")
    first = wrap(one_line(f"{who}: {concern.headline}"), width, f"{concern.id} ", "  ")
    rest = wrap(one_line(concern.detail), width, "  ")
    rest += wrap(phantom_line(concern), width, "  ") if concern.phantoms else []
    rest += wrap(concern.fix, width, "  -> ")
    return [style(line, fg=_COLOURS[concern.severity]) for line in first] + rest


def _table(content: tables.Table, width: int) -> list[str]:
    header, *rows = table(*content, width)
    return [style(header, dim=True), *rows]


def _footer(summary: Summary, width: int, sizes: dict[str, int], brief: bool) -> list[str]:
    coverage, lines = summary.coverage, []
    for trouble in coverage.troubles[: _MAX_TROUBLES if brief else None]:
        text = f"Cannot read {trouble}."
        lines += [style(line, fg="yellow") for line in wrap(text, width, "", "  ")]
    left_out = {
        "concern": len(summary.attention) - sizes["attention"],
        "cause": 0 if summary.groups else len(summary.causes) - sizes["causes"],
        "agent": 0 if summary.groups else len(summary.agents) - sizes["agents"],
        "unreadable source": max(len(coverage.troubles) - _MAX_TROUBLES, 0) * brief,
    }
    texts = [tables.totals_line(summary)] if summary.totals.calls or summary.causes else []
    if more := [count(number, noun) for noun, number in left_out.items() if number]:
        texts.append(f"Not shown: {', '.join(more)}. Use --all.")
    texts += [*summary.notes, f"{coverage.in_words()} {summary.daemon}".strip()]
    return lines + [line for text in texts for line in wrap(text, width, "", "  ")]
