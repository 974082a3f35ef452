"""The layouts: the ways in which a project can keep its plan. The statusline loads these, so they import little."""

from __future__ import annotations

import os

from flowboard.layouts.features.layout import TOOLS
from flowboard.layouts.gsd import layout as gsd
from flowboard.layouts.gsd import snapshot_layout as gsd_snapshot
from flowboard.layouts.plain.layout import PlainRoadmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from flowboard.files.listing import Files
    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.model import Board, OpenItem, Phase, Save

    class Layout(Protocol):
        """What a layout offers. `finding` says which one a project has."""

        NAME: str

        @property
        def MAIN_FILES(self) -> tuple[str, ...]:
            """The inputs of which a plan has at least one."""

        def inputs(self) -> tuple[str, ...]:
            """The patterns of the files that are read, below the folder that holds the plan."""

        def read(self, files: Files, parser: Parser | None = None) -> Board:
            """The board that those files give."""

        def command(self, board: Board, subject: Phase | OpenItem | None, prefix: str | None = None) -> str | None:
            """What takes a phase further, deals with an item or, for None, follows when every phase is done."""

        def is_unchecked(self, board: Board, phase: Phase) -> bool:
            """Whether a Done phase lacks a check that this project usually makes before it goes on."""

        def ahead(self, board: Board, saves: Sequence[Save]) -> tuple[str, str] | None:
            """A phase that the work has reached and the plan does not have, and the file that shows it."""


LAYOUTS: tuple[Layout, ...] = (gsd, gsd_snapshot, *TOOLS, PlainRoadmap())


def layout_named(name: str) -> Layout:
    """The layout that a board names. One from a later release, as a snapshot may name, stands in as the first."""
    return next((layout for layout in LAYOUTS if name == layout.NAME), LAYOUTS[0])


def layout_in(folder: str) -> tuple[Layout, str] | None:
    """GSD's layout or its snapshot, if this very folder has one, and the subfolder that holds it."""
    for layout in (gsd, gsd_snapshot):
        if (base := layout.find(folder)) is not None:
            return layout, base
    return None


def project_root(folder: str, home: str) -> str | None:
    """The nearest folder with `.planning/` or its snapshot, at or above a real path.

    Notes are filed under it. The other layouts do not count, so that adding a ROADMAP.md never refiles a note.
    A plan in the home folder does not take in the repositories that lie below it.
    """
    in_repository = False
    while not (folder == home and in_repository) and not layout_in(folder):
        if folder == os.path.dirname(folder):
            return None
        in_repository |= os.path.exists(os.path.join(folder, ".git"))
        folder = os.path.dirname(folder)
    return None if folder == home and in_repository else folder
