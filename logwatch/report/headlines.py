"""Says in one line how things stand, for every format."""

from collections import Counter

from logwatch.report.shapes import Concern, FailureGroup, Summary
from logwatch.report.work import claimed, to_redo
from logwatch.text import count
from logwatch.times import clock_time, local, span


def verdict(summary: Summary) -> tuple[str, str]:
    """As a word for programs, and as a phrase. Only calls that were read can make it `ok`."""
    totals, troubles, work = summary.totals, summary.coverage.troubles, summary.work
    lasting = sum(c.state == "open" and c.severity != "info" for c in summary.attention)
    recovering = sum(concern.state == "recovering" for concern in summary.attention)
    hidden = sum(agent.state == "not_visible" for agent in summary.agents)
    others = other_failures(summary)
    no_model = not totals.calls and any(
        each.kind == "model" and each.failed > each.recovered for each in summary.failures
    )
    remarks = {
        count(lasting, "open incident"): lasting,
        f"{count(recovering, 'incident')} recovering": recovering,
        to_redo(work.recent): work.recent,
        f"{count(work.older, 'older request')} to redo": work.older,
        f"{count(len(troubles), 'source')} unreadable": troubles,
        f"{count(hidden, 'agent')} not visible": hidden,
        "model requests failing": no_model,
    }
    phrase = ", ".join(text for text, applies in remarks.items() if applies)
    if troubles and not (totals.calls or summary.failures or work.recent):
        return "could_not_tell", "could not tell, as nothing was read"
    if lasting or work.recent or work.older or no_model:
        return "attention", phrase
    if troubles or hidden:
        return "could_not_tell", phrase
    if not totals.calls:
        return "no_calls", "; ".join(["no tool calls to judge", *others])
    if totals.failed or others:
        failed = [f"{totals.failed:,} of {count(totals.calls, 'call')} failed"] * bool(
            totals.failed
        )
        return "ok", "; ".join([phrase or "nothing urgent", *failed, *others])
    return "ok", phrase or f"no failure in {count(totals.calls, 'call')}"


def other_failures(summary: Summary) -> list[str]:
    """What the totals of tool calls leave out."""
    kinds = Counter[str]()
    for each in summary.failures:
        kinds[each.kind] += each.failed
    nouns = {
        "model": ("failed model request", ""),
        "unanswered": ("unanswered call", ""),
        "unbacked": ("claim with no call", "claims with no call"),
    }
    return [count(kinds[kind], *noun) for kind, noun in nouns.items() if kinds[kind]]


def period(summary: Summary) -> str:
    since, until, now = summary.since, summary.until, summary.now
    if until:
        return f"{clock_time(since, now) if since else 'all'} to {clock_time(until, now)}"
    return f"last {span(now - since)} (to {local(now):%H:%M %Z})" if since else "all time"


def work_line(concern: Concern) -> str:
    claims = claimed(concern.to_redo, concern.phantoms)
    return f"{concern.to_redo:,} to redo{claims}: `{concern.command}`"


def subject_of(group: FailureGroup) -> str:
    label = {"model": "model: {}", "unbacked": "no call to {}"}.get(group.kind, "{}")
    return label.format(group.tool)


def cause_of(group: FailureGroup) -> str:
    reason = group.reason.replace("_", " ")
    return f"{group.status} {reason}" if group.status else reason
