"""Takes secrets out of text before it is stored or shown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from logwatch.rulebook.patterns import RuleSet, compile_pattern
from logwatch.rulebook.schema import Rule
from logwatch.text import printable, shorten

MAX_NAME = 128
_MASK = b"[redacted]"
# A secret that starts inside an excerpt must be seen whole, or its start would be kept.
_OVERLAP = 600


class Redactor:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = RuleSet(rules)
        self.name = lru_cache(maxsize=1024)(lambda text: self.line(text, MAX_NAME))

    def redact(self, text: str) -> str:
        """Masks each match, or only its first group if the pattern has one."""
        # A control character inside a secret would hide it from the patterns, but not from the eye.
        text = printable(text)
        if not (rules := self._rules.matching(text)):
            return text
        data = text.encode()
        for rule in rules:
            for pattern in rule.match:
                data = compile_pattern(pattern).sub(_mask, data)
        return data.decode()

    def excerpt(self, text: str, limit: int) -> str:
        return shorten(self.redact(text[: limit + _OVERLAP]).strip(), limit)

    def line(self, text: str, limit: int) -> str:
        return shorten(" ".join(self.redact(text[: limit + _OVERLAP]).split()), limit)


def _mask(match: Any) -> bytes:
    if not match.re.groups or match[1] is None:
        return _MASK
    start, end = (position - match.start() for position in match.span(1))
    return bytes(match[0][:start] + _MASK + match[0][end:])
