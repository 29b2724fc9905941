"""Reads a result's text for the sign of a failure: an error body, a label or a short refusal."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from logwatch.classify.failure.bodies import Bodies
from logwatch.classify.failure.markup import (
    PRINTED,
    labelled_bodies,
    looks_structured,
    parse_body,
    wrapped_text,
)
from logwatch.classify.failure.reasons import Reasons
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet, first_match
from logwatch.rulebook.schema import Sign
from logwatch.transcripts.fields import without_envelope

REMARK_LENGTH = 300
_PAGE_HEAD = 1200  # an error shows at once, except in a page, which has its head first
_TALLY_LENGTH = 1000
_STARTS = ("refusal", "report", "answer")
_REMARKS = ("remark", "objection", "confirmation")
# A name in quotes, as in: Added label 'build failed'. What a server "returned" is no name.
_QUOTED_NAME = re.compile(
    r"""(?<=\w )(?<!returned )(?<!error )(?<!with )(?<!said )(?:'[^'\n]+'|"[^"\n]+")(?!\w)"""
)


class Symptom(NamedTuple):
    rule: str
    error: str
    status: int | None = None
    is_output: bool = False  # `error` is a program's whole output, and not one message


class Answers:
    """A text takes one pass through the signs, and a short one a second through the remarks."""

    def __init__(self, rulebook: Rulebook, reasons: Reasons) -> None:
        signs = rulebook.rules.signs
        others = (*_REMARKS, "status", "advice")
        self.signs_in = RuleSet([rule for rule in signs if rule.means not in others]).matching
        self._remarks = RuleSet([rule for rule in signs if rule.means in _REMARKS])
        self._statuses = RuleSet([rule for rule in signs if rule.means == "status"])
        self._reasons = reasons
        # Tools confirm their work in the same few words all day.
        self._remark = lru_cache(maxsize=256)(self._read_remark)
        self.bodies = Bodies(rulebook.rules.fields, self._sounds_failed)

    def find(self, text: str, acts: bool, brief: bool = True) -> Symptom | None:
        """Without `brief`, a few alarming words are not enough."""
        head = _PAGE_HEAD if text[:1] == "<" else _TALLY_LENGTH if acts else REMARK_LENGTH
        return self.given(self.signs_in(text[:head]), text, acts, brief)

    def given(self, signs: Sequence[Sign], text: str, acts: bool, brief: bool) -> Symptom | None:
        """For a caller that has looked for the signs already."""
        body = None
        if looks_structured(text):
            if not signs and text.startswith(PRINTED):
                return None
            body = parse_body(text)
        if body is not None:
            if found := self.in_body(body, acts):
                return found
            if inner := wrapped_text(body):
                return self.find(inner, acts, brief)
        if signs and (found := self._by_signs(text, signs, acts, body is None)):
            return found
        if len(text) <= REMARK_LENGTH and brief and body is None and text.count("\n") <= 2 * acts:
            rule = self._remark(text, acts, is_reply=acts)
            return self.explained(rule, text) if rule else None
        return None

    def first_sign(self, text: str, *means: str) -> Symptom | None:
        rules = [rule for rule in self.signs_in(text[:REMARK_LENGTH]) if rule.means in means]
        return self.explained(rules[0].id, text) if rules else None

    def in_body(self, body: Any, acts: bool, path: str = "") -> Symptom | None:
        if field := self.bodies.error_field(body, acts):
            error, status = self._told(body)
            return Symptom(
                f"field {path}{field[:60]}",
                error or f"HTTP {status}" * bool(status),
                status,
                self.bodies.has_exit_code(body),
            )
        return None

    def after_label(self, text: str, acts: bool, within: int | None = None) -> Symptom | None:
        """The first error body among others and their labels, as a script prints them."""
        for before, body in labelled_bodies(text):
            if within is not None and len(before) > within:
                break
            if found := self.in_body(body, acts):
                return found._replace(status=found.status or self.status_in(before[-80:]))
        return None

    def explained(self, rule: str, text: str) -> Symptom:
        """The call is known to have failed; what is left is to see what it says."""
        body = parse_body(text)
        error, status = self._told(body) if body else ("", None)
        return Symptom(rule, without_envelope(error) or text, status)

    def status_in(self, error: str) -> int | None:
        rules = self._statuses.matching(error)
        return int(first_match(rules[0], error)) if rules else None

    def _told(self, body: Any) -> tuple[str, int | None]:
        if inner := wrapped_text(body):
            found = self.explained("", inner)
            return found.error, found.status
        return self.bodies.told(body)

    def _by_signs(
        self, text: str, signs: Sequence[Sign], acts: bool, is_prose: bool
    ) -> Symptom | None:
        for rule in signs:
            if rule.means in _STARTS or (rule.means == "tally" and acts and is_prose):
                return self.explained(rule.id, text)
        if is_prose and any(rule.means == "body" for rule in signs):
            return self.after_label(text, acts, within=80)
        return None

    def _sounds_failed(self, message: str, acts: bool) -> bool:
        starts = any(rule.means in _STARTS for rule in self.signs_in(message))
        return starts or self._remark(message, acts, is_reply=True) is not None

    def _read_remark(self, text: str, acts: bool, is_reply: bool) -> str | None:
        """A few words in reply to an action either confirm it or say why not."""
        rule = self._remark_rule(text, acts, is_reply)
        if rule and (unnamed := _QUOTED_NAME.sub("X", text)) != text:
            return self._remark_rule(unnamed, acts, is_reply)
        return rule

    def _remark_rule(self, text: str, acts: bool, is_reply: bool) -> str | None:
        rules = self._remarks.matching(text)
        if not rules and " " not in text:  # a code such as AccessDenied
            text = words_of(text)
            rules = self._remarks.matching(text)
        for rule in rules:
            if rule.means == "confirmation":
                return None
            if acts or rule.means == "remark":
                return rule.id
        if not is_reply:
            return None
        found = self._reasons.named_in(text) or self._statuses.matching(text)
        return found[0].id if found else None
