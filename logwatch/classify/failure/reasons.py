"""Names the reason for a failure, and the remedy: the variant of it that has a cure of its own."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from logwatch.classify.shell import Shell
from logwatch.rulebook.book import Rulebook
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Remedy, ResultRule, Subject
from logwatch.scope import Scope

_LINES_OF_A_MESSAGE = 4  # a program's output with more is no message, and may hold any word
_SENTENCE_END = re.compile(r"[.!?\n](?:(?<=\n)\s*|\s+)")
_STACK_FRAME = re.compile(r"\n +at \S.*")
_CAMEL_HUMP = re.compile(r"(?=[A-Z])(?<=[a-z])")
_ADDRESS = re.compile(r"https?://[^\s\"'<>]+")


class Failure(NamedTuple):
    """What the rules may ask about a failed call."""

    agent: str
    tool: str
    subject: Subject
    command: str  # if it is a shell command
    error: str
    status: int | None
    is_output: bool

    def concerns(self, rule: Scope, subjects: Sequence[Subject]) -> bool:
        return (not subjects or self.subject in subjects) and rule.covers(self.agent, self.tool)

    def matching(self, rules: RuleSet[ResultRule], text: str) -> list[ResultRule]:
        return [rule for rule in rules.matching(text) if self.concerns(rule, rule.of)]


class Reasons:
    def __init__(self, rulebook: Rulebook, shell: Shell) -> None:
        self._shell = shell
        named = [rule for rule in rulebook.rules.results if rule.reason and rule.failed is None]
        self._own = RuleSet([rule for rule in named if rulebook.is_own(rule) and rule.match])
        rules = [rule for rule in named if not rulebook.is_own(rule)]
        self._rank = {rule.id: rank for rank, rule in enumerate(rules)}
        self._strict = RuleSet([rule for rule in rules if rule.match and not rule.loose])
        self._loose = RuleSet([rule for rule in rules if rule.match and rule.loose])
        self._by_status = {code: rule for rule in reversed(rules) for code in rule.status}
        self._advice = RuleSet([rule for rule in rulebook.rules.signs if rule.means == "advice"])
        self._remedies: dict[str, list[Remedy]] = {}
        for remedy in rulebook.rules.remedies:
            for reason in remedy.reason:
                self._remedies.setdefault(reason, []).append(remedy)
        self._remedies_by_words = RuleSet(rulebook.rules.remedies)

    def named_in(self, text: str) -> list[ResultRule]:
        """The rules for any tool that would name a reason, if the text were an error."""
        own = self._own.matching(text) if self._own.rules else []
        rules = own + self._strict.matching(text) + self._loose.matching(text)
        return [rule for rule in rules if not rule.of]

    def fitting(self, failure: Failure) -> list[ResultRule]:
        """The bundled rules that fit, the deciding one first."""
        by_status = self._by_status.get(failure.status or 0)
        if by_status and failure.subject == "web":
            return [by_status]  # the rest is a stranger's page
        error = _STACK_FRAME.sub("", failure.error)
        rules = [by_status] if by_status else []
        facts = self._without_advice(error)
        if failure.is_output and _is_long(facts or error):
            rules += failure.matching(self._strict, error)
        else:
            message = spelled_out(error)
            rules += failure.matching(self._strict, message)
            if facts:
                rules += failure.matching(self._loose, spelled_out(facts))
            if not (facts and rules):
                rules += failure.matching(self._loose, message)
        return sorted(rules, key=lambda rule: self._rank[rule.id])

    def remedy(self, failure: Failure, reason: str, fitting: list[ResultRule]) -> str | None:
        rules = {rule.id for rule in fitting}
        for remedy in self._remedies.get(reason, ()):
            if (
                (not remedy.rule or rules.intersection(remedy.rule))
                and failure.concerns(remedy, remedy.of)
                and (not remedy.program or self._runs(failure.command, remedy.program))
                and remedy in self._remedies_by_words.matching(failure.error)
            ):
                return remedy.id
        return None

    def _runs(self, command: str, programs: Sequence[str]) -> bool:
        return any(name in programs for name in self._shell.read(command).programs)

    def _without_advice(self, error: str) -> str:
        """An error up to where it starts to guess at cures. Empty if it never does."""
        for end in islice(_SENTENCE_END.finditer(error), _LINES_OF_A_MESSAGE):
            if self._advice.matching(error[end.end() : end.end() + 60]):
                return error[: end.end()]
        return ""


def _is_long(output: str) -> bool:
    return sum(map(bool, output.split("\n"))) > _LINES_OF_A_MESSAGE


def spelled_out(error: str) -> str:
    """What the rules see: a message without its addresses, and again with its codes in words."""
    error = _ADDRESS.sub("URL", error)
    words = _CAMEL_HUMP.sub(" ", error.replace("_", " ").replace("-", " "))
    return error if words == error else f"{error}\n{words}"
