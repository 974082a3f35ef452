"""Taking a card, with what is its own, to another spot, where it is written as its new neighbours are."""

from __future__ import annotations

import re
from textwrap import dedent

from flowboard.checklists.titles import CLOSE, OPEN, with_marks_shown
from flowboard.layouts.plain.edits.contents import Content
from flowboard.layouts.plain.edits.draft import Draft, Spot
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.shapes import MARKER, Shape, indent_under, marker_like
from flowboard.layouts.plain.edits.tables import head_of, row_like
from flowboard.markdown.tables import split_row
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.words.boxes import BOX
from flowboard.words.table_headers import column_name

_BOX = verbose(rf"{BOX} [ ]*")
_BARE_MARK = verbose(
    rf"(?: [ ]?[—–|·-] )? [ ]? [*_]* [(\[]? {OPEN} [^{CLOSE}]* {CLOSE} [)\]]? [*_]* (?= \s*$ | \s*[—–:] )"
)
_NEAREST = 40


def shape_of(manuscript: Manuscript, model: Node) -> Shape:
    """The shape of a card, among the others of its kind."""
    alike = [node for node in manuscript.cards if node.kind == model.kind]
    alike.sort(key=lambda node: (node.parent is model.parent, -abs(node.line - model.line)))
    titles = [manuscript.title(node) for node in alike[-_NEAREST:]]
    beside = [manuscript.cards[node] for node in alike if node.kind != "row" or node.headers == model.headers]
    return Shape(manuscript.title(model), titles, manuscript.habits(model, beside), manuscript.tree.lines)


def carry(manuscript: Manuscript, draft: Draft, card: Node, spot: Spot, place: Place) -> None:
    """Cut a card out, with the edits that it has been given, and put it at a spot.

    Beside a card of another kind it is written as that one is, if it can be. Else it goes to the end of the section.
    """
    block, model, kind = draft.take(card), spot.neighbour, card.kind
    is_alike = model is not None and model.kind == kind and model.headers == card.headers
    if model and not is_alike and (content := _content(manuscript, card, block, model)):
        block, kind = shape_of(manuscript, model).lines(content, place, draft.ordinal_at(spot)), model.kind
        is_alike = True
    elif kind == "item":
        block = _as_item(manuscript, card, block, model if is_alike else None, place, draft.ordinal_at(spot))
    elif kind == "heading":
        block = _at_level(manuscript, card, block, model.level if model and is_alike else _level_in(spot, card))
    elif kind == "row" and model and is_alike and model.parent is not card.parent:
        block = [row_like(model, [cell.text for cell in split_row(block[0], 0)], draft.lines)]
    elif kind == "row" and not is_alike:
        block = [*head_of(card, draft.lines), *block]
    if model and not is_alike and spot.section:
        spot = Spot(spot.section, line=manuscript.extents.end_of_own_text(spot.section))
    draft.put(spot, block, kind)


def _as_item(
    manuscript: Manuscript, card: Node, block: list[str], model: Node | None, place: Place, ordinal: int | None
) -> list[str]:
    """With the marker of the list that it joins, and a box where that has them."""
    old = MARKER.match(block[0])
    assert old  # Every part is optional.
    said = block[0][old.end() :]
    box = _BOX.match(said) if card.box else None
    if model is None:
        marker = old[0].replace(old["number"], "1") if card.ordinal else old[0]
    elif model.parent is card.parent and not ordinal:
        marker = old[0]
    else:
        sign = manuscript.author.sign(place) if model.box and not box else None
        marker = marker_like(model, ordinal, sign)
        has_boxes = any(item.box for item in model.parent.children) if model.parent else True
        if box and not has_boxes and manuscript.cards[model].place == place:
            said = said[box.end() :]
    shift = indent_under(marker) - indent_under(old[0])
    return [marker + said, *(_shifted(line, shift) for line in block[1:])]


def _shifted(line: str, by: int) -> str:
    """A line that was indented stays under its item."""
    indent = len(line) - len(line.lstrip(" "))
    return " " * max(indent + by, 0) + line[indent:] if indent and line.strip() else line


def _level_in(spot: Spot, card: Node) -> int:
    opening = re.match(r"#*", spot.opening[0] if spot.opening else "")
    above = (
        spot.section.level if spot.section and spot.section.kind == "heading" else len(opening[0] if opening else "")
    )
    return above + 1 if above else card.level


def _at_level(manuscript: Manuscript, card: Node, block: list[str], level: int) -> list[str]:
    """A card's lines with its heading at this level, and those under it moved along."""
    if level == card.level:
        return block
    if card.underlined:
        block = [f"{'#' * card.level} {block[0].strip()}", *block[2:]]
    headings = {manuscript.tree.lines[node.line - 1] for node in card.below() if node.kind == "heading"}

    def at_level(line: str) -> str:
        return re.sub(r"#+", lambda hashes: "#" * min(len(hashes[0]) + level - card.level, 6), line, count=1)

    return [at_level(block[0]), *(at_level(line) if line in headings else line for line in block[1:])]


def _content(manuscript: Manuscript, card: Node, block: list[str], model: Node) -> Content | None:
    """What a card says, to be written in another shape. None where that shape has no room for it."""
    title = manuscript.title(card)
    own_lines = 1 + card.underlined + _wrapped(manuscript, card)
    body = _at_margin(block[own_lines:])
    has_headings = any(node.kind == "heading" for node in card.below())
    if (body and model.kind == "row") or (has_headings and model.kind != "heading") or not title.signs:
        return None
    said = _BARE_MARK.sub("", with_marks_shown(card, manuscript.cards[card].marks))
    said = re.sub(rf"^\W*?{OPEN}[^{CLOSE}]*{CLOSE}[\]): ]*|[{OPEN}{CLOSE}]", "", said)
    cells = {
        header: cell.text
        for header, cell in zip(card.headers, card.cells, strict=False)
        if cell.span != title_span(card) and column_name(header) != "status" and cell.text.strip("-—–")
    }
    last_word = card.text[title.signs[max(len(title.signs) - 3, 0)][0] : title.outer_end]
    cut = said.find(last_word, max(len(title.signs) - 3, 0)) + len(last_word) if last_word in said else len(said)
    name, remark = said[:cut].strip(), said[cut:].lstrip(" .:—–-")
    remark += ")" * (remark.count("(") - remark.count(")"))
    name = name[2:-2].rstrip(".:") if re.fullmatch(r"\*\*[^*]+\*\*", name) else name
    if model.kind == "row":
        name, remark = (re.sub(r"(?<!\\)\|", r"\\|", text) for text in (name, remark))
        return Content(name, remark=remark, cells=cells)
    told = [f"{header}: {text}" for header, text in cells.items()]
    if told and model.kind != "item":
        return Content(name, remark=remark, body=[f"- {line}" for line in told])
    is_a_paragraph = model.kind == "item" and body and card.children and card.children[0].kind == "text"
    return Content(name, remark="; ".join(filter(None, [remark, *told])), body=[""] * bool(is_a_paragraph) + body)


def _wrapped(manuscript: Manuscript, card: Node) -> int:
    """How many more lines its own line was wrapped over."""
    end = len(card.text)
    return manuscript.tree.page.locate(title_span(card)._replace(start=end, end=end)).line - card.line


def _at_margin(lines: list[str]) -> list[str]:
    return dedent("\n".join(lines)).strip("\n").split("\n") if any(map(str.strip, lines)) else []
