"""What a card says, apart from the shape that it is written in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Content(NamedTuple):
    """What a card says, as Markdown: its number's `name`, its title, a `remark` of one line, and the lines under it.

    `cells` are those that it had as a row, by their headers.
    """

    title: str
    name: str = ""
    remark: str = ""
    body: Sequence[str] = ()
    cells: Mapping[str, str] = {}
