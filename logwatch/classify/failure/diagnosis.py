"""Says of one step whether it failed, and for what reason."""

from msgspec import Struct

from logwatch.classify.failure.signs import Signs, Symptom
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import ResultRule
from logwatch.text import ends

_EMPTY = ("", "[]", "{}", "null", "None", '""', "(no output)")
_ERROR_LENGTH = 600


class Diagnosis(Struct, frozen=True, gc=False):
    reason: str
    rule: str  # the rules or fields that decided
    error: str  # the part of the result that tells, not yet redacted
    status: int | None = None


class Diagnoser:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.signs = Signs(rulebook)
        rules = [r for r in rulebook.rules.results if r.selects or r.failed is not None]
        self._own = RuleSet([rule for rule in rules if rulebook.is_own(rule)])
        self._decides = any(rule.failed for rule in self._own.rules)
        self._bundled = RuleSet([rule for rule in rules if not rulebook.is_own(rule)])
        self._strict = RuleSet([rule for rule in self._bundled.rules if not rule.loose])
        self._rank = {rule.id: rank for rank, rule in enumerate(rules)}
        self._by_status = {code: r for r in reversed(self._bundled.rules) for code in r.status}

    def diagnose(self, agent: str, step: Step) -> Diagnosis | None:
        if step.kind == "unanswered":
            return Diagnosis("outcome_unknown", "no-result", "No result was recorded.")
        traits = self.rulebook.traits(agent, step.tool)
        if step.kind == "model":
            found: Symptom | None = Symptom("stopReason", step.text)
        else:
            found = self.signs.find(step, traits)
        if found is None and not self._decides:
            return None
        status = found and (found.status or self.signs.status_in(_telling(found)))
        own = self._own_rules(agent, step, status)
        if deciding := next((rule for rule in own if rule.failed is not None), None):
            if not deciding.failed:
                return None
            found = found or Symptom(deciding.id, step.text.strip() or "An empty answer.")
        if found is None:
            return None
        rule = next((rule for rule in own if rule.reason), None)
        rule = rule or self._reason(agent, step.tool, found, status, "browses" in traits)
        if rule is None or rule.reason is None:
            reason = "command_failed" if found.is_output else "other"
            return Diagnosis(reason, found.rule, found.error, status)
        decided = found.rule if found.rule == rule.id else f"{found.rule}, {rule.id}"
        return Diagnosis(rule.reason, decided, found.error, status)

    def _own_rules(self, agent: str, step: Step, status: int | None) -> list[ResultRule]:
        """Users write their rules against the result as they see it."""
        if not self._own.rules:
            return []
        matched = {rule.id for rule in self._own.matching(ends(step.text, 8000, 8000))}
        return [
            rule
            for rule in self._own.rules
            if rule.covers(agent, step.tool)
            and (
                (rule.id in matched and (rule.match or not rule.selects))
                or status in rule.status
                or (rule.empty and step.text.strip() in _EMPTY)
            )
        ]

    def _reason(
        self, agent: str, tool: str, found: Symptom, status: int | None, browses: bool
    ) -> ResultRule | None:
        by_status = self._by_status.get(status or 0)
        if by_status and browses:
            return by_status  # the rest is a stranger's page
        error = _telling(found)
        if found.is_output and error.count("\n") > 3:
            rules = self._strict.matching(error)
        else:
            rules = self._bundled.matching(f"{error}\n{words_of(error)}")
        rules = [rule for rule in rules if rule.match and rule.covers(agent, tool)]
        rules += [by_status] if by_status else []
        return min(rules, key=lambda rule: self._rank[rule.id], default=None)


def _telling(found: Symptom) -> str:
    """A message tells at its start, a program at its start or its end."""
    return ends(found.error, 400, 800) if found.is_output else found.error[:_ERROR_LENGTH]
