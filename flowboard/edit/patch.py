"""One change to a file, gathered in any order. A span in it may run on over the lines that it was wrapped to."""

import re

from flowboard.edit.changes import ChangeSet, rewritten
from flowboard.files.encoding import Edit, Source, Span
from flowboard.markdown.splice import Splice


class Patch:
    """Line numbers and columns always mean the file as it was."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines = [line.rstrip("\r\n") for line in source.lines()]
        self._edits: list[Edit] = []
        self._cuts: list[tuple[int, int]] = []
        self._inserts: list[tuple[int, list[str]]] = []
        self._moves: list[tuple[int, int, int, list[str]]] = []

    def replace(self, span: Span, text: str) -> None:
        """Give a span other text. A column past the end of its line lies in the lines below, as after a line break."""
        (first, start), (last, end) = self._place(span.line, span.start), self._place(span.line, span.end)
        if first == last:
            self._edits.append(Edit(Span(first, start, end), text))
            return
        self._edits.append(Edit(Span(first, start, len(self._lines[first - 1])), text + self._lines[last - 1][end:]))
        self.cut(first + 1, last)

    def put(self, line: int, column: int, text: str) -> None:
        """Insert text into a line."""
        self.replace(Span(line, column, column), text)

    def rewrite(self, line: int, text: str) -> None:
        """Give a whole line other text."""
        self.replace(Span(line, 0, len(self._lines[line - 1])), text)

    def cut(self, first: int, last: int) -> None:
        """Take out whole lines."""
        self._cuts.append((first, last))

    def insert(self, after: int, block: list[str]) -> None:
        """Put whole lines after a line."""
        self._inserts.append((after, block))

    def move(self, first: int, last: int, after: int, before: list[str]) -> None:
        """Carry lines, as they have been edited, to another place. The lines `before` are put in front of them."""
        self._moves.append((first, last, after, before))

    def changes(self) -> ChangeSet:
        """What the file becomes."""
        splice = Splice(self._source)
        for edit in self._edits:
            splice.edit(edit)
        for first, last in sorted(self._cuts):
            splice.cut(first, last)
        for after, block in self._inserts:
            splice.insert(after, block)
        for first, last, after, before in self._moves:
            splice.insert(after, [*before, *splice.cut(first, last), *before[:1]])
        return rewritten(self._source, splice.saved())

    def _place(self, line: int, column: int) -> tuple[int, int]:
        while column > len(self._lines[line - 1]):
            line, column = line + 1, column - len(self._lines[line - 1]) - 1
        return line, column


def unpaired(markdown: str) -> str:
    """The marks in a piece of a line whose partners lie outside it, and which must outlive it."""
    return "".join(mark for mark in ("**", "~~") if re.sub(r"\\.|`[^`]*`", "", markdown).count(mark) % 2)
