"""The burn-up chart: work done against total scope, with milestones and gaps marked.

Colours are mid-tones that show on light and dark pages. They are attributes, so a page's style sheet can
override them by class, and a strict Content-Security-Policy has nothing to refuse.
"""

from __future__ import annotations

import math
from dataclasses import replace
from datetime import datetime
from itertools import count, pairwise
from xml.etree.ElementTree import Comment, Element, SubElement, tostring

from flowboard.history.model import History, Point
from renderers.graphs.time_axis import TimeAxis
from renderers.text import MARK, cells, counted, fit, plain
from renderers.wording.changes import gap_line, totals_line
from renderers.wording.durations import duration
from renderers.wording.progress import MORE_MAY_BE_OPEN

WIDTH, HEIGHT = 480, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 468, 60, 260
_INK, _DONE, _SCOPE, _MILESTONE, _GAP = "#737b85", "#2a9450", "#3d82e0", "#9a68e0", "#c27c0e"
_FONT, _LETTER = 15, 8.6


def burn_up(history: History) -> str:
    """An SVG with a viewBox and a title. It counts plans or, where those are not all the work, phases."""
    return _Chart(history).text()


def _without_idle_end(history: History) -> History:
    """The history up to the last commit that changed a total or shipped a milestone."""
    points, shipped = history.points, {milestone.seen.when for milestone in history.milestones}
    steps = enumerate(pairwise(points), 1)
    moved = (at for at, (was, now) in steps if _totals_differ(history, was, now) or now.when in shipped)
    count = max(moved, default=len(points) - 1) + 1
    return replace(history, points=points[:count], gaps=tuple(gap for gap in history.gaps if gap.after < count))


def _totals_differ(history: History, one: Point, other: Point) -> bool:
    if history.is_measured_in_cards and one.shares_done != other.shares_done:
        return True
    return one[2:6] != other[2:6]


def _time_axis(history: History) -> TimeAxis:
    """An axis through every moment at which the chart shows something."""
    points = history.points
    changed = [points[0], *(now for was, now in pairwise(points) if _totals_differ(history, was, now)), points[-1]]
    marked = [gap.when for gap in history.gaps] + [milestone.seen.when for milestone in history.milestones]
    return TimeAxis([*marked, *(point.when for point in changed)])


