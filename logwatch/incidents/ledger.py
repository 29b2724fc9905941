"""Groups impacts into incidents, and decides when people hear of them."""

from logwatch.incidents.incident import CLOSURES, Alert, Closure, Event, Impact, Incident, short_id
from logwatch.incidents.mutes import Mute
from logwatch.model import RANK
from logwatch.times import DAY, HOUR

SAME_CAUSE = 6 * HOUR  # another agent's trouble this recent is taken to be the same
SAME_STOP = 3 * DAY  # when a gateway dies, some of its agents were idle already
CLOSING_WAIT = HOUR  # for the other agents, so that one message closes for all
FIRST_REMINDER = 4 * HOUR
POOL_GAP = HOUR  # between two messages that one cause has hit yet more hosts


class Ledger:
    def __init__(self, incidents: list[Incident], mutes: list[Mute]) -> None:
        self.incidents = {incident.id: incident for incident in incidents}
        self.mutes = mutes
        self.alerts: list[Alert] = []
        self.finished: list[Incident] = []  # for the caller to save and clear
        self.hushed = False  # until the next review, only closing messages go out
        # Each open impact with its incident: by agent and detector, and then by topic.
        self._open: dict[tuple[str, str], dict[str, tuple[Incident, Impact]]] = {}
        self._unsettled = set(self.incidents)  # in these, something waits for time to pass
        for incident in incidents:
            for impact in incident.impacts:
                if impact.ended_at is None:
                    self._topics(impact)[impact.topic] = incident, impact

    def find(self, agent: str, detector: str, topic: str = "") -> Impact | None:
        found = self._open.get((agent, detector), {}).get(topic)
        return found[1] if found else None

    def of(self, agent: str, detector: str) -> list[Impact]:
        return [impact for _, impact in self._open.get((agent, detector), {}).values()]

    def impacts(self) -> list[Impact]:
        """Those that last."""
        return [impact for topics in self._open.values() for _, impact in topics.values()]

    def incident_of(self, impact: Impact) -> Incident:
        return self._topics(impact)[impact.topic][0]

    def report(self, impact: Impact, now: float, shared: bool = False) -> None:
        """Take a new impact, or news of an open one. A `shared` cause can hit other agents too."""
        topics = self._topics(impact)
        if impact.topic in topics:
            incident, known = topics[impact.topic]
            known.note, known.cure = impact.note, impact.cure
        else:
            incident = (shared and self._same_cause(impact, now)) or self._new(impact, now)
            for earlier in [each for each in incident.impacts if each.agent == impact.agent]:
                impact.told, impact.known = earlier.told, earlier.known
                incident.impacts.remove(earlier)
            incident.impacts.append(impact)
            topics[impact.topic] = incident, impact
        self._announce(incident, now)

    def restate(self, old: Impact, new: Impact) -> None:
        """Put new findings in the place of an open impact's, and tell nobody."""
        incident, _ = self._topics(old).pop(old.topic)
        new.told = old.told and min(old.told, new.severity, key=RANK.__getitem__)
        new.known, new.news, new.muted = [*new.toll.tools, *new.toll.reasons], None, old.muted
        # What has grown may now fit a route that it did not, as a pager's.
        new.dormant = old.dormant or (
            RANK[new.severity] > RANK[old.severity]
            or bool(new.toll.phantoms and not old.toll.phantoms)
            or not new.toll.tools.keys() <= old.toll.tools.keys()
        )
        incident.revision += 1
        incident.impacts = [new if each is old else each for each in incident.impacts]
        self._topics(new)[new.topic] = incident, new

    def end(self, impact: Impact, now: float, closure: Closure = "resolved") -> None:
        incident, _ = self._topics(impact).pop(impact.topic)
        impact.ended_at, impact.closure = now, closure
        self._announce(incident, now)

    def resolve_by_hand(self, incident: Incident, now: float) -> None:
        """For all its agents at once, so that one message closes it."""
        for impact in incident.impacts:
            if impact.ended_at is None:
                del self._topics(impact)[impact.topic]
                impact.ended_at, impact.closure, impact.by_hand = now, "resolved", True
        self._announce(incident, now)

    def review(self, now: float) -> None:
        """Looks at the incidents that time may have changed."""
        everything, unsettled = self.hushed or self.mutes, self._unsettled
        self.hushed, self._unsettled = False, set()
        for incident in list(self.incidents.values()):
            if everything or incident.id in unsettled or 0 <= now - _reminder_at(incident) < HOUR:
                self._announce(incident, now)

    def _topics(self, impact: Impact) -> dict[str, tuple[Incident, Impact]]:
        return self._open.setdefault((impact.agent, impact.detector), {})

    def _new(self, impact: Impact, now: float) -> Incident:
        id = short_id(impact.agent, impact.detector, impact.topic, now)
        while id in self.incidents:
            id = short_id(id)
        return self.incidents.setdefault(id, Incident(id=id, opened_at=now, impacts=[]))

    def _same_cause(self, impact: Impact, now: float) -> Incident | None:
        for (_, detector), topics in self._open.items():
            found = topics.get(impact.topic) if detector == impact.detector else None
            if found and _alike(impact, found[1], now):
                incident = found[0]
                if all(each.ended_at for each in incident.impacts if each.agent == impact.agent):
                    return incident
        return None

    def _announce(self, incident: Incident, now: float) -> None:
        """Send whatever makes up the difference between the incident and what people know."""
        lasting = [impact for impact in incident.impacts if impact.ended_at is None]
        by_event: dict[Event, list[Impact]] = {}
        for impact in [] if self.hushed else lasting:
            was_muted = impact.muted
            impact.muted = any(mute.silences(incident, impact, now) for mute in self.mutes)
            if was_muted and not impact.muted and impact.told:
                impact.news = impact.news or "reminder"
            if incident.owner and impact.news == "reminder":
                impact.news = None
            if not (impact.muted or impact.dormant) and (event := _event(incident, impact, now)):
                by_event.setdefault(event, []).append(impact)
        for event, impacts in by_event.items():
            self._tell(incident, event, impacts, now)
        if len(lasting) < len(incident.impacts):
            self._close(incident, bool(lasting), now)
        if any(e.told if e.ended_at else e.muted or e.news for e in incident.impacts):
            self._unsettled.add(incident.id)

    def _close(self, incident: Incident, others_last: bool, now: float) -> None:
        """Whoever heard of a problem hears of its end, muted or not: it also closes their page."""
        if not others_last:
            incident.ended_at = now
            self.finished.append(self.incidents.pop(incident.id))
        for closure in CLOSURES:
            ended = [each for each in incident.impacts if each.closure == closure and each.told]
            waited = now - min((each.ended_at or now for each in ended), default=now)
            if ended and (not others_last or closure == "withdrawn" or waited >= CLOSING_WAIT):
                self.alerts.append(Alert(now, closure, incident.only([e.agent for e in ended])))
                for impact in ended:
                    impact.told = None

    def _tell(self, incident: Incident, event: Event, impacts: list[Impact], now: float) -> None:
        for impact in impacts:
            impact.told, impact.news = impact.severity, None
            impact.known = [*impact.toll.tools, *impact.toll.reasons]
        incident.told_at = now
        incident.reminded |= event == "reminder"
        self.alerts.append(Alert(now, event, incident.only([impact.agent for impact in impacts])))


