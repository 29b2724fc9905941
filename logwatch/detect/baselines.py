"""Finds the tallies that a call belongs to, counts the successes, and lets history fade."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from logwatch.config.detection import Detection
from logwatch.detect.changes import change_of
from logwatch.detect.priors import CAUTION, integration_of, setting_of
from logwatch.detect.tallies import Baseline, Integration, Tally
from logwatch.incidents.incident import Impact, Setting
from logwatch.model import HEARTBEAT, Call, Event, Origin, Stream, Verdict
from logwatch.times import DAY

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

MAX_INTEGRATIONS = 200
MAX_TOOLS = 100  # of one integration
MAX_ACCOUNTS = 10_000
FORGET = 90 * DAY  # an integration that a working agent no longer uses

_OF_THE_SHELL = ("blocked", "other", "unknown_tool", "network", "timeout")

T = TypeVar("T")


class Latest(Struct):
    """An agent's latest activity, by which the monitor knows a call that shows no new one."""

    origin: Origin = Origin("")
    slot: float = 0
    model: str = ""


class Account(Struct):
    """Where the calls of one stream are counted, looked up once."""

    agent: str
    baseline: Baseline
    integration: Integration
    whole: Tally
    tally: Tally
    setting: Setting
    caution: float  # scales how much evidence a detector asks for
    changes_things: bool
    is_shell: bool
    model: str  # with its provider
    latest: Latest
    skill: "Account | None" = None  # of its program, which counts what only an operator can mend
    on_success: Sequence[Callable[[Call, "Account"], None]] = ()  # kept here by the monitor


