"""The projects that the dashboard may show: those it was opened for, and those that have notes."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.files.safe_write import locked, make_folder, replace_file
from flowboard.layouts.finding import board_root
from stickies import settings
from stickies.services.notes.notebook import Notebook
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
    make_folder(_file().parent, private=True)
    with locked(_file().with_name("dashboard.lock")):
        listed = _listed()
        if listed[:1] != [root]:
            roots = list(dict.fromkeys([root, *listed]))[:MOST_PROJECTS]
            replace_file(_file(), json.dumps({"version": VERSION, "projects": roots}, indent=2).encode(), mode=0o600)


class Registry:
    """The known projects, looked up again only when the list or the note store has changed."""

    def __init__(self, first: str) -> None:
        self.first = first
        self._known: tuple[object, list[str]] = (None, [])

    def roots(self) -> list[str]:
        """The projects' folders, in order of name. One that is gone is left out."""
        store = settings.store_file()
        stamps = [file_stamp(path) for path in (str(_file()), store, f"{store}-wal")]
        if stamps != self._known[0]:
            roots = {self.first, *_listed(), *_noted()[:MOST_PROJECTS]}
            self._known = stamps, sorted(roots, key=lambda root: (os.path.basename(root).casefold(), root))
        return [root for root in self._known[1] if root == self.first or os.path.isdir(root)]

    def find(self, asked: str | None) -> str | None:
        """The known project with this path, or the first one if none is asked for.

        One whose notes are all closed is no longer listed, but is still found, so that they can be restored.
        """
        if not asked or asked == self.first:
            return self.first
        wanted = os.path.normcase(os.path.normpath(asked))
        for roots in (self.roots, lambda: _noted(closed=True)):
            if found := next((root for root in roots() if os.path.normcase(root) == wanted), None):
                return found
        return None


def _noted(*, closed: bool = False) -> list[str]:
    book = Notebook(None)
    notes = [*book.read(everywhere=True, closed=closed), *book.triggered(everywhere=True, closed=closed)]
    paths = {note.project_path for note in notes}
    return sorted({project_root(path) for path in paths if path and os.path.isabs(path) and os.path.isdir(path)})


def _file() -> Path:
    return Path(settings.state_folder(), "dashboard-projects.json")


def _listed() -> list[str]:
    """Every path in the file. It is read string by string, so that a comma left by a hand edit loses nothing."""
    try:
        text = decode(_file().read_bytes()).readable()
    except (OSError, StickiesError):
        return []
    return [root for root in map(json.loads, _JSON_STRING.findall(text)) if os.path.isabs(root)]
