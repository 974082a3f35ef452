"""Markdown tables as people write them, with pipes inside a cell."""

from __future__ import annotations

import re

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


def _dividers(line: str) -> list[int]:
    """Where the pipes between cells are, without the two that frame the row."""
    frame = len(line) - len(line.lstrip("> \t")), len(line.rstrip()) - 1
    return [pipe.start() for pipe in _PIPE.finditer(line) if pipe.start() not in frame]
