"""Judges what a shell command or a piece of code printed, since a pipe hides the exit code."""

import re

from logwatch.classify.failure.answers import Answers, Symptom
from logwatch.classify.shell import Script, Shell, command_of
from logwatch.model import Step
from logwatch.rulebook.patterns import first_match
from logwatch.rulebook.schema import Sign
from logwatch.text import ends, printable

_HEAD, _TAIL = 1200, 800
_OWN_CODE = Script(("code",), ("runs",), acts=False)
_STATUS_LINE = re.compile(r"^(?:< )?HTTP/[\d.]+ (\d{3})[^\n]*", re.MULTILINE)
_INTERPRETER = re.compile(r"(?:python|node|ruby|perl|php|deno)[\d.]* -")
_ASKS_FOR_STATUS = re.compile(r"_code}(?!.{0,40}%{)")  # as the last thing that -w prints
_WRITTEN_STATUS = re.compile(r"(?<![\d.])([1-5]\d\d)\W{0,3}$")
_EXIT_NOTE = re.compile(r"\(?Command exited with code \d+\)?$")


class Programs:
    def __init__(self, answers: Answers, shell: Shell) -> None:
        self._answers, self._shell = answers, shell

    def find(self, step: Step, text: str, is_shell: bool) -> Symptom | None:
        """Most commands succeed, so the command itself is read only once something looks wrong."""
        excerpt, code = ends(text, _HEAD, _TAIL), step.details.get("exitCode")
        if "\x1b" in excerpt:
            text, excerpt = printable(text), printable(excerpt)
        signs = self._answers.signs_in(excerpt)
        if type(code) is not int:
            exits = signs and [rule for rule in signs if rule.means == "exit"]
            code = int(first_match(exits[0], ends(text, 40, 60)) or 0) if exits else None
        command = command_of(step.arguments) if is_shell else ""
        is_suspect = signs or code or step.flagged or "http" in command or "curl" in command
        if not is_suspect and not self._answers.given(signs, text, False, True):
            return None
        script = self._shell.read(command) if is_shell else _OWN_CODE
        found = self._in_output(text, excerpt, signs, script)
        if code is None and step.flagged:
            return found or self._answers.explained("isError", excerpt)._replace(is_output=True)
        if not code or (code == 1 and not found and _found_nothing(script, text)):
            return found
        # A bare "status": "failed" from a script is its own verdict, not some API's answer.
        if found and not found.is_output and (found.status or found.rule != "field status"):
            return found._replace(rule=f"exit code {code}")
        return Symptom(f"exit code {code}", excerpt, is_output="requests" not in script.roles)

    def _in_output(
        self, text: str, excerpt: str, signs: list[Sign], script: Script
    ) -> Symptom | None:
        runs, requests = "runs" in script.roles, "requests" in script.roles
        means = {rule.means for rule in signs}
        if requests and (found := self._in_response(text, script)):
            return found
        # What an API answered comes first, as it is why the script then crashed.
        has_body = "body" in means and (runs or requests)
        if has_body and (found := self._answers.after_label(text, script.acts)):
            return found
        for rule in signs:
            # A file on view may quote any complaint, but hardly one about this very command.
            if rule.means == "complaint" and not runs:
                culprit = first_match(rule, excerpt)
                if any(part.startswith(culprit) for part in script.parts):
                    return Symptom(rule.id, excerpt, is_output=True)
            elif rule.means in ("complaint", "output") and runs:
                return Symptom(rule.id, excerpt, is_output=True)
        if not runs:
            return self._answers.first_sign(text, "refusal") if "refusal" in means else None
        # A script of the agent's own prints what it likes, but a ready-made program reports.
        is_ready_made = len(script.parts) <= 3 and not any(map(_INTERPRETER.match, script.parts))
        found = self._answers.find(text, script.acts, brief=is_ready_made)
        if script is not _OWN_CODE:
            return found
        if found:
            return found._replace(is_output=found.error == text)
        tallies = [rule.id for rule in signs if rule.means == "tally"]
        return Symptom(tallies[0], excerpt, is_output=True) if tallies else None

    def _in_response(self, text: str, script: Script) -> Symptom | None:
        """What an HTTP client printed: any of headers, a body and a written-out status."""
        text = text[:-40] + _EXIT_NOTE.sub("", text[-40:]).rstrip()
        codes = _STATUS_LINE.findall(text[:20_000])
        if any(_ASKS_FOR_STATUS.search(part) for part in script.parts):
            codes = codes or _WRITTEN_STATUS.findall(text[-40:])
        status = int(codes[-1]) if codes else None
        start, end = text.find("\n{") + 1, text.rfind("}") + 1
        is_framed = codes or text.startswith("% Total")
        body = text[0 if text[:1] == "{" else start : end] if is_framed and end else text
        found = self._answers.find(body.rstrip(), script.acts, brief=not codes)
        if status and status >= 400:
            return Symptom("HTTP status", found.error if found else f"HTTP {status}", status)
        return found


def _found_nothing(script: Script, text: str) -> bool:
    """Exit code 1 from a search is an answer. Without output, `grep … && echo` is one too."""
    silent = text.count("\n") <= 2 and len(text) < 50
    roles = [role for role in script.roles if role != "neutral"]
    last = script.parts[-1].split()[0]
    ends_in_search = script.roles[-1] != "neutral" or silent or last in ("done", "fi", ")", "}")
    return bool(roles) and roles[-1] == "searches" and ends_in_search
