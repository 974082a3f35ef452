"""A text as one screenful, painted over the one before."""

from __future__ import annotations

import click
from wcwidth import wrap

from renderers.text import cells, counted, fit


def frame(text: str, width: int, height: int) -> str:
    """The escape sequences that paint it. Long lines are wrapped, and the last row counts those that do not fit."""
    rows = [row for line in text.splitlines() for row in _rows(line, width)]
    if len(rows) > height:
        rows[height - 1 :] = [fit(f"+{counted(len(rows) - height + 1, 'more line')}", width)]
    rows += [""] * (height - len(rows))
    return "".join(f"\x1b[{number};1H\x1b[2K{row}" for number, row in enumerate(rows, 1))


def _rows(line: str, width: int) -> list[str]:
    return [line] if cells(click.unstyle(line)) <= width else wrap(line, max(2, width))
