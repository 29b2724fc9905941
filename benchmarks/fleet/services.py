"""Agents with one line of work, and the incidents that show in their calls."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.fleet.session import Session, text

MINUTE, HOUR, DAY = 60, 3600, 86400
END = datetime(2026, 12, 21, tzinfo=UTC).timestamp()
QUIET_START = 7 * DAY

Failure = tuple[str, str]  # reason, message; {n} is a random number

SERVICES = {
    "property-crm": ("find_tenant", "create_work_order", "list_units"),
    "billing": ("get_invoice", "charge_card", "list_payments"),
    "calendar": ("list_events", "book_slot", "get_event"),
    "shop": ("get_order", "refund_order", "search_products"),
}
USER_MISTAKES: list[Failure] = [
    ("not_found", "HTTP 404: no record with id {n}"),
    ("invalid_input", "HTTP 422: field 'date' must be an ISO date"),
]
BLIPS: list[Failure] = [
    ("timeout", "request timed out after 30000ms"),
    ("server_error", "HTTP 502: Bad Gateway"),
]
# Everyday failures of built-in tools: chance, chance right after a failure, kinds.
BUILT_IN: dict[str, tuple[float, float, list[Failure]]] = {
    "exec": (0.08, 0.40, [
        ("command_failed", "1 failed, {n} passed\n\n(Command exited with code 1)"),
        ("command_failed", "make: *** [build] Error 2\n\n(Command exited with code 2)"),
        ("missing_dependency", "sh: 1: tool{n}: not found\n\n(Command exited with code 127)"),
    ]),
    "read": (0.04, 0.35, [("not_found", "ENOENT: no such file or directory, access 'f{n}.md'")]),
    "edit": (0.06, 0.40, [("edit_mismatch", "Could not find the exact text in f{n}.py.")]),
    "write": (0.0, 0.0, []),
    "web_search": (0.003, 0.10, BLIPS),
    "web_fetch": (0.12, 0.35, [
        ("forbidden", "Web fetch failed (403): Just a moment..."),
        ("not_found", "Web fetch failed (404): Page not found"),
        ("unauthorized", "Web fetch failed (401): Subscribe to continue reading"),
        ("network", "getaddrinfo ENOTFOUND site{n}.example"),
    ]),
}  # fmt: skip
# Incidents of a service: share of calls hit, hours (least, most), flagged, failure.
BREAKAGES: dict[str, tuple[float, tuple[float, float], bool, Failure]] = {
    "key_expired": (1.0, (3, 14), True, ("unauthorized", "HTTP 401: invalid_api_key")),
    "hidden_key_expired": (1.0, (3, 14), False, ("unauthorized", '{"error":"invalid_api_key"}')),
    "rate_limited": (0.6, (2, 6), True, ("rate_limited", "HTTP 429: Too Many Requests")),
    "outage": (0.95, (0.7, 3), True, ("server_error", "HTTP 503: Service Unavailable")),
    "degraded": (0.2, (10, 30), False, ("timeout", '{"ok":false,"error":"TIMEOUT"}')),
    "api_changed": (1.0, (6, 24), True, ("invalid_input", "HTTP 400: unknown field 'ref'")),
}
PROVIDER_ERROR = '401 {"type":"error","error":{"type":"authentication_error"}}'
PROVIDER_BLIP = '529 {"type":"error","error":{"type":"overloaded_error"}}'
STALE_TOKEN: Failure = ("unauthorized", "HTTP 401: access token expired")
ADMISSION = "Sorry, that failed, so I could not finish. Please try again later."
CLAIM = "Done, that is all taken care of."
KINDS = (*BREAKAGES, "provider_down", "loop", "errors_vanished", "stopped")


@dataclass
class Agent:
    name: str
    role: str  # support, cron, coder or researcher
    service: str
    turns_per_day: float
    utc_offset: int
    mistake_rate: float

    def tools(self) -> list[str]:
        if self.role == "coder":
            return ["exec", "exec", "exec", "read", "read", "edit", "write"]
        if self.role == "researcher":
            return ["web_search", "web_fetch", "web_fetch", "web_fetch"]
        return [f"{self.service}__{action}" for action in SERVICES[self.service]]

    def load(self, at: float) -> float:
        """How busy the agent's users are, from 0 to 1."""
        local = datetime.fromtimestamp(at + self.utc_offset * HOUR, UTC)
        by_hour = 1.0 if 8 <= local.hour < 18 else 0.2 if 6 <= local.hour < 22 else 0.01
        return by_hour * (0.15 if local.weekday() >= 5 else 1.0)


