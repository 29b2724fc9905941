"""Shows incidents and alerts: as rows, as a list, and one at a time with its evidence."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from logwatch.detect import explain
from logwatch.incidents.incident import FAILING, Alert, Impact, Incident
from logwatch.report import records
from logwatch.report.layout import wrap
from logwatch.scope import Scope
from logwatch.store import incidents
from logwatch.store.connection import Store
from logwatch.text import count
from logwatch.times import clock_time, iso

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

_SHARED_COLUMNS = (
    "kind", "agents", "tool", "reason", "severity", "id", "integration", "status", "headline",
    "figures", "since", "failed", "calls", "phantoms", "usual",
)  # fmt: skip
ALERT_COLUMNS = ("at", "event", *_SHARED_COLUMNS)
INCIDENT_COLUMNS = ("opened_at", "ended_at", "state", *_SHARED_COLUMNS, "muted")
_SHOWN_FAILURES = 10
_SHOWN_TOOLS = 5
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
    }


def entry(incident: Incident, label: str, now: float, width: int) -> list[str]:
    """An incident in a list, where `label` says when and what about it."""
    lead = incident.lead
    return [
        f"{incident.id}  {label}, {lead.severity}",
        *wrap(_title(lead, incident.agents), width, " " * 8),
        *wrap(_figures(lead, now), width, " " * 8),
    ]


def status(incident: Incident, now: float) -> str:
    opened = clock_time(incident.opened_at, now)
    if incident.state == "open":
        return f"open since {opened}"
    ended = max(impact.ended_at or 0 for impact in incident.impacts)
    return f"{opened} to {clock_time(ended, now)}, {incident.state}"


def render(
    incident: Incident,
    store: Store,
    agents: Mapping[int, str],
    rulebook: "Rulebook",
    now: float,
    width: int,
) -> list[str]:
    lead = incident.lead
    lines = wrap(_title(lead, incident.agents), width, f"{incident.id} ")
    facts = [("State", f"{status(incident, now)}; {lead.kind}, {lead.severity}")]
    for mute in incidents.mutes(store, now):
        if any(mute.silences(incident, impact, now) for impact in incident.impacts):
            facts.append(("Muted", f"until {clock_time(mute.until, now)}, by mute {mute.id}"))
    if alerts := incidents.alerts_about(store, incident):
        facts.append(
            ("Alerts", ", ".join(f"{event} {clock_time(at, now)}" for at, event in alerts))
        )
    lines += _facts(facts, width)
    for impact in incident.impacts:
        lines += ["", *_facts(_impact_facts(impact, incidents.error_of(store, impact), now), width)]
    if lead.kind in FAILING:
        lines += _failures(incident, store, agents, now, width)
    return [*lines, "", "What to do", *records.numbered(explain.advice(lead, rulebook), width)]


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
        "since": iso(min(impact.since for impact in impacts)),
        "failed": sum(impact.toll.failed for impact in impacts),
        "calls": sum(impact.toll.calls for impact in impacts),
        "phantoms": sum(impact.toll.phantoms for impact in impacts),
        "usual": lead.toll.usual and round(lead.toll.usual, 4),
    }


def _figures(impact: Impact, now: float) -> str:
    claims = impact.toll.phantoms * (impact.setting != "unbacked")
    return explain.figures(impact, now) + f"; success was claimed over {claims:,}" * bool(claims)


def _title(lead: Impact, agents: list[str]) -> str:
    return f"{', '.join(agents) or 'a state directory'}: {explain.headline(lead)}"


def _facts(facts: Iterable[tuple[str, str]], width: int) -> list[str]:
    return [line for label, text in facts if text for line in wrap(text, width, f"{label:<11}")]


def _impact_facts(impact: Impact, error: str, now: float) -> list[tuple[str, str]]:
    def when(words: str, at: float | None) -> str:
        return f"{words} {clock_time(at, now)}" if at else ""

    failing = impact.kind in FAILING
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
    ]


def _failures(
    incident: Incident, store: Store, agents: Mapping[int, str], now: float, width: int
) -> list[str]:
    """The latest failed calls, and the work that they leave to redo."""
    from logwatch.store import queries

    ids = {id for impact in incident.impacts for id in impact.toll.ids}
    since = min(impact.since for impact in incident.impacts)
    until = max(impact.last_at for impact in incident.impacts) + 1
    selection = queries.Selection(agents, Scope(), since, until)
    by_agent = {impact.agent: impact for impact in incident.impacts}
    # Only the latest ids are kept, so a long incident's other failures are known by their kind.
    found = [
        record
        for record in queries.failures(store, selection)
        if record.call.ref.id in ids
        or (
            (impact := by_agent.get(record.call.stream.agent))
            and impact.toll.failed > len(impact.toll.ids)
            and record.call.stream.tool in impact.toll.tools
            and record.verdict.reason in impact.toll.reasons
        )
    ]
    lines = ["", *records.calls_table(found[-_SHOWN_FAILURES:], now)] if found else []
    if len(found) > _SHOWN_FAILURES:
        lines.append(f"and {len(found) - _SHOWN_FAILURES:,} earlier; see `logwatch calls --failed`")
    if redo := records.to_redo(found):
        more = "; `logwatch redo` lists them all" * (len(redo) > _SHOWN_FAILURES)
        lines += ["", f"{count(len(redo), 'request')} to redo{more}"]
        lines += records.redo_list(redo[-_SHOWN_FAILURES:], now, width)[:-1]
    return lines
