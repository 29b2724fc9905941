"""When failing calls are over. Only successes resolve them; if calls merely stop, they lapse."""

from math import log

from logwatch.detect.failing import repeats
from logwatch.incidents.incident import Closure, Impact
from logwatch.times import DAY, HOUR, MINUTE

HOLD = 30 * MINUTE
LONGEST_HOLD = 6 * HOUR
DOUBT = 0.002  # the chance that luck ends an incident
FEWEST, MOST = 3, 100
LAPSE = 3 * DAY  # outlasts a weekend
SLIP_LAPSE = DAY  # for what names no real tool, and so can never be seen to work


def hold_after(calm: float) -> float:
    """A problem that came back after this much calm must stay away twice as long."""
    return min(max(2 * calm, HOLD), LONGEST_HOLD) if calm < DAY else HOLD


def closure(impact: Impact, now: float) -> Closure | None:
    calm = now - impact.last_at
    if _has_recovered(impact, calm):
        return "resolved"
    if calm > (SLIP_LAPSE if impact.setting in ("invented", "unbacked") else LAPSE):
        return "resolved" if impact.recovery.proof else "lapsed"
    return None


def _has_recovered(impact: Impact, calm: float) -> bool:
    toll, recovery = impact.toll, impact.recovery
    if impact.kind == "loop":
        return calm >= repeats.PAUSE
    # One host that is back says little of the others, though some may never be called again.
    if not recovery.proof or calm < (LONGEST_HOLD if recovery.unproven else recovery.hold):
        return False
    if toll.failed == toll.calls and (recovery.all_or_nothing or calm >= LONGEST_HOLD):
        return True
    share = toll.failed / (toll.calls + 1)
    # Each failure so far gave luck another try.
    needed = log(DOUBT / toll.failed) / log(1 - share)
    return recovery.successes >= min(max(needed, FEWEST), MOST)