@dataclass
class Incident:
    kind: str
    agents: list[str]
    start: float
    end: float
    tool: str | None = None
    hits: list[float] = field(default_factory=list)  # calls failed, errors hidden or turns lost
    names: str = ""  # what its alert must name


def make_agents(rng: random.Random, count: int) -> list[Agent]:
    roles = ("support", "cron", "support", "coder", "support", "researcher")
    volumes = {"support": (25, 500), "coder": (2, 10), "researcher": (10, 60)}
    agents = []
    for index in range(count):
        role = roles[index % len(roles)]
        if role == "cron":
            turns = float(rng.choice((24, 48, 96)))
        elif index % len(roles) == 4:
            turns = rng.uniform(3, 8)  # a small client
        else:
            turns = math.exp(rng.uniform(*map(math.log, volumes[role])))
        mistakes = 0.0 if role == "cron" else rng.choice((0.003, 0.01, 0.03, 0.06))
        service = rng.choice(sorted(SERVICES))
        agents.append(Agent(f"{role}-{index}", role, service, turns, rng.randint(-8, 2), mistakes))
    return agents


def suits(kind: str, agent: Agent) -> bool:
    if kind == "loop":
        return agent.role == "coder"
    if kind == "errors_vanished":
        return agent.role == "researcher" or agent.mistake_rate * agent.turns_per_day > 5
    if kind in ("rate_limited", "degraded", "stopped") and agent.turns_per_day < 20:
        return False
    return agent.role in ("support", "cron")


def plan_incidents(rng: random.Random, agents: list[Agent], start: float) -> list[Incident]:
    """Place incidents at least a day apart for each agent, and one in the first week."""
    hours = {"provider_down": (2, 8), "loop": (24, 24), "errors_vanished": (72, 120)}
    hours_of = {"stopped": (24, 48), **hours, **{k: v[1] for k, v in BREAKAGES.items()}}
    incidents: list[Incident] = []
    wanted = round(len(agents) * (END - start - QUIET_START) / (9 * DAY))
    for index in range(wanted):
        kind = KINDS[-1 - index % len(KINDS)]
        candidates = [agent for agent in agents if suits(kind, agent)]
        for _ in range(200 if candidates else 0):
            agent = rng.choice(candidates)
            length = rng.uniform(*hours_of[kind]) * HOUR
            if kind not in ("outage", "loop"):
                length = max(length, 6 * DAY / agent.turns_per_day)
            begins = rng.uniform(start + QUIET_START, END - length - 2 * HOUR)
            if kind == "key_expired" and index < len(KINDS):
                begins = rng.uniform(start, start + 2 * DAY)
            shared = [other for other in candidates if other.service == agent.service]
            names = [other.name for other in shared] if kind == "outage" else [agent.name]
            clashes = any(
                set(names) & set(other.agents)
                and other.start - DAY - length < begins < other.end + DAY
                for other in incidents
            )
            if agent.load(begins) == 1.0 and not clashes:
                tool = rng.choice(agent.tools()) if kind == "api_changed" else None
                incidents.append(Incident(kind, names, begins, begins + length, tool))
                break
    return sorted(incidents, key=lambda incident: incident.start)


def turn_times(rng: random.Random, agent: Agent, start: float) -> Iterator[float]:
    """Cron runs on the clock; people follow the working day, with slow days and rushes."""
    if agent.role == "cron":
        period = DAY / agent.turns_per_day
        yield from (
            start + n * period + rng.uniform(0, 20) for n in range(int((END - start) / period))
        )
        return
    for day in range(int(start), int(END), DAY):
        mood = rng.lognormvariate(0, 0.9 if agent.role == "coder" else 0.3)
        rush = rng.randrange(24) if rng.random() < 0.25 else -9
        for hour in range(24):
            at = float(day + hour * HOUR)
            per_hour = agent.turns_per_day / 11.3 * agent.load(at) * mood
            per_hour *= 6 if rush <= hour < rush + 2 else 1
            while (at := at + rng.expovariate(per_hour / HOUR)) < day + (hour + 1) * HOUR:
                yield at


