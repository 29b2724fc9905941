"""Draws the page's charts as inline SVG.

matplotlib draws the marks and picks the ticks, but writes no text and no colour. Labels are HTML,
so they keep their size on a phone while the marks stretch, and a name is never read as TeX. Each
mark has a class, which the style sheet colours for light, dark and print.
"""

import io
from collections.abc import Iterable, Sequence
from datetime import UTC
from xml.etree import ElementTree

import pandas as pd
from markupsafe import Markup
from matplotlib import dates, ticker
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from msgspec import Struct

from logwatch.report.page_data import Timeline
from logwatch.times import local

MANY_FAILED = 0.2  # of a cell's calls, and more than one
HAIR = 0.004  # of the width: the thinnest mark that still shows
# The bottom and top of each kind of cell, so that they differ without colour too.
CELL_HEIGHTS = {
    "none": (0.45, 0.55), "low": (0.14, 0.86), "mid": (0.14, 0.86), "high": (0.14, 0.86),
    "some": (0.14, 0.42), "many": (0, 1),
}  # fmt: skip
_SVG = "{http://www.w3.org/2000/svg}"
_Box = tuple[float, float, float, float]  # left, right, bottom, top


class Span(Struct):
    """A stretch of the timeline, in shares of it."""

    style: str
    start: float
    end: float


class Plot(Struct):
    svg: Markup
    ticks: list[tuple[float, str]]  # the share of the height, and the label


class Canvas:
    """One figure serves all charts, since making one costs more than drawing it."""

    def __init__(self) -> None:
        self.figure = Figure(figsize=(10, 1), frameon=False)
        self.figure.set_layout_engine("none")  # whatever a matplotlibrc says
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()

    def calls(self, totals: pd.DataFrame) -> Plot:
        for column in ("calls", "failed"):
            self._boxes(column, _bars(totals[column]))
        ticks = _ticks(totals["calls"].max(), whole=True)
        labels = list(map(ticker.EngFormatter(sep="").format_eng, ticks))
        return self._plot(len(totals), ticks, labels)

    def failure_rate(self, totals: pd.DataFrame, incidents: Sequence[Span]) -> Plot:
        """A bucket without calls has no rate, and leaves a gap."""
        rate, width = totals["failed"] / totals["calls"], len(totals)
        ticks = _ticks(max(rate.max(), 0.02), whole=False)
        self._spans("band", incidents, width, ticks[-1])
        self.axes.stairs(rate, fill=True, gid="rate-area")
        self.axes.stairs(rate, baseline=None, gid="rate")
        return self._plot(width, ticks, [f"{tick * 100:g}%" for tick in ticks])

    def strip(self, cells: pd.DataFrame, incidents: Sequence[Span]) -> Markup:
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
        for style, chosen in cells_by_style.items():
            if places := list(cells.index[chosen]):
                self._boxes(style, [(x + 0.05, x + 0.95, *CELL_HEIGHTS[style]) for x in places])
        self._spans("mark", incidents, len(cells), 1)
        return self._svg(len(cells), 1)

    def stack(self, numbers: Sequence[int], longest: int) -> Markup:
        left = 0.0
        for index, number in enumerate(numbers):
            if number:
                right = left + max(number, longest * HAIR)
                self._boxes(f"reason-{index}", [(left, right, 0, 1)])
                left = right
        return self._svg(max(longest, left), 1)

    def _spans(self, role: str, spans: Sequence[Span], width: int, height: float) -> None:
        """One shape for each style, so that overlaps do not darken."""
        for style in sorted({span.style for span in spans}, reverse=True):
            ends = [(min(s.start, s.end - HAIR), s.end) for s in spans if s.style == style]
            self._boxes(f"{role} {style}", [(a * width, b * width, 0, height) for a, b in ends])

    def _boxes(self, style: str, boxes: Iterable[_Box]) -> None:
        shapes = (
            Path([(x0, y0), (x0, y1), (x1, y1), (x1, y0), (x0, y0)], closed=True)
            for x0, x1, y0, y1 in boxes
        )
        self.axes.add_artist(PathPatch(Path.make_compound_path(*shapes), gid=style))

    def _plot(self, width: int, ticks: list[float], labels: list[str]) -> Plot:
        heights = [tick / ticks[-1] for tick in ticks]
        return Plot(self._svg(width, ticks[-1]), list(zip(heights, labels, strict=True)))

    def _svg(self, width: float, height: float) -> Markup:
        """Takes what was drawn off the figure, as bare shapes."""
        self.axes.set(xlim=(0, width), ylim=(0, height))
        FigureCanvasSVG(self.figure).print_svg(drawn := io.BytesIO())
        for artist in list(self.axes.patches):
            artist.remove()
        root = ElementTree.fromstring(drawn.getvalue())
        svg = ElementTree.Element("svg", viewBox=root.attrib["viewBox"], preserveAspectRatio="none")
        for group in root.iterfind(f".//{_SVG}g[@id='axes_1']/{_SVG}g"):
            outline = " ".join(path.get("d", "") for path in group.iter(f"{_SVG}path"))
            shape = {"class": group.attrib["id"], "d": " ".join(map(_brief, outline.split()))}
            ElementTree.SubElement(svg, "path", shape)
        return Markup(ElementTree.tostring(svg, encoding="unicode"))


def time_ticks(timeline: Timeline) -> list[tuple[float, str]]:
    """At round local times, each with its share of the width."""
    # On the wall clock's own scale, a change to summer time moves no tick off the hour.
    start, end = (local(at).replace(tzinfo=UTC) for at in (timeline.start, timeline.end))
    days, ticks = (end - start).days, []
    # Ticks on the 1st, 5th, 9th... would crowd together at the end of a month.
    locator = dates.AutoDateLocator(
        UTC, minticks=3, maxticks=7, interval_multiples=not 3 <= days < 93
    )
    for number in locator.tick_values(start, end):
        moment = dates.num2date(number, UTC).replace(tzinfo=None)
        if days > 200:
            form = "%Y" if moment.month == 1 else "%b"
        else:
            form = "%H:%M" if moment.hour or moment.minute else "%b %-d"
        if 0.03 < (share := timeline.share(moment.timestamp())) < 0.97:
            ticks.append((share, moment.strftime(form)))
    return ticks


def _ticks(top: float, whole: bool) -> list[float]:
    locator = ticker.MaxNLocator(3, steps=[1, 2, 2.5, 5, 10], integer=whole)
    return [float(tick) for tick in locator.tick_values(0, top)]


def _bars(values: "pd.Series[int]") -> list[_Box]:
    return [(x + 0.1, x + 0.9, 0, value) for x, value in enumerate(values) if value]


def _brief(word: str) -> str:
    return word if word.isalpha() else f"{round(float(word), 1):g}"
