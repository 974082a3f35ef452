"""The report of a write: what it did, line by line."""

from __future__ import annotations

import difflib
from dataclasses import dataclass

from flowboard.files.encoding import decode


@dataclass(frozen=True, kw_only=True)
class ChangedLine:
    """A line of the roadmap. `before` is None for a line that was added, and `after` for one that was removed."""

    line: int
    before: str | None
    after: str | None


@dataclass(frozen=True, kw_only=True)
class Written:
    """What a write did or, in a dry run, would do. `operation` is None when nothing was written."""

    summary: str
    roadmap: str
    revision: str
    lines: tuple[ChangedLine, ...] = ()
    warnings: tuple[str, ...] = ()
    operation: int | None = None


def changed_lines(before: bytes, after: bytes) -> tuple[ChangedLine, ...]:
    """The lines that differ between two versions of a file."""
    old, new = (_readable_lines(data) for data in (before, after))
    # Where lines were carried elsewhere, most of those between only shift, and are still in the file.
    carried = {b for a, b in zip(old, new, strict=False) if a != b} & {
        a for a, b in zip(old, new, strict=False) if a != b
    }
    if len(old) == len(new) and not carried:
        return tuple(
            ChangedLine(line=n, before=a, after=b) for n, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b
        )
    changed = []
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        for offset in range(max(end - start, new_end - new_start) if tag != "equal" else 0):
            was = old[start + offset] if start + offset < end else None
            now = new[new_start + offset] if new_start + offset < new_end else None
            if was != now:
                changed.append(ChangedLine(line=new_start + offset + 1, before=was, after=now))
    return tuple(changed)


def _readable_lines(data: bytes) -> list[str]:
    source = decode(data)
    return [line.rstrip("\r\n") for line in source._replace(text=source.readable()).lines()]
