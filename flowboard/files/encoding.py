"""Bytes to lines that keep their endings, and back to the very same bytes."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from flowboard.errors import StickiesError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# Sets this wide are slow to compile, so that is left until a file needs them.
_STRAY_BYTE = "[\udc80-\udcff]"
_MULTIBYTE = "[^\x00-\x7f\udc80-\udcff]"
_SURROGATE = "[\ud800-\udfff]"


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
    """A decoded file that remembers how it was saved."""

    text: str
    encoding: str = "utf-8"
    bom: bytes = b""

    def lines(self) -> list[str]:
        """The lines with their endings, split on CRLF, LF and CR alone."""
        return _LINE.findall(self.text)

    def readable(self) -> str:
        """The text with undecodable bytes replaced one for one, so that offsets still hold."""
        return self.text if self.text.isascii() else re.sub(_SURROGATE, _stand_in, self.text)

    def encode(self, text: str) -> bytes:
        """`text` saved the way this file was. A character that the encoding lacks raises UnicodeEncodeError."""
        return self.bom + text.encode(self.encoding, _errors(self.encoding))

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes with the edits made and nothing else changed."""
        lines = self.lines()
        usual = _ending("".join(lines[:1])) or "\n"
        for (number, start, end), text in sorted(set(edits), reverse=True):
            line = lines[number - 1]
            lines[number - 1] = line[:start] + text.replace("\n", _ending(line) or usual) + line[end:]
        return self.encode("".join(lines))


def decode(data: bytes, name: str = "The file") -> Source:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark."""
    if data.isascii() and b"\0" not in data:
        return Source(data.decode())
    bom, encoding = next(((b, e) for b, e in _BOMS if data.startswith(b)), (b"", _unmarked_encoding(data)))
    try:
        text = data[len(bom) :].decode(encoding, _errors(encoding))
    except UnicodeDecodeError:
        raise StickiesError(f"{name} is cut short or is not text.", "Save it again as UTF-8.") from None
    if not bom and encoding == "utf-8" and not text.isascii() and _is_windows_1252(text):
        return Source(data.decode("cp1252", "surrogateescape"), "cp1252")
    return Source(text, encoding, bom)


def _unmarked_encoding(data: bytes) -> str:
    head = data[:400]
    if head.count(0) * 4 < len(head) or len(head) < 4:
        return "utf-8"
    return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"


def _is_windows_1252(as_utf8: str) -> bool:
    """A few stray bytes in a file that is otherwise UTF-8 do not make it Windows-1252."""
    return bool(re.search(_STRAY_BYTE, as_utf8)) and not re.search(_MULTIBYTE, as_utf8)


def _errors(encoding: str) -> str:
    return "surrogateescape" if encoding in ("utf-8", "cp1252") else "surrogatepass"


def _stand_in(match: re.Match[str]) -> str:
    byte = ord(match[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", "replace") if 0x80 <= byte <= 0xFF else "\ufffd"


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
