"""Moving a card, with what belongs to it, from one section to another."""

from __future__ import annotations

import re

from flowboard.checklists.marks import CardMark
from flowboard.files.encoding import Source
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.splice import Splice
from flowboard.markdown.tree import Node, Tree
from flowboard.model import COLUMNS, Column
from flowboard.words.states import column_of

_BULLET = re.compile(r"[-+*] ")
_ORDINAL = re.compile(r"^\d{1,9}(?=[.)] )")


def section_for(reading: PlainReading, card: CardLine, column: Column) -> Node | None:
    """The section that holds a column's cards: the first beside the card's own, and else the first of all."""
    fitting = [node for node, mark in status_sections(reading).items() if mark.state == column]
    beside = {group.parent for group in card.within.groups}
    return next((node for node in fitting if node.parent in beside), next(iter(fitting), None))


def status_sections(reading: PlainReading) -> dict[Node, CardMark]:
    """The groups whose heading is a status, less those inside another."""
    sections = reading.sections
    found: dict[Node, CardMark] = {}
    for node in reading.groups:
        mark = sections.status(node) if sections.kind(node) == "status" or sections.comments.of(node).column else None
        if mark and found.keys().isdisjoint(node.above()):
            found[node] = mark
    return found


def carried(reading: PlainReading, source: Source, card: Node, section: Node) -> bytes | None:
    """`source` with the card at the end of a section. None where it cannot go there, as a row with no table."""
    others = (other.node for other in reading.arrangement.cards)
    peers = [other for other in others if other.kind == card.kind and section in other.above() and other is not card]
    peers = [other for other in peers if other.parent is section] or peers
    has_its_table = bool(peers) and peers[-1].headers == card.headers
    if card.parent is section or (card.kind == "row" and not has_its_table):
        return None
    splice = Splice(source)
    splice.insert(*_place_in(section, peers, card, _lifted(splice, card), reading.sections.tree))
    return splice.saved()


def carried_to_new(reading: PlainReading, source: Source, card: CardLine, column: Column, title: str) -> bytes | None:
    """`source` with the card in a new section for the column, among those like its own."""
    if card.node.kind == "row":
        return None
    splice = Splice(source)
    after, heading = _new_section(reading, card, column, title)
    splice.insert(after, ["", heading, "", *_lifted(splice, card.node), ""])
    return splice.saved()


def _lifted(splice: Splice, card: Node) -> list[str]:
    first, *rest = splice.cut(card.line, card.last_line)
    return [_renumbered(first, 1), *rest]


def _place_in(section: Node, peers: list[Node], card: Node, block: list[str], tree: Tree) -> tuple[int, list[str]]:
    """The line after which the card goes, and its lines as they are written there."""
    if card.kind == "heading":
        level = peers[-1].level if peers else max(card.level, section.level + 1)
        return section.last_line, ["", *_at_level(level, card, block, tree), ""]
    if not peers or card.kind in ("label", "text"):
        return peers[-1].last_line if peers else _end_of_own_text(section, tree), ["", *block, ""]
    last = peers[-1]
    block = [_marked_like(last, block[0]), *block[1:]]
    is_loose = len(peers) > 1 and not tree.lines[last.line - 2].strip()
    return last.last_line, ["", *block] if is_loose else block


def _at_level(level: int, card: Node, block: list[str], tree: Tree) -> list[str]:
    """A card's lines with its heading at this level, and those under it moved along."""
    kinds = tree.kinds[card.line - 1 :]
    shift = level - card.level
    return [_shifted(line, shift) if kind == "heading" else line for line, kind in zip(block, kinds, strict=False)]


def _end_of_own_text(section: Node, tree: Tree) -> int:
    """A section's last line before any sub-heading."""
    for child in section.children:
        if child.kind == "heading":
            return tree.trimmed(section.line, child.line - 1)
    return section.last_line


def _marked_like(previous: Node, line: str) -> str:
    """An item's first line with the bullet of the item before it, or with the next number."""
    bullet = _BULLET.match(previous.text)
    if bullet and _BULLET.match(line):
        return bullet[0] + line[2:]
    number = _ORDINAL.match(previous.text)
    return _renumbered(line, int(number[0]) + 1) if number else line


def _new_section(reading: PlainReading, card: CardLine, column: Column, title: str) -> tuple[int, str]:
    """Where a missing section goes, keeping the file's direction from To-Do to Done or back, and its heading."""
    statuses = status_sections(reading)
    own = next(group for group in card.within.groups if group in statuses)
    beside = {node: mark for node, mark in statuses.items() if node.parent is own.parent and node.kind == own.kind}
    ranks = {node: COLUMNS.index(column_of(mark.state)) for node, mark in beside.items()}
    nodes = list(ranks)
    wanted = COLUMNS.index(column)
    direction = -1 if ranks[nodes[0]] > ranks[nodes[-1]] else 1
    following = next((node for node in nodes if (ranks[node] - wanted) * direction > 0), None)
    heading = f"{'#' * nodes[0].level} {title}" if nodes[0].kind == "heading" else f"**{title}**"
    return following.line - 1 if following else nodes[-1].last_line, heading


def _renumbered(line: str, number: int) -> str:
    """A numbered item in its new place, unless another width would move its text away from what is under it."""
    return _ORDINAL.sub(lambda old: str(number) if len(str(number)) == len(old[0]) else old[0], line)


def _shifted(heading: str, by: int) -> str:
    return re.sub(r"#+", lambda hashes: "#" * min(max(len(hashes[0]) + by, 1), 6), heading, count=1)
