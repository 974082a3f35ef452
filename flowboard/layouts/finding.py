"""Which plan a folder belongs to, in any layout. The statusline loads this, so it only looks at folders."""

from __future__ import annotations

import os

from flowboard.errors import NoRoadmap
from flowboard.layouts import choice
from flowboard.layouts.protocol import Location
from flowboard.layouts.registry import LAYOUTS


def plans_in(folder: str) -> list[Location]:
    """Every plan in this very folder, the one that wins first. A snapshot counts only where its plan is not there."""
    return [*filter(None, [_at_home(folder)]), *_elsewhere(folder)]


def project_root(folder: str, home: str) -> str | None:
    """The nearest folder with a layout's home, such as `.planning/`, at or above a real path.

    Notes are filed under it. The other layouts do not count, so that adding a ROADMAP.md never refiles a note.
    A plan in the user's `home` folder does not take in the repositories that lie below it.
    """
    in_repository = False
    while not (folder == home and in_repository):
        if _at_home(folder):
            return folder
        if folder == os.path.dirname(folder):
            return None
        in_repository |= os.path.exists(os.path.join(folder, ".git"))
        folder = os.path.dirname(folder)
    return None


def board_root(folder: str, home: str, *, or_fallback: bool = True) -> str | None:
    """The folder whose plan is the board, at or above a real path.

    A recorded choice comes first, then a layout's home however far up, then the other layouts, and last a fallback.
    The search ends at a member of a monorepo: a folder in which a tool is set up, and which has a plan.
    """
    nearby, planned = _within_repository(folder, home), project_root(folder, home)
    below_planned = [place for place in nearby if not planned or len(place) >= len(planned)]
    if chosen := next(filter(choice.is_recorded, below_planned), None):
        return chosen
    set_up = [place for place in below_planned if place != home and _has_a_tool(place)]
    member = next((place for place in set_up if not all(found.is_empty for found in plans_in(place))), None)
    if planned:
        return member or planned
    if member:
        nearby = nearby[: nearby.index(member) + 1]
    with_fallback = []
    for place in nearby:
        found = _elsewhere(place)
        if _has_proper_plan(found):
            above = _owner_of(place, nearby)
            return above if above and _has_proper_plan(plans_in(above)) else place
        if or_fallback and not all(location.is_empty for location in found):
            with_fallback.append(place)
    if not with_fallback:
        return next(iter(set_up), None)
    above = _owner_of(with_fallback[0], nearby)
    return above if above in with_fallback else with_fallback[0]


def plans_above(root: str, home: str) -> list[str]:
    """The plans that a project would have had from the folders above it, were no tool set up in it."""
    above = os.path.dirname(root)
    if not _has_a_tool(root) or _at_home(root) or above == root:
        return []
    is_its_own = len(_within_repository(root, home)) == 1
    outer = project_root(root, home) if is_its_own else board_root(above, home, or_fallback=False)
    found = [it for it in plans_in(outer) if not it.is_fallback] if outer else []
    return [f"{os.path.relpath(str(outer), root).replace(os.sep, '/')}/{it.source}" for it in found]


def enclosing_root(folder: str, home: str) -> str:
    """Where a project without a board begins: at its repository, or else here."""
    return repository_of(folder, home) or folder


def repository_of(folder: str, home: str) -> str | None:
    """The top of the repository that a real path lies in. No choice or plain roadmap above it is seen from there."""
    top = _within_repository(folder, home)[-1]
    return top if os.path.exists(os.path.join(top, ".git")) else None


def root_of_path(path: str, home: str) -> str:
    """The project that a roadmap's file or folder lies in, going by its place alone."""
    is_project = os.path.isdir(path) and (_has_proper_plan(plans_in(path)) or board_root(path, home) == path)
    folder = path if is_project else os.path.dirname(path)
    is_home = any(os.path.basename(folder) == layout.home for layout in LAYOUTS)
    return enclosing_root(os.path.dirname(folder) if is_home or _is_subfolder(folder) else folder, home)


def plan_of(root: str) -> Location | None:
    """The plan that a project's board is made from."""
    if choice.is_recorded(root):
        return plan_at(root, choice.recorded(root))
    return _at_home(root) or next(iter(_elsewhere(root)), None)


def plan_at(root: str, path: str) -> Location:
    """The plan that is a file or a folder, or lies in that folder. The path is from the project's root, with `/`."""
    if found := _located(root, path):
        return found
    inside = _elsewhere(os.path.join(root, path))
    task_list = _located(root, f"{path}/tasks.md".removeprefix("./"))  # One feature's folder.
    if task_list and not _has_proper_plan(inside):
        return task_list
    if inside:
        return inside[0].below(path)
    raise NoRoadmap(
        f"{path} holds no ROADMAP.md, TODO.md or TASKS.md, and no feature folders.",
        "Name a Markdown file, such as PLAN.md.",
    )


def _located(root: str, path: str) -> Location | None:
    return next(filter(None, (layout.locate(root, path) for layout in LAYOUTS)), None)


def _at_home(folder: str) -> Location | None:
    return next((found for layout in LAYOUTS if layout.home for found in layout.find(folder)), None)


def _elsewhere(folder: str) -> list[Location]:
    plans = [found for layout in LAYOUTS if not layout.home for found in layout.find(folder)]
    # A TODO.md says more than a tool that has no feature yet.
    return sorted(plans, key=lambda found: (found.is_fallback, found.is_empty))


def _has_a_tool(folder: str) -> bool:
    return any(layout.is_set_up_in(folder) for layout in LAYOUTS)


def _has_proper_plan(found: list[Location]) -> bool:
    return any(not location.is_fallback for location in found)


def _owner_of(folder: str, nearby: list[str]) -> str | None:
    """The folder above, where this is one such as `docs`, whose plan may be that one's."""
    above = os.path.dirname(folder)
    return above if _is_subfolder(folder) and above in nearby else None


def _is_subfolder(folder: str) -> bool:
    return any(os.path.basename(folder) in layout.subfolders for layout in LAYOUTS)


def _within_repository(folder: str, home: str) -> list[str]:
    """A folder and those above it, up to its repository or, outside one, to just below the home folder or the root."""
    places = [folder]
    while not os.path.exists(os.path.join(places[-1], ".git")) and places[-1] != home:
        above = os.path.dirname(places[-1])
        if above in (home, os.path.dirname(above)):
            break
        places.append(above)
    return places
