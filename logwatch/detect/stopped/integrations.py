"""An integration has dropped out of use, as when its server no longer starts and offers no tools.

Time is counted in the quarters of an hour in which its users were at work: people, or one job.
So a night, a holiday or a job that has stopped is no time at all.
"""

from collections.abc import Collection
from math import log

from msgspec import Struct

from logwatch.detect.baselines import Account, make_room
from logwatch.detect.protocol import Description, Detector
from logwatch.detect.stopped.rhythm import SLOT
from logwatch.incidents.incident import Closure, Impact, Setting
from logwatch.model import Call
from logwatch.text import percent
from logwatch.times import DAY, HOUR, WEEK, span

MAX_USERS = MAX_HABITS = 40
PEOPLE = ""
LEAST_USES, LEAST_DAYS, LEAST_TIME = 7, 3, 6 * HOUR
MOST_DAYS = 0.8  # of those on which its user worked: with less, it is used in bursts
LEAST_SHARE = 0.1  # what people need more rarely, they may well stop needing
SETTLED_DAYS = 10  # of use, for one that was not there from the start
PAUSES = 3  # times the longest pause so far
SURPRISE, JOB_SURPRISE = 12, 6  # luck explains the pause once in e**12 times; a job has no moods
NEW_NORMAL = 2 * WEEK


class Habit(Struct, array_like=True, gc=False):
    """How one user uses one integration. `first` and `latest` are in that user's work."""

    first: int
    first_day: int
    first_at: float
    latest: int
    latest_day: int
    last_at: float
    setting: Setting
    tool: str
    uses: int = 1
    days: int = 1
    longest_pause: int = 0
    reported: bool = False


class User(Struct, array_like=True):
    slot: int = 0
    work: int = 0  # quarters of an hour
    days: int = 0
    habits: dict[str, Habit] = {}  # by integration


Users = dict[str, User]


class Dropped(Detector[Users]):
    name = "integrations"
    state_type = Users

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        if failed:
            return
        users, name = self.states.setdefault(account.agent, {}), call.origin.job or PEOPLE
        if (user := users.get(name)) is None:
            make_room(users, MAX_USERS, lambda each: (each.days > 1, each.slot))
            user = users[name] = User()
        if (slot := int(call.at // SLOT)) > user.slot:
            user.days += slot * SLOT // DAY != user.slot * SLOT // DAY
            user.slot, user.work = slot, user.work + 1

    def on_use(self, call: Call, is_fresh: bool, account: Account) -> None:
        user = self.states.get(account.agent, {}).get(call.origin.job or PEOPLE)
        if user and account.setting != "invented":
            self._use(user, call, account)
            if account.skill and account.setting != "job":
                self._use(user, call, account.skill)

    def on_round(self, agents: Collection[str], now: float) -> None:
        for agent in () if now % HOUR else agents:
            users = self.states.get(agent, {})
            for name, user in users.items():
                for integration, habit in (
                    user.habits.items() if user.slot * SLOT >= now - HOUR else ()
                ):
                    pause = user.work - habit.latest
                    if pause >= PAUSES * max(habit.longest_pause, 1) and not habit.reported:
                        self._check(agent, name, integration, now)

    def on_rewind(self, now: float) -> None:
        for users in self.states.values():
            for user in users.values():
                user.slot = min(user.slot, int(now // SLOT))
                for habit in user.habits.values():
                    habit.last_at = min(habit.last_at, now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        return "lapsed" if now - impact.last_at > NEW_NORMAL else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        what = impact.integration
        who = f"job {impact.job} no longer uses {what}" if impact.job else f"{what} no longer used"
        figures = f"no call for {span(now - impact.since)}; {impact.note}"
        runbook = "server_unused" if "__" in (impact.tool or "") else "tool_unused"
        return Description(who, figures, f"{what} is in use again", runbook)

    def _use(self, user: User, call: Call, account: Account) -> None:
        name, at = call.program if account.setting == "job" else account.integration.name, call.at
        if (habit := user.habits.get(name)) and habit.latest == user.work:
            return
        if habit is None:
            make_room(user.habits, MAX_HABITS, lambda each: (each.days, each.last_at))
            place = user.work, user.days, at, user.work, user.days
            user.habits[name] = Habit(*place, at, account.setting, call.stream.tool)
        elif at > habit.last_at:
            if not habit.reported:
                habit.longest_pause = max(habit.longest_pause, user.work - habit.latest - 1)
            habit.uses, habit.latest, habit.reported = habit.uses + 1, user.work, False
            habit.days += at // DAY != habit.last_at // DAY
            habit.last_at, habit.latest_day = at, user.days
        if (impact := self.ledger.find(account.agent, self.name, name)) and at > impact.since:
            self.ledger.end(impact, self.scene.moment(at))

    def _check(self, agent: str, job: str, name: str, now: float) -> None:
        users, user = self.states[agent], self.states[agent][job]
        habit = user.habits[name]
        pause, work = user.work - habit.latest, habit.latest - habit.first + 1
        share = habit.uses / (work + 1)
        caution = self.scene.caution(agent, habit.tool)
        if (
            habit.uses < LEAST_USES
            or habit.days < (2 if job else LEAST_DAYS)
            or (share < LEAST_SHARE and not job)
            or habit.days < MOST_DAYS * (habit.latest_day - habit.first_day + 1)
            or now - habit.last_at < LEAST_TIME
            or -pause * log(1 - share) < (JOB_SURPRISE if job else SURPRISE) * caution
            or (habit.days < SETTLED_DAYS and habit.first_day > 2)
        ):
            return
        habit.reported = True
        self.scene.changed.add(agent)
        # If somebody else has used it since, it is there, and only the work has changed.
        latest = max(each.habits[name].last_at for each in users.values() if name in each.habits)
        is_there = latest > habit.last_at + min(DAY, (now - habit.last_at) / 2)
        if is_there or self.ledger.find(agent, self.name, name):
            return
        # People move on from a program or a site far more often than from a server.
        is_young = habit.last_at - habit.first_at < WEEK
        is_passing = not job and (habit.setting in ("program", "host", "web") or is_young)
        usual = f"it was used in {percent(habit.uses / work)} of the"
        impact = Impact(
            agent=agent,
            detector=self.name,
            topic=name,
            kind="silence",
            severity="info" if is_passing else "warning",
            since=latest,
            last_at=now,
            integration=name,
            tool=habit.tool,
            job=job or None,
            note=f"{usual} job's runs" if job else f"{usual} quarter hours in which people wrote",
        )
        self.scene.report(impact, now, shared=True)
