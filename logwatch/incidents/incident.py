"""Incidents, and the alerts about them. They point to calls, and copy none of their text."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from logwatch.model import RANK, CallRef, IncidentKind, Severity
from logwatch.scope import Scope

# "lapsed": nothing more happened, good or bad. "withdrawn": its evidence no longer stands.
Closure = Literal["resolved", "lapsed", "withdrawn"]
Event = Literal["opened", "joined", "escalated", "spread", "reminder", Closure]
# A service is the operator's own or paid for. A shell command went to a host, or ran a program.
Setting = Literal["service", "host", "program", "job", "workspace", "web", "invented", "unbacked"]

CLOSURES: tuple[Closure, ...] = ("resolved", "lapsed", "withdrawn")
COMMANDS: tuple[Setting, ...] = ("host", "program", "job")
LENIENT: tuple[Setting, ...] = ("job", "workspace", "web", "invented", "unbacked")
_LUCK = 0.05


class Toll(Struct, omit_defaults=True):
    """The calls that an impact rests on."""

    failed: int = 0
    calls: int = 0  # from the first failure to the latest
    unflagged: int = 0
    phantoms: int = 0
    usual: float | None = None  # the share that fails otherwise; None without enough history
    last_success: float | None = None
    latest: CallRef | None = None  # the failure whose error speaks for all
    status: int | None = None  # of that failure
    remedy: str | None = None  # likewise
    ids: list[str] = []  # of the latest few failures
    tools: dict[str, int] = {}  # failed calls of each
    reasons: list[str] = []
    integrations: list[str] = []  # more than one where a single cause has hit many


class Recovery(Struct, omit_defaults=True):
    """How far the failing tools have shown that they work again."""

    hold: float = 0  # how long failures must stay away
    all_or_nothing: bool = False  # like a key, which one success shows to be mended
    successes: int = 0  # since the latest failure
    proof: int = 0  # the same, for the tool that failed most
    unproven: frozenset[str] = frozenset()  # integrations without a success since they failed


class Change(Struct, frozen=True, array_like=True):
    """Something that may have caused an incident."""

    at: float
    kind: str  # model, version, restart or config
    subject: str


class Impact(Struct, kw_only=True, omit_defaults=True):
    """What an incident does to one agent. It names no other, so it can go to that client."""

    agent: str  # empty when a whole state directory cannot be read
    detector: str
    topic: str = ""  # tells apart the impacts that one detector has open for an agent
    kind: IncidentKind
    severity: Severity
    since: float
    last_at: float  # the latest failure, or other sign of the problem
    integration: str = ""
    setting: Setting = "service"
    of_model: bool = False
    tool: str | None = None  # the one that failed most; the provider if `of_model`
    reason: str | None = None
    job: str | None = None  # if it is about one job
    conversation: str | None = None  # or about one session
    model: str | None = None  # that has taken the place of the usual one
    changes: list[Change] = []  # just before it began
    note: str = ""  # the figures in words, for what is no count of failures
    cure: str = ""  # takes the place of the runbook's first step
    toll: Toll = field(default_factory=Toll)
    recovery: Recovery = field(default_factory=Recovery)

    ended_at: float | None = None
    closure: Closure | None = None

    told: Severity | None = None  # what people last heard; None again after the closing message
    known: list[str] = []  # the tools and reasons that they have heard of
    news: Literal["spread", "reminder"] | None = None  # what they have yet to hear
    muted: bool = False
    dormant: bool = False  # found in hindsight, and so told only if it goes on
    by_hand: bool = False  # a person has resolved it

    @property
    def rests_on_failed_calls(self) -> bool:
        return self.detector == "failing"

    @property
    def lenient(self) -> bool:
        """It is about tools whose failures are part of the work."""
        return self.setting in LENIENT

    @property
    def tools(self) -> list[str]:
        return list(self.toll.tools) or [self.tool or ""]

    @property
    def is_recovering(self) -> bool:
        """Its tool has worked since: once after nothing but failures, else more than by luck."""
        toll, recovery = self.toll, self.recovery
        if self.ended_at or not (recovery.proof and toll.calls):
            return False
        return (1 - toll.failed / toll.calls) ** recovery.successes < _LUCK

    def takes_in(self, at: float, reason: str, via: str, place: str) -> bool:
        """Whether a failure of one of its tools is part of it.

        `via` is the host or program of a command, and `place` its job or else its conversation.
        """
        if not (self.since <= at <= self.last_at and reason in self.toll.reasons):
            return False
        theirs = (name.partition(" ")[0] for name in self.toll.integrations)
        is_its_own = self.setting not in COMMANDS or via in theirs
        return is_its_own and (self.job or self.conversation) in (None, place)

    def is_within(self, scope: Scope) -> bool:
        return any(scope.covers(self.agent, tool) for tool in self.tools)

    def snapshot(self) -> "Impact":
        toll = self.toll
        lists = {"reasons": [*toll.reasons], "integrations": [*toll.integrations]}
        toll = replace(toll, tools={**toll.tools}, **lists)
        return replace(self, toll=toll, recovery=replace(self.recovery))


class Incident(Struct, kw_only=True):
    """One problem, however many calls, tools and agents it hits."""

    id: str
    opened_at: float
    impacts: list[Impact]
    ended_at: float | None = None
    told_at: float | None = None
    reminded: bool = False
    revision: int = 0  # how often changed verdicts have restated it
    owner: str | None = None  # who has acknowledged it, and so needs no reminder

    @property
    def lead(self) -> Impact:
        """The impact that speaks for all: the gravest of those that last."""
        return max(self.impacts, key=lambda each: (each.ended_at is None, RANK[each.severity]))

    @property
    def agents(self) -> list[str]:
        return [impact.agent for impact in self.impacts if impact.agent]

    @property
    def since(self) -> float:
        return min(impact.since for impact in self.impacts)

    @property
    def example_id(self) -> str:
        """What a runbook's `logwatch show` means: its latest failure, or else itself."""
        latest = self.lead.toll.latest
        return latest.id if latest else self.id

    @property
    def state(self) -> Literal["open", Closure]:
        closures = {impact.closure for impact in self.impacts}
        return "open" if None in closures else next(filter(closures.__contains__, CLOSURES))

    @property
    def is_recovering(self) -> bool:
        lasting = [impact for impact in self.impacts if impact.ended_at is None]
        return bool(lasting) and all(impact.is_recovering for impact in lasting)

    def only(self, agents: Collection[str]) -> "Incident":
        """A copy that knows nothing of other agents."""
        return replace(self, impacts=[i.snapshot() for i in self.impacts if i.agent in agents])

    def within(self, scope: Scope) -> "Incident | None":
        """The part that concerns these agents and tools, if there is one."""
        agents = [impact.agent for impact in self.impacts if impact.is_within(scope)]
        return self.only(agents) if agents else None


class Alert(Struct):
    """One piece of news. Its incident is a snapshot, with only the agents that it is about."""

    at: float
    event: Event
    incident: Incident


def short_id(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="replace"), digest_size=3).hexdigest()
