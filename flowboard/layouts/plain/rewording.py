"""The edits that make a plain card's marks tell of another column, and the marks that can be added to it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.marks import CardMark
from flowboard.files.encoding import Edit, Span
from flowboard.layouts.plain.facts import CardFacts
from flowboard.layouts.plain.reader import PlainReading
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Column
from flowboard.text import words as plain_words
from flowboard.words.author import Author, Usage, WrittenStatus
from flowboard.words.section_statuses import heading_status
from flowboard.words.states import column_of


class Rewording:
    """Rewrites and adds the marks of one plain roadmap, in the style of those that it has."""

    def __init__(self, reading: PlainReading) -> None:
        self._reading = reading
        self._tree = reading.sections.tree
        self._of_cards = [mark for facts in reading.facts.values() for mark in facts.own]
        self.author = Author(self._usage(), DIALECT)

    def of_marks(self, facts: CardFacts, column: Column, *, tidy: bool) -> Iterator[Edit]:
        """Edits for the marks that tell of another column. With `tidy`, one goes that the author would omit."""
        for mark in facts.own:
            if mark.state != "unknown" and column_of(mark.state) == column:
                continue
            if tidy and self._is_spare(mark, facts, column) and (span := self._removable_span(mark)):
                yield Edit(span, "")
            else:
                yield from self._rewritten(mark, column)

    def new_marks(self, node: Node, column: Column) -> Iterator[Edit]:
        """The ways to give a card a mark, best first: a Status line, an icon like its neighbours', a remark."""
        if node.kind in ("heading", "label"):
            yield self._status_line(node, column)
        if not node.box and any(mark.icon and not mark.words and mark.place == "title" for mark in self._of_cards):
            yield Edit(Span(node.line, node.start, node.start), f"{self.author.icon(column)} ")
        end = title_span(node).end if node.cells else _end_of_words(node)
        yield Edit(self._tree.page.locate(Span(node.line, end, end)), f" ({self.author.words(column).lower()})")

    def _usage(self) -> Usage:
        marks = self._reading.sections.marks
        usage = Usage(titles=" ".join(it.title for it in self._reading.facts.values()), legend=marks.legend.meanings)
        for mark in self._of_cards:
            if mark.place not in ("box", "strike", "comment") and not mark.soft:
                usage.words.append((mark.state, self._text(mark.words)))
        for mark in (mark for node in self._tree.nodes for mark in marks.of(node)):
            if mark.place == "box":
                usage.signs.append((mark.state, self._text(mark.words)))
            elif mark.place != "strike":
                usage.icons.append((mark.state, self._text(mark.icon)))
                usage.elsewhere.append(self._text(mark.words))
        headings = (heading_status(plain_words(group.content[:160]), DIALECT) for group in self._reading.groups)
        usage.elsewhere += [said.name for said in headings if said]
        return usage

    def _is_spare(self, mark: CardMark, facts: CardFacts, column: Column) -> bool:
        """Whether a mark in a title would say what its box says, or that it is To-Do where no other title does."""
        if mark.place != "title":
            return False
        if column == "todo" and not any(other.state == "todo" and other.place == "title" for other in self._of_cards):
            return True
        return column != "doing" and any(other.place == "box" for other in facts.own)

    def _rewritten(self, mark: CardMark, column: Column) -> Iterator[Edit]:
        icon, words = (span and self._tree.page.locate(span) for span in (mark.icon, mark.words))
        if mark.place == "strike":
            yield from (Edit(span, "") for span in (icon, words) if span)
        elif mark.place == "comment" and mark.words:
            yield Edit(mark.words, column)
        elif mark.place == "box" and words:
            yield Edit(words, self.author.sign(column))
        else:
            yield from self.author.reworded(self._as_written(mark, icon, words), column)

    def _as_written(self, mark: CardMark, icon: Span | None, words: Span | None) -> WrittenStatus:
        if not words:
            return WrittenStatus(icon, None)
        if mark.state == "unknown":
            return WrittenStatus(None, words, rest=mark.text)
        line = self._tree.lines[words.line - 1]
        rest = "" if mark.place == "title" else line[words.end :]
        return WrittenStatus(icon, words, line[words.start : words.end], rest)

    def _removable_span(self, mark: CardMark) -> Span | None:
        """A bare mark with its brackets and a space, if nothing else would go with it."""
        spans = sorted(self._tree.page.locate(span) for span in (mark.icon, mark.words) if span)
        line, start, end = spans[0].line, spans[0].start, spans[-1].end
        text = self._tree.lines[line - 1]
        if spans[-1].line != line:
            return None
        if text[:start].endswith(" (") and text[end:].startswith(")"):
            return Span(line, start - 2, end + 1)
        return Span(line, start - 1, end) if not mark.words and text[:start].endswith(" ") else None

    def _status_line(self, node: Node, column: Column) -> Edit:
        last = node.line + node.underlined
        end = len(self._reading.source.lines()[last - 1].rstrip("\r\n"))
        below = self._tree.lines[last].strip() if last < len(self._tree.lines) else ""
        gap_above = "\n\n" if not below or node.kind == "label" else "\n"
        gap_below = "\n" if below and not below.startswith(("*", "-")) else ""
        return Edit(Span(last, end, end), gap_above + self._status_label() + self.author.words(column) + gap_below)

    def _status_label(self) -> str:
        for mark in self._of_cards:
            line = self._tree.lines[mark.line - 1]
            label = re.match(r"(?:[-*] )?[*_]*\w+[*_]*:[*_]* ", line) if mark.place == "Status line" else None
            if label and any(span and span.start == label.end() for span in (mark.icon, mark.words)):
                return label[0]
        return f"**{self.author.language.written.label}:** "

    def _text(self, span: Span | None) -> str:
        """What stands in a span, or nothing if it was wrapped."""
        if not span:
            return ""
        line, start, end = self._tree.page.locate(span)
        return self._tree.lines[line - 1][start:end] if end - start == span.end - span.start else ""


def _end_of_words(node: Node) -> int:
    """Where a line's words end, before any comment. In a paragraph, that is after its name."""
    if node.has_bold_lead:
        closing = node.text.index("**", node.text.index("**") + 2)
        return closing - 1 if node.text[closing - 1] == "." else closing
    return len(node.text.partition("<!--")[0].rstrip())
