"""Keeps Alertmanager's alerts firing while their incidents are open. It bypasses the outbox."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from logwatch.alerts.alertmanager import AlertmanagerDestination
from logwatch.alerts.dispatch import word_for
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.detect.incidents import Alert
from logwatch.pipeline.coverage import Coverage
from logwatch.store import outbox
from logwatch.store.outbox import Message

if TYPE_CHECKING:
    from logwatch.daemon.loop import Daemon

log = logging.getLogger(__name__)

EVERY = 30  # seconds; with a pass at least every minute, well within the usual five minutes


class Renewals:
    def __init__(self) -> None:
        self.tasks: dict[str, BackgroundTask] = {}
        self._errors: dict[str, str] = {}
        self._timer = Timer()

    def after_pass(self, daemon: "Daemon", _coverage: Coverage, now: float) -> None:
        if not self._timer.due(now):
            return
        self._timer.set(now, EVERY)
        for name, destination in daemon.setup.destinations.items():
            if isinstance(destination, AlertmanagerDestination) and self._is_free(name):
                renew = partial(destination.renew, _still_open(daemon, name, now))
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


def _still_open(daemon: "Daemon", name: str, now: float) -> list[Message]:
    audience, messages = daemon.delivery.audiences[name], []
    for incident in daemon.pipeline.monitoring.monitor.ledger.incidents.values():
        told = outbox.told(daemon.store, name, incident.id)
        lasting = {each.agent for each in incident.impacts if not (each.ended_at or each.muted)}
        if agents := set(filter(audience.may_know, lasting & told)):
            alert = Alert(now, "opened", incident.only(agents))
            messages.append(word_for(audience, alert, daemon.setup.rulebook, now))
    return messages
