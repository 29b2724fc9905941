"""What a summary holds."""

from msgspec import Struct

from logwatch.incidents.incident import Incident
from logwatch.model import Kind, Severity
from logwatch.pipeline.coverage import Coverage
from logwatch.report.hints import Hints
from logwatch.store.queries import FailureCount
from logwatch.text import count

TREND_BUCKETS = 6
CALM_STATES = ("working", "healthy", "idle", "unproven")


def client_of(agent: str) -> str:
    """Its label. An agent without one stands for itself."""
    return agent.partition("/")[0]


class Counts(Struct, kw_only=True):
    calls: int = 0
    failed: int = 0
    flagged: int = 0  # calls with isError, whether or not they failed
    unflagged: int = 0  # failures without it
    phantom: int = 0
    recovered: int = 0
    acknowledged: int = 0
    unmentioned: int = 0
    no_reply: int = 0
    unsafe_retries: int = 0
    trend: list[int] = []  # failures in equal parts of the period

    @property
    def rate(self) -> float | None:
        return self.failed / self.calls if self.calls else None

    @property
    def harmless_flags(self) -> int:
        return self.flagged - (self.failed - self.unflagged)

    @property
    def owned_up(self) -> float | None:
        """Of the failures that were not recovered from, the share that the agent admitted."""
        stood = self.acknowledged + self.phantom + self.unmentioned + self.no_reply
        return self.acknowledged / stood if stood else None

    def add(self, row: FailureCount) -> None:
        self.failed += row.number
        self.unflagged += 0 if row.flagged else row.number
        self.unsafe_retries += row.number if row.repeated else 0
        if row.outcome:
            field = "phantom" if row.outcome == "claimed_success" else row.outcome
            setattr(self, field, getattr(self, field) + row.number)
        self.trend = self.trend or [0] * TREND_BUCKETS
        self.trend[min(max(row.bucket, 0), TREND_BUCKETS - 1)] += row.number


class FailureGroup(Counts, kw_only=True):
    """The failures of one agent's tool for one reason. `calls` counts all calls of that tool."""

    kind: Kind
    agent: str
    tool: str
    server: str
    reason: str
    title: str = ""
    severity: Severity = "info"
    routine: bool = False  # an everyday slip, or always mended
    is_over: bool = False  # its incident has been resolved since
    usual_rate: float | None = None
    last_at: float = 0
    id: str = ""  # of the latest phantom, else of the latest failure
    status: int | None = None
    remedy: str | None = None
    message: str = ""
    runbook: list[str] = []
    link: str | None = None


class AgentCounts(Counts, kw_only=True):
    agent: str
    usual_rate: float | None
    last_call: float | None
    state: str  # which zero it is; else working, failing, recovering, degraded or not_visible
    note: str
    rate_before: float | None
    unbacked: int  # claims with no call behind them
    to_redo: int  # without the older work

    @property
    def is_healthy(self) -> bool:
        return self.state in CALM_STATES and not self.to_redo


class Group(Counts, kw_only=True):
    key: dict[str, str]
    rate_before: float | None = None
    median_ms: int | None = None
    p95_ms: int | None = None


class OpenWork(Struct):
    recent: int
    misled: int  # among those
    older: int


class Concern(Struct, kw_only=True):
    """Something that needs a person: an open incident, or work that is still undone."""

    id: str
    agents: list[str]
    severity: Severity
    phantoms: int  # among the work to redo
    headline: str = ""
    detail: str = ""
    fix: str = ""  # empty once the cause is mended
    state: str  # an incident's, or recovering; without one, undone or backlog
    to_redo: int
    command: str = ""  # that shows more
    owner: str | None = None
    muted: bool = False
    marks: list[str] = []  # those two in words

    @property
    def who(self) -> str:
        return self.agents[0] if len(self.agents) == 1 else count(len(self.agents), "agent")


class Summary(Struct, kw_only=True):
    host: str
    now: float
    since: float | None
    until: float | None
    totals: Counts
    before: Counts | None  # in as long a time before the period, if that has a start
    failures: list[FailureGroup]  # the gravest first
    agents: list[AgentCounts]  # the unhealthy ones first
    clients: list[Group]  # if agents have labels
    groups: list[Group]
    incidents: list[Incident]  # the open ones
    attention: list[Concern]  # the most urgent first
    resolved: list[Concern]  # the period's incidents that are over, and have left no work
    work: OpenWork
    hints: Hints
    coverage: Coverage
    notes: list[str]
    daemon: str = ""  # its pulse, in words
