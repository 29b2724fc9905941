"""Picks out what needs a person, and says how things stand in one line."""

from msgspec.structs import replace

from logwatch.detect import explain
from logwatch.incidents.incident import FAILING, Incident
from logwatch.model import RANK
from logwatch.report.figures import Cause, Concern, Summary
from logwatch.rulebook.book import Rulebook
from logwatch.text import count
from logwatch.times import clock_time, local, span


def attention(
    incidents: list[Incident], causes: list[Cause], rulebook: Rulebook, now: float
) -> list[Concern]:
    """A phantom still needs attention when its incident is over: the work is not done."""
    concerns, covered = [], set()
    for incident in incidents:
        lead = incident.lead
        for impact in incident.impacts:
            covered |= {
                (impact.agent, t, r) for t in impact.toll.tools for r in impact.toll.reasons
            }
        if lead.kind == "blind":
            continue  # shown with what was read
        headline, detail = explain.headline(lead), explain.figures(lead, now)
        if lead.kind in FAILING:
            # The phantoms get a line of their own.
            headline = explain.headline(
                replace(lead, kind="loop" if lead.kind == "loop" else "spike")
            )
            detail += "; not flagged" if lead.toll.unflagged == lead.toll.failed else ""
        detail = f"since {clock_time(lead.since, now)}: {detail}"
        phantoms = sum(impact.toll.phantoms for impact in incident.impacts)
        fix = explain.advice(lead, rulebook).steps[0]
        concerns.append(
            Concern(incident.id, incident.agents, lead.severity, phantoms, headline, detail, fix)
        )
    for cause in causes:
        if cause.phantom and (cause.agent, cause.tool, cause.reason) not in covered:
            concerns.append(_past_phantoms(cause, now))
        if cause.unsafe_retries:
            concerns.append(_unsafe_retries(cause, rulebook, now))
    return sorted(concerns, key=lambda each: (not each.phantoms, -RANK[each.severity]))


def _past_phantoms(cause: Cause, now: float) -> Concern:
    headline = f"{cause.tool} failed ({cause_of(cause)})"
    detail = (
        f"last {clock_time(cause.last_at, now)}: {cause.failed:,} of {count(cause.calls, 'call')}"
    )
    fix = cause.runbook[0]
    return Concern(cause.id, [cause.agent], "critical", cause.phantom, headline, detail, fix)


def _unsafe_retries(cause: Cause, rulebook: Rulebook, now: float) -> Concern:
    advice = rulebook.advice("unsafe_retry", cause.agent, cause.tool, cause.server)
    headline, actions = f"{cause.tool} {advice.title}", count(cause.unsafe_retries, "action")
    detail = f"last {clock_time(cause.last_at, now)}: {actions} may have happened twice"
    return Concern(cause.id, [cause.agent], advice.severity, 0, headline, detail, advice.steps[0])


def phantom_line(concern: Concern) -> str:
    times = count(concern.phantoms, "time")
    return f"the agent claimed success {times}; `logwatch redo` lists the work"


def cause_of(cause: Cause) -> str:
    reason = cause.reason.replace("_", " ")
    return f"{cause.status} {reason}" if cause.status else reason


def period(summary: Summary) -> str:
    since, until, now = summary.since, summary.until, summary.now
    if until:
        return f"{clock_time(since, now) if since else 'all'} to {clock_time(until, now)}"
    return f"last {span(now - since)} (to {local(now):%H:%M %Z})" if since else "all time"


def verdict(summary: Summary) -> tuple[str, str]:
    """As a word for programs, and as a phrase. Only calls that were read can make it `ok`."""
    totals, troubles = summary.totals, summary.coverage.troubles
    urgent = sum(concern.severity != "info" for concern in summary.attention)
    hidden = sum(agent.state == "not_visible" for agent in summary.agents)
    models = sum(c.failed - c.recovered for c in summary.causes if c.kind == "model")
    remarks = {
        count(totals.phantom, "phantom success", "phantom successes"): totals.phantom,
        f"{urgent} {'needs' if urgent == 1 else 'need'} attention": urgent,
        f"{count(len(troubles), 'source')} unreadable": troubles,
        f"{count(hidden, 'agent')} not visible": hidden,
        "model requests failing": models and not totals.calls,
    }
    phrase = ", ".join(text for text, applies in remarks.items() if applies)
    if troubles and not totals.calls and not summary.causes:
        return "could_not_tell", "could not tell, as nothing was read"
    if urgent or totals.phantom or (models and not totals.calls):
        return "attention", phrase
    if troubles or hidden:
        return "could_not_tell", phrase
    if not totals.calls:
        return "no_calls", "no tool calls to judge"
    if totals.failed:
        return "ok", f"nothing urgent; {totals.failed:,} of {count(totals.calls, 'call')} failed"
    return "ok", f"no failure in {count(totals.calls, 'call')}"
