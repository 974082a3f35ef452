"""Finding a project and loading its board. The statusline loads this, so the reader is imported only on a miss."""

from __future__ import annotations

import os

from flowboard.edit.places import may_be_half_written
from flowboard.errors import NoPlan, NoRoadmap, StickiesError
from flowboard.files.disk import DiskFiles, is_inside
from flowboard.files.inputs import Inputs
from flowboard.layouts import choice
from flowboard.layouts.example import HOW_TO_START
from flowboard.layouts.finding import (
    board_root,
    enclosing_root,
    plan_at,
    plan_of,
    plans_above,
    plans_in,
    project_root,
    repository_of,
    root_of_path,
)
from flowboard.layouts.protocol import Location
from flowboard.layouts.registry import home_locations
from stickies import cache
from stickies.services.project.host import HostSession, anybody, current_host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from flowboard.edit.target import Target
    from flowboard.memo import Memo
    from flowboard.model import Board, Life


class Project:
    """A project's folder, and where its plan lies in it. `base` is the folder that is read, relative to `root`.

    `is_chosen` is set where a person named the roadmap, and it was not merely found.
    """

    def __init__(self, root: str, location: Location, *, is_chosen: bool = False) -> None:
        self.root, self.location, self.is_chosen = root, location, is_chosen
        self.layout, self.base = location.layout, location.folder
        self.source, self.roadmap = location.source, location.roadmap

    @property
    def name(self) -> str:
        """The name of its folder."""
        return os.path.basename(self.root)

    def title(self) -> str:
        """What its board is called where the files give no title."""
        from stickies.services.project.naming import repository_name

        return repository_name(self.root, home_folder())

    def titled(self, board: Board) -> Board:
        """One of its boards, with a title whether or not the files give one."""
        from dataclasses import replace

        return board if board.title else replace(board, title=self.title())

    def titled_life(self, life: Life) -> Life:
        """Both boards of one state of its files, each with a title."""
        return life._replace(board=self.titled(life.board), whole=self.titled(life.whole))

    @property
    def is_snapshot(self) -> bool:
        """Whether only a read-only snapshot of the plan is here."""
        return self.layout.is_snapshot

    def others(self, *, with_fallbacks: bool = True) -> list[str]:
        """The other plans in its folder and, where it is a member of a larger project, that one's."""
        sources = (found.source for found in plans_in(self.root) if with_fallbacks or not found.is_fallback)
        here = [source for source in sources if not f"{self.source}/".startswith(f"{source}/")]
        return here + plans_above(self.root, home_folder())

    def workstreams(self) -> list[Project]:
        """The project as each of its workstreams."""
        return [Project(self.root, location) for location in self.layout.workstreams(self.root, self.location)]

    def has_another_plan(self, root: str, roadmap: str) -> bool:
        """Whether the plan that was at a path from `root`, in any checkout, is not this one and is still there."""
        path = os.path.normpath(os.path.join(self._in_this_checkout(root), roadmap))
        return path != os.path.normpath(os.path.join(self.root, self.roadmap)) and os.path.exists(path)

    def is_apart_from(self, root: str) -> bool:
        """Whether a project's folder, in any checkout, is another member of a monorepo or the whole of it."""
        return os.path.normpath(self._in_this_checkout(root)) != os.path.normpath(self.root)

    def _in_this_checkout(self, root: str) -> str:
        if root == self.root or not os.path.isdir(root):
            return self.root
        return os.path.join(_top_of(self.root), os.path.relpath(root, _top_of(root)))

    def saved_at(self) -> float:
        """When the roadmap was last saved or, of feature folders, when one came or went. 0 where there is none."""
        try:
            return os.stat(os.path.join(self.root, self.roadmap)).st_mtime
        except OSError:
            return 0

    def files(self, *also: str) -> DiskFiles:
        """A fresh listing, whose fingerprint changes whenever the board may have. It may `also` have other files."""
        files = DiskFiles(self.root, self.base, Inputs(*self.layout.inputs(self.location), *also), self.own_folder())
        if self.layout.is_one_file and self.location.file:
            files.prefer(self.location.file)
        return files

    def own_folder(self) -> str | None:
        """Where the layout's home leads, if the user made it a link. One that came with a clone could lead anywhere."""
        home = self.layout.home
        if not home or not os.path.islink(link := os.path.join(self.root, home)) or is_inside(link, self.root):
            return None
        from flowboard.git.tracked import may_be_tracked

        return None if may_be_tracked(self.root, home) else os.path.realpath(link)

    def spelling(self, host: str | None = None) -> dict[str, Any]:
        """The fields of `Activity` that say how commands are typed on a `host` such as `codex`, else on this one."""
        prefix, names = self.layout.spelling(self.root, current_host(host))
        return {"prefix": prefix or None, "commands": tuple(names.items())}

    def memo(self, files: DiskFiles) -> Memo:
        """Where the slow steps of reading these files are kept between runs."""
        from flowboard.memo import LastAnswers

        return LastAnswers(cache.Steps(self.root, may_keep=files.settled()))

    def target(self, *, for_items: bool = False) -> Target:
        """The plan, as a write needs to know it."""
        from datetime import datetime

        from flowboard.edit.editor import Occasion
        from flowboard.edit.target import Target
        from flowboard.memo import LastAnswers

        occasion, memo = Occasion(datetime.now().astimezone(), **self.spelling()), LastAnswers()
        editor = self.layout.item_editor if for_items else self.layout.editor
        return Target(
            root=self.root,
            roadmap=self.roadmap,
            list_files=lambda: self.files(*(self.layout.closed_items if for_items else ())),
            editor=lambda files: editor(files, memo, occasion),
            tool_lock=self.layout.tool_lock(self.root, self.location),
            own_folder=self.own_folder(),
        )

    def remember(self, kind: str, files: DiskFiles, compute: Callable[[], Any], *also: object) -> Any:
        """The plain data that `compute` gave for these files and this `also`, computed afresh if either changed."""
        slot, key = f"{kind} {self.root} {self.source}", (files.fingerprint(), also)
        return cache.answer(slot, key, compute, may_keep=files.settled())


