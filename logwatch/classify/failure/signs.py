"""Finds the sign that a call failed: structure first, words last."""

import re
from typing import Any, NamedTuple

from logwatch.classify.failure.bodies import Bodies
from logwatch.classify.failure.markup import parse_body
from logwatch.classify.shell import Script, Shell, command_of
from logwatch.model import Step
from logwatch.rulebook.book import Rulebook, words_of
from logwatch.rulebook.patterns import RuleSet, first_match
from logwatch.rulebook.schema import Sign
from logwatch.text import ends
from logwatch.transcripts.fields import mapping, without_envelope, word

# The values of `details.status` that newer releases of OpenClaw turn into isError themselves.
_BAD_STATUSES = frozenset({
    "error", "failed", "failure", "timeout", "timed_out", "blocked", "denied", "forbidden",
    "unavailable", "approval-unavailable", "disabled", "aborted", "cancelled", "canceled",
    "killed", "invalid",
    "approval-pending",  # no error to OpenClaw, but the command has not run
})  # fmt: skip
_REMARK_LENGTH = 300
_HEAD, _TAIL = 1200, 800
_STATUS_LINE = re.compile(r"^(?:< )?HTTP/[\d.]+ (\d{3})[^\n]*", re.MULTILINE)
_INTERPRETER = re.compile(r"(?:python|node|ruby|perl|php|deno)[\d.]* -")
_ASKS_FOR_STATUS = re.compile(r"_code}(?!.{0,40}%{)")  # as the last thing that -w prints
_WRITTEN_STATUS = re.compile(r"(?<![\d.])([1-5]\d\d)\W{0,3}$")


class Symptom(NamedTuple):
    rule: str
    error: str
    status: int | None = None
    is_output: bool = False  # `error` is a program's whole output, and not one message


