"""Empties the outbox. A delivery is recorded after it succeeded: a repeat is better than a loss.

All of this runs on the loop's thread, and only the sending itself does not.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.composer import Composer
from logwatch.alerts.destinations import Destination
from logwatch.alerts.routing import Audience
from logwatch.alerts.sender import Sender
from logwatch.config.delivery import Route
from logwatch.model import Severity
from logwatch.store import outbox
from logwatch.store.connection import Store
from logwatch.store.outbox import DestinationStatus, Message
from logwatch.text import count
from logwatch.times import MINUTE, span

DEAD_AFTER = 5 * MINUTE
_REFUSED = "refused-by-"


class Delivery:
    composer: Composer  # set by `configure`

    def __init__(self, store: Store, wake: Callable[[], None] = lambda: None) -> None:
        """`wake` is called from another thread when it is time to `pump` again."""
        self.store, self._wake = store, wake
        self.audiences: dict[str, Audience] = {}
        self.senders: dict[str, Sender] = {}

    def configure(
        self, destinations: Mapping[str, Destination], routes: Sequence[Route], composer: Composer
    ) -> None:
        known, self.composer = self.senders, composer
        self.audiences = {name: Audience(name, routes) for name in destinations}
        self.senders = {
            name: known.get(name) or Sender(name, destination, self._wake)
            for name, destination in destinations.items()
        }
        for name, sender in self.senders.items():
            sender.redirect(destinations[name])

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
            self.senders[name].unstored.append(message)

    def pump(self, now: float) -> None:
        """Record what was sent, and start what is due. Never waits for a destination."""
        self.pump_unstored(now)
        for sender in self.senders.values():
            self._record(sender, now)
        statuses = outbox.statuses(self.store)
        for name, sender in self.senders.items():
            if (status := statuses[name]).waiting and sender.is_ready(now):
                audience, compose = self.audiences[name], self.composer.compose
                waiting = outbox.waiting(self.store, name, sender.lookahead)
                worded = {number: compose(each, audience, now) for number, each in waiting.items()}
                sender.send(worded, status.dropped, now)

    def pump_unstored(self, now: float) -> None:
        for sender in self.senders.values():
            sender.collect(now)
            sender.send_unstored(now)

    def wait(self, seconds: float) -> bool:
        """For the messages on their way. Returns whether there were any."""
        deadline = time.monotonic() + seconds
        tasks = [sender.task for sender in self.senders.values() if sender.task]
        for task in tasks:
            task.over(deadline - time.monotonic())
        return bool(tasks)

    def finish(self, now: float, seconds: float) -> None:
        """Record what arrives in time, so that the next start does not repeat it."""
        self.wait(seconds)
        for sender in self.senders.values():
            sender.collect(now)
            self._record(sender, now)

    def all_dead(self) -> bool:
        return all(each.reported for each in outbox.statuses(self.store).values())

    def _notified(self, severity: Severity, about: str | None) -> list[str]:
        subject = self.audiences[about] if about else None
        return [
            name
            for name, audience in self.audiences.items()
            if name != about and audience.wants_notice(severity, subject)
        ]

    def _record(self, sender: Sender, now: float) -> None:
        if not (sender.delivered or sender.refused or sender.error):
            return
        with self.store.transaction():
            status = outbox.statuses(self.store)[sender.name]
            if sender.delivered or sender.refused:
                self._note_success(status, sender.delivered, now)
                for number, (message, cause) in sender.refused.items():
                    outbox.drop(self.store, sender.name, [number])
                    self._tell_of_refusal(sender.name, message, cause, now)
            elif sender.error and status.waiting:
                self._note_failure(status, sender.error, now)
        sender.delivered, sender.refused, sender.error = [], {}, None

    def _note_success(self, status: DestinationStatus, numbers: list[int], now: float) -> None:
        name = status.name
        outbox.mark_delivered(self.store, name, numbers)
        if severity := status.reported:
            body = f"It was out of reach for {span(now - (status.failing_since or now))}."
            title = f"alerts reach {name} again"
            self.post_notice(wording.notice(f"to-{name}", title, body, severity, now, True), name)

    def _tell_of_refusal(self, name: str, message: Message, cause: str, now: float) -> None:
        if message.key.startswith(_REFUSED):
            return  # or two destinations would pass it back and forth
        body = f"It takes others, but not this one ({cause}): {message.title}."
        if message.command:
            body += f" See `{message.command}`."
        severity: Severity = "warning" if message.closes else message.severity
        title = f"{name} refused a message"
        self.post_notice(wording.notice(_REFUSED + name, title, body, severity, now), name)

    def _note_failure(self, status: DestinationStatus, error: str, now: float) -> None:
        name, since = status.name, min(status.failing_since or now, now)
        severity = status.reported
        if not severity and now - since >= DEAD_AFTER:
            # It is as grave as what it holds up.
            held_up = {each.severity for each in outbox.waiting(self.store, name).values()}
            severity = "critical" if "critical" in held_up else "warning"
            body = (
                f"Failing for {span(now - since)} ({error}), with "
                f"{count(status.waiting, 'message')} waiting. Check that service and its URL; "
                "`logwatch doctor --send` tries it."
            )
            title = f"alerts do not reach {name}"
            self.post_notice(wording.notice(f"to-{name}", title, body, severity, now), name)
        outbox.mark_failing(self.store, name, since, error, severity)
