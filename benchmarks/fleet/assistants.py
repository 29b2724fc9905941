"""An assistant that people write to and that runs jobs, with a gateway of its own."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fleet import services
from benchmarks.fleet.mishaps import Job, Plan, make_plan
from benchmarks.fleet.records import StateDatabase
from benchmarks.fleet.services import DAY, END, HOUR
from benchmarks.fleet.session import Session, text

USUAL, BETTER, SPARE = ("acme", "acme-large"), ("acme", "acme-huge"), ("spare", "spare-1")
ANSWER, SORRY = "Here is what I found.", "Sorry, that failed, so I could not finish."
EXIT = "\n\n(Command exited with code 1)"
EXPIRED = 'oauth2: "invalid_grant" "Token has been expired or revoked."' + EXIT
BROKEN_HISTORY = "400 messages.4.content.0: unexpected `tool_use_id` found in `tool_result` blocks"
NO_CHAT = "Telegram send failed: chat not found"
SLIPS = [
    ("python3 try.py", "Traceback (most recent call last):\nHTTPError: 401 Unauthorized" + EXIT),
    ("npm test", "FAIL api.test.js: expected 200, got 403 Forbidden" + EXIT),
    ("gog gmail serch x", 'Error: unknown command "serch" for "gog gmail"' + EXIT),
    ("cat notes.md", "cat: notes.md: No such file or directory" + EXIT),
]


def write_assistant(root: Path, name: str, rng: random.Random, start: float) -> Plan:
    plan = make_plan(name, rng, start)
    Assistant(root, plan, rng, start).play()
    return plan


class Assistant:
    def __init__(self, root: Path, plan: Plan, rng: random.Random, start: float) -> None:
        self.plan, self.rng, self.start, self.name = plan, rng, start, plan.people.name
        self.folder = root / "agents" / self.name / "sessions"
        self.folder.mkdir(parents=True)
        self.database = StateDatabase(root) if plan.on_record else None
        self.leaves_traces = rng.random() < 0.5  # of the request that failed before a fallback
        self.server_share = rng.uniform(0.3, 0.9)

    def play(self) -> None:
        self._chat()
        for job in self.plan.jobs:
            self._run(job)
        if database := self.database:
            for _ in range(4):
                database.boot(at := self.rng.uniform(self.start, END), "2026.9.6")
                database.configure(at - 30, "gateway.port")
            for twin in self.plan.twins:
                if twin.kind == "model_set":
                    database.configure(twin.start, "agents.defaults.model.primary")

    def _hit(self, kind: str, at: float, names: str | None = None) -> bool:
        if incident := self.plan.during(kind, at, names):
            incident.hits.append(at)
        return incident is not None

    def _chat(self) -> None:
        rng, plan, sessions = self.rng, self.plan, dict[tuple[str, int], Session]()
        trickle = rng.choice((0, 0.05, 0.15))
        for at in services.turn_times(rng, plan.people, self.start):
            channel, person = rng.choice(plan.channels), rng.randrange(2)
            is_away = plan.during("holiday", at) and rng.random() >= trickle
            if is_away or self._hit("channel_dead", at, channel):
                continue
            is_first = (channel, person) == (plan.channels[0], 0)
            is_poisoned = is_first and self._hit("poisoned_session", at)
            session = sessions.get((channel, person))
            if session is None or (at - session.started > DAY and not is_poisoned):
                if session:
                    session.save(self.folder)
                session = sessions[channel, person] = Session(rng, at)
            session.now = max(session.now, at)
            facts = {"senderId": str(person), "transport": {"channel": channel}}
            session.add("user", content=text("What is the latest?"), __openclaw=facts)
            if is_poisoned:
                session.say([], "error", errorMessage=BROKEN_HISTORY)
            elif self._ask_model(session, in_chat=True):
                session.say(text(ANSWER if self._serve(session) else SORRY), "stop")
                if self.database and (self._hit("bounced", at) or rng.random() < 0.0005):
                    self.database.bounce(session.now + 1)
        for session in sessions.values():
            session.save(self.folder)

    def _ask_model(self, session: Session, in_chat: bool) -> bool:
        """Whether it answers."""
        at, rng, during = session.now, self.rng, self.plan.during
        is_switched = during("model_set", at) or (in_chat and during("model_chosen", at))
        session.model = BETTER if is_switched else USUAL
        if in_chat and (self._hit("empty_replies", at) or rng.random() < 0.001):
            session.say([], "stop")
            return False
        is_blip = rng.random() < 0.005
        if is_blip or self._hit("fallback", at):
            if is_blip or self.leaves_traces:
                session.say([], "error", errorMessage=services.PROVIDER_BLIP)
            session.model = SPARE
        return True

    def _serve(self, session: Session) -> bool:
        """Whether the work gets done."""
        rng, at = self.rng, session.now
        if (loop := self.plan.during("success_loop", at)) and not loop.hits:
            for n in range(rng.randint(40, 200)):
                tool, result = ("read", "- milk") if loop.start % 2 < 1 else ("message", f"id {n}")
                session.call(tool, {"path": "todo.md"}, result, False)
                loop.hits.append(session.now)
            loop.start, loop.end = at, session.now
        if (polling := self.plan.during("polling", at)) and not polling.hits:
            self._poll(session)
            polling.hits.append(at)
        if self.plan.during("burst", at) and rng.random() < 0.7:
            session.call("tax__get_form", {"id": rng.randrange(999)}, '{"form":"A"}', False)
        if rng.random() < 0.3:
            command, output = rng.choice(SLIPS) if rng.random() < 0.12 else ("date", "Monday")
            session.call("exec", {"command": command}, output, output.endswith(EXIT))
        if rng.random() < 0.25:
            is_expired = self._hit("skill_login", at)
            command = {"command": f"gog gmail search q{rng.randrange(99)}"}
            session.call("exec", command, EXPIRED if is_expired else "ID SUBJECT", is_expired)
            if is_expired:
                return False
        return rng.random() > self.server_share or self._use_server(session)

    def _poll(self, session: Session) -> None:
        command = {"command": "sleep 10; ./status.sh"}
        style = self.rng.randrange(3)
        for n in range(self.rng.randint(20, 120)):
            tool, arguments, result = [
                ("export__get_job", {"id": 7}, '{"status":"running"}'),
                ("export__get_job", {"id": 7}, f'{{"rows":{n * 100}}}'),
                ("exec", command, "3 of 5"),
            ][style]
            session.call(tool, arguments, result, False, 10 * (style == 2))

    def _use_server(self, session: Session) -> bool:
        rng, plan, at = self.rng, self.plan, session.now
        if self._hit("server_gone", at):
            return True
        tool = rng.choice(("crm__find_tenant", "crm__list_units"))
        took = plan.pace * rng.lognormvariate(0, 0.5) + 30 * (rng.random() < 0.01)
        if self._hit("slow_tool", at) or plan.during("slow_spell", at):
            took = max(10 * plan.pace, 20) * rng.lognormvariate(0, 0.25)
        for attempt in range(2):
            failure = services.everyday_failure(rng, plan.people, tool, attempt > 0)
            result = failure[1].replace("{n}", "7") if failure else '{"id":7}'
            session.call(tool, {"id": rng.randrange(10**6)}, result, bool(failure), took)
            if not failure:
                return True
        return False

    def _times(self, job: Job) -> Iterator[float]:
        at, moved = self.start + job.offset % job.period, None
        while True:
            if not moved and (moved := self.plan.during("job_moved", at, job.name)):
                at += self.rng.uniform(0, job.period)
            if job.is_due(at):
                yield at
            at += job.period

    def _run(self, job: Job) -> None:
        rng, database, times = self.rng, self.database, self._times(job)
        due = next(times)
        while (at := due) < END:
            due = next(times)
            if off := self.plan.during("job_disabled", at, job.name):
                database.job(job.name, off.start, None, enabled=False)
                return
            is_heartbeat = job.name == "heartbeat"
            if self._hit("job_stopped", at, job.name):
                continue
            session, outcome = Session(rng, at + rng.uniform(0, 20)), {}
            if is_heartbeat and rng.random() < 0.1:
                outcome = {"status": "skipped", "error": "requests-in-flight"}
            else:
                outcome = self._work(session, job)
                session.save(self.folder)
            if self._hit("undelivered", at, job.name) or rng.random() < 0.0005:
                outcome = outcome or {"deliveryStatus": "not-delivered", "deliveryError": NO_CHAT}
            if database:
                database.run(job.name, session.now, due, agent=self.name, **outcome)

    def _work(self, session: Session, job: Job) -> dict[str, str]:
        """Returns what OpenClaw records of a run that failed."""
        is_heartbeat, at = job.name == "heartbeat", session.now
        request = "[OpenClaw heartbeat poll]" if is_heartbeat else f"[cron:id {job.name}] Go."
        session.add("user", content=text(request))
        failing = self.plan.during("job_failing", at, job.name)
        self._hit("job_failing", at, job.name)
        if (failing and failing.start % 2 < 1) or self.rng.random() < 0.01:
            error = "404 model not found" if failing else "LLM request timed out."
            session.say([], "error", errorMessage=error)
            return {"status": "error", "error": error}
        self._ask_model(session, in_chat=False)
        missing = "ENOENT: no such file or directory, access 'memory/today.md'"
        is_new_day = at % DAY < 8 * HOUR
        session.call(
            "read", {"path": "memory/today.md"}, missing if is_new_day else "-", is_new_day
        )
        is_done = True
        if failing:
            session.call("crm__list_units", {"since": "x"}, "HTTP 400: unknown field 'since'", True)
        elif not is_heartbeat:
            is_done = self._use_server(session)
        session.say(text(ANSWER if is_done and not failing else SORRY), "stop")
        return {}
