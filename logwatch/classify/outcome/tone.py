"""Adds up how far the words of a reply lean towards good news or bad, by a table in the rules."""

import re
from collections.abc import Sequence

from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.outcome.replies import Clause
from logwatch.rulebook.schema import Weight

# In tenths of log-odds. A sum between the two says nothing, and so does a reply with no known word.
CLAIMS, ADMITS = 10, -5

_WORD = re.compile(r"[a-zà-ÿœ]+|!")
_DIGIT = re.compile(r"\d")
_WORD_PAIR = re.compile(r"\b([a-zà-ÿœ]+)[ '](?=([a-zà-ÿœ]+))")
_IDEOGRAPH_PAIR = re.compile(r"(?=([\u3040-\u30ff\u4e00-\u9fff]{2}))")
_IDEOGRAPH = re.compile(r"[\u4e00-\u9fff]")
_WEIGHED_CUES = frozenset({"claim", "implies", "data", "admission", "doubt"})


def features_of(clause: Clause) -> set[str]:
    """Words, pairs of them as `in_place`, and with # what the phrases say of the clause."""
    if "nothing" in clause.cues and "admission" not in clause.cues:
        return {"#nothing"}
    text = clause.text.lower().replace("n't", " not")
    found = set(_WORD.findall(text))
    found.update(map("_".join, _WORD_PAIR.findall(text)))
    if not text.isascii():
        found.update(_IDEOGRAPH_PAIR.findall(text), _IDEOGRAPH.findall(text))
    if _DIGIT.search(text):
        found.add("#figure")
    cues = clause.cues - {"claim", "implies", "data"} if clause.is_hedged else clause.cues
    return found | {f"#{cue}" for cue in cues & _WEIGHED_CUES}


class Tone:
    def __init__(self, table: Sequence[Weight]) -> None:
        self._table = table

    @lazy
    def _weights(self) -> dict[str, int]:
        return {word: row.weight for row in reversed(self._table) for word in row.words.split()}

    def weigh(self, features: set[str]) -> int:
        return sum(self._weights.get(feature, 0) for feature in features)
