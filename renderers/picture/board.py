"""The board as one SVG, on a ground of its own so that it reads on any page.

Three columns cannot be read on a phone, so it holds two layouts of one size. Inside an image a media query asks how
wide the image is drawn, and that chooses between them. A viewer without CSS shows the columns.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from flowboard.model import Board
from renderers.picture.canvas import DARK_RULES, Canvas
from renderers.picture.columns import Columns
from renderers.picture.content import Content
from renderers.picture.lettering import Font
from renderers.picture.rows import Rows

WIDTH = 840
_PHONE_SCALE = 2.4
_STYLE = (
    "@media (max-width:640px){#columns{display:none}#rows{display:inline}}"
    f"@media (prefers-color-scheme:dark){{{DARK_RULES}}}"
)


class _Sheet(NamedTuple):
    """What lies around the cards in one layout: the name and progress above, and the footnote below."""

    content: Content
    width: float
    margin: float
    large: Font
    small: Font

    @property
    def room(self) -> float:
        return self.width - 2 * self.margin

    @property
    def above(self) -> float:
        bar = self.margin if self.content.view.progress.is_measured else 0
        return self.margin + self.large.leading + len(self._subtitle) * self.small.leading + bar + self.margin / 2

    @property
    def below(self) -> float:
        return self.margin + len(self._footnote) * self.small.leading

    @property
    def _subtitle(self) -> list[str]:
        """The milestone and the counts, on one line where they fit."""
        milestone, standing = self.content.milestone, self.content.standing
        room = self.room - self.small.width(f" · {standing}")
        if milestone and room >= min(self.small.width(milestone), self.room / 3):
            return [f"{self.small.fit(milestone, room)} · {standing}"]
        return [*self.small.wrap(milestone, self.room, 1), *self.small.wrap(standing, self.room, 2)]

    @property
    def _footnote(self) -> list[str]:
        return self.small.wrap(self.content.footnote, self.room, 2)

    def draw(self, canvas: Canvas, height: float) -> None:
        content, left, top = self.content, self.margin + 2, self.margin - 2
        name = self.large.fit(content.name, self.room - self.large.width(f"  {content.view.progress.figure} "))
        canvas.text(name, left, top, self.large, "text")
        if content.view.progress.figure:
            canvas.text(content.view.progress.figure, self.width - left, top, self.large, "text", ends_there=True)
        top += self.large.leading
        for line in self._subtitle:
            canvas.text(line, left, top, self.small, "soft")
            top += self.small.leading
        if content.view.progress.is_measured:
            thickness, share = self.margin * 0.4, content.view.progress.bar_percent / 100
            canvas.bar(left, top + thickness, self.room - 4, thickness, share, "done")
        top = height - self.below + self.margin / 2
        for index, line in enumerate(self._footnote):
            canvas.text(line, left, top + index * self.small.leading, self.small, "soft")


def picture(board: Board) -> str:
    """The SVG. The same board gives the same bytes."""
    content = Content(board)
    wide = _Sheet(content, WIDTH, 16, Font(20, 28, True), Font(13.5, 20))
    narrow = _Sheet(content, WIDTH / _PHONE_SCALE, 8, Font(14, 19, True), Font(11, 15))
    rows = Rows(content.piles, narrow.room)
    phone_height = (narrow.above + rows.least_height + narrow.below) * _PHONE_SCALE
    columns = Columns(content.piles, wide.room, max(0, phone_height - wide.above - wide.below))
    height = math.ceil(wide.above + columns.height + wide.below)

    canvas = Canvas.document(WIDTH, height, content.title)
    canvas.add("desc", content.summary)
    canvas.add("style", _STYLE)
    canvas.panel(WIDTH, height, "page", 12)
    page = canvas.add("g", id="columns")
    phone = canvas.add("g", id="rows", display="none", transform=f"scale({_PHONE_SCALE})")
    for sheet, cards, layer, own_height in (
        (wide, columns, page, height),
        (narrow, rows, phone, height / _PHONE_SCALE),
    ):
        sheet.draw(layer, own_height)
        cards.draw(layer, sheet.margin, sheet.above, own_height - sheet.above - sheet.below)
    return canvas.svg()