def _top_of(root: str) -> str:
    return repository_of(root, home_folder()) or project_root(root, home_folder()) or root


def real_folder(start: str | os.PathLike[str] | None) -> str:
    """The real path of the folder that was named, or of this one."""
    folder = os.path.realpath(os.path.expanduser(start or "."))
    if not os.path.exists(folder):
        raise NoRoadmap(f"There is no folder {folder}.", "Check the path given with --project.")
    return folder


def home_folder() -> str:
    """The real path of the user's home folder."""
    return os.path.realpath(os.path.expanduser("~"))


def find_project(
    start: str | os.PathLike[str] | None = None,
    workstream: str | None = None,
    roadmap: str | os.PathLike[str] | None = None,
    *,
    session: HostSession | None = None,
) -> Project:
    """The nearest project at or above a folder, or the one of a `roadmap`. Raises NoRoadmap where there is none.

    A write that was cut short there is settled first, so that no command sees half of one.
    """
    project = _found(real_folder(start), workstream, roadmap, session)
    if not may_be_half_written(project.root):
        return project
    from flowboard.edit.journal import recover

    recover(project.target())
    return _found(real_folder(start), workstream, roadmap, session)


def _found(
    folder: str, workstream: str | None, roadmap: str | os.PathLike[str] | None, session: HostSession | None
) -> Project:
    root = board_root(folder, home_folder(), or_fallback=roadmap is None)
    if roadmap is not None:
        root, path = _located(folder, root, os.fspath(roadmap))
        location: Location | None = plan_at(root, path)
    else:
        location = plan_of(root) if root else None
    if root is None or location is None:
        raise NoPlan(
            f"No roadmap in {folder} or above it.",
            f"{HOW_TO_START} If you have one under another name, give it with --roadmap.",
        )
    location = location.layout.choose(root, location, workstream, current_host(session=session))
    return Project(root, location, is_chosen=roadmap is not None or choice.is_recorded(root))


def workstreams_in(root: str) -> list[Project]:
    """A folder's project as each of its workstreams, whether or not one of them is active."""
    return [stream for location in home_locations() for stream in Project(root, location).workstreams()]


def own_workstream(project: Project) -> str | None:
    """The project's workstream, unless it is the one that everybody in this checkout gets."""
    name, home = project.location.workstream, project.layout.home_location()
    if not (name and home):
        return None
    try:
        shared = project.layout.choose(project.root, home, None, anybody())
    except StickiesError:
        return name
    return None if shared.folder == project.base else name


def _located(folder: str, root: str | None, typed: str) -> tuple[str, str]:
    """The project that a typed path lies in, and the path from there. It may be typed from any likely folder."""
    root = root or enclosing_root(folder, home_folder())
    paths = (os.path.join(place, os.path.expanduser(typed)) for place in (folder, ".", root))
    if not (path := next((os.path.realpath(path) for path in paths if typed and os.path.exists(path)), None)):
        raise NoRoadmap(f"There is no file or folder {typed}.", "Check the path.")
    own = root_of_path(path, home_folder())
    # A folder that merely lies above projects, as the home folder does, is none of its own.
    is_above = root in (home_folder(), os.path.dirname(root)) or os.path.exists(os.path.join(own, ".git"))
    if not is_inside(path, root) or (is_above and is_inside(own, root)):
        root = own
    return root, os.path.relpath(path, root).replace(os.sep, "/")


def other_plans(project: Project) -> str | None:
    """A sentence that says which plan is read and names its rivals, unless a person has chosen."""
    others = [] if project.is_chosen else project.others(with_fallbacks=project.location.is_fallback)
    return f"Reading {project.source}. Also found: {', '.join(others)}." if others else None


def source_notices(project: Project) -> list[str]:
    """What every command should say of where its board comes from. A layout's home is hardly ever the wrong plan."""
    if project.is_snapshot:
        return [f"There is no {project.layout.home}/ here, so this comes from the snapshot in {project.base}/."]
    return [] if project.layout.home else list(filter(None, [other_plans(project)]))


def load_board(project: Project, files: DiskFiles | None = None, memo: Memo | None = None) -> Board:
    """The project's board, from the cache if nothing has changed."""
    return project.titled(board_of_files(project, files or project.files(), memo))


def read_board(project: Project, files: DiskFiles, memo: Memo | None = None) -> Board:
    """The board read afresh, for a caller that caches what it makes of it. Only its slow steps are reused."""
    return project.titled(board_of_files(project, files, memo, keep=False))


def board_of_files(project: Project, files: DiskFiles, memo: Memo | None = None, *, keep: bool = True) -> Board:
    """The board as its layout reads it, which may have no title. One to `keep` goes through the cache."""

    def read() -> Board:
        return project.layout.read(files, memo or project.memo(files))

    if not keep:
        return read()
    steps: Memo = cache.Steps(project.root, may_keep=files.settled())
    return steps(f"board {project.source}", files.fingerprint(), read)
