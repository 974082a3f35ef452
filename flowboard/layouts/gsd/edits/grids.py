"""A table of phases as it is drawn: its rows, and the widths that its author pads its columns to."""

import re
from functools import cached_property
from unicodedata import combining, east_asian_width

from flowboard.files.encoding import Span
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.roadmap.tables import Table
from flowboard.markdown.normal_forms import starred_bold
from flowboard.markdown.tables import Cell, split_row

_PIPE = re.compile(r"(?<!\\)\|")


class Grid:
    """The table that a line belongs to. `rows` are the lines of its body."""

    def __init__(self, plan: OpenPlan, line: int) -> None:
        self._plan = plan
        self.start = plan.landmark_above(line, "table")
        self.header = plan.line(self.start.line)
        self.table = Table(starred_bold(self.header))
        last = self.start.line + 1
        while "|" in plan.line(last + 1):
            last += 1
        self.rows = range(self.start.line + 2, last + 1)

    def column(self, index: int) -> list[str]:
        """The texts of a column's cells."""
        return [cells[index].text for cells in self._cells if index < len(cells)]

    @cached_property
    def _cells(self) -> list[list[Cell]]:
        return [split_row(self._plan.line(line), line) for line in self.rows]

    @cached_property
    def _between_pipes(self) -> list[list[str]]:
        return [_PIPE.split(self._plan.line(line)) for line in (self.start.line, *self.rows)]

    def new_row(self, cells: list[str]) -> str:
        """A row drawn like the header."""
        gap = " " if " |" in self.header or "| " in self.header else ""
        text = "|".join(f"{gap}{cell}{gap}" for cell in cells)
        if self.header.lstrip().startswith("|"):
            indent = self.header[: self.header.index("|")]
            text = f"{indent}|{text}|"
            return self._padded(text, range(1, len(cells) + 1))
        return self._padded(text.lstrip(), range(len(cells))).rstrip()

    def edited(self, line: int, edits: list[tuple[Span, str]]) -> str:
        """A row with new text in these spans. A padded cell keeps its width where the text fits."""
        text = self._plan.line(line)
        changed = [len(_PIPE.findall(text, 0, span.start)) for span, _ in edits]
        for span, new in sorted(edits, reverse=True):
            text = text[: span.start] + new + text[span.end :]
        return self._padded(text, changed)

    def _padded(self, row: str, places: range | list[int]) -> str:
        pieces = _PIPE.split(row)
        for place in places:
            if place < len(pieces) - 1 and (width := self._width(place)):
                cell = pieces[place].rstrip() + " " * pieces[place].endswith(" ")
                pieces[place] = cell + " " * (width - _width_of(cell))
        return "|".join(pieces)

    def _width(self, place: int) -> int:
        """The width between two pipes, if the header and at least half of the rows have it."""
        header, *body = [row[place] for row in self._between_pipes if place < len(row)] or [""]
        alike = [cell for cell in body if _width_of(cell) == _width_of(header) or len(cell) == len(header)]
        is_padded = header.endswith("  ") or (len(alike) * 2 >= len(body) and any(it.endswith("  ") for it in alike))
        return _width_of(header) if is_padded else 0


def _width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(sign) in "WF" else not combining(sign) for sign in text)
