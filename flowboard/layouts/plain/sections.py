"""Moving a card, with what belongs to it, from one status section to another."""

from __future__ import annotations

import re

from flowboard.files.encoding import Source
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.splice import Splice
from flowboard.markdown.tree import Node, Tree
from flowboard.model import COLUMNS, Column
from flowboard.words.states import column_of

_ORDINAL = re.compile(r"^\d{1,9}(?=[.)] )")


def carried(reading: PlainReading, source: Source, card: Node, column: Column, title: str) -> bytes | None:
    """`source` with the card at the end of the column's section, which is added as `title` if there is none.

    None where the card cannot go there, as a table row with no table to take it.
    """
    section = next((node for node, mark in reading.arrangement.sections.items() if mark.state == column), None)
    others = (other.node for other in reading.arrangement.cards)
    peers = [other for other in others if section and other.kind == card.kind and section in other.above()]
    has_its_table = bool(peers) and peers[-1].headers == card.headers
    if (section and section in card.above()) or (card.kind == "row" and not has_its_table):
        return None
    splice = Splice(source)
    first, *rest = splice.cut(card.line, card.last_line)
    block = [_renumbered(first, 1), *rest]
    if section:
        splice.insert(*_place_in(section, peers, card, block, reading.tree))
    else:
        after, heading = _new_section(reading, column, title)
        splice.insert(after, ["", heading, "", *block, ""])
    return splice.saved()


def _place_in(section: Node, peers: list[Node], card: Node, block: list[str], tree: Tree) -> tuple[int, list[str]]:
    """The line after which the card goes, and its lines as they are written there."""
    if card.kind == "heading":
        shift = (peers[-1].level if peers else max(card.level, section.level + 1)) - card.level
        kinds = tree.kinds[card.line - 1 :]
        block = [_shifted(line, shift) if kind == "heading" else line for line, kind in zip(block, kinds, strict=False)]
        return section.last_line, ["", *block, ""]
    if not peers:
        inner = next((node.line for node in section.children if node.kind == "heading"), None)
        return tree.trimmed(section.line, inner - 1) if inner else section.last_line, ["", *block, ""]
    marker = re.match(r"[-+*] ", peers[-1].text)
    if marker and re.match(r"[-+*] ", block[0]):
        block = [marker[0] + block[0][2:], *block[1:]]
    elif number := _ORDINAL.match(peers[-1].text):
        block = [_renumbered(block[0], int(number[0]) + 1), *block[1:]]
    is_loose = len(peers) > 1 and not tree.lines[peers[-1].line - 2].strip()
    return peers[-1].last_line, ["", *block] if is_loose else block


def _new_section(reading: PlainReading, column: Column, title: str) -> tuple[int, str]:
    """Where a missing section goes, keeping the file's direction from To-Do to Done or back, and its heading."""
    ranks = {node: COLUMNS.index(column_of(mark.state)) for node, mark in reading.arrangement.sections.items()}
    nodes, wanted = list(ranks), COLUMNS.index(column)
    direction = -1 if ranks[nodes[0]] > ranks[nodes[-1]] else 1
    following = next((node for node in nodes if (ranks[node] - wanted) * direction > 0), None)
    heading = f"{'#' * nodes[0].level} {title}" if nodes[0].kind == "heading" else f"**{title}**"
    return following.line - 1 if following else nodes[-1].last_line, heading


def _renumbered(line: str, number: int) -> str:
    """A numbered item in its new place, unless another width would move its text away from what is under it."""
    return _ORDINAL.sub(lambda old: str(number) if len(str(number)) == len(old[0]) else old[0], line)


def _shifted(heading: str, by: int) -> str:
    return re.sub(r"#+", lambda hashes: "#" * min(max(len(hashes[0]) + by, 1), 6), heading, count=1)
