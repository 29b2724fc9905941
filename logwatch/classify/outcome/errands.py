"""Tells a second try at one errand from the next errand that uses the same tool."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence

from logwatch.classify.outcome.actions import Action, position
from logwatch.classify.outcome.lazy import lazy

NEARBY = 8  # successes on each side that a failure is compared with, so that cost stays linear

_DECORATION = re.compile(r"\.[a-z]{2,4}$|[\W_]")  # also a file's or a domain's ending
_PIECE = re.compile(r"[^\W_]+")


class Errands:
    """The successes of one turn. `role` says whether an argument names a person or a thing."""

    def __init__(self, successes: Sequence[Action], request: str, role: Callable[[str], str]):
        self._successes, self._request, self._role = successes, request, role
        self._twins: dict[int, list[Action]] = {}

    def twins(self, failed: Action) -> list[Action]:
        """The nearest successes of the same operation, before and after."""
        if failed.index not in self._twins:
            same_tool = self._by_tool.get(_tool_of(failed), [])
            middle = bisect(same_tool, failed.index, key=position)
            nearest = same_tool[max(0, middle - NEARBY) : middle + NEARBY]
            self._twins[failed.index] = [a for a in nearest if _is_same_operation(failed, a)]
        return self._twins[failed.index]

    def is_retry(self, failed: Action, later: Action) -> bool:
        """For the same person and thing, or for those that the failed call should have named."""
        if failed.step.arguments == later.step.arguments:
            return True
        if failed.step.batch == later.step.batch >= 0 or self._were_both_asked_for(failed, later):
            return False
        pairs = ((old, later.values.get(key, old)) for key, old in targets(failed, self._role))
        changes = [(old, new) for old, new in pairs if not (_alike(old, new) or old in later.text)]
        return not changes or (failed.is_mendable and self._corrects(failed, later, changes))

    def is_needless(self, failed: Action, twin: Action) -> bool:
        """The failed call only repeated a success, or tried a made-up id after the real one."""
        values = failed.values.items()
        changed = [old for key, old in values if not _alike(old, twin.values.get(key, old))]
        if not changed or failed.operation:
            return True
        return failed.reason == "not_found" and not any(map(self._known_to(failed), changed))

    def _were_both_asked_for(self, failed: Action, later: Action) -> bool:
        """The request names both values of one argument, and each call has only its own."""
        # An agent that mends a call rewords it too, so then a single word proves nothing.
        enough = all if failed.is_mendable else any
        for key, old in failed.values.items():
            new = later.values.get(key, old)
            if old not in later.text and new not in failed.text:
                sides = _pieces(old) - _pieces(new), _pieces(new) - _pieces(old)
                if all(side and enough(piece in self._asked for piece in side) for side in sides):
                    return True
        return False

    def _corrects(self, failed: Action, later: Action, changes: list[tuple[str, str]]) -> bool:
        """A wrong id may be put right, but the next item of a list is another errand."""
        was_known = self._known_to(failed)
        if any(was_known(old) and was_known(new) for old, new in changes):
            return False
        is_in_a_list = any(twin.index < failed.index for twin in self.twins(failed))
        looked_up = self._results(failed.index, later.index)
        return not is_in_a_list or any(new in looked_up for _, new in changes)

    def _known_to(self, action: Action) -> Callable[[str], bool]:
        """Whether the agent had a value from the user or from a result, and did not guess it."""
        return f"{self._request.lower()}\n{self._results(0, action.index)}".__contains__

    def _results(self, start: int, end: int) -> str:
        first, last = (bisect(self._successes, at - 1, key=position) for at in (start, end))
        nearest = self._successes[max(first, last - NEARBY) : last]
        return "\n".join(action.step.text[:20_000] for action in nearest).lower()

    @lazy
    def _asked(self) -> set[str]:
        return _pieces(self._request)

    @lazy
    def _by_tool(self) -> dict[str, list[Action]]:
        by_tool = defaultdict(list)
        for action in self._successes:
            by_tool[_tool_of(action)].append(action)
        return by_tool


def targets(action: Action, role: Callable[[str], str]) -> list[tuple[str, str]]:
    """The arguments that say whom it is for, and the first that says what."""
    roles = {key: role(key.rpartition(".")[2]) for key, value in action.values.items() if value}
    people = [key for key in roles if roles[key] == "person"]
    things = [key for key in roles if roles[key] == "thing"]
    return [(key, action.values[key]) for key in people + things[:1]]


def _tool_of(action: Action) -> str:
    """A request is the same one whether Python makes it or curl."""
    return "" if action.operation else action.step.tool


def _is_same_operation(failed: Action, other: Action) -> bool:
    """Of two calls of one tool."""
    if failed.looks or other.looks:  # one query may take the place of another, but of no action
        return failed.looks and other.looks
    if failed.operation and other.operation:
        # A model that guesses an operation's name gets most of its words right.
        is_near = failed.is_mendable and len(failed.nouns & other.nouns) > 1
        return is_near or not set(failed.operation.names).isdisjoint(other.operation.names)
    if failed.script:
        return failed.acts == other.acts and bool(failed.programs & other.programs)
    return failed.name == other.name or failed.is_mendable


def _pieces(text: str) -> set[str]:
    return {piece.removesuffix("s") for piece in _PIECE.findall(text.lower())} - {""}


def _alike(old: str, new: str) -> bool:
    """The same thing, spelt another way. Neighbouring ids are other things."""
    old, new = (_DECORATION.sub("", value).lstrip("0") for value in (old, new))
    if old == new or (min(len(old), len(new)) > 2 and (old in new or new in old)):
        return True
    return (old + new).isalpha() and min(len(old), len(new)) > 4 and old[:4] == new[:4]
