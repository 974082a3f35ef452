"""All that is written under a card, as plain text and links: its description, and what its tasks add."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterable
from typing import NamedTuple

from flowboard.checklists.titles import tidy
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.inline import read_inline
from flowboard.markdown.tree import Node
from flowboard.model import Link
from flowboard.patterns import verbose

_SHORT_CELL = 40
_IS_UNFINISHED = verbose(r"[^.!?:。！？：]$")
_OPENS_FIELD = verbose(r"\W* [\w ]{1,24} [*_]* : | \*\*")


class Written(NamedTuple):
    """Lines of plain text, and the links among them."""

    lines: list[str]
    links: list[Link]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def distinct_links(self) -> tuple[Link, ...]:
        """The first link to each address."""
        firsts: dict[str, Link] = {}
        for link in self.links:
            firsts.setdefault(link.url, link)
        return tuple(firsts.values())


class Describer:
    """Turns the nodes of one file into text. It passes over those that are `apart`, such as other cards."""

    def __init__(self, sections: Sections, apart: Collection[Node]) -> None:
        self.marks, self._definitions, self._apart = sections.marks, sections.tree.definitions, apart
        self._tree = sections.tree

    def of(self, nodes: Iterable[Node], told: Collection[Node] = ()) -> Written:
        """Some nodes with all that is under them, but for those that the card has `told` of in another way."""
        written = Written([], [])
        self._add(written, nodes, told, depth=0)
        return written

    def code_under(self, node: Node) -> str:
        """The code under a node, as it is written."""
        numbers = (number for number in range(node.line + 1, node.last_line + 1) if number in self._tree.code)
        return textwrap.dedent("\n".join(self._tree.lines[number - 1] for number in numbers))

    def links_in(self, node: Node) -> tuple[Link, ...]:
        """The links on a node's own line."""
        return read_inline(node.content, self._definitions).links if re.search(r"[\[<]|://", node.content) else ()

    def cells(self, row: Node, told: Collection[int]) -> list[str]:
        """The cells of a row, but for the columns that have been `told` of. The short ones share the last line."""
        said = []
        for index, cell in enumerate(row.cells):
            text, links, *_ = read_inline(cell.text, self._definitions)
            is_only_a_link = [link.text for link in links] == [text]
            if index not in told and re.search(r"[^\s—–-]", text) and not is_only_a_link:
                header = row.headers[index] if index < len(row.headers) else ""
                said.append(f"{header}: {text}" if re.search(r"\w", header) else text)
        short = " · ".join(text for text in said if len(text) <= _SHORT_CELL)
        return [*(text for text in said if len(text) > _SHORT_CELL), *filter(None, [short])]

    def _add(self, written: Written, nodes: Iterable[Node], told: Collection[Node], depth: int) -> None:
        previous = None
        for node in nodes:
            if node in self._apart or node in told:
                continue
            said = read_inline(_markdown_of(node), self._definitions)
            inner = Written([], list(said.links))
            self._add(
                inner, (child for child in node.children if child not in _wrapped(node)), told, _depth(node, depth)
            )
            written.links.extend(inner.links)
            only_holds_tasks = node.children and not inner.lines and _holds_any(node, told)
            if said.text and not only_holds_tasks:
                _add_line(written.lines, node, said.text, depth, _goes_on(previous, node))
                previous = node
            written.lines.extend(inner.lines)


def _markdown_of(node: Node) -> str:
    if node.kind == "row":
        return " · ".join(cell.text for cell in node.cells if cell.text)
    return " ".join(each.content for each in (node, *_wrapped(node)))


def _wrapped(node: Node) -> list[Node]:
    """The text that goes on from an item's line."""
    if node.kind not in ("item", "text") or not node.children:
        return []
    first = node.children[0]
    return [first] if first.line <= node.line + 1 and _goes_on(node, first) and not first.children else []


def _goes_on(previous: Node | None, node: Node) -> bool:
    """Whether a line of text is the rest of the sentence above it."""
    if not previous or node.kind != "text" or previous.kind not in ("text", "item"):
        return False
    is_next_line = node.line <= previous.last_line + 1 and (previous.kind == "text" or node.parent is previous)
    return is_next_line and bool(_IS_UNFINISHED.search(previous.content)) and not _OPENS_FIELD.match(node.content)


def _depth(node: Node, depth: int) -> int:
    return depth + 1 if node.kind == "item" else depth


def _holds_any(node: Node, told: Collection[Node]) -> bool:
    return any(below in told for below in node.below())


def _add_line(lines: list[str], node: Node, text: str, depth: int, goes_on: bool) -> None:
    if goes_on:
        lines[-1] += f" {text}"
    elif node.kind in ("item", "row"):
        lines.append(f"{'  ' * depth}- {text}")
    elif node.kind == "heading":
        lines.append(f"{tidy(text)}:" if node.children else text)
    else:
        lines.append(f"{'  ' * depth}{text}")
