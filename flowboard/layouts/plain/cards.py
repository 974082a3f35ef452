"""A card as the lines that name it, and the sections that it lies in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.checklists.units import Unit
from flowboard.markdown.tree import Node


class Within(NamedTuple):
    """What the sections above a line pass down to it.

    `groups` are those sections, outermost first, and `status` is that of the nearest that has one. In a part of the
    file that `is_plan`, a line needs no mark to be work.
    """

    groups: tuple[Node, ...] = ()
    status: CardMark | None = None
    is_plan: bool = False


@dataclass(eq=False)
class CardLine:
    """Where a card stands in the file: its own line, and the `twins` that name it again, as an overview table does."""

    node: Node
    within: Within
    unit: Unit | None = None
    twins: list[Node] = field(default_factory=list)
