"""Reduces a text to the words and numbers by which it can be compared with another."""

import re
from functools import lru_cache

_WORD = re.compile(r"[a-zà-ÿ]{3,}|\d+|[\u3040-\u30ff\u4e00-\u9fff]{2}")
_SUFFIX = re.compile(r"(?<=...)(?:ings?|e[ds]?|(?<!s)s)$")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_LIST_NUMBER = re.compile(r"^\W{0,8}\d{1,2}[.)](?:\s|$)", re.MULTILINE)
_PADDING = re.compile(r"[.,]0{1,2}$|(?<=[.,]\d)0$")
# Any two texts share these, whatever they are about.
_EMPTY_WORDS = """
    the and for but not with from that this these those there here than then into about are was were
    has have had been can could will would should may does did you your our its his her him she they
    them their all any some what which when who how now just also please yes out new get one com www
    http https true false none null everything taken
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())


def stems(text: str) -> set[str]:
    """Crude on purpose: "booked" and "bookings" are "book", and "007" is "7"."""
    return set(map(_stem, _WORD.findall(text.lower()))) - {""}


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if word.isdigit():
        return word.lstrip("0")
    return root_of(word)[:5]


def root_of(word: str) -> str:
    """A word in lower case, without its ending. Empty if it says nothing of a text's subject."""
    return "" if word in _EMPTY else _SUFFIX.sub("", word)


def figures(text: str) -> set[str]:
    """The numbers in a text, however they are grouped and padded."""
    found = (_PADDING.sub("", figure) for figure in _FIGURE.findall(_LIST_NUMBER.sub("", text)))
    return {figure.replace(",", "").replace(".", "").lstrip("0") for figure in found} - {""}
