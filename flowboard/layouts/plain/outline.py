"""A plain roadmap's text as sections and cards, within the limit on their number."""

from __future__ import annotations

import re
from typing import NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import Marks
from flowboard.errors import StickiesError
from flowboard.files.limits import MOST_CARDS
from flowboard.layouts.plain.arrangement import Arrangement, arrange
from flowboard.layouts.plain.comments import Comments
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.body import body_of
from flowboard.markdown.tree import Node, Tree, read_tree
from flowboard.text import first_few, words
from flowboard.words.section_statuses import heading_status

_KANBAN = re.compile(r"\s*---\s*?\n(?:.*\n){0,50}?kanban-plugin *:")
_FIRST_SAMPLE = 1000  # In lines. It shows how long a sample must be to have too many cards.
_MOST_SAMPLES = 3


class Outline(NamedTuple):
    """A file's sections, and which of its lines are cards."""

    sections: Sections
    arrangement: Arrangement


def outline_of(text: str, path: str) -> Outline:
    """Raises StickiesError where there are too many cards, without reading far past the last that is allowed."""
    lines = body_of(text, path).split("\n")
    is_kanban = bool(_KANBAN.match(text[:5000]))
    length = _FIRST_SAMPLE
    for _ in range(_MOST_SAMPLES):
        if len(lines) <= max(length * 3 // 2, MOST_CARDS):
            break
        sample = _sample(lines, length)
        count = len(_outline("\n".join(sample), path, is_kanban).arrangement.cards)
        length = max(len(sample) * MOST_CARDS * 102 // (max(count, 1) * 100), length * 2)
    return _outline(text, path, is_kanban)


def _sample(lines: list[str], length: int) -> list[str]:
    """The first lines, and the start of the next section: alone, a section's tasks would be cards."""
    following = next((at for at in range(length, len(lines)) if lines[at].startswith("#")), len(lines))
    return lines[:length] + lines[following : following + 20]


def _outline(text: str, path: str, is_kanban: bool) -> Outline:
    """In a board of Obsidian's Kanban, each item is a card and `[-]` is cancelled."""
    tree = read_tree(text, path)
    _find_listed_sections(tree)
    comments = Comments(tree, "items" if is_kanban else None)
    _choose_title_columns(tree, comments)
    sections = Sections(tree, Marks(tree, {"[-]": "parked"} if is_kanban else None), comments)
    arrangement = arrange(sections)
    if len(arrangement.cards) > MOST_CARDS:
        raise StickiesError(f"{path} has over {MOST_CARDS:,} cards.", "Move what is finished to another file.")
    return Outline(sections, arrangement)


def _find_listed_sections(tree: Tree) -> None:
    """A list of nothing but statuses, with the work nested under each, is a row of labels."""
    for section in (tree.root, *(node for node in tree.nodes if node.kind == "heading")):
        items = [node for node in section.children if node.kind == "item"]
        are_statuses = (not item.box and heading_status(words(item.content[:100]), DIALECT) for item in items)
        if len(items) > 1 and all(are_statuses) and any(item.children for item in items):
            for item in items:
                item.kind = "label"


def _choose_title_columns(tree: Tree, comments: Comments) -> None:
    """Follow each `title=HEADER`. An inner one comes later, and so has the last word."""
    for section, settings in sorted(comments.settings().items(), key=lambda entry: entry[0].line):
        if settings.title is None:
            continue
        rows = [node for node in (section, *section.below()) if node.kind == "row"]
        columns = [(row, _column_called(settings.title, row)) for row in rows]
        for row, column in columns:
            if column is not None:
                row.title_columns = (column, *row.title_columns)
        if all(column is None for _, column in columns):
            fix = f"Choose one of: {first_few(rows[0].headers, 20)}." if rows else "Move the comment above a table."
            comments.problem(section, f"No table here has a column “{settings.title[:60]}”", fix)


def _column_called(name: str, row: Node) -> int | None:
    return next((index for index, header in enumerate(row.headers) if header.casefold() == name.casefold()), None)
