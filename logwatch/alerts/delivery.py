"""Empties the outbox. A delivery is recorded after it succeeded: a repeat is better than a loss.

All of this runs on the loop's thread, and only the sending itself does not.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.courier import Courier
from logwatch.alerts.destinations import Destination
from logwatch.alerts.routing import Audience
from logwatch.calls import Severity
from logwatch.config.delivery import Route
from logwatch.store import outbox
from logwatch.store.connection import Store
from logwatch.store.outbox import Message, Standing
from logwatch.text import count
from logwatch.times import MINUTE, span

DEAD_AFTER = 5 * MINUTE


class Delivery:
    def __init__(self, store: Store, wake: Callable[[], None] = lambda: None) -> None:
        """`wake` is called from another thread when it is time to `pump` again."""
        self.store, self._wake = store, wake
        self.audiences: dict[str, Audience] = {}
        self.couriers: dict[str, Courier] = {}

    def configure(self, destinations: Mapping[str, Destination], routes: Sequence[Route]) -> None:
        known = self.couriers
        self.audiences = {name: Audience(name, routes) for name in destinations}
        self.couriers = {
            name: known.get(name) or Courier(name, destination, self._wake)
            for name, destination in destinations.items()
        }
        for name, courier in self.couriers.items():
            courier.redirect(destinations[name])

    def post(self, message: Message, to: Iterable[str]) -> None:
        """Queue any message, as for `route.to`. It joins the caller's transaction."""
        with self.store.transaction():
            for name in to:
                outbox.add(self.store, name, message)

    def post_notice(self, message: Message, about: str | None = None) -> None:
        """To whoever should hear of logwatch's own trouble, or of that of one destination."""
        agents = sorted(self.audiences[about].agents) if about else ["*"]
        self.post(replace(message, agents=agents), self._notified(message.severity, about))

    def shout(self, message: Message) -> None:
        """A notice that must get out although the store fails. It does not survive a restart."""
        for name in self._notified(message.severity, None):
            self.couriers[name].unstored.append(message)

    def pump(self, now: float) -> None:
        """Record what was sent, and start what is due. Never waits for a destination."""
        self.pump_unstored(now)
        for courier in self.couriers.values():
            self._record(courier, now)
        standings = outbox.standings(self.store)
        for name, courier in self.couriers.items():
            if (standing := standings[name]).waiting and courier.is_ready(now):
                limit = outbox.MAX_WAITING if courier.destination.groups else 1
                courier.carry(outbox.waiting(self.store, name, limit), standing.dropped, now)

    def pump_unstored(self, now: float) -> None:
        for courier in self.couriers.values():
            courier.collect(now)
            courier.carry_unstored(now)

    def wait(self, seconds: float) -> bool:
        """For the messages on their way. Returns whether there were any."""
        deadline = time.monotonic() + seconds
        errands = [courier.errand for courier in self.couriers.values() if courier.errand]
        for errand in errands:
            errand.over(deadline - time.monotonic())
        return bool(errands)

    def finish(self, now: float, seconds: float) -> None:
        """Record what arrives in time, so that the next start does not repeat it."""
        self.wait(seconds)
        for courier in self.couriers.values():
            courier.collect(now)
            self._record(courier, now)

    def all_dead(self) -> bool:
        return all(each.reported for each in outbox.standings(self.store).values())

    def _notified(self, severity: Severity, about: str | None) -> list[str]:
        subject = self.audiences[about] if about else None
        return [
            name
            for name, audience in self.audiences.items()
            if name != about and audience.wants_notice(severity, subject)
        ]

    def _record(self, courier: Courier, now: float) -> None:
        if not (courier.delivered or courier.error):
            return
        with self.store.transaction():
            standing = outbox.standings(self.store)[courier.name]
            if courier.delivered:
                self._note_success(standing, courier.delivered, now)
            elif courier.error and standing.waiting:
                self._note_failure(standing, courier.error, now)
        courier.delivered, courier.error = [], None

    def _note_success(self, standing: Standing, numbers: list[int], now: float) -> None:
        name = standing.name
        outbox.mark_delivered(self.store, name, numbers)
        if severity := standing.reported:
            body = f"It was out of reach for {span(now - (standing.failing_since or now))}."
            title = f"alerts reach {name} again"
            self.post_notice(wording.notice(f"to-{name}", title, body, severity, now, True), name)

    def _note_failure(self, standing: Standing, error: str, now: float) -> None:
        name, since = standing.name, min(standing.failing_since or now, now)
        severity = standing.reported
        if not severity and now - since >= DEAD_AFTER:
            # It is as grave as what it holds up.
            held_up = {each.severity for each in outbox.waiting(self.store, name).values()}
            severity = "critical" if "critical" in held_up else "warning"
            body = (
                f"Failing for {span(now - since)} ({error}), with "
                f"{count(standing.waiting, 'message')} waiting. Check that service and its URL; "
                "`logwatch doctor --send` tries it."
            )
            title = f"alerts do not reach {name}"
            self.post_notice(wording.notice(f"to-{name}", title, body, severity, now), name)
        outbox.mark_failing(self.store, name, since, error, severity)
