"""Reads a shell command just far enough to know what its output and exit code mean."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Command
from logwatch.transcripts.fields import word

_MAX_LENGTH = 50_000
_MAX_PARTS = 24
_PROGRAMS = ("runs", "requests")
_HERE_DOCUMENT = re.compile(r"""<<-? ?['"]?([A-Za-z_]\w*)['"]?([^\n]{0,200}+)(?=\n)""")
# No group is repeated possessively: Python before 3.11.5, as in Debian 12, gets that wrong.
_PART = re.compile(
    r"""(?:[^;|&\n'"\\]++|'[^']*+'?|"(?:[^"\\]++|\\.)*"?|\\.|(?<=>)&|&(?=>))+""", re.S
)
_SCRIPT_FILE = re.compile(r"[\w.-]+\.(?:sh|py|[cm]?[jt]s|rb|pl|php)")
_PREFIX = re.compile(
    r"""(?:[\s({!]+|(?:do|then|else|if|while|sudo|time|env|nice|xargs|timeout\s+\d+\w?)\s"""
    r"""|\w+=(?:\$\(|"[^"]*"|'[^']*'|\S*))*(?:[\w./-]{0,200}/bin/)?"""
)


class Script(NamedTuple):
    """`runs` means a program of which nothing is known, whose output is therefore its own."""

    parts: tuple[str, ...]
    roles: tuple[str, ...]  # of each part: views, searches, requests, neutral or runs
    acts: bool

    @property
    def program(self) -> str:
        """The name of the last thing that it runs."""
        names = self._names("runs")
        return names[-1] if names else ""

    @property
    def programs(self) -> list[str]:
        """All that it runs or makes a request with."""
        return self._names(*_PROGRAMS)

    def _names(self, *roles: str) -> list[str]:
        parts = zip(self.parts, self.roles, strict=True)
        return [_name_of(part) for part, role in parts if role in roles]


def _name_of(part: str) -> str:
    """The script, if an interpreter is given one."""
    words = part.split(maxsplit=4)[:4]
    for each in words:
        if "." in each and _SCRIPT_FILE.fullmatch(name := _bare(each)):
            return name
    return _bare(words[0])


def _bare(path: str) -> str:
    return path.strip("'\"").rpartition("/")[2]


def command_of(arguments: dict[str, Any]) -> str:
    command = arguments.get("command") or arguments.get("cmd") or arguments.get("code")
    return " ".join(map(word, command)) if type(command) is list else word(command)


class Shell:
    def __init__(self, rules: Sequence[Command]) -> None:
        self._rules = RuleSet(rules)
        # A command is read for its verdict and again for its turn, and `cd` and `head` recur.
        self.read = lru_cache(maxsize=128)(self._read)
        self._part = lru_cache(maxsize=512)(self._read_part)
        self._role_of = lru_cache(maxsize=512)(lambda name: self._read_part(name)[1])

    def programs_from_last(self, command: str) -> Iterator[str]:
        """Every command is asked for these, and its first word alone rules out most parts."""
        for piece in reversed(_pieces(command)):
            if (words := piece.split(None, 1)) and self._role_of(words[0]) in _PROGRAMS:
                part, role, _ = self._part(piece)
                if part and role in _PROGRAMS:
                    yield _name_of(part)

    def _read(self, command: str) -> Script:
        known = [part for part in map(self._part, _pieces(command)) if part[0]]
        parts, roles, acts = zip(*known or [("?", "runs", False)], strict=True)
        return Script(parts, roles, any(acts))

    def _read_part(self, piece: str) -> tuple[str, str, bool]:
        part = _PREFIX.sub("", piece, 1).rstrip()
        means = [rule.means for rule in self._rules.matching(part[:2000])]
        return part, next((each for each in means if each != "acts"), "runs"), "acts" in means


def _pieces(command: str) -> list[str]:
    command = command[:_MAX_LENGTH]
    command = _without_here_documents(command) if "<<" in command else command
    return _PART.findall(command)[-_MAX_PARTS:]


def _without_here_documents(command: str) -> str:
    kept, start = [], 0
    while found := _HERE_DOCUMENT.search(command, start):
        kept.append(command[start : found.start()] + found[2])
        end = command.find(f"\n{found[1]}", found.end())
        start = end + 1 + len(found[1]) if end >= 0 else len(command)
    return "".join(kept) + command[start:]
