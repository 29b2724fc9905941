"""Runs the examples and counterexamples that rules bring with them."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from logwatch.classify.failure.diagnosis import Diagnoser, Diagnosis
from logwatch.classify.failure.reasons import spelled_out
from logwatch.classify.secrets import Redactor
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.regex import compile_pattern
from logwatch.rulebook.schema import SECTIONS, Remedy, ResultRule, Rule, Subject

# The lists of patterns that a rule may have, and the texts that must reach each pattern.
_REACHED_BY = {
    "match": "examples",
    "after": "examples",
    "unless": "counterexamples",
    "not_after": "counterexamples",
    "keep": "counterexamples",
}
_TOOL_FOR: dict[Subject, str] = {
    "model": "a-provider",
    "mcp": "a-server__a_tool",
    "channel": "message",
    "shell": "exec",
    "web": "web_fetch",
    "tool": "a_tool",
}


class Findings(Struct):
    tried: int = 0
    faults: list[str] = []
    remarks: list[str] = []  # what a user's own rules leave unproven, which fails nothing


def check_examples(rulebook: Rulebook) -> Findings:
    diagnoser, findings = Diagnoser(rulebook), Findings()
    for section in SECTIONS:
        for rule in getattr(rulebook.rules, section):
            place = f"{rulebook.merged.origins[rule.id]}: {rule.id}"
            fits = _test_for(section, rule, diagnoser)
            findings.tried += len(rule.examples) + len(rule.counterexamples)
            wrong = [f"misses its example {text!r}" for text in rule.examples if not fits(text)]
            wrong += [f"fits its counterexample {t!r}" for t in rule.counterexamples if fits(t)]
            unreached = list(_unreached(section, rule, rulebook.is_own(rule)))
            if rulebook.is_own(rule):
                findings.remarks += [f"{place} {each}" for each in unreached]
            else:
                wrong += unreached
            findings.faults += [f"{place} {each}" for each in wrong]
    return findings


def _unreached(section: str, rule: Rule, is_own: bool) -> Iterator[str]:
    for key, cases in _REACHED_BY.items():
        texts = getattr(rule, cases)
        if section in ("tools", "fields"):
            texts = [*map(words_of, texts)]
        elif section == "results" and not is_own:
            texts = [*map(spelled_out, texts)]
        elif key in ("after", "not_after", "keep"):
            texts = [piece for text in texts for piece in _pieces(text, key == "keep")]
        for pattern in getattr(rule, key, ()):
            search = compile_pattern(pattern).search
            if not any(search(text.encode()) for text in texts):
                yield f"has no {cases[:-1]} that reaches '{pattern}'"


def _pieces(text: str, inner: bool) -> list[str]:
    """A mask's conditions see what stands before a value, or the value alone."""
    starts = range(len(text)) if inner else (0,)
    return [text[start:end] for start in starts for end in range(start, len(text) + 1)]


def _test_for(section: str, rule: Any, diagnoser: Diagnoser) -> Callable[[str], bool]:
    """Results and remedies go through all the rules, as one that another hides is of no use."""
    alone: RuleSet[Rule] = RuleSet([rule])
    if section == "results":
        return lambda text: _decides(rule, _diagnose(rule, text, diagnoser))
    if section == "remedies":
        return lambda text: getattr(_diagnose(rule, text, diagnoser), "remedy", "") == rule.id
    if section in ("secrets", "personal"):
        redactor = Redactor([rule])
        return lambda text: redactor.redact(text) != text
    if section in ("tools", "fields"):
        return lambda text: bool(alone.matching(words_of(text))) and rule.covers_tool(text)
    return lambda text: bool(alone.matching(text))


def _diagnose(rule: ResultRule | Remedy, text: str, diagnoser: Diagnoser) -> Diagnosis | None:
    """The text as the result of a call that the rule is about."""
    programs = getattr(rule, "program", [])
    subject: Subject = rule.of[0] if rule.of else "shell" if programs else "mcp"
    step = Step(
        "model" if subject == "model" else "tool",
        next(iter(rule.tool), _TOOL_FOR[subject]),
        arguments={"command": next(iter(programs), "a-program")},
        text=text,
        flagged=not getattr(rule, "failed", None),
    )
    return diagnoser.diagnose(next(iter(rule.agent), "main"), step)


def _decides(rule: ResultRule, diagnosis: Diagnosis | None) -> bool:
    if rule.failed is False:
        return diagnosis is None
    return diagnosis is not None and rule.reason in (None, diagnosis.reason)
