"""A card as the lines that name it."""

from __future__ import annotations

from dataclasses import dataclass, field

from flowboard.checklists.units import Unit
from flowboard.markdown.tree import Node


@dataclass(eq=False)
class CardLine:
    """Where a card stands in the file: its own line, and the `twins` that name it again, as an overview table does.

    `titled` is the twin that has its title, where its own line is only "Phase 2 checklist".
    """

    node: Node
    unit: Unit | None = None
    twins: list[Node] = field(default_factory=list)
    titled: Node | None = None
