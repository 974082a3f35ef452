"""Finding a project and loading its board. The statusline loads this, so the reader is imported only on a miss."""

from __future__ import annotations

import os

from flowboard import memo
from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.disk import DiskFiles, is_inside
from flowboard.files.inputs import Inputs
from flowboard.layouts import choice
from flowboard.layouts.finding import board_root, enclosing_root, plan_at, plan_of, plans_in, root_of_path, source_of
from flowboard.layouts.gsd import layout as gsd
from flowboard.layouts.gsd import snapshot_layout as gsd_snapshot
from flowboard.layouts.gsd.workstreams import WhichWorkstream, chosen_base, session_pointer
from stickies import cache, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.layouts.gsd.roadmap.records import ParsedRoadmap
    from flowboard.layouts.registry import Layout
    from flowboard.model import Board

PLANNING, FLOW = gsd.PLANNING, gsd_snapshot.FLOW
# An agent host's name, and its id for the session.
HostSession = tuple[str, str]

memo.keep_in(cache.shared_answer)


class Project:
    """A project's folder, its layout, and the folder below it that is read, such as `.planning` or a workstream.

    `is_chosen` is set where a person named the roadmap, and it was not merely found.
    """

    def __init__(self, root: str, base: str = PLANNING, layout: Layout = gsd, *, is_chosen: bool = False) -> None:
        self.root, self.base, self.layout, self.is_chosen = root, base, layout, is_chosen

    @property
    def source(self) -> str:
        """The file or folder that is read, relative to `root`."""
        return source_of(self.layout, self.base)

    @property
    def roadmap(self) -> str:
        """The roadmap's own file, or the folder of features, relative to `root`."""
        return self.source if self.has_tasks else f"{self.base}/ROADMAP.md"

    @property
    def has_tasks(self) -> bool:
        """Whether its plans are tasks with boxes, as in every layout but GSD's."""
        return self.layout not in (gsd, gsd_snapshot)

    def others(self) -> list[str]:
        """The other plans in its folder."""
        sources = (source_of(*plan) for plan in plans_in(self.root))
        return [source for source in sources if not f"{self.source}/".startswith(f"{source}/")]

    @property
    def name(self) -> str:
        """The name of its folder."""
        return os.path.basename(self.root)

    @property
    def is_snapshot(self) -> bool:
        """Whether only a read-only snapshot of the plan is here."""
        return self.layout is gsd_snapshot

    def files(self) -> DiskFiles:
        """A fresh listing, whose fingerprint changes whenever the board may have."""
        if self.has_tasks:
            return DiskFiles(self.root, self.base, Inputs(*self.layout.inputs()))
        # GSD's layout has to load its reader to tell which files that wants.
        patterns = cache.answer(f"inputs {self.layout.NAME}", None, self.layout.inputs)
        return DiskFiles(self.root, self.base, Inputs(*patterns), self._own_folder())

    def _own_folder(self) -> str | None:
        """Where `.planning` leads, if the user made it a link. One that came with a clone could lead anywhere."""
        link = os.path.join(self.root, PLANNING)
        if not os.path.islink(link) or is_inside(link, self.root):
            return None
        from flowboard.git.tracked import may_be_tracked

        return None if may_be_tracked(self.root, PLANNING) else os.path.realpath(link)

    def remember(self, kind: str, files: DiskFiles, compute: Callable[[], Any], *also: object) -> Any:
        """The plain data that `compute` gave for these files and this `also`, computed afresh if either changed."""
        slot, key = f"{kind} {self.root} {self.source}", (files.fingerprint(), also)
        return cache.answer(slot, key, compute, may_keep=files.settled())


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
    """The nearest project at or above a folder, or the one of a `roadmap`. Raises NoRoadmap where there is none."""
    folder = real_folder(start)
    root = board_root(folder, home_folder())
    if roadmap is not None:
        root, path = _located(folder, root, os.fspath(roadmap))
    if root is None or not (found := plan_of(root) if roadmap is None else plan_at(root, path)):
        raise NoRoadmap(
            f"No roadmap: looked for {PLANNING}/ROADMAP.md, a {FLOW}/ snapshot, specs/, openspec/changes/, "
            f".kiro/specs/ and a ROADMAP.md in {folder} and above it.",
            "Run this inside a project, name one with --project, or name a file such as TODO.md with --roadmap.",
        )
    layout, base = found
    if layout is gsd and base == PLANNING:
        base = chosen_base(
            root,
            workstream,
            preset=settings.GSD_WORKSTREAM.text(),
            subproject=settings.GSD_PROJECT.text(),
            session=lambda: _pointer(root, session),
        )
    elif workstream:
        only = f"a snapshot in {FLOW}/, of" if layout is gsd_snapshot else f"{source_of(layout, base)}, which is"
        raise WhichWorkstream(f"There is only {only} one board.", [])
    return Project(root, base, layout, is_chosen=roadmap is not None or choice.is_recorded(root))


def _pointer(root: str, session: HostSession | None) -> str | None:
    """GSD's pointer for the session. An older host does not give GSD the session's id, so it is tried without too."""
    paths = (
        session_pointer(root, settings.session_keys(told), settings.temporary_folder()) for told in (session, None)
    )
    return next((path for path in paths if path and os.path.isfile(path)), None)


def own_workstream(project: Project) -> str | None:
    """The project's workstream, unless it is the one that everybody in this checkout gets."""
    if not (name := project.base.partition("/workstreams/")[2]):
        return None
    try:
        shared = chosen_base(
            project.root, None, preset=None, subproject=settings.GSD_PROJECT.text(), session=lambda: None
        )
    except StickiesError:
        return name
    return None if shared == project.base else name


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
    """A sentence that says which plan is read and names the others, unless a person has chosen."""
    others = [] if project.is_chosen else project.others()
    return f"Reading {project.source}. Also found: {', '.join(others)}." if others else None


def load_board(project: Project, files: DiskFiles | None = None, parser: Parser | None = None) -> Board:
    """The project's board, from the cache if nothing has changed."""
    import pickle

    listing = files or project.files()
    fresh: list[Board] = []

    def compute() -> bytes:
        fresh.append(read_board(project, listing, parser))
        return pickle.dumps(fresh[0], pickle.HIGHEST_PROTOCOL)

    pickled = project.remember("board", listing, compute)
    board: Board = fresh[0] if fresh else pickle.loads(pickled)
    return board


def read_board(project: Project, files: DiskFiles, parser: Parser | None = None) -> Board:
    """The board read afresh, for a caller that caches what it makes of it. Only the roadmap's parse is reused."""
    return project.layout.read(files, parser or (lambda text, path: parsed(project, text, path)))


def parsed(project: Project, text: str, path: str) -> ParsedRoadmap:
    """What a roadmap of the project says, from the cache if its text has not changed."""
    import pickle

    from flowboard.layouts.gsd.board.reader import parse

    slot = f"roadmap {project.root} {path}"
    if isinstance(pickled := cache.recall(slot, text), bytes):
        roadmap: ParsedRoadmap = pickle.loads(pickled)
        return roadmap
    roadmap = parse(text, path)
    cache.keep(slot, text, pickle.dumps(roadmap, pickle.HIGHEST_PROTOCOL))
    return roadmap
