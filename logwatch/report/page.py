"""The report as one HTML page that needs nothing else, and can be sent to a client."""

from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape
from msgspec import Struct

from logwatch.detect import explain
from logwatch.incidents.incident import FAILING, Impact, Incident
from logwatch.model import RANK
from logwatch.pipeline.view import View
from logwatch.report import page_charts, page_data, records, tables
from logwatch.report.attention import phantom_line, verdict
from logwatch.report.figures import CALM_STATES, Concern, Summary
from logwatch.report.page_charts import CELL_HEIGHTS, MANY_FAILED, Span, time_ticks
from logwatch.report.page_data import Timeline
from logwatch.store import incidents, queries
from logwatch.store.queries import Failure
from logwatch.text import count, percent, printable
from logwatch.times import clock_time, local, span

MAX_TOOLS = 12
MAX_RUNBOOKS = 20


class Episode(Struct):
    """An incident, as far as it concerns the selected agents."""

    incident: Incident
    since: float
    until: float
    span: Span


def render(view: View, summary: Summary) -> str:
    with view.store.transaction("DEFERRED"):
        timeline = page_data.timeline_of(view)
        activity = page_data.activity(view, timeline)
        episodes = _episodes(view, timeline)
        phantoms = _phantoms(view) if summary.totals.phantom else []
    totals = activity.groupby("bucket").sum()
    bands = [e.span for e in episodes if e.incident.lead.kind in FAILING and e.span.style != "info"]
    marks = [
        (impact.agent, _span(impact.kind, [impact], timeline))
        for episode in episodes
        for impact in episode.incident.impacts
        if impact.kind not in FAILING
    ]
    strips = {
        agent: page_charts.strip(cells.droplevel("agent"), [m for who, m in marks if who == agent])
        for agent, cells in activity.groupby("agent")
    }
    return _template(view.now).render(
        summary=summary,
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
        marks={mark.style for _, mark in marks},
        tools=summary.causes and _tools(summary),
        groups=summary.groups and tables.groups_table(summary),
        phantoms=phantoms,
        runbooks=[_runbook(view, summary, concern) for concern in summary.attention[:MAX_RUNBOOKS]],
    )


def _episodes(view: View, timeline: Timeline) -> list[Episode]:
    """The open ones first, then the gravest and latest."""
    selection, episodes = view.selection, []
    for whole in incidents.incidents_since(view.store, selection.agents, timeline.start):
        if incident := whole.within(selection.scope):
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
        timeline.end if not i.ended_at else i.last_at if i.kind in FAILING else i.ended_at
        for i in impacts
    )
    return min(impact.since for impact in impacts), max(ends)


def _span(style: str, impacts: list[Impact], timeline: Timeline) -> Span:
    return Span(style, *map(timeline.share, _extent(impacts, timeline)))


def _phantoms(view: View) -> list[Failure]:
    """The latest of each agent and tool come first, so that one outage hides no other."""
    claimed = queries.failures(view.store, view.selection, "outcome = 'claimed_success'")
    found = records.to_redo(each for each in claimed if each.call.stream.kind == "tool")
    seen, ranked = Counter[tuple[str, str]](), []
    for each in sorted(found, key=lambda each: -each.call.at):
        seen[key := (each.call.stream.agent, each.call.stream.tool)] += 1
        ranked.append((seen[key], each))
    return [each for _, each in sorted(ranked, key=lambda each: each[0])]


def _tools(summary: Summary) -> dict[str, Any]:
    table = page_data.tools_by_reason(summary.causes)
    coloured = page_data.with_few_reasons(table).head(MAX_TOOLS)
    longest = int(coloured.sum(axis=1).max())
    rows = [
        (tool, table.loc[tool][lambda row: row > 0].to_dict(), page_charts.stack(numbers, longest))
        for tool, *numbers in coloured.itertuples()
    ]
    rest = table.iloc[MAX_TOOLS:]
    return {"legend": list(coloured), "rows": rows, "rest": (len(rest), int(rest.sum().sum()))}


def _runbook(view: View, summary: Summary, concern: Concern) -> list[str]:
    for incident in summary.incidents:
        if incident.id == concern.id:
            return explain.advice(incident.lead, view.rulebook).steps
    cause = next(cause for cause in summary.causes if cause.id == concern.id)
    return [*cause.runbook, *filter(None, [cause.link])]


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
        phantom_line=phantom_line,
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
        explain=explain, CALM_STATES=CALM_STATES, MANY_FAILED=MANY_FAILED, CELL_HEIGHTS=CELL_HEIGHTS
    )
    return environment.get_template("page.html")
