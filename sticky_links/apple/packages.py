"""A folder of `.rtfd` packages, read as notes."""

import hashlib
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from sticky_links.apple.errors import AppleError
from sticky_links.apple.names import ID_PREFIX
from sticky_links.apple.rtf import BadRtf, read_text
from sticky_links.portable.redaction import redact

TEXT_FILE = "TXT.rtf"
MOST_BYTES = 1_000_000
_TITLE, _PREVIEW, _SNIPPET_LEAD = 80, 120, 40


@dataclass(frozen=True)
class AppleNote:
    """A note of the Stickies app. `data` and `unredacted` are for writing back: what is shown comes from `content`."""

    package: Path
    modified_at: datetime
    data: bytes = field(repr=False)
    unredacted: str = field(repr=False)

    @property
    def id(self) -> str:
        return self.package.stem

    @property
    def version(self) -> str:
        return version_of(self.data)

    @cached_property
    def content(self) -> str:
        return redact(self.unredacted)

    @property
    def title(self) -> str:
        return shortened(self.content.strip().partition("\n")[0], _TITLE)

    @property
    def preview(self) -> str:
        return shortened(self.content, _PREVIEW)


class SearchResult(NamedTuple):
    """A note that a search found.

    `score` is 3 for the phrase in the title, 2 for the phrase anywhere, and 1 for all of its words.
    """

    note: AppleNote
    score: int
    snippet: str


def version_of(data: bytes) -> str:
    """A note's version: the hash of its RTF."""
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def shortened(text: str, length: int) -> str:
    """The text on one line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def read_all(folder: Path, warn: Callable[[str], None]) -> list[AppleNote]:
    """The notes in a folder, newest first. One that cannot be read is left out, with a warning."""
    notes = []
    for package in _packages(folder):
        try:
            notes.append(read_note(package))
        except AppleError as error:
            warn(str(error))
    return sorted(notes, key=lambda note: note.modified_at, reverse=True)


def find(folder: Path, typed: str) -> AppleNote:
    """The note whose id is, or uniquely starts with, this. It is picked from the listing and never made a path."""
    start = typed.strip().lower().removeprefix(ID_PREFIX).removesuffix(".rtfd")
    starting = [package for package in _packages(folder) if start and package.stem.lower().startswith(start)]
    found = [package for package in starting if package.stem.lower() == start] or starting
    if not found:
        raise AppleError(
            "not_found", f"No Apple note has the id {typed!r:.60}.", "Copy it from the list of Apple notes."
        )
    if len(found) > 1:
        listed = ", ".join(package.stem for package in found[:5])
        raise AppleError(
            "invalid_input", f"{len(found)} Apple notes start with {typed!r}.", f"Type more of one: {listed}"
        )
    return read_note(found[0])


def read_note(package: Path) -> AppleNote:
    """The note in an .rtfd package."""
    file = package / TEXT_FILE
    try:
        if package.is_symlink() or file.is_symlink():
            raise _unreadable(package, "is a symbolic link", "Put the note itself there.")
        if not file.is_file():
            raise _unreadable(package, f"has no {TEXT_FILE}", "If it is new, wait until Stickies has saved it.")
        with file.open("rb") as opened:
            data = opened.read(MOST_BYTES + 1)
        modified_at = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    except OSError as error:
        raise _unreadable(package, f"cannot be read ({error.strerror})", "Check its permissions.") from error
    if len(data) > MOST_BYTES:
        raise _unreadable(package, f"has over {MOST_BYTES:,} bytes of RTF", "Split it in Stickies.")
    try:
        return AppleNote(package, modified_at, data, text_of(data))
    except (BadRtf, StickiesError) as error:
        fault = str(error) if isinstance(error, BadRtf) else "is not RTF"
        raise _unreadable(package, fault, "Open it in Stickies, which saves it again after a change.") from error


def text_of(data: bytes) -> str:
    """The plain text of a note's RTF."""
    return read_text(decode(data).text)


def search(notes: Iterable[AppleNote], query: str) -> list[SearchResult]:
    """The best matches first. Only redacted text is searched, so that no query can spell out a secret."""
    phrase = _folded(query)
    if not phrase:
        raise AppleError("invalid_input", "The query is empty.", "Give a word to look for.")
    words, hits = phrase.split(), []
    for note in notes:
        text = _folded(note.content)
        if all(word in text for word in words):
            score = _score(phrase, _folded(note.title), text)
            hits.append(SearchResult(note, score, _snippet(note.content, phrase if score > 1 else words[0])))
    return sorted(hits, key=lambda hit: -hit.score)


def _score(phrase: str, title: str, text: str) -> int:
    if phrase in title:
        return 3
    return 2 if phrase in text else 1


def _snippet(content: str, sought: str) -> str:
    """The text from a little before the match, which is found by halving because folding changes lengths."""
    line = " ".join(content.split())
    end = bisect_left(range(len(line)), True, key=lambda length: sought in _folded(line[:length]))
    start = max(0, end - len(sought) - _SNIPPET_LEAD)
    return shortened(("…" if start else "") + line[start:].lstrip(), _PREVIEW)


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _packages(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".rtfd" and path.name[0] != ".")
    except (FileNotFoundError, NotADirectoryError):
        raise AppleError(
            "not_found",
            f"There is no folder of Apple notes at {folder}.",
            "Open Stickies once, or set STICKIES_APPLE_DIR to a folder of .rtfd packages.",
        ) from None
    except OSError as error:
        raise AppleError(
            "unreadable",
            f"Cannot read {folder}: {error.strerror}.",
            "On a Mac, let this program access other apps' data in System Settings > Privacy & Security.",
        ) from error


def _unreadable(package: Path, fault: str, advice: str) -> AppleError:
    return AppleError("unreadable", f"The Apple note {package.stem} {fault}.", advice)
