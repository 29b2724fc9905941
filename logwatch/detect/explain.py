"""Puts an impact into plain words, the same for every command and every destination."""

from typing import TYPE_CHECKING

from logwatch.calls import SCHEDULED
from logwatch.detect.incidents import FAILING, Impact
from logwatch.text import count, percent
from logwatch.times import span

if TYPE_CHECKING:
    from logwatch.rulebook.book import Advice, Rulebook


def subject(impact: Impact) -> str:
    """What is failing: one tool, or the integration when several of its tools are."""
    if impact.of_model:
        return f"model requests to {impact.integration}"
    if impact.integration.endswith(SCHEDULED):
        return impact.integration
    if len(impact.tools) > 1 or not impact.tool:
        return (
            ", ".join(impact.tools)
            if impact.lenient and len(impact.tools) < 4
            else impact.integration
        )
    if impact.lenient or impact.integration in impact.tool:
        return impact.tool
    return f"{impact.tool} to {impact.integration}"


def headline(impact: Impact) -> str:
    """The problem in a few words, without the agent's name."""
    cause = " ".join(str(part) for part in (impact.status, impact.reason) if part)
    what, cause = subject(impact), cause.replace("_", " ")
    if impact.kind == "blind":
        return "tool calls not visible for this agent" if impact.reason else "cannot be read"
    if impact.kind == "zero_errors":
        return f"{what} {'stopped flagging its errors' if impact.reason else 'no longer fails'}"
    return {
        "spike": f"{what} failing ({cause})",
        "phantom": f"{what} failed ({cause}), but success was claimed",
        "loop": f"{what} stuck in a loop ({cause})",
        "silence": f"{what} not called" if what else "gone quiet",
    }[impact.kind]


def figures(impact: Impact) -> str:
    """The evidence: "18 of 40 calls failed in 15 min, usually 2%"."""
    if impact.kind == "silence":
        return f"nothing for {span(impact.quiet_for)}; {impact.note}"
    if impact.kind not in FAILING:
        return impact.note
    words = f"{impact.failed:,} of {count(impact.calls, 'request' if impact.of_model else 'call')}"
    words += " failed"
    if impact.last_at - impact.since >= 1:
        words += f" in {span(impact.last_at - impact.since)}"
    if impact.usual is not None:
        words += f", usually {percent(impact.usual)}"
    if impact.phantoms:
        words += f"; success was claimed over {impact.phantoms:,}"
    return f"{words}; {impact.note}" if impact.note else words


def advice(impact: Impact, rulebook: "Rulebook") -> "Advice":
    """The runbook, with the likely fix first and the lasting fixes last."""
    topic = "loop" if impact.kind == "loop" else impact.reason or impact.kind
    lasting = {
        "spike": impact.kind == "spike" and impact.severity != "critical",
        "unflagged": impact.kind in FAILING and impact.unflagged,
        "phantom": impact.phantoms,
    }
    also = [name for name, applies in lasting.items() if applies]
    found = rulebook.advice(topic, impact.agent, impact.tool or "", impact.integration, also)
    if impact.cure:
        found.steps = [f"{impact.cure[:1].upper()}{impact.cure[1:]}.", *found.steps[1:]]
    return found


def likely_fix(impact: Impact, rulebook: "Rulebook") -> str:
    return advice(impact, rulebook).steps[0]
