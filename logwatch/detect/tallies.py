"""The counts that tell what is usual for an agent's tools. Every collection here has a bound."""

from collections.abc import Iterator

from msgspec import Struct, field

from logwatch.incidents.incident import Change, Setting
from logwatch.model import HEARTBEAT

LEAST_HISTORY = 20  # calls, before a rate is called usual
MAX_CHANGES = 60
DAILY_FADE = 0.05  # so the usual rate is that of about the last three weeks


class Suspect(Struct, array_like=True, gc=False):
    """A recent failure that may yet prove to be part of an incident."""

    at: float
    id: str
    tool: str
    reason: str
    unflagged: bool
    session: str
    turn: int
    signature: int
    good: int  # the successes of its tally when it came
    weight: float  # as evidence: 1 for the first of its turn, less for the rest
    charged: bool  # it belongs to an incident, and so is never learned
    recovered: bool = False


class FailureMode(Struct, array_like=True):
    """One way in which a stream fails."""

    learned: float = 0  # the weight of the suspects that came to nothing
    suspects: list[Suspect] = []


class Tally(Struct, array_like=True):
    """The calls of one stream. A success only has to touch the first two fields."""

    good: int = 0
    last_success: float = 0
    last_failure: float = 0
    faded: float = 0  # how much of `good` no longer counts as history
    failed: float = 0  # outside incidents
    modes: dict[str, FailureMode] = {}

    @property
    def calls(self) -> float:
        return self.good - self.faded + self.failed

    @property
    def last_at(self) -> float:
        return max(self.last_success, self.last_failure)

    def fade(self) -> None:
        self.faded += (self.good - self.faded) * DAILY_FADE
        self.failed *= 1 - DAILY_FADE
        for mode in self.modes.values():
            mode.learned *= 1 - DAILY_FADE


class Integration(Struct):
    """What breaks as a unit."""

    name: str
    of_model: bool
    first_at: float
    setting: Setting = "service"
    whole: Tally = field(default_factory=Tally)  # its modes are who can mend a failure
    tools: dict[str, Tally] = {}  # their modes are reasons
    impacts: int = 0  # how many were open at the latest look
    last_trouble: float = 0  # the latest failure in an incident
    clean_from: int = 0  # the successes at the latest failure
    flagged_run: int = 0  # turns whose failure was flagged, before `unflagged_run`
    unflagged_run: int = 0

    def tallies(self) -> list[Tally]:
        return [self.whole, *self.tools.values()]


class Baseline(Struct):
    """All that is counted for one agent."""

    first_at: float
    last_at: float
    integrations: dict[str, Integration] = {}
    changes: list[Change] = []
    stand_ins: dict[str, str] = {}  # by provider: the model that took over when it failed
    last_run: float = 0  # of any job. One that OpenClaw has recorded may have made no call
    last_job: str = ""  # to make a call
    last_request: float = 0  # the latest call outside a job
    jobs_on_record: bool = False
    heartbeat_on_record: bool = False  # older releases do not list it among the jobs

    @property
    def last_sign(self) -> float:
        """Of the gateway's being alive."""
        return max(self.last_at, self.last_run)

    def has_on_record(self, job: str) -> bool:
        """Whether OpenClaw says when it is due. One that it does not list has been deleted."""
        return self.jobs_on_record and (job != HEARTBEAT or self.heartbeat_on_record)

    def note_change(self, change: Change) -> None:
        self.changes = [*self.changes[-MAX_CHANGES:], change]

    def changed_between(self, since: float, until: float) -> bool:
        return any(since <= each.at <= until and each.kind != "model" for each in self.changes)

    def tools(self) -> Iterator[tuple[str, Tally]]:
        for integration in self.integrations.values():
            if not integration.of_model and integration.setting not in ("unbacked", "program"):
                yield from integration.tools.items()

    def usual_rate(self, tool: str | None = None) -> float | None:
        return usual_rate([tally for name, tally in self.tools() if tool in (None, name)])


def usual_rate(tallies: list[Tally]) -> float | None:
    """The share of calls that fail outside incidents; None without enough history."""
    calls = sum(tally.calls for tally in tallies)
    return sum(tally.failed for tally in tallies) / calls if calls >= LEAST_HISTORY else None
