"""The cells of a table's row, each with its span."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from flowboard.files.encoding import Span

MOST_CELLS = 100

_PIPE = re.compile(r"(?<!\\)\|")


class Cell(NamedTuple):
    """A cell's text without its padding, and where it stands."""

    text: str
    span: Span


def split_row(text: str, line: int) -> list[Cell]:
    """The cells of a row without their padding. An empty cell's span sits just inside its first space."""
    edges = [-1, *(pipe.start() for pipe in islice(_PIPE.finditer(text), MOST_CELLS)), len(text)]
    cells = []
    for left, right in pairwise(edges):
        raw = text[left + 1 : right]
        content = raw.strip()
        start = left + 1 + (len(raw) - len(raw.lstrip()) if content else min(1, len(raw)))
        cells.append(Cell(content, Span(line, start, start + len(content))))
    if not cells[0].text:
        del cells[0]
    if cells and not cells[-1].text:
        del cells[-1]
    return cells
