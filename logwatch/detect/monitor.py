"""Runs the detectors over calls and time. `report`, `replay` and the daemon all use this."""

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING

from msgspec import Struct

from logwatch.calls import Call, Stream, Trouble
from logwatch.config.detection import Detection
from logwatch.detect import blind, limits, loop, recovery, silence, zero_errors
from logwatch.detect.failures import Failures, Lane
from logwatch.detect.incidents import FAILING, Alert, Impact, Incident, Mute
from logwatch.detect.ledger import Ledger
from logwatch.detect.priors import CAUTION, setting_of
from logwatch.detect.silence import SLOT
from logwatch.detect.state import (
    MAX_INTEGRATIONS,
    MAX_TOOLS,
    AgentState,
    Integration,
    Tally,
    make_room,
    usual_rate,
)
from logwatch.detect.zeros import Zero, which_zero
from logwatch.times import DAY, HOUR

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

LAPSE = 30 * DAY  # an incident without news for so long is dropped, not resolved
INFO_LAPSE = 3 * DAY
MAX_LANES = 10_000


class Clock(Struct):
    now: float = 0
    due: float = 0  # of the next look at everything that depends on time
    unreadable_since: dict[str, float] = {}


class Saved(Struct):
    """All that a monitor knows. It changes these very objects."""

    clock: Clock
    agents: dict[str, AgentState] = {}
    incidents: list[Incident] = []  # the open ones
    mutes: list[Mute] = []


