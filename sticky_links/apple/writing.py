"""Changing a note: lock, version check, backup, atomic replace, undo.

Editing while Stickies runs, creating or deleting notes, and windows and colours need a Mac to verify, and are left
out.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.safe_write import Conflict, locked, make_folder, replace_file
from sticky_links.apple import app, packages
from sticky_links.apple.backups import AppleBackups, Operation
from sticky_links.apple.errors import AppleError
from sticky_links.apple.packages import MOST_BYTES, TEXT_FILE, AppleNote
from sticky_links.apple.rewriting import appended, rewritten
from sticky_links.apple.rtf import BadRtf, tidy
from sticky_links.apple.secrets import with_secrets
from sticky_links.portable.times import stamp


class SavedNote(NamedTuple):
    """The note as it is now, and the copy of its package from before the operation."""

    note: AppleNote
    operation_id: str
    backup: Path


class Writer:
    """Changes the notes in a folder, one process at a time, and backs each up first."""

    def __init__(self, folder: Path, backup_folder: Path, now: datetime) -> None:
        self._folder, self._backups, self._now = folder, AppleBackups(backup_folder), now

    def update(self, note_id: str, content: str, expected_version: str) -> SavedNote:
        """Replace the text. Lines that come back unchanged keep their formatting and their secrets."""
        with self._opened(note_id, expected_version) as note:
            text = with_secrets(_checked(content), note.unredacted)
            return self._write(note, "update", text, lambda rtf: rewritten(rtf, text))

    def append(self, note_id: str, content: str, expected_version: str) -> SavedNote:
        """Add text, starting on a line of its own."""
        text = _checked(content)
        if not text.strip():
            raise AppleError("invalid_input", "There is no text to append.", "Write a few words.")
        with self._opened(note_id, expected_version) as note:
            if note.unredacted and not note.unredacted.endswith("\n") and not text.startswith("\n"):
                text = "\n" + text
            return self._write(note, "append", note.unredacted + text, lambda rtf: appended(rtf, text))

    def backup(self, note_id: str) -> SavedNote:
        """Copy the package as it is on disk. This changes no note, so the app may be running."""
        with self._locked():
            note = packages.find(self._folder, note_id)
            return self._finished(note, self._backups.begin(note, "backup", note.data, self._now))

    def undo(self, operation_id: str) -> SavedNote:
        """Take back an update or append, once, while the note is as that operation left it."""
        with self._locked():
            operation = self._backups.find(operation_id)
            copy = self._backups.package(operation)
            if operation.operation == "backup":
                raise AppleError("invalid_input", "That was a backup, which changed nothing.", f"Its copy is {copy}.")
            if operation.undone_at:
                raise AppleError("conflict", f"That {operation.operation} was undone already, so nothing was changed.")
            app.require_closed()
            note = packages.find(self._folder, operation.note_id)
            if note.version != operation.after_version:
                raise AppleError(
                    "conflict",
                    f"The Apple note {note.id} has changed since that {operation.operation}, so nothing was undone.",
                    f"Undo the later changes first, or take what you need from {copy}.",
                )
            before = self._backups.bytes_before(operation)
            _restore_attachments(copy, note.package)
            _swap(note, before)
            self._backups.record(replace(operation, undone_at=stamp(self._now)))
            return SavedNote(packages.read_note(note.package), operation.operation_id, copy)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        make_folder(self._backups.folder.parent, private=True)
        make_folder(self._backups.folder, private=True)
        with locked(self._backups.folder / "lock"):
            yield

    @contextmanager
    def _opened(self, note_id: str, expected_version: str) -> Iterator[AppleNote]:
        with self._locked():
            note = packages.find(self._folder, note_id)
            app.require_closed()
            if expected_version.strip().lower() != note.version:
                raise AppleError(
                    "conflict",
                    f"The Apple note {note.id} is not at the version given, so nothing was written.",
                    "Get the note again, and give the whole version that comes with it.",
                )
            yield note

    def _write(self, note: AppleNote, kind: str, text: str, edit: Callable[[str], str]) -> SavedNote:
        source = decode(note.data)
        try:
            data = source.encode(edit(source.text))
            if packages.text_of(data) != text:
                raise BadRtf("would not read back as it was written")
        except BadRtf as error:
            raise AppleError(
                "unsupported", f"The Apple note {note.id} {error}, so nothing was written.", "Edit it in Stickies."
            ) from error
        _check_size(len(data))
        operation = self._backups.begin(note, kind, data, self._now)
        try:
            _swap(note, data)
        except StickiesError:
            self._backups.discard(operation.operation_id)
            raise
        return self._finished(replace(note, data=data, unredacted=text, modified_at=self._now), operation)

    def _finished(self, note: AppleNote, operation: Operation) -> SavedNote:
        self._backups.prune(self._now, operation)
        return SavedNote(note, operation.operation_id, self._backups.package(operation))


def _swap(note: AppleNote, data: bytes) -> None:
    app.require_closed()  # Again: copying a large package gives the app time to start.
    try:
        replace_file(note.package / TEXT_FILE, data, expect=note.data)
    except Conflict as error:
        raise AppleError("conflict", error.cause, error.fix) from error


def _restore_attachments(copy: Path, package: Path) -> None:
    """An update leaves every file in the package, but the app may since have dropped one that the text lost."""
    for file in copy.iterdir():
        if file.is_file() and not file.is_symlink() and not os.path.lexists(package / file.name):
            replace_file(package / file.name, file.read_bytes())


def _checked(content: str) -> str:
    _check_size(len(content))
    return tidy(content)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise AppleError("invalid_input", f"The note would have over {MOST_BYTES:,} bytes of RTF.", "Write less.")
