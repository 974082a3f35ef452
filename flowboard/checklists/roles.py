"""The lines of a plain roadmap that are not work: legends, contents, criteria, and what is set aside."""

from __future__ import annotations

import re
from functools import lru_cache

from flowboard.checklists.marks import Marks
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words import headings

_SET_ASIDE = verbose(headings.SET_ASIDE, re.IGNORECASE)
_CRITERIA = verbose(headings.CRITERIA, re.IGNORECASE)
_LEGEND = verbose(headings.LEGEND, re.IGNORECASE)
_CONTENTS = verbose(headings.CONTENTS, re.IGNORECASE)
_LINK_WITHIN = verbose(r"\W{0,6} \[ [^\[\]]{1,300} \] \(\#[^()]{0,300}\) \W{0,6}  # [Phase 1](#phase-1)")


def is_legend_or_contents(node: Node, marks: Marks) -> bool:
    """Whether it belongs to a legend or a table of contents."""
    if node in marks.legend.nodes:
        return True
    if node.kind != "item" or node.box:
        return False
    section = section_of(node)
    if _LINK_WITHIN.fullmatch(node.content):
        return not marks.of_section(section)
    return bool(_CONTENTS.match(section.content))


def names_legend_or_contents(section: Node) -> bool:
    """Whether a heading is that of a legend or a table of contents."""
    title = words(section.content[:200])
    return bool(_CONTENTS.match(title) or (len(title) < 40 and _LEGEND.search(title)))


def is_criterion(node: Node, card: Node | None = None, *, by_name: bool = False) -> bool:
    """Whether it says when something will count as done. Only the headings below `card` are looked at.

    A line's own words count only before a colon, unless it is asked about `by_name`, as a heading is.
    """
    for above in (node, *node.above()):
        if above is card:
            break
        if (by_name or above is not node or ":" in node.content[:40]) and _names_criteria(above.content[:60]):
            return True
    return False


def sets_aside(section: Node) -> bool:
    """Whether a heading or label is one of ideas or non-goals."""
    title = words(section.content[:200]).partition("(")[0]
    return len(title.split()) < 9 and bool(_SET_ASIDE.search(title))


def section_of(node: Node) -> Node:
    """The nearest heading above it, or the root."""
    return next((above for above in node.above() if above.kind in ("heading", "root")), node)


@lru_cache(maxsize=1024)
def _names_criteria(markdown: str) -> bool:
    opening = words(markdown).partition(":")[0]
    return len(opening) < 40 and bool(_CRITERIA.search(opening))
