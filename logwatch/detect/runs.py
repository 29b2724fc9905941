"""Jobs whose runs fail or are not delivered, as OpenClaw's own records have it."""

from math import inf

from msgspec import Struct

from logwatch.detect.baselines import make_room
from logwatch.detect.protocol import FAILING, RUNS, Description, Detector
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Event
from logwatch.text import count
from logwatch.times import DAY, HOUR, span

MAX_JOBS = 200
IN_A_ROW, LEAST_TIME = 3, HOUR / 2  # OpenClaw retries a frequent job within minutes
RARE = 6 * HOUR  # a job with such gaps is told by its second failure, or its first lost delivery
LAPSE = 3 * DAY  # after the run that was to come next


class Streak(Struct, array_like=True):
    status: str
    since: float
    next_at: float
    runs: int = 0
    topic: str = ""  # of the impact that it is part of


Streaks = dict[str, Streak]


class FailedRuns(Detector[Streaks]):
    name = RUNS
    state_type = Streaks

    def on_event(self, event: Event) -> None:
        is_over = event.kind == "schedule" and event.status in ("off", "deleted")
        if is_over or (event.kind == "run" and event.status == "ok"):
            self._clear(event, "lapsed" if is_over else "resolved")
        elif event.kind == "run" and event.status != "skipped":
            self._count(event)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        streaks = self.states.get(impact.agent, {})
        mine = [job for job, each in streaks.items() if each.topic == impact.topic]
        if any(now - streaks[job].next_at <= LAPSE for job in mine):
            return None
        for job in mine:
            del streaks[job]
        self.scene.changed.add(impact.agent)
        return "lapsed"

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        toll, is_lost = impact.toll, impact.topic.startswith("undelivered")
        others = len(toll.tools) - 1
        who = f"job {impact.job}" + f" and {count(others, 'other')}" * bool(others)
        cause = f" ({impact.reason.replace('_', ' ')})" if impact.reason else ""
        headline = f"{who} ran, but nothing was delivered" if is_lost else f"{who} failing"
        figures = f"{count(toll.failed, 'run')} {'not delivered' if is_lost else 'failed'}"
        if impact.last_at > impact.since:
            figures += f" in {span(impact.last_at - impact.since)}"
        general = "undelivered" if is_lost else "job_failing"
        if not is_lost and impact.reason == "timeout":
            general = "job_timeout"
        runbook = impact.reason if impact.reason and toll.remedy else general
        return Description(headline + cause, figures, f"{who} back to normal", runbook)

    def _clear(self, event: Event, closure: Closure) -> None:
        streaks = self.states.get(event.agent, {})
        if (streak := streaks.get(event.subject)) and event.at >= streak.since:
            del streaks[event.subject]
            impact = self.ledger.find(event.agent, self.name, streak.topic)
            if impact and all(each.topic != streak.topic for each in streaks.values()):
                self.ledger.end(impact, self.scene.moment(event.at), closure)

    def _count(self, event: Event) -> None:
        agent, job, at = event.agent, event.subject, event.at
        streaks = self.states.setdefault(agent, {})
        if job not in streaks:
            make_room(streaks, MAX_JOBS, lambda each: (bool(each.topic), each.next_at))
        streak = streaks.setdefault(job, Streak(event.status, at, at))
        streak.runs, streak.next_at = streak.runs + 1, event.due or at
        if not streak.topic and not self._is_news(event, streak):
            return
        # One broken channel or key is one problem, however many jobs it hits.
        is_first, streak.topic = not streak.topic, streak.topic or f"{event.status}|{event.reason}"
        impact = self.ledger.find(agent, self.name, streak.topic) or Impact(
            agent=agent,
            detector=self.name,
            topic=streak.topic,
            kind="spike",
            severity="warning",
            since=streak.since,
            last_at=at,
            job=job,
            reason=event.reason if event.reason != "other" else None,
        )
        if is_first and streak.since > impact.since + DAY:  # so it worked while the others failed
            impact.news = "spread"
        toll, runs = impact.toll, streak.runs if is_first else 1
        toll.failed, toll.calls = toll.failed + runs, toll.calls + runs
        toll.tools[job] = toll.tools.get(job, 0) + runs
        impact.last_at = max(impact.last_at, at)
        if streak.topic == f"{event.status}|{event.reason}":
            toll.latest, toll.remedy = event.ref, event.remedy
        self.scene.report(impact, self.scene.moment(at))

    def _is_news(self, event: Event, streak: Streak) -> bool:
        if (caution := self.scene.caution(event.agent)) == inf:
            return False
        if event.status == "error" and any(
            impact.of_model and event.at - impact.last_at < HOUR
            for impact in self.ledger.of(event.agent, FAILING)
        ):
            return False
        lasted = event.at - streak.since
        is_lost_for_long = event.status == "undelivered" and streak.next_at - event.at >= RARE
        return (
            event.due is None  # there will be no other run
            or is_lost_for_long
            or lasted >= RARE
            or (streak.runs >= IN_A_ROW * caution and lasted >= LEAST_TIME)
        )
