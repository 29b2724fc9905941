"""Reads and writes times and durations. Times are seconds since the epoch."""

import re
from datetime import UTC, datetime, timedelta

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 7 * 86400
END_OF_TIME = 250_000_000_000.0  # the last years that datetime can write

_UNITS = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", MINUTE),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk week weeks", WEEK),
        ("mo month months", 30 * DAY),
        ("y year years", 365 * DAY),
    )
    for name in names.split()
}
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([A-Za-z]+) ?"


class AmbiguousDurationError(ValueError):
    """People write it for two lengths of time that lie far apart."""


def parse_duration(text: str) -> float:
    words = " ".join(text.split())
    amounts = re.findall(_AMOUNT, words) if re.fullmatch(f"(?:{_AMOUNT})+", words) else []
    sizes = [_UNITS.get(unit.lower(), 0) for _, unit in amounts]
    if not sizes or not all(sizes):
        raise ValueError(f"{text!r} is not a duration; give a number and a unit: 90m, 24h, 7d")
    for number, unit in amounts:
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number):
            cure = f"write {number.replace('.', '')} or {float(number):.2f}"
            raise AmbiguousDurationError(f"{text!r} may have thousands or a fraction; {cure}")
        if _may_be_months(unit, sizes):
            cure = f"write {number}min or {number}mo"
            raise AmbiguousDurationError(f"{text!r} may mean minutes or months; {cure}")
    seconds = sum(float(number) * size for (number, _), size in zip(amounts, sizes, strict=True))
    if not 1 <= seconds <= 100 * _UNITS["y"]:
        raise ValueError(f"{text!r} is out of range; give one second to 100 years")
    return seconds


def _may_be_months(unit: str, sizes: list[int]) -> bool:
    """As in 6M, 1y6m and 6m2w. Beside hours or seconds, as in 1H30M, it is minutes."""
    if unit not in ("m", "M") or HOUR in sizes or 1 in sizes:
        return False
    return unit == "M" or _UNITS["y"] in sizes or max(sizes[sizes.index(MINUTE) :]) > MINUTE


def parse_moment(text: str, now: float) -> float:
    """Read a duration before now, a day's name, a clock time or an ISO date, in local time."""
    typed = " ".join(text.split())
    words = typed.lower()
    today = local(now).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    try:
        if words == "now":
            return now
        if words in ("today", "yesterday"):
            return (today - timedelta(days=words == "yesterday")).timestamp()
        if days := [
            n for n, day in enumerate(_DAYS) if words.removeprefix("last ") in (day, day[:3])
        ]:
            # On a Monday, "monday" is today and "last monday" a week ago.
            back = (today.weekday() - days[0]) % 7 or 7 * words.startswith("last ")
            return (today - timedelta(days=back)).timestamp()
        if clock := re.fullmatch(r"([0-9]{1,2}):([0-9]{2})", words):
            moment = today.replace(hour=int(clock[1]), minute=int(clock[2]))
            return (moment - timedelta(days=moment.timestamp() > now)).timestamp()
        if re.match(r"[0-9]{4}-", words):
            return min(max(datetime.fromisoformat(words.upper()).timestamp(), 0), END_OF_TIME)
        return max(now - parse_duration(re.sub("(?i) ago$", "", typed)), 0)
    except AmbiguousDurationError:
        raise
    except (ValueError, OverflowError):
        raise ValueError(
            f"{text!r} is not a time; try 90m, 24h, 7d, yesterday, monday, 09:30, 2027-01-31 or all"
        ) from None


def local(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC).astimezone()


def iso(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def as_option(at: float) -> str:
    """For `--since` and `--until` in a command that may be typed on another day."""
    return f"{local(at):%Y-%m-%dT%H:%M}"


def clock_time(at: float, now: float) -> str:
    """Local time, with only as much of the date as it takes."""
    moment, today = local(at), local(now)
    if moment.date() == today.date():
        return f"{moment:%H:%M}"
    return f"{moment:%b %d %H:%M}" if abs(now - at) < 300 * DAY else f"{moment:%Y-%m-%d}"


def span(seconds: float) -> str:
    for unit, size, limit in (("s", 1, 90), ("min", MINUTE, 90 * MINUTE), ("h", HOUR, 2 * DAY)):
        if seconds < limit:
            return f"{max(0, round(seconds / size))} {unit}"
    return f"{round(seconds / DAY)} d"
