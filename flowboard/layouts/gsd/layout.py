"""The GSD layout: a `.planning/` folder, or only its snapshot in `.flow/`."""

from __future__ import annotations

import os

from flowboard.errors import MoveRefused, WhichWorkstream
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.places import FLOW, PLANNING, ROADMAP, SNAPSHOTS
from flowboard.layouts.protocol import Layout, Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from flowboard.edit.editor import Editor, Occasion
    from flowboard.edit.target import ToolLock
    from flowboard.files.listing import Files
    from flowboard.items import OpenItem
    from flowboard.layouts.host import Host
    from flowboard.layouts.protocol import LifeReader, Snapshots
    from flowboard.layouts.spellings import Spelling
    from flowboard.memo import Memo
    from flowboard.model import Activity, Board, Phase
    from flowboard.rules.focus import Focus

_FILES_WITH_ITEMS = (
    "state.md",
    "summary.md",
    "verification.md",
    "handoff.json",
    "continue-here.md",
    "deferred-items.md",
)


class _GsdBoards(Layout):
    """What holds for a GSD board, wherever it was read from."""

    home = PLANNING

    def focus(self, board: Board, activity: Activity) -> Focus:
        from flowboard.layouts.gsd.focus import focus

        return focus(board, activity)

    def spelling(self, root: str, host: Host) -> Spelling:
        from flowboard.layouts.spellings import spelling
        from flowboard.layouts.tool_files import json_object

        if host.prefix:
            return host.prefix, {}
        runtime = json_object(os.path.join(root, PLANNING, "config.json")).get("runtime")
        return spelling("gsd", root, host, str(runtime or ""))

    def command(self, board: Board, subject: Phase | OpenItem | None, activity: Activity) -> str | None:
        from flowboard.layouts.gsd.commands import command_for

        return command_for(board, subject, activity.prefix)

    def may_hold_items(self, path: str) -> bool:
        name = path.rpartition("/")[2].lower()
        is_folder = not name.endswith((".md", ".json"))
        return (
            is_folder
            or "-uat" in f"-{name}"
            or name.endswith(_FILES_WITH_ITEMS)
            or "/todos/" in path
            or "/debug/" in path
        )

    def caution(self, board: Board, current: Phase | None, activity: Activity) -> str | None:
        from flowboard.layouts.gsd.commands import why_no_command

        return why_no_command(board, current)

    def snapshots(self, location: Location) -> Snapshots:
        from flowboard.layouts.gsd.snapshot import current

        return current


class Gsd(_GsdBoards):
    name = "gsd"
    closed_items = places.CLOSED_ITEMS
    quick_inputs = places.QUICK_SUMMARIES

    def find(self, folder: str) -> list[Location]:
        return [self._at(PLANNING)] if os.path.isdir(os.path.join(folder, PLANNING)) else []

    def locate(self, root: str, path: str) -> Location | None:
        """Any folder in `.planning/`, or the roadmap in one."""
        above, _, name = path.rpartition("/")
        folder = above if name.lower() == ROADMAP.lower() else path
        is_ours = folder.partition("/")[0] == PLANNING and os.path.isdir(os.path.join(root, folder))
        return self._at(folder) if is_ours else None

    def home_location(self, workstream: str | None = None) -> Location:
        return self._at(f"{PLANNING}/workstreams/{workstream}" if workstream else PLANNING)

    def choose(self, root: str, location: Location, workstream: str | None, host: Host) -> Location:
        from flowboard.layouts.gsd.workstreams import chosen_folder

        if location.folder != PLANNING:
            return super().choose(root, location, workstream, host)
        return self._at(chosen_folder(root, workstream, host))

    def workstreams(self, root: str, location: Location) -> list[Location]:
        from flowboard.layouts.gsd.workstreams import all_beside

        return [self._at(folder) for folder in all_beside(root, location.folder)]

    def past_locations(self, location: Location, was_moved_from: Callable[[Location], bool]) -> list[Location]:
        """A commit without a roadmap is read from its snapshot or, for a workstream, from where that was moved from."""
        if location.folder == PLANNING:
            return [location, _snapshot()]
        above = self._at(location.folder.partition("/workstreams/")[0])
        return [location, above] if location.workstream and was_moved_from(above) else [location]

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        return places.LEAN_INPUTS if lean else places.INPUTS

    def main_files(self, names: list[str]) -> list[str]:
        return [name for name in names if name.lower() == ROADMAP.lower()]

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.gsd.board.reader import read

        return read(files, memo).board

    def finished_quick_tasks(self, files: Files) -> dict[str, str]:
        from flowboard.layouts.gsd.quick_tasks import finished

        return finished(files)

    def has_archives(self, names: list[str]) -> bool:
        return places.has_archives(names)

    def life_reader(self, memo: Memo, *, lean: bool = False) -> LifeReader:
        from flowboard.layouts.gsd.archive.lifetime import LifeReader

        return LifeReader(memo, lean=lean)

    def read_between_plans(self, root: str, files: Files, title: str) -> Board | None:
        from flowboard.layouts.gsd.board.reader import read_without_roadmap

        signs = (os.path.join(root, files.base, name) for name in ("milestones", "MILESTONES.md"))
        return read_without_roadmap(files, title) if any(map(os.path.exists, signs)) else None

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.gsd.board.reader import read
        from flowboard.layouts.gsd.editor import GsdEditor

        return GsdEditor(read(files, memo), files, occasion)

    def item_editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.gsd.board.reader import read_without_roadmap
        from flowboard.layouts.gsd.settling.editor import ItemEditor

        board = self.read(files, memo) if self.main_files(files.names()) else read_without_roadmap(files, "")
        return ItemEditor(board, files, occasion)

    def tool_lock(self, root: str, location: Location) -> ToolLock:
        from flowboard.layouts.gsd.lock import GsdLock

        return GsdLock(os.path.join(root, location.folder))

    def _at(self, folder: str) -> Location:
        return Location(self, folder, ROADMAP, places.workstream_of(folder))


class GsdSnapshot(_GsdBoards):
    name = "snapshot"
    is_snapshot = True

    def find(self, folder: str) -> list[Location]:
        is_here = any(os.path.isfile(os.path.join(folder, FLOW, name)) for name in SNAPSHOTS)
        return [_snapshot()] if is_here else []

    def locate(self, root: str, path: str) -> Location | None:
        """None: it is read only where there is no plan."""
        return None

    def choose(self, root: str, location: Location, workstream: str | None, host: Host) -> Location:
        if workstream:
            raise WhichWorkstream(f"There is only a snapshot in {FLOW}/, of one board.", [])
        return location

    def past_locations(self, location: Location, was_moved_from: Callable[[Location], bool]) -> list[Location]:
        return [GSD.home_location(), location]

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        return (*SNAPSHOTS, "graph.json", "docs.json")

    def main_files(self, names: list[str]) -> list[str]:
        return [name for name in names if name.lower() in SNAPSHOTS]

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.gsd.snapshot.current import read_snapshot

        return read_snapshot(files).board

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        raise MoveRefused(
            f"This board comes from the {FLOW}/ snapshot, which is read-only.", f"Do this where {PLANNING}/ is."
        )


GSD, GSD_SNAPSHOT = Gsd(), GsdSnapshot()


def _snapshot() -> Location:
    return Location(GSD_SNAPSHOT, FLOW)
