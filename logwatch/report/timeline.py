"""What happened to an incident and what people did about it, in order, for a hand-over."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter

from logwatch.incidents.incident import CLOSURES, Incident
from logwatch.report.layout import wrap
from logwatch.store import incidents, notes
from logwatch.store.connection import Store
from logwatch.store.worklist import Item
from logwatch.text import count
from logwatch.times import clock_time

_Moment = tuple[float, str]

_ACTIONS = {
    "acknowledged": "acknowledged by {}",
    "released": "given up by {}",
    "noted": "note by {}",
    "resolved": "resolved by {}",
}
_ALERTS = {"joined": "another agent joined", "spread": "it spread"}
_SUCCESSES = 3  # more items that closed by themselves are given as one


def render(
    incident: Incident, items: Sequence[Item], store: Store, now: float, width: int
) -> list[str]:
    moments = [*_signs(incident), *_alerts(incident, store), *_closings(items)]
    for note in notes.about(store, incident):
        text = f": {note.text}" * bool(note.text) + " (public)" * bool(note.readers and note.text)
        moments.append((note.at, _ACTIONS[note.action].format(note.author) + text))
    times = [(clock_time(at, now), text) for at, text in sorted(moments, key=itemgetter(0))]
    size = max(len(time) for time, _ in times)
    return [line for time, text in times for line in wrap(text, width, f"  {time:>{size}}  ")]


def _signs(incident: Incident) -> Iterator[_Moment]:
    for impact in incident.impacts:
        whose = f"{impact.agent}: " * (len(incident.impacts) > 1)
        yield (
            impact.since,
            whose + ("first failure" if impact.rests_on_failed_calls else "it began"),
        )
        if impact.rests_on_failed_calls and impact.last_at > impact.since:
            yield impact.last_at, f"{whose}latest failure"
        if (
            impact.rests_on_failed_calls
            and (success := impact.toll.last_success or 0) > impact.last_at
        ):
            yield success, f"{whose}latest success"
        if impact.ended_at and not impact.by_hand:
            yield impact.ended_at, f"{whose}{impact.closure}"


def _alerts(incident: Incident, store: Store) -> Iterator[_Moment]:
    alerts = incidents.alerts_about(store, incident)
    if not alerts:
        yield incident.opened_at, "opened, without an alert"
    for at, event in alerts:
        if event not in CLOSURES:
            yield at, f"alert: {_ALERTS.get(event, event)}"


def _closings(items: Sequence[Item]) -> Iterator[_Moment]:
    closures = [(item.id, item.closure) for item in items if item.closure]
    redone = [(id, each.at) for id, each in closures if each.how == "redone"]
    if len(redone) > _SUCCESSES:
        yield max(at for _, at in redone), f"by now the agent had redone {len(redone):,} items"
    else:
        yield from ((at, f"the agent redid {id}") for id, at in redone)
    for closure, number in Counter(c for _, c in closures if c.how == "by hand").items():
        note = f": {closure.note}" * bool(closure.note)
        yield closure.at, f"{count(number, 'item')} closed by {closure.author}{note}"
