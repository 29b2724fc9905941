"""Finds the sign that a call failed: structure first, words last."""

import re
from typing import Any

from logwatch.classify.failure.answers import Answers, Symptom
from logwatch.classify.failure.markup import looks_structured, parse_body
from logwatch.classify.failure.programs import Programs
from logwatch.classify.failure.reasons import Reasons
from logwatch.classify.shell import Shell
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.transcripts.fields import mapping, without_envelope, word

# The values of `details.status` that newer releases of OpenClaw turn into isError themselves.
_BAD_STATUSES = frozenset({
    "error", "failed", "failure", "timeout", "timed_out", "blocked", "denied", "forbidden",
    "unavailable", "approval-unavailable", "disabled", "aborted", "cancelled", "canceled",
    "killed", "invalid",
    "approval-pending",  # no error to OpenClaw, but the command has not run
})  # fmt: skip
_ERROR_LENGTH = 2000  # a longer text is a document, however it starts
_MAX_ECHOES = 20


class Signs:
    def __init__(self, rulebook: Rulebook, shell: Shell, reasons: Reasons) -> None:
        self.answers = Answers(rulebook, reasons)
        self.bodies = self.answers.bodies
        self.shell = shell
        self._programs = Programs(self.answers, self.shell)

    def find(self, step: Step, traits: frozenset[str]) -> Symptom | None:
        acts = "acts" in traits
        if step.details and (found := self._in_details(step, acts)):
            return found
        if "content" in traits and "shell" not in traits and not step.flagged:
            return self._in_document(step) if len(step.text) <= _ERROR_LENGTH else None
        text = step.text.strip()
        if "shell" in traits or "runs_code" in traits:
            return self._programs.find(step, text, "shell" in traits)
        if step.flagged:
            return self.answers.explained("isError", text)
        if "quotes" in traits and not acts and not looks_structured(text):
            return self._in_quotation(text)
        if "browses" in traits:
            page = without_envelope(word(step.details.get("text")))
            return self.answers.find(page or text, acts=False, brief=False)
        found = self.answers.find(text, acts)
        return None if found and self._was_asked_for(found, step, text, acts) else found

    def _in_details(self, step: Step, acts: bool) -> Symptom | None:
        details = step.details
        status, error = details.get("status"), details.get("error")
        if type(status) is int and 400 <= status < 600:
            return Symptom("details.status", f"HTTP {status}", status)
        if type(status) is str and status in _BAD_STATUSES:
            field = "status"
        elif error:
            field = "error"
        elif details.get("timedOut") is True:
            field = "timedOut"
        elif details.get("ok") is False:
            field = "ok"
        elif details.get("success") is False:
            field = "success"
        elif details.get("delivered") is False:
            field = "delivered"
        else:
            content = details.get("structuredContent")
            return self.answers.in_body(content, acts, "structuredContent.") if content else None
        text = without_envelope(word(error)) or step.text.strip()
        found = self.answers.explained(f"details.{field}", text)
        if details.get("timedOut") is True:
            return found._replace(error=f"Timed out. {found.error}")
        is_output = "exitCode" in details and not error
        return found._replace(error=f"{found.error or status or field}", is_output=is_output)

    def _in_document(self, step: Step) -> Symptom | None:
        text, tool = step.text.strip(), step.tool
        if "\n" not in text and (found := self.answers.first_sign(text, "refusal")):
            return found
        if '"error"' not in text:
            return None
        body = mapping(parse_body(text))
        # A file may look like an error, but hardly like one that names the tool. Memory is no file.
        is_own = tool.startswith(("memory_", "sessions_")) and body.get("error")
        return self.answers.in_body(body, False) if is_own or body.get("tool") == tool else None

    def _in_quotation(self, text: str) -> Symptom | None:
        """Somebody's words may start like an error, but hardly stop after one line."""
        if "\n" not in text:
            return self.answers.find(text, acts=False, brief=len(text) < 120)
        return self.answers.first_sign(text, "report") if len(text) <= _ERROR_LENGTH else None

    def _was_asked_for(self, found: Symptom, step: Step, text: str, acts: bool) -> bool:
        """Whether the alarming words are only the call's own, handed back."""
        if found.rule == "field status":
            # A call may well set a status to "failed", and `reject` leaves a thing "rejected".
            status = word(mapping(parse_body(text)).get("status")).lower()
            asked_for = f"{word(step.arguments.get('status'))} {step.tool}".lower()
            return status.endswith("ed") and status[:-2] in asked_for
        if len(text) > _ERROR_LENGTH:
            return False
        rest = without_echoes(text, step.arguments)
        rest = _without_own_verb(rest, step.tool) if acts else rest
        return rest != text and not self.answers.find(rest, acts)


def without_echoes(text: str, arguments: dict[str, Any]) -> str:
    """A title or a query that a result repeats says nothing about the call."""
    for value in list(arguments.values())[:_MAX_ECHOES]:
        if type(value) is str and len(value) > 8 and " " in value:
            text = text.replace(value, "X")
    return text


def _without_own_verb(text: str, tool: str) -> str:
    """From `revoke_token`, "Token revoked" is good news."""
    verb = words_of(tool).rpartition(": ")[2].partition(" ")[0]
    return re.sub(rf"(?i)\b{re.escape(verb.rstrip('ey'))}i?ed\b", "saved", text)
