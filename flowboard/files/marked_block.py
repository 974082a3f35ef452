"""Keep a marked block in a Markdown file that is otherwise the user's."""

import re
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode, line_ending

_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})(.*)")


class Block(NamedTuple):
    """The lines from one marker to the other, such as `<!-- x:start -->` and `<!-- x:end -->`."""

    start: str
    end: str

    def read(self, data: bytes, name: str) -> str | None:
        """The text between the markers, or None where the file has no such block."""
        lines = decode(data, name).lines()
        found = self._find(lines, name)
        return "\n".join(line.rstrip("\r\n") for line in lines[found[0][0] + 1 : found[0][1]]) if found else None

    def put(self, data: bytes, body: str, name: str) -> bytes:
        """The file with the block brought up to date where it stands, or else added at the end."""
        source = decode(data, name)
        lines = source.lines()
        newline = "\r\n" if "\r\n" in source.text else "\n"
        block = newline.join([self.start, *body.strip("\n").split("\n"), self.end])
        found = self._find(lines, name)
        if found:
            first, last = found[0]
            lines = _without(lines, found[1:])
            lines[first : last + 1] = [block + line_ending(lines[last])]
        elif not lines or source.text.endswith(("\n", "\r")):
            lines += [newline if lines else "", block, newline]
        else:
            # The file still lacks its last line break, so `remove` can give back the same bytes.
            lines += [newline, newline, block]
        return source.encode("".join(lines))

    def remove(self, data: bytes, name: str) -> bytes:
        """The file without the block and the blank line before it."""
        source = decode(data, name)
        lines = source.lines()
        return source.encode("".join(_without(lines, self._find(lines, name))))

    def _find(self, lines: list[str], name: str) -> list[tuple[int, int]]:
        quoted = _fenced(lines)
        marks = [at for at, line in enumerate(lines) if _marks(line, self.start, self.end) and at not in quoted]
        for index, at in enumerate(marks):
            if not _marks(lines[at], self[index % 2]) or (index % 2 == 0 and at == marks[-1]):
                raise StickiesError(
                    f"{name}, line {at + 1}: {self.start} and {self.end} do not pair up.",
                    "Put back the missing marker, or delete the block, and try again.",
                )
        return list(zip(marks[::2], marks[1::2], strict=True))


def _marks(line: str, *markers: str) -> bool:
    return "".join(line.lower().split()) in ("".join(marker.lower().split()) for marker in markers)


def _fenced(lines: list[str]) -> set[int]:
    """The lines inside code fences. One that never closes hides nothing, or each run would add another block."""
    inside: set[int] = set()
    fence, opened = "", 0
    for at, line in enumerate(lines):
        found = _FENCE.match(line)
        if found and not fence:
            fence, opened = found[1], at
        elif found and found[1].startswith(fence) and not found[2].strip():
            inside.update(range(opened, at))
            fence = ""
    return inside


def _without(lines: list[str], blocks: list[tuple[int, int]]) -> list[str]:
    for first, last in reversed(blocks):
        before, after = lines[:first], lines[last + 1 :]
        if before and not before[-1].strip() and not (after and after[0].strip()):
            before.pop()
        if before and not lines[last].endswith(("\n", "\r")):
            before[-1] = before[-1].rstrip("\r\n")
        lines = before + after
    return lines
