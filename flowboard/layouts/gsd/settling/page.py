"""One of GSD's documents while it is being changed, line by line. It keeps its encoding and its line endings."""

import json

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.files.contents import file_source
from flowboard.files.encoding import Edit, Source, Span, decode
from flowboard.files.listing import Files, name_among
from flowboard.layouts.gsd.documents.headers import Header, parse_header
from flowboard.layouts.gsd.documents.reports import visible_lines
from flowboard.markdown.front_matter import find_key, split_front_matter


class Page:
    """A document at `path` in the project. Lines count from 1, and each change renumbers those after it."""

    def __init__(self, source: Source, *, is_new: bool = False) -> None:
        self.path, self._source = source.name, source
        self._was = FileChange(source.name, None if is_new else source.data, None)

    @classmethod
    def opened(cls, files: Files, path: str) -> "Page":
        return cls(file_source(files, name_among(files, path)))

    @classmethod
    def begun(cls, path: str, text: str) -> "Page":
        return cls(decode(text.encode(), path), is_new=True)

    def changes(self) -> ChangeSet:
        if self.path == self._was.path:
            return (self._was._replace(after=self._source.data),)
        return FileChange(self.path, None, self._source.data), self._was

    def lines(self) -> list[str]:
        """The lines as the reader sees them."""
        return visible_lines(self._source.readable())

    def header(self) -> Header:
        return parse_header(self._source.data)

    def line(self, number: int) -> str:
        """A line as it is written, without its ending."""
        return self._source.lines()[number - 1].rstrip("\r\n")

    def replace(self, first: int, last: int, new: list[str]) -> None:
        """Put other lines, or none, in the place of these."""
        lines = self._source.lines()
        edits = [Edit(Span(number, 0, len(lines[number - 1])), "") for number in range(first, last + (not new))]
        self._edit([*edits, Edit(Span(last, 0, len(self.line(last))), "\n".join(new))] if new else edits)

    def insert(self, after: int, new: list[str]) -> None:
        """Put lines below a line or, for 0, at the top."""
        if not self._source.text:
            self._source = decode(self._source.encode("\n"), self._source.name)
        if after:
            self._edit([Edit(Span(after, len(self.line(after)), len(self.line(after))), "\n" + "\n".join(new))])
        else:
            self._edit([Edit(Span(1, 0, 0), "\n".join(new) + "\n")])

    def last_filled(self, first: int = 1, last: int | None = None) -> int:
        """The last line among these that is neither blank nor a rule, or else the one before them."""
        lines = self._source.lines()[:last]
        filled = (number for number in range(len(lines), first - 1, -1) if lines[number - 1].strip("- \t\r\n"))
        return next(filled, first - 1)

    def set_key(self, key: str, value: str) -> None:
        """Set a key of the front matter, which is begun if there is none."""
        front = split_front_matter("\n".join(line.rstrip("\r\n") for line in self._source.lines()))
        if not front.closed:
            self.insert(0, ["---", f"{key}: {value}", "---", ""])
        elif entry := find_key(front.text, key):
            self.replace(entry.line, entry.line + entry.text.count("\n"), [f"{key}: {value}"])
        else:
            self.insert(front.text.count("\n") + 1, [f"{key}: {value}"])

    def _edit(self, edits: list[Edit]) -> None:
        self._source = decode(self._source.edited(edits), self._source.name)


def quoted(text: str) -> str:
    """One line as a YAML string."""
    return json.dumps(text, ensure_ascii=False)
