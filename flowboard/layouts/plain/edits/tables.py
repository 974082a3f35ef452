"""Writing in a table, so that columns which were in line stay so."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from flowboard.files.encoding import Span
from flowboard.layouts.plain.edits.draft import Draft
from flowboard.markdown.tree import Node

_PIPE = re.compile(r"(?<!\\)\|")


def rows_beside(row: Node) -> list[Node]:
    """The rows of its table."""
    return [node for node in row.parent.children if node.headers is row.headers] if row.parent else [row]


def head_of(row: Node, lines: list[str]) -> list[str]:
    """The two lines above the rows of its table."""
    first = rows_beside(row)[0].line
    return lines[max(first - 3, 0) : first - 1]


def write_in_line(draft: Draft, row: Node, changes: Sequence[tuple[Span, str]]) -> None:
    """Make changes in a line, or in one cell of a row. In a padded table, the spaces after it give way or make up."""
    for span, text in changes:
        draft.replace(span, text)
    if not changes or row.kind != "row" or not _is_padded(row, draft.lines):
        return
    growth = sum(_width(text) - _width(row.text[span.start : span.end]) for span, text in changes)
    last = max(span.end for span, _ in changes)
    if padding := re.compile(r" *(?= \|)").search(row.text, last):
        draft.replace(Span(row.line, *padding.span()), " " * max(len(padding[0]) - growth, 0))


def row_like(model: Node, cells: list[str], lines: list[str]) -> str:
    """A row of these cells, with the pipes and the padding of another."""
    line = lines[model.line - 1]
    gap = " " if re.search(r"\| | \|", line) else ""
    widths = _widths(line) if _is_padded(model, lines) else []
    padded = []
    for index, cell in enumerate(cells):
        room = widths[index] - 2 * len(gap) if index < len(widths) else 0
        padded.append(cell + " " * (room - _width(cell)))
    inner = f"{gap}|{gap}".join(padded)
    has_edges = line.lstrip().startswith("|") or not cells[0]
    return f"{line[: len(line) - len(line.lstrip())]}|{gap}{inner}{gap}|" if has_edges else inner.rstrip()


def blank_in(model: Node, column: int) -> str:
    """What the table has for nothing, in this column or else in any."""
    rows = rows_beside(model)[:200]
    own = [row.cells[column].text for row in rows if column < len(row.cells)]
    for texts in (own, [cell.text for row in rows for cell in row.cells]):
        if blanks := Counter(text for text in texts if text in ("", "-", "—", "–")):
            return blanks.most_common(1)[0][0]
    return ""


def _is_padded(row: Node, lines: list[str]) -> bool:
    """Whether spaces keep its first cells as wide as those of the line above."""
    own, above = lines[row.line - 1], lines[row.line - 2]
    return "  " in own + "".join(head_of(row, lines)[:1]) and _widths(above)[:2] == _widths(own)[:2]


def _widths(line: str) -> list[int]:
    return [_width(cell) for cell in _PIPE.split(line.strip().strip("|"))]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(int(wcswidth(text)), 0)
