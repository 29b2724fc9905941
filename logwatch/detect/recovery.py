"""When failing calls may be declared over: on successes, never because calls stopped."""

from math import log

from logwatch.detect import loop
from logwatch.detect.incidents import Impact
from logwatch.times import DAY, HOUR, MINUTE

HOLD = 30 * MINUTE
LONGEST_HOLD = 6 * HOUR
DOUBT = 0.002  # the chance that luck ends an incident
FEWEST, MOST = 3, 100


def hold_after(calm: float) -> float:
    """A problem that came back after this much calm must stay away twice as long."""
    return min(max(2 * calm, HOLD), LONGEST_HOLD) if calm < DAY else HOLD


def is_over(impact: Impact, now: float) -> bool:
    calm = now - impact.last_at
    if impact.kind == "loop":
        return calm >= loop.PAUSE
    if not impact.proof or calm < impact.hold:
        return False
    if impact.failed == impact.calls and (impact.all_or_nothing or calm >= LONGEST_HOLD):
        return True
    share = impact.failed / (impact.calls + 1)
    # Each failure so far gave luck another try.
    needed = log(DOUBT / impact.failed) / log(1 - share)
    return impact.successes >= min(max(needed, FEWEST), MOST)
