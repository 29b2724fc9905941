"""The ends of a period, as options give them."""

from logwatch.errors import SettingError
from logwatch.times import parse_moment


def parse_bound(option: str, text: str, now: float, all_time: float) -> float:
    """`all_time` is what "all" means at this end. Raises SettingError."""
    try:
        return all_time if text.strip().lower() == "all" else parse_moment(text, now)
    except ValueError as error:
        raise SettingError(f"{option}: {error}") from None
