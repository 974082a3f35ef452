"""The lines of a plain roadmap that are not work: legends, contents, criteria, and what is set aside."""

from __future__ import annotations

import re

from flowboard.checklists.marks import Marks
from flowboard.checklists.units import unit_of
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words import headings

_SET_ASIDE = verbose(headings.SET_ASIDE, re.IGNORECASE)
_CRITERIA = verbose(headings.CRITERIA, re.IGNORECASE)
_CONTENTS = verbose(headings.CONTENTS, re.IGNORECASE)
_LINK_WITHIN = verbose(r"\W{0,6} \[ [^\[\]]{1,300} \] \(\#[^()]{0,300}\) \W{0,6}  # [Phase 1](#phase-1)")


def is_legend_or_contents(node: Node, marks: Marks) -> bool:
    """Whether it belongs to a legend or a table of contents."""
    if node in marks.legend.nodes or (node.kind == "item" and not node.box and _LINK_WITHIN.fullmatch(node.content)):
        return True
    return node.kind == "item" and not node.box and bool(_CONTENTS.match(section_of(node).content))


def is_criterion(node: Node, card: Node | None = None) -> bool:
    """Whether it says when something will count as done. Only the headings below `card` are looked at."""
    for above in (node, *node.above()):
        if above is card:
            break
        opening = words(above.content[:60]).partition(":")[0]
        if (above is not node or ":" in node.content[:40]) and len(opening) < 40 and _CRITERIA.search(opening):
            return True
    return False


def set_aside_by(node: Node) -> Node | None:
    """The heading of ideas or non-goals that it is, or lies under."""
    for above in (node, *node.above()):
        if above.kind in ("heading", "label") and above.level > 1 and len(above.content) < 200:
            title = words(above.content).partition("(")[0]
            if len(title.split()) < 9 and _SET_ASIDE.search(title) and not unit_of(above):
                return above
    return None


def section_of(node: Node) -> Node:
    """The nearest heading above it, or the root."""
    return next((above for above in node.above() if above.kind in ("heading", "root")), node)
