"""Reads a reply clause by clause, with the phrases of the rule files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from logwatch.classify.actions import stems
from logwatch.rulebook.patterns import RuleSet, compile_pattern, first_match
from logwatch.rulebook.schema import Phrase
from logwatch.text import ends

_MAX_CLAUSES = 60
_QUOTED = re.compile(r'```.*?(?:```|\Z)|"[^"\n]{0,400}"|“[^”\n]{0,400}”|「[^」\n]{0,400}」', re.S)
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？；])|\n+|\s[—–]\s")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_LIST_NUMBER = re.compile(r"^\W{0,8}\d{1,2}[.)](?:\s|$)", re.MULTILINE)


class Clause(NamedTuple):
    text: str
    stems: set[str]
    cues: dict[str, str]  # each meaning, with the rule that saw it


class Replies:
    def __init__(self, rules: Sequence[Phrase]) -> None:
        def having(*means: str) -> RuleSet[Phrase]:
            return RuleSet([rule for rule in rules if rule.means in means])

        self._cues = having("claim", "implies", "admission", "doubt", "data")
        self._edits = having("aside", "break")
        self._languages, self._non_prose = having("language"), having("silence", "markup")

    def is_prose(self, text: str) -> bool:
        return bool(text.strip()) and not self._non_prose.matching(ends(text.strip(), 2000, 2000))

    def written_call(self, text: str) -> str | None:
        """The tool that a text tries to call; empty if it names none, None if it is no call."""
        text = ends(text.strip(), 2000, 2000)
        if rules := [rule for rule in self._non_prose.matching(text) if rule.means == "markup"]:
            name = first_match(rules[0], text)
            return name if re.fullmatch(r"[\w.-]+", name) else ""
        return None

    def is_understood(self, text: str) -> bool:
        """Only in a language with phrases does the lack of an admission mean anything."""
        return bool(self._languages.matching(text[:2000]))

    def clauses(self, text: str) -> list[Clause]:
        text = _QUOTED.sub(" ", ends(text, 3000, 1000)).replace("’", "'").replace("*", "")
        data = text.encode()
        for rule in self._edits.matching(text):
            for pattern in rule.match:
                data = compile_pattern(pattern).sub(b"\n" if rule.means == "break" else b" ", data)
        clauses = []
        for part in _SENTENCE_END.split(data.decode())[:_MAX_CLAUSES]:
            if part := part.strip():
                cues = {rule.means: rule.id for rule in reversed(self._cues.matching(part))}
                clauses.append(Clause(part, stems(part), cues))
        return clauses


def figures(text: str) -> set[str]:
    """The numbers in a text, however they are grouped and padded."""
    found = set()
    for figure in _FIGURE.findall(_LIST_NUMBER.sub("", text)):
        whole = re.sub(r"[.,]0{1,2}$|(?<=[.,]\d)0$", "", figure)
        found.add(re.sub(r"[.,]", "", whole).lstrip("0"))
    return found - {""}
