"""The board's progress as a badge, in the size and shape of those that READMEs have in a row."""

from __future__ import annotations

import math

from flowboard.model import Board, Milestone
from renderers.picture.canvas import COLOURS, Canvas, Ink
from renderers.picture.content import Content
from renderers.picture.lettering import Font
from renderers.public import unverified
from renderers.text import counted, fit, plain
from renderers.wording.progress import MORE_MAY_BE_OPEN

_LABEL = "roadmap"
_FONT, _HEIGHT, _PADDING = Font(11.5, 20), 20, 6
_LABEL_GROUND = "#40454d"


def badge(board: Board) -> str:
    """The SVG. It has no figure where the board cannot vouch for one."""
    message, ink = _message(board)
    left, right = (math.ceil(_FONT.width(text)) + 2 * _PADDING for text in (_LABEL, message))
    canvas = Canvas.document(left + right, _HEIGHT, f"{_LABEL}: {message}")
    colour = COLOURS[ink][0]
    canvas.add("rect", width=left + right, height=_HEIGHT, rx=3, fill=_LABEL_GROUND)
    canvas.add("path", d=f"M{left} 0h{right - 3}q3 0 3 3v{_HEIGHT - 6}q0 3-3 3H{left}z", fill=colour)
    for text, start, width in ((_LABEL, 0, left), (message, left, right)):
        place = {"x": start + _PADDING, "y": 14, "textLength": width - 2 * _PADDING}
        canvas.add("text", text, None, fill="#ffffff", font_size=_FONT.size, lengthAdjust="spacingAndGlyphs", **place)
    return canvas.svg()


def _message(board: Board) -> tuple[str, Ink]:
    content = Content(board)
    view, count = content.view, len(content.view.phases)
    if not count:
        return "between milestones" if content.piles else "nothing listed", "todo"
    if not view.progress.is_measured:
        return counted(count, view.card_noun), "todo"
    if not view.progress.figure:
        return f"{count} done, {MORE_MAY_BE_OPEN}", "todo"
    text = f"about {view.progress.figure}" if content.guess else view.progress.figure
    if board.milestone:
        text = f"{fit(plain(Milestone(id=board.milestone.id).label), 20)} · {text}"
    if view.progress.percent < 100:
        return text, "doing"
    to_verify = unverified(view.phases)
    return (f"{text}, {to_verify} unverified", "doing") if to_verify else (text, "done")