def _event(incident: Incident, impact: Impact, now: float) -> Event | None:
    """What people have yet to hear of an impact that lasts."""
    told_at = incident.told_at
    if told_at is None or impact.told is None:
        return "opened" if told_at is None else "joined"
    if RANK[impact.severity] > RANK[impact.told]:
        return "escalated"
    is_pool = len(impact.toll.integrations) > 1
    if impact.news and not (is_pool and now - told_at < POOL_GAP):
        return impact.news
    if incident.owner:
        return None
    # A tool that has succeeded since only awaits more proof.
    if now < _reminder_at(incident) or impact.severity == "info" or impact.recovery.proof:
        return None
    # A problem that shows no new sign is brought up once, and an agent's past slip not at all.
    goes_on = impact.last_at > told_at
    return "reminder" if goes_on or not (incident.reminded or impact.lenient) else None


def _reminder_at(incident: Incident) -> float:
    return (incident.told_at or 0) + (DAY if incident.reminded else FIRST_REMINDER)


def _alike(impact: Impact, other: Impact, now: float) -> bool:
    if impact.kind == "silence":
        return abs(impact.since - other.since) <= SAME_STOP
    shared_reasons = {*other.toll.reasons} & {*impact.toll.reasons}
    same_reason = other.reason == impact.reason or bool(shared_reasons)
    return same_reason and now - other.last_at <= SAME_CAUSE
