"""The user's plain rules, which learn nothing."""

from logwatch.calls import Call, Failure
from logwatch.config.detection import Limit
from logwatch.detect import silence
from logwatch.detect.incidents import Impact, short_id
from logwatch.detect.state import AgentState
from logwatch.text import count
from logwatch.times import span


def broken_by(limit: Limit, state: AgentState, call: Call, failure: Failure) -> str | None:
    """Count a failure. If it is one too many, say so in words."""
    if not (limit.failures and limit.within and limit.covers(call.stream.agent, call.stream.tool)):
        return None
    if limit.reason and failure.reason not in limit.reason:
        return None
    key = key_of(limit)
    times = [at for at in state.limits.pop(key, []) if abs(call.at - at) <= limit.within]
    if len(times) + 1 < limit.failures:
        state.limits[key] = [*times, call.at]
        return None
    return f"your rule is {count(limit.failures, 'failure')} in {span(limit.within)}"


def key_of(limit: Limit) -> str:
    return short_id(limit)


def last_call(limit: Limit, state: AgentState) -> float:
    """A tool that was never called is overdue from when the agent was first seen."""
    if not limit.tool:
        return state.last_at
    times = (tally.last_at for tool, tally in state.tools() if limit.covers_tool(tool))
    return max(times, default=state.first_at)


def tools_of(limit: Limit) -> str:
    return ", ".join(limit.tool)


def overdue(limit: Limit, agent: str, last_at: float, now: float) -> Impact:
    note = f"your rule is a call every {span(limit.every or 0)}"
    impact = silence.impact_of(agent, last_at, now, note)
    impact.severity, impact.integration = limit.severity, tools_of(limit)
    impact.tool = impact.integration or None
    return impact
