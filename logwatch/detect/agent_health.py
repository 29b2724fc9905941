"""Which zero is it? No failures can mean six things, and only two of them are good."""

from typing import Literal

from msgspec import Struct

from logwatch.detect.explain import describe
from logwatch.detect.monitor import Monitor
from logwatch.detect.stopped.agents import Silence
from logwatch.text import count, percent
from logwatch.times import DAY, WEEK, span

ZeroKind = Literal["healthy", "idle", "quiet", "suspicious", "unproven", "unreadable"]

_BY_DETECTOR: dict[str, ZeroKind] = {
    "blind": "unreadable",
    "silence": "quiet",
    "jobs": "quiet",
    "zero_errors": "suspicious",
    "integrations": "suspicious",
}


class Zero(Struct):
    kind: ZeroKind
    sentence: str


def which_zero(monitor: Monitor, agent: str, now: float, since: float | None = None) -> Zero:
    """What it means if the agent shows no failure after `since`, by default in a day."""
    if agent in monitor.clock.unseen:
        return Zero("unreadable", "its transcripts cannot be read")
    impacts = [impact for impact in monitor.ledger.impacts() if impact.agent == agent]
    for detector, zero in _BY_DETECTOR.items():
        for impact in impacts:
            if impact.detector == detector:
                words = describe(impact, now)
                return Zero(zero, f"{words.headline}: {words.figures}")
    if not (baseline := monitor.baselines.of.get(agent)) or not baseline.last_at:
        return Zero("unproven", "no call seen yet")
    if baseline.last_at < (now - DAY if since is None else since):
        quiet = f"no calls for {span(now - baseline.last_at)}"
        rhythm = monitor.detectors[Silence.name].states.get(agent)
        if rhythm and rhythm.missed_after == baseline.last_sign:
            return Zero("quiet", f"{quiet}, though it used to be busy")
        if baseline.last_at - baseline.first_at < WEEK:
            return Zero("idle", f"{quiet}; too little history to know its rhythm")
        return Zero("idle", f"{quiet}, which is not unusual for it")
    tallies = [tally for _, tally in baseline.tools()]
    if not any(tally.last_failure for tally in tallies):
        calls = count(sum(tally.good for tally in tallies), "call")
        return Zero("unproven", f"never seen to fail in {calls}, so its errors may not show")
    usual = baseline.usual_rate()
    return Zero(
        "healthy", "its failures do show" + (f", usually {percent(usual)}" if usual else "")
    )
