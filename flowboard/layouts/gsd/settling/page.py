"""One of GSD's documents while it is being changed, line by line. It keeps its encoding and its line endings."""

import json

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.files.contents import file_source
from flowboard.files.encoding import Source, decode, line_ending
from flowboard.files.listing import Files, name_among
from flowboard.layouts.gsd.documents.headers import Header, parse_header
from flowboard.layouts.gsd.documents.reports import row_cells, visible_lines
from flowboard.markdown.front_matter import find_key, split_front_matter


class Page:
    """A document at `path` in the project. Lines count from 1, and each change renumbers those after it."""

    def __init__(self, source: Source, *, is_new: bool = False) -> None:
        self.path, self._source, self._lines = source.name, source, source.lines()
        self._was = FileChange(source.name, None if is_new else source.data, None)
        self._ending = line_ending("".join(self._lines[:1])) or "\n"

    @classmethod
    def opened(cls, files: Files, path: str) -> "Page":
        return cls(file_source(files, name_among(files, path)))

    @classmethod
    def begun(cls, path: str, text: str) -> "Page":
        return cls(decode(text.encode(), path), is_new=True)

    def changes(self) -> ChangeSet:
        data = self._source.encode("".join(self._lines))
        if self.path == self._was.path:
            return (self._was._replace(after=data),)
        return FileChange(self.path, None, data), self._was

    def lines(self) -> list[str]:
        """The lines as the reader sees them."""
        return visible_lines(self._text())

    def header(self) -> Header:
        return parse_header(self._text().encode())

    def line(self, number: int) -> str:
        """A line as it is written, without its ending. Past the end, it is empty."""
        return "".join(self._lines[number - 1 : number]).rstrip("\r\n")

    def replace(self, first: int, last: int, new: list[str]) -> None:
        """Put other lines, or none, in the place of these."""
        ending = line_ending(self._lines[last - 1])
        between = ending or self._ending
        self._lines[first - 1 : last] = [*(line + between for line in new[:-1]), *(line + ending for line in new[-1:])]

    def insert(self, after: int, new: list[str]) -> None:
        """Put lines below a line or, for 0, at the top."""
        if after:
            self.replace(after, after, [self.line(after), *new])
        else:
            self._lines[:0] = [line + self._ending for line in new]

    def set_cell(self, number: int, cell: int, text: str) -> None:
        """Fill a cell of a table's row, which is lengthened if it ends too soon."""
        row = self.line(number)
        while len(row_cells(row)) <= cell:
            row = row.rstrip() + " |"
        start, end = row_cells(row)[cell]
        self.replace(number, number, [f"{row[:start]} {text} {row[end:]}".rstrip()])

    def end_of(self, first: int) -> int:
        """The last of the lines that are indented below a line."""
        last, indent = first, len(self.line(first)) - len(self.line(first).lstrip())
        while self.line(last + 1).strip() and self.line(last + 1)[: indent + 1].isspace():
            last += 1
        return last

    def last_filled(self, first: int = 1, last: int | None = None) -> int:
        """The last line among these that is neither blank nor a rule, or else the one before them."""
        numbers = range(len(self._lines) if last is None else last, first - 1, -1)
        filled = (number for number in numbers if self.line(number).strip("- \t"))
        return next(filled, first - 1)

    def set_key(self, key: str, value: str) -> None:
        """Set a key of the front matter, which is begun if there is none."""
        front = split_front_matter("\n".join(line.rstrip("\r\n") for line in self._lines))
        if not front.closed:
            self.insert(0, ["---", f"{key}: {value}", "---", ""])
        elif entry := find_key(front.text, key):
            self.replace(entry.line, entry.line + entry.text.count("\n"), [f"{key}: {value}"])
        else:
            self.insert(front.text.count("\n") + 1, [f"{key}: {value}"])

    def _text(self) -> str:
        return self._source._replace(text="".join(self._lines)).readable()


def quoted(text: str) -> str:
    """One line as a YAML string."""
    return json.dumps(text, ensure_ascii=False)
