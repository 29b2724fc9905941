"""Shows the turns around a call, as read again from its transcript, with their secrets masked."""

from collections.abc import Callable, Iterator

from logwatch.model import Step
from logwatch.pipeline.lookback import Passage
from logwatch.report.layout import wrap
from logwatch.text import count
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import Turn
from logwatch.transcripts.wishes import wish_in

_ROOM, _ROOM_FOR_THE_CALL = 400, 2000  # characters of each text
_NEAR = 4  # steps on each side of the call, or at the end of another turn


def render(passage: Passage | None, width: int) -> list[str]:
    if passage is None:
        return wrap("Its transcript is gone or has been rewritten, so no more can be shown.", width)
    redactor, lines = passage.judge.redactor, ["Conversation"]
    # A reply may repeat, without its label, a password that stands labelled elsewhere.
    known = redactor.secrets_in(*(text for turn in passage.turns for text in _texts(turn)))

    def line(label: str, text: str, is_the_call: bool = False) -> list[str]:
        excerpt = redactor.excerpt(text, _ROOM_FOR_THE_CALL if is_the_call else _ROOM, known)
        mark = ">" if is_the_call else " "
        return wrap(" ".join(excerpt.split()) or "(empty)", width, f"{mark} {label:>6}  ")

    for turn in passage.turns:
        index = passage.index if turn.serial == passage.turn.serial else None
        lines += [*_turn(turn, index, line), ""]
    return lines[:-1]


def _turn(turn: Turn, index: int | None, line: Callable[..., list[str]]) -> Iterator[str]:
    size = len(turn.steps)
    middle = size if index is None else index
    first, last = max(middle - _NEAR, 0), min(middle + _NEAR + 1, size)
    if turn.request:
        yield from line("user", wish_in(turn.request))
    if first:
        yield from line("", f"({count(first, 'earlier call')})")
    for at in range(first, last):
        for said in turn.prose:
            yield from line("agent", said.text) if said.after == at else ()
        step = turn.steps[at]
        yield from line("call", f"{step.tool} {_arguments(step)}", at == index)
        result = "(no result)" if step.kind == "unanswered" else step.text
        yield from line("error" if step.flagged else "result", result, at == index)
    if last < size:
        yield from line("", f"({count(size - last, 'later call')})")
    for said in turn.prose:
        yield from line("agent", said.text) if said.after >= size else ()


def _arguments(step: Step) -> str:
    return to_json(step.arguments) if step.arguments else ""


def _texts(turn: Turn) -> Iterator[str]:
    yield turn.request
    yield from (said.text for said in turn.prose)
    for step in turn.steps:
        yield from (_arguments(step), step.text)
