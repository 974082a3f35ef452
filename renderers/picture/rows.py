"""The columns one below the other with a line for each card, as a phone shows them."""

from __future__ import annotations

from collections.abc import Sequence

from renderers.picture.canvas import Canvas, Ink
from renderers.picture.content import Card, Pile
from renderers.picture.lettering import Font

_NAME, _TITLE, _SMALL = Font(11.5, 18, True), Font(12, 18), Font(11, 18)
_LINE, _PADDING, _GAP, _GUTTER = 18, 4, 4, 63
# The columns from the top, with the lines that each is sure of.
_FEWEST_LINES = {"doing": 5, "todo": 3, "done": 2}
_LOOSEST, _WIDEST_GROUP = 1.5, 64


class Rows:
    def __init__(self, piles: Sequence[Pile], width: float) -> None:
        self._piles = [pile for column in _FEWEST_LINES for pile in piles if pile.column == column]
        self._width = width
        self._frames = len(piles) * (2 * _PADDING + _GAP) - _GAP
        self._fewest = [min(pile.size, _FEWEST_LINES[pile.column]) for pile in self._piles]
        self.least_height = max(0, self._frames + sum(self._fewest) * _LINE)

    def draw(self, canvas: Canvas, left: float, top: float, height: float) -> None:
        counts = self._line_counts(int((height - self._frames) / _LINE))
        step = min((height - self._frames) / max(1, sum(counts)), _LOOSEST * _LINE)
        for pile, count in zip(self._piles, counts, strict=True):
            own = count * step + 2 * _PADDING
            self._draw_pile(canvas.frame(left, top, self._width, own), pile, count, step)
            top += own + _GAP

    def _line_counts(self, room: int) -> list[int]:
        """How many lines each column gets. The open ones take turns, and Done has what is left."""
        counts = list(self._fewest)
        while sum(counts) < room:
            wanting = [at for at, pile in enumerate(self._piles) if counts[at] < len(pile.cards)]
            if not wanting:
                break
            counts[min(wanting, key=lambda at: (self._piles[at].column == "done", counts[at]))] += 1
        return counts

    def _draw_pile(self, canvas: Canvas, pile: Pile, count: int, step: float) -> None:
        canvas.box(0, 0, self._width, count * step + 2 * _PADDING, "well", 6)
        top = _PADDING + (step - _LINE) / 2
        canvas.text(pile.name, 8, top, _NAME, pile.column)
        for line, card in enumerate(pile.cards[:count]):
            self._draw_card(canvas, card, top + line * step)
        if hidden := pile.size - count:
            more = f"+{hidden} more" if hidden < 100 else f"+{hidden}"
            canvas.text(more, 8, top + (count - 1) * step, _SMALL, "soft")

    def _draw_card(self, canvas: Canvas, card: Card, top: float) -> None:
        right = self._width - 8
        group = card.group if _SMALL.width(card.group) <= _WIDEST_GROUP else ""
        facts = [group, f"{card.done}/{card.total}" if card.total else ""]
        tail = card.remark if card.is_blocked else " · ".join(filter(None, facts))
        ink: Ink = "blocked" if card.is_blocked else "soft"
        room = right - _GUTTER - (_SMALL.width(tail) + 8 if tail else 0)
        canvas.text(_TITLE.fit(card.title, room), _GUTTER, top, _TITLE, "text")
        if tail:
            canvas.text(tail, right, top, _SMALL, ink, ends_there=True)
