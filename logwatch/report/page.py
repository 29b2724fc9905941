"""The report as one HTML page that needs nothing else, and can be sent to a client."""

from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import replace

from logwatch.detect import explain
from logwatch.incidents.incident import Impact, Incident
from logwatch.model import RANK
from logwatch.pipeline.view import View
from logwatch.report import page_charts, page_data, standing, tables
from logwatch.report.client import Statement, headline
from logwatch.report.headlines import verdict, work_line
from logwatch.report.page_charts import CELL_HEIGHTS, MANY_FAILED, Span, time_ticks
from logwatch.report.page_data import Timeline
from logwatch.report.shapes import CALM_STATES, Concern, Summary
from logwatch.store import incidents, queries, worklist
from logwatch.store.queries import Failure
from logwatch.text import count, percent, printable
from logwatch.times import clock_time, local, span

MAX_TOOLS = 12
MAX_RUNBOOKS = 20
MAX_PHANTOMS = 5
# How the heat map outlines an incident that has no failed calls to show.
_MARKS = {
    "silence": "unusually silent",
    "degraded": "slow, or on another model",
    "zero_errors": "suspiciously few errors",
    "blind": "not visible",
    "other": "other incident",
}


class Episode(Struct):
    """An incident, as far as it concerns the selected agents."""

    incident: Incident
    since: float
    until: float
    span: Span


def render(view: View, summary: Summary, told: Statement | None = None) -> str:
    """With a statement, it is the client's page."""
    with view.store.transaction("DEFERRED"):
        timeline = page_data.timeline_of(view)
        activity = page_data.activity(view, timeline)
        episodes = _episodes(view, timeline, bool(told))
        phantoms = _phantoms(view, summary.work.misled) if summary.work.misled and not told else []
    totals = activity.groupby("bucket").sum()
    bands = [
        e.span for e in episodes if e.incident.lead.rests_on_failed_calls and e.span.style != "info"
    ]
    marks = [
        (impact.agent, _span(impact.kind if impact.kind in _MARKS else "other", [impact], timeline))
        for episode in episodes
        for impact in episode.incident.impacts
        if not impact.rests_on_failed_calls
    ]
    strips = {
        agent: page_charts.strip(cells.droplevel("agent"), [m for who, m in marks if who == agent])
        for agent, cells in activity.groupby("agent")
    }
    to_mend = [each for each in summary.attention if each.fix and each.state != "backlog"]
    return _template(view.now).render(
        summary=summary,
        told=told,
        headline=headline if told else explain.headline,
        command=summary.hints.command,
        verdict=verdict(summary),
        totals_line=tables.totals_line(summary),
        # A path may name the agency's other clients, or their folders.
        show_paths=not view.selection.scope.agent,
        scope=view.selection.scope,
        timeline=timeline,
        time_ticks=time_ticks(timeline),
        calls=summary.totals.calls and page_charts.calls(totals),
        rate=summary.totals.calls and page_charts.failure_rate(totals, bands),
        bands={band.style for band in bands},
        episodes=episodes,
        strips=strips,
        marks={
            style: label
            for style, label in _MARKS.items()
            if any(m.style == style for _, m in marks)
        },
        tools=summary.failures and _tools(summary),
        groups=summary.groups and tables.groups_table(summary),
        phantoms=phantoms,
        runbooks={} if told else {c.id: _runbook(view, summary, c) for c in to_mend[:MAX_RUNBOOKS]},
        more_runbooks=len(to_mend[MAX_RUNBOOKS:]),
    )


def _episodes(view: View, timeline: Timeline, for_client: bool) -> list[Episode]:
    """The open ones first, then the gravest and latest."""
    selection, episodes = view.selection, []
    for whole in incidents.incidents_since(view.store, selection.agents, timeline.start):
        incident = whole.within(selection.scope)
        if incident and not (
            for_client and (incident.state == "withdrawn" or incident.lead.severity == "info")
        ):
            since, until = _extent(incident.impacts, timeline)
            if since < timeline.end and until >= timeline.start:
                stretch = _span(incident.lead.severity, incident.impacts, timeline)
                episodes.append(Episode(incident, since, until, stretch))
    return sorted(
        episodes,
        key=lambda e: (e.incident.state != "open", -RANK[e.incident.lead.severity], -e.since),
    )


def _extent(impacts: list[Impact], timeline: Timeline) -> tuple[float, float]:
    """Failures that are over end with the last of them, not when the proof of that was in."""
    ends = (
        timeline.end if not i.ended_at else i.last_at if i.rests_on_failed_calls else i.ended_at
        for i in impacts
    )
    return min(impact.since for impact in impacts), max(ends)


def _span(style: str, impacts: list[Impact], timeline: Timeline) -> Span:
    return Span(style, *map(timeline.share, _extent(impacts, timeline)))


def _phantoms(view: View, number: int) -> list[Failure]:
    """The latest of each agent and tool come first, so that one outage hides no other."""
    items = worklist.items(view.store, replace(view.selection, since=0))
    seen, ranked = Counter[tuple[str, str]](), []
    for item in sorted((i for i in items if i.lead.misled), key=lambda item: -item.lead.at):
        seen[key := (item.stream.agent, item.stream.tool)] += 1
        ranked.append((seen[key], item.lead.ref))
    refs = [ref for _, ref in sorted(ranked, key=lambda each: each[0])[: min(MAX_PHANTOMS, number)]]
    return list(queries.failures_at(view.store, view.selection.agents, refs))


def _tools(summary: Summary) -> dict[str, Any]:
    table = page_data.tools_by_reason(summary.failures)
    coloured = page_data.with_few_reasons(table).head(MAX_TOOLS)
    longest = int(coloured.sum(axis=1).max())
    rows = [
        (tool, table.loc[tool][lambda row: row > 0].to_dict(), page_charts.stack(numbers, longest))
        for tool, *numbers in coloured.itertuples()
    ]
    rest = table.iloc[MAX_TOOLS:]
    return {"legend": list(coloured), "rows": rows, "rest": (len(rest), int(rest.sum().sum()))}


def _runbook(view: View, summary: Summary, concern: Concern) -> list[str]:
    """Work from before the period has only the likely fix."""
    for incident in summary.incidents:
        if incident.id == concern.id:
            steps = explain.advice(incident.lead, view.rulebook).steps
            return [summary.hints.within(step, incident.example_id) for step in steps]
    for group in summary.failures:
        if group.id == concern.id:
            return [*group.runbook, *filter(None, [group.link])]
    return [concern.fix]


def _with_code(text: str) -> Markup:
    """Runbooks put commands between backticks."""
    parts = enumerate(printable(text).split("`"))
    return Markup().join(Markup("<code>%s</code>") % p if n % 2 else escape(p) for n, p in parts)


def _template(now: float) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        code=_with_code,
        work_line=work_line,
        state=standing.state_of,
        counted=count,
        percent=percent,
        span=span,
        number="{:,}".format,
        css="{:.2%}".format,
        clock=lambda at: clock_time(at, now),
        date=lambda at, more="": f"{local(at):%b %-d, %Y, %H:%M{more}}",
        words=lambda name: name.replace("_", " "),
        sentence=lambda text: text[:1].upper() + text[1:],
    )
    environment.globals.update(
        CALM_STATES=CALM_STATES, MANY_FAILED=MANY_FAILED, CELL_HEIGHTS=CELL_HEIGHTS
    )
    return environment.get_template("page.html")
