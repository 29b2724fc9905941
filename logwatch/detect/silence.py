"""An agent that is quiet when its own rhythm says it should not be.

The quiet stretch is laid over the same hours of earlier days and weeks. That needs no time zone,
calendar or working hours, and a rush counts no more than steady work.
"""

from functools import reduce
from operator import and_

from logwatch.detect.incidents import Impact
from logwatch.detect.state import AgentState
from logwatch.times import DAY, HOUR, MINUTE

SLOT = 15 * MINUTE
SLOTS_A_DAY = DAY // SLOT
MAX_SLOTS = 35 * SLOTS_A_DAY
MISSED_SLOTS = 12
LATENESS = 2 * HOUR  # lets a scheduled job follow a change to summer time


def mark_active(state: AgentState, at: float) -> None:
    slot = int(at // SLOT)
    if slot > state.slot:
        state.rhythm += bytes(min(slot - state.slot, MAX_SLOTS))
        del state.rhythm[:-MAX_SLOTS]
        state.slot = slot
    if state.slot - slot < len(state.rhythm):
        state.rhythm[slot - state.slot - 1] = 1


def rewind(state: AgentState, now: float) -> None:
    """Forget the activity that a clock which ran ahead has dated after `now`."""
    ahead = state.slot - int(now // SLOT)
    if ahead > 0:
        state.rhythm = state.rhythm[:-ahead] or bytearray(1)
        state.slot -= ahead
    state.first_at, state.last_at = min(state.first_at, now), min(state.last_at, now)


def find(agent: str, state: AgentState, now: float, caution: float) -> Impact | None:
    quiet = int(now // SLOT) - state.slot - 1
    overdue = quiet - LATENESS * caution / SLOT
    if overdue < 1:
        return None
    expected = _usually_active(state.rhythm, quiet)
    if expected >= MISSED_SLOTS * caution:
        usually = f"it usually works in {expected} of the first {quiet} quarter hours"
    elif _missed_schedule(state.rhythm, int(overdue)):
        usually = "it usually runs on a schedule"
    else:
        return None
    return impact_of(agent, state.last_at, now, usually)


def impact_of(agent: str, since: float, now: float, note: str) -> Impact:
    return Impact(
        agent=agent,
        kind="silence",
        severity="warning",
        since=since,
        last_at=now,
        quiet_for=now - since,
        note=note,
    )


def _usually_active(rhythm: bytearray, quiet: int) -> int:
    """In how many of the `quiet` slots after its end this rhythm leads one to expect activity."""
    weeks = _earlier(rhythm, quiet, range(7, 29, 7))
    if not weeks:
        return 0
    expected = _median(weeks)
    # A week or two may have been unusual, so the last days have to agree.
    if len(weeks) < 3 and (days := _earlier(rhythm, quiet, range(1, 8))):
        return min(expected, _median(days))
    return expected


def _median(counts: list[int]) -> int:
    return sorted(counts)[(len(counts) - 1) // 2]


def _earlier(rhythm: bytearray, quiet: int, days_ago: range) -> list[int]:
    starts = (len(rhythm) - days * SLOTS_A_DAY for days in days_ago)
    return [rhythm.count(1, s, s + quiet) for s in starts if s >= 0 and s + quiet <= len(rhythm)]


def _missed_schedule(rhythm: bytearray, overdue: int) -> bool:
    """Whether nearly all activity repeats to the slot, and one such slot has gone by."""
    days = len(rhythm) // SLOTS_A_DAY
    # Before a whole week is known, only work around the clock is sure to go on at the weekend.
    if days < 7 and bytes(3 * HOUR // SLOT) in rhythm:
        return False
    for length, periods in ((SLOTS_A_DAY, min(days, 7)), (7 * SLOTS_A_DAY, min(days // 7, 3))):
        if periods < 2:
            continue
        recent = rhythm[-periods * length :]
        copies = [recent[start : start + length] for start in range(0, len(recent), length)]
        always = reduce(and_, map(int.from_bytes, copies)).to_bytes(length)
        if 1 in always[:overdue] and always.count(1) >= 0.9 * recent.count(1) / periods:
            return True
    return False
