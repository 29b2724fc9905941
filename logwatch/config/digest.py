"""When a route gets its digest."""

from datetime import datetime, time, timedelta
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from logwatch.times import local

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def parse_clock(text: str) -> time:
    try:
        return time.fromisoformat(text.strip().zfill(len("09:00"))).replace(tzinfo=None)
    except ValueError:
        raise ValueError(f"{text!r} is not a time of day; write it as 08:30 or 17:00") from None


class Schedule(Struct):
    shorthand: ClassVar[str] = "every"
    every: Literal["daily", "weekly", Weekday]  # weekly means Monday
    at: Annotated[time, parse_clock] = time(8)

    def latest(self, now: float) -> float:
        """The last time that it was due, by the wall clock, whatever summer time does."""
        day, days = local(now).date(), 1
        if self.every != "daily":
            weekday = 0 if self.every == "weekly" else get_args(Weekday).index(self.every)
            day, days = day - timedelta((day.weekday() - weekday) % 7), 7
        moment = datetime.combine(day, self.at)
        return (moment - timedelta(days if moment.timestamp() > now else 0)).timestamp()