class Baselines:
    def __init__(self, rulebook: "Rulebook", config: Detection, of: dict[str, Baseline]) -> None:
        self.of = of  # by agent
        self._rulebook, self._config = rulebook, config
        self._accounts: dict[object, Account] = {}
        self._latest: defaultdict[str, Latest] = defaultdict(Latest)
        self._fault = lru_cache(maxsize=1024)(self._is_for_operator)

    @staticmethod
    def count(account: Account, at: float, succeeded: bool) -> None:
        """What a failure weighs is for the detector of failing calls to say, so it is not added."""
        if at > account.baseline.last_at:
            account.baseline.last_at = at
        if succeeded:
            tally, whole = account.tally, account.whole
            tally.good += 1
            whole.good += 1
            if at > whole.last_success:
                tally.last_success = whole.last_success = at
            elif at > tally.last_success:
                tally.last_success = at
            if account.skill:
                Baselines.count(account.skill, at, succeeded)

    def account(self, call: Call, verdict: Verdict | None) -> Account:
        stream = call.stream
        if verdict and verdict.reason == "unknown_tool" and self._is_invented(stream):
            return self._accounts.get((stream,)) or self._open((stream,), call, "invented")
        account = self._accounts.get(stream)
        # The sites that a web tool visits are counted together.
        if not (call.host or call.program) or (account and account.setting == "web"):
            return account or self._open(stream, call)
        key = stream, call.host, call.program, bool(call.origin.job)
        account = self._accounts.get(key) or self._open(key, call)
        if verdict and account.skill and self._concerns_program(call, verdict, account.skill):
            return account.skill
        return account

    def note_event(self, event: Event) -> None:
        baseline = self.of.setdefault(event.agent, Baseline(inf, 0))
        if change := change_of(event):
            baseline.note_change(change)
        elif event.kind == "scheduler":
            baseline.jobs_on_record = event.status == "on"
        elif event.kind == "schedule" and event.subject == HEARTBEAT:
            baseline.heartbeat_on_record = True

    def relearn(self, agent: str, fresh: Baseline) -> None:
        """Take what a replay has learned. What lay before the replay stays known."""
        baseline = self.of.setdefault(agent, fresh)
        baseline.integrations |= fresh.integrations
        self._accounts.clear()

    def note_impact(self, impact: Impact) -> None:
        """Have its integrations look for it, though they did not see it open."""
        for integration in self.of.get(impact.agent, Baseline(0, 0)).integrations.values():
            if integration.name in impact.toll.integrations:
                integration.impacts = integration.impacts or 1

    def age(self, agent: str, now: float) -> None:
        """Call it once a day."""
        integrations = self.of[agent].integrations
        for name, integration in list(integrations.items()):
            tallies = integration.tallies()
            if all(now - tally.last_at > FORGET for tally in tallies):
                del integrations[name]
                self._accounts.clear()
            # History fades only as new failures replace it, so a pause erases nothing.
            elif now - integration.whole.last_failure <= DAY:
                for tally in tallies:
                    tally.fade()

    def rewind(self, now: float) -> None:
        for baseline in self.of.values():
            baseline.first_at = min(baseline.first_at, now)
            baseline.last_run = min(baseline.last_run, now)
            baseline.last_at = min(baseline.last_at, now)
            for integration in baseline.integrations.values():
                for tally in integration.tallies():
                    tally.last_success = min(tally.last_success, now)
                    tally.last_failure = min(tally.last_failure, now)

    def _concerns_program(self, call: Call, verdict: Verdict, skill: Account) -> bool:
        """Not a slip in its use, nor what hits every command. A script that never worked may be one
        that the agent is still writing."""
        agent, tool, reason = skill.agent, call.stream.tool, verdict.reason
        if not skill.whole.good and (reason == "missing_dependency" or "." in call.program):
            return False
        if reason == "missing_dependency":
            return not verdict.remedy
        return reason not in _OF_THE_SHELL and self._fault(agent, tool, reason, verdict.remedy)

    def _is_for_operator(self, agent: str, tool: str, reason: str, remedy: str | None) -> bool:
        return self._rulebook.advice(reason, agent, tool, remedy=remedy).fault == "operator"

    def _is_invented(self, stream: Stream) -> bool:
        """A tool that once worked has gone missing instead, as may one of an unknown server."""
        baseline = self.of.get(stream.agent) or Baseline(0, 0)
        if any(tally.good for name, tally in baseline.tools() if name == stream.tool):
            return False
        server = baseline.integrations.get(stream.integration)
        server_works = server and server.whole.last_success >= server.whole.last_failure
        return stream.integration == stream.tool or bool(server_works)

    def _open(self, key: object, call: Call, setting: Setting | None = None) -> Account:
        stream, agent = call.stream, call.stream.agent
        baseline = self.of.get(agent) or self.of.setdefault(agent, Baseline(call.at, call.at))
        baseline.first_at = call.at if baseline.first_at == inf else baseline.first_at
        of_model = stream.kind == "model"
        traits = frozenset() if of_model else self._rulebook.traits(agent, stream.tool)
        setting = setting or setting_of(call, traits)
        new = Integration(integration_of(call, setting), of_model, call.at, setting)
        integration, tally = self._place(baseline, new, stream.tool)
        integration.setting = setting
        caution = CAUTION[self._config.sensitivity_of(agent, stream.tool)]
        # A tool that is switched off must not count against the others of its server.
        whole = integration.whole if caution < inf else Tally()
        changes_things = not traits.isdisjoint(("acts", "shell"))
        counts = baseline, integration, whole, tally
        is_shell, model = "shell" in traits, f"{stream.provider}/{stream.model}"
        account = Account(
            agent, *counts, setting, caution, changes_things, is_shell, model, self._latest[agent]
        )
        if call.program and setting in ("job", "workspace"):
            account.skill = self._open((stream, call.program), call, "program")
        return self._accounts.setdefault(stream if setting == "web" else key, account)

    def _place(self, baseline: Baseline, new: Integration, tool: str) -> tuple[Integration, Tally]:
        """Invented names and passing hosts make way for what has worked more than once."""
        sort = "model " if new.of_model else "program " * (new.setting == "program")
        name, crowded = sort + new.name, False
        if name not in baseline.integrations:
            crowded = make_room(
                baseline.integrations,
                MAX_INTEGRATIONS,
                lambda each: (each.whole.good > 1, each.impacts, each.whole.last_at),
            )
        integration = baseline.integrations.setdefault(name, new)
        if tool not in integration.tools:
            crowded |= make_room(integration.tools, MAX_TOOLS, lambda t: (t.good > 1, t.last_at))
        if len(self._accounts) >= MAX_ACCOUNTS:
            self._accounts.clear()
        elif crowded:
            self._drop_closed(baseline)
        return integration, integration.tools.setdefault(tool, Tally())

    def _drop_closed(self, baseline: Baseline) -> None:
        """The accounts whose tallies have had to make way."""
        kept = {id(t) for each in baseline.integrations.values() for t in each.tools.values()}
        self._accounts = {
            key: each
            for key, each in self._accounts.items()
            if each.baseline is not baseline
            or (id(each.tally) in kept and id((each.skill or each).tally) in kept)
        }


def make_room(entries: dict[str, T], limit: int, worth: Callable[[T], tuple[float, ...]]) -> bool:
    """Drop the least valuable quarter of a full table. Returns whether it did."""
    if len(entries) < limit:
        return False
    for name in sorted(entries, key=lambda name: worth(entries[name]))[: limit // 4]:
        del entries[name]
    return True
