"""Gathers what a transcript says into turns, whatever its format."""

from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from logwatch.calls import Kind
from logwatch.sources.tail import START, Position

# A longer turn is cut in two, which bounds memory and what a restart must read again.
MAX_TURN_SIZE = 8 << 20
_ENTRY_COST = 2000  # about the bytes of memory that an entry takes beyond its own


class Ending(IntEnum):
    """How a turn closed. When copies of it disagree, the highest is believed."""

    OPEN = 0
    IDLE = 1
    INTERRUPTED = 2
    REPLIED = 3


class Verdict(Struct, gc=False):
    """Why a result counts as failed."""

    reason: str
    rule: str  # the rules or fields that decided
    error: str  # the part of the result that tells
    status: int | None = None


class Step(Struct, gc=False):
    """A call with its result, or an attempt at one."""

    kind: Kind
    tool: str
    call_id: str = ""
    arguments: dict[str, Any] = {}
    text: str = ""
    details: dict[str, Any] = {}
    flagged: bool = False
    at: float | None = None
    identity: str = ""  # the same in every copy, together with `at`; empty if it has none
    line: int = 0
    asked_at: float | None = None
    batch: int = -1  # equal for calls that were made side by side
    provider: str = ""
    model: str = ""
    verdict: Verdict | None = None
    place: tuple[int, int] = (0, 0)  # its time and key in the store


class Prose(Struct, gc=False):
    text: str
    after: int  # how many steps came before it


class Turn(Struct):
    start: Position
    session: str
    request: str = ""
    requested_at: float | None = None
    steps: list[Step] = []
    prose: list[Prose] = []
    pending: dict[str, Step] = {}
    wrappers: dict[str, Step | None] = {}  # calls whose own result only repeats a nested one
    ending: Ending = Ending.OPEN
    last_at: float | None = None
    last_line: int = 0
    provider: str = ""
    model: str = ""
    paused: bool = False
    size: int = 0
    judged: int = 0  # how many steps have their verdict

    def closed(self, ending: Ending) -> "Turn":
        """A copy, since a turn that was closed for being idle may yet go on."""
        steps = [*self.steps, *map(replace, self.pending.values())]
        return replace(self, steps=steps, pending={}, ending=ending)


class Conversation:
    """The format modules report to it; whoever reads takes the turns out of `closed`."""

    def __init__(self, session: str, provider: str = "", model: str = "") -> None:
        self.session, self.provider, self.model = session, provider, model
        self.turn: Turn | None = None
        self.closed: list[Turn] = []
        self.position = START  # of the entry being read
        self.line = 0

    def begin_session(self, session: str) -> None:
        self.close(Ending.INTERRUPTED)
        self.session = session or self.session

    def request(self, text: str, at: float | None) -> None:
        turn = self.turn
        # Each retry after a provider error stores the user's message again.
        if not (turn and at and (at, text) == (turn.requested_at, turn.request)):
            self.close(Ending.INTERRUPTED, at)
            turn = self.current(at)
            turn.request, turn.requested_at = text, at

    def say(self, text: str, at: float | None) -> None:
        turn = self.current(at)
        turn.prose.append(Prose(text, len(turn.steps)))

    def ask(self, call_id: str, tool: str, arguments: dict[str, Any], at: float | None) -> Step:
        """The call stays unanswered unless a result takes its place."""
        turn = self.current(at)
        step = Step(
            "unanswered", tool, call_id, arguments, "", {}, False,
            at, call_id, self.line, at, len(turn.steps), self.provider, self.model,
        )  # fmt: skip
        turn.pending[call_id or str(self.line)] = step
        return step

    def answer(self, call_id: str, tool: str, at: float | None) -> Step:
        """Add a result for the caller to fill in. Its call may be missing."""
        pending = self.current(at).pending
        if step := pending.pop(call_id or next(iter(pending), ""), None):
            step.kind, step.tool = "tool", tool or step.tool
        return self.add(step or Step("tool", tool, call_id, identity=call_id), at)

    def add(self, step: Step, at: float | None) -> Step:
        step.at, step.line, step.provider, step.model = at, self.line, self.provider, self.model
        self.current(at).steps.append(step)
        return step

    def provider_failed(self, error: str, at: float | None) -> None:
        self.add(Step("model", self.provider, text=error, identity="model"), at)

    def close(self, ending: Ending, at: float | None = None) -> None:
        turn, self.turn = self.turn, None
        if turn and not turn.paused:
            turn.last_at, turn.last_line = at or turn.last_at, self.line
            turn.provider, turn.model = self.provider, self.model
            self.closed.append(turn.closed(ending))

    def pause(self, at: float | None) -> None:
        """Close the turn, but take it up again if the model goes on before the user does."""
        turn = self.current(at)
        self.close(Ending.REPLIED, at)
        self.turn, turn.paused, turn.judged = turn, True, len(turn.steps)

    def current(self, at: float | None) -> Turn:
        turn = self.turn = self.turn or Turn(self.position, self.session)
        turn.last_at, turn.paused = at or turn.last_at, False
        return turn

    @property
    def size(self) -> int:
        return self.turn.size if self.turn else 0

    def grow(self, entry_bytes: int) -> None:
        if turn := self.turn:
            turn.size += entry_bytes + _ENTRY_COST
            # Waits for a moment between two calls, within reason.
            if turn.size > MAX_TURN_SIZE * (2 if turn.pending or turn.wrappers else 1):
                self.close(Ending.INTERRUPTED)
