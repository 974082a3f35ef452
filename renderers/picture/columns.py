"""The columns side by side, as a wide page shows them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from renderers.picture.canvas import Canvas, Ink
from renderers.picture.content import Card, Pile
from renderers.picture.lettering import Font

_HEADING, _TITLE, _DONE_TITLE = Font(14, 40, True), Font(14, 18, True), Font(14, 18)
_SMALL, _GROUP, _MORE = Font(12.5, 17), Font(12, 22, True), Font(12.5, 22)
_GAP, _INSET, _PADDING, _BETWEEN = 10, 8, 11, 6
_TICK, _SEGMENTS = 18, 64
_LANES = 3
_TALLEST = 620
# The lines of description that a column can have, and how tall it may grow for them.
_PROSE = ((4, 440), (2, _TALLEST))


class _Face(NamedTuple):
    """A card's text, broken into lines."""

    card: Card
    title: list[str]
    description: list[str]
    remark_lines: int

    @property
    def height(self) -> float:
        paragraphs = (len(self.description), self.remark_lines)
        small = sum(3 + lines * _SMALL.leading for lines in paragraphs if lines)
        return 2 * (_PADDING - 2) + len(self.title) * _TITLE.leading + small


class _Row(NamedTuple):
    """Cards side by side, below the name of their group if they are its first."""

    group: str
    faces: list[_Face]

    @property
    def card_height(self) -> float:
        return max(face.height for face in self.faces)

    @property
    def height(self) -> float:
        return self.card_height + _BETWEEN + (_GROUP.leading if self.group else 0)


class _Well:
    """A column, with as many of its cards as fit in `tallest`. Each has `prose` lines of description."""

    def __init__(self, pile: Pile, width: float, lanes: int, tallest: float, prose: int) -> None:
        self._pile, self.width, self._lanes, self._prose = pile, width, lanes, prose
        self._card_width = (width - 2 * _INSET + _BETWEEN) / lanes - _BETWEEN
        self._indent = _TICK if pile.column == "done" else 0
        self._font = _DONE_TITLE if pile.column == "done" else _TITLE
        self._rows: list[_Row] = []
        self.hidden = pile.size
        for row in self._all_rows():
            if self._rows and self.height + row.height > tallest and self.hidden > len(row.faces):
                break
            self._rows.append(row)
            self.hidden -= len(row.faces)

    @property
    def height(self) -> float:
        more = _MORE.leading if self.hidden else 0
        return _HEADING.leading + sum(row.height for row in self._rows) + more + _INSET - _BETWEEN

    @property
    def is_crowded(self) -> bool:
        return bool(self.hidden) or not (self._prose or self._pile.column == "done")

    def _all_rows(self) -> Iterator[_Row]:
        for group, members in groupby(self._pile.cards, lambda card: card.group):
            cards = list(members)
            for first in range(0, len(cards), self._lanes):
                yield _Row("" if first else group, [self._face(card) for card in cards[first : first + self._lanes]])

    def _face(self, card: Card) -> _Face:
        room = self._card_width - 2 * _PADDING - self._indent
        title = self._font.wrap(card.title, room, 3 if self._prose else 2)
        description = _SMALL.wrap(card.description, room, self._prose) if self._prose else []
        description = description or [_SMALL.fit(f"• {task}", room) for task in card.tasks[: self._prose]]
        if card.tally and card.remark and _SMALL.width(self._last_line(card)) > room - self._bar_room(card):
            return _Face(card, title, description, 2)
        return _Face(card, title, description, 1 if card.tally or card.remark else 0)

    def _last_line(self, card: Card) -> str:
        return " · ".join(filter(None, (card.tally, card.remark)))

    def _bar_room(self, card: Card) -> float:
        return _SEGMENTS + 8 if card.done and card.total else 0

    def draw(self, canvas: Canvas, height: float) -> None:
        pile, left = self._pile, _INSET + 4
        canvas.box(0, 0, self.width, height, "well", 10)
        canvas.box(left, _HEADING.leading / 2 - 4, 8, 8, pile.column, 4)
        canvas.text(pile.name, left + 15, 0, _HEADING, "text")
        canvas.text(str(pile.size), self.width - left, 0, _HEADING._replace(is_bold=False), "soft", ends_there=True)
        top = _HEADING.leading
        for row in self._rows:
            if row.group:
                canvas.text(_GROUP.fit(row.group, self.width - 2 * left), left, top - 2, _GROUP, "soft")
            card_top = top + (_GROUP.leading if row.group else 0)
            for lane, face in enumerate(row.faces):
                x = _INSET + lane * (self._card_width + _BETWEEN)
                self._draw_card(canvas.frame(x, card_top, self._card_width, row.card_height), face, row.card_height)
            top += row.height
        if self.hidden:
            canvas.text(f"+{self.hidden} more", left, top - 2, _MORE, "soft")

    def _draw_card(self, canvas: Canvas, face: _Face, height: float) -> None:
        canvas.panel(self._card_width, height, "card", 7)
        left, top = _PADDING + self._indent, _PADDING - 2.0
        if self._indent:
            canvas.tick(_PADDING, top + _TITLE.leading / 2)
        for line in face.title:
            canvas.text(line, left, top, self._font, "text")
            top += _TITLE.leading
        for index, line in enumerate(face.description):
            canvas.text(line, left, top + 3 + index * _SMALL.leading, _SMALL, "soft")
        if face.remark_lines:
            self._draw_remarks(canvas, face, height - (_PADDING - 2) - face.remark_lines * _SMALL.leading)

    def _draw_remarks(self, canvas: Canvas, face: _Face, top: float) -> None:
        card, room = face.card, self._card_width - 2 * _PADDING
        if self._bar_room(card):
            canvas.segments(_PADDING, top + 6, _SEGMENTS, card.done, card.total)
        lines = [card.tally, card.remark] if face.remark_lines > 1 else [self._last_line(card)]
        for index, line in enumerate(lines):
            left = _PADDING + (0 if index else self._bar_room(card))
            ink: Ink = "blocked" if card.is_blocked and line.endswith(card.remark) else "soft"
            canvas.text(_SMALL.fit(line, room), left, top + index * _SMALL.leading, _SMALL, ink)


