"""The plan that a first card starts, in a project that has none."""

from __future__ import annotations

import os
from collections.abc import Callable

from flowboard.errors import NoPlan
from flowboard.layouts.finding import enclosing_root
from flowboard.layouts.registry import first_location
from stickies.services.project.project import Project, find_project, home_folder, real_folder


def finder_for(operation: str) -> Callable[..., Project]:
    """What finds the project for an operation of this name. Only adding a card needs no plan."""
    return project_or_new if operation == "add" else find_project


def project_or_new(
    start: str | os.PathLike[str] | None = None, workstream: str | None = None, roadmap: str | None = None
) -> Project:
    """The project at or above a folder or, where there is none, one whose ROADMAP.md is yet to be written."""
    folder = real_folder(start)
    try:
        project = find_project(folder, workstream, roadmap)
    except NoPlan:
        return Project(enclosing_root(folder, home_folder()), first_location())
    return Project(project.root, first_location()) if project.location.is_empty else project
