"""What an assistant is like, what goes wrong with it, and the innocent twins of that."""

import math
import random
from dataclasses import dataclass, field

from benchmarks.fleet.services import DAY, END, HOUR, QUIET_START, Agent, Incident

# Each kind, and how many hours it lasts.
MISHAPS = {
    "job_stopped": (60, 120),
    "server_gone": (48, 120),
    "channel_dead": (60, 120),
    "empty_replies": (4, 24),
    "poisoned_session": (12, 48),
    "undelivered": (48, 96),
    "bounced": (6, 24),
    "job_failing": (48, 120),
    "success_loop": (24, 24),
    "slow_tool": (12, 72),
    "fallback": (12, 72),
    "skill_login": (24, 72),
}
ON_RECORD_ONLY = ("undelivered", "bounced")
_OF_JOBS = ("job_stopped", "undelivered", "job_failing")


@dataclass
class Job:
    name: str
    period: float
    offset: float  # from midnight in UTC
    weekdays_only: bool = False

    def is_due(self, at: float) -> bool:
        return not (self.weekdays_only and (at // DAY + 3) % 7 >= 5)


@dataclass
class Plan:
    people: Agent  # how busy they are, and when
    channels: list[str]
    jobs: list[Job]
    on_record: bool  # it has a state database
    pace: float  # seconds that its server usually takes
    incidents: list[Incident] = field(default_factory=list)
    twins: list[Incident] = field(default_factory=list)

    def during(self, kind: str, at: float, names: str | None = None) -> Incident | None:
        for each in (*self.incidents, *self.twins):
            if each.kind == kind and each.start <= at < each.end and names in (None, each.names):
                return each
        return None


def make_plan(name: str, rng: random.Random, start: float) -> Plan:
    turns = math.exp(rng.uniform(math.log(10), math.log(120)))
    jobs = [Job("brief", DAY, rng.randrange(24 * 12) * 300, rng.random() < 0.3)]
    if rng.random() < 0.6:
        jobs.append(Job("triage", rng.choice((1, 2, 6)) * HOUR, rng.uniform(0, HOUR)))
    if rng.random() < 0.5:
        jobs.append(Job("heartbeat", HOUR, rng.uniform(0, HOUR)))
    plan = Plan(
        Agent(name, "support", "property-crm", turns, rng.randint(-8, 9), rng.choice((0.01, 0.04))),
        rng.sample(["telegram", "whatsapp", "slack"], rng.choice((1, 1, 2))),
        jobs,
        rng.random() < 0.7,
        rng.lognormvariate(0.3, 0.7),
    )
    kinds = [kind for kind in MISHAPS if plan.on_record or kind not in ON_RECORD_ONLY]
    for kind in rng.sample(kinds, 3):
        _place(plan, rng, start, kind, rng.uniform(*MISHAPS[kind]) * HOUR)
    _add_twins(plan, rng, start)
    return plan


def _place(plan: Plan, rng: random.Random, start: float, kind: str, length: float) -> None:
    """At any hour, and two days from any other."""
    job = rng.choice([each for each in plan.jobs if each.name != "heartbeat"]).name
    names = {"server_gone": "crm", "slow_tool": "crm", "skill_login": "gog", "fallback": "spare"}
    names |= dict.fromkeys(_OF_JOBS, job) | {"channel_dead": rng.choice(plan.channels)}
    for _ in range(200):
        begins = rng.uniform(start + QUIET_START + DAY, END - length)
        ends = begins + length
        # OpenClaw keeps no history of its schedule, so one look at the end shows only what lasts.
        if kind == "job_stopped" and plan.on_record:
            begins, ends = END - length, END
        if _is_free(plan, begins, ends):
            agents = [plan.people.name]
            plan.incidents.append(Incident(kind, agents, begins, ends, names=names.get(kind, "")))
            return


def _is_free(plan: Plan, begins: float, ends: float) -> bool:
    return all(
        ends + 2 * DAY < each.start or each.end + 2 * DAY < begins for each in plan.incidents
    )


def _add_twins(plan: Plan, rng: random.Random, start: float) -> None:
    def add(kind: str, begins: float, length: float, names: str = "") -> None:
        plan.twins.append(Incident(kind, [plan.people.name], begins, begins + length, names=names))

    def some_time() -> float:
        return rng.uniform(start + QUIET_START, END - DAY)

    troubled = {each.names for each in plan.incidents}
    for job in plan.jobs:
        if job.name not in (*troubled, "heartbeat") and rng.random() < 0.6:
            # Without a record, a job that was disabled is a job that has stopped.
            is_off = plan.on_record and rng.random() < 0.4
            add("job_disabled" if is_off else "job_moved", some_time(), END - start, job.name)
    for _ in range(rng.randint(1, 3)):
        add("burst", rng.uniform(start, END), rng.uniform(1, 5) * DAY)
    for _ in range(20):
        midnight = some_time() // DAY * DAY - plan.people.utc_offset * HOUR
        if plan.people.load(midnight + 12 * HOUR) == 1 and _is_free(plan, midnight, midnight + DAY):
            add("holiday", midnight, DAY)
            break
    if "spare" not in troubled and rng.random() < 0.7:
        add("model_set" if plan.on_record else "model_chosen", some_time(), END - start)
    add("slow_spell", some_time(), rng.uniform(0.1, 0.4) * HOUR)
    for _ in range(3):
        add("polling", some_time(), DAY)
