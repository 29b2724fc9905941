"""Groups impacts into incidents, and decides when people hear of them."""

from collections.abc import Iterator

from logwatch.detect.incidents import (
    FAILING,
    RANK,
    Alert,
    Event,
    Impact,
    Incident,
    IncidentKind,
    Mute,
    short_id,
)
from logwatch.times import DAY, HOUR

SAME_CAUSE = 6 * HOUR  # another agent's trouble this recent is taken to be the same
SAME_STOP = 3 * DAY  # when a gateway dies, some of its agents were idle already
CLOSING_WAIT = HOUR  # for the other agents, so that one message closes for all
FIRST_REMINDER = 4 * HOUR
MAX_OPEN = 50  # impacts of one agent


def _key(agent: str, kind: IncidentKind, integration: str, of_model: bool) -> tuple[object, ...]:
    return agent, "spike" if kind in FAILING else kind, integration, of_model


def _key_of(impact: Impact) -> tuple[object, ...]:
    return _key(impact.agent, impact.kind, impact.integration, impact.of_model)


def _alike(impact: Impact, other: Impact, now: float) -> bool:
    if impact.kind == "silence":
        return abs(impact.since - other.since) <= SAME_STOP
    same_reason = other.reason == impact.reason or bool({*other.reasons} & {*impact.reasons})
    return same_reason and now - other.last_at <= SAME_CAUSE


def _still_needs_somebody(impact: Impact, told_at: float) -> bool:
    """Not if the tool has succeeded since and only awaits more proof, nor for a past slip."""
    past_slip = impact.lenient and impact.last_at <= told_at
    return impact.severity != "info" and not impact.proof and not past_slip


class Ledger:
    def __init__(self, incidents: list[Incident], mutes: list[Mute]) -> None:
        self.incidents = {incident.id: incident for incident in incidents}
        self.mutes = mutes
        self.alerts: list[Alert] = []
        self.finished: list[Incident] = []  # for the caller to save and clear
        self.hushed = False  # until the next review, only closing messages go out
        self._any_muted = any(impact.muted for each in incidents for impact in each.impacts)
        self._open = {
            _key_of(impact): (incident, impact)
            for incident in incidents
            for impact in incident.impacts
            if impact.ended_at is None
        }

    def find(
        self, agent: str, kind: IncidentKind, integration: str = "", of_model: bool = False
    ) -> Impact | None:
        """Spikes, phantoms and loops of one integration are the same impact."""
        found = self._open.get(_key(agent, kind, integration, of_model))
        return found[1] if found else None

    def impacts(self) -> Iterator[Impact]:
        """Those that last. They may be ended on the way."""
        return (impact for _, impact in list(self._open.values()))

    def report(self, impact: Impact, now: float, shared: bool = False) -> None:
        """Take a new impact, or news of an open one. A `shared` cause can hit other agents too."""
        key = _key_of(impact)
        if key in self._open:
            known = self._open[key][1]
            known.note, known.cure = impact.note, impact.cure
        else:
            self._make_room(impact.agent, now)
            incident = self._same_cause(impact, now) if shared else None
            if incident is None:
                incident = Incident(id=short_id(*key, now), opened_at=now, impacts=[])
                self.incidents[incident.id] = incident
            for earlier in [each for each in incident.impacts if each.agent == impact.agent]:
                impact.told = earlier.told
                incident.impacts.remove(earlier)
            incident.impacts.append(impact)
            self._open[key] = incident, impact
        self._announce(self._open[key][0], now)

    def end(self, impact: Impact, now: float, lapsed: bool = False) -> None:
        incident, _ = self._open.pop(_key_of(impact))
        impact.ended_at, impact.lapsed = now, lapsed
        self._announce(incident, now)

    def review(self, now: float) -> None:
        """Looks at all incidents on the hour, and in between at those that time has changed."""
        everything = self.hushed or self.mutes or self._any_muted or now % HOUR == 0
        self.hushed = self._any_muted = False
        for incident in list(self.incidents.values()):
            reminder_at = (incident.told_at or 0) + (incident.reminder_gap or FIRST_REMINDER)
            if everything or 0 <= now - reminder_at < HOUR:
                self._announce(incident, now)

    def _same_cause(self, impact: Impact, now: float) -> Incident | None:
        place = _key_of(impact)[1:]
        for key, (incident, other) in self._open.items():
            if key[1:] == place and _alike(impact, other, now):
                return incident
        return None

    def _make_room(self, agent: str, now: float) -> None:
        own = [impact for impact in self.impacts() if impact.agent == agent]
        if len(own) >= MAX_OPEN:
            self.end(min(own, key=lambda each: (RANK[each.severity], each.last_at)), now, True)

    def _announce(self, incident: Incident, now: float) -> None:
        """Send whatever makes up the difference between the incident and what people know."""
        lasting = [impact for impact in incident.impacts if impact.ended_at is None]
        audible, unmuted = [], []
        for impact in [] if self.hushed else lasting:
            was_muted = impact.muted
            impact.muted = bool(self.mutes) and any(
                mute.silences(incident, impact, now) for mute in self.mutes
            )
            self._any_muted |= impact.muted
            if not impact.muted:
                audible.append(impact)
                unmuted += [impact] if was_muted and impact.told else []
        if worse := [i for i in audible if i.told and RANK[i.severity] > RANK[i.told]]:
            self._tell(incident, "escalated", worse, now)
        if fresh := [impact for impact in audible if impact.told is None]:
            self._tell(incident, "opened" if incident.told_at is None else "joined", fresh, now)
        if unmuted := [impact for impact in unmuted if impact not in worse]:
            self._tell(incident, "reminder", unmuted, now)
        self._remind(incident, audible, now)
        if len(lasting) < len(incident.impacts):
            self._close(incident, bool(lasting), now)

    def _remind(self, incident: Incident, audible: list[Impact], now: float) -> None:
        """After four hours, then daily; ever more rarely if nothing new has failed."""
        told_at = incident.told_at
        if told_at is None or now - told_at < (incident.reminder_gap or FIRST_REMINDER):
            return
        if due := [impact for impact in audible if _still_needs_somebody(impact, told_at)]:
            news = any(impact.last_at > told_at for impact in due)
            incident.reminder_gap = DAY if news else max(2 * incident.reminder_gap, DAY)
            self._tell(incident, "reminder", due, now)

    def _close(self, incident: Incident, others_last: bool, now: float) -> None:
        """Whoever heard of a problem hears of its end, muted or not: it also closes their page."""
        ended = [(i.ended_at, i) for i in incident.impacts if i.ended_at is not None]
        mended = [(at, impact) for at, impact in ended if impact.told and not impact.lapsed]
        if not others_last:
            incident.ended_at = now
            self.finished.append(self.incidents.pop(incident.id))
        if mended and (not others_last or now - min(at for at, _ in mended) >= CLOSING_WAIT):
            agents = [impact.agent for _, impact in mended]
            self.alerts.append(Alert(now, "resolved", incident.only(agents)))
            for _, impact in mended:
                impact.told = None

    def _tell(self, incident: Incident, event: Event, impacts: list[Impact], now: float) -> None:
        for impact in impacts:
            impact.told = impact.severity
        incident.told_at = now
        self.alerts.append(Alert(now, event, incident.only([impact.agent for impact in impacts])))
