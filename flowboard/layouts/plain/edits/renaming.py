"""Giving a card or a task another title."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.files.encoding import Edit, Span
from flowboard.layouts.plain.edits.draft import Draft
from flowboard.layouts.plain.edits.links import Links
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.positions import end_of_words
from flowboard.layouts.plain.edits.tables import write_in_line
from flowboard.layouts.plain.edits.title_places import TitlePlace, changed_words, replacement, spelling, title_place
from flowboard.markdown.tree import title_span


def renamed(manuscript: Manuscript, card: str, title: str) -> Iterator[Draft]:
    """On a card's own line, on those that repeat its title, and where others name it.

    Where the old words gave its status, it gets a mark.
    """
    facts, links = manuscript.facts[card], Links(manuscript)
    line = facts.card
    entries = [entry for entry in manuscript.contents_entries(line.node) if entry not in line.twins]
    echoes = [*map(manuscript.title, line.twins), *(title_place(it, facts.title, line.unit, []) for it in entries)]
    for is_marked, by_id in ((False, False), (False, True), (True, False)):
        for edit in retitlings(manuscript.title(line.node), facts.title, title):
            draft = manuscript.draft()
            write_in_line(draft, line.node, [edit])
            drop_the_tail(draft, manuscript.title(line.node), edit)
            for echo in (echo for echo in echoes if echo.signs):
                write_in_line(draft, echo.node, list(retitlings(echo, facts.title, title))[:1])
            if is_marked:
                manuscript.rewording(line.node, manuscript.cards[line.node].place).add(draft, "tail")
            links.follow(draft, card, title, by_id=by_id)
            links.keep_clear_of(draft, title, card)
            yield draft


def drop_the_tail(draft: Draft, place: TitlePlace, edit: Edit) -> None:
    """A title that ends its line may go on in the next, which the reader took for a description."""
    node, line = place.node, place.node.line
    if node.kind != "item" or edit.span.end < place.end or re.search(r"\S", node.text[place.outer_end :]):
        return
    for child in node.children:
        if child.kind != "text" or child.line != line + 1 or not child.content[:1].islower() or ":" in child.content:
            return
        draft.take(child)
        line = child.last_line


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
    if is_task or kind == "heading" or not old.endswith("…"):
        if old.endswith("…"):
            place = place._replace(signs=[*place.signs, (place.end, end_of_words(node))])
        yield from filter(None, [changed_words(place, old, new), replacement(place, markdown)])
    goes_on = re.search(r"\w", node.text[place.outer_end : title_span(node).end])
    if goes_on and kind != "heading":
        start = len(node.text[: place.start].rstrip("*_`["))
        yield Edit(Span(node.line, start, start), f"{spelling(new, kind, is_task=is_task)} — ")
