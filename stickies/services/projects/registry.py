"""The known projects: those on the stored list, and those that have notes. The dashboard may show these alone."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.layouts.finding import board_root
from stickies import settings
from stickies.services.notes.reader import NoteReader
from stickies.services.project.project import home_folder, real_folder
from stickies.services.stamps import file_stamp
from sticky_links.scope import find_scope

VERSION = 1
MOST_PROJECTS = 200

_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')


def project_root(folder: str) -> str:
    """The project around a folder, whether it has a roadmap or only notes."""
    if not os.path.isdir(os.path.expanduser(folder)):
        raise StickiesError(f"There is no folder {folder}.", "Check the path given with --project.")
    return board_root(real_folder(folder), home_folder()) or find_scope(folder).root


def register(root: str) -> None:
    """Put a project first in the list."""
    _rewrite(lambda roots: [root, *roots])


def remember(roots: Sequence[str]) -> list[str]:
    """Add projects to the end of the list. Returns those for which it has no room."""
    kept = listed()
    if not set(roots).issubset(kept):
        kept = _rewrite(lambda old: [*old, *roots])
    return [root for root in roots if root not in kept]


def remove(roots: Sequence[str]) -> None:
    """Take projects off the list."""
    _rewrite(lambda old: [root for root in old if root not in roots])


def _rewrite(change: Callable[[list[str]], list[str]]) -> list[str]:
    from pathlib import Path

    from flowboard.files.safe_write import locked, make_folder, replace_file

    file = Path(list_file())
    make_folder(file.parent, private=True)
    with locked(file.with_name("dashboard.lock")):
        old = listed()
        roots = list(dict.fromkeys(change(old)))[:MOST_PROJECTS]
        if roots != old:
            replace_file(file, json.dumps({"version": VERSION, "projects": roots}, indent=2).encode(), mode=0o600)
    return roots


def by_name(root: str) -> tuple[str, str]:
    """A sort key for projects' folders."""
    return os.path.basename(root).casefold(), root


class Registry:
    """The known projects, looked up again only when the list or the note store has changed."""

    def __init__(self, first: str) -> None:
        self.first = first
        self._known: tuple[object, list[str]] = (None, [])

    def all(self) -> list[str]:
        """The projects' folders, in order of name."""
        store = settings.store_file()
        stamps = [file_stamp(path) for path in (list_file(), store, f"{store}-wal")]
        if stamps != self._known[0]:
            roots = {self.first, *listed(), *noted()[:MOST_PROJECTS]}
            self._known = stamps, sorted(roots, key=by_name)
        return self._known[1]

    def roots(self) -> list[str]:
        """The same without those that are gone."""
        return [root for root in self.all() if root == self.first or os.path.isdir(root)]

    def find(self, asked: str | None) -> str | None:
        """The known project with this path, or the first one if none is asked for.

        One whose notes are all closed is no longer listed, but is still found, so that they can be restored.
        """
        if not asked or asked == self.first:
            return self.first
        wanted = os.path.normcase(os.path.normpath(asked))
        for roots in (self.roots, lambda: noted(closed=True)):
            if found := next((root for root in roots() if os.path.normcase(root) == wanted), None):
                return found
        return None


def noted(*, closed: bool = False) -> list[str]:
    """The projects that have notes. A folder that is not here may be another machine's, and is left out."""
    book = NoteReader(None)
    notes = [*book.read(everywhere=True, closed=closed), *book.triggered(everywhere=True, closed=closed)]
    paths = {note.project_path for note in notes}
    return sorted({project_root(path) for path in paths if path and os.path.isabs(path) and os.path.isdir(path)})


def list_file() -> str:
    """Where the list is kept."""
    return os.path.join(settings.state_folder(), "dashboard-projects.json")


def listed() -> list[str]:
    """Every path in the file. It is read string by string, so that a comma left by a hand edit loses nothing."""
    try:
        with open(list_file(), "rb") as file:
            text = decode(file.read()).readable()
    except (OSError, StickiesError):
        return []
    return [root for root in map(json.loads, _JSON_STRING.findall(text)) if os.path.isabs(root) and "\0" not in root]
