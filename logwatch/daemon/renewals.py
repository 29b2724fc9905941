"""Keeps Alertmanager's alerts firing while their incidents are open. It bypasses the outbox."""

import logging
from functools import partial

from logwatch.alerts.alertmanager import AlertmanagerDestination
from logwatch.alerts.dispatch import envelope
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.daemon.passes import Pass
from logwatch.incidents.incident import Alert
from logwatch.store import outbox
from logwatch.store.outbox import Message

log = logging.getLogger(__name__)

EVERY = 30  # seconds; with a pass at least every minute, well within the usual five minutes


class Renewals:
    def __init__(self) -> None:
        self.tasks: dict[str, BackgroundTask] = {}
        self._errors: dict[str, str] = {}
        self._timer = Timer()

    def after_pass(self, done: Pass) -> None:
        if not self._timer.due(now := done.view.now):
            return
        self._timer.set(now, EVERY)
        for name, destination in done.setup.destinations.items():
            if isinstance(destination, AlertmanagerDestination) and self._is_free(name):
                renew = partial(destination.renew, _still_open(done, name, now))
                self.tasks[name] = BackgroundTask(renew)

    def _is_free(self, name: str) -> bool:
        if task := self.tasks.get(name):
            if not task.over():
                return False
            error = str(task.error or "")
            if error and error != self._errors.get(name):
                log.warning("cannot renew the alerts in %s: %s", name, error)
            self._errors[name] = error
        return True


def _still_open(done: Pass, name: str, now: float) -> list[Message]:
    audience, messages = done.delivery.audiences[name], []
    for incident in done.view.monitor.ledger.incidents.values():
        told = outbox.told(done.view.store, name, incident.id)
        lasting = {each.agent for each in incident.impacts if not (each.ended_at or each.muted)}
        if agents := set(filter(audience.may_know, lasting & told)):
            alert = Alert(now, "opened", incident.only(agents))
            messages.append(done.delivery.composer.compose(envelope(alert), audience, now))
    return messages
