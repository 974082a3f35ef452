"""Apple Stickies as the commands, the MCP server and the board use it."""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes.reader import NoteReader, current_time
from stickies.services.stamps import file_stamp
from sticky_links.apple import packages
from sticky_links.apple.cards import as_note
from sticky_links.apple.packages import AppleNote, SearchResult
from sticky_links.portable.note import Note

if TYPE_CHECKING:
    from sticky_links.apple.writing import Writer

_APP_FOLDER = "~/Library/Containers/com.apple.Stickies/Data/Library/Stickies"


def folder() -> Path:
    """The folder of Apple notes."""
    return Path(settings.APPLE_DIR.path() or os.path.expanduser(_APP_FOLDER))


def is_available() -> bool:
    """Whether the folder of Apple notes exists."""
    return os.path.isdir(folder())


def read_all(warn: Callable[[str], None]) -> list[AppleNote]:
    """Every Apple note that can be read. The others are warned of."""
    return packages.read_all(folder(), warn)


def find(typed: str) -> AppleNote:
    """The Apple note whose id is or starts with this."""
    return packages.find(folder(), typed)


def search(query: str, warn: Callable[[str], None]) -> list[SearchResult]:
    """The Apple notes that hold every word of the query."""
    return packages.search(read_all(warn), query)


def writer(now: datetime | None = None) -> Writer:
    """What changes Apple notes, with a backup of each."""
    from sticky_links.apple.writing import Writer  # A cached board with Apple notes loads this module, only to read.

    return Writer(folder(), Path(settings.state_folder(), "apple-backups"), now or current_time())


def card_notes(book: NoteReader) -> list[Note]:
    """The Apple notes as notes of the book's project. What cannot be read goes to `book.problems`."""
    if book.scope is None:
        return []
    try:
        return [as_note(note, book.scope.root) for note in read_all(book.problems.append)]
    except StickiesError as error:
        book.problems.append(f"Apple notes are not shown, though STICKIES_APPLE_LINKS is on. {error}")
        return []


def fingerprint() -> object:
    """A value that changes whenever the Apple notes on the cards may have, for a watcher to poll."""
    if not settings.APPLE_LINKS.on():
        return None
    try:
        return sorted((str(file), file_stamp(file)) for file in folder().glob("*/TXT.rtf"))
    except OSError as error:
        return str(error)
