"""Runs the examples and counterexamples that rules bring with them."""

from collections.abc import Callable
from typing import Any

from logwatch.classify.judge import Judge
from logwatch.classify.secrets import Redactor
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import SECTIONS, ResultRule, Rule


def check_examples(rulebook: Rulebook) -> tuple[int, list[str], list[str]]:
    """How many were tried, a line for each that went wrong, and the rules that have none."""
    judge, tried, faults, unproven = Judge(rulebook), 0, [], []
    for section in SECTIONS:
        for rule in getattr(rulebook.rules, section):
            if rule.match and not rule.examples:
                unproven.append(rule.id)
            fits = _test_for(section, rule, judge)
            cases = [(t, True) for t in rule.examples] + [(t, False) for t in rule.counterexamples]
            tried += len(cases)
            faults += [
                f"{rulebook.merged.origins[rule.id]}: {rule.id} "
                f"{'misses its example' if wanted else 'fits its counterexample'} {text!r}"
                for text, wanted in cases
                if fits(text) != wanted
            ]
    return tried, faults, unproven


def _test_for(section: str, rule: Any, judge: Judge) -> Callable[[str], bool]:
    alone: RuleSet[Rule] = RuleSet([rule])
    if section == "results":
        return lambda text: _decides(rule, text, judge)
    if section in ("secrets", "personal"):
        redactor = Redactor([rule])
        return lambda text: redactor.redact(text) != text
    if section in ("tools", "fields"):
        return lambda text: bool(alone.matching(words_of(text))) and rule.covers_tool(text)
    return lambda text: bool(alone.matching(text))


def _decides(rule: ResultRule, text: str, judge: Judge) -> bool:
    """Goes through all the rules, since one that an earlier rule hides is of no use."""
    agent, tool = next(iter(rule.agent), "main"), next(iter(rule.tool), "a-server__a_tool")
    diagnosis = judge.diagnoser.diagnose(
        agent, Step("tool", tool, text=text, flagged=not rule.failed)
    )
    if rule.failed is False:
        return diagnosis is None
    return diagnosis is not None and rule.reason in (None, diagnosis.reason)
