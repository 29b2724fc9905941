"""When an agent usually works, and so whether a quiet stretch is out of the ordinary.

The stretch is laid over the same hours of earlier days and weeks. That needs no time zone, calendar
or working hours, and a rush counts no more than steady work.
"""

from functools import reduce
from operator import and_

from msgspec import Struct

from logwatch.times import DAY, HOUR, MINUTE, span

SLOT = 15 * MINUTE
SLOTS_A_DAY = DAY // SLOT
MAX_SLOTS = 35 * SLOTS_A_DAY
MISSED_SLOTS = 12
LATENESS = 2 * HOUR
# Summer time moves people and jobs by an hour, in their own zone, which need not be this host's.
# So a stretch is a silence only if it would be one an hour earlier and an hour later too.
_SHIFTS = (0, HOUR // SLOT, -HOUR // SLOT)


class Rhythm(Struct):
    slot: int  # the quarter of an hour of the latest activity
    active: bytearray  # 1 for each quarter of an hour with activity; the last is `slot`
    missed_after: float | None = None  # the latest activity before a silence that was reported

    def mark(self, at: float) -> None:
        slot = int(at // SLOT)
        if slot > self.slot:
            self.active += bytes(min(slot - self.slot, MAX_SLOTS))
            del self.active[:-MAX_SLOTS]
            self.slot = slot
        if self.slot - slot < len(self.active):
            self.active[slot - self.slot - 1] = 1

    def rewind(self, now: float) -> None:
        """Forget the activity that a clock which ran ahead has dated after `now`."""
        ahead = self.slot - int(now // SLOT)
        if ahead > 0:
            self.active = self.active[:-ahead] or bytearray(1)
            self.slot -= ahead

    def missed(self, now: float, caution: float) -> str | None:
        """If the quiet since the latest activity is out of the ordinary, what is usual instead."""
        quiet = int(now // SLOT) - self.slot - 1
        overdue = quiet - LATENESS * caution / SLOT
        if overdue < 1:
            return None
        if all(self._usually_active(quiet, s) >= MISSED_SLOTS * caution for s in _SHIFTS):
            busy = span(self._usually_active(quiet, 0) * SLOT)
            return f"at these hours it is usually busy for {busy}"
        return "it usually runs on a schedule" if self._missed_schedule(int(overdue)) else None

    def _usually_active(self, quiet: int, shift: int) -> int:
        """In how many of the `quiet` slots after its end this rhythm expects activity."""
        weeks = self._earlier(quiet, shift, range(7, 29, 7))
        if not weeks:
            return 0
        expected = _median(weeks)
        # A week or two may have been unusual, so the last days have to agree.
        if len(weeks) < 3 and (days := self._earlier(quiet, shift, range(1, 8))):
            return min(expected, _median(days))
        return expected

    def _earlier(self, quiet: int, shift: int, days_ago: range) -> list[int]:
        known = len(self.active)
        starts = (known - days * SLOTS_A_DAY for days in days_ago)
        return [
            self.active.count(1, max(start + shift, 0), start + shift + quiet)
            for start in starts
            if start >= 0 and start + quiet <= known
        ]

    def _missed_schedule(self, overdue: int) -> bool:
        """Whether nearly all activity repeats to the slot, and one such slot has gone by."""
        active, days, hour = self.active, len(self.active) // SLOTS_A_DAY, HOUR // SLOT
        # Before a whole week is known, only work around the clock is sure to go on at the weekend.
        if days < 7 and bytes(3 * hour) in active:
            return False
        for length, periods in ((SLOTS_A_DAY, min(days, 7)), (7 * SLOTS_A_DAY, min(days // 7, 3))):
            if periods < 2:
                continue
            recent = active[-periods * length :]
            copies = [recent[start : start + length] for start in range(0, len(recent), length)]
            always = reduce(and_, map(int.from_bytes, copies)).to_bytes(length)
            # What was due in the first hour may have been done already, an hour early.
            is_due = 1 in always[:overdue] and 1 in always[hour : hour + overdue]
            if is_due and always.count(1) >= 0.9 * recent.count(1) / periods:
                return True
        return False


def _median(counts: list[int]) -> int:
    return sorted(counts)[(len(counts) - 1) // 2]
