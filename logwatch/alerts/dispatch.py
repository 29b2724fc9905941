"""Moves alerts into the outbox, whichever process raised them. Each reader gets its own part."""

import logging
from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.routing import Audience
from logwatch.detect import explain
from logwatch.detect.incidents import Alert
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.store import incidents, outbox
from logwatch.store.connection import Store
from logwatch.times import WEEK

log = logging.getLogger(__name__)

ORPHANS_KEPT = WEEK  # for a destination that has left the config, in case it comes back

_bundled_rulebook = cache(load_rulebook)


def word_for(
    audience: Audience, alert: Alert, rulebook: Rulebook, now: float, closes: bool = False
) -> outbox.Message:
    """With the bundled runbook, for a reader who may not see the operator's own."""
    own_steps = audience.sees_own_steps(alert.incident.lead)
    message = wording.about_alert(
        alert, rulebook if own_steps else _bundled_rulebook(), now, closes
    )
    return replace(message, own_steps=own_steps and alert.event != "resolved")


class Dispatcher:
    """Lasts as long as the config and the rules that it was made with."""

    def __init__(self, store: Store, audiences: Mapping[str, Audience], rulebook: Rulebook) -> None:
        self._store, self._audiences, self._rulebook = store, audiences, rulebook
        self._edition: bytes | None = None  # of the incidents at the last dispatch

    def enrol(self, now: float) -> None:
        """Fit the outbox to the config: a reader may no longer be allowed to see what waits."""
        store = self._store
        with store.transaction():
            outbox.register(store, self._audiences)
            for name in outbox.addressees(store):
                waiting = outbox.waiting(store, name)
                stale = [n for n, each in waiting.items() if not self._may_wait(name, each, now)]
                outbox.drop(store, name, stale)
                for key in {waiting[number].key for number in stale}:
                    outbox.set_told(store, name, key, ())  # what it may know is told afresh

    def dispatch(self, agents: Mapping[int, str], now: float) -> None:
        """Call it after a whole pass. Alerts from before the first daemon are history."""
        store = self._store
        edition = incidents.edition(store)
        if edition == self._edition and not incidents.unrouted_alerts(store):
            return
        with store.transaction():
            outbox.begin(store)
            for number, alert in incidents.unrouted_alerts(store):
                if not [name for name in self._audiences if self._tell(name, alert, now)]:
                    lead = alert.incident.lead
                    words = (alert.incident.id, alert.event, lead.agent, explain.headline(lead))
                    log.info("no route takes %s %s, %s: %s", *words)
                incidents.mark_routed(store, number)
            self._brief(agents, now)
            outbox.forget_ended(store)
        self._edition = edition

    def _brief(self, agents: Mapping[int, str], now: float) -> None:
        """Tell each destination what is broken now, unless it knows.

        It may be new, or the incident may have grown into its route, as by a first phantom.
        """
        for incident in incidents.open_incidents(self._store, agents):
            audible = {
                impact.agent
                for impact in incident.impacts
                if impact.ended_at is None and impact.told and not impact.muted
            }
            for name in self._audiences:
                news = audible - outbox.told(self._store, name, incident.id)
                self._tell(name, Alert(now, "opened", incident.only(news)), now)

    def _tell(self, name: str, alert: Alert, now: float) -> bool:
        audience, incident, event = self._audiences[name], alert.incident, alert.event
        told = outbox.told(self._store, name, incident.id)
        if event == "resolved":
            # An incident can change its kind, so its end goes to those who heard of it.
            agents = {each.agent for each in incident.impacts if audience.may_know(each.agent)}
            agents, told = agents & told, told - agents
        else:
            agents = {each.agent for each in incident.impacts if audience.wants(each)}
            # To say that an agent has "joined" would give away that there are others.
            if not told or (event == "joined" and audience.is_client):
                event = "opened"
            told |= agents
        if not agents:
            return False
        outbox.set_told(self._store, name, incident.id, told)
        closes = event == "resolved" and (not told or incident.ended_at is not None)
        part = Alert(alert.at, event, incident.only(agents))
        outbox.add(self._store, name, word_for(audience, part, self._rulebook, now, closes))
        return True

    def _may_wait(self, name: str, message: outbox.Message, now: float) -> bool:
        if name not in self._audiences:
            return now - message.at < ORPHANS_KEPT
        audience, named = self._audiences[name], message.agents
        if alert := message.alert:
            if audience.is_client and alert.event == "joined":
                return False
            if message.own_steps and not audience.sees_own_steps(alert.incident.lead):
                return False
            named = [impact.agent for impact in alert.incident.impacts]
        return all(map(audience.may_know, named))
