"""What a layout answers, so that nobody has to ask which one it is.

The statusline loads every layout on each run, so a layout imports its reader, its traits and its editor on first use.
"""

from __future__ import annotations

from flowboard.errors import StickiesError, WhichWorkstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Protocol

    from flowboard.edit.editor import Editor, Occasion
    from flowboard.edit.target import ToolLock
    from flowboard.files.disk import DiskFiles
    from flowboard.files.listing import Files, Stamps
    from flowboard.items import OpenItem
    from flowboard.layouts.host import Host
    from flowboard.layouts.spellings import Spelling
    from flowboard.memo import Memo
    from flowboard.model import Activity, Board, Life, Phase
    from flowboard.rules.focus import Focus

    # Takes the files, their stamps, and the way to their ordinary board.
    LifeReader = Callable[[Files, Stamps, Callable[[Files], Board]], Life]

    class Snapshots(Protocol):
        """The file in which a board is committed where its plan is not."""

        PATH: str

        def snapshot_text(self, board: Board, documents: Mapping[str, str]) -> str:
            """The file's contents, with these documents' bodies by their paths."""

        def roadmap_of(self, data: bytes) -> str | None:
            """The roadmap that a snapshot was taken of, or None if these bytes are no snapshot."""

        def documents_in(self, files: Files) -> Mapping[str, str]:
            """The bodies that a snapshot holds, by their paths."""


class Location:
    """Where a plan lies in its project: the folder that is read, and its main `file` there if it has one.

    A fallback, such as a TODO.md, is taken only where there is no other plan, here or above.
    """

    def __init__(
        self, layout: Layout, folder: str, file: str | None = None, workstream: str = "", *, is_fallback: bool = False
    ) -> None:
        self.layout, self.folder, self.file, self.workstream = layout, folder, file, workstream
        self.is_fallback = is_fallback

    @property
    def is_empty(self) -> bool:
        """Whether it is only where a tool that is set up will keep its plan."""
        return self.is_fallback and not self.file

    @property
    def roadmap(self) -> str:
        """The main file or, where there is none, the folder."""
        return f"{self.folder}/{self.file}".lstrip("/") if self.file else self.folder

    @property
    def source(self) -> str:
        """The file or folder that the plan is, as a person would name it."""
        return self.roadmap if self.layout.is_one_file else self.folder

    def below(self, folder: str) -> Location:
        """The same plan, as seen from above `folder`."""
        inside = "/".join(part for part in (folder, self.folder) if part not in ("", "."))
        return Location(self.layout, inside, self.file)


class Layout:
    """One way to keep a plan. It must find, list and read; the other answers have defaults."""

    name: str
    # Only the main file is read, and not the folder that it lies in.
    is_one_file = False
    # The folder that is the layout's alone. It makes a project of the folder that it lies in, however far up that is.
    home: str | None = None
    # The patterns of the files that closed items become. They are listed only to settle an item.
    closed_items: tuple[str, ...] = ()
    # The folders whose plan is that of the folder above.
    subfolders: tuple[str, ...] = ()
    # It only stands in for a plan that is kept elsewhere.
    is_snapshot = False
    # The patterns of the files that tell of finished work which is on no card.
    quick_inputs: tuple[str, ...] = ()

    # Finding. These may only look at folders.

    def find(self, folder: str) -> list[Location]:
        """The plans of this layout that a folder has in their usual places."""
        raise NotImplementedError

    def is_set_up_in(self, folder: str) -> bool:
        """Whether its tool takes this very folder for a project, whatever plan lies above."""
        return False

    def locate(self, root: str, path: str) -> Location | None:
        """The plan that a person means by a file or folder of the project, if it is this layout's."""
        return next((found for found in self.find(root) if found.source == path), None)

    def home_location(self, workstream: str | None = None) -> Location | None:
        """Where the plan lies in the layout's `home`, whether or not it is there now."""
        return None

    def choose(self, root: str, location: Location, workstream: str | None, host: Host) -> Location:
        """The one to read, where a plan has several workstreams."""
        if workstream:
            raise WhichWorkstream(f"There is only {location.source}, which is one board.", [])
        return location

    def workstreams(self, root: str, location: Location) -> list[Location]:
        """All the workstreams of the plan that a location belongs to."""
        return []

    def past_locations(self, location: Location, was_moved_from: Callable[[Location], bool]) -> list[Location]:
        """Where a commit may have the plan, best first."""
        return [location]

    # Reading.

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        """The patterns of the files that are read. A `lean` read needs only what decides cards, columns and plans."""
        raise NotImplementedError

    def main_files(self, names: list[str]) -> list[str]:
        """Those of the inputs that are the plan itself, and without which there is none."""
        return names

    def read(self, files: Files, memo: Memo) -> Board:
        """The board that the inputs give. Raises NoRoadmap where they hold no plan."""
        raise NotImplementedError

    def finished_quick_tasks(self, files: Files) -> dict[str, str]:
        """The title of each piece of work that the `quick_inputs` show as finished, by a name that it keeps."""
        return {}

    def has_archives(self, names: list[str]) -> bool:
        """Whether any of the inputs tells of finished work that the board no longer shows."""
        return False

    def life_reader(self, memo: Memo, *, lean: bool = False) -> LifeReader:
        """What reads one state of the files after another, archives included."""
        from flowboard.model import Life

        return lambda files, stamps, ordinary: Life(board := ordinary(files), board)

    def read_between_plans(self, root: str, files: Files, title: str) -> Board | None:
        """A board with no cards, where one plan has been put away and the next is not yet written."""
        return None

    def board_without_plan(self, location: Location, title: str) -> Board:
        """A board with no cards, for a folder in which this layout's plan is yet to be begun."""
        raise NotImplementedError

    def snapshots(self, location: Location) -> Snapshots:
        """How its board is committed in place of the plan."""
        raise StickiesError(
            f"A snapshot stands in for a plan that is not committed, and would hide {location.source} from now on.",
            f"Leave out --snapshot, and commit {location.source} itself.",
        )

    # What to do next.

    def focus(self, board: Board, activity: Activity) -> Focus:
        """The card that was worked on last, and the one to work on now."""
        from flowboard.rules.focus import usual_focus

        return usual_focus(board, activity)

    def chosen(self, root: str, files: DiskFiles, host: Host) -> tuple[str, str]:
        """The folder that its tool takes for the current card and, where commands act on no other, what says so."""
        return "", ""

    def caution(self, board: Board, current: Phase | None, activity: Activity) -> str | None:
        """What a person should know before they run the current card's command."""
        return None

    def spelling(self, root: str, host: Host) -> Spelling:
        """How the tool's commands are typed on a host."""
        return "", {}

    def command(self, board: Board, subject: Phase | OpenItem | None, activity: Activity) -> str | None:
        """What takes a card further, deals with an item or, for None, follows when every card is done."""
        return None

    def may_hold_items(self, path: str) -> bool:
        """Whether a fault in a file or folder may hide something that waits for a person."""
        return False

    # Editing.

    def item_editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        """What settles items, also where the plan has been put away."""
        return self.editor(files, memo, occasion)

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        """What prepares changes to these files."""
        from flowboard.edit.editor import Editor

        return Editor(self.read(files, memo))

    def tool_lock(self, root: str, location: Location) -> ToolLock:
        """The lock that the layout's own tool takes when it writes."""
        from flowboard.edit.target import ToolLock

        return ToolLock()
