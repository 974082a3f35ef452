"""How a file's author writes each status, and the edits that make a card's marks say another one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from flowboard.checklists.marks import Mark
from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.board.marks import in_case_of
from flowboard.layouts.plain.columns import column_of
from flowboard.layouts.plain.reader import Entry, Reading
from flowboard.markdown.tree import title_span
from flowboard.model import Column
from flowboard.words.headings import WORDINGS, Wording

_ICONS: dict[Column, str] = {"todo": "⬜", "doing": "🚧", "done": "✅"}


class Author:
    """The words, icons and boxes that one file uses. Where it has none for a column, usual ones in its language."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._cards = [mark for entry in reading.entries.values() for mark in entry.own]
        self._all = [mark for node in reading.tree.nodes for mark in reading.marks.of(node)]
        said = " ".join(mark.text for mark in (*self._all, *reading.layout.sections.values())).casefold()
        self.language: Wording = max(
            WORDINGS, key=lambda known: sum(word[:-1].casefold() in said for word in known[:3])
        )

    def words(self, column: Column) -> str:
        own = (m.words for m in self._cards if m.state == column and not m.soft and m.place not in ("box", "strike"))
        return self._commonest(own) or str(getattr(self.language, column))

    def icon(self, column: Column) -> str:
        used = self._commonest(mark.icon for mark in self._all if mark.state == column and mark.place != "strike")
        defined = (sign for sign, state in self._reading.marks.legend.meanings.items() if state == column)
        return used or next((sign for sign in defined if sign[0] != "["), _ICONS[column])

    def sign(self, column: Column) -> str:
        """What goes in a box. Few files have a sign for Doing."""
        used = self._commonest(mark.words for mark in self._all if mark.state == column and mark.place == "box")
        defined = (sign for sign, state in self._reading.marks.legend.meanings.items() if state == column)
        return used or next((sign[1] for sign in defined if sign[0] == "["), "x" if column == "done" else " ")

    def reworded(self, entry: Entry, column: Column, *, tidy: bool) -> Iterator[Edit]:
        """Edits for the marks that tell of another column. With `tidy`, one goes that the author would omit."""
        says_todo = any(mark.state == "todo" and mark.place == "title" for mark in self._cards)
        has_box = any(mark.place == "box" for mark in entry.own)
        for mark in entry.own:
            if mark.state != "unknown" and column_of(mark.state) == column:
                continue
            is_spare = mark.place == "title" and (
                (column == "todo" and not says_todo) or (has_box and column != "doing")
            )
            if tidy and is_spare and (span := self._whole(mark)):
                yield Edit(span, "")
            else:
                yield from self._rewritten(mark, column)

    def new_marks(self, entry: Entry, column: Column) -> Iterator[Edit]:
        """The ways to give a card a mark, best first: a Status line, an icon like its neighbours', a remark."""
        node, tree = entry.card.node, self._reading.tree
        if node.kind in ("heading", "label"):
            last = node.line + node.underlined
            end = len(self._reading.source.lines()[last - 1].rstrip("\r\n"))
            below = tree.lines[last].strip() if last < len(tree.lines) else ""
            is_spaced = not below or node.kind == "label"
            text = ("\n\n" if is_spaced else "\n") + self._status_label() + self.words(column)
            yield Edit(Span(last, end, end), text + ("\n" if below and not below.startswith(("*", "-")) else ""))
        if not node.box and any(mark.icon and not mark.words and mark.place == "title" for mark in self._cards):
            yield Edit(Span(node.line, node.start, node.start), f"{self.icon(column)} ")
        end = title_span(node).end if node.cells else len(node.text.rstrip())
        yield Edit(tree.page.locate(Span(node.line, end, end)), f" ({self.words(column).lower()})")

    def _rewritten(self, mark: Mark, column: Column) -> Iterator[Edit]:
        locate = self._reading.tree.page.locate
        if mark.place == "strike":
            yield from (Edit(locate(span), "") for span in (mark.icon, mark.words) if span)
        elif mark.place == "box" and mark.words:
            yield Edit(locate(mark.words), self.sign(column))
        elif mark.state == "unknown" and mark.words:  # Its words are a remark, and stay.
            is_blank = not mark.text.strip("-—–? ")
            span = mark.words._replace(end=mark.words.end + len(mark.text)) if is_blank else mark.words
            yield Edit(locate(span), self.words(column) + ("" if is_blank else " — "))
        else:
            if mark.icon:
                yield Edit(locate(mark.icon), self.icon(column))
            if mark.words:
                yield Edit(locate(mark.words), in_case_of(self._text(mark.words), self.words(column)))

    def _whole(self, mark: Mark) -> Span | None:
        """A bare mark with its brackets and a space, if nothing else would go with it."""
        spans = sorted(self._reading.tree.page.locate(span) for span in (mark.icon, mark.words) if span)
        line, start, end = spans[0].line, spans[0].start, spans[-1].end
        text = self._reading.tree.lines[line - 1]
        if spans[-1].line != line:
            return None
        if text[:start].endswith(" (") and text[end:].startswith(")"):
            return Span(line, start - 2, end + 1)
        return Span(line, start - 1, end) if not mark.words and text[:start].endswith(" ") else None

    def _status_label(self) -> str:
        for mark in self._cards:
            line = self._reading.tree.lines[mark.line - 1]
            label = re.match(r"(?:[-*] )?[*_]*\w+[*_]*:[*_]* ", line) if mark.place == "Status line" else None
            if label and any(span and span.start == label.end() for span in (mark.icon, mark.words)):
                return label[0]
        return f"**{self.language.status}:** "

    def _commonest(self, spans: Iterable[Span | None]) -> str:
        uses = Counter(text for span in spans if span and (text := self._text(span)) and "%" not in text)
        return uses.most_common(1)[0][0] if uses else ""

    def _text(self, span: Span) -> str:
        line, start, end = self._reading.tree.page.locate(span)
        return self._reading.tree.lines[line - 1][start:end] if end - start == span.end - span.start else ""
