"""The report of a write: what it did, line by line."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, zip_longest

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.files.encoding import decode, split_lines


@dataclass(frozen=True, kw_only=True)
class ChangedLine:
    """A line of `file`. `before` is None for a line that was added, and `after` for one that was removed."""

    file: str
    line: int
    before: str | None
    after: str | None


@dataclass(frozen=True, kw_only=True)
class Written:
    """What a write did or, in a dry run, would do. `operation` is None when nothing was written.

    `roadmap` is the first file that it is about, and `card` the id that its card now has.
    """

    summary: str
    roadmap: str
    revision: str
    lines: tuple[ChangedLine, ...] = ()
    warnings: tuple[str, ...] = ()
    operation: int | None = None
    card: str | None = None


def changed_lines(changes: ChangeSet) -> tuple[ChangedLine, ...]:
    """The lines that differ, file by file."""
    return tuple(
        ChangedLine(file=change.path, line=number, before=before, after=after)
        for change in _with_moves_joined(changes)
        for number, before, after in _pairs(_lines(change.before), _lines(change.after))
        if before != after
    )


def _with_moves_joined(changes: ChangeSet) -> Iterator[FileChange]:
    """A file that is changed as it goes to another folder is one change, at its new path."""
    gone = {it.path.rpartition("/")[2]: it for it in changes if it.after is None}
    new = {it.path.rpartition("/")[2]: it for it in changes if it.before is None}
    moved = {name for name in gone.keys() & new.keys() if gone[name].before != new[name].after}
    for change in changes:
        name = change.path.rpartition("/")[2]
        if name in moved and change is new[name]:
            yield change._replace(before=gone[name].before)
        elif not (name in moved and change is gone[name]):
            yield change


def _pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, str | None, str | None]]:
    """Each line with what became of it, and its new number."""
    if _is_in_place(old, new):
        yield from zip(count(1), old, new)
        return
    for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            for number, (before, after) in enumerate(
                zip_longest(old[start:end], new[new_start:new_end]), new_start + 1
            ):
                yield number, before, after


def _is_in_place(old: list[str], new: list[str]) -> bool:
    """Whether lines were only rewritten. Where some were carried elsewhere, most of those between merely shift."""
    if len(old) != len(new):
        return False
    differing = [(before, after) for before, after in zip(old, new, strict=True) if before != after]
    return {before for before, _ in differing}.isdisjoint(after for _, after in differing)


def _lines(data: bytes | None) -> list[str]:
    return [line.rstrip("\r\n") for line in split_lines(decode(data or b"").readable())]
