"""A job that has missed its run: by OpenClaw's own schedule, or else by the job's rhythm."""

from collections.abc import Collection
from math import inf

from msgspec import Struct

from logwatch.detect.baselines import Account, make_room
from logwatch.detect.protocol import ABANDONED, Description, Detector
from logwatch.detect.stopped import AGENTS, JOBS
from logwatch.detect.stopped.rhythm import ON_SCHEDULE, SLOT, Rhythm
from logwatch.incidents.incident import Closure, Impact, Toll
from logwatch.model import Call, CallRef, Event
from logwatch.text import count
from logwatch.times import HOUR, MINUTE, span

MAX_JOBS = 40  # whose rhythm is learned
CATCH_UP = 5 * MINUTE  # a host that wakes from sleep makes its missed runs within this time
_GAVE_UP = "job_disabled"


class Owed(Struct, array_like=True):
    """A run that OpenClaw's records show to be missing."""

    due: float
    found_at: float
    error: CallRef | None  # the event, if OpenClaw has given the job up
    reported: bool = False


class Jobs(Struct):
    rhythms: dict[str, Rhythm] = {}  # of the starts of the jobs that are not on record
    turns: dict[str, tuple[str, int]] = {}  # the latest run of each of those
    owed: dict[str, Owed] = {}


class MissedJobs(Detector[Jobs]):
    name = JOBS
    state_type = Jobs

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        if not (job := call.origin.job):
            return
        jobs = self._jobs(account.agent)
        self._ran(account.agent, job, call.at)
        account.baseline.last_job = job
        turn = call.origin.session, call.turn
        if account.baseline.has_on_record(job) or jobs.turns.get(job) == turn:
            return
        if job not in jobs.rhythms:
            make_room(jobs.rhythms, MAX_JOBS, lambda each: (each.active.count(1) > 3, each.slot))
            jobs.turns = {name: each for name, each in jobs.turns.items() if name in jobs.rhythms}
        jobs.turns[job] = turn
        jobs.rhythms.setdefault(job, Rhythm.begun_at(call.at)).mark(call.at)

    def on_event(self, event: Event) -> None:
        agent, job = event.agent, event.subject
        if event.kind == "run":
            self._ran(agent, job, event.at)
        elif event.kind == "schedule":
            owed, impact = self._jobs(agent).owed, self.ledger.find(agent, self.name, job)
            if event.status in ("overdue", "gave_up"):
                error = event.ref if event.status == "gave_up" else None
                owed[job] = Owed(event.due or event.at, event.at, error)
                self.scene.clock.hurry()
                return
            owed.pop(job, None)
            if impact:
                closure: Closure = "resolved" if event.status == "on" else "lapsed"
                impact.note = "" if event.status == "on" else "it was disabled or deleted"
                self.ledger.end(impact, self.scene.moment(event.at), closure)

    def on_round(self, agents: Collection[str], now: float) -> float | None:
        waiting = []
        for agent, jobs in self.states.items():
            if not (jobs.owed or (jobs.rhythms and now % HOUR == 0)):
                continue
            if agent in self.scene.clock.unseen or (caution := self.scene.caution(agent)) == inf:
                continue
            for job, owed in sorted(jobs.owed.items(), key=lambda each: each[1].due):
                if now < owed.found_at + CATCH_UP and not owed.error:
                    waiting.append(owed.found_at + CATCH_UP)
                elif now - owed.due <= ABANDONED and not owed.reported:
                    self._report(agent, job, owed.due, owed, now)
            for job, rhythm in jobs.rhythms.items() if agent in agents and not now % HOUR else ():
                is_learned = not self.scene.baselines.of[agent].has_on_record(job)
                if is_learned and not rhythm.missed_after and rhythm.missed_run(now, caution):
                    self._report(agent, job, rhythm.slot * SLOT, None, now)
        return min(waiting, default=None)

    def on_rewind(self, now: float) -> None:
        for jobs in self.states.values():
            for rhythm in jobs.rhythms.values():
                rhythm.rewind(now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        return "lapsed" if now - impact.since > ABANDONED else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        job, ago = f"job {impact.job}", span(now - impact.since)
        if impact.reason == _GAVE_UP:
            headline, figures = f"{job} was disabled by OpenClaw", f"off for {ago}, after errors"
        elif impact.toll.last_success:
            headline, figures = f"{job} has stopped", f"no run for {ago}"
        else:
            headline, figures = f"{job} has missed its run", f"due {ago} ago"
        figures += f"; {impact.note}" * bool(impact.note)
        return Description(headline, figures, f"{job} runs again", impact.reason or "job_missed")

    def _jobs(self, agent: str) -> Jobs:
        return self.states.get(agent) or self.states.setdefault(agent, Jobs())

    def _ran(self, agent: str, job: str, at: float) -> None:
        jobs = self._jobs(agent)
        baseline = self.scene.baselines.of[agent]
        baseline.last_run = max(baseline.last_run, at)
        if (owed := jobs.owed.get(job)) and owed.error:
            return  # a run by hand does not enable it
        if owed and at >= owed.due:
            del jobs.owed[job]
        if (impact := self.ledger.find(agent, self.name, job)) and at >= impact.since:
            self.ledger.end(impact, self.scene.moment(at))

    def _report(self, agent: str, job: str, since: float, owed: Owed | None, now: float) -> None:
        """Where the scheduler or the whole agent has stopped, one alert speaks for all its jobs."""
        jobs, others = self.states[agent], self.ledger.of(agent, self.name)
        gave_up = owed and owed.error
        silence = self.ledger.find(agent, AGENTS)
        if self.ledger.find(agent, self.name, job) or (silence and silence.severity != "info"):
            return
        last_run = self.scene.baselines.of[agent].last_run
        stalled = [each for each in others if last_run < each.since + SLOT and not each.reason]
        if stalled and not gave_up:
            late = len(jobs.owed) - len(others)
            stalled[0].note = f"{count(max(late, 1), 'other job')} too, and none has run since"
            return
        self.scene.changed.add(agent)
        if owed:
            owed.reported = True
        else:
            jobs.rhythms[job].missed_after = since
        impact = Impact(
            agent=agent,
            detector=self.name,
            topic=job,
            kind="silence",
            severity="warning",
            since=since,
            last_at=now,
            job=job,
            reason=_GAVE_UP if gave_up else None,
            note="" if owed else ON_SCHEDULE,
            toll=Toll(last_success=None if owed else since, latest=gave_up or None),
        )
        self.scene.report(impact, now, shared=True)
