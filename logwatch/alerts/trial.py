"""Tries the destinations at once and past the outbox, for a person who is waiting."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.causes import DeliveryError
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import PATIENCE, BackgroundTask

HEARTBEAT = "the heartbeat"
MAY_BE_OPEN = "its page may still be open, so close it by hand"


def send_test(
    destinations: Mapping[str, Destination], ping: Callable[[], None] | None, now: float
) -> dict[str, DeliveryError | None]:
    """The error of each destination and of the heartbeat, or None where all was accepted."""
    tasks = {name: BackgroundTask(partial(_test, to, now)) for name, to in destinations.items()}
    if ping:
        tasks[HEARTBEAT] = BackgroundTask(ping)
    for task in tasks.values():
        task.over(PATIENCE)
    return {name: task.error for name, task in tasks.items()}


def _test(destination: Destination, now: float) -> None:
    message = wording.notice("test", "test message", "Alerts will arrive here.", "info", now)
    message = replace(message, drill=True)
    if not destination.pages:
        return destination.send(message)
    # For mere information, some pagers' plugins send nothing and report success.
    page = replace(message, severity="warning")
    destination.send(page)
    try:
        return destination.send(replace(page, closes=True))
    except DeliveryError as error:
        raise DeliveryError(f"{error}, on closing the test; {MAY_BE_OPEN}") from None
