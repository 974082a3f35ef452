"""Recording which file or folder is a project's roadmap."""

from __future__ import annotations

import os
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.files.disk import is_inside
from flowboard.files.safe_write import make_folder, replace_file
from flowboard.layouts import choice
from flowboard.layouts.finding import board_root, repository_of
from stickies.services.project.project import Project, find_project, home_folder, load_board, real_folder


def record(folder: str | None, roadmap: str) -> Project:
    """Make a file or folder the roadmap for every door, once it has been read as one."""
    project = find_project(folder, roadmap=roadmap)
    top = repository_of(real_folder(folder), home_folder())
    if top and not is_inside(project.root, top):
        raise StickiesError(f"{roadmap} is outside this repository.", "Read it with --roadmap.")
    if not is_inside(real_folder(folder), project.root):
        raise StickiesError(f"{roadmap} is outside this project.", "Read it with --roadmap, or run this where it is.")
    load_board(project)
    file = _file(project.root)
    make_folder(file.parent)
    replace_file(file, choice.record_of(project.source))
    return project


def forget(folder: str | None) -> bool:
    """Remove the choice that holds for a folder, and say whether there was one."""
    root = board_root(real_folder(folder), home_folder())
    if not (root and choice.is_recorded(root)):
        return False
    _file(root).unlink()
    return True


def _file(root: str) -> Path:
    if not is_inside(path := os.path.join(root, choice.FILE), root):
        raise StickiesError(f"{choice.FILE} leads out of the project, so nothing was changed.", "Remove the link.")
    return Path(path)
