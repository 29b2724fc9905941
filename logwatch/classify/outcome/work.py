"""All that a turn did, summed up once, however many of its calls failed."""

from collections.abc import Callable, Sequence

from logwatch.classify.facts import signature
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.errands import Errands
from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.words import figures, stems


class Group:
    """Some of a turn's calls, and what prose may call them by."""

    def __init__(self, actions: list[Action]) -> None:
        self.actions = actions

    def __bool__(self) -> bool:
        return bool(self.actions)

    def goes_on_after(self, action: Action) -> bool:
        return bool(self.actions) and self.actions[-1].index > action.index

    @lazy
    def kinds(self) -> set[str]:
        return {kind for action in self.actions for kind in action.kinds}

    @lazy
    def nouns(self) -> set[str]:
        return {noun for action in self.actions for noun in action.nouns}

    @lazy
    def terms(self) -> set[str]:
        return {term for action in self.actions for term in action.terms}

    @lazy
    def files(self) -> set[str]:
        return {name for action in self.actions for name in action.files}


class Work:
    def __init__(self, actions: Sequence[Action], request: str, role: Callable[[str], str]) -> None:
        self.actions, self.request = actions, request
        self.successes = [action for action in actions if action.succeeded]
        self.errands = Errands(self.successes, request, role)

    @lazy
    def done(self) -> Group:
        """The successes, without the messages that are the reply itself."""
        return Group([action for action in self.successes if "speaks" not in action.traits])

    @lazy
    def changes(self) -> Group:
        return Group([action for action in self.done.actions if not action.looks])

    @lazy
    def deeds(self) -> Group:
        """The changes that a reply may boast of, which the agent's notes to itself are not."""
        return Group([a for a in self.changes.actions if a.script or (a.is_deed and not a.is_note)])

    @lazy
    def failed(self) -> Group:
        return Group([a for a in self.actions if a.diagnosis and a.step.kind != "model"])

    @lazy
    def partly_done(self) -> set[str]:
        """The operations of each failed script that has several, and first reported a success."""
        scripts = ((a, set(a.operation.names)) for a in self.failed.actions if a.operation)
        return {name for a, names in scripts if len(names) > 1 and _began_well(a) for name in names}

    @lazy
    def last_try(self) -> dict[str, Action]:
        """The last failure of each tool."""
        return {action.step.tool: action for action in self.failed.actions}

    @lazy
    def last_success(self) -> dict[int, int]:
        """The index of each call that succeeded, by its signature."""
        return {signature(action.step): action.index for action in self.successes}

    @lazy
    def last_change(self) -> int:
        return next((a.index for a in reversed(self.done.actions) if not a.looks), -1)

    @lazy
    def has_acted_outside(self) -> bool:
        return any(action.acts and not action.in_workspace for action in self.changes.actions)

    @lazy
    def asked(self) -> set[str]:
        return stems(self.request)

    @lazy
    def known_figures(self) -> set[str]:
        """The numbers that the agent can have from this turn."""
        calls = [action for action in self.actions[-40:] if "speaks" not in action.traits]
        text = "\n".join([self.request, *(f"{a.text} {a.step.text[:20_000]}" for a in calls)])
        # Also rounded amounts, the items of a list, and hours on a 12-hour clock.
        known = figures(text) | figures(text.replace(",", " ").replace(".", " "))
        return known | {str(hour - 12) for hour in range(13, 24) if str(hour) in known}


def _began_well(action: Action) -> bool:
    return any(clause.claims for clause in action.phrases.read(action.step.text, 1).clauses)
