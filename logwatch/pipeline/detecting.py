"""Shows the new calls and revisions to the detectors, and saves what they make of them."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import msgpack
from msgspec.structs import replace

from logwatch.config.detection import Detection
from logwatch.detect.monitor import Monitor, Saved
from logwatch.detect.protocol import Clock
from logwatch.incidents.incident import Alert
from logwatch.model import Event, Revision
from logwatch.pipeline.coverage import Coverage
from logwatch.rulebook.book import Rulebook
from logwatch.store import agents, events, feed, incidents, positions, queries
from logwatch.store.connection import Store
from logwatch.store.positions import News
from logwatch.times import DAY, HOUR

LEARNING = 35 * DAY  # how much history a replay needs before the time that it is about


def saved_clock(store: Store) -> Clock:
    return msgpack.decode(body, type=Clock) if (body := store.get("clock")) else Clock()


class Detecting:
    """Keeps its monitor between passes, for as long as no other process has changed it."""

    def __init__(self, store: Store, rulebook: Rulebook, config: Detection) -> None:
        self.store, self._rulebook, self._config = store, rulebook, config
        self._monitor: Monitor | None = None
        self._titles: Mapping[int, str] | None = None
        self._version: bytes | None = None
        self._saved = b""  # what the store holds of the clock and the open incidents

    @property
    def monitor(self) -> Monitor:
        """As of the latest pass, or else as another process left it."""
        if self._monitor is None:
            self._monitor = self._load({a.id: a.title for a in agents.everyone(self.store)})
        return self._monitor

    def catch_up(self, coverage: Coverage, now: float | None) -> None:
        """Without `now`, as for a PATH, time ends with the last entry read."""
        store, titles = self.store, coverage.agents
        version, self._version = self._version, None  # a pass that fails leaves no cache
        with store.transaction():
            if version != incidents.version(store) or titles != self._titles:
                self._monitor, self._titles = self._load(titles), dict(titles)
                self._saved = _outline(self._monitor)
            monitor = self.monitor
            if now is not None:
                monitor.inspect(coverage.troubles, coverage.unseen, now)
            end = _last_entry(store) if now is None else now
            with positions.follow(store, "detectors", with_history=True) as news:
                revised = _feed(monitor, feed.with_events(store, titles, news) if news else (), end)
            if revised:
                self._reconcile(monitor, titles, revised, end)
            self._save(monitor, titles)
            version = incidents.version(store)
        self._version = version

    def replay(self, titles: Mapping[int, str]) -> list[Alert]:
        """The alerts of all stored calls, from a monitor that starts afresh and saves nothing."""
        with self.store.transaction("DEFERRED"):
            return self._replayed(titles, 0, _last_entry(self.store)).take_alerts()

    def _replayed(self, titles: Mapping[int, str], since: float, end: float) -> Monitor:
        monitor = Monitor(self._rulebook, self._config)
        history = News(since, after=-1, through=self.store.get("batch", 0))
        _feed(monitor, feed.with_events(self.store, titles, history), end)
        return monitor

    def _reconcile(
        self, live: Monitor, titles: Mapping[int, str], revisions: Sequence[Revision], end: float
    ) -> None:
        from logwatch.detect import hindsight

        if not (revisions := [each for each in revisions if hindsight.needs_replay(each, live)]):
            return
        hit = {each.call.stream.agent for each in revisions}
        earliest = min(each.call.at for each in revisions)
        stored = incidents.incidents_since(self.store, titles, earliest)
        past = [each for each in stored if each.ended_at] + live.ledger.finished
        starts = [impact.since for each in stored for impact in each.impacts if impact.agent in hit]
        theirs = {id: title for id, title in titles.items() if title in hit}
        replay = self._replayed(theirs, min([earliest, *starts]) - LEARNING, end)
        incidents.save_incidents(
            self.store, titles, hindsight.reconcile(live, replay, revisions, past)
        )

    def _load(self, titles: Mapping[int, str]) -> Monitor:
        store, clock = self.store, saved_clock(self.store)
        saved = Saved(
            clock,
            incidents.states(store, titles),
            incidents.open_incidents(store, titles),
            incidents.mutes(store, clock.now),
        )
        return Monitor(self._rulebook, self._config, saved)

    def _save(self, monitor: Monitor, titles: Mapping[int, str]) -> None:
        store, ledger, outline = self.store, monitor.ledger, _outline(monitor)
        if outline == self._saved and not (
            monitor.scene.changed or ledger.alerts or ledger.finished
        ):
            return
        incidents.save_states(store, titles, monitor.take_states())
        incidents.save_incidents(store, titles, [*ledger.finished, *ledger.incidents.values()])
        incidents.add_alerts(store, monitor.take_alerts())
        store.put("clock", msgpack.encode(monitor.clock))
        incidents.new_version(store)
        ledger.finished.clear()
        self._saved = outline


def _last_entry(store: Store) -> float:
    return max(queries.first_and_last(store)[1], events.latest_at(store))


def _feed(monitor: Monitor, changes: Iterable[feed.Change | Event], end: float) -> list[Revision]:
    """Returns the revisions that may need hindsight. What a wrong clock dated comes at `end`."""
    see, too_late, revised = monitor.see, end + HOUR, []
    for change in changes:
        if isinstance(change, tuple):
            call, verdict = change
            see(call if call.at <= too_late else replace(call, at=end), verdict)
            continue
        if isinstance(change, Event):
            monitor.hear(change if change.at <= end else replace(change, at=end))
            continue
        if change.in_hindsight or change.weakens:
            revised.append(change)
        if (after := change.after) and (after.closed_at or 0) > end:
            call = change.call if change.call.at <= too_late else replace(change.call, at=end)
            change = replace(change, call=call, after=replace(after, closed_at=end))
        monitor.revise(change)
    monitor.advance(end)
    return revised


def _outline(monitor: Monitor) -> bytes:
    """Leaves out the time of day, so that a pass in which nothing happens writes nothing."""
    clock = monitor.clock
    return msgpack.encode((clock.due, clock.unreadable_since, monitor.ledger.incidents))
