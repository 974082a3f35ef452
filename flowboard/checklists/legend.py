"""A file's legend: what it says that its own icons and boxes mean."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.checklists.dialect import DIALECT
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words import headings
from flowboard.words.boxes import box_state
from flowboard.words.fields import opening_status
from flowboard.words.icons import ANY_ICON
from flowboard.words.states import State, unplanned

_MOST_LINES_SEARCHED = 1000
_IS_LEGEND = verbose(headings.LEGEND, re.IGNORECASE)
_DEFINITION = verbose(
    rf"""(?P<sign> {ANY_ICON} | \[[ xX~/>!?-]\] ) [\s`*_|=:—–-]*+      # 🟡 =
    (?P<meaning> [^\W\d_] [\w '’-]{{0,60}} )                          # partly done
    """
)


class Legend:
    """What a file says that its own icons and boxes mean, and the lines on which it says so."""

    def __init__(self, tree: Tree) -> None:
        self.meanings: dict[str, State] = {}
        self.nodes: set[Node] = set()
        for parent in (tree.root, *tree.nodes):
            for node in _definitions_under(parent, tree.lines):
                self._learn(node)

    def of_icon(self, icon: str) -> State | None:
        """What the file says that an icon means, if it says."""
        return self.meanings.get(icon.rstrip("\ufe0f"))

    def of_box(self, sign: str) -> State:
        """What a box holding this sign means. An empty box and a ticked one mean the same in every file."""
        defined = None if sign in ("", " ", "x", "X") else self.meanings.get(f"[{sign}]")
        return defined or box_state(sign)

    def _learn(self, node: Node) -> None:
        self.nodes.add(node)
        for found in _DEFINITION.finditer(node.text):
            if (state := _meaning(found["meaning"])) != "unknown":
                self.meanings.setdefault(found["sign"].rstrip("\ufe0f"), state)


def _definitions_under(parent: Node, lines: list[str]) -> Iterator[Node]:
    """The lines that define signs: under a heading such as "Legend", several on one line, or a list of only that."""
    is_legend = parent.kind != "root" and len(parent.content) < 40 and _IS_LEGEND.search(words(parent.content))
    for node in parent.children:
        if (
            (is_legend and node.kind != "heading" and not _is_work(node))
            or _defines_several(node)
            or _has_meanings(node)
        ):
            yield node
    bare = [node for node in parent.children if _is_bare_definition(node, lines)]
    are_all_different = len({node.text.strip() for node in bare}) == len(bare)
    if len(bare) > 1 and are_all_different:
        yield from bare


def _meaning(text: str) -> State:
    """The status in a legend's explanation, which may run on: "done with known limits"."""
    said = text.split()
    states = (opening_status(" ".join(said[:count]), DIALECT).state for count in (3, 2, 1))
    return unplanned(next((state for state in states if state != "unknown"), "unknown"))


def _has_meanings(node: Node) -> bool:
    return any(header.lower() == "meaning" for header in node.headers[:3])


def _is_work(node: Node) -> bool:
    """Whether a box below a legend's heading is a task, as it is where no other heading follows."""
    if not node.box or node.box.sign not in " xX":
        return False
    return _meaning(words(node.content).strip("=:—–- ")) == "unknown"


def _is_bare_definition(node: Node, lines: list[str]) -> bool:
    """Whether it is a sign and its status. With more words it is work, unless it is an icon that others use."""
    if node.kind not in ("item", "row") or len(node.text) > 80 or node.children:
        return False
    found = _DEFINITION.search(node.text)
    if not found or re.search(r"\w", node.text[: found.start()]):
        return False
    meaning = found["meaning"].strip()
    end = opening_status(meaning, DIALECT).words[1]
    if not end or re.fullmatch(headings.SUBJECTS, meaning, re.IGNORECASE):
        return False
    if not re.search(r"\w", node.text[found.start("meaning") + end :]):
        return True
    return not node.box and _is_used_otherwise(found["sign"], meaning[:end], lines[:_MOST_LINES_SEARCHED])


def _is_used_otherwise(sign: str, status: str, lines: list[str]) -> bool:
    """Whether a sign also stands without the words of its status."""
    return any(sign.rstrip("\ufe0f") in line and status not in line for line in lines)


def _defines_several(node: Node) -> bool:
    if node.kind in ("heading", "row") or (node.text.isascii() and node.text.count("[") < 2):
        return False
    meanings = (_meaning(found["meaning"]) for found in _DEFINITION.finditer(node.text))
    states = [state for state in meanings if state != "unknown"]
    if states and _IS_LEGEND.search(node.text[:30]):
        return True
    return len(set(states)) > (2 if node.kind == "item" else 1)
