"""Puts an impact into plain words, the same for every command and every destination."""

from typing import TYPE_CHECKING

from logwatch.detect.incidents import FAILING, Impact
from logwatch.text import count, percent
from logwatch.times import span

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook


def subject(impact: Impact) -> str:
    """What is failing: one tool, or the integration when several of its tools are."""
    if impact.of_model:
        return f"model requests to {impact.integration}"
    if len(impact.tools) > 1 or not impact.tool:
        return impact.integration
    if impact.integration in impact.tool:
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


def steps(impact: Impact, rulebook: "Rulebook") -> list[str]:
    """The whole runbook: the steps for the cause, then those for this kind of incident."""
    topics = [impact.reason] if impact.reason else []
    if impact.kind in FAILING or not topics:
        topics.append(impact.kind)
    if impact.phantoms and impact.kind != "phantom":
        topics.append("phantom")
    names = (impact.agent, impact.tool or "", impact.integration)
    advised = [step for topic in topics for step in rulebook.advice(topic, *names).steps]
    return [impact.cure, *advised] if impact.cure else advised


def likely_fix(impact: Impact, rulebook: "Rulebook") -> str:
    """The one step to show where there is no room for more. Runbooks put it second."""
    topic = "loop" if impact.kind == "loop" else impact.reason or impact.kind
    advice = rulebook.advice(topic, impact.agent, impact.tool or "", impact.integration)
    return impact.cure or advice.steps[:2][-1]
