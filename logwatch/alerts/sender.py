"""Sends messages to one destination, one at a time, with backoff. It never touches the store.

A refusal does not say whose fault it is: a 403 is a firewall's dislike of one text, or a dead
token. So a message is given up only when the destination takes another and then refuses it again.
"""

import logging
import math
from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from logwatch.alerts import wording
from logwatch.alerts.causes import Blame, DeliveryError, NoAnswerError
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.store.outbox import MAX_WAITING, Message
from logwatch.times import MINUTE

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 2, 5 * MINUTE
FEW = 3  # more alerts than this at once go as a summary
LATE = 2 * MINUTE  # so do two, if one has waited this long
STORM_MESSAGES, STORM_WINDOW, STORM_GAP = 5, 10 * MINUTE, 2 * MINUTE
# After so many failures in a row, the message itself comes under suspicion.
_SUSPECT_AFTER: dict[Blame, int] = {"message": 2, "unclear": 6}


@dataclass
class _Shipment:
    message: Message
    numbers: list[int]  # its rows in the outbox
    probed: bool = False  # a refusal is followed by a stand-in
    stand_in_arrived: bool = False


class Sender:
    def __init__(self, name: str, destination: Destination, wake: Callable[[], None]) -> None:
        self.name, self.destination, self._wake = name, destination, wake
        self.task: BackgroundTask | None = None
        self.unstored: deque[Message] = deque(maxlen=10)  # what the store could not take
        # What came of the latest tasks, until the store has it.
        self.delivered: list[int] = []
        self.refused: dict[int, tuple[Message, str]] = {}
        self.error: str | None = None
        self._shipment: _Shipment | None = None
        self._tried: set[int] = set()  # sent, and not known to have failed
        self._retry, self._failures = Timer(), 0
        self._blame: Blame = "destination"  # of the latest failure
        self._summary_limit = MAX_WAITING
        self._split: set[int] = set()  # what is left of a refused summary, which goes in parts
        self._suspects = Counter[int]()  # how often each was refused, and its stand-in too
        self._singled_out: set[int] = set()  # suspects since whose refusal another has arrived
        self._calm = Timer()
        self._sent_at: deque[float] = deque(maxlen=STORM_MESSAGES)

    def redirect(self, destination: Destination) -> None:
        """The URL may have been mended, so the wait is over."""
        self.destination, self._retry, self._failures = destination, Timer(), 0

    @property
    def lookahead(self) -> int:
        """How many of the waiting messages `send` needs to see."""
        return MAX_WAITING if self.destination.groups or self._suspects else 1

    @property
    def in_doubt(self) -> set[int]:
        """The waiting messages that may have arrived: on their way, or sent with no answer."""
        return self._tried.union(self.delivered)

    def is_free(self, now: float) -> bool:
        return self.task is None and self._retry.due(now)

    def is_ready(self, now: float) -> bool:
        """For the outbox, which in a storm has to wait."""
        return self.is_free(now) and self._calm.due(now)

    def send_unstored(self, now: float) -> None:
        if self.unstored and self.is_free(now):
            self._start(self.unstored[0], [])

    def send(self, waiting: Mapping[int, Message], dropped: int, now: float) -> None:
        """Send the next message, or the alerts as one."""
        self._split.intersection_update(waiting)
        numbers = [self._next(waiting)]
        message = waiting[numbers[0]]
        alerts = [number for number, each in waiting.items() if each.alert][: self._summary_limit]
        behind = now - message.at > LATE or not self._calm.due(message.at)
        few = 1 if behind or self._split else FEW
        if self.destination.groups and message.alert and len(alerts) > few:
            room = self.destination.room
            message, numbers = wording.summary([waiting[n] for n in alerts], now, room), alerts
        self._start(wording.with_remarks(message, now - message.at > LATE, dropped, now), numbers)

    def collect(self, now: float) -> None:
        """Take the result of the task, if it is over."""
        if not (self.task and self._shipment and self.task.over()):
            return
        shipment, error, self.task = self._shipment, self.task.error, None
        if not error:
            log.info("sent to %s: %s", self.name, shipment.message.title)
            self.delivered += shipment.numbers
            self._move_on(shipment, now)
            return
        if not isinstance(error, NoAnswerError):
            self._tried.difference_update(shipment.numbers)
        self._failures, self._blame = self._failures + 1, error.blame
        refusal = error.blame != "destination"
        if refusal and len(shipment.numbers) > 1 and self._is_suspicious(self._failures):
            # It is too long, or one of its alerts offends.
            self._summary_limit = len(shipment.numbers) // 2
            self._split.update(shipment.numbers)
        elif refusal and self._is_refused_for_good(shipment):
            log.error("%s refuses this message (%s): %s", self.name, error, shipment.message.title)
            self.refused |= dict.fromkeys(shipment.numbers, (shipment.message, str(error)))
            self._move_on(shipment, now)
        else:
            self._back_off(shipment, error, now)

    def _next(self, waiting: Mapping[int, Message]) -> int:
        """The oldest of the least refused. An end never overtakes the start of its problem."""
        oldest: dict[str, int] = {}
        for number, message in waiting.items():
            oldest.setdefault(message.key, number)
        return min(oldest.values(), key=self._suspects.__getitem__)

    def _is_suspicious(self, failures: int) -> bool:
        return bool(self._split) or failures >= _SUSPECT_AFTER.get(self._blame, math.inf)

    def _is_refused_for_good(self, shipment: _Shipment) -> bool:
        singled_out = not self._singled_out.isdisjoint(shipment.numbers)
        return shipment.probed and (shipment.stand_in_arrived or singled_out)

    def _back_off(self, shipment: _Shipment, error: DeliveryError, now: float) -> None:
        if shipment.probed and error.blame != "destination":
            self._suspects.update(shipment.numbers)
        self._singled_out.clear()  # if it is the destination that fails, they prove nothing
        self.error, self._summary_limit, self._split = str(error), MAX_WAITING, set()
        wait = min(FIRST_RETRY << self._failures - 1, LONGEST_RETRY)
        self._retry.set(now, wait)
        log.warning("cannot send to %s: %s; next try in %d s", self.name, error, wait)

    def _move_on(self, shipment: _Shipment, now: float) -> None:
        self.error, self._failures = None, 0
        self._singled_out = {*self._singled_out, *self._suspects}.difference(shipment.numbers)
        self._suspects.clear()
        self._tried.difference_update(shipment.numbers)
        if shipment.message in self.unstored:
            self.unstored.remove(shipment.message)
        self._split.difference_update(shipment.numbers)
        self._summary_limit = min(2 * self._summary_limit, MAX_WAITING)
        if self._split:
            return  # its parts are one interruption
        self._summary_limit = MAX_WAITING
        self._sent_at.append(now)
        storm = len(self._sent_at) == STORM_MESSAGES and now - self._sent_at[0] < STORM_WINDOW
        self._calm.set(now, STORM_GAP if storm and self.destination.groups else 0)

    def _start(self, message: Message, numbers: list[int]) -> None:
        suspicious = self._is_suspicious(self._failures + 1) or bool(self._singled_out & {*numbers})
        self._shipment = shipment = _Shipment(message, numbers, len(numbers) < 2 and suspicious)
        destination = self.destination
        self._tried.update(numbers)
        self.task = BackgroundTask(lambda: _ship(shipment, destination), self._wake)


def _ship(shipment: _Shipment, destination: Destination) -> None:
    try:
        return destination.send(shipment.message)
    except DeliveryError as error:
        if not shipment.probed or error.blame == "destination":
            raise
        stand_in = wording.stand_in(shipment.message, str(error))
    destination.send(stand_in)
    shipment.stand_in_arrived = True
    return destination.send(shipment.message)  # the destination may just have come back