def _grid_step(highest: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that reaches `highest` in five steps."""
    steps = (factor * 10**power for power in count() for factor in (1, 2, 5))
    return int(next(step for step in steps if step * 5 >= highest))


class _Chart:
    def __init__(self, history: History) -> None:
        self._whole, self._history = history, _without_idle_end(history)
        points, nouns = self._history.points, history.nouns
        self._counts_plans = bool(points[-1].plans_total) and not history.is_measured_in_cards
        self._unit = nouns.plan if self._counts_plans else nouns.phase
        self._time = _time_axis(self._history)
        highest = max(1, *(self._values(point)[1] for point in points))
        self._step = _grid_step(highest)
        self._ceiling = math.ceil(highest / self._step) * self._step
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img")

    def text(self) -> str:
        history, root = self._whole, self._root
        root.attrib |= {"class": "burn-up", "font-family": "system-ui, sans-serif", "font-size": str(_FONT)}
        root.append(Comment(f" {MARK} "))
        SubElement(root, "title").text = f"Burn-up of {fit(plain(history.title), 120) or 'the roadmap'}"
        SubElement(root, "desc").text = totals_line(history)
        for draw in (self._axes, self._gaps, self._lines, self._breaks, self._milestones, self._legend):
            draw()
        for element in root:
            element.tail = "\n"
        return tostring(root, encoding="unicode") + "\n"

    def _values(self, point: Point) -> tuple[float, int]:
        """What is drawn. Among cards, one that is partly done counts in part, as it does in a board's progress."""
        done, total = self._counts(point)
        return point.shares_done if self._history.is_measured_in_cards else done, total

    def _counts(self, point: Point) -> tuple[int, int]:
        if self._counts_plans:
            return point.plans_done, point.plans_total
        return point.phases_done, point.phases_total

    def _x(self, when: datetime) -> float:
        return round(_LEFT + self._time.share(when) * (_RIGHT - _LEFT), 1)

    def _y(self, value: float) -> float:
        return round(_BOTTOM - value / self._ceiling * (_BOTTOM - _TOP), 1)

    def _add(self, tag: str, kind: str, **attributes: object) -> Element:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        return SubElement(self._root, tag, {"class": kind, **named})

    def _label(self, text: str, x: float, y: float, anchor: str = "start") -> None:
        self._add("text", "label", x=round(x, 1), y=y, fill=_INK, text_anchor=anchor).text = text

    def _axes(self) -> None:
        for value in range(0, self._ceiling + 1, self._step):
            y = self._y(value)
            self._add("path", "grid", d=f"M{_LEFT} {y}H{_RIGHT}", stroke=_INK, stroke_opacity=0.25 if value else 1)
            self._label(f"{value / 1000:g}k" if self._step >= 1000 and value else str(value), _LEFT - 7, y + 5, "end")
        for when, text in self._time.ticks():
            x, half = self._x(when), len(text) * _LETTER / 2
            self._add("path", "grid", d=f"M{x} {_BOTTOM}v5", stroke=_INK)
            self._label(text, min(max(x, half), WIDTH - half), _BOTTOM + 22, "middle")

    def _gaps(self) -> None:
        for gap in self._history.gaps:
            left = min(self._x(gap.when), _RIGHT - 3)
            width = round(max(3, self._x(gap.until or self._time.end) - left), 1)
            band = self._add("rect", "gap", x=left, y=_TOP, width=width, height=_BOTTOM - _TOP, fill=_GAP, opacity=0.3)
            SubElement(band, "title").text = gap_line(gap)

    def _breaks(self) -> None:
        for start, end in self._time.breaks:
            left, right = self._x(start), self._x(end)
            size = {"x": left, "y": _TOP, "width": round(right - left, 1), "height": _BOTTOM - _TOP}
            band = self._add("rect", "break", fill=_INK, opacity=0.15, **size)
            SubElement(band, "title").text = f"{duration(end - start)} without a change, drawn short"
            x, y = round((left + right) / 2 + 4, 1), _BOTTOM - 8
            place = {"x": x, "y": y, "transform": f"rotate(-90 {x} {y})"}
            self._add("text", "label", fill=_INK, font_size=12, **place).text = f"{duration(end - start)} idle"

    def _lines(self) -> None:
        """Steps, since nothing is known between commits. A line stops where a gap begins."""
        points, gaps = self._history.points, self._history.gaps
        starts = sorted({0, *(gap.after for gap in gaps if gap.after < len(points))})
        ends = {gap.after: gap.when for gap in gaps}
        for first, stop in zip(starts, [*starts[1:], len(points)], strict=True):
            run = points[first:stop]
            left, right = self._x(run[0].when), self._x(ends.get(stop, run[-1].when))
            done, scope = (self._steps(run, series, right) for series in (0, 1))
            self._add("path", "area", d=f"{done}V{_BOTTOM}H{left}Z", fill=_DONE, fill_opacity=0.18)
            self._line("scope", scope)
            self._line("done", done)
        for kind, value, radius in zip(("scope", "done"), self._values(points[-1])[::-1], (4.5, 3.5), strict=True):
            colour = _DONE if kind == "done" else _SCOPE
            self._add("circle", f"{kind}-dot", cx=self._x(points[-1].when), cy=self._y(value), r=radius, fill=colour)

    def _steps(self, run: tuple[Point, ...], series: int, right: float) -> str:
        levels = [(self._x(point.when), self._y(self._values(point)[series])) for point in run]
        turns = (f"H{x}V{y}" for (_, was), (x, y) in pairwise(levels) if y != was)
        return f"M{levels[0][0]} {levels[0][1]}{''.join(turns)}H{right}"

    def _line(self, kind: str, path: str) -> None:
        look = {"stroke": _DONE, "stroke_width": 2.5}
        if kind == "scope":
            look = {"stroke": _SCOPE, "stroke_width": 1.5}
        self._add("path", kind, d=path, fill="none", stroke_linejoin="round", stroke_linecap="round", **look)

    def _milestones(self) -> None:
        """Newest first, so that where names would overlap it is an older one that goes without."""
        free = float(WIDTH)
        for milestone in reversed(self._history.milestones):
            x, name = self._x(milestone.seen.when), fit(plain(milestone.id), 10)
            half = cells(name) * _LETTER / 2
            middle = round(min(max(x, half), WIDTH - half), 1)
            is_named = middle + half <= free
            path = f"M{x} {_TOP - 8}V{_BOTTOM if is_named else _TOP - 4}"  # Dozens of lines would hide the work.
            line = self._add("path", "milestone", d=path, stroke=_MILESTONE, stroke_width=1.5, stroke_dasharray="4 4")
            SubElement(line, "title").text = plain(f"{milestone.id} {milestone.name}".strip()) + " shipped"
            if is_named:
                place = {"x": middle, "y": _TOP - 14, "text_anchor": "middle"}
                self._add("text", "milestone-name", fill=_MILESTONE, font_weight=600, **place).text = name
                free = middle - half - 10

    def _legend(self) -> None:
        done, total = self._counts(self._history.points[-1])
        x = 4.0
        for kind, text in (("done", f"{done} done"), ("scope", counted(total, self._unit))):
            self._line(kind, f"M{x} 15h16")
            self._label(text, x + 22, 20)
            x = round(x + 34 + len(text) * _LETTER, 1)
        if self._history.gaps:
            self._add("rect", "gap-key", x=x, y=8, width=14, height=14, fill=_GAP, opacity=0.3)
            self._label("no data", x + 20, 20)
        if self._history.shallow:
            self._label("shallow clone", _RIGHT, 20, "end")
        if self._history.may_have_more_work:
            self._label(MORE_MAY_BE_OPEN, _RIGHT, 42, "end")
