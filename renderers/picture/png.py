"""The picture as a PNG, for places that show no SVG."""

from __future__ import annotations

from flowboard.errors import StickiesError
from flowboard.model import Board
from renderers.picture.board import picture
from renderers.picture.canvas import Canvas
from renderers.picture.lettering import Font


class NoPng(StickiesError):
    """This machine cannot draw one."""


def png(board: Board) -> bytes:
    """The columns in light colours and this machine's fonts, at twice the usual resolution."""
    if _drawn(_sample("A")) == _drawn(_sample("")):
        raise NoPng("This machine has no font to draw the picture with.", "Install one, such as Liberation Sans.")
    return _drawn(picture(board))


def _sample(text: str) -> str:
    canvas = Canvas.document(20, 20, "")
    canvas.text(text, 0, 0, Font(16, 20), "text")
    return canvas.svg()


def _drawn(svg: str) -> bytes:
    try:
        import resvg_py
    except ImportError:
        raise NoPng(
            "A PNG of the picture needs this package's `png` extra.", 'Use `pipx install --force ".[png]"` in a clone.'
        ) from None
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=2))
