"""Giving a line another title."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.plain.edits.title_places import TitlePlace, changed_words, replacement, spelling
from flowboard.markdown.tree import title_span


def retitlings(place: TitlePlace, old: str, new: str, *, is_task: bool = False) -> Iterator[Edit]:
    """Only the words that differ, then all of them. A title that was cut from a sentence is put before that."""
    node = place.node
    is_bold = node.text.count("**", 0, place.start) % 2 == 1
    kind = "heading" if node.kind == "label" else node.kind
    markdown = spelling(new, kind, is_task=is_task, is_bold=is_bold)
    if not place.signs:
        at = place.outer_end if place.name else title_span(node).start
        yield Edit(Span(node.line, at, at), f" — {markdown}" if place.name else f"{markdown} — ")
        return
    if is_task or not old.endswith("…"):
        yield from filter(None, [changed_words(place, old, new), replacement(place, markdown)])
    start = len(node.text[: place.start].rstrip("*_`["))
    yield Edit(Span(node.line, start, start), f"{spelling(new, kind, is_task=is_task)} — ")
