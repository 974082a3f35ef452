"""Inserting, cutting and moving whole lines of a file. Every other line keeps its bytes."""

from __future__ import annotations

from flowboard.files.encoding import Source, line_ending


class Splice:
    """Changes to a file's lines. Numbers count from 1, and always mean the lines as they were."""

    def __init__(self, source: Source) -> None:
        self._source, self._saved = source, source.lines()
        self.lines = [line.rstrip("\r\n") for line in self._saved]
        self._cut: set[int] = set()
        self._inserted: dict[int, list[str]] = {}

    def cut(self, first: int, last: int) -> list[str]:
        """Take out a block, and one of the blank lines that set it off. Returns the block."""
        is_set_off = first > 1 and self._is_blank(first - 1) and self._is_blank(last + 1)
        self._cut.update(range(first - is_set_off, last + 1))
        return self.lines[first - 1 : last]

    def insert(self, after: int, block: list[str]) -> None:
        """Put lines after a line, or at the top for 0. A blank line at either end is left out where there is one."""
        if block[0] == "" and self._is_blank(after):
            block = block[1:]
        if block[-1] == "" and self._is_blank(after + 1):
            block = block[:-1]
        self._inserted.setdefault(after, []).extend(block)

    def saved(self) -> bytes:
        """The file as it now is. A line that was moved keeps its ending, which matters where a file mixes them."""
        usual = line_ending("".join(self._saved[:1])) or "\n"
        endings = {self.lines[number - 1]: line_ending(self._saved[number - 1]) for number in sorted(self._cut)}

        def inserted(after: int) -> list[str]:
            return [line + (endings.get(line) or usual) for line in self._inserted.get(after, [])]

        lines = inserted(0)
        for number, line in enumerate(self._saved, 1):
            if number not in self._cut:
                lines.append(line if line_ending(line) else line + usual)
            lines += inserted(number)
        text = "".join(lines)
        lacks_last_ending = self._saved and not line_ending(self._saved[-1])
        return self._source.encode(text.rstrip("\r\n") if lacks_last_ending else text)

    def _is_blank(self, number: int) -> bool:
        """What lies beyond either end of the file counts as blank."""
        return not 0 < number <= len(self.lines) or not self.lines[number - 1].strip()
