"""What the `board` tools share: the project that a call is about, and its board."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator

from flowboard.errors import NoPlan, NoRoadmap, WhichWorkstream
from flowboard.model import Board
from renderers.view import View
from stickies import settings
from stickies.mcp.calls import HOST, notebook, project_folder
from stickies.services.project.project import Project, find_project, load_board, source_notices
from stickies.services.views import live_view

# Models often send 3 for "3". A fraction stays refused, because as numbers 1.1 and 1.10 are the same.
PhaseName = Annotated[str, BeforeValidator(lambda sent: str(sent) if type(sent) is int else sent)]


def open_project(
    project_path: str | None, workstream: str | None, find: Callable[..., Project] = find_project
) -> Project:
    try:
        return find(project_folder(project_path), workstream)
    except NoPlan as error:
        how = "board_edit's action add" if settings.BOARD_WRITEBACK.on() else "`stickies card add TITLE`"
        fix = f"Work inside a project, or name one with project_path. To start a ROADMAP.md here, use {how}."
        raise NoPlan(error.cause, fix) from error
    except NoRoadmap as error:
        raise NoRoadmap(error.cause, "Work inside a project, or name one with project_path.") from error
    except WhichWorkstream as error:
        raise WhichWorkstream(error.cause, error.known, "`workstream`") from error


def open_view(project: Project, load: Callable[[Project], Board] = load_board) -> tuple[View, list[str]]:
    """The board with its notes, and what the agent should know of how they were read."""
    book = notebook(project.root)
    view = live_view(project, load(project), book, host=HOST.get())
    return view, [*source_notices(project), *book.problems]
