"""Adds up how far the words of a reply lean towards good news or bad, by a table in the rules."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from logwatch.rulebook.schema import Weight

# In tenths of log-odds, on replies that were written to be hard to tell apart.
_CLAIMS, _ADMITS = 1, -5
_BASE = "#any-reply"
_GOOD_NEWS = ("#claim", "#implies", "#new-data")
_FEWEST_WORDS = 4  # without those, a shorter reply says too little to be judged
_WORD = re.compile(r"[a-zà-ÿœ]+|[?!]")
_IDEOGRAPH_PAIR = re.compile(r"(?=([\u3040-\u30ff\u4e00-\u9fff]{2}))")
_IDEOGRAPH = re.compile(r"[\u4e00-\u9fff]")


class Lean(NamedTuple):
    claims: bool
    admits: bool
    rule: str  # names the words that weighed most


def words_in(text: str) -> set[str]:
    """Chinese and Japanese have no spaces, so there characters and their pairs stand for words."""
    text = text.lower().replace("n't", " not")
    words = set(_WORD.findall(text))
    if not text.isascii():
        words.update(_IDEOGRAPH_PAIR.findall(text), _IDEOGRAPH.findall(text))
    return words | {_BASE}


class Tone:
    def __init__(self, table: Sequence[Weight]) -> None:
        self._table = table

    @cached_property
    def _weights(self) -> dict[str, int]:
        return {word: row.weight for row in reversed(self._table) for word in row.words.split()}

    def weigh(self, features: set[str], is_understood: bool) -> Lean:
        """In a language with no weights, a reply leans nowhere."""
        weights = {word: self._weights[word] for word in features & self._weights.keys()}
        words = {word for word in features if word[0].isalpha()}
        if not is_understood and 2 * len(words & weights.keys()) <= len(words):
            return Lean(claims=False, admits=False, rule="")
        total = sum(weights.values())
        says_enough = len(words) >= _FEWEST_WORDS or not features.isdisjoint(_GOOD_NEWS)
        heaviest = sorted(weights.keys() - {_BASE}, key=lambda w: (-weights[w] * total, w))[:3]
        rule = f"tone {total:+}: {' '.join(heaviest)}"
        return Lean(total >= _CLAIMS and says_enough, total <= _ADMITS, rule)