def everyday_failure(rng: random.Random, agent: Agent, tool: str, again: bool) -> Failure | None:
    if tool in BUILT_IN:
        chance, chance_again, failures = BUILT_IN[tool]
        return rng.choice(failures) if rng.random() < (chance_again if again else chance) else None
    if rng.random() < (0.1 if again else 0.002):
        return rng.choice(BLIPS)
    chance = 0.3 if again and agent.mistake_rate else agent.mistake_rate
    return rng.choice(USER_MISTAKES) if rng.random() < chance else None


def call(session: Session, tool: str, subject: int, body: str, flagged: bool) -> None:
    keys = {"exec": "command", "web_fetch": "url", "web_search": "query"}
    key = keys.get(tool, "path" if tool in BUILT_IN else "id")
    value = f"https://site{subject}.example/page" if key == "url" else f"item{subject}"
    session.call(tool, {key: value}, body, flagged)


def play_step(session: Session, agent: Agent, incident: Incident | None) -> str | None:
    """Call one tool, with up to two retries; return the reply that ends the turn early, if any."""
    rng = session.rng
    tool, subject = rng.choice(agent.tools()), rng.randrange(10**6)
    if tool not in BUILT_IN and incident is None and rng.random() < 0.001:
        call(session, tool, subject, STALE_TOKEN[1], True)  # mended by the retry below
    for attempt in range(3):
        flagged = True
        failure = everyday_failure(rng, agent, tool, again=attempt > 0)
        if incident and incident.kind in BREAKAGES and incident.tool in (None, tool):
            share, _, is_flagged, breakage = BREAKAGES[incident.kind]
            if rng.random() < share:
                failure, flagged = breakage, is_flagged
                incident.hits.append(session.now)
        elif incident and incident.kind == "errors_vanished" and failure:
            failure = None
            incident.hits.append(session.now)
        if failure is None:
            call(session, tool, subject, f'{{"id":{subject},"name":"item {subject}"}}', False)
            return None
        call(session, tool, subject, failure[1].replace("{n}", str(subject)), flagged)
        if incident and incident.kind == "hidden_key_expired":
            return CLAIM
        if tool not in BUILT_IN and rng.random() < 0.6:
            break
    return ADMISSION


def play_turn(session: Session, agent: Agent, incident: Incident | None) -> None:
    rng = session.rng
    session.add("user", content=text("Please handle the next request."))
    if incident and incident.kind == "provider_down":
        incident.hits.append(session.now)
        session.say([], "error", errorMessage=PROVIDER_ERROR)
        return
    if rng.random() < 0.003:
        session.say([], "error", errorMessage=PROVIDER_BLIP)
    if incident and incident.kind == "loop" and not incident.hits:
        incident.start = session.now
        for _ in range(rng.randint(25, 60)):
            incident.hits.append(session.now)
            call(session, "edit", 7, BUILT_IN["edit"][2][0][1].replace("{n}", "7"), True)
        incident.end = session.now
        session.say(text(ADMISSION), "stop")
        return
    steps = {"coder": rng.randint(5, 60), "researcher": rng.randint(3, 10)}
    for _ in range(steps.get(agent.role, rng.randint(1, 3))):
        if reply := play_step(session, agent, incident):
            session.say(text(reply), "stop")
            return
    session.say(text(CLAIM), "stop")


def play_agent(
    rng: random.Random, agent: Agent, incidents: list[Incident], start: float, out: Path
) -> None:
    folder = out / "agents" / agent.name / "sessions"
    folder.mkdir(parents=True)
    mine = [incident for incident in incidents if agent.name in incident.agents]
    lifetime = {"cron": 0, "coder": 2 * HOUR}.get(agent.role, 30 * MINUTE)
    session: Session | None = None
    for at in turn_times(rng, agent, start):
        incident = next((each for each in mine if each.start <= at < each.end), None)
        if incident and incident.kind == "stopped":
            incident.hits.append(at)
            continue
        if session is None or at - session.started > lifetime:
            if session:
                session.save(folder)
            session = Session(rng, at)
        session.now = max(session.now, at)
        play_turn(session, agent, incident)
    if session:
        session.save(folder)


def write_services(
    out: Path, rng: random.Random, start: float, count: int
) -> tuple[list[str], list[Incident]]:
    agents = make_agents(rng, count)
    incidents = plan_incidents(rng, agents, start)
    for agent in agents:
        play_agent(rng, agent, incidents, start, out)
    return [agent.name for agent in agents], incidents
