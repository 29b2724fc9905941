"""Names the reason for a failure, and the remedy: the variant of it that has a cure of its own."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import ResultRule, Subject
from logwatch.scope import Scope

_LINES_OF_A_MESSAGE = 4  # a program's output with more is no message, and may hold any word
_ADDRESS = re.compile(r"https?://[^\s\"'<>]+")


class Failure(NamedTuple):
    """What the rules may ask about a failed call."""

    agent: str
    tool: str
    subject: Subject
    programs: Sequence[str]  # those that a shell command ran
    error: str
    status: int | None
    is_output: bool

    def concerns(self, rule: Scope, subjects: Sequence[Subject]) -> bool:
        return (not subjects or self.subject in subjects) and rule.covers(self.agent, self.tool)


class Reasons:
    def __init__(self, rulebook: Rulebook) -> None:
        rules = [r for r in rulebook.rules.results if r.reason and not rulebook.is_own(r)]
        self._rank = {rule.id: rank for rank, rule in enumerate(rules)}
        self._by_words = RuleSet([rule for rule in rules if rule.match])
        self._by_status = {code: rule for rule in reversed(rules) for code in rule.status}
        self._remedies = RuleSet(rulebook.rules.remedies)

    def fitting(self, failure: Failure) -> list[ResultRule]:
        """The bundled rules that fit, the deciding one first."""
        by_status = self._by_status.get(failure.status or 0)
        if by_status and failure.subject == "web":
            return [by_status]  # the rest is a stranger's page
        error = failure.error
        if failure.is_output and error.count("\n") >= _LINES_OF_A_MESSAGE:
            rules = [rule for rule in self._by_words.matching(error) if not rule.loose]
        else:
            rules = self._by_words.matching(spelled_out(error))
        rules = [rule for rule in rules if failure.concerns(rule, rule.of)]
        rules += [by_status] if by_status else []
        return sorted(rules, key=lambda rule: self._rank[rule.id])

    def remedy(self, failure: Failure, reason: str, fitting: list[ResultRule]) -> str | None:
        rules, programs = {rule.id for rule in fitting}, set(failure.programs)
        for remedy in self._remedies.matching(failure.error):
            if (
                reason in remedy.reason
                and failure.concerns(remedy, remedy.of)
                and (not remedy.rule or rules.intersection(remedy.rule))
                and (not remedy.program or programs.intersection(remedy.program))
            ):
                return remedy.id
        return None


def spelled_out(error: str) -> str:
    """A message as the rules see it: as it is, and then in words. Addresses say nothing."""
    error = _ADDRESS.sub("URL", error)
    return f"{error}\n{words_of(error)}"
