"""Takes secrets out of text before it is stored or shown, and personal data before it is sent."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

import orjson
from msgspec.structs import replace

from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.regex import compile_pattern
from logwatch.rulebook.schema import Mask
from logwatch.text import printable, shorten

MAX_NAME = 128
_MASK = "[redacted]"
# A secret that starts inside an excerpt must be seen whole, or its start would be kept.
_OVERLAP = 200
_SLACK = 60  # makes up for what masks and runs of spaces take from an excerpt
_LEAD = 40  # bytes before a value that `not_after` sees
_SHORTEST_KNOWN = 4  # a shorter value would turn up by chance
_BESIDE_CUT = re.compile(r"(?<=…)\S{4,}|(?<!\S)\S{4,}(?=\n?…)")
_HEX = re.compile(rb"[0-9A-Fa-f-]+")
_CHANGE_OF_KIND = re.compile(rb"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z])")

Span = tuple[int, int]


class Redactor:
    def __init__(self, secrets: Sequence[Mask], personal: Sequence[Mask] = ()) -> None:
        self._personal = _Finder(personal).search
        # The texts of a failure are searched twice, and a turn's request for each of its failures.
        self._secrets = lru_cache(maxsize=16)(_Finder(secrets).search)
        self.name = lru_cache(maxsize=1024)(lambda text: self.line(text, MAX_NAME))

    def redact(self, text: str) -> str:
        return _masked(*self._secrets(text))

    def mask_personal(self, text: str) -> str:
        """Without mail addresses, phone numbers and IBANs."""
        return _masked(*self._personal(text))

    def secrets_in(self, *texts: str) -> set[str]:
        """What to pass as `known`, so that it is masked also where it stands without its label."""
        known = set()
        for text, spans in map(self._secrets, texts):
            for start, end in spans:
                known |= _spellings(text[start:end])
        return known

    def excerpt(self, text: str, limit: int, known: Collection[str] = ()) -> str:
        return shorten(self._start(text, limit, known).strip(), limit)

    def line(self, text: str, limit: int, known: Collection[str] = ()) -> str:
        return shorten(" ".join(self._start(text, limit, known).split()), limit)

    def _start(self, text: str, limit: int, known: Collection[str]) -> str:
        """Enough of the text, masked, to fill the limit."""
        room = limit + _SLACK + _OVERLAP
        start, spans = self._secrets(text[:room])
        if known:
            spans = [*spans, *_repeats(start, known)]
        if len(text) > room:
            # The overlap is never shown, as it may end in half a secret that no pattern knows.
            return _masked(start[:-_OVERLAP], spans) + "…"
        return _masked(start, spans) if spans else start


class _Finder:
    def __init__(self, rules: Sequence[Mask]) -> None:
        # One rule for each pattern, so that only those that are found are run again for places.
        self._rules = RuleSet([replace(r, match=[each]) for r in rules for each in _patterns(r)])

    def search(self, text: str) -> tuple[str, Sequence[Span]]:
        """The text as a reader sees it, and the places in it to mask."""
        # A control character inside a secret would hide it from the patterns, but not from the eye.
        text = seen = printable(text)
        if "\\" in text:
            # In JSON, the n of \n would stick to the next word. The stand-in has the same length.
            seen = text.replace("\\n", "\n ").replace("\\t", "\t ")
        if not (rules := self._rules.matching(seen)):
            return text, ()
        data = seen.encode()
        return text, _in_characters(data, [span for rule in rules for span in _find(rule, data)])


def _patterns(rule: Mask) -> list[str]:
    return [_any_of(rule.after) + _any_of(rule.match)] if rule.after else rule.match


def _find(rule: Mask, data: bytes) -> Iterator[Span]:
    pattern, position = compile_pattern(rule.match[0]), 0
    while position < len(data) and (match := pattern.search(data, position)):
        group = (match.lastindex or 0) if rule.after else min(pattern.groups, 1)
        start, end = match.span(0 if match[group] is None else group)
        # What closes one value may be the label of the next.
        position = max(end, position + 1)
        if start < end and not _is_spared(
            rule, data[max(0, start - _LEAD) : start], data[start:end]
        ):
            yield start, end


def _is_spared(rule: Mask, lead: bytes, value: bytes) -> bool:
    return bool(
        (rule.check and not _CHECKS[rule.check](value))
        or (rule.keep and compile_pattern(_any_of(rule.keep)).search(value))
        or (rule.not_after and compile_pattern(_any_of(rule.not_after) + "$").search(lead))
    )


def _any_of(patterns: Sequence[str]) -> str:
    return "(?:(?:" + ")|(?:".join(patterns) + "))"


def _in_characters(data: bytes, spans: Sequence[Span]) -> list[Span]:
    """RE2 counts in bytes. Given text, it would encode all of it again for each match."""
    places, done = {0: 0}, 0
    for offset in sorted({offset for span in spans for offset in span}):
        places[offset] = places[done] + len(data[done:offset].decode(errors="ignore"))
        done = offset
    return [(places[start], places[end]) for start, end in spans]


def _masked(text: str, spans: Sequence[Span]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start >= len(text):
            break
        if start > done or not parts:
            parts += text[done:start], _MASK
        done = max(done, end)
    return "".join(parts) + text[done:]


def _spellings(value: str) -> set[str]:
    """Each line of a value: as it was written, and as a reader of JSON, XML or URLs gives it."""
    forms = {value, unquote(value)}
    if "&" in value:
        from html import unescape

        forms.add(unescape(value))
    if "\\" in value:
        with suppress(orjson.JSONDecodeError):
            forms.add(orjson.loads(f'"{value}"'))
    lines = (line.strip() for form in forms for line in form.splitlines())
    return {line for line in lines if len(line) >= _SHORTEST_KNOWN}


def _repeats(text: str, known: Collection[str]) -> Iterator[Span]:
    """Where known secrets stand: whole, or in part beside the … of a cut."""
    pieces = [
        word
        for word in (_BESIDE_CUT.findall(text) if "…" in text else ())
        if any(word[:_SHORTEST_KNOWN] in each or word[-_SHORTEST_KNOWN:] in each for each in known)
    ]
    for value in (*known, *pieces):
        end = 0
        while (start := text.find(value, end)) >= 0:
            end = start + len(value)
            yield start, end


def _passes_luhn(value: bytes) -> bool:
    digits = [int(digit) for digit in re.findall(rb"\d", value)][::-1]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _is_iban(value: bytes) -> bool:
    """A pattern cannot tell the last group from a short word after it, so each end is tried."""
    code = ""
    for group in re.findall(r"[A-Za-z0-9]+", value[:50].decode(errors="ignore")):
        code += group
        if len(code) >= 15 and int("".join(str(int(c, 36)) for c in code[4:] + code[:4])) % 97 == 1:
            return True
    return False


def _looks_random(value: bytes) -> bool:
    """Names and dates seldom change between digits, small letters and capitals. Keys do."""
    needed = 3 if _HEX.fullmatch(value) else min(len(value) / 6, 8)
    return len(value) >= 16 and len(_CHANGE_OF_KIND.findall(value[:200])) >= needed


_CHECKS = {"luhn": _passes_luhn, "iban": _is_iban, "random": _looks_random}
