"""Finds actions that were repeated although the first attempt may have gone through."""

from collections.abc import Sequence

from logwatch.classify.facts import signature
from logwatch.classify.memory import UncertainAction
from logwatch.classify.outcome.actions import Action
from logwatch.model import Amendment, Call, Step
from logwatch.times import HOUR
from logwatch.transcripts.fields import to_json

_UNKNOWN_OUTCOMES = ("timeout", "outcome_unknown")
_REMEMBERED = 20


def may_have_happened(action: Action) -> bool:
    """Whether repeating this failed step could do the same thing twice."""
    diagnosis, step = action.diagnosis, action.step
    if not diagnosis or diagnosis.reason not in _UNKNOWN_OUTCOMES or step.kind == "model":
        return False
    repeatable = "repeatable" in action.traits or "idempoten" in to_json(step.arguments).lower()
    return action.acts and not repeatable


def find_repeats(
    earlier: tuple[UncertainAction, ...],
    steps: Sequence[Step],
    calls: Sequence[Call],
    uncertain: set[int],
) -> tuple[list[Amendment], tuple[UncertainAction, ...]]:
    """A repeat may come in a later turn, as after a crash. `uncertain` holds indexes of steps."""
    repeated, waiting = {}, earlier
    for index, (step, call) in enumerate(zip(steps, calls, strict=True)):
        if waiting:
            waiting = tuple(each for each in waiting if call.at - each.call.at < HOUR)
            same = signature(step)
            for each in waiting:
                if each.signature == same and step.line > each.line and call.at >= each.call.at:
                    repeated[each.call] = Amendment(*each.call, unsafe_retry=True)
        if index in uncertain:
            new = UncertainAction(call.ref, signature(step), step.line)
            waiting = (*waiting, new)[-_REMEMBERED:]
    return list(repeated.values()), waiting
