"""A project as one of its commits has it."""

from __future__ import annotations

import os
from contextlib import suppress
from datetime import UTC, datetime

from flowboard.errors import NoRoadmap
from flowboard.git.run import GitError, run
from flowboard.history.boards import PlanRepository, past_boards
from flowboard.layouts.registry import home_locations
from flowboard.model import Board, Life
from stickies.services.project.project import Project, find_project


def repository_of(project: Project) -> PlanRepository:
    """The repository that holds the project's plan."""
    return PlanRepository(project.root, project.location)


def project_with_a_past(folder: str | None, workstream: str | None, roadmap: str | None = None) -> Project:
    """The project at a folder or, where its plan has been deleted, the nearest one that git remembers."""
    try:
        return find_project(folder, workstream, roadmap)
    except NoRoadmap:
        if roadmap is None:
            with suppress(GitError):
                if deleted := _deleted(os.path.realpath(os.path.expanduser(folder or ".")), workstream):
                    return deleted
        raise


def _deleted(place: str, workstream: str | None) -> Project | None:
    """The nearest folder, within the repository, that once had a layout's home."""
    while True:
        for location in home_locations(workstream):
            asked = run(place, "rev-list", "--max-count=1", "--first-parent", "HEAD", "--", str(location.layout.home))
            if not asked.ok:
                return None
            if asked.text:
                return Project(place, location)
        if place == os.path.dirname(place):
            return None
        place = os.path.dirname(place)


def life_at(project: Project, ref: str, now: datetime | None = None) -> Life:
    """The board and the lifetime board at a commit, tag, branch or date."""
    repository = repository_of(project)
    with past_boards(repository) as boards:
        return project.titled_life(boards.life_at(repository.resolve(ref, now or datetime.now(UTC))))


def board_at(project: Project, ref: str, now: datetime | None = None) -> Board:
    """The board at a commit, tag, branch or date."""
    return life_at(project, ref, now).board
