"""How often a turn has made the very same call in vain: alone, or in a cycle with a few others."""

from collections.abc import Sequence
from functools import lru_cache

from logwatch.classify.shell import command_of
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Sign

FEWEST = 10  # fewer repeats are not counted, which spares short turns all this
PATIENCE = 200  # polls that count as none
MOST = 300
_LONGEST_CYCLE = 4
_TELLING = 400  # characters at each end of a result


def repeats_of(
    steps: Sequence[Step], index: int, traits: frozenset[str], rulebook: Rulebook
) -> int:
    step = steps[index]
    for length in range(1, min(index // FEWEST, _LONGEST_CYCLE) + 1):
        if steps[index - length].arguments != step.arguments:
            continue
        start, stop = index, max(index - MOST * length, length - 1)
        while start > stop and _is_same(steps[start], steps[start - length]):
            start -= 1
        if (repeats := (index - start) // length) >= FEWEST:
            is_poll = _polls(steps[index - 2 * length + 1 : index + 1], length, traits, rulebook)
            return max(repeats - PATIENCE * is_poll, 0)
    return 0


def _is_same(one: Step, other: Step) -> bool:
    return one.arguments == other.arguments and one.tool == other.tool


def _polls(cycles: Sequence[Step], length: int, traits: frozenset[str], rulebook: Rulebook) -> bool:
    """Whether the cycle waits for something, or learns something new each time.

    An action that is repeated gets a new id in each result, and is in vain all the same.
    """
    only_acts = "acts" in traits and traits.isdisjoint(("shell", "browses"))
    if not only_acts and any(
        a.text != b.text for a, b in zip(cycles, cycles[length:], strict=False)
    ):
        return True
    waiting = _waiting(rulebook)
    return (
        any(
            waiting.matching(f"{each.tool}\n{command_of(each.arguments)[:_TELLING]}")
            or (
                not only_acts
                and waiting.matching(f"{each.text[:_TELLING]}\n{each.text[-_TELLING:]}")
            )
            for each in cycles[length:]
        )
        or "browses" in traits
    )


@lru_cache(maxsize=1)
def _waiting(rulebook: Rulebook) -> RuleSet[Sign]:
    return RuleSet([rule for rule in rulebook.rules.signs if rule.means == "waiting"])
