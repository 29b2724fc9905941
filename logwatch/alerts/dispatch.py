"""Moves alerts into the outbox, whichever process raised them. Each reader gets its own part."""

import logging
from collections.abc import Mapping

from msgspec.structs import replace

from logwatch.alerts.delivery import Delivery
from logwatch.detect import explain
from logwatch.incidents.incident import CLOSURES, Alert
from logwatch.store import incidents, outbox
from logwatch.store.agents import everyone
from logwatch.store.connection import Store
from logwatch.times import WEEK

log = logging.getLogger(__name__)

ORPHANS_KEPT = WEEK  # for a destination that has left the config, in case it comes back


def envelope(alert: Alert, closes: bool = False) -> outbox.Message:
    """An alert as it waits in the outbox, without words."""
    severity, key = alert.incident.lead.severity, alert.incident.id
    return outbox.Message(at=alert.at, severity=severity, key=key, closes=closes, alert=alert)


class Dispatcher:
    """Lasts as long as the config that it was made with."""

    def __init__(self, store: Store, delivery: Delivery) -> None:
        self._store, self._delivery, self._audiences = store, delivery, delivery.audiences
        self._version: bytes | None = None  # of the incidents at the last dispatch
        self._revised_at: bytes | None = None  # and when the outbox last followed them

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
        version = incidents.version(store)
        if version == self._version and not incidents.unrouted_alerts(store):
            return
        with store.transaction():
            incidents.begin_routing(store)
            self._route()
            self._soften()
            self._brief(agents, now)
            outbox.forget_ended(store)
        self._version = self._revised_at = version

    def follow_revisions(self) -> None:
        """Call it before sending: another process may have withdrawn an alert that still waits."""
        if (version := incidents.version(self._store)) != self._revised_at:
            if outbox.addressees(self._store):
                with self._store.transaction():
                    self._route()
                    self._soften()
            self._revised_at = version

    def _route(self) -> None:
        for number, alert in incidents.unrouted_alerts(self._store):
            if not [name for name in self._audiences if self._tell(name, alert)]:
                lead = alert.incident.lead
                words = (alert.incident.id, alert.event, lead.agent, explain.headline(lead))
                log.info("no route takes %s %s, %s: %s", *words)
            incidents.mark_routed(self._store, number)

    def _brief(self, agents: Mapping[int, str], now: float) -> None:
        """Tell each destination what is broken now, unless it knows.

        It may be new, or the incident may have grown into its route, as by a first phantom.
        """
        for incident in incidents.open_incidents(self._store, agents):
            audible = {
                impact.agent
                for impact in incident.impacts
                if impact.ended_at is None and impact.told and not (impact.muted or impact.dormant)
            }
            for name in self._audiences:
                news = audible - outbox.told(self._store, name, incident.id)
                self._tell(name, Alert(now, "opened", incident.only(news)))

    def _tell(self, name: str, alert: Alert) -> bool:
        audience, incident, event = self._audiences[name], alert.incident, alert.event
        told = outbox.told(self._store, name, incident.id)
        if event in CLOSURES:
            # An incident can change its kind, so its end goes to those who heard of it.
            agents = {each.agent for each in incident.impacts if audience.may_know(each.agent)}
            agents, told = agents & told, told - agents
            if event == "withdrawn":
                outbox.set_told(self._store, name, incident.id, told)
                agents -= self._recall(name, incident.id, agents)
        else:
            agents = {each.agent for each in incident.impacts if audience.wants(each)}
            # To say that an agent has "joined" would give away that there are others.
            if not told or (event == "joined" and audience.is_client):
                event = "opened"
            told |= agents
        if not agents:
            return False
        outbox.set_told(self._store, name, incident.id, told)
        closes = event in CLOSURES and (not told or incident.ended_at is not None)
        part = Alert(alert.at, event, incident.only(agents))
        outbox.add(self._store, name, envelope(part, closes))
        return True

    def _recall(self, name: str, incident: str, agents: set[str]) -> set[str]:
        """Take a false alarm out of the outbox. Returns the agents of which it never got out."""
        unheard, in_doubt = set[str](), self._delivery.senders[name].in_doubt
        for number, message in outbox.waiting(self._store, name).items():
            if (alert := message.alert) and message.key == incident:
                named = {impact.agent for impact in alert.incident.impacts}
                if alert.event in ("opened", "joined") and number not in in_doubt:
                    unheard |= named & agents
                if rest := named - (unheard if alert.event in CLOSURES else agents):
                    part = replace(alert, incident=alert.incident.only(rest))
                    outbox.rewrite(self._store, number, envelope(part, message.closes))
                else:
                    outbox.remove(self._store, [number])
        return unheard

    def _soften(self) -> None:
        """An alert that still waits must not say more than a revised verdict has left standing."""
        store = self._store
        for name in outbox.addressees(store):
            waiting = outbox.waiting(store, name)
            titles = {agent.id: agent.title for agent in everyone(store)}
            since = min(message.at for message in waiting.values())
            revised = {
                i.id: i for i in incidents.incidents_since(store, titles, since) if i.revision
            }
            for number, message in waiting.items():
                alert, incident = message.alert, revised.get(message.key)
                if alert and incident and incident.revision > alert.incident.revision:
                    part = incident.only(alert.incident.agents)
                    if part.impacts and not incident.ended_at and alert.event not in CLOSURES:
                        outbox.rewrite(store, number, envelope(replace(alert, incident=part)))
            for incident in revised.values() if name in self._audiences else ():
                if withdrawn := {i.agent for i in incident.impacts if i.closure == "withdrawn"}:
                    self._recall(name, incident.id, withdrawn)

    def _may_wait(self, name: str, message: outbox.Message, now: float) -> bool:
        if name not in self._audiences:
            return now - message.at < ORPHANS_KEPT
        audience, named = self._audiences[name], message.agents
        if alert := message.alert:
            if audience.is_client and alert.event == "joined":
                return False
            named = [impact.agent for impact in alert.incident.impacts]
        return all(map(audience.may_know, named))
