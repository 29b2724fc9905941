"""An agent that is quiet when its own rhythm, or a rule of the user's, says it should not be."""

from collections.abc import Collection

from logwatch.config.detection import Limit
from logwatch.detect.baselines import Account
from logwatch.detect.protocol import ABANDONED, Description, Detector
from logwatch.detect.stopped import AGENTS, JOBS
from logwatch.detect.stopped.rhythm import ON_SCHEDULE, Rhythm
from logwatch.detect.tallies import Baseline
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call, Event
from logwatch.times import DAY, HOUR, WEEK, span


class Silence(Detector[Rhythm]):
    name = AGENTS
    state_type = Rhythm

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        """A job that is on record may be moved or disabled, so its runs promise no further ones."""
        if (rhythm := self.states.get(account.agent)) is None:
            rhythm = self.states[account.agent] = Rhythm.begun_at(call.at)
        if not (job := call.origin.job):
            account.baseline.last_request = call.at
        rhythm.mark(call.at, not (job and account.baseline.has_on_record(job)))

    def on_event(self, event: Event) -> None:
        if event.kind == "run" and (rhythm := self.states.get(event.agent)):
            rhythm.mark(event.at, False)

    def on_round(self, agents: Collection[str], now: float) -> float | None:
        scene, deadlines = self.scene, []
        if now % HOUR and not scene.config.rules:
            return None
        for agent in agents:
            if agent not in scene.clock.unseen:
                if scene.config.rules:
                    deadlines += self._check_rules(agent, scene.baselines.of[agent], now)
                if now % HOUR == 0:
                    self._check_rhythm(agent, scene.baselines.of[agent], now)
        return min((at for at in deadlines if at > now), default=None)

    def on_rewind(self, now: float) -> None:
        for rhythm in self.states.values():
            rhythm.rewind(now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        baseline = self.scene.baselines.of.get(impact.agent)
        if baseline is None or now - baseline.last_at > ABANDONED:
            return "lapsed"
        own = [rule for rule in self._rules(impact.agent) if _tools_of(rule) == impact.topic]
        last_call = _last_call(own[0], baseline) if own else baseline.last_sign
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

    def _check_rhythm(self, agent: str, baseline: Baseline, now: float) -> None:
        rhythm, since = self.states.get(agent), baseline.last_sign
        if not rhythm or now - since <= HOUR or rhythm.missed_after == since:
            return
        # A job that was missed after the last sign of life has told of it already.
        if any(each.last_at > since for each in self.ledger.of(agent, JOBS)):
            return
        if not (usually := rhythm.missed(now, self.scene.caution(agent))):
            return
        impact = self.ledger.find(agent, self.name) or self._impact(agent, since, now, "")
        if impact.told not in (None, "info"):
            return
        # People may write as regularly as jobs run. Beside them, each job is watched by itself.
        only_jobs = baseline.last_run - baseline.last_request > WEEK
        if only_jobs and baseline.last_job:
            usually, is_sure = f"{usually}, and job {baseline.last_job} ran last", True
        else:
            is_sure = usually == ON_SCHEDULE and not baseline.last_run
        if not is_sure and _may_be_a_day_off(rhythm, baseline, now):
            impact.severity, impact.note = "info", f"{usually}, but it may be a day off"
        else:
            impact.severity, impact.note, impact.last_at = "warning", usually, now
            rhythm.missed_after = since
            self.scene.changed.add(agent)
        self.scene.report(impact, now, shared=True)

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


def _may_be_a_day_off(rhythm: Rhythm, baseline: Baseline, now: float) -> bool:
    """An agent with jobs can wait, as the next of them shows whether its gateway is dead."""
    since = baseline.last_sign
    can_wait = since - baseline.last_run <= 3 * DAY and not rhythm.was_cut_off()
    return (can_wait or rhythm.is_sparse()) and not (
        rhythm.outlasts_a_day_off(now) or baseline.changed_between(since - HOUR, now)
    )


def _last_call(rule: Limit, baseline: Baseline) -> float:
    """A tool that was never called is overdue from when the agent was first seen."""
    if not rule.tool:
        return baseline.last_at
    times = (tally.last_at for tool, tally in baseline.tools() if rule.covers_tool(tool))
    return max(times, default=baseline.first_at)


def _tools_of(rule: Limit) -> str:
    return ", ".join(rule.tool)
