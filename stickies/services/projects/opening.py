"""Opening one project among many: whatever is wrong with it is told, and never raised."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from flowboard.errors import NoPlan, NoRoadmap, StickiesError, WhichWorkstream
from flowboard.layouts.registry import home_locations
from stickies.services.notes.reader import NoteReader
from stickies.services.project.lifetime import board_even_between_milestones
from stickies.services.project.project import Project, find_project, workstreams_in
from stickies.services.projects.registry import plan_seen_in
from stickies.services.views import live_view, view_without_plan
from sticky_links.scope import find_scope

if TYPE_CHECKING:
    from datetime import datetime

    from renderers.view import View

_PUT_BACK = "Put it back, or name the project to `stickies projects --forget`."


class Opened(NamedTuple):
    """One board of a project, live. Where there is no plan, or `trouble` reading it, the view has only the notes.

    `project` is None where no plan was found. `warnings` are about its notes.
    """

    root: str
    project: Project | None
    view: View
    trouble: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def workstream(self) -> str:
        return self.project.location.workstream if self.project else ""


def open_root(root: str, now: datetime | None = None) -> list[Opened]:
    """A project's board, and then those of its other workstreams. Each of their views has the project's notes."""
    try:
        plans = plans_at(root)
    except (StickiesError, OSError) as error:
        return [_without_plan(root, None, now, trouble_in(error))]
    return [_opened(plan, now) for plan in plans] or [_without_plan(root, None, now)]


def plans_at(root: str) -> list[Project]:
    """The plan that commands read in this very folder, and its other workstreams. One further up is no stand-in.

    Where no workstream is active, the one whose roadmap was saved last comes first. A vanished plan is an error.
    """
    if not os.path.exists(root):
        raise StickiesError(f"The folder {root} is gone.", "To drop it, name it to `stickies projects --forget`.")
    os.listdir(root)  # A folder that cannot be listed would seem to have no plan.
    plans = _found_at(root)
    if all(plan.location.is_fallback for plan in plans) and (lost := _lost_plan(root)):
        raise StickiesError(f"{lost} is gone.", _PUT_BACK)
    return plans


def _found_at(root: str) -> list[Project]:
    try:
        found = find_project(root)
    except NoPlan:
        return []
    except WhichWorkstream:
        if streams := workstreams_in(root):
            return sorted(streams, key=Project.saved_at, reverse=True)
        raise
    if found.root != root:
        return []
    others = [stream for stream in found.workstreams() if stream.base != found.base]
    return others if _is_not_begun(found) else [found, *others]


def _is_not_begun(plan: Project) -> bool:
    """Whether a layout's home has no roadmap yet, and nothing that could be work or wait for a person."""
    if plan.base != plan.layout.home or plan.saved_at():
        return False
    files, layout = plan.files(), plan.layout
    names = files.names()
    has_work = any("/" in name or layout.may_hold_items(name) for name in names)
    return not (has_work or files.skipped or layout.has_archives(names) or layout.main_files(names))


def _lost_plan(root: str) -> str | None:
    """The path of a plan that was here: one that the list knows of, or a link that leads nowhere."""
    links = (it.folder for it in home_locations() if os.path.islink(os.path.join(root, it.folder)))
    paths = filter(None, (*links, plan_seen_in(root)))
    return next((path for path in paths if not os.path.exists(os.path.join(root, path))), None)


def trouble_in(error: Exception) -> str:
    """An error as a sentence."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Check the path and its permissions."
    return str(error)


def _opened(project: Project, now: datetime | None) -> Opened:
    book = NoteReader(find_scope(project.root), now)
    try:
        view = live_view(project, board_even_between_milestones(project), book)
    except (StickiesError, OSError) as error:
        if isinstance(error, NoRoadmap) and project.location.is_fallback:  # Such as a TODO.md that is no plan.
            return _without_plan(project.root, None, now)
        if isinstance(error, NoRoadmap) and not project.saved_at():
            return _without_plan(project.root, project, now, f"{error.cause} Write one, or put it back.")
        return _without_plan(project.root, project, now, trouble_in(error))
    return Opened(project.root, project, view, None, tuple(book.problems))


def _without_plan(root: str, project: Project | None, now: datetime | None, trouble: str | None = None) -> Opened:
    book = NoteReader(find_scope(root), now)
    view = view_without_plan(root, book)
    return Opened(root, project, view, trouble, tuple(book.problems))
