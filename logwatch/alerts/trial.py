"""Tries the destinations at once and past the outbox, for a person who is waiting."""

from collections.abc import Mapping
from functools import partial

from logwatch.alerts import wording
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import PATIENCE, Errand


def send_test(destinations: Mapping[str, Destination], now: float) -> dict[str, str | None]:
    """Each destination's error, or None if it took the message."""
    message = wording.notice("test", "test message", "Alerts will arrive here.", "info", now)
    errands = {name: Errand(partial(each.send, message)) for name, each in destinations.items()}
    for errand in errands.values():
        errand.over(PATIENCE)
    return {name: errand.error for name, errand in errands.items()}
