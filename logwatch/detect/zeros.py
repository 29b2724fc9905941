"""Which zero is it? No failures can mean six things, and only two of them are good."""

from typing import Literal

from msgspec import Struct

from logwatch.detect.explain import figures, headline
from logwatch.detect.incidents import Impact
from logwatch.detect.state import AgentState, usual_rate
from logwatch.text import count, percent
from logwatch.times import WEEK, span

ZeroKind = Literal["healthy", "idle", "quiet", "suspicious", "unproven", "unreadable"]

_BY_INCIDENT: dict[str, ZeroKind] = {
    "blind": "unreadable",
    "silence": "quiet",
    "zero_errors": "suspicious",
}


class Zero(Struct):
    kind: ZeroKind
    sentence: str


def which_zero(state: AgentState | None, impacts: list[Impact], since: float, now: float) -> Zero:
    """What it means that an agent, with these open impacts, shows no failure after `since`."""
    for kind, zero in _BY_INCIDENT.items():
        for impact in impacts:
            if impact.kind == kind:
                return Zero(zero, f"{headline(impact)}: {figures(impact)}")
    if state is None:
        return Zero("unproven", "no call seen yet")
    if state.last_at < since:
        quiet = f"no calls for {span(now - state.last_at)}"
        if state.missed_after == state.last_at:
            return Zero("quiet", f"{quiet}, though it used to be busy")
        if state.last_at - state.first_at < WEEK:
            return Zero("idle", f"{quiet}; too little history to know its rhythm")
        return Zero("idle", f"{quiet}, which is not unusual for it")
    tallies = [tally for _, tally in state.tools()]
    if not any(tally.last_failure for tally in tallies):
        calls = count(sum(tally.good for tally in tallies), "call")
        return Zero("unproven", f"never seen to fail in {calls}, so its errors may not show")
    usual = usual_rate(tallies)
    return Zero(
        "healthy", "its failures do show" + (f", usually {percent(usual)}" if usual else "")
    )
