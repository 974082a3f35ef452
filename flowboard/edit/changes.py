"""A change to several files, as plain values."""

from collections.abc import Iterable
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from flowboard.files.encoding import Edit, Source
from flowboard.files.listing import Files, MemoryFiles, name_among


class FileChange(NamedTuple):
    """A file's bytes before and after. None means that it is absent. `path` is relative to the project."""

    path: str
    before: bytes | None
    after: bytes | None


ChangeSet = tuple[FileChange, ...]


def rewritten(source: Source, after: bytes) -> ChangeSet:
    """The change that gives one file new bytes."""
    return (FileChange(source.name, source.data, after),)


def edited(source: Source, edits: Iterable[Edit]) -> ChangeSet:
    """The change that makes these edits in one file."""
    return rewritten(source, source.edited(edits))


def renamed(old: str, new: str, data: bytes) -> ChangeSet:
    """The change that gives a file, which holds `data`, another path."""
    return FileChange(new, None, data), FileChange(old, data, None)


def joined(first: ChangeSet, second: ChangeSet) -> ChangeSet:
    """One change after another, as one."""
    by_path = {change.path: change for change in first}
    for change in second:
        by_path[change.path] = by_path.get(change.path, change)._replace(after=change.after)
    return tuple(by_path.values())


def overlaid(changes: Iterable[FileChange]) -> ChangeSet | None:
    """Changes to the same bytes as one. None unless each only rewrites lines, and no two differ on a line."""
    firsts: dict[str, FileChange] = {}
    lines: dict[str, list[bytes]] = {}
    for change in changes:
        old, new = (change.before or b"").splitlines(True), (change.after or b"").splitlines(True)
        if not old or len(old) != len(new):
            return None
        firsts.setdefault(change.path, change)
        merged = lines.setdefault(change.path, list(old))
        for at in compress(count(), map(ne, old, new)):
            if merged[at] not in (old[at], new[at]):
                return None
            merged[at] = new[at]
    return tuple(change._replace(after=b"".join(lines[path])) for path, change in firsts.items())


def files_after(files: Files, changes: ChangeSet) -> Files:
    """The files as the changes would leave them."""
    folder, names = f"{files.base}/" if files.base else "", set(files.names())
    named = ((name_among(files, change.path), change) for change in changes)
    contents = {name: change.after for name, change in named if change.path.startswith(folder) or name in names}
    return MemoryFiles(files.base, contents, files)
