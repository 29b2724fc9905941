"""Runs the detectors over calls and time. `report`, `replay` and the daemon all use this."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct, msgpack

from logwatch.config.detection import Detection
from logwatch.detect import changes
from logwatch.detect.baselines import Account, Baselines
from logwatch.detect.detectors import DETECTORS
from logwatch.detect.protocol import ABANDONED, ROUND, Clock, Detector, Scene
from logwatch.detect.tallies import Baseline
from logwatch.incidents.incident import Alert, Incident
from logwatch.incidents.ledger import Ledger
from logwatch.incidents.mutes import Mute
from logwatch.model import Call, Event, Revision, Trouble, Verdict
from logwatch.times import DAY, HOUR, MINUTE

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

_BASELINE = "baseline"


class Saved(Struct):
    """All that a monitor knows. It changes these very objects."""

    clock: Clock
    states: dict[str, dict[str, bytes]] = {}  # MessagePack, by detector and agent
    incidents: list[Incident] = []  # the open ones
    mutes: list[Mute] = []


class Monitor:
    def __init__(self, rulebook: "Rulebook", config: Detection, saved: Saved | None = None) -> None:
        saved = saved or Saved(Clock())

        def states(name: str, shape: Any) -> dict[str, Any]:
            bodies = saved.states.get(name, {})
            return {agent: msgpack.decode(body, type=shape) for agent, body in bodies.items()}

        self.clock, self.ledger = saved.clock, Ledger(saved.incidents, saved.mutes)
        self.baselines = Baselines(rulebook, config, states(_BASELINE, Baseline))
        self.scene = Scene(rulebook, config, self.clock, self.ledger, self.baselines)
        self.detectors = {
            name: kind(self.scene, states(name, kind.state_type))
            for name, kind in DETECTORS.items()
        }
        self._for = {
            hook: [d for d in self.detectors.values() if getattr(type(d), hook) is not idle]
            for hook, idle in vars(Detector).items()
            if hook.startswith("on_")
        }
        if saved.mutes or any(impact.muted for impact in self.ledger.impacts()):
            self.clock.hurry()  # a mute may have been set or lifted meanwhile

    def see(self, call: Call, verdict: Verdict | None) -> None:
        """Take every call once, in time order as far as possible."""
        at, clock = call.at, self.clock
        if at >= clock.due:
            # A month without a record of any agent is a wrong date or a gap, not a silence.
            self.advance(at, watch_agents=at - clock.now <= ABANDONED)
        elif at > clock.now:
            clock.now = at
        account, origin = self.baselines.account(call, verdict), call.origin
        latest, slot, whole = account.latest, at // ROUND, account.whole
        self.scene.changed.add(account.agent)
        is_fresh = slot != (whole.last_failure if verdict else whole.last_success) // ROUND
        self.baselines.count(account, at, verdict is None)
        # Most calls come just after one of their kind, and are spared the next two steps.
        if (
            origin is not latest.origin
            or slot != latest.slot
            or account.model != latest.model
            or (verdict and account.integration.of_model)
        ):
            self._note_activity(call, slot, verdict is not None, account)
        if (is_fresh or origin.job or account.skill) and call.stream.kind == "tool":
            for detector in self._for["on_use"]:
                detector.on_use(call, is_fresh and not verdict, account)
        if verdict is not None:
            for detector in self._for["on_failure"]:
                detector.on_failure(call, verdict, account)
            return
        for on_success in account.on_success or self._heeding(account):
            on_success(call, account)
        if call.repeats:
            for detector in self._for["on_repeat"]:
                detector.on_repeat(call, account)

    def hear(self, event: Event) -> None:
        """Take every event once, in time order with the calls."""
        if event.at > self.clock.now and event.kind != "scheduler":
            self.advance(event.at, watch_agents=event.at - self.clock.now <= ABANDONED)
        self.scene.changed.add(event.agent)
        self.baselines.note_event(event)
        for detector in self._for["on_event"]:
            detector.on_event(event)
        if changes.change_of(event):  # it may have been read after the calls that it broke
            for impact in self.ledger.impacts():
                if impact.agent == event.agent and event.at <= impact.since + MINUTE:
                    self.scene.explain(impact, self.clock.now)

    def revise(self, revision: Revision) -> None:
        """Take a new outcome. Any other change needs hindsight, and so a replay."""
        if not ((after := revision.after) and revision.new_outcome):
            return
        if after.closed_at and after.closed_at > self.clock.now:
            self.advance(after.closed_at)
        account = self.baselines.account(revision.call, after)
        self.scene.changed.add(account.agent)
        for detector in self._for["on_revision"]:
            detector.on_revision(revision, after, account)

    def inspect(self, troubles: Sequence[Trouble], unseen: Sequence[str], now: float) -> None:
        """Take all that cannot be read. Call it before time passes, as blindness is no silence."""
        self.clock.unseen = list(unseen)
        for detector in self.detectors.values():
            detector.on_troubles(troubles, now)

    def advance(self, now: float, watch_agents: bool = True) -> None:
        """Let time pass. The rounds fall on fixed moments, however often this is called."""
        clock = self.clock
        if now < clock.now - HOUR:
            self._rewind(now)
        while clock.due <= now:
            clock.now = max(clock.now, clock.due)
            baselines = self.baselines.of.items() if watch_agents else ()
            agents = [agent for agent, each in baselines if clock.now - each.last_at <= ABANDONED]
            clock.due = self._round(agents, clock.due)
            if not agents and not self.ledger.incidents:
                clock.due = max(clock.due, now // ROUND * ROUND)
        clock.now = max(clock.now, now)

    def take_alerts(self) -> list[Alert]:
        alerts, self.ledger.alerts = self.ledger.alerts, []
        return alerts

    def take_states(self) -> dict[str, dict[str, bytes]]:
        """Those that have changed, as `Saved` holds them."""
        changed = self.scene.changed
        learned = {name: each.states for name, each in self.detectors.items()}
        states = {
            name: {agent: msgpack.encode(of[agent]) for agent in changed if agent in of}
            for name, of in (learned | {_BASELINE: self.baselines.of}).items()
        }
        changed.clear()
        return states

    def usual_rate(self, agent: str, tool: str | None = None) -> float | None:
        baseline = self.baselines.of.get(agent)
        return baseline.usual_rate(tool) if baseline else None

    def _note_activity(self, call: Call, slot: float, failed: bool, account: Account) -> None:
        latest, origin = account.latest, call.origin
        before, latest.origin = latest.origin, origin
        is_unanswered = failed and account.integration.of_model
        if (
            is_unanswered
            or (slot, account.model) != (latest.slot, latest.model)
            or (origin.job, origin.channel, origin.parent)
            != (before.job, before.channel, before.parent)
        ):
            latest.slot, latest.model = slot, "" if is_unanswered else account.model
            for detector in self._for["on_activity"]:
                detector.on_activity(call, is_unanswered, account)

    def _heeding(self, account: Account) -> Sequence[Callable[[Call, Account], None]]:
        account.on_success = [d.on_success for d in self._for["on_success"] if d.heeds(account)]
        return account.on_success

    def _round(self, agents: list[str], now: float) -> float:
        """Returns when the next is due."""
        for impact in self.ledger.impacts():
            # Any other can only lapse, and that may wait for the full hour.
            may_end = impact.recovery.proof or impact.kind in ("loop", "silence") or not now % HOUR
            if may_end and (closure := self.detectors[impact.detector].closure(impact, now)):
                self.ledger.end(impact, now, closure)
        if now % DAY == 0:
            for agent in agents:
                if now - self.baselines.of[agent].last_at <= DAY:
                    self.baselines.age(agent, now)
                    self.scene.changed.add(agent)
        deadlines = [each.on_round(agents, now) for each in self._for["on_round"]]
        deadlines += [mute.until for mute in self.ledger.mutes]
        self.ledger.review(now)
        return min([now // ROUND * ROUND + ROUND, *(at for at in deadlines if at and at > now)])

    def _rewind(self, now: float) -> None:
        self.clock.now, self.clock.due = now, now // ROUND * ROUND + ROUND
        self.scene.changed.update(self.baselines.of)
        self.baselines.rewind(now)
        for detector in self.detectors.values():
            detector.on_rewind(now)
        for incident in self.ledger.incidents.values():
            incident.told_at = incident.told_at and min(incident.told_at, now)
            for impact in incident.impacts:
                impact.since, impact.last_at = min(impact.since, now), min(impact.last_at, now)
