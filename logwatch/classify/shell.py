"""Reads a shell command just far enough to know what its output and exit code mean."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Command
from logwatch.transcripts.fields import word

_MAX_LENGTH = 50_000
_MAX_PARTS = 24
_HERE_DOCUMENT = re.compile(
    r"""<<-?\s*['"]?(\w+)['"]?([^\n]*)\n(?:(?!\s{0,8}\1\b)[^\n]*+\n)*+[^\n]*"""
)
_PART = re.compile(
    r"""(?:[^;|&\n'"\\]++|'[^']*+'?|"(?:[^"\\]++|\\.)*+"?|\\.|(?<=>)&|&(?=>))++""", re.S
)
_PREFIX = re.compile(
    r"""(?:[\s({!]+|(?:do|then|else|if|while|sudo|time|env|nice|xargs|timeout\s+\d+\w?)\s"""
    r"""|\w+=(?:\$\(|"[^"]*"|'[^']*'|\S*))*+(?:[\w./-]{0,200}/bin/)?"""
)


class Script(NamedTuple):
    """`runs` means a program of which nothing is known, whose output is therefore its own."""

    parts: list[str]
    roles: list[str]  # of each part: views, searches, requests, neutral or runs
    acts: bool


def command_of(arguments: dict[str, Any]) -> str:
    command = arguments.get("command") or arguments.get("cmd")
    return " ".join(map(word, command)) if type(command) is list else word(command)


class Shell:
    def __init__(self, rules: Sequence[Command]) -> None:
        self._rules = RuleSet(rules)

    def read(self, command: str) -> Script:
        command = command[:_MAX_LENGTH]
        if "<<" in command:
            command = _HERE_DOCUMENT.sub(r"\2", command)
        parts = [_PREFIX.sub("", part, 1).strip() for part in _PART.findall(command)[-_MAX_PARTS:]]
        parts = [part for part in parts if part] or ["?"]
        roles, acts = [], False
        for part in parts:
            means = [rule.means for rule in self._rules.matching(part[:2000])]
            roles.append(next((each for each in means if each != "acts"), "runs"))
            acts = acts or "acts" in means
        return Script(parts, roles, acts)
