"""The checks that depend on time alone: every quarter of an hour, and at each deadline."""

from collections.abc import Callable

from logwatch.config.detection import Detection, Limit
from logwatch.detect import limits, recovery, silence, zero_errors
from logwatch.detect.incidents import FAILING, Impact
from logwatch.detect.ledger import Ledger
from logwatch.detect.priors import CAUTION
from logwatch.detect.silence import SLOT
from logwatch.detect.state import AgentState, Clock
from logwatch.times import DAY, HOUR

LAPSE = 30 * DAY  # an incident without news for so long is dropped, not resolved
SLIP_LAPSE = 3 * DAY  # the same for an agent's slips
FORGET = 90 * DAY  # an integration that a working agent no longer uses


class Rounds:
    def __init__(
        self,
        config: Detection,
        clock: Clock,
        agents: dict[str, AgentState],
        ledger: Ledger,
        changed: set[str],
        on_forgetting: Callable[[], None],
    ) -> None:
        self._config, self._clock, self._agents = config, clock, agents
        self._ledger, self._changed, self._on_forgetting = ledger, changed, on_forgetting

    def advance(self, now: float, judge_agents: bool = True) -> None:
        clock = self._clock
        if now < clock.now - HOUR:
            self._rewind(now)
        while clock.due <= now:
            clock.now = max(clock.now, clock.due)
            agents = self._agents.items() if judge_agents else ()
            awake = {agent: s for agent, s in agents if clock.now - s.last_at <= LAPSE}
            clock.due = self._check(awake, clock.due)
            if not awake and not self._ledger.incidents:
                clock.due = max(clock.due, now // SLOT * SLOT)
        clock.now = max(clock.now, now)

    def hurry(self) -> None:
        """Have the next `advance` begin with a round."""
        self._clock.due = min(self._clock.due, self._clock.now)

    def _check(self, agents: dict[str, AgentState], now: float) -> float:
        """Make one round, and return when the next is due."""
        deadlines = [mute.until for mute in self._ledger.mutes]
        for impact in self._ledger.impacts():
            # With no success since, failing calls can only lapse, which takes days.
            if impact.proof or impact.kind not in ("spike", "phantom") or now % DAY == 0:
                self._end_if_over(impact, now)
        for agent, state in agents.items():
            readable = agent not in self._clock.unseen
            if self._config.rules and readable:
                deadlines += self._check_rules(agent, state, now)
            if now % HOUR == 0:
                if now % DAY == 0 and now - state.last_at <= DAY:
                    self._age(agent, state, now)
                if now - state.last_at <= HOUR:
                    self._check_zero_errors(agent, state, now)
                if readable:
                    self._check_rhythm(agent, state, now)
        self._ledger.review(now)
        return min([now // SLOT * SLOT + SLOT, *(at for at in deadlines if at > now)])

    def _end_if_over(self, impact: Impact, now: float) -> None:
        state, age = self._agents.get(impact.agent), now - impact.last_at
        if impact.kind in FAILING:
            over = recovery.is_over(impact, now)
            lapsed = age > (SLIP_LAPSE if impact.severity == "info" or impact.lenient else LAPSE)
        elif impact.kind == "blind":
            over, lapsed = False, (now - state.last_at if impact.reason and state else age) > LAPSE
        elif state is None:
            over, lapsed = False, True
        elif impact.kind == "silence":
            own = [r for r in self._rules(impact.agent) if limits.tools_of(r) == impact.integration]
            last_call = limits.last_call(own[0], state) if own else state.last_at
            over, lapsed = last_call > impact.since, now - state.last_at > LAPSE
            impact.quiet_for = impact.quiet_for if over else now - impact.since
        else:
            over, lapsed = age >= zero_errors.NEW_NORMAL, False
            if over:
                zero_errors.accept(impact, state)
                self._changed.add(impact.agent)
        if over or lapsed:
            self._ledger.end(impact, now, lapsed=not over)

    def _rules(self, agent: str) -> list[Limit]:
        return [rule for rule in self._config.rules if rule.every and rule.covers_agent(agent)]

    def _check_rules(self, agent: str, state: AgentState, now: float) -> list[float]:
        deadlines = []
        for rule in self._rules(agent):
            last_at = limits.last_call(rule, state)
            deadlines.append(last_at + (rule.every or 0))
            if now >= deadlines[-1]:
                self._ledger.report(limits.overdue(rule, agent, last_at, now), now)
        return deadlines

    def _check_rhythm(self, agent: str, state: AgentState, now: float) -> None:
        if now - state.last_at > HOUR and state.missed_after != state.last_at:
            caution = CAUTION[self._config.sensitivity_of(agent)]
            if impact := silence.find(agent, state, now, caution):
                state.missed_after = state.last_at
                self._changed.add(agent)
                self._ledger.report(impact, now, shared=True)

    def _check_zero_errors(self, agent: str, state: AgentState, now: float) -> None:
        for integration in state.integrations.values():
            whole = integration.whole
            if integration.of_model or not whole.failed or now - whole.last_success > HOUR:
                continue
            known = self._ledger.find(agent, "zero_errors", integration.name)
            levels = [self._config.sensitivity_of(agent, tool) for tool in integration.tools]
            caution = min(CAUTION[level] for level in levels)
            impact = zero_errors.find_absence(agent, integration, now, caution)
            if impact and not (known and known.unflagged):
                self._ledger.report(impact, now, shared=True)

    def _age(self, agent: str, state: AgentState, now: float) -> None:
        self._changed.add(agent)
        for name, integration in list(state.integrations.items()):
            tallies = integration.tallies()
            if all(now - tally.last_at > FORGET for tally in tallies):
                del state.integrations[name]
                self._on_forgetting()
            # History fades only as new failures replace it, so a pause erases nothing.
            elif now - integration.whole.last_failure <= DAY:
                for tally in tallies:
                    tally.fade()

    def _rewind(self, now: float) -> None:
        """The clock was set back. Whatever is dated later would block the checks until then."""
        self._clock.now, self._clock.due = now, now // SLOT * SLOT + SLOT
        self._changed.update(self._agents)
        for state in self._agents.values():
            silence.rewind(state, now)
            for integration in state.integrations.values():
                for tally in integration.tallies():
                    tally.last_success = min(tally.last_success, now)
                    tally.last_failure = min(tally.last_failure, now)
        for incident in self._ledger.incidents.values():
            incident.told_at = incident.told_at and min(incident.told_at, now)
            for impact in incident.impacts:
                impact.since, impact.last_at = min(impact.since, now), min(impact.last_at, now)
