"""The user's plain rules of so many failures within a time, which learn nothing."""

from logwatch.config.detection import Limit
from logwatch.incidents.incident import short_id
from logwatch.model import Call, Verdict
from logwatch.text import count
from logwatch.times import span

Counted = dict[str, list[float]]  # for each rule, the times of the failures that it counts


def broken_by(limit: Limit, counted: Counted, call: Call, verdict: Verdict) -> str | None:
    """Count a failure. If it is one too many, say so in words."""
    if not (limit.failures and limit.within and limit.covers(call.stream.agent, call.stream.tool)):
        return None
    if limit.reason and verdict.reason not in limit.reason:
        return None
    key = short_id(limit)
    times = [at for at in counted.pop(key, []) if abs(call.at - at) <= limit.within]
    if len(times) + 1 < limit.failures:
        counted[key] = [*times, call.at]
        return None
    return f"your rule is {count(limit.failures, 'failure')} in {span(limit.within)}"
