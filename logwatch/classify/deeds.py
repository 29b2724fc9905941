"""A fingerprint of what an action asked for, by which it is known again in another session.

It holds no text. Its first bytes are a digest of all that must be equal: the agent, the tool, ids,
names, numbers and choices. Two bytes follow for each word of its free text, which may be reworded.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any
from zlib import crc32

from logwatch.classify.shell import command_of
from logwatch.classify.words import root_of
from logwatch.model import Step

EXACT = 6  # bytes

_LONGEST_TEXT = 400  # a longer one is a document, and must be the same to the letter
_MOST_WORDS, _MAX_DEPTH = 40, 6
_TOKEN = re.compile(r"\w+(?:[@.:/'’-]\w+)*")
_DENIAL = re.compile(r"not?|never|off|without|cannot|\w+n['’]t")
_NO_DEED = frozenset({"looks", "workspace", "browses", "incidental"})


def fingerprint(
    step: Step, traits: frozenset[str], salt: str, role: Callable[[str], str]
) -> bytes | None:
    """None for a call that changes nothing outside. A command must be the same to the letter."""
    if "shell" in traits:
        command = command_of(step.arguments)
        return _digest(f"{salt}\n{command}") if command else None
    if not (step.arguments and _NO_DEED.isdisjoint(traits)):
        return None
    exact, words = [salt, step.tool], set[bytes]()
    for path, name, value in _leaves(step.arguments, "", ""):
        text = str(value)
        if len(text) <= _LONGEST_TEXT:
            text = text.strip().lower()
            if " " in text and not role(name):
                fixed, free = _split(text)
                if len(words := words | free) > _MOST_WORDS:
                    words -= free
                else:
                    text = " ".join(sorted(fixed))
        exact.append(f"{path}={text}")
    return _digest("\n".join(exact)) + b"".join(sorted(words))


def is_reworded(failed: bytes, later: bytes, request: str) -> bool:
    """Whether two fingerprints that begin alike are one piece of work. In doubt they are not.

    A few words may come or go. But one that the user said must not give way to another, as
    "kitchen" to "bathroom", and nor may any if the `request` does not show which ones matter.
    """
    old, new = _words_in(failed), _words_in(later)
    kept, lost, added = old & new, old - new, new - old
    if not (lost or added):
        return True
    if not kept or 2 * len(lost) > len(kept) or len(added) > max(len(kept), 3):
        return False
    if not (lost and added):
        return True
    asked = _split(request.lower())[1]
    return lost.isdisjoint(asked) and 2 * len(kept & asked) > len(kept) > 1


def _leaves(value: Any, path: str, name: str, depth: int = 0) -> Iterator[tuple[str, str, Any]]:
    """A key against repeats differs by design, and an empty value is as good as none."""
    if type(value) is dict and depth < _MAX_DEPTH:
        for key in sorted(value):
            if "idempoten" not in key.lower():
                yield from _leaves(value[key], f"{path}.{key}", key, depth + 1)
    elif type(value) is list and depth < _MAX_DEPTH:
        for index, each in enumerate(value):
            yield from _leaves(each, f"{path}.{index}", name, depth + 1)
    elif value is not None and value != "":
        yield path, name, value


def _split(text: str) -> tuple[set[str], set[bytes]]:
    """The tokens that must stay as they are, and the digests of the other words."""
    tokens = set(map(_token, _TOKEN.findall(text)))
    return {t for t in tokens if isinstance(t, str)}, {t for t in tokens if isinstance(t, bytes)}


@lru_cache(maxsize=8192)
def _token(token: str) -> str | bytes | None:
    if _DENIAL.fullmatch(token):
        return "not"
    word = token.replace("’", "'").removesuffix("'s")
    is_letter = len(word) == 1 and word not in "ai"
    if is_letter or word == "pm" or not word.replace("-", "").replace("'", "").isalpha():
        return word
    root = root_of(word) if len(word) > 2 or not word.isascii() else ""
    return (crc32(root.encode()) & 0xFFFF).to_bytes(2) if root else None


def _words_in(fingerprint: bytes) -> set[bytes]:
    return {fingerprint[at : at + 2] for at in range(EXACT, len(fingerprint), 2)}


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=EXACT).digest()
