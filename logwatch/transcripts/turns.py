"""Gathers what a transcript says into turns, whatever its format."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from logwatch.model import Ending, Origin, Step
from logwatch.sources.storage import START, Position
from logwatch.transcripts.ties import SPAWN, Ties

REPLY = "turn"  # the identity of a reply. It is part of stored keys, and so cannot change.
# A longer turn is cut in two, which bounds memory and what a restart must read again.
MAX_TURN_SIZE = 8 << 20
_ENTRY_COST = 2000  # about the bytes of memory that an entry takes beyond its own
_MAX_NAME = 1000


class StrangeEntryError(ValueError):
    """The entry may hold a call, but not in a form that can be read."""


class Prose(Struct, frozen=True, gc=False):
    text: str
    after: int  # how many steps came before it


class Turn(Struct, frozen=True, gc=False):
    """A request, and all that the agent did and said until the next one."""

    origin: Origin
    request: str = ""
    steps: tuple[Step, ...] = ()
    prose: tuple[Prose, ...] = ()
    ending: Ending = Ending.OPEN
    serial: int = 0  # the same for a turn and for what it grows into
    first_line: int = 0
    last_line: int = 0
    last_at: float | None = None
    provider: str = ""
    model: str = ""
    first_at: float | None = None
    ties: Ties | None = None
    shows_calls: bool = True  # if not, the lack of a call in it means nothing
    is_annex: bool = False  # it is a back end's, and OpenClaw's transcript has its reply too
    is_outline: bool = False  # it is OpenClaw's, and lacks the calls or their text
    is_hidden: bool = False  # and no other transcript that is read has them


class Draft(Struct):
    """The turn that is being read."""

    start: Position
    serial: int
    origin: Origin
    began_at: float | None
    request: str = ""
    requested_at: float | None = None
    last_at: float | None = None
    steps: list[Step] = []
    prose: list[Prose] = []
    pending: dict[str, Step] = {}
    wrappers: dict[str, Step | None] = {}  # calls whose own result only repeats a nested one
    empty_reply: Step | None = None  # a failed request, unless the model goes on after all
    paused: bool = False
    ties: Ties | None = None
    shows_calls: bool = True
    is_mirrored: bool = False  # it is judged only once it has ended, so the mirror comes first
    size: int = 0

    @property
    def is_waiting(self) -> bool:
        """For something that, if it never comes, leaves a failure."""
        return bool(self.pending or self.empty_reply or self.is_mirrored)


class Context(Struct):
    """What earlier entries have said of the later ones. A cursor keeps it."""

    origin: Origin
    provider: str = ""
    model: str = ""
    is_helper: bool = False  # the session is a back end's own subagent
    awaited: list[int] = []  # the subagents that it has not told of, but no more than two


class Conversation:
    """The format modules report to it; whoever reads takes the turns out of `closed`."""

    def __init__(self, context: Context, is_annex: bool = False) -> None:
        self.context, self.is_annex = context, is_annex
        self.draft: Draft | None = None
        self.closed: list[Turn] = []
        self.position = START  # of the entry being read
        self.line = 0
        self.usual_provider: Callable[[], str] = str  # for a failure that names none
        self._turns = 0

    def name_session(self, session: str) -> None:
        if session and session != self.context.origin.session:
            self.context.origin = replace(self.context.origin, session=session)

    def request(self, text: str, at: float | None, origin: Origin, ties: Ties | None) -> None:
        draft, text = self.draft, (ties and ties.task) or text
        # Each retry after a provider error stores the user's message again.
        if not (draft and at and (at, text) == (draft.requested_at, draft.request)):
            self.close(Ending.INTERRUPTED, at)
            draft = self.current(at)
            draft.request, draft.requested_at, draft.origin = text, at, origin
            draft.ties = ties

    def ties(self) -> Ties:
        draft = self.draft or self.current(None)
        draft.ties = draft.ties or Ties()
        return draft.ties

    def say(self, text: str, at: float | None) -> None:
        draft = self.current(at)
        draft.prose.append(Prose(text, len(draft.steps)))

    def ask(
        self,
        call_id: str,
        tool: str,
        arguments: dict[str, Any],
        at: float | None,
        identity: str,
        written: str = "",
    ) -> None:
        """The call stays unanswered unless a result takes its place."""
        draft, context = self.current(at), self.context
        draft.pending[call_id or str(self.line)] = Step(
            "unanswered",
            tool[:_MAX_NAME],
            call_id,
            arguments,
            at=at,
            identity=identity,
            line=self.line,
            asked_at=at,
            batch=len(draft.steps),
            written=written,
            provider=context.provider,
            model=context.model,
        )

    def answer(self, result: Step, unnamed: str = "") -> None:
        """Join a result to its call, if there is one. `unnamed` is the tool if neither says."""
        pending = self.current(result.at).pending
        asked = pending.pop(result.call_id or next(iter(pending), ""), None) or result
        self.add(
            result,
            result.tool or asked.tool or unnamed,
            call_id=asked.call_id,
            identity=result.identity if result.call_id else asked.identity,
            arguments=asked.arguments,
            asked_at=result.asked_at or asked.asked_at,
            batch=asked.batch,
        )

    def add(self, step: Step, tool: str, **fields: Any) -> None:
        context = self.context
        placed = replace(
            step,
            tool=tool[:_MAX_NAME] or "unknown",
            line=self.line,
            provider=context.provider,
            model=context.model,
            **fields,
        )
        self.current(step.at).steps.append(placed)
        if tool == SPAWN:
            self.ties()

    def provider_failed(self, error: str, at: float | None) -> None:
        named = self.context.provider
        step = Step("model", "", text=error, at=at, identity="model", written=named or "unknown")
        self.add(step, named or self.usual_provider())

    def reply_empty(self, at: float | None) -> None:
        """The turn stays open, as the gateway may ask again."""
        context = self.context
        self.current(at).empty_reply = Step(
            "model",
            context.provider or "unknown",
            text="The model returned an empty reply.",
            at=at,
            identity=REPLY,
            line=self.line,
            provider=context.provider,
            model=context.model,
        )

    def close(self, ending: Ending, at: float | None = None) -> None:
        if (draft := self.draft) and not draft.paused:
            draft.last_at = at or draft.last_at
            self.closed.append(self.turn(ending))
        self.draft = None

    def pause(self, at: float | None) -> None:
        """Close the turn, but take it up again if the model goes on before the user does."""
        draft = self.current(at)
        self.close(Ending.REPLIED, at)
        self.draft, draft.paused = draft, True

    def current(self, at: float | None) -> Draft:
        if (draft := self.draft) is None:
            self._turns += 1
            draft = self.draft = Draft(self.position, self._turns, self.context.origin, at)
        draft.last_at, draft.paused, draft.empty_reply = at or draft.last_at, False, None
        return draft

    def turn(self, ending: Ending) -> Turn:
        """The draft as it stands. Once it has ended, the calls that wait count as unanswered."""
        draft = self.draft
        assert draft
        waiting = filter(None, (*draft.pending.values(), draft.empty_reply)) if ending else ()
        return Turn(
            draft.origin,
            draft.request,
            (*draft.steps, *[replace(step, tool=step.tool or "unknown") for step in waiting]),
            tuple(draft.prose),
            ending,
            serial=draft.serial,
            first_line=draft.start[1],
            last_line=self.line,
            last_at=draft.last_at,
            provider=self.context.provider,
            model=self.context.model,
            first_at=draft.requested_at or draft.began_at,
            ties=draft.ties,
            shows_calls=draft.shows_calls,
            is_annex=self.is_annex,
        )

    @property
    def size(self) -> int:
        return self.draft.size if self.draft else 0

    def grow(self, entry_bytes: int) -> None:
        if draft := self.draft:
            draft.size += entry_bytes + _ENTRY_COST
            # Waits for a moment between two calls, within reason.
            if draft.size > MAX_TURN_SIZE * (2 if draft.pending or draft.wrappers else 1):
                self.close(Ending.INTERRUPTED)
