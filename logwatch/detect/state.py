"""What the detectors remember of an agent. Every collection here has a bound."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct, field

MAX_INTEGRATIONS = 200
MAX_TOOLS = 100  # of one integration
LEAST_HISTORY = 20  # calls, before a rate is called usual
DAILY_FADE = 0.05  # so the usual rate is that of about the last three weeks

T = TypeVar("T")


class Miss(Struct, array_like=True, gc=False):
    """A recent failure that may yet prove to be part of an incident."""

    at: float
    id: str
    tool: str
    reason: str
    unflagged: bool
    session: int
    turn: int
    signature: int
    good: int  # the successes of its tally when it came
    weight: float  # as evidence: 1 for the first of its turn, less for the rest
    charged: bool  # it belongs to an incident, and so is never learned
    recovered: bool = False


class Cause(Struct, array_like=True):
    """One way in which a stream fails."""

    learned: float = 0  # the weight of the misses that came to nothing
    misses: list[Miss] = []


class Tally(Struct, array_like=True):
    """The calls of one stream. A success only has to touch the first two fields."""

    good: int = 0
    last_success: float = 0
    last_failure: float = 0
    faded: float = 0  # how much of `good` no longer counts as history
    failed: float = 0  # outside incidents
    causes: dict[str, Cause] = {}

    @property
    def calls(self) -> float:
        return self.good - self.faded + self.failed

    @property
    def last_at(self) -> float:
        return max(self.last_success, self.last_failure)

    def fade(self) -> None:
        self.faded += (self.good - self.faded) * DAILY_FADE
        self.failed *= 1 - DAILY_FADE
        for cause in self.causes.values():
            cause.learned *= 1 - DAILY_FADE


class Integration(Struct):
    """What breaks as a unit."""

    name: str
    of_model: bool
    first_at: float
    whole: Tally = field(default_factory=Tally)  # its causes are faults
    tools: dict[str, Tally] = {}  # their causes are reasons
    troubled: bool = False  # it may have an open incident
    last_trouble: float = 0  # the latest failure in an incident
    clean_from: int = 0  # the successes at the latest failure
    flagged_run: int = 0  # turns whose failure was flagged, before `unflagged_run`
    unflagged_run: int = 0

    def tallies(self) -> list[Tally]:
        return [self.whole, *self.tools.values()]


class Repeat(Struct, array_like=True):
    """Failures in one session since it last got anywhere."""

    last_at: float
    tool: str
    counts: dict[int, int] = {}  # by signature


class AgentState(Struct):
    first_at: float
    last_at: float
    slot: int  # the quarter of an hour of the latest activity
    rhythm: bytearray  # 1 for each quarter of an hour with activity; the last is `slot`
    integrations: dict[str, Integration] = {}
    repeats: dict[int, Repeat] = {}  # by session
    limits: dict[str, list[float]] = {}  # the times of the failures that each plain rule counts
    bare_turns: dict[str, int] = {}  # by hidden back end; -1 once that is settled
    missed_after: float | None = None  # the `last_at` whose silence has been reported

    def tools(self) -> Iterator[tuple[str, Tally]]:
        for integration in self.integrations.values():
            if not integration.of_model:
                yield from integration.tools.items()


class Clock(Struct):
    now: float = 0
    due: float = 0  # of the next round of checks
    unreadable_since: dict[str, float] = {}  # by the agent that a trouble names
    unseen: list[str] = []  # all the agents that troubles hide


def usual_rate(tallies: list[Tally]) -> float | None:
    calls = sum(tally.calls for tally in tallies)
    return sum(tally.failed for tally in tallies) / calls if calls >= LEAST_HISTORY else None


def make_room(entries: dict[str, T], limit: int, worth: Callable[[T], tuple[float, ...]]) -> bool:
    """Drop the least valuable quarter of a full table. Returns whether it did."""
    if len(entries) < limit:
        return False
    for name in sorted(entries, key=lambda name: worth(entries[name]))[: limit // 4]:
        del entries[name]
    return True
