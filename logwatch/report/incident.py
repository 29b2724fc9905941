"""Shows incidents and alerts: as rows, as a list, and one at a time with its evidence."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from logwatch.detect import explain
from logwatch.detect.failing.streaks import place_of
from logwatch.incidents.incident import Alert, Impact, Incident
from logwatch.report import records, standing, timeline, work
from logwatch.report.hints import Hints
from logwatch.report.layout import labelled, numbered, wrap
from logwatch.store import incidents, queries, worklist
from logwatch.store.connection import Store
from logwatch.store.queries import Selection
from logwatch.store.worklist import Item
from logwatch.text import one_line
from logwatch.times import as_option, clock_time, iso

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

_SHARED_COLUMNS = (
    "kind", "agents", "tool", "reason", "severity", "id", "integration", "status", "headline",
    "figures", "since", "failed", "calls", "phantoms", "usual", "job", "changed",
)  # fmt: skip
ALERT_COLUMNS = ("at", "event", *_SHARED_COLUMNS)
INCIDENT_COLUMNS = (
    "opened_at",
    "ended_at",
    "state",
    *_SHARED_COLUMNS,
    "muted",
    "recovering",
    "owner",
)
_SHOWN_FAILURES = 10
_SHOWN_TOOLS = 5
_SHOWN_ITEMS = 3
_CLOSURES = {"lapsed": "lapsed with no sign of a cure", "withdrawn": "withdrawn as a false alarm"}


def alert_row(alert: Alert) -> dict[str, Any]:
    return {"at": iso(alert.at), "event": alert.event, **_row(alert.incident, alert.at)}


def incident_row(incident: Incident, muted: bool, now: float) -> dict[str, Any]:
    return {
        "opened_at": iso(incident.opened_at),
        "ended_at": incident.ended_at and iso(incident.ended_at),
        "state": incident.state,
        **_row(incident, now),
        "muted": muted,
        "recovering": incident.is_recovering,
        "owner": incident.owner,
    }


def entry(incident: Incident, label: str, now: float, width: int) -> list[str]:
    """An incident in a list, where `label` says when and what about it."""
    lead = incident.lead
    return [
        f"{incident.id}  {label}, {lead.severity}",
        *wrap(title_of(incident), width, " " * 8),
        *wrap(_figures(lead, now), width, " " * 8),
    ]


def status(incident: Incident, now: float) -> str:
    opened = clock_time(incident.opened_at, now)
    if incident.state == "open":
        return f"open since {opened}" + ", recovering" * incident.is_recovering
    how = incident.state + " by hand" * incident.lead.by_hand
    return f"{opened} to {clock_time(standing.ended_at(incident), now)}, {how}"


def title_of(incident: Incident) -> str:
    agents = ", ".join(incident.agents) or "a state directory"
    return one_line(f"{agents}: {explain.headline(incident.lead)}")


def render(
    incident: Incident,
    store: Store,
    agents: Mapping[int, str],
    rulebook: "Rulebook",
    hints: Hints,
    now: float,
    width: int,
) -> list[str]:
    """All that the next person on call needs."""
    lead, items = incident.lead, worklist.of_incident(store, Selection(agents), incident, True)
    facts = [("State", f"{status(incident, now)}; {lead.kind}, {lead.severity}")]
    facts.append(("Owner", incident.owner or ""))
    for mute in incidents.mutes(store, now):
        if any(mute.silences(incident, impact, now) for impact in incident.impacts):
            facts.append(("Muted", f"until {clock_time(mute.until, now)}, by mute {mute.id}"))
    lines = wrap(title_of(incident), width, f"{incident.id} ") + labelled(facts, width)
    for impact in incident.impacts:
        error = incidents.error_of(store, impact) * (impact.setting != "unbacked")
        lines += ["", *labelled(_impact_facts(impact, error, now), width)]
    lines += ["", "Timeline", *timeline.render(incident, items, store, now, width)]
    if lead.rests_on_failed_calls:
        lines += _failures(incident, store, agents, hints, now)
    if left := [item for item in items if not item.closure]:
        lines += _work(incident, left, store, agents, hints, now, width)
    if incident.state == "lapsed" or (incident.state == "open" and not incident.is_recovering):
        advice = explain.advice(lead, rulebook)
        steps = [hints.within(step, incident.example_id) for step in advice.steps]
        lines += ["", "What to do", *numbered(steps, advice.link, width)]
    if incident.state == "open" and not hints.paths:
        lines += [""] + [f"Take it:  {hints.command('ack', incident.id)}"] * (not incident.owner)
        lines.append(f"Close it: {hints.command('resolve', incident.id)}")
    return lines


def _row(incident: Incident, now: float) -> dict[str, Any]:
    lead, impacts = incident.lead, incident.impacts
    return {
        "kind": lead.kind,
        "agents": incident.agents,
        "tool": lead.tool,
        "reason": lead.reason,
        "severity": lead.severity,
        "id": incident.id,
        "integration": lead.integration or None,
        "status": lead.toll.status,
        "headline": explain.headline(lead),
        "figures": _figures(lead, now),
        "since": iso(incident.since),
        "failed": sum(impact.toll.failed for impact in impacts),
        "calls": sum(impact.toll.calls for impact in impacts),
        "phantoms": sum(impact.toll.phantoms for impact in impacts),
        "usual": lead.toll.usual and round(lead.toll.usual, 4),
        "job": lead.job,
        "changed": explain.what_changed(lead, now) or None,
    }


def _figures(impact: Impact, now: float) -> str:
    claims = impact.toll.phantoms * (impact.setting != "unbacked")
    return explain.figures(impact, now) + f"; success was claimed over {claims:,}" * bool(claims)


def _impact_facts(impact: Impact, error: str, now: float) -> list[tuple[str, str]]:
    def when(words: str, at: float | None) -> str:
        return f"{words} {clock_time(at, now)}" if at else ""

    failing = impact.rests_on_failed_calls
    times = [
        when("since", impact.since),
        when("last failure", impact.last_at) * failing,
        when("last success", impact.toll.last_success),
        when(_CLOSURES.get(impact.closure or "", "ended"), impact.ended_at),
    ]
    unflagged = f" ({impact.toll.unflagged:,} not flagged)" * bool(
        impact.toll.unflagged and failing
    )
    worst = Counter(impact.toll.tools).most_common(_SHOWN_TOOLS)
    tools = ", ".join(f"{tool} {failed:,}" for tool, failed in worst if failed)
    tools += f", and {len(impact.toll.tools) - len(worst):,} more" * (
        len(impact.toll.tools) > len(worst)
    )
    return [
        ("Agent", impact.agent),
        ("Figures", _figures(impact, now)),
        ("When", ", ".join(filter(None, times))),
        ("Tools", tools * (failing and len(impact.toll.tools) > 1)),
        ("Error", error and error + unflagged),
        ("Changed", explain.what_changed(impact, now)),
    ]


def _failures(
    incident: Incident, store: Store, agents: Mapping[int, str], hints: Hints, now: float
) -> list[str]:
    since = incident.since
    until = max(impact.last_at for impact in incident.impacts) + 1
    by_agent = {impact.agent: impact for impact in incident.impacts}
    found = [
        record
        for record in queries.failures(store, Selection(agents, since=since, until=until))
        if (impact := by_agent.get((call := record.call).stream.agent))
        and call.stream.tool in impact.toll.tools
        and impact.takes_in(
            call.at, record.verdict.reason, call.host or call.program, place_of(call.origin)
        )
    ]
    lines = ["", *records.calls_table(found[-_SHOWN_FAILURES:], now)] if found else []
    if earlier := found[:-_SHOWN_FAILURES]:
        period = ("--since", as_option(since))
        whose = [word for agent in incident.agents for word in ("--agent", agent)]
        command = one_line(hints.command("calls", "--failed", *period, *whose))
        lines.append(f"and {len(earlier):,} earlier: {command}")
    return lines


def _work(
    incident: Incident,
    left: list[Item],
    store: Store,
    agents: Mapping[int, str],
    hints: Hints,
    now: float,
    width: int,
) -> list[str]:
    shown = work.in_order(left)[:_SHOWN_ITEMS]
    lines = ["", f"{work.to_redo(len(left))}: {hints.command('redo', incident.id)}"]
    for item, failure in worklist.with_failures(store, agents, shown):
        lines += ["", *work.entry(item, failure, now, width)]
    return lines + [f"and {len(left) - len(shown):,} more"] * (len(left) > len(shown))
