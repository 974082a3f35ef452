"""Reading and writing the notes of a checkout: `.stickies/notes.json` and its mirror, NOTES.md."""

from __future__ import annotations

import os
import re
import time
from datetime import datetime

from .committed import MAX_BYTES, MIRROR, Contents, parse, serialise
from .errors import Refused
from .note import Note, most_important_first
from .paths import STORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable

_ABANDONED_AFTER_SECONDS = 10
_IN_USE = (5, 32, 33)  # The codes with which Windows refuses to replace an open file.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
_MIRROR_HEADER = "# Notes\n\nGenerated from [notes.json](notes.json). Edits made here are overwritten.\n"


def load(root: str) -> Contents:
    """The notes committed in a checkout."""
    return read(_inside(root, STORE))


def read(path: str) -> Contents:
    """The notes in a notes.json."""
    try:
        with open(path, "rb") as file:
            return parse(file.read(MAX_BYTES + 1), path)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.", "Check the path, or restore it with git.") from None


def update(root: str, change: Callable[[list[Note]], list[Note]]) -> bool:
    """Replace the notes with `change(notes)`, one process at a time. Returns whether either file was written."""
    lock = _inside(root, STORE) + ".lock"
    try:
        _acquire(lock)
        try:
            contents = load(root)
            before, contents.notes = contents.notes, change(list(contents.notes))
            wrote = contents.notes != before and _write(_inside(root, STORE), serialise(contents))
            return _write(_inside(root, MIRROR), mirror(contents.notes).encode()) or wrote
        finally:
            os.rmdir(lock)
    except OSError as error:
        raise Refused(f"Cannot write {error.filename}: {error.strerror}.", "Check its folder's permissions.") from None


def dismiss(root: str, ids: Container[str], now: datetime) -> None:
    """Close these committed notes."""
    update(root, lambda notes: [note.changed(now, status="dismissed") if note.id in ids else note for note in notes])


def mirror(notes: Iterable[Note]) -> str:
    """The open notes as Markdown, for reading on a phone."""
    groups: dict[str, list[str]] = {}
    for note in most_important_first(note for note in notes if note.status == "active"):
        tags = f" ({', '.join(note.tags)})" if note.tags else ""
        text = re.sub(r"[\\`*_\[\]<>&~|$]", r"\\\g<0>", note.content + tags)
        groups.setdefault(note.importance, []).append(f"- **{note.category}** {text}\n")
    body = "".join(f"\n## {importance}\n\n{''.join(lines)}" for importance, lines in groups.items())
    return _MIRROR_HEADER + (body or "\nNo open notes.\n")


def _inside(root: str, name: str) -> str:
    """The path of a file in the checkout. A clone can hold a link to anywhere, so a link is refused."""
    path = os.path.join(os.path.realpath(root), *name.split("/"))
    if os.path.realpath(path) != path:
        raise Refused(f"{path} is behind a symbolic link.", "Replace the link with an ordinary file or folder.")
    return path


def _acquire(lock: str) -> None:
    """Take the lock by making a folder, the one atomic way that the standard library has on every system."""
    while True:
        try:
            return os.mkdir(lock)
        except FileExistsError:
            time.sleep(0.02)
        try:
            if abs(time.time() - os.lstat(lock).st_mtime) > _ABANDONED_AFTER_SECONDS:
                os.rmdir(lock)
        except FileNotFoundError:  # Its holder has just finished.
            continue


def _write(path: str, data: bytes) -> bool:
    if os.path.exists(path):
        with open(path, "rb") as file:
            if file.read().replace(b"\r\n", b"\n") == data:
                return False
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as out:
            out.write(data)
            out.flush()
            os.fsync(out.fileno())
        _swap(draft, path)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
    return True


def _swap(draft: str, path: str) -> None:
    """Replace a file, waiting for a reader on Windows. The engine cannot import the product's `replace_file`."""
    for pause in _PAUSES:
        try:
            return os.replace(draft, path)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    return os.replace(draft, path)
