"""Markdown tables as people write them, with pipes inside a cell, and set so that none is wider than its drawer."""

from __future__ import annotations

import re
from collections.abc import Sequence

from markdown_it.token import Token

LONGEST_WORD = 18
# In letters: what a cell's border and padding take, and the room for a table on a phone and in the widest drawer.
_AROUND_A_CELL = 3
_ON_A_PHONE = 42
_IN_THE_DRAWER = 100

_RULE = re.compile(r"(?=.*\|)[\s>]*+\|?[ :]*+-++[ :]*+(?:\|[ :]*+-++[ :]*+)*+\|?\s*")
_PIPE = re.compile(r"(?<!\\)\|")
_CODE = re.compile(r"(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)")


def width_from(line: str, width: int) -> int:
    """How many columns the table has once this line is passed: 0 outside a table."""
    if not line.strip():
        return 0
    return width or (len(re.findall("-+", line)) if _RULE.fullmatch(line) else 0)


def whole_row(line: str, width: int) -> str:
    """A row with no more cells than its table, since a parser drops the rest.

    Pipes inside code are taken for text first, and then those past the last column.
    """
    if not width or len(_dividers(line)) < width:
        return line
    line = _CODE.sub(lambda code: _PIPE.sub(r"\\|", code[0]), line)
    surplus = set(_dividers(line)[width - 1 :])
    return _PIPE.sub(lambda pipe: r"\|" if pipe.start() in surplus else "|", line)


def fit_tables(tokens: Sequence[Token]) -> None:
    """Mark each table with where it is too wide for columns, and each cell with what it needs to stand alone."""
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            table, headings, widths = token, list[str](), dict[int, int]()
        elif token.type == "tr_open":
            column = 0
        elif token.type in ("th_open", "td_open"):
            text = "".join(part.content for part in tokens[at + 1].children or ())
            longest = max(map(len, text.split()), default=0)
            if longest > LONGEST_WORD:
                token.attrs["class"] = "long"
            if token.type == "th_open":
                headings.append(text[:60])
            else:
                token.attrs["data-heading"] = headings[column]
            widths[column] = max(widths.get(column, 0), min(longest, LONGEST_WORD) + _AROUND_A_CELL)
            column += 1
        elif token.type == "table_close" and sum(widths.values()) > _ON_A_PHONE:
            table.attrs["class"] = "wider" if sum(widths.values()) > _IN_THE_DRAWER else "wide"


def _dividers(line: str) -> list[int]:
    """Where the pipes between cells are, without the two that frame the row."""
    frame = len(line) - len(line.lstrip("> \t")), len(line.rstrip()) - 1
    return [pipe.start() for pipe in _PIPE.finditer(line) if pipe.start() not in frame]
