"""Shapes and text in the board's colours. Light ones are attributes, so that a viewer without CSS shows them."""

from __future__ import annotations

import unicodedata
from typing import Literal
from xml.etree.ElementTree import Comment, Element, SubElement, tostring

from renderers.picture.lettering import FAMILY, Font
from renderers.text import MARK

Ink = Literal["page", "well", "card", "line", "text", "soft", "todo", "doing", "done", "blocked"]

# On a light page, and on a dark one.
COLOURS: dict[Ink, tuple[str, str]] = {
    "page": ("#ffffff", "#111316"),
    "well": ("#f3f3f0", "#1a1d22"),
    "card": ("#ffffff", "#252a31"),
    "line": ("#dadad5", "#3a4049"),
    "text": ("#1c1f24", "#e9ebee"),
    "soft": ("#5b616b", "#a3abb6"),
    "todo": ("#5b616b", "#a3abb6"),
    "doing": ("#0b5cc4", "#7db4ff"),
    "done": ("#17703a", "#6bd190"),
    "blocked": ("#b3261e", "#ff9a90"),
}
DARK_RULES = "".join(f".{ink}{{fill:{dark}}}" for ink, (_, dark) in COLOURS.items())

_TICK = "l1.3-1.3 2.4 2.4 5-5 1.3 1.3-6.3 6.3z"
_MOST_SEGMENTS = 12


class Canvas:
    """One element of an SVG, to draw in."""

    def __init__(self, element: Element) -> None:
        self._element = element

    @classmethod
    def document(cls, width: float, height: float, title: str) -> Canvas:
        size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
        root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "role": "img", "font-family": FAMILY})
        root.append(Comment(f" {MARK} "))
        SubElement(root, "title").text = title
        return cls(root)

    def svg(self) -> str:
        """The document, with an element to a line so that git shows what changed."""
        for element in list(self._element.iter())[1:]:
            element.tail = "\n"
        return tostring(self._element, encoding="unicode") + "\n"

    def add(self, tag: str, text: str | None = None, ink: Ink | None = None, **attributes: float | str) -> Canvas:
        element = SubElement(self._element, tag, {"class": ink, "fill": COLOURS[ink][0]} if ink else {})
        element.text = text
        for name, value in attributes.items():
            element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{round(value, 1):g}")
        return Canvas(element)

    def frame(self, x: float, y: float, width: float, height: float) -> Canvas:
        """A part with its own origin. Text in a wider font than was expected ends at its edge."""
        return self.add("svg", x=x, y=y, width=width, height=height)

    def box(self, x: float, y: float, width: float, height: float, ink: Ink, radius: float) -> None:
        self.add("rect", ink=ink, x=x, y=y, width=width, height=height, rx=radius)

    def panel(self, width: float, height: float, ink: Ink, radius: float) -> None:
        """A box with a border."""
        self.box(0, 0, width, height, "line", radius)
        self.box(1, 1, width - 2, height - 2, ink, radius - 1)

    def text(self, text: str, x: float, top: float, font: Font, ink: Ink, *, ends_there: bool = False) -> None:
        """One line, in the middle of a band that begins at `top` and is as high as the font's leading."""
        style = {"font_weight": "bold"} if font.is_bold else {}
        if ends_there:
            style["text_anchor"] = "end"
        baseline = top + font.leading / 2 + font.size * 0.35
        self.add("text", _in_its_direction(text), ink, x=x, y=baseline, font_size=font.size, **style)

    def tick(self, x: float, middle: float) -> None:
        self.add("path", ink="done", d=f"M{x:g} {middle:g}{_TICK}")

    def bar(self, x: float, y: float, width: float, height: float, share: float, ink: Ink) -> None:
        self.box(x, y, width, height, "line", height / 2)
        if share:
            self.box(x, y, max(height, width * share), height, ink, height / 2)

    def segments(self, x: float, y: float, width: float, done: int, total: int) -> None:
        """A bar with a piece for each plan, or in one piece where those would be too small."""
        if total > _MOST_SEGMENTS:
            self.bar(x, y, width, 5, done / total, "doing")
            return
        step = (width + 2) / total
        for index in range(total):
            self.box(x + index * step, y, step - 2, 5, "doing" if index < done else "line", 2)


def _in_its_direction(text: str) -> str:
    """A line that begins in Arabic or Hebrew is isolated as right-to-left, or a Latin word would swap its halves."""
    directions = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return text if next(directions, "L") == "L" else f"\u2067{text}\u2069"
