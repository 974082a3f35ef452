"""Following a project's board, one change at a time, without ever publishing that of a half-saved roadmap."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.limits import LARGEST_FILE
from flowboard.history.changes import Change, changes
from flowboard.layouts.registry import outranks
from flowboard.model import Board
from stickies.services.live.watcher import Watcher
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import Project, read_board
from stickies.services.publish.board_files import BoardFiles, Options
from stickies.services.publish.outputs import Output, is_ours

# How long a roadmap that has lost phases or its last lines must stay so before it is believed.
DOUBT_SECONDS = 2.0


class Update(NamedTuple):
    """A board, what has changed since the one before, and the bytes of its main files."""

    project: Project
    board: Board
    changes: tuple[Change, ...]
    roadmap: bytes


# Does something with each update. If it raises a StickiesError, those after it are not called for that update.
Publisher = Callable[[Update], None]


class FilePublisher:
    """Keeps BOARD.md and its companions current. `written` and `warnings` are those of the latest update."""

    def __init__(self, options: Options, watcher: Watcher) -> None:
        self._options, self._watcher = options, watcher
        self.written: list[Output] = []
        self.warnings: list[str] = []

    def __call__(self, update: Update) -> None:
        book = Notebook(update.project.root)
        outputs = BoardFiles(update.project, self._options, book, update.board).outputs()
        self.written = [output for output in outputs if output.write()]
        self.warnings = book.problems
        # A file that only has the board between markers is the user's, and the rest of it cannot be brought back.
        self._watcher.expect(str(output.path) for output in outputs if is_ours(output.new))


def keep_current(watcher: Watcher, publishers: Sequence[Publisher]) -> Iterator[str | None]:
    """Publish now and after each change, and each time yield the error that kept the last good board, or None.

    Only the first round raises: later errors are outlived.
    """
    last: Update | None = None
    for _ in watcher.changes():
        try:
            if update := _update(watcher, last):
                for publish in publishers:
                    publish(update)
                last = update
        except (StickiesError, OSError) as error:
            if last is None:
                raise
            yield str(error)
        else:
            yield None


def _update(watcher: Watcher, last: Update | None) -> Update | None:
    """The board as it is now. None where the roadmap is still being saved, which the watcher is about to say."""
    project = watcher.project()
    if last:
        refuse_stand_in(last.project, project)
    listing = project.files()
    board = read_board(project, listing)
    roadmap = b"".join(listing.read(name, LARGEST_FILE) for name in project.layout.main_files(listing.names()))
    if last and _looks_cut_short(last.board, last.roadmap, board, roadmap) and _changes_soon(project, listing):
        return None
    return Update(project, board, tuple(changes(last.board, board)) if last else (), roadmap)


def refuse_stand_in(before: Project, now: Project) -> None:
    """Raise NoRoadmap where the watched plan is gone, and a lesser one that nobody chose was found in its place."""
    has_fallen_back = now.location.is_fallback and not before.location.is_fallback
    if before.is_chosen or now.is_chosen or not (has_fallen_back or outranks(before.layout, now.layout)):
        return
    other = "the snapshot may be older than this board" if now.is_snapshot else f"{now.source} is another plan"
    raise NoRoadmap(f"{before.source} is gone, and {other}.")


def _changes_soon(project: Project, listing: DiskFiles) -> bool:
    for _ in range(int(DOUBT_SECONDS / 0.05)):
        time.sleep(0.05)
        if project.files().fingerprint() != listing.fingerprint():
            return True
    return False


def _looks_cut_short(old_board: Board, old: bytes, board: Board, new: bytes) -> bool:
    """The file is shorter, and has lost either phases or its last lines."""
    has_lost_phases = len(board.phases) + len(board.parked) < len(old_board.phases) + len(old_board.parked)
    has_lost_its_end = len(new.splitlines()) < len(old.splitlines()) and not new.rstrip().endswith(old.rstrip()[-80:])
    return len(new) < len(old) and (has_lost_phases or has_lost_its_end)
