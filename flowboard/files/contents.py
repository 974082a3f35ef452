"""The whole of a planning file: its bytes, its text, and the revision that stands for them."""

from __future__ import annotations

import hashlib

from flowboard.errors import StickiesError
from flowboard.files.encoding import SAVE_AS_UTF_8, Source, decode
from flowboard.files.limits import LARGEST_FILE
from flowboard.files.listing import Files, path_of
from flowboard.model import Problem

NOT_UTF_8 = "This file is not UTF-8, so some of its characters cannot be read"


def file_bytes(files: Files, name: str) -> bytes:
    """The bytes of a roadmap or a task list, unless it is too large."""
    path = path_of(files, name)
    try:
        data = files.read(name, LARGEST_FILE + 1)
    except OSError as error:
        raise StickiesError(f"Cannot read {path}: {error.strerror or error}.", "Check its permissions.") from error
    if len(data) > LARGEST_FILE:
        raise StickiesError(
            f"{path} is larger than 10 MB, the most that is read.", "Move what is finished to another file."
        )
    return data


def file_source(files: Files, name: str) -> Source:
    """A roadmap or a task list, decoded."""
    return decode(file_bytes(files, name), path_of(files, name))


def encoding_problems(source: Source) -> list[Problem]:
    """An error if the file has bytes that could not be read, since they may have been a title or a status."""
    line = source.stray_line() or source.nul_line()
    if line is None:
        return []
    return [Problem(file=source.name, line=line, message=NOT_UTF_8, fix=SAVE_AS_UTF_8, severity="error")]


def revision_of(data: bytes) -> str:
    """The short hash by which a caller tells whether a file is still the one that it saw."""
    return hashlib.sha256(data).hexdigest()[:16]
