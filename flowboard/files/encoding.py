"""Bytes to lines that keep their endings, and back to the very same bytes."""

import codecs
import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from flowboard.errors import StickiesError

SAVE_AS_UTF_8 = "Save it again as UTF-8."

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Python's stand-ins for bytes that are not UTF-8. The set is slow to compile, so that waits for a file that needs it.
_STRAY_BYTE = "[\udc80-\udcff]"


class Span(NamedTuple):
    """Characters `start` to `end` of a line. Lines count from 1."""

    line: int
    start: int
    end: int


class Edit(NamedTuple):
    """New text for a span. An empty span inserts, and `\\n` stands for the line's own ending."""

    span: Span
    text: str


class Source(NamedTuple):
    """A decoded file, with its bytes as they were read. `name` is for messages."""

    text: str
    data: bytes
    encoding: str
    name: str

    def lines(self) -> list[str]:
        """The lines with their endings."""
        return split_lines(self.text)

    def readable(self) -> str:
        """The text with one replacement character for each stray byte, so that offsets still hold."""
        return re.sub(_STRAY_BYTE, "\ufffd", self.text) if self.stray_line() else self.text

    @property
    def is_binary(self) -> bool:
        """Whether it is no text at all. A few NULs, which some editors leave behind, do not make it so."""
        return "\0" <= self.text[:1] < "\t" or self.text.count("\0") > 4

    def stray_line(self) -> int | None:
        """The first line that holds bytes which are not UTF-8, if one does."""
        if self.text.isascii():
            return None
        try:
            self.text.encode()
        except UnicodeEncodeError as stray:
            return len(split_lines(self.text[: stray.start + 1]))
        return None

    def nul_line(self) -> int | None:
        """The first line with a NUL, which is how UTF-16 shows where it has no byte order mark or follows UTF-8."""
        at = self.text.find("\0")
        return len(split_lines(self.text[: at + 1])) if at >= 0 else None

    def encode(self, text: str) -> bytes:
        """`text` saved the way this file was. A file in an unknown encoding can only be given more ASCII."""
        if self.stray_line() and not "".join(set(text) - set(self.text)).isascii():
            raise StickiesError(f"{self.name} is not UTF-8, so it cannot hold the new text.", SAVE_AS_UTF_8)
        if self.encoding in ("utf-16", "utf-32"):  # These would write this machine's byte order, and not the file's.
            order = "le" if self.data.startswith(codecs.BOM_LE) else "be"
            return f"\ufeff{text}".encode(f"{self.encoding}-{order}")
        return text.encode(self.encoding, "surrogateescape")

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes with the edits made and nothing else changed."""
        lines = self.lines()
        usual = line_ending("".join(lines[:1])) or "\n"
        for (number, start, end), text in sorted(set(edits), reverse=True):
            line = lines[number - 1]
            lines[number - 1] = line[:start] + text.replace("\n", line_ending(line) or usual) + line[end:]
        return self.encode("".join(lines))


def decode(data: bytes, name: str = "The file", *, is_whole: bool = True) -> Source:
    """Read UTF-8, UTF-16 or UTF-32. Bytes of any other encoding are kept as they are, and never guessed at.

    The start of a file, which is not `is_whole`, may end in the middle of a character.
    """
    encoding = json.detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    try:
        text = codecs.getincrementaldecoder(encoding)(errors).decode(data, is_whole)
    except UnicodeError:
        raise StickiesError(f"{name} is cut short or is not text.", SAVE_AS_UTF_8) from None
    return Source(text, data, encoding, name)


def sure_text(data: bytes, name: str) -> str:
    """The text of a file that is to be stored, and so must not have a character that could not be read."""
    source = decode(data, name)
    if line := source.stray_line():
        raise StickiesError(f"{name}, line {line}, is not UTF-8.", SAVE_AS_UTF_8)
    return source.text


def split_lines(text: str) -> list[str]:
    """The lines with their endings, split on CRLF, LF and CR alone."""
    return _LINE.findall(text)


def line_ending(line: str) -> str:
    """The line break at the end of a line, if it has one."""
    return line[len(line.rstrip("\r\n")) :]
