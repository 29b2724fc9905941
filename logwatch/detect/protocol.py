"""What every detector is: it hears of calls and of time, and reports impacts to the ledger."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from logwatch.config.detection import Detection
from logwatch.detect import changes
from logwatch.detect.baselines import Account, Baselines
from logwatch.detect.priors import CAUTION
from logwatch.incidents.incident import Closure, Impact
from logwatch.incidents.ledger import Ledger
from logwatch.model import Call, Event, Revision, Trouble, Verdict
from logwatch.times import DAY, MINUTE

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

ROUND = 15 * MINUTE
ABANDONED = 30 * DAY  # an agent that has been quiet for so long is no longer watched

# The detectors that others give way to, so that one problem is told once.
FAILING, FALLBACK, RUNS = "failing", "fallback", "runs"

State = TypeVar("State")


class Clock(Struct):
    """The detectors' own time, which is that of the latest call or round."""

    now: float = 0
    due: float = 0  # of the next round
    unreadable_since: dict[str, float] = {}  # by the agent that a trouble names
    unseen: list[str] = []  # the agents whose new calls may lie where they cannot be read

    def hurry(self) -> None:
        """Have a round made as soon as time passes."""
        self.due = min(self.due, self.now)


class Scene(Struct):
    """What the detectors share."""

    rulebook: "Rulebook"
    config: Detection
    clock: Clock
    ledger: Ledger
    baselines: Baselines
    changed: set[str] = set()  # the agents whose state must be saved; each call adds its own

    def moment(self, at: float) -> float:
        """Old history that turns up late is judged in silence. What it leaves open is told next."""
        if at >= self.clock.now - DAY:
            return self.clock.now
        self.ledger.hushed = True
        self.clock.hurry()
        return at

    def caution(self, agent: str, tool: str | None = None) -> float:
        return CAUTION[self.config.sensitivity_of(agent, tool)]

    def report(self, impact: Impact, now: float, shared: bool = False) -> None:
        """As `Ledger.report`, with the severity that the user has given this kind of incident."""
        if impact.kind != "spike":
            topic = impact.reason if impact.kind == "zero_errors" else None
            chosen = self.rulebook.own_severity(topic or impact.kind, impact.agent, impact.tools[0])
            impact.severity = chosen or impact.severity
        if not self.ledger.find(impact.agent, impact.detector, impact.topic):
            self.explain(impact, now)
        self.ledger.report(impact, now, shared)

    def explain(self, impact: Impact, now: float) -> None:
        if baseline := self.baselines.of.get(impact.agent):
            impact.changes = changes.before(impact, baseline.changes, now)


class Description(NamedTuple):
    """An impact in plain words, without the agent's name."""

    headline: str
    figures: str
    ending: str  # what its closing message says
    runbook: str
    lasting_fixes: Sequence[str] = ()  # further runbooks, whose steps come last


class Detector(Generic[State]):
    """Overrides what it needs. It never reads a clock or a file, so that a replay is exact."""

    name: ClassVar[str]  # its state and its impacts are stored under this
    state_type: ClassVar[type | None] = None

    def __init__(self, scene: Scene, states: dict[str, State]) -> None:
        self.scene, self.ledger = scene, scene.ledger
        self.states = states  # what it has learned of each agent

    def heeds(self, account: Account) -> bool:
        """Whether it wants the successes of this stream. Each of them pays for that."""
        return True

    def on_success(self, call: Call, account: Account) -> None: ...

    def on_repeat(self, call: Call, account: Account) -> None:
        """A success that its turn has had many times."""

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        """At least the first call of each job, channel, model and quarter of an hour, and each
        request to the model that `failed`."""

    def on_use(self, call: Call, is_fresh: bool, account: Account) -> None:
        """Each tool call of a job or a skill, and an integration's first failure and first success
        in a quarter of an hour. That success `is_fresh`."""

    def on_failure(self, call: Call, verdict: Verdict, account: Account) -> None:
        """The outcome is not known yet, and comes as a revision."""

    def on_revision(self, revision: Revision, verdict: Verdict, account: Account) -> None:
        """A failure has a new outcome. What comes in hindsight is left to a replay instead."""

    def on_event(self, event: Event) -> None:
        """What OpenClaw has recorded."""

    def on_troubles(self, troubles: Sequence[Trouble], now: float) -> None:
        """All that cannot be read, after each pass."""

    def on_round(self, agents: Collection[str], now: float) -> float | None:
        """Each quarter of an hour, for the agents still watched. It may ask for an extra round."""
        return None

    def on_rewind(self, now: float) -> None:
        """The clock was set back. Whatever is dated later would block the checks until then."""

    def closure(self, impact: Impact, now: float) -> Closure | None:
        """Whether an open impact of this detector is over. Asked in each round."""
        return None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        raise NotImplementedError
