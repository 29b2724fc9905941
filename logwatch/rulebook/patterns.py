"""Matches many rules in one pass."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Generic, TypeVar
from weakref import WeakSet

import re2

from logwatch.errors import SettingError
from logwatch.rulebook.regex import OPTIONS, compile_pattern
from logwatch.rulebook.schema import Rule

R = TypeVar("R", bound=Rule)

_compiled_sets: WeakSet[object] = WeakSet()


class RuleSet(Generic[R]):
    """Rules in order of priority. They are compiled on first use, as most runs need few sets."""

    def __init__(self, rules: Sequence[R], per_pass: int = 100_000) -> None:
        """RE2 builds its automaton as texts need it. Where many patterns start with the same small
        words, nearly every text needs new states, and a few passes are much faster than one."""
        self.rules, self._per_pass = rules, per_pass
        # One slot per pattern: the index of its rule, or that index inverted for `unless`.
        self._slots = [
            (owner, pattern)
            for index, rule in enumerate(rules)
            for owner, patterns in ((index, rule.match), (~index, rule.unless))
            for pattern in patterns
        ]
        self._unconditional = {index for index, rule in enumerate(rules) if not rule.match}
        self._rules_for = lru_cache(maxsize=256)(self._find_rules)
        self._rules_for_any_text = self._find_rules(())

    @cached_property
    def _match(self) -> Callable[[bytes], list[int] | None]:
        _compiled_sets.add(self)
        patterns, size = [pattern for _, pattern in self._slots], self._per_pass
        if len(patterns) <= size:
            return self._compiled(patterns)
        passes = [
            (at, self._compiled(patterns[at : at + size])) for at in range(0, len(patterns), size)
        ]
        return lambda data: [at + hit for at, match in passes for hit in match(data) or ()]

    def _compiled(self, patterns: Sequence[str]) -> Callable[[bytes], list[int] | None]:
        compiled = re2.Set.SearchSet(OPTIONS)
        for pattern in patterns:
            compiled.Add(pattern)
        try:
            compiled.Compile()
        except re2.error:
            raise SettingError(
                f"the rules next to {self.rules[0].id} are too large to compile together; "
                "replace long counted repeats such as .{0,500} with .*"
            ) from None
        match: Callable[[bytes], list[int] | None] = compiled.Match
        return match

    def matching(self, text: str) -> list[R]:
        hits = self._match(text.encode())
        return self._rules_for(tuple(hits)) if hits else self._rules_for_any_text

    def _find_rules(self, hits: tuple[int, ...]) -> list[R]:
        owners = self._unconditional.union([self._slots[hit][0] for hit in hits])
        return [self.rules[i] for i in sorted(owners) if i >= 0 and ~i not in owners]


def forget_compiled() -> None:
    """Frees their memory. Each pattern is compiled again when it is next used."""
    while _compiled_sets:
        vars(_compiled_sets.pop()).pop("_match", None)
    compile_pattern.cache_clear()
    re2.purge()


def first_match(rule: Rule, text: str) -> str:
    """What the rule matched: its first group, if the pattern has one."""
    for pattern in rule.match:
        if found := compile_pattern(pattern).search(text.encode()):
            matched: bytes = (found.groups() or (None,))[0] or found[0]
            return matched.decode()
    return ""
