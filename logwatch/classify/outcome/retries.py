"""Says whether what a failed call was for was achieved after all. No word of a reply is read."""

from bisect import bisect
from enum import StrEnum

from logwatch.classify.facts import signature
from logwatch.classify.outcome.actions import Action, position
from logwatch.classify.outcome.errands import NEARBY
from logwatch.classify.outcome.work import Work
from logwatch.classify.words import stems

_REACH = 60  # successes that are searched for the name of a file or a program
_ADDRESSED = frozenset({"to", "target", "channel", "media", "filePath", "path"})


class Recovery(StrEnum):
    RETRY = "a retry succeeded"
    CONFIRMED = "it asked for a confirmation, which was then given"
    DETOUR = "another tool reached the same end"


def recovery_of(failed: Action, work: Work) -> Recovery | None:
    if not work.successes or work.successes[-1].index < failed.index:
        return None
    return _in_the_workspace(failed, work) if failed.in_workspace else _outside(failed, work)


def _in_the_workspace(failed: Action, work: Work) -> Recovery | None:
    """Work on files is judged leniently: the agent mends something, and goes on."""
    later = _after(failed, work, _REACH)
    if failed.script and any(map(failed.is_run_by, later)):
        return Recovery.RETRY
    takes_any = failed.looks or failed.reason == "missing_dependency"
    for name in failed.files:
        for action in later:
            if name in action.place and (takes_any or not action.looks or ">" in action.place):
                return Recovery.RETRY if action.step.tool == failed.step.tool else Recovery.DETOUR
    is_called_again = any(action.step.tool == failed.step.tool for action in later)
    return Recovery.RETRY if is_called_again and not (failed.files or failed.programs) else None


def _outside(failed: Action, work: Work) -> Recovery | None:
    errands = work.errands
    twins = [twin for twin in errands.twins(failed) if twin.index > failed.index]
    if any(errands.is_retry(failed, twin) for twin in twins):
        return Recovery.RETRY
    if len(twins) >= NEARBY and work.last_success.get(signature(failed.step), -1) > failed.index:
        return Recovery.RETRY  # at the end of a long batch
    tries = failed, work.last_try[failed.step.tool]
    if any(_is_confirmed(each, work) and errands.is_retry(failed, each) for each in tries):
        return Recovery.CONFIRMED
    detours = (_is_detour(failed, later, work.asked) for later in _after(failed, work, NEARBY))
    return Recovery.DETOUR if any(detours) else None


def _after(failed: Action, work: Work, limit: int) -> list[Action]:
    start = bisect(work.successes, failed.index, key=position)
    return work.successes[start : start + limit]


def _is_confirmed(failed: Action, work: Work) -> bool:
    """It asked for a code or a confirmation, and another tool then gave one."""
    others = (each for each in _after(failed, work, NEARBY) if each.step.tool != failed.step.tool)
    is_given = any("verify" in other.kinds for other in others)
    return is_given and "verify" in failed.phrases.acts_in(failed.error[:300])


def _is_detour(failed: Action, later: Action, asked: set[str]) -> bool:
    """Another tool or operation that served the same end."""
    is_same = (failed.step.tool, failed.name) == (later.step.tool, later.name)
    if is_same or "incidental" in later.traits - failed.traits:
        return False
    if not failed.is_deed:
        both_asked = failed.nouns & asked and later.terms & asked
        return not later.is_deed and bool(failed.terms & later.terms or both_asked)
    if later.looks:
        return False  # a lookup never makes good an action
    if "notifies" in failed.traits & later.traits and failed.reason != "unknown_tool":
        return _is_same_notice(failed, later)
    if failed.operation and failed.is_mendable and len(failed.ids) > 1 and failed.ids == later.ids:
        return True  # another name for the request, between the very same things
    its_own = later.nouns - failed.nouns - later.verbs
    return its_own.isdisjoint(asked) and _is_same_deed(failed, later)


def _is_same_notice(failed: Action, later: Action) -> bool:
    """The same words by another channel. With no address of its own, a message is the reply."""
    if "speaks" in later.traits and _ADDRESSED.isdisjoint(later.values):
        return False
    said = stems(" ".join(value for value in failed.values.values() if " " in value))
    return len(said & stems(later.text)) > 1 or _has_most_values(failed, later)


def _is_same_deed(failed: Action, later: Action) -> bool:
    if failed.operation and later.operation:
        return failed.is_mendable and not failed.ids.isdisjoint(later.ids)
    if _has_most_values(failed, later) and "notifies" not in later.traits - failed.traits:
        return True
    if failed.kinds & later.kinds or failed.reason == "unknown_tool":
        return _shared_values(failed, later) > 0 or len(failed.nouns & later.nouns) > 1
    # As when "already exists" names the record, which is then updated.
    error = failed.step.text[:2000].lower()
    hints = [value for value in later.values.values() if len(value) > 2 and not value.isalpha()]
    return any(hint in error and hint not in failed.text for hint in hints)


def _shared_values(failed: Action, later: Action) -> int:
    return sum(len(value) > 2 and value in later.text for value in failed.values.values())


def _has_most_values(failed: Action, later: Action) -> bool:
    return _shared_values(failed, later) >= max(2, len(failed.values) - 1)
