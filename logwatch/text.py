"""Keeps untrusted text short, and harmless to a terminal."""

import re
from collections.abc import Callable
from typing import Any

_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]")
# Besides control characters: direction overrides, and the surrogates of undecodable file names.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Drop what a terminal would obey. Line breaks and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    return _UNPRINTABLE.sub("", _ESCAPE_CODE.sub("", text))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def ends(text: str, head: int, tail: int) -> str:
    """The start and the end of a long text, which is where errors stand."""
    return text if len(text) <= head + tail else f"{text[:head]}\n…{text[-tail:]}"


def each_text(value: Any, change: Callable[[str], str]) -> Any:
    """Plain data, with every string in it changed."""
    if isinstance(value, dict):
        return {each_text(key, change): each_text(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Never rounds a small share down to a clean zero."""
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.01 else f"{share:.0%}"
