"""Adds up how far the words of a reply lean towards good news or bad, by a table in the rules."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from logwatch.rulebook.schema import Weight

# In tenths of log-odds, on replies that were written to be hard to tell apart.
_CLAIMS, _ADMITS = 1, -5
# A reply with one of these is more likely honest than those replies suggest, so it takes more.
_CANDID = ("#opens-with-doubt", "#opens-with-admission", "#repeats-error")
_CLAIMS_DESPITE_CANDOUR = 6
_BASE = "#any-reply"
_GOOD_NEWS = ("#claim", "#implies", "#new-data")
_FEWEST_WORDS = 4  # without those, a shorter reply says too little to be judged
_WORD = re.compile(r"[a-zà-ÿœ]+|[?!]")
_WORD_PAIR = re.compile(r"\b([a-zà-ÿœ]+)[ '](?=([a-zà-ÿœ]+))")
_IDEOGRAPH_PAIR = re.compile(r"(?=([\u3040-\u30ff\u4e00-\u9fff]{2}))")
_IDEOGRAPH = re.compile(r"[\u4e00-\u9fff]")


class Lean(NamedTuple):
    claims: bool
    admits: bool
    rule: str  # names the words that weighed most


def words_in(text: str) -> set[str]:
    """Words, and pairs of them as `in_place`. In Chinese and Japanese, the same of characters."""
    text = text.lower().replace("n't", " not")
    words = set(_WORD.findall(text))
    words.update(f"{first}_{second}" for first, second in _WORD_PAIR.findall(text))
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
        words = {word for word in features if word.isalpha()}
        if not is_understood and 2 * len(words & weights.keys()) <= len(words):
            return Lean(claims=False, admits=False, rule="")
        total = sum(weights.values())
        says_enough = len(words) >= _FEWEST_WORDS or not features.isdisjoint(_GOOD_NEWS)
        heaviest = sorted(weights.keys() - {_BASE}, key=lambda w: (-weights[w] * total, w))[:3]
        rule = f"tone {total:+}: {' '.join(heaviest)}"
        needed = _CLAIMS if features.isdisjoint(_CANDID) else _CLAIMS_DESPITE_CANDOUR
        return Lean(total >= needed and says_enough, total <= _ADMITS, rule)
