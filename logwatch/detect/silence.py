"""An agent that is quiet when its own rhythm, or a rule of the user's, says it should not be."""

from collections.abc import Collection

from logwatch.config.detection import Limit
from logwatch.detect.baselines import Account
from logwatch.detect.priors import CAUTION
from logwatch.detect.protocol import ABANDONED, Description, Detector
from logwatch.detect.rhythm import SLOT, Rhythm
from logwatch.detect.tallies import Baseline
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call, Verdict
from logwatch.times import HOUR, span


class Silence(Detector[Rhythm]):
    name = "silence"
    state_type = Rhythm

    def on_success(self, call: Call, account: Account) -> None:
        if (rhythm := self.states.get(account.agent)) is None:
            self.states[account.agent] = Rhythm(int(call.at // SLOT), bytearray([1]))
        elif call.at // SLOT != rhythm.slot:
            rhythm.mark(call.at)

    def on_failure(self, call: Call, verdict: Verdict, account: Account) -> None:
        self.on_success(call, account)

    def on_round(self, agents: Collection[str], now: float) -> float | None:
        scene, deadlines = self.scene, []
        if now % HOUR and not scene.config.rules:
            return None
        for agent in agents:
            if agent not in scene.clock.unseen:
                deadlines += self._check_rules(agent, scene.baselines.of[agent], now)
                if now % HOUR == 0:
                    self._check_rhythm(agent, scene.baselines.of[agent].last_at, now)
        return min((at for at in deadlines if at > now), default=None)

    def on_rewind(self, now: float) -> None:
        for rhythm in self.states.values():
            rhythm.rewind(now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        baseline = self.scene.baselines.of.get(impact.agent)
        if baseline is None or now - baseline.last_at > ABANDONED:
            return "lapsed"
        own = [rule for rule in self._rules(impact.agent) if _tools_of(rule) == impact.topic]
        last_call = _last_call(own[0], baseline) if own else baseline.last_at
        return "resolved" if last_call > impact.since else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        headline = f"{impact.tool} not called" if impact.tool else "gone quiet"
        figures = f"nothing for {span(now - impact.since)}; {impact.note}"
        return Description(headline, figures, "active again", "silence")

    def _rules(self, agent: str) -> list[Limit]:
        return [rule for rule in self.scene.config.rules if rule.every and rule.covers_agent(agent)]

    def _check_rules(self, agent: str, baseline: Baseline, now: float) -> list[float]:
        deadlines = []
        for rule in self._rules(agent):
            last_at, every = _last_call(rule, baseline), rule.every or 0
            deadlines.append(last_at + every)
            if now >= deadlines[-1]:
                impact = self._impact(
                    agent, last_at, now, f"your rule is a call every {span(every)}"
                )
                impact.topic = impact.integration = _tools_of(rule)
                impact.severity, impact.tool = rule.severity, impact.topic or None
                self.ledger.report(impact, now)
        return deadlines

    def _check_rhythm(self, agent: str, last_at: float, now: float) -> None:
        rhythm = self.states.get(agent)
        if rhythm and now - last_at > HOUR and rhythm.missed_after != last_at:
            caution = CAUTION[self.scene.config.sensitivity_of(agent)]
            if usually := rhythm.missed(now, caution):
                rhythm.missed_after = last_at
                self.scene.changed.add(agent)
                self.scene.report(self._impact(agent, last_at, now, usually), now, shared=True)

    def _impact(self, agent: str, since: float, now: float, note: str) -> Impact:
        return Impact(
            agent=agent,
            detector=self.name,
            kind="silence",
            severity="warning",
            since=since,
            last_at=now,
            note=note,
        )


def _last_call(rule: Limit, baseline: Baseline) -> float:
    """A tool that was never called is overdue from when the agent was first seen."""
    if not rule.tool:
        return baseline.last_at
    times = (tally.last_at for tool, tally in baseline.tools() if rule.covers_tool(tool))
    return max(times, default=baseline.first_at)


def _tools_of(rule: Limit) -> str:
    return ", ".join(rule.tool)
