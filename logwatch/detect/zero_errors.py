"""Calls go on but the usual failures do not, or they are no longer flagged."""

from math import log1p

from logwatch.calls import Call
from logwatch.detect.incidents import Impact
from logwatch.detect.priors import WORKSPACE
from logwatch.detect.state import AgentState, Integration
from logwatch.times import HOUR, WEEK

SURPRISE = 14  # luck explains such a stretch once in e**14 times
LEAST_FAILURES = 15  # before they count as usual
LEAST_TIME = 6 * HOUR  # one easy task is no news
NEW_NORMAL = WEEK
FLAG_RUN = 8


def find_absence(agent: str, integration: Integration, now: float, caution: float) -> Impact | None:
    whole = integration.whole
    clean = whole.good - integration.clean_from
    if clean < SURPRISE or whole.last_success - whole.last_failure < LEAST_TIME:
        return None
    failures = sum(cause.learned for cause in whole.causes.values())
    earlier = max(whole.calls - clean, 1)
    # The chance of no failure, allowing for the usual rate being only an estimate.
    if failures < LEAST_FAILURES or failures * log1p(clean / earlier) < SURPRISE * caution:
        return None
    impact = _impact(agent, integration, whole.last_failure, now)
    impact.calls, impact.usual = clean, min(whole.failed / earlier, 1)
    expected = round(clean * impact.usual)
    impact.note = f"{clean:,} calls and no failure, where {expected:,} were expected"
    return impact


def accept(impact: Impact, state: AgentState) -> None:
    """A tool that was mended fails no more, and that is its normal from now on."""
    impact.note += "; that now counts as normal"
    if not impact.unflagged and (integration := state.integrations.get(impact.integration)):
        for tally in integration.tallies():
            tally.failed = 0
            tally.causes.clear()


def find_hiding(integration: Integration, call: Call, caution: float) -> Impact | None:
    """Takes the first failure of each turn."""
    if call.flagged:
        if integration.unflagged_run:
            integration.flagged_run = integration.unflagged_run = 0
        integration.flagged_run += 1
        return None
    integration.unflagged_run += 1
    flagged, unflagged = integration.flagged_run, integration.unflagged_run
    if min(flagged, unflagged) < FLAG_RUN * caution:
        return None
    integration.flagged_run = 0
    impact = _impact(call.stream.agent, integration, call.at, call.at)
    impact.severity, impact.reason = "warning", "errors_hidden"
    impact.failed = impact.unflagged = unflagged
    impact.note = (
        f"the last {unflagged} failures were not flagged; the {flagged:,} before them were"
    )
    return impact


def _impact(agent: str, integration: Integration, since: float, now: float) -> Impact:
    tools = integration.tools
    lead = max(tools, key=lambda tool: tools[tool].failed)
    return Impact(
        agent=agent,
        kind="zero_errors",
        severity="info",
        since=since,
        last_at=now,
        integration=integration.name,
        tool=lead,
        lenient=integration.name == WORKSPACE,
        tools={name: 0 for name, tally in tools.items() if tally.failed} or {lead: 0},
    )
