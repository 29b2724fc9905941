"""Draws the page's charts as inline SVG, with no text and no colour.

Labels are HTML, so they keep their size on a phone while the marks stretch. Each mark has a class,
which the style sheet colours for light, dark and print.
"""

from collections.abc import Iterable, Sequence
from math import ceil

import pandas as pd
from markupsafe import Markup
from msgspec import Struct

from logwatch.report.page_data import Timeline
from logwatch.times import DAY, HOUR, MINUTE, local

MANY_FAILED = 0.2  # of a cell's calls, and more than one
HAIR = 0.004  # of the width: the thinnest mark that still shows
# The bottom and top of each kind of cell, so that they differ without colour too.
CELL_HEIGHTS = {
    "none": (0.45, 0.55), "low": (0.14, 0.86), "mid": (0.14, 0.86), "high": (0.14, 0.86),
    "some": (0.14, 0.42), "many": (0, 1),
}  # fmt: skip
_MOST_TIME_STEPS = 6  # as many labels as fit a phone
_ROUND_TIMES = {
    **{f"{n}min": n * MINUTE for n in (5, 10, 15, 30)},
    **{f"{n}h": n * HOUR for n in (1, 2, 3, 4, 6, 12)},
    **{f"{n}D": n * DAY for n in (1, 2, 3, 4, 7, 14)},
    **{f"{n}MS": n * 30 * DAY for n in (1, 2, 3, 6)},
    **{f"{n}YS": n * 365 * DAY for n in (1, 2, 5, 10)},
}
_ROUND_NUMBERS = [n * 10**power for power in range(12) for n in (1, 2, 2.5, 5) if power or n != 2.5]

_Box = tuple[float, float, float, float]  # left, right, bottom, top


class Span(Struct):
    """A stretch of the timeline, in shares of it."""

    style: str
    start: float
    end: float


class Plot(Struct):
    svg: Markup
    ticks: list[tuple[float, str]]  # the share of the height, and the label


class _Drawing:
    """Takes marks in the units of the data, with the origin at the bottom left."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self._paths: list[Markup] = []

    def boxes(self, style: str, boxes: Iterable[_Box]) -> None:
        self._path(style, (self._box(*box) for box in boxes))

    def steps(self, style: str, values: "pd.Series[float]") -> None:
        """A line at the height of each bucket's value, broken where there is none."""
        joined = values.shift().notna()
        moves = (
            f"{'L' if joined.iloc[x] else 'M'}{self._x(x)} {self._y(value)}H{self._x(x + 1)}"
            for x, value in enumerate(values)
            if pd.notna(value)
        )
        self._path(style, moves)

    def spans(self, role: str, spans: Sequence[Span]) -> None:
        """One shape for each style, so that overlaps do not darken."""
        for style in sorted({span.style for span in spans}, reverse=True):
            ends = [(min(s.start, s.end - HAIR), s.end) for s in spans if s.style == style]
            boxes = [(start * self.width, end * self.width, 0, self.height) for start, end in ends]
            self.boxes(f"{role} {style}", boxes)

    def svg(self) -> Markup:
        frame = Markup('<svg viewBox="0 0 1000 100" preserveAspectRatio="none">{}</svg>')
        return frame.format(Markup().join(self._paths))

    def _path(self, style: str, moves: Iterable[str]) -> None:
        if outline := "".join(moves):
            self._paths.append(Markup('<path class="{}" d="{}"/>').format(style, outline))

    def _box(self, left: float, right: float, bottom: float, top: float) -> str:
        base = self._y(bottom)
        return f"M{self._x(left)} {base}V{self._y(top)}H{self._x(right)}V{base}z"

    def _x(self, value: float) -> str:
        return f"{round(1000 * value / self.width, 1):g}"

    def _y(self, value: float) -> str:
        return f"{round(100 - 100 * value / self.height, 1):g}"


def calls(totals: pd.DataFrame) -> Plot:
    ticks = _ticks(totals["calls"].max())
    drawing = _Drawing(len(totals), ticks[-1])
    for column in ("calls", "failed"):
        drawing.boxes(column, _bars(totals[column], gap=0.1))
    return Plot(drawing.svg(), [(tick / ticks[-1], _brief(tick)) for tick in ticks])


def failure_rate(totals: pd.DataFrame, incidents: Sequence[Span]) -> Plot:
    """A bucket without calls has no rate, and leaves a gap."""
    percents = 100 * totals["failed"] / totals["calls"]
    ticks = _ticks(max(2, percents.max()))
    drawing = _Drawing(len(totals), ticks[-1])
    drawing.spans("band", incidents)
    drawing.boxes("rate-area", _bars(percents, gap=0))
    drawing.steps("rate", percents)
    return Plot(drawing.svg(), [(tick / ticks[-1], f"{tick:g}%") for tick in ticks])


def strip(cells: pd.DataFrame, incidents: Sequence[Span]) -> Markup:
    """One agent's row of the heat map. Shades compare it with its own busiest bucket."""
    calls, failed = cells["calls"], cells["failed"]
    load = calls / calls.max()
    cells_by_style = {
        "none": calls == 0,
        "low": load > 0,
        "mid": load > 1 / 3,
        "high": load > 2 / 3,
        "some": failed > 0,
        "many": (failed > 1) & (failed / calls >= MANY_FAILED),
    }
    drawing = _Drawing(len(cells), 1)
    for style, chosen in cells_by_style.items():
        places = cells.index[chosen]
        drawing.boxes(style, [(x + 0.05, x + 0.95, *CELL_HEIGHTS[style]) for x in places])
    drawing.spans("mark", incidents)
    return drawing.svg()


def stack(numbers: Sequence[int], longest: int) -> Markup:
    """One tool's bar, with a part for each reason."""
    widths = [number and max(number, longest * HAIR) for number in numbers]
    drawing, left = _Drawing(max(longest, sum(widths)), 1), 0.0
    for index, width in enumerate(widths):
        if width:
            drawing.boxes(f"reason-{index}", [(left, left + width, 0, 1)])
            left += width
    return drawing.svg()


def time_ticks(timeline: Timeline) -> list[tuple[float, str]]:
    """At round local times, each with its share of the width."""
    length = timeline.end - timeline.start
    fitting = (name for name, size in _ROUND_TIMES.items() if length <= size * _MOST_TIME_STEPS)
    step = next(fitting, "50YS")
    # On the wall clock's own scale, a change to summer time moves no tick off the hour.
    start, end = (local(at).replace(tzinfo=None) for at in (timeline.start, timeline.end))
    first = start.date().replace(month=1, day=1) if step.endswith("S") else start.date()
    ticks = []
    for moment in pd.date_range(first, end, freq=step).to_pydatetime():
        if length > 200 * DAY:
            form = "%Y" if moment.month == 1 else "%b"
        else:
            form = "%H:%M" if moment.hour or moment.minute else "%b %-d"
        if 0.03 < (share := timeline.share(moment.timestamp())) < 0.97:
            ticks.append((share, moment.strftime(form)))
    return ticks


def _ticks(top: float) -> list[float]:
    """From zero to the top or above, in at most three round steps."""
    step = next(step for step in _ROUND_NUMBERS if 3 * step >= top)
    return [step * n for n in range(max(ceil(top / step), 1) + 1)]


def _bars(values: "pd.Series[float]", gap: float) -> list[_Box]:
    return [(x + gap, x + 1 - gap, 0, value) for x, value in enumerate(values) if value > 0]


def _brief(number: float) -> str:
    size, letter = (1e6, "M") if number >= 1e6 else (1e3, "k") if number >= 1e3 else (1, "")
    return f"{number / size:g}{letter}"
