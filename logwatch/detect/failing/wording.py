"""Failing calls in plain words."""

from logwatch.detect.priors import SCHEDULED
from logwatch.detect.protocol import Description
from logwatch.incidents.incident import Impact
from logwatch.rulebook.book import lasting_fixes
from logwatch.text import count, percent
from logwatch.times import span

# The remedies whose reason alone would mislead.
_TELLING = {
    "approval_pending": "waiting for exec approval",
    "exec_denied": "blocked by exec approval",
    "model_empty_reply": "empty replies",
    "context_overflow": "context overflow",
    "mcp_session_lost": "session lost",
    "channel_unlinked": "channel not linked",
    "disk_full": "disk full",
}
_OF_A_SESSION = ("broken_history", "context_overflow", "model_refuses_content")


def describe(impact: Impact) -> Description:
    toll, what = impact.toll, subject(impact)
    reason = _TELLING.get(toll.remedy or "", impact.reason)
    cause = " ".join(str(part) for part in (toll.status, reason) if part).replace("_", " ")
    if impact.setting == "unbacked":
        claims = f"{count(toll.phantoms, 'claim')} of work with no tool call behind it"
        return Description("said it had done what no call did", claims, "", impact.reason or "")
    headline = {
        "phantom": f"{what} failed ({cause}), but success was claimed",
        "loop": f"{what} stuck in a loop ({cause})",
    }.get(impact.kind, f"{what} failing ({cause})")
    if impact.job:
        headline = f"job {impact.job}: {headline}"
    elif impact.conversation:
        headline = f"one session fails on every message ({cause})"
    works = "work" if impact.of_model or len(toll.integrations) > 1 else "works"
    ending = f"{what} no longer loops" if impact.kind == "loop" else f"{what} {works} again"
    is_mild_spike = impact.kind == "spike" and impact.severity != "critical"
    is_mild_spike &= not (impact.job or impact.conversation)
    runbook = "loop" if impact.kind == "loop" else impact.reason or impact.kind
    if impact.conversation and toll.remedy not in _OF_A_SESSION:
        runbook = "stuck_session"
    elif impact.job and toll.remedy == "approval_pending":
        runbook = "job_approval"
    fixes = ["spike"] * is_mild_spike + lasting_fixes(toll.unflagged, toll.phantoms)
    return Description(headline, _figures(impact), ending, runbook, fixes)


def subject(impact: Impact) -> str:
    """What is failing: one tool, or the integration when several of its tools are."""
    tools, others = impact.toll.tools, len(impact.toll.integrations) - 1
    if impact.of_model:
        return f"model requests to {impact.integration}"
    if others > 0:
        noun = "other host" if impact.setting == "host" else "other service"
        return f"{impact.integration} and {count(others, noun)}"
    if impact.setting in ("job", "program"):
        return impact.integration.removesuffix(SCHEDULED if impact.job else "")
    if len(tools) > 1 or not impact.tool:
        return ", ".join(tools) if impact.lenient and len(tools) < 4 else impact.integration
    if impact.lenient or impact.integration in impact.tool:
        return impact.tool
    return f"{impact.tool} to {impact.integration}"


def _figures(impact: Impact) -> str:
    """As in "18 of 40 calls failed in 15 min, usually 2%"."""
    toll = impact.toll
    words = (
        f"{toll.failed:,} of {count(toll.calls, 'request' if impact.of_model else 'call')} failed"
    )
    if impact.last_at - impact.since >= 1:
        words += f" in {span(impact.last_at - impact.since)}"
    if impact.conversation:
        words += f", in {impact.conversation}"
    elif toll.usual is not None and not impact.job:
        words += f", usually {percent(toll.usual)}"
    if impact.model:
        words += f"; it now runs on {impact.model}"
    return f"{words}; {impact.note}" if impact.note else words
