"""Says of one step whether it failed, and for what reason."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from logwatch.classify.failure.answers import Symptom
from logwatch.classify.failure.reasons import Failure, Reasons
from logwatch.classify.failure.signs import Signs, without_echoes
from logwatch.classify.shell import Shell, command_of
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import ResultRule, Subject
from logwatch.text import ends

_EMPTY = ("", "[]", "{}", "null", "None", '""', "(no output)")
_ERROR_LENGTH = 600
_SUBJECTS: dict[str, Subject] = {
    "shell": "shell",
    "runs_code": "shell",
    "speaks": "channel",
    "browses": "web",
}


class Diagnosis(Struct, frozen=True, gc=False):
    reason: str
    rule: str  # the rules or fields that decided
    error: str  # the part of the result that tells, not yet redacted
    status: int | None = None
    remedy: str | None = None


class Diagnoser:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        shell = Shell(rulebook.rules.commands)
        self._reasons = Reasons(rulebook, shell)
        self.signs = Signs(rulebook, shell, self._reasons)
        # These see the result as a user does. The other bundled rules see only its error.
        self._overriding = RuleSet(
            [
                rule
                for rule in rulebook.rules.results
                if rule.failed is not None or (rule.selects and rulebook.is_own(rule))
            ]
        )
        self._covering = lru_cache(maxsize=1024)(self._find_covering)
        self._adds_failures = any(rule.failed for rule in self._overriding.rules)

    def diagnose(self, agent: str, step: Step) -> Diagnosis | None:
        if step.kind == "unanswered":
            return Diagnosis("outcome_unknown", "no-result", "No result was recorded.")
        traits = self.rulebook.traits(agent, step.tool)
        if step.kind == "model":
            found: Symptom | None = Symptom("stopReason", step.text)
        else:
            found = self.signs.find(step, traits)
        if found is None and not self._adds_failures:
            return None
        subject = _subject(step, traits)
        status = found and (found.status or self.signs.answers.status_in(_telling(found)))
        overriding = self._overrides(agent, step, subject, status)
        if deciding := next((rule for rule in overriding if rule.failed is not None), None):
            if not deciding.failed:
                return None
            found = found or Symptom(deciding.id, step.text.strip() or "An empty answer.")
        if found is None:
            return None
        command = command_of(step.arguments) if "shell" in traits else ""
        error = without_echoes(_telling(found), step.arguments)
        failure = Failure(agent, step.tool, subject, command, error, status, found.is_output)
        return self._named(found, failure, overriding, step.arguments)

    def _named(
        self,
        found: Symptom,
        failure: Failure,
        overriding: list[ResultRule],
        arguments: Iterable[str],
    ) -> Diagnosis:
        rules = [rule for rule in overriding if rule.reason] + self._reasons.fitting(failure)
        reason, decided = "command_failed" if found.is_output else "other", found.rule
        if rules and rules[0].reason:
            reason = rules[0].reason
            decided = ", ".join(dict.fromkeys((found.rule, rules[0].id)))
        elif failure.subject != "shell" and _names_an_argument(failure.error, arguments):
            reason, decided = "invalid_input", f"{found.rule}, names an argument"
        remedy = self._reasons.remedy(failure, reason, rules)
        return Diagnosis(reason, decided, found.error, failure.status, remedy)

    def _find_covering(self, agent: str, tool: str, subject: Subject) -> list[ResultRule]:
        return [
            rule
            for rule in self._overriding.rules
            if rule.covers(agent, tool) and (not rule.of or subject in rule.of)
        ]

    def _overrides(
        self, agent: str, step: Step, subject: Subject, status: int | None
    ) -> list[ResultRule]:
        if not (rules := self._covering(agent, step.tool, subject)):
            return []
        matched = {rule.id for rule in self._overriding.matching(ends(step.text, 8000, 8000))}
        return [
            rule
            for rule in rules
            if (rule.id in matched and (rule.match or not rule.selects))
            or status in rule.status
            or (rule.empty and step.text.strip() in _EMPTY)
        ]


def _subject(step: Step, traits: frozenset[str]) -> Subject:
    if step.kind == "model":
        return "model"
    plain: Subject = "mcp" if "__" in step.tool else "tool"
    return next((subject for trait, subject in _SUBJECTS.items() if trait in traits), plain)


def _names_an_argument(error: str, names: Iterable[str]) -> bool:
    """A plain word such as `message` counts only in quotes."""
    return any(
        any(f"{mark}{name}{mark}" in error for mark in "'\"`")
        if name.isalpha() and name.islower()
        else len(name) > 3 and name in error
        for name in names
    )


def _telling(found: Symptom) -> str:
    """A message tells at its start, and a program or a traceback at its end too."""
    if found.is_output or "Traceback (" in found.error:
        return ends(found.error, 400, 800)
    return found.error[:_ERROR_LENGTH]
