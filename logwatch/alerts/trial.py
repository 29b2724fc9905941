"""Tries the destinations at once and past the outbox, for a person who is waiting."""

from collections.abc import Mapping
from functools import partial

from logwatch.alerts import wording
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import PATIENCE, BackgroundTask


def send_test(destinations: Mapping[str, Destination], now: float) -> dict[str, str | None]:
    """Each destination's error, or None if it took the message."""
    message = wording.notice("test", "test message", "Alerts will arrive here.", "info", now)
    tasks = {
        name: BackgroundTask(partial(each.send, message)) for name, each in destinations.items()
    }
    for task in tasks.values():
        task.over(PATIENCE)
    return {name: task.error for name, task in tasks.items()}
