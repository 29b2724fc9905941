"""Runs the detectors over calls and time. `report`, `replay` and the daemon all use this."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING

from msgspec import Struct

from logwatch.calls import Call, Stream, Trouble
from logwatch.config.detection import Detection
from logwatch.detect import blind, loop, recovery, silence
from logwatch.detect.failures import Failures, Lane
from logwatch.detect.incidents import Alert, Incident, Mute
from logwatch.detect.ledger import Ledger
from logwatch.detect.priors import CAUTION, Setting, integration_of, setting_of
from logwatch.detect.rounds import LAPSE, Rounds
from logwatch.detect.silence import SLOT
from logwatch.detect.state import (
    MAX_INTEGRATIONS,
    MAX_TOOLS,
    AgentState,
    Clock,
    Integration,
    Tally,
    make_room,
    usual_rate,
)
from logwatch.detect.zeros import Zero, which_zero
from logwatch.times import DAY, HOUR

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

MAX_LANES = 10_000
_TELLING = ("claimed_success", "recovered")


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
        self._rounds = Rounds(
            config, self.clock, self.agents, self.ledger, self.changed, self._lanes.clear
        )
        if saved.mutes or any(impact.muted for impact in self.ledger.impacts()):
            self._rounds.hurry()  # a mute may have been set or lifted meanwhile

    def see(self, call: Call) -> None:
        """Take every call, in time order as far as possible."""
        at, clock = call.at, self.clock
        if at >= clock.due:
            # A month without a record of any agent is a wrong date or a gap, not a silence.
            self._rounds.advance(at, judge_agents=at - clock.now <= LAPSE)
        elif at > clock.now:
            clock.now = at
        plain = call.host is None and call.failure is None
        lane = (plain and self._lanes.get(call.stream)) or self._lane_of(call)
        state = lane.state
        self.changed.add(lane.agent)
        if at // SLOT != state.slot:
            silence.mark_active(state, at)
        if at > state.last_at:
            state.last_at = at
        if call.failure is not None:
            self._failures.see(lane, call, call.failure, self._moment_for(at))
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
        if failure and (failure.outcome in _TELLING or call.stream.kind == "model"):
            closed_at = failure.closed_at or call.at
            if closed_at > self.clock.now:
                self.advance(closed_at)
            lane = self._lane_of(call)
            if lane.caution < inf:
                self.changed.add(lane.agent)
                self._failures.conclude(lane, call, failure, self._moment_for(closed_at))

    def advance(self, now: float) -> None:
        """Let time pass. The checks fall on fixed moments, however often this is called."""
        self._rounds.advance(now)

    def inspect(
        self, troubles: Sequence[Trouble], now: float, homes: Mapping[str, str] | None = None
    ) -> None:
        """Take all that cannot be read. Call it before time passes, as blindness is no silence.

        `homes` gives each agent's state directory; without it, a lost directory hides them all.
        """
        self.clock.unseen = [
            agent
            for agent in homes or self.agents
            if any(blind.hides(each, agent, (homes or {}).get(agent, "")) for each in troubles)
        ]
        for impact in blind.find_unreadable(self.clock.unreadable_since, troubles, now):
            if known := self.ledger.find(impact.agent, "blind"):
                # Coarse, to spare a write on every pass.
                known.last_at = max(known.last_at, now // HOUR * HOUR)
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
        if agent in self.clock.unseen:
            return Zero("unreadable", "its transcripts cannot be read")
        impacts = [impact for impact in self.ledger.impacts() if impact.agent == agent]
        since = now - DAY if since is None else since
        return which_zero(self.agents.get(agent), impacts, since, now)

    def _moment_for(self, at: float) -> float:
        """Old history that turns up late is judged in silence. What it leaves open is told next."""
        if at >= self.clock.now - DAY:
            return self.clock.now
        self.ledger.hushed = True
        self._rounds.hurry()
        return at

    def _lane_of(self, call: Call) -> Lane:
        stream = call.stream
        if call.failure and call.failure.reason == "unknown_tool" and self._is_invented(stream):
            return self._lanes.get((stream,)) or self._add_lane((stream,), call, "invented")
        key = stream if call.host is None else (stream, call.host)
        return self._lanes.get(key) or self._add_lane(key, call)

    def _is_invented(self, stream: Stream) -> bool:
        """A tool that once worked, or that names a server, has gone missing instead."""
        state = self.agents.get(stream.agent)
        worked = state and any(t.good for name, t in state.tools() if name == stream.tool)
        return stream.integration == stream.tool and not worked

    def _add_lane(self, key: object, call: Call, setting: Setting | None = None) -> Lane:
        stream, at = call.stream, call.at
        agent, of_model = stream.agent, stream.kind in ("model", "turn")
        if agent not in self.agents:
            self.agents[agent] = AgentState(at, at, int(at // SLOT), bytearray([1]))
        state = self.agents[agent]
        traits = frozenset() if of_model else self._rulebook.traits(agent, stream.tool)
        setting = setting or setting_of(traits, call.host)
        name = integration_of(call, setting)
        integration, tally = self._place(state, Integration(name, of_model, at), stream.tool)
        caution = CAUTION[self._config.sensitivity_of(agent, stream.tool)]
        # A tool that is switched off must not count against the others of its server.
        whole = integration.whole if caution < inf else Tally()
        lane = self._lanes[key] = Lane(
            agent, state, integration, whole, tally, setting, caution,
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
            if recovery.is_over(impact, now := self._moment_for(call.at)):
                self.ledger.end(impact, now)
