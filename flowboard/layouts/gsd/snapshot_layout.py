"""A GSD project of which only the `.flow/` snapshot is here."""

from __future__ import annotations

import os

from flowboard.layouts.gsd import layout as gsd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.files.listing import Files
    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.model import Board

NAME = "snapshot"
FLOW = ".flow"
# Ours, and the Node program's.
MAIN_FILES = ("snapshot.json", "board.json")

command, is_unchecked, ahead = gsd.command, gsd.is_unchecked, gsd.ahead


def find(folder: str) -> str | None:
    """`.flow`, if it holds a snapshot."""
    return FLOW if any(os.path.isfile(os.path.join(folder, FLOW, name)) for name in MAIN_FILES) else None


def inputs() -> tuple[str, ...]:
    """The snapshot's files."""
    return (*MAIN_FILES, "graph.json", "docs.json")


def read(files: Files, parser: Parser | None = None) -> Board:
    """The board as it was saved."""
    from flowboard.layouts.gsd.snapshot.current import read_snapshot

    return read_snapshot(files).board
