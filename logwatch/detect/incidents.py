"""Incidents, the alerts about them, and mutes."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from logwatch.calls import Severity
from logwatch.scope import Scope

IncidentKind = Literal["spike", "phantom", "loop", "zero_errors", "silence", "blind"]
Event = Literal["opened", "joined", "escalated", "reminder", "resolved"]

FAILING: tuple[IncidentKind, ...] = ("spike", "phantom", "loop")
RANK: dict[Severity, int] = {"info": 0, "warning": 1, "critical": 2}


class Impact(Struct, kw_only=True, omit_defaults=True):
    """What an incident does to one agent. It names no other, so it can go to that client."""

    agent: str  # empty when a whole state directory cannot be read
    kind: IncidentKind
    severity: Severity
    since: float
    last_at: float  # the latest failure, or other sign of the problem
    integration: str = ""
    tool: str | None = None  # the one that failed most; the provider if `of_model`
    of_model: bool = False
    lenient: bool = False  # about tools whose failures are part of the work
    reason: str | None = None
    status: int | None = None
    failed: int = 0
    calls: int = 0  # from `since` to `last_at`
    unflagged: int = 0
    phantoms: int = 0
    usual: float | None = None  # None without enough history
    last_success: float | None = None
    quiet_for: float = 0  # how long a silence has lasted
    message: str = ""  # the latest error, redacted
    note: str = ""  # the figures in words, for findings that are no count of failures
    cure: str = ""  # a step that comes before the runbook's
    tools: dict[str, int] = {}  # failed calls of each
    reasons: list[str] = []
    failure_ids: list[str] = []  # the latest few

    ended_at: float | None = None
    lapsed: bool = False  # it ended for lack of news, and nothing showed a recovery

    successes: int = 0  # of the failing tools, since `last_at`
    proof: int = 0  # the same for `tool` alone
    hold: float = 0  # how long failures must stay away
    all_or_nothing: bool = False  # like a key, which one success shows to be mended
    told: Severity | None = None  # what people last heard; None again after the closing message
    muted: bool = False


class Incident(Struct, kw_only=True):
    """One problem, however many calls, tools and agents it hits."""

    id: str
    opened_at: float
    impacts: list[Impact]
    ended_at: float | None = None
    told_at: float | None = None
    reminder_gap: float = 0

    @property
    def lead(self) -> Impact:
        """The impact that speaks for all: the gravest of those that last."""
        return max(self.impacts, key=lambda each: (each.ended_at is None, RANK[each.severity]))

    @property
    def agents(self) -> list[str]:
        return [impact.agent for impact in self.impacts if impact.agent]

    @property
    def state(self) -> Literal["open", "resolved", "lapsed"]:
        if any(impact.ended_at is None for impact in self.impacts):
            return "open"
        return "lapsed" if all(impact.lapsed for impact in self.impacts) else "resolved"

    def only(self, agents: Collection[str]) -> "Incident":
        """A copy that knows nothing of other agents."""
        impacts = [
            replace(each, tools={**each.tools}, reasons=[*each.reasons])
            for each in self.impacts
            if each.agent in agents
        ]
        return replace(self, impacts=impacts)

    def within(self, scope: Scope) -> "Incident | None":
        """The part that concerns these agents and tools, if there is one."""
        agents = [impact.agent for impact in self.impacts if touches(scope, impact)]
        return self.only(agents) if agents else None


class Alert(Struct):
    """One message. Its incident is a snapshot, with only the agents that the news is about."""

    at: float
    event: Event
    incident: Incident


class Mute(Scope, kw_only=True):
    """Holds back the alerts of one incident, or of some agents and tools."""

    id: str
    since: float
    until: float
    incident: str | None = None
    note: str = ""

    def silences(self, incident: Incident, impact: Impact, now: float) -> bool:
        """A mute for one tool does not cover an incident that has spread to others."""
        tools = impact.tools or [impact.tool or ""]
        return (
            now < self.until
            and self.incident in (None, incident.id)
            and all(self.covers(impact.agent, tool) for tool in tools)
        )


def touches(scope: Scope, impact: Impact) -> bool:
    return any(scope.covers(impact.agent, tool) for tool in impact.tools or [impact.tool or ""])


def short_id(*parts: object) -> str:
    return blake2b(repr(parts).encode(errors="replace"), digest_size=3).hexdigest()
