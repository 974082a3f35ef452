"""Keeping the board's files current, one change at a time, without ever writing a half-saved roadmap's board."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.errors import NoRoadmap, StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.history.changes import Change, changes
from flowboard.layouts.gsd.board.reader import LARGEST_ROADMAP, roadmap_file
from flowboard.model import Board
from stickies.services.live.watcher import Watcher
from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import PLANNING, Project, read_board
from stickies.services.publish.board_files import BoardFiles, Options
from stickies.services.publish.outputs import Output, is_ours

# How long a roadmap that has lost phases or its last lines must stay so before it is believed.
DOUBT_SECONDS = 2.0


class Refresh(NamedTuple):
    """What one change led to: the files written and what moved, or the error that kept the last good board."""

    project: Project | None = None
    board: Board | None = None
    roadmap: bytes = b""
    written: tuple[Output, ...] = ()
    changes: tuple[Change, ...] = ()
    error: str | None = None
    warnings: tuple[str, ...] = ()


def keep_current(watcher: Watcher, options: Options) -> Iterator[Refresh]:
    """Refresh now and after each change. Only the first refresh raises: later errors are reported and outlived."""
    last: Refresh | None = None
    for _ in watcher.changes():
        try:
            refresh = _refresh(watcher, options, last)
        except (StickiesError, OSError) as error:
            if last is None:
                raise
            refresh = Refresh(error=str(error))
        last = refresh if refresh.board else last
        yield refresh


def _refresh(watcher: Watcher, options: Options, last: Refresh | None) -> Refresh:
    project = watcher.project()
    if project.is_snapshot and last and last.board and not last.board.from_snapshot:
        raise NoRoadmap(f"{PLANNING}/ is gone, and the snapshot may be older than this board.")
    if project.has_tasks and not project.is_chosen and last and last.board and not last.board.has_tasks:
        raise NoRoadmap(f"{PLANNING}/ is gone, and {project.source} is another plan.")
    listing = project.files()
    board = read_board(project, listing)
    roadmap = _main_bytes(project, listing)
    if last and last.board and _looks_cut_short(last.board, last.roadmap, board, roadmap):
        for _ in range(int(DOUBT_SECONDS / 0.05)):
            time.sleep(0.05)
            if project.files().fingerprint() != listing.fingerprint():
                return Refresh()  # The save went on, and the watcher is about to say so.
    moved = tuple(changes(last.board, board)) if last and last.board else ()
    book = Notebook(project.root)
    outputs = BoardFiles(project, options, book, board).outputs()
    written = tuple(output for output in outputs if output.write())
    # A file that only has the board between markers is the user's, and the rest of it cannot be brought back.
    watcher.expect(str(output.path) for output in outputs if is_ours(output.new))
    return Refresh(project, board, roadmap, written, moved, warnings=tuple(book.problems))


def _main_bytes(project: Project, listing: DiskFiles) -> bytes:
    """The roadmap, or the task lists one after another."""
    if not project.has_tasks:
        return b"" if project.is_snapshot else roadmap_file(listing)[2]
    names = [name for name in listing.names() if name.lower().endswith(project.layout.MAIN_FILES)]
    return b"".join(listing.read(name, LARGEST_ROADMAP) for name in names)


def _looks_cut_short(old_board: Board, old: bytes, board: Board, new: bytes) -> bool:
    """The file is shorter, and has lost either phases or its last lines."""
    has_lost_phases = len(board.phases) + len(board.parked) < len(old_board.phases) + len(old_board.parked)
    has_lost_its_end = len(new.splitlines()) < len(old.splitlines()) and not new.rstrip().endswith(old.rstrip()[-80:])
    return len(new) < len(old) and (has_lost_phases or has_lost_its_end)