class Columns:
    """Where cards do not all fit, they take an empty column's room, then lose their descriptions, and then are cut."""

    def __init__(self, piles: Sequence[Pile], width: float, least_height: float) -> None:
        lanes = [1] * len(piles)
        self._wells = _wells(piles, lanes, width, least_height)
        while piles and sum(lanes) < _LANES and any(well.is_crowded for well in self._wells):
            lanes[max(range(len(piles)), key=lambda at: _pressure(piles[at], self._wells[at]))] += 1
            self._wells = _wells(piles, lanes, width, least_height)
        self.height = max([least_height, *(well.height for well in self._wells)])

    def draw(self, canvas: Canvas, left: float, top: float, height: float) -> None:
        for well in self._wells:
            well.draw(canvas.frame(left, top, well.width, height), height)
            left += well.width + _GAP


def _pressure(pile: Pile, well: _Well) -> tuple[bool, bool, int]:
    """Open work has the first claim on spare room."""
    return well.is_crowded, pile.column != "done", pile.size


def _wells(piles: Sequence[Pile], lanes: Sequence[int], width: float, least_height: float) -> list[_Well]:
    """Done comes last, and takes the height that the picture has anyway, unless that is small."""
    wells: list[_Well] = []
    for pile, own in zip(piles, lanes, strict=True):
        tallest: float = _TALLEST
        if pile.column == "done" and wells:
            tallest = max(_TALLEST / 2, least_height, *(well.height for well in wells))
        wells.append(_fullest(pile, (width + _GAP) * own / sum(lanes) - _GAP, own, tallest))
    return wells


def _fullest(pile: Pile, width: float, lanes: int, tallest: float) -> _Well:
    for prose, worth in _PROSE:
        well = _Well(pile, width, lanes, min(tallest, worth), prose)
        if not well.hidden:
            return well
    return _Well(pile, width, lanes, tallest, 0)
