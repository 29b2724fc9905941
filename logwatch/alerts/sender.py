"""Carries messages to one destination, one at a time, with backoff. It never touches the store."""

import logging
from collections import deque
from collections.abc import Callable, Mapping

from logwatch.alerts import wording
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.store.outbox import Message
from logwatch.times import MINUTE

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 2, 5 * MINUTE
FEW = 3  # more alerts than this at once go as a summary
LATE = 2 * MINUTE  # so do two, if one has waited this long
STORM_MESSAGES, STORM_WINDOW, STORM_GAP = 5, 10 * MINUTE, 2 * MINUTE


class Sender:
    def __init__(self, name: str, destination: Destination, wake: Callable[[], None]) -> None:
        self.name, self.destination, self._wake = name, destination, wake
        self.task: BackgroundTask | None = None
        self.unstored: deque[Message] = deque(maxlen=10)  # what the store could not take
        # What came of the latest tasks, until the store has it.
        self.delivered: list[int] = []
        self.error: str | None = None
        self._load: tuple[Message, list[int]] | None = None
        self._retry, self._backoff = Timer(), 0
        self._calm = Timer()
        self._sent_at: deque[float] = deque(maxlen=STORM_MESSAGES)

    def redirect(self, destination: Destination) -> None:
        """The URL may have been mended, so the wait is over."""
        self.destination, self._retry, self._backoff = destination, Timer(), 0

    def collect(self, now: float) -> None:
        """Take the result of the task, if it is over."""
        if not (self.task and self._load and self.task.over()):
            return
        (message, numbers), self.error, self.task = self._load, self.task.error, None
        if self.error:
            self._backoff = min(2 * self._backoff or FIRST_RETRY, LONGEST_RETRY)
            self._retry.set(now, self._backoff)
            log.warning(
                "cannot send to %s: %s; next try in %d s", self.name, self.error, self._backoff
            )
            return
        log.info("sent to %s: %s", self.name, message.title)
        self._backoff = 0
        self.delivered += numbers
        if message in self.unstored:
            self.unstored.remove(message)
        self._sent_at.append(now)
        storm = len(self._sent_at) == STORM_MESSAGES and now - self._sent_at[0] < STORM_WINDOW
        self._calm.set(now, STORM_GAP if storm and self.destination.groups else 0)

    def is_free(self, now: float) -> bool:
        return self.task is None and self._retry.due(now)

    def is_ready(self, now: float) -> bool:
        """For the outbox, which in a storm has to wait."""
        return self.is_free(now) and self._calm.due(now)

    def send_unstored(self, now: float) -> None:
        if self.unstored and self.is_free(now):
            self._start(self.unstored[0], [])

    def send(self, waiting: Mapping[int, Message], dropped: int, now: float) -> None:
        """Send the oldest message, or all the alerts as one."""
        number, message = next(iter(waiting.items()))
        numbers = [number]
        alerts = {number: each for number, each in waiting.items() if each.alert}
        behind = now - message.at > LATE or not self._calm.due(message.at)
        if self.destination.groups and message.alert and len(alerts) > (1 if behind else FEW):
            message, numbers = wording.summary(list(alerts.values()), now), list(alerts)
        self._start(wording.with_remarks(message, now - message.at > LATE, dropped, now), numbers)

    def _start(self, message: Message, numbers: list[int]) -> None:
        self._load, send = (message, numbers), self.destination.send
        self.task = BackgroundTask(lambda: send(message), self._wake)
