"""The known projects: those on the stored list, and those that have notes. The dashboard may show these alone.

`dashboard-projects.json` has `version`, `projects`, their folders, and `plans`: where each had its plan when it was
first seen, to tell when that is gone.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from flowboard.layouts.finding import board_root, plans_in
from stickies import settings
from stickies.services.notes.reader import NoteReader
from stickies.services.project.project import home_folder, real_folder
from stickies.services.stamps import file_stamp
from sticky_links.scope import find_scope

VERSION = 1
MOST_PROJECTS = 200

_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')
_ENTRY = re.compile(rf"({_JSON_STRING.pattern})(?:\s*:\s*({_JSON_STRING.pattern}))?")


def project_root(folder: str) -> str:
    """The project around a folder, whether it has a roadmap or only notes."""
    if not os.path.isdir(os.path.expanduser(folder)):
        raise StickiesError(f"There is no folder {folder}.", "Check the path given with --project.")
    return board_root(real_folder(folder), home_folder()) or find_scope(folder).root


def register(root: str) -> None:
    """Put a project first in the list."""
    _rewrite(lambda roots: [root, *roots])


def remember(roots: Sequence[str]) -> list[str]:
    """Add projects to the end of the list, and note the plans that are new. Returns those for which it has no room."""
    kept, plans = _stored()
    if not set(roots).issubset(kept) or _plans_of(kept, plans) != plans:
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
        old, old_plans = _stored()
        roots = list(dict.fromkeys(change(old)))[:MOST_PROJECTS]
        plans = _plans_of(roots, old_plans)
        if (roots, plans) != (old, old_plans):
            record = {"version": VERSION, "projects": roots, "plans": plans}
            replace_file(file, json.dumps(record, indent=2).encode(), mode=0o600)
    return roots


def _plans_of(roots: Sequence[str], known: dict[str, str]) -> dict[str, str]:
    return {root: plan for root in roots if (plan := known.get(root) or _plan_in(root))}


def _plan_in(root: str) -> str | None:
    """The path from a project's folder to its roadmap or, where none is written yet, to the folder for it."""
    for found in plans_in(root):
        roadmaps = (each.roadmap for each in (found, *found.layout.workstreams(root, found)))
        for path in (*roadmaps, found.folder):
            if path and os.path.exists(os.path.join(root, path)):
                return path
    return None


def plan_seen_in(root: str) -> str | None:
    """Where a project on the list had its plan when it was first seen with one."""
    return next((plan for path, plan in _stored()[1].items() if root in (path, os.path.realpath(path))), None)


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
    """The projects on the list."""
    return _stored()[0]


def _stored() -> tuple[list[str], dict[str, str]]:
    """The projects and their plans. They are read string by string, so a comma left by a hand edit loses nothing."""
    try:
        with open(list_file(), "rb") as file:
            text = decode(file.read()).readable()
    except (OSError, StickiesError):
        return [], {}
    entries = [(json.loads(root), json.loads(plan or "null")) for root, plan in _ENTRY.findall(text)]
    entries = [(root, plan) for root, plan in entries if os.path.isabs(root) and "\0" not in root]
    return [root for root, plan in entries if plan is None], {root: plan for root, plan in entries if plan}
