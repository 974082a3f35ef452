"""Moving a card, with what belongs to it, from one status section to another."""

from __future__ import annotations

import re

from flowboard.layouts.plain.columns import column_of
from flowboard.layouts.plain.reader import Reading
from flowboard.markdown.tree import Node, Tree
from flowboard.model import COLUMNS, Column

_ORDINAL = re.compile(r"^\d{1,9}(?=[.)] )")


def carried(reading: Reading, lines: list[str], card: Node, column: Column, title: str) -> list[str] | None:
    """The lines with the card at the end of the column's section, which is added as `title` if there is none.

    `lines` have no endings. None where the card cannot go there, as a table row with no table to take it.
    """
    tree, sections = reading.tree, reading.layout.sections
    fitting = [node for node, mark in sections.items() if mark.state == column]
    first, last = card.line, _last_line(card, tree)
    block = lines[first - 1 : last]
    block[0] = _renumbered(block[0], 1)
    if fitting and fitting[0] in card.above():
        return None
    if fitting:
        peers = [c.node for c in reading.layout.cards if c.node.kind == card.kind and fitting[0] in c.node.above()]
        if card.kind == "row" and not (peers and peers[-1].headers == card.headers):
            return None
        after, block = _place_in(fitting[0], peers, card, block, tree)
    elif card.kind == "row":
        return None
    else:
        after, heading = _new_section(reading, column, title)
        block = ["", heading, "", *block, ""]
    below = lines[after] if after < len(lines) else ""
    if block[0] == "" and (after == 0 or not lines[after - 1].strip()):
        block = block[1:]
    if block[-1] == "" and not below.strip():
        block = block[:-1]
    is_set_off = first > 1 and not lines[first - 2].strip() and not "".join(lines[last : last + 1]).strip()
    gone = range(first - is_set_off, last + 1)
    kept = [[] if number in gone else [line] for number, line in enumerate(lines, 1)]
    return [line for group in (*kept[:after], block, *kept[after:]) for line in group]


def _place_in(section: Node, peers: list[Node], card: Node, block: list[str], tree: Tree) -> tuple[int, list[str]]:
    """The line after which the card goes, and its lines as they are written there."""
    if card.kind == "heading":
        shift = (peers[-1].level if peers else max(card.level, section.level + 1)) - card.level
        kinds = tree.kinds[card.line - 1 :]
        block = [_shifted(line, shift) if kind == "heading" else line for line, kind in zip(block, kinds, strict=False)]
        return _last_line(section, tree), ["", *block, ""]
    if not peers:
        inner = next((node.line for node in section.children if node.kind == "heading"), None)
        return _trimmed(section.line, inner - 1, tree) if inner else _last_line(section, tree), ["", *block, ""]
    marker = re.match(r"[-+*] ", peers[-1].text)
    if marker and re.match(r"[-+*] ", block[0]):
        block = [marker[0] + block[0][2:], *block[1:]]
    elif number := _ORDINAL.match(peers[-1].text):
        block = [_renumbered(block[0], int(number[0]) + 1), *block[1:]]
    is_loose = len(peers) > 1 and not tree.lines[peers[-1].line - 2].strip()
    return _last_line(peers[-1], tree), ["", *block] if is_loose else block


def _new_section(reading: Reading, column: Column, title: str) -> tuple[int, str]:
    """Where a missing section goes, keeping the file's direction from To-Do to Done or back, and its heading."""
    tree = reading.tree
    ranks = {node: COLUMNS.index(column_of(mark.state)) for node, mark in reading.layout.sections.items()}
    nodes, wanted = list(ranks), COLUMNS.index(column)
    direction = -1 if ranks[nodes[0]] > ranks[nodes[-1]] else 1
    following = next((node for node in nodes if (ranks[node] - wanted) * direction > 0), None)
    heading = f"{'#' * nodes[0].level} {title}" if nodes[0].kind == "heading" else f"**{title}**"
    return following.line - 1 if following else _last_line(nodes[-1], tree), heading


def _renumbered(line: str, number: int) -> str:
    """A numbered item in its new place, unless another width would move its text away from what is under it."""
    return _ORDINAL.sub(lambda old: str(number) if len(str(number)) == len(old[0]) else old[0], line)


def _shifted(heading: str, by: int) -> str:
    return re.sub(r"#+", lambda hashes: "#" * min(max(len(hashes[0]) + by, 1), 6), heading, count=1)


def _last_line(node: Node, tree: Tree) -> int:
    """The last line of what belongs to a node, code and comments included."""
    if node.kind == "row":
        return node.line
    inside = [node, *node.below()]
    at = tree.nodes.index(inside[-1]) + 1
    end = tree.nodes[at].line - 1 if at < len(tree.nodes) else len(tree.lines)
    if node.kind != "item":
        rules = [number for number in range(node.line + 2, end + 1) if tree.kinds[number - 1] == "rule"]
        has_footer = (
            at == len(tree.nodes) and rules and not any(n.line > rules[-1] and n.kind != "text" for n in inside)
        )
        return _trimmed(node.line + node.underlined, rules[-1] if has_footer else end, tree)
    last = inside[-1].line
    for number in range(last + 1, end + 1):
        line = tree.lines[number - 1]
        is_wrapped = number == last + 1 and tree.kinds[number - 1] == "text" and not line.startswith("<")
        if is_wrapped or (line.strip() and len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()) > node.level):
            last = number
        elif line.strip():
            break
    return last


def _trimmed(first: int, last: int, tree: Tree) -> int:
    """`last`, moved up past the blank lines and rules that part one section from the next."""
    while last > first and (not tree.lines[last - 1].strip() or tree.kinds[last - 1] == "rule"):
        last -= 1
    return last
