"""Which plan a folder belongs to, in any layout. The statusline loads this, so it only looks at folders."""

from __future__ import annotations

import os

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.layouts import choice
from flowboard.layouts.features.layout import features_in, tool_of
from flowboard.layouts.gsd import layout as gsd
from flowboard.layouts.plain.layout import SUBFOLDERS, PlainRoadmap, roadmaps_in
from flowboard.layouts.registry import layout_in, project_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.layouts.registry import Layout

    # A layout, and the folder below the project that it reads.
    Plan = tuple[Layout, str]

# A plan in one of these is that of the folder above.
_PARTS = (*SUBFOLDERS, "openspec", ".kiro")


def plans_in(folder: str) -> list[Plan]:
    """Every plan in this very folder, the one that wins first."""
    return [*filter(None, [layout_in(folder)]), *features_in(folder), *roadmaps_in(folder)]


def board_root(folder: str, home: str) -> str | None:
    """The folder whose plan is the board, at or above a real path.

    A recorded choice comes first, then `.planning/` or its snapshot however far up, and only then the other layouts.
    """
    nearby, planned = _within_repository(folder, home), project_root(folder, home)
    below_planned = [place for place in nearby if not planned or len(place) >= len(planned)]
    if root := next(filter(choice.is_recorded, below_planned), planned):
        return root
    for place in nearby:
        if features_in(place) or roadmaps_in(place):
            above = os.path.dirname(place)
            is_part = os.path.basename(place) in _PARTS and above in nearby and plans_in(above)
            return above if is_part else place
    return None


def enclosing_root(folder: str, home: str) -> str:
    """Where a project without a board begins: at its repository, or else here."""
    return repository_of(folder, home) or folder


def repository_of(folder: str, home: str) -> str | None:
    """The top of the repository that a real path lies in. No choice or plain roadmap above it is seen from there."""
    top = _within_repository(folder, home)[-1]
    return top if os.path.exists(os.path.join(top, ".git")) else None


def root_of_path(path: str, home: str) -> str:
    """The project that a roadmap's file or folder lies in, going by its place alone."""
    folder = path if os.path.isdir(path) and plans_in(path) else os.path.dirname(path)
    is_part = os.path.basename(folder) in (*_PARTS, gsd.PLANNING)
    return enclosing_root(os.path.dirname(folder) if is_part else folder, home)


def plan_of(root: str) -> Plan | None:
    """The plan that a project's board is made from."""
    if choice.is_recorded(root):
        return plan_at(root, choice.recorded(root))
    return layout_in(root) or next(iter(plans_in(root)), None)


def plan_at(root: str, path: str) -> Plan:
    """The plan that is a file or a folder, given from the project's root with `/`."""
    whole = os.path.join(root, path)
    base, _, name = path.rpartition("/")
    folder = base if name.lower() == "roadmap.md" else path
    if os.path.isdir(os.path.join(root, folder)) and folder.partition("/")[0] == gsd.PLANNING:
        return gsd, folder
    if os.path.isfile(whole):
        return PlainRoadmap(name), base
    for inside in (path, f"{path}/changes", f"{path}/specs"):
        if tool := tool_of(os.path.normpath(os.path.join(root, inside))):
            if inside == ".":
                raise StickiesError(f"{root} holds the features, and is no project.", "Run this in the folder above.")
            return tool, inside.removeprefix("./")
    plans: list[Plan] = [*features_in(whole), *roadmaps_in(whole)]
    for layout, base in plans:
        return layout, "/".join(part for part in (path, base) if part not in ("", "."))
    if os.path.isfile(os.path.join(whole, "tasks.md")):  # One feature's folder.
        return PlainRoadmap("tasks.md"), "" if path == "." else path
    raise NoRoadmap(
        f"{path} holds no ROADMAP.md, no tasks.md and no feature folders.", "Name a Markdown file, such as TODO.md."
    )


def source_of(layout: Layout, base: str) -> str:
    """The file or folder that a plan is, as a person would name it."""
    return f"{base}/{layout.file}".lstrip("/") if isinstance(layout, PlainRoadmap) else base


def _within_repository(folder: str, home: str) -> list[str]:
    """A folder and those above it, up to its repository or, outside one, to just below the home folder or the root."""
    places = [folder]
    while not os.path.exists(os.path.join(places[-1], ".git")) and places[-1] != home:
        above = os.path.dirname(places[-1])
        if above in (home, os.path.dirname(above)):
            break
        places.append(above)
    return places
