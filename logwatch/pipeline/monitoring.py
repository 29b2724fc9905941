"""Shows the new calls to the detectors, and saves what they make of them."""

from collections.abc import Mapping, Sequence

from msgspec import msgpack

from logwatch.calls import Trouble
from logwatch.config.detection import Detection
from logwatch.detect.incidents import Alert
from logwatch.detect.monitor import Monitor, Saved
from logwatch.rulebook.book import Rulebook
from logwatch.store import feed, incidents, queries, transcripts
from logwatch.store.connection import Store
from logwatch.times import DAY, HOUR


class Monitoring:
    """Keeps its monitor between passes, for as long as nobody else has judged or muted."""

    def __init__(self, store: Store, rulebook: Rulebook, detection: Detection) -> None:
        self.store, self._rulebook, self._detection = store, rulebook, detection
        self._monitor: Monitor | None = None
        self._agents: Mapping[int, str] | None = None
        self._edition: bytes | None = None
        self._saved = b""  # what the store holds of the clock and the open incidents

    @property
    def monitor(self) -> Monitor:
        """As of the latest pass, or else as another process left it."""
        if self._monitor is None:
            self._monitor = self._load(dict(self.store.rows("SELECT id, title FROM agents")))
        return self._monitor

    def judge(
        self, agents: Mapping[int, str], troubles: Sequence[Trouble], now: float | None
    ) -> None:
        """Without `now`, as for a PATH, time ends with the last entry read."""
        store = self.store
        edition, self._edition = self._edition, None  # a pass that fails leaves no cache
        with store.transaction():
            if edition != incidents.edition(store) or agents != self._agents:
                self._monitor, self._agents = self._load(agents), dict(agents)
                self._saved = _outline(self._monitor)
            monitor = self.monitor
            if now is not None:
                homes = transcripts.agent_sources(store) if troubles else {}
                monitor.inspect(troubles, now, {agents[a]: homes[a] for a in homes if a in agents})
            _feed(monitor, store, agents, now)
            feed.mark_judged(store)
            self._save(monitor, agents)
            edition = incidents.edition(store)
        self._edition = edition

    def replay(self, agents: Mapping[int, str]) -> list[Alert]:
        """The alerts of all stored calls, from a monitor that starts afresh and saves nothing."""
        monitor = Monitor(self._rulebook, self._detection)
        with self.store.transaction("DEFERRED"):
            _feed(monitor, self.store, agents, None, afresh=True)
        return monitor.take_alerts()

    def _load(self, agents: Mapping[int, str]) -> Monitor:
        store = self.store
        clock = incidents.clock(store)
        saved = Saved(
            clock,
            incidents.agent_states(store, agents),
            incidents.open_incidents(store, agents),
            incidents.mutes(store, clock.now),
        )
        return Monitor(self._rulebook, self._detection, saved)

    def _save(self, monitor: Monitor, agents: Mapping[int, str]) -> None:
        store, ledger, outline = self.store, monitor.ledger, _outline(monitor)
        if outline == self._saved and not (monitor.changed or ledger.alerts or ledger.finished):
            return
        changed = {title: monitor.agents[title] for title in monitor.changed}
        incidents.save_agent_states(store, agents, changed)
        incidents.save_incidents(store, agents, [*ledger.finished, *ledger.incidents.values()])
        incidents.add_alerts(store, monitor.take_alerts())
        if ledger.finished:
            # They quote errors, and so are kept no longer than the calls.
            incidents.prune(store, queries.first_and_last(store)[0] - DAY)
        incidents.save_clock(store, monitor.clock)
        incidents.new_edition(store)
        monitor.changed.clear()
        ledger.finished.clear()
        self._saved = outline


def _feed(
    monitor: Monitor,
    store: Store,
    agents: Mapping[int, str],
    now: float | None,
    afresh: bool = False,
) -> None:
    end = queries.first_and_last(store)[1] if now is None else now
    see, too_late = monitor.see, end + HOUR
    for call, closing in feed.unjudged(store, agents, afresh):
        if call.at > too_late:
            call.at = end
        if not closing:
            see(call)
        elif call.failure:
            call.failure.closed_at = min(call.failure.closed_at or call.at, end)
            monitor.conclude(call)
    monitor.advance(end)


def _outline(monitor: Monitor) -> bytes:
    """Leaves out the time of day, so that a pass in which nothing happens writes nothing."""
    clock = monitor.clock
    return msgpack.encode((clock.due, clock.unreadable_since, monitor.ledger.incidents))