class Monitor:
    def __init__(self, rulebook: "Rulebook", config: Detection, saved: Saved | None = None) -> None:
        saved = saved or Saved(Clock())
        self.clock, self.agents = saved.clock, saved.agents
        self.ledger = Ledger(saved.incidents, saved.mutes)
        self.changed: set[str] = set()  # the agents to save; the caller clears it
        self._rulebook, self._config = rulebook, config
        self._failures = Failures(rulebook, config.rules, self.ledger)
        self._lanes: dict[object, Lane] = {}

    def see(self, call: Call) -> None:
        """Take every call, in time order as far as possible."""
        at, clock = call.at, self.clock
        if at >= clock.due:
            # With no record of any agent for so long, the date is more likely wrong than news.
            if at - clock.now > LAPSE:
                clock.due = at // SLOT * SLOT
            self.advance(at)
        elif at > clock.now:
            clock.now = at
        key = call.stream if call.host is None else (call.stream, call.host)
        lane = self._lanes.get(key) or self._add_lane(key, call)
        state = lane.state
        self.changed.add(lane.agent)
        if at // SLOT != state.slot:
            silence.mark_active(state, at)
        if at > state.last_at:
            state.last_at = at
        if call.failure is not None:
            self._failures.see(lane, call, call.failure, clock.now)
            return
        tally, whole = lane.tally, lane.whole
        tally.good += 1
        whole.good += 1
        if at > whole.last_success:
            tally.last_success = whole.last_success = at
        elif at > tally.last_success:
            tally.last_success = at
        if call.session in state.repeats:
            loop.count_success(state.repeats, call, lane.changes_things)
        if lane.integration.troubled:
            self._count_recovery(lane, call)
        if lane.hides_calls and (impact := blind.count_bare_turn(state, call.stream, at)):
            self.ledger.report(impact, clock.now, shared=True)

    def conclude(self, call: Call) -> None:
        """Take a failed call again when its turn has closed."""
        failure = call.failure
        if failure and (failure.outcome == "claimed_success" or call.stream.kind == "model"):
            self.advance(max(failure.closed_at or call.at, self.clock.now))
            key = call.stream if call.host is None else (call.stream, call.host)
            lane = self._lanes.get(key) or self._add_lane(key, call)
            if lane.caution < inf:
                self.changed.add(lane.agent)
                self._failures.conclude(lane, call, failure, self.clock.now)

    def advance(self, now: float) -> None:
        """Let time pass. The checks fall on fixed moments, however often this is called."""
        clock = self.clock
        if now < clock.now - HOUR:
            self._rewind(now)
        while clock.due <= now:
            clock.now = max(clock.now, clock.due)
            clock.due = self._check(clock.due)
            if not self.ledger.incidents and self._all_dormant():
                clock.due = max(clock.due, now // SLOT * SLOT)
        clock.now = max(clock.now, now)

    def inspect(self, troubles: Iterable[Trouble], now: float) -> None:
        """Take all that cannot be read. Call it before `advance`, as blindness is no silence."""
        for impact in blind.find_unreadable(self.clock.unreadable_since, troubles, now):
            if known := self.ledger.find(impact.agent, "blind"):
                known.note, known.cure = impact.note, impact.cure
                known.last_at = now // HOUR * HOUR  # coarse, to spare a write on every pass
            else:
                self.ledger.report(impact, now, shared=True)
        for impact in self.ledger.impacts():
            unreadable = impact.kind == "blind" and not impact.reason
            if unreadable and impact.agent not in self.clock.unreadable_since:
                self.ledger.end(impact, now)

    def take_alerts(self) -> list[Alert]:
        alerts, self.ledger.alerts = self.ledger.alerts, []
        return alerts

    def usual_rate(self, agent: str, tool: str | None = None) -> float | None:
        """The share of tool calls that fail outside incidents; None without enough history."""
        tools = self.agents[agent].tools() if agent in self.agents else ()
        return usual_rate([tally for name, tally in tools if tool in (None, name)])

    def zero(self, agent: str, now: float, since: float | None = None) -> Zero:
        """What it means if the agent shows no failure after `since`, by default in a day."""
        if agent in self.clock.unreadable_since:
            return Zero("unreadable", "its transcripts cannot be read")
        impacts = [impact for impact in self.ledger.impacts() if impact.agent == agent]
        since = now - DAY if since is None else since
        return which_zero(self.agents.get(agent), impacts, since, now)

    def _add_lane(self, key: object, call: Call) -> Lane:
        stream, at = call.stream, call.at
        agent, of_model = stream.agent, stream.kind in ("model", "turn")
        if agent not in self.agents:
            self.agents[agent] = AgentState(at, at, int(at // SLOT), bytearray([1]))
        state = self.agents[agent]
        traits = frozenset() if of_model else self._rulebook.traits(agent, stream.tool)
        setting = setting_of(traits, call.host)
        name = call.host if call.host and setting == "host" else stream.integration
        integration, tally = self._place(state, Integration(name, of_model, at), stream.tool)
        caution = CAUTION[self._config.sensitivity_of(agent, stream.tool)]
        lane = self._lanes[key] = Lane(
            agent, state, integration, integration.whole, tally, setting, caution,
            changes_things=not traits.isdisjoint(("acts", "shell")),
            hides_calls=self._hides_calls(state, stream) and caution < inf,
        )  # fmt: skip
        return lane

    def _place(self, state: AgentState, new: Integration, tool: str) -> tuple[Integration, Tally]:
        """Invented names and passing hosts make way for what has worked more than once."""
        name, crowded = f"model {new.name}" if new.of_model else new.name, False
        if name not in state.integrations:
            crowded = make_room(
                state.integrations,
                MAX_INTEGRATIONS,
                lambda each: (each.whole.good > 1, each.troubled, each.whole.last_at),
            )
        integration = state.integrations.setdefault(name, new)
        if tool not in integration.tools:
            crowded |= make_room(integration.tools, MAX_TOOLS, lambda t: (t.good > 1, t.last_at))
        if crowded or len(self._lanes) >= MAX_LANES:
            self._lanes.clear()
        return integration, integration.tools.setdefault(tool, Tally())

    def _hides_calls(self, state: AgentState, stream: Stream) -> bool:
        if "hidden_backend" not in self._rulebook.traits(stream.agent, stream.provider):
            return False
        if stream.kind == "tool":
            state.bare_turns[stream.provider] = -1
            if impact := self.ledger.find(stream.agent, "blind", stream.provider):
                self.ledger.end(impact, self.clock.now)
        return stream.kind == "turn"

    def _count_recovery(self, lane: Lane, call: Call) -> None:
        impact = self._failures.impact_on(lane)
        if impact and call.stream.tool in impact.tools and call.at > impact.last_at:
            impact.successes += 1
            impact.proof += call.stream.tool == impact.tool
            impact.last_success = max(impact.last_success or 0, call.at)
            if recovery.is_over(impact, self.clock.now):
                self.ledger.end(impact, self.clock.now)

    def _check(self, now: float) -> float:
        """Do all that depends on time alone, and return when to do it next."""
        deadlines = [mute.until for mute in self.ledger.mutes]
        for impact in self.ledger.impacts():
            self._check_impact(impact, now)
        unreadable = self.clock.unreadable_since
        for agent, state in self.agents.items():
            if now - state.last_at > LAPSE:
                continue
            if now % HOUR == 0:
                self._check_integrations(agent, state, now)
            if agent not in unreadable and "" not in unreadable:
                deadlines += self._check_silence(agent, state, now)
        self.ledger.review(now)
        return min([now // SLOT * SLOT + SLOT, *(at for at in deadlines if at > now)])

    def _check_impact(self, impact: Impact, now: float) -> None:
        state, age = self.agents.get(impact.agent), now - impact.last_at
        if (impact.kind in FAILING and recovery.is_over(impact, now)) or (
            state and impact.kind == "silence" and self._last_call(impact, state) > impact.since
        ):
            self.ledger.end(impact, now)
        elif state and impact.kind == "zero_errors":
            if age >= zero_errors.NEW_NORMAL:
                integration = state.integrations.get(impact.integration)
                if integration and not impact.unflagged:
                    zero_errors.accept_absence(integration)
                    self.changed.add(impact.agent)
                impact.note += "; that now counts as normal"
                self.ledger.end(impact, now)
        elif impact.kind == "blind":
            if impact.reason and state and now - state.last_at > LAPSE:
                self.ledger.end(impact, now, lapsed=True)
        elif age > (INFO_LAPSE if impact.severity == "info" and impact.failed else LAPSE):
            self.ledger.end(impact, now, lapsed=True)

    def _last_call(self, impact: Impact, state: AgentState) -> float:
        rules = [
            rule for rule in self._config.rules if rule.every and rule.covers_agent(impact.agent)
        ]
        own = next((rule for rule in rules if ", ".join(rule.tool) == impact.integration), None)
        return limits.last_call(own, state) if own else state.last_at

    def _check_silence(self, agent: str, state: AgentState, now: float) -> list[float]:
        deadlines = []
        for rule in self._config.rules:
            if rule.every and rule.covers_agent(agent):
                last_at = limits.last_call(rule, state)
                deadlines.append(last_at + rule.every)
                if now >= deadlines[-1]:
                    self.ledger.report(limits.overdue(rule, agent, last_at, now), now)
        if now - state.last_at > HOUR and state.missed_after != state.last_at and now % HOUR == 0:
            caution = CAUTION[self._config.sensitivity_of(agent)]
            if impact := silence.find(agent, state, now, caution):
                state.missed_after = state.last_at
                self.changed.add(agent)
                self.ledger.report(impact, now, shared=True)
        return deadlines

    def _check_integrations(self, agent: str, state: AgentState, now: float) -> None:
        if now - state.last_at > (DAY if now % DAY == 0 else HOUR):
            return
        for integration in state.integrations.values():
            whole = integration.whole
            # History fades only as new failures replace it, so a pause erases nothing.
            if now % DAY == 0 and now - whole.last_failure <= DAY:
                self.changed.add(agent)
                for tally in integration.tallies():
                    tally.fade()
            if whole.failed and now - whole.last_success <= HOUR and not integration.of_model:
                caution = max(
                    CAUTION[self._config.sensitivity_of(agent, tool)] for tool in integration.tools
                )
                if impact := zero_errors.find_absence(agent, integration, now, caution):
                    self.ledger.report(impact, now, shared=True)

    def _all_dormant(self) -> bool:
        return all(self.clock.now - state.last_at > LAPSE for state in self.agents.values())

    def _rewind(self, now: float) -> None:
        """The clock was set back. Whatever is dated later would block the checks until then."""
        self.clock.now, self.clock.due = now, now // SLOT * SLOT + SLOT
        self.changed.update(self.agents)
        for state in self.agents.values():
            silence.rewind(state, now)
            for integration in state.integrations.values():
                for tally in integration.tallies():
                    tally.last_success = min(tally.last_success, now)
                    tally.last_failure = min(tally.last_failure, now)
        for incident in self.ledger.incidents.values():
            incident.told_at = incident.told_at and min(incident.told_at, now)
            for impact in incident.impacts:
                impact.since, impact.last_at = min(impact.since, now), min(impact.last_at, now)
