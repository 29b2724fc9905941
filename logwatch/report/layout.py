"""Lays out text for a terminal. Every cell passes through `one_line` or `printable` here.

A table library would take more than half as long to import as a whole later report takes to run.
"""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from unicodedata import combining, east_asian_width

from logwatch.text import one_line, printable

_BARS = "▁▂▃▄▅▆▇█"
_COMMAND = re.compile(r"`logwatch [^`]{1,500}`\S?")


def screen() -> tuple[int, int]:
    """Columns and lines. Output that goes elsewhere is the same on every machine."""
    if not sys.stdout.isatty():
        return 80, 24
    columns, lines = shutil.get_terminal_size()
    return min(max(columns, 80), 160), max(lines - 1, 24)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def fit(text: str, width: int) -> str:
    return text if width_of(text) <= width else _start(text, width - 1) + "…"


def _fit_name(text: str, width: int) -> str:
    """Names differ at their ends as often as at their starts, so the middle goes."""
    if width_of(text) <= width or " " in text:
        return fit(text, width)
    end = _start(text[::-1], width // 2)[::-1]
    return f"{_start(text, width - 1 - width_of(end))}…{end}"


def pad(text: str, width: int, right: bool = False) -> str:
    space = " " * (width - width_of(text))
    return space + text if right else text + space


def wrap(text: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    """With `first` before the first line, and `rest` or as many spaces before the others.

    A command stays on one line however long it is, so that it can be pasted.
    """
    rest = " " * len(first) if rest is None else rest
    lines: list[str] = []
    for paragraph in printable(text).expandtabs(4).split("\n"):
        while True:
            prefix = rest if lines else first
            line = _start(paragraph, max(width - len(prefix), 10))
            if len(line) < len(paragraph) and " " in (spaced := paragraph[1 : len(line) + 1]):
                line = line[: spaced.rindex(" ") + 1]
            for command in _COMMAND.finditer(paragraph, 0, len(line) + 512):
                if command.start() < len(line) < command.end():
                    line = paragraph[: command.start() or command.end()]
            lines.append((prefix + line).rstrip())
            if not (paragraph := paragraph[len(line) :].lstrip()):
                break
    return lines


def labelled(facts: Iterable[tuple[str, str]], width: int) -> list[str]:
    """Those that have a text."""
    return [line for label, text in facts if text for line in wrap(text, width, f"{label:<11}")]


def numbered(steps: Sequence[str], link: str | None, width: int) -> list[str]:
    lines = [line for n, step in enumerate(steps, 1) for line in wrap(step, width, f"{n:>2}. ")]
    return [*lines, f"    {one_line(link)}"] if link else lines


def table(header: Sequence[str], rows: Sequence[Sequence[object]], width: int) -> list[str]:
    """A heading that starts with > is set to the right. The widest column of text gives way."""
    right = [title.startswith(">") for title in header]
    cells = [[title.lstrip(">") for title in header]]
    cells += [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [min(max(map(width_of, column)), width) for column in zip(*cells, strict=True)]
    texts = [index for index, is_number in enumerate(right) if not is_number]
    for _ in range(sum(widths) + 2 * (len(widths) - 1) - width):
        widths[max(texts, key=widths.__getitem__)] -= 1
    return [
        "  ".join(
            pad(_fit_name(cell, size), size, is_number)
            for cell, size, is_number in zip(row, widths, right, strict=True)
        ).rstrip()
        for row in cells
    ]


def side_by_side(left: str, right: str, width: int) -> list[str]:
    half = (width - 3) // 2
    pairs = zip_longest(wrap(left, half), wrap(right, half), fillvalue="")
    return [f"{pad(one, half)} │ {other}".rstrip() for one, other in pairs]


def sparkline(values: Sequence[int]) -> str:
    top = max(values, default=0)
    return "".join(_BARS[(value * len(_BARS) - 1) // top] if value else "·" for value in values)


def _start(text: str, width: int) -> str:
    text = text[:width]
    while width_of(text) > width:
        text = text[:-1]
    return text
