"""Which projects "all projects" are."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from flowboard.errors import StickiesError
from flowboard.layouts.finding import board_root
from stickies.services.project.project import home_folder
from stickies.services.projects import registry


def known_roots(folders: Iterable[str] = ()) -> list[str]:
    """The projects on the list, those with notes, the one around this folder, and those that `found_in` gives.

    They are in order of name. One on the list may be gone.
    """
    stored = (*map(os.path.realpath, registry.listed()), *registry.noted()[: registry.MOST_PROJECTS])
    found = (root for folder in folders for root in found_in(folder))
    return sorted({*stored, *found, *filter(None, [_around_here()])}, key=registry.by_name)


def found_in(folder: str) -> list[str]:
    """The project that a folder lies in, and those whose own folders are just below it and not hidden."""
    top, home = os.path.realpath(os.path.expanduser(folder)), home_folder()
    if not os.path.isdir(top):
        raise StickiesError(f"There is no folder {folder}.", "Name a project's folder, or one that holds projects.")
    try:
        names = sorted(name for name in os.listdir(top) if not name.startswith("."))
    except OSError as error:
        raise StickiesError(f"{folder} cannot be listed: {error.strerror}.", "Check its permissions.") from error
    below = filter(os.path.isdir, (os.path.realpath(os.path.join(top, name)) for name in names))
    roots = (board_root(top, home), *(place for place in below if board_root(place, home) == place))
    return list(dict.fromkeys(filter(None, roots)))


def forget(folder: str) -> list[str]:
    """Take a folder's project off the list or, where it is not on it, those just below it. Returns them."""
    top, real = os.path.realpath(os.path.expanduser(folder)), {it: os.path.realpath(it) for it in registry.listed()}
    roots = [root for root in real if real[root] == top]
    roots = roots or [root for root in real if os.path.dirname(real[root]) == top]
    if roots:
        registry.remove(roots)
    return roots


def _around_here() -> str | None:
    with suppress(OSError):  # The folder has been removed.
        return board_root(os.path.realpath("."), home_folder())
    return None
