"""Editing, inserting, cutting and moving lines of a file. Every other line keeps its bytes."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.files.encoding import Edit, Source, line_ending


class Splice:
    """Changes to a file's lines. Numbers count from 1, and always mean the lines as they were."""

    def __init__(self, source: Source) -> None:
        self._source, self._saved = source, source.lines()
        self.lines = [line.rstrip("\r\n") for line in self._saved]
        self._edits: dict[int, list[Edit]] = {}
        self._cut: set[int] = set()
        # None is a blank line that is needed only between two that are not.
        self._inserted: dict[int, list[str | None]] = {}

    def edit(self, edit: Edit) -> None:
        """Change a part of a line. Of two at one place the first comes first, and of two that overlap it wins."""
        line, start, end = edit.span
        earlier = self._edits.setdefault(line, [])
        if not any(start < other.span.end and other.span.start < end for other in earlier):
            earlier.append(edit)

    def cut(self, first: int, last: int) -> list[str]:
        """Take out a block, and the blank lines on one side of it. Returns the block, with its edits."""
        block = [line for number in range(first, last + 1) if number not in self._cut for line in self.edited(number)]
        above, below = self._blanks(first - 1, -1), self._blanks(last + 1, 1)
        self._cut.update(range(first, last + 1))
        if not any(map(self._has_text, range(first - 1, 0, -1))):
            self._cut.update(below)
        elif not any(map(self._has_text, range(last + 1, len(self.lines) + 1))):
            self._cut.update(above)
        else:
            self._cut.update(above[: len(below)])
        return block

    def insert(self, after: int, block: list[str]) -> None:
        """Put lines after a line, or at the top for 0. A blank line at either end is left out where there is one."""
        ends = (0, len(block) - 1)
        lines = [None if at in ends and not line else line for at, line in enumerate(block)]
        self._inserted.setdefault(after, []).extend(lines)

    def saved(self) -> bytes:
        """The file as it now is."""
        lines: list[str] = []
        needs_gap = False
        for line in self._with_endings():
            if line is not None:
                if needs_gap and lines and lines[-1].strip() and line.strip():
                    lines.append(self._usual_ending())
                lines.append(line)
            needs_gap = line is None
        text = "".join(lines)
        lacks_last_ending = self._saved and not line_ending(self._saved[-1])
        return self._source.encode(text.rstrip("\r\n") if lacks_last_ending else text)

    def _with_endings(self) -> Iterator[str | None]:
        """A line that was moved keeps its ending, which matters where a file mixes them."""
        usual = self._usual_ending()
        endings = {self.lines[number - 1]: line_ending(self._saved[number - 1]) for number in sorted(self._cut)}
        for number, saved in enumerate(["", *self._saved]):
            if number and number not in self._cut:
                yield from (line + (line_ending(saved) or usual) for line in self.edited(number))
            for new in self._inserted.get(number, ()):
                yield None if new is None else new + (endings.get(new) or usual)

    def _usual_ending(self) -> str:
        return line_ending("".join(self._saved[:1])) or "\n"

    def edited(self, number: int) -> list[str]:
        """What a line has become."""
        line = self.lines[number - 1]
        in_order = sorted(self._edits.get(number, ()), key=lambda edit: edit.span)
        for (_, start, end), text in reversed(in_order):
            line = line[:start] + text + line[end:]
        return line.split("\n")

    def _blanks(self, number: int, step: int) -> list[int]:
        """The blank lines that are left between this one and the next text, upwards or downwards."""
        found = []
        while 0 < number <= len(self.lines) and not self._has_text(number):
            found += [number] * (number not in self._cut)
            number += step
        return found

    def _has_text(self, number: int) -> bool:
        return number not in self._cut and bool(self.lines[number - 1].strip())