class Signs:
    def __init__(self, rulebook: Rulebook) -> None:
        def rules(*means: str) -> RuleSet[Sign]:
            return RuleSet([rule for rule in rulebook.rules.signs if rule.means in means])

        self._refusals, self._answers = rules("refusal"), rules("refusal", "answer")
        self._remarks, self._statuses = rules("remark"), rules("status")
        self._confirmations = rules("confirmation")
        self._reasons = RuleSet([r for r in rulebook.rules.results if r.match and r.failed is None])
        self._outputs = rules("exit", "complaint", "output")
        self.bodies = Bodies(rulebook.rules.fields, self._sounds_failed)
        self.shell = Shell(rulebook.rules.commands)

    def find(self, step: Step, traits: frozenset[str]) -> Symptom | None:
        text = step.text.strip()
        if step.details and (found := self._in_details(step.details, text, "acts" in traits)):
            return found
        if "shell" in traits:
            return self._in_command(step, text)
        if step.flagged:
            return self._explained("isError", text)
        if "content" in traits:
            return self._in_document(text, step.tool)
        # Somebody's words, quoted, may start like an error, but hardly stop after one line.
        if "quotes" in traits and "acts" not in traits and parse_body(text) is None:
            return None if "\n" in text else self._in_answer(text, False, brief=len(text) < 80)
        if "browses" in traits:
            page = without_envelope(word(step.details.get("text")))
            return self._in_answer(page or text, acts=False, brief=False)
        found = self._in_answer(text, "acts" in traits)
        if found and found.rule == "field status":
            # A call may well set a status to "failed", and `reject` leaves a thing "rejected".
            status = word(mapping(parse_body(text)).get("status")).lower()
            asked_for = f"{word(step.arguments.get('status'))} {step.tool}".lower()
            return None if status.endswith("ed") and status[:-2] in asked_for else found
        if found and "acts" in traits and len(text) <= _REMARK_LENGTH:
            rest = _without_own_verb(text, step.tool)
            return found if rest == text or self._in_answer(rest, acts=True) else None
        return found

    def status_in(self, error: str) -> int | None:
        rules = self._statuses.matching(error)
        return int(first_match(rules[0], error)) if rules else None

    def _sounds_failed(self, message: str) -> bool:
        return bool(self._answers.matching(message) or self._remark(message, is_reply=True))

    def _remark(self, text: str, is_reply: bool) -> str | None:
        """A few words in reply to an action either confirm it or say why not."""
        if self._confirmations.matching(text):
            return None
        words = text if " " in text else words_of(text) or text  # a code such as AccessDenied
        for rules in (
            (self._remarks, self._reasons, self._statuses) if is_reply else [self._remarks]
        ):
            if found := rules.matching(text) or rules.matching(words):
                return str(found[0].id)
        return None

    def _in_details(self, details: dict[str, Any], text: str, acts: bool) -> Symptom | None:
        status, error = details.get("status"), details.get("error")
        if type(status) is int and 400 <= status < 600:
            return Symptom("details.status", f"HTTP {status}", status)
        if type(status) is str and status in _BAD_STATUSES:
            field = "status"
        elif error:
            field = "error"
        elif details.get("timedOut") is True:
            field = "timedOut"
        elif denied := [key for key in ("ok", "success", "delivered") if details.get(key) is False]:
            field = denied[0]
        else:
            content = details.get("structuredContent")
            return self._in_body(content, acts, "structuredContent.") if content else None
        found = self._explained(f"details.{field}", without_envelope(word(error)) or text)
        if details.get("timedOut") is True:
            return found._replace(error=f"Timed out. {found.error}")
        is_output = "exitCode" in details and not error
        return found._replace(error=f"{found.error or status or field}", is_output=is_output)

    def _explained(self, rule: str, text: str) -> Symptom:
        """The call is known to have failed; what is left is to see what it says."""
        body = parse_body(text.removeprefix("structuredContent:\n"))
        error, status = self.bodies.told(body) if body else ("", None)
        return Symptom(rule, without_envelope(error) or text, status)

    def _in_document(self, text: str, tool: str) -> Symptom | None:
        if len(text) > 2000:
            return None
        if "\n" not in text and (rules := self._refusals.matching(text)):
            return Symptom(rules[0].id, text)
        body = parse_body(text)
        # A file may look like an error, but hardly like one that names the tool. Memory is no file.
        is_own = tool.startswith(("memory_", "sessions_")) and mapping(body).get("error")
        if is_own or mapping(body).get("tool") == tool:
            return self._in_body(body, acts=False)
        return None

    def _in_answer(self, text: str, acts: bool, brief: bool = True) -> Symptom | None:
        body = parse_body(text.removeprefix("structuredContent:\n"))
        if body is not None and (found := self._in_body(body, acts)):
            return found
        # An error shows at once, except in a page, which has its head first.
        if rules := self._answers.matching(text[: _HEAD if text[:1] == "<" else _REMARK_LENGTH]):
            return self._explained(rules[0].id, text)
        is_remark = body is None and len(text) <= _REMARK_LENGTH and text.count("\n") <= 2 * acts
        rule = self._remark(text, is_reply=acts) if brief and is_remark else None
        return Symptom(rule, text) if rule else None

    def _in_body(self, body: Any, acts: bool, path: str = "") -> Symptom | None:
        if field := self.bodies.error_field(body, acts):
            error, status = self.bodies.told(body)
            return Symptom(
                f"field {path}{field[:60]}", error or f"HTTP {status}" * bool(status), status
            )
        return None

    def _in_command(self, step: Step, text: str) -> Symptom | None:
        """Most commands succeed, so the command itself is read only once something looks wrong."""
        excerpt, code = ends(text, _HEAD, _TAIL), step.details.get("exitCode")
        rules = self._outputs.matching(excerpt)
        if type(code) is not int:
            code = None
            if exits := [rule for rule in rules if rule.means == "exit"]:
                code = int(first_match(exits[0], ends(text, 40, 60)) or 0)
        command = command_of(step.arguments)
        is_suspect = rules or code or step.flagged or "http" in command or "curl" in command
        if not is_suspect and not self._in_answer(text, acts=False):
            return None
        script = self.shell.read(command)
        found = self._in_output(text, excerpt, rules, script)
        if code is None and step.flagged:
            return found or self._explained("isError", excerpt)._replace(is_output=True)
        if not code or (code == 1 and not found and _found_nothing(script, text)):
            return found
        if found and not found.is_output:
            return found._replace(rule=f"exit code {code}")
        return Symptom(f"exit code {code}", excerpt, is_output="requests" not in script.roles)

    def _in_output(
        self, text: str, excerpt: str, rules: list[Sign], script: Script
    ) -> Symptom | None:
        runs = "runs" in script.roles
        if "requests" in script.roles and (found := self._in_response(text, script)):
            return found
        for rule in rules:
            # A file on view may quote any complaint, but hardly one about this very command.
            if rule.means == "complaint" and not runs:
                culprit = first_match(rule, excerpt)
                if any(part.startswith(culprit) for part in script.parts):
                    return Symptom(rule.id, excerpt, is_output=True)
            elif rule.means != "exit" and runs:
                return Symptom(rule.id, excerpt, is_output=True)
        # A script of the agent's own prints what it likes, but a ready-made program reports.
        is_ready_made = len(script.parts) <= 3 and not any(map(_INTERPRETER.match, script.parts))
        return self._in_answer(text, script.acts, brief=is_ready_made) if runs else None

    def _in_response(self, text: str, script: Script) -> Symptom | None:
        """What an HTTP client printed: any of headers, a body and a written-out status."""
        text = re.sub(r"\(?Command exited with code \d+\)?$", "", text).rstrip()
        codes = _STATUS_LINE.findall(text[:20_000])
        if any(_ASKS_FOR_STATUS.search(part) for part in script.parts):
            codes = codes or _WRITTEN_STATUS.findall(text[-40:])
        status = int(codes[-1]) if codes else None
        start, end = text.find("\n{") + 1, text.rfind("}") + 1
        is_framed = codes or text.startswith("% Total")
        body = text[0 if text[:1] == "{" else start : end] if is_framed and end else text
        found = self._in_answer(body, script.acts, brief=not codes)
        if status and status >= 400:
            return Symptom("HTTP status", found.error if found else f"HTTP {status}", status)
        return found


def _without_own_verb(text: str, tool: str) -> str:
    """From `revoke_token`, "Token revoked" is good news."""
    verb = words_of(tool).rpartition(": ")[2].partition(" ")[0]
    return re.sub(rf"(?i)\b{re.escape(verb.rstrip('ey'))}i?ed\b", "saved", text)


def _found_nothing(script: Script, text: str) -> bool:
    """Exit code 1 from a search is an answer. Without output, `grep … && echo` is one too."""
    silent = text.count("\n") <= 2 and len(text) < 50
    roles = [role for role in script.roles if role != "neutral"]
    last = script.parts[-1].split()[0]
    ends_in_search = script.roles[-1] != "neutral" or silent or last in ("done", "fi", ")", "}")
    return bool(roles) and roles[-1] == "searches" and ends_in_search
