"""The spans of a parsed roadmap, taken from the lines that were read back to the file that writeback edits."""

from __future__ import annotations

from flowboard.files.encoding import Span
from flowboard.layouts.gsd.dialect import status_in
from flowboard.layouts.gsd.roadmap.records import Field, ParsedRoadmap, PhaseMark
from flowboard.markdown.lines import Page
from flowboard.text import DATE


def relocate(roadmap: ParsedRoadmap, page: Page, written: list[str]) -> None:
    """Make each span lie within one of the `written` lines, and each mark's text be what is written there."""
    dated = {mention.number for mention in roadmap.mentions if "completed" in mention.fields}
    for mention in roadmap.mentions:
        for index, mark in enumerate(mention.marks):
            mention.marks[index] = found = _as_written(mark, page, written)
            date = DATE.search(mark.text) if mark.state == "done" and mention.number not in dated else None
            if date and date[0] not in found.text:  # It was wrapped onto the next line.
                mention.fields.setdefault("completed", Field(date[0], found.span.line))
        mention.counts = [count._replace(span=page.locate(count.span)) for count in mention.counts]


def _as_written(mark: PhaseMark, page: Page, written: list[str]) -> PhaseMark:
    if mark.place == "box":
        return mark
    span = page.locate(mark.span)
    if span.end - span.start < len(mark.text):
        span = _editable_part(mark, page)
    return mark._replace(span=span, text=written[span.line - 1][span.start : span.end])


def _editable_part(mark: PhaseMark, page: Page) -> Span:
    """The part of a wrapped mark that may be rewritten, since an edit stays within one line."""
    line, left, right = mark.span
    text = mark.text.lstrip("—–|·-")
    start, end = (right - len(text) + edge for edge in status_in(text).words)
    first_line = page.locate(mark.span)
    if start == end or (mark.place == "status" and first_line.end - first_line.start >= end - left):
        return first_line
    said = page.locate(Span(line, start, end))
    fragment = text[start - (right - len(text)) :][: said.end - said.start]
    if said.end - said.start < end - start and status_in(fragment).state != "unknown":
        # "Planning" must not be replaced while "complete" stays. Before unknown words, a status is inserted instead.
        return said._replace(end=said.start + 1)
    return said
