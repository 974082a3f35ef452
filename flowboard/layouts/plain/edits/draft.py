"""One attempt at a change to a plain roadmap: its edits, the blocks that go and come, and the lists' numbers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.files.encoding import Edit, Span
from flowboard.layouts.plain.edits.extents import Extents
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.splice import Splice
from flowboard.markdown.tree import Node
from flowboard.text import words
from flowboard.words.section_names import is_placeholder


class Spot(NamedTuple):
    """A place for a block: beside a `neighbour` or, with none, after a `line`, between an `opening` and an `ending`.

    It lies in `section`, unless that is yet to be written.
    """

    section: Node | None
    neighbour: Node | None = None
    is_before: bool = False
    line: int = 0
    opening: tuple[str, ...] = ()
    ending: tuple[str, ...] = ()


class Draft:
    """Changes to the file, in terms of its nodes. `lines` are those of the file as it is."""

    def __init__(self, reading: PlainReading, extents: Extents) -> None:
        self._reading, self._extents, self._tree = reading, extents, reading.sections.tree
        self._splice = Splice(reading.source)
        self.lines = self._splice.lines
        self._shifts: Counter[Node] = Counter()
        self._gone: set[Node] = set()

    def changes(self) -> ChangeSet:
        """The file before and after. Nothing more may then be done to the draft."""
        for item, shift in self._shifts.items():
            if shift and item not in self._gone:
                self._renumber(item, shift)
        if any("](#" in line for line in self.lines):
            self._follow_anchors()
        source = self._reading.source
        return (
            FileChange(source.name, source.data if self._reading.board.has_roadmap else None, self._splice.saved()),
        )

    def node_at(self, span: Span) -> Node | None:
        """The node in whose text a span lies."""
        nodes = self._tree.nodes
        on_its_line = nodes[bisect_left(nodes, span.line, key=_line) : bisect_right(nodes, span.line, key=_line)]
        return next((node for node in on_its_line if span.end <= len(node.text)), None)

    def replace(self, span: Span, text: str) -> None:
        """New text for a span of a node's text, which may have been wrapped over several lines."""
        first, last = (self._tree.page.locate(Span(span.line, at, at)) for at in (span.start, span.end))
        if first.line == last.line:
            self._splice.edit(Edit(Span(first.line, first.start, last.start), text))
            return
        rest = self.lines[last.line - 1][last.start :]
        self._splice.edit(Edit(Span(first.line, first.start, len(self.lines[first.line - 1])), text + rest))
        self._splice.cut(first.line + 1, last.line)

    def write(self, node: Node, at: int, text: str) -> None:
        """Put text into a node's line."""
        self.replace(Span(node.line, at, at), text)

    def write_below(self, line: int, lines: list[str]) -> None:
        """Add lines that go wherever this one does."""
        end = len(self.lines[line - 1])
        self._splice.edit(Edit(Span(line, end, end), "".join(f"\n{new}" for new in lines)))

    def take(self, node: Node) -> list[str]:
        """Cut a node's own lines out, with the rule that parts it from its neighbour. Returns them, edited."""
        first, last = self._extents.first_line(node), self._extents.last_line(node)
        block = self._splice.cut(first, last)
        above, below = self._rule_from(first - 1, -1), self._rule_from(last + 1, 1)
        is_last = node.parent is not None and node.parent.children[-1] is node
        is_first = not any(other.kind == node.kind and other.line < node.line for other in _siblings(node))
        if node.kind == "heading" and above and (below or is_last) and not (is_first and is_last):
            self._splice.cut(above, above)
        elif node.kind == "heading" and below and is_first and not is_last:
            self._splice.cut(below, below)
        self._gone.add(node)
        self._shifts.subtract(item for item in self._counted_with(node) if item.line > node.line)
        return block

    def put(self, spot: Spot, block: list[str], kind: str) -> None:
        """Add a block, set off as its neighbours are. A line that said that there is nothing here goes."""
        if spot.neighbour and spot.neighbour.kind == kind:
            self._put_beside(spot.neighbour, spot.is_before, block)
            return
        after = spot.line
        if spot.neighbour and spot.is_before:
            after = self._extents.first_line(spot.neighbour) - 1
        elif spot.neighbour:
            after = self._extents.last_line(spot.neighbour)
        elif spot.section and not spot.opening:
            for placeholder in filter(self._is_placeholder, spot.section.children):
                if placeholder.kind == kind:
                    self.replace(Span(placeholder.line, 0, len(placeholder.text)), "\n".join(block))
                    return
                self._splice.cut(placeholder.line, placeholder.last_line)
        self._splice.insert(after, ["", *spot.opening, *block, *spot.ending, ""])

    def ordinal_at(self, spot: Spot) -> int | None:
        """The number that an item gets there, in a list that counts."""
        item = spot.neighbour
        if not item or item not in self._counted_with(item):
            return None
        return (item.ordinal or 0) + self._shifts[item] + (not spot.is_before)

    def _follow_anchors(self) -> None:
        """A link to a heading whose words have changed must change too."""
        for heading in (node for node in self._tree.nodes if node.kind == "heading"):
            old, new = self.lines[heading.line - 1], self._splice.edited(heading.line)[0]
            if old.lstrip("#") == new.lstrip("#") or (link := f"](#{anchor_of(old)})") == f"](#{anchor_of(new)})":
                continue
            for number, line in enumerate(self.lines, 1):
                for found in re.finditer(re.escape(link), line):
                    self._splice.edit(Edit(Span(number, found.start() + 3, found.end() - 1), anchor_of(new)))

    def _put_beside(self, neighbour: Node, is_before: bool, block: list[str]) -> None:
        between = self._between(neighbour)
        counted = self._counted_with(neighbour)
        self._shifts.update(item for item in counted if item.line >= neighbour.line + (not is_before))
        gap = [""] if neighbour.kind in ("heading", "label") or between else []
        if is_before:
            self._splice.insert(self._extents.first_line(neighbour) - 1, [*gap, *block, *between])
        else:
            self._splice.insert(self._extents.last_line(neighbour), [*between, *block, *gap[: len(between)]])

    def _between(self, node: Node) -> list[str]:
        """The blank lines and the rule that stand between a node and the nearest of its kind."""
        pairs = [pair for pair in pairwise(_siblings(node)) if pair[0].kind == pair[1].kind == node.kind]
        if node.kind == "row":
            return []
        if not pairs:
            return [] if node.kind == "item" else [""]
        _, second = min(pairs, key=lambda pair: abs(pair[1].line - node.line))
        above = self._extents.first_line(second) - 1
        return self.lines[self._tree.trimmed(1, above) : above]

    def _rule_from(self, number: int, step: int) -> int | None:
        """The line of the rule that comes next, upwards or downwards, past blank lines."""
        while 0 < number <= len(self.lines) and not self.lines[number - 1].strip():
            number += step
        return number if 0 < number <= len(self.lines) and self._tree.kinds[number - 1] == "rule" else None

    def _counted_with(self, item: Node) -> list[Node]:
        """The items of its list, if that counts from its own 1. Other numbers, and those that are cited, are names."""
        if item.ordinal is None or self._reading.needs.cite_ordinals:
            return []
        runs = (list(run) for _, run in groupby(_siblings(item), lambda node: node.ordinal is None))
        run = next(run for run in runs if item in run)
        numbers = [node.ordinal for node in run]
        goes_on = next((node for node in self._tree.nodes if node.line > run[-1].last_line and node.ordinal), None)
        is_continued = goes_on is not None and goes_on.ordinal == len(run) + 1
        return run if numbers == list(range(1, len(run) + 1)) and not is_continued else []

    def _renumber(self, item: Node, shift: int) -> None:
        """What is under a number that has grown wider moves along, or it would fall out of the item."""
        found = re.search(r"(?P<number>\d+)", item.text)
        assert found
        number = str(int(found["number"]) + shift)
        self._splice.edit(Edit(Span(item.line, *found.span("number")), number))
        if len(number) > len(found["number"]):
            for below in range(item.line + 1, item.last_line + 1):
                if self.lines[below - 1].startswith(" "):
                    self._splice.edit(Edit(Span(below, 0, 0), " "))

    def _is_placeholder(self, node: Node) -> bool:
        return node.kind != "heading" and not node.children and says_nothing(node)


def anchor_of(heading: str) -> str:
    """The address that GitHub gives to a heading's line."""
    return re.sub(r"[^\w \ufe0f-]", "", words(heading.strip(" #")).lower()).replace(" ", "-")


def says_nothing(node: Node) -> bool:
    """Whether a line only holds the place of a list, as "Nothing yet" does."""
    text = words(node.content[:200])
    return bool(re.search(r"\w|^[-—…]$", text)) and is_placeholder(text)


def _siblings(node: Node) -> list[Node]:
    return node.parent.children if node.parent else []


def _line(node: Node) -> int:
    return node.line
