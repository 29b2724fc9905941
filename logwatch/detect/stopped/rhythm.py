"""When something usually happens, and so whether a quiet stretch is out of the ordinary.

The stretch is laid over the same hours of earlier days and weeks. That needs no time zone, calendar
or working hours, and a rush counts no more than steady work.
"""

from functools import reduce
from itertools import pairwise
from operator import and_

from msgspec import Struct

from logwatch.times import DAY, HOUR, MINUTE, span

SLOT = 15 * MINUTE
SLOTS_A_DAY = DAY // SLOT
MAX_SLOTS = 35 * SLOTS_A_DAY
MISSED_SLOTS = 12
LATENESS = 2 * HOUR
ON_SCHEDULE = "it usually runs on a schedule"
LEAST_RUNS = 5
# A job that is not on record may only have been moved, to any hour of its day.
JOB_LATENESS = 3 * HOUR, 22 * HOUR
# Summer time moves people and jobs by an hour, in their own zone, which need not be this host's.
# So a stretch is a silence only if it would be one an hour earlier and an hour later too.
_SHIFTS = (0, HOUR // SLOT, -HOUR // SLOT)


class Rhythm(Struct):
    slot: int  # the quarter of an hour of the latest activity
    active: bytearray  # 1 for each quarter of an hour with activity; the last is `slot`
    missed_after: float | None = None  # the latest activity before a silence that was reported

    @classmethod
    def begun_at(cls, at: float) -> "Rhythm":
        return cls(int(at // SLOT), bytearray(1))

    def mark(self, at: float, is_telling: bool = True) -> None:
        """Any activity ends a quiet stretch, but not all of it gives reason to expect more."""
        slot = int(at // SLOT)
        if slot > self.slot:
            self.missed_after = None
            self.active += bytes(min(slot - self.slot, MAX_SLOTS))
            del self.active[:-MAX_SLOTS]
            self.slot = slot
        if is_telling and self.slot - slot < len(self.active):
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
        enough = MISSED_SLOTS * caution
        if quiet >= enough and all(self._usually_active(quiet, s) >= enough for s in _SHIFTS):
            busy = span(self._usually_active(quiet, 0) * SLOT)
            return f"at these hours it is usually busy for {busy}"
        return ON_SCHEDULE if self._missed_schedule(int(overdue)) else None

    def missed_run(self, now: float, caution: float) -> bool:
        """For a job, of which only the starts are marked."""
        quiet, (least, most) = int(now // SLOT) - self.slot, JOB_LATENESS
        if quiet * SLOT <= least * caution:
            return False
        starts = [slot for slot, is_start in enumerate(self.active) if is_start]
        if len(starts) < LEAST_RUNS or quiet > MAX_SLOTS:
            return False
        gaps = sorted(later - earlier for earlier, later in pairwise(starts))
        usual = _median(gaps)
        overdue = int(quiet - min(max(4 * usual * SLOT, least), most) * caution / SLOT)
        if overdue < usual:
            return False
        # Until it has seen a weekend, a job may well rest on one.
        is_young = len(self.active) < 7 * SLOTS_A_DAY
        longest = max(gaps[-1], 3 * SLOTS_A_DAY * is_young)
        is_steady = sum(abs(gap - usual) <= 1 + usual / 20 for gap in gaps) >= 0.7 * len(gaps)
        return (is_steady and overdue >= longest) or self._missed_schedule(overdue)

    def outlasts_a_day_off(self, now: float) -> bool:
        """Whether the quiet stretch has taken more than a busy day holds."""
        usual = self._usually_active(int(now // SLOT) - self.slot - 1, 0)
        return usual >= self._busy_day() + MISSED_SLOTS

    def was_cut_off(self) -> bool:
        """Whether it stopped in the middle of its work, which no day off does."""
        end = (self.slot + 1) * SLOT
        before = self.active_since(end - 3 * HOUR)
        is_as_usual = before >= max(3, self.usually_active_between(end - 3 * HOUR, end) / 2)
        return is_as_usual and self.usually_active_between(end, end + 4 * HOUR) >= MISSED_SLOTS / 2

    def is_sparse(self) -> bool:
        """What is used for only an hour or two a day skips days without a reason."""
        return self._busy_day() < MISSED_SLOTS

    def active_since(self, since: float) -> int:
        after = self.slot - int(since // SLOT)
        return self.active[-after:].count(1) if after > 0 else 0

    def usually_active_between(self, since: float, until: float) -> int:
        """Also for a stretch in which it was active."""
        shift, length = int(since // SLOT) - self.slot, int((until - since) // SLOT)
        return _median(self._earlier(length, shift, range(7, 29, 7)) or [0])

    def _busy_day(self) -> int:
        """The active slots of a day at the upper quartile of the last two weeks."""
        ends = range(len(self.active), 0, -SLOTS_A_DAY)[:14]
        days = sorted(self.active.count(1, max(end - SLOTS_A_DAY, 0), end) for end in ends)
        return days[len(days) * 3 // 4]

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
            self.active.count(1, max(start + shift, 0), max(start + shift + quiet, 0))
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
