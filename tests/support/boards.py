"""Reading and editing small invented projects held in memory."""

from datetime import datetime
from textwrap import dedent

from flowboard.edit.editor import Occasion
from flowboard.edit.target import Target, ToolLock
from flowboard.edit.transaction import rehearse
from flowboard.files.listing import MemoryFiles
from flowboard.layouts.gsd.traits import TRAITS
from flowboard.layouts.registry import LAYOUTS
from flowboard.memo import no_memo
from flowboard.model import Board, Phase

NOW = datetime(2026, 3, 4, 12)


def layout_named(name):
    return next(layout for layout in LAYOUTS if layout.name == name)


def in_memory(base, texts):
    return MemoryFiles(base, {name: text if isinstance(text, bytes) else text.encode() for name, text in texts.items()})


def files_of(roadmap, files=None):
    return in_memory(
        ".planning", {"ROADMAP.md": dedent(roadmap) if isinstance(roadmap, str) else roadmap, **(files or {})}
    )


def board_of(roadmap, files=None):
    return layout_named("gsd").read(files_of(roadmap, files), no_memo)


def plain_board(roadmap):
    return layout_named("plain").read(in_memory("", {"ROADMAP.md": roadmap}), no_memo)


def rehearsed(layout, files, operation):
    """What an operation would do to files held in memory."""

    def editor(files):
        return layout_named(layout).editor(files, no_memo, Occasion(NOW))

    return rehearse(Target(".", files.base, lambda: files, editor, ToolLock()), files, operation)


def bytes_after(layout, files, operation, name="ROADMAP.md"):
    changes = rehearsed(layout, files, operation).changes
    return changes[0].after if changes else files.read(name, 10**8)


def columns(roadmap, files=None):
    return {phase.id: phase.column for phase in board_of(roadmap, files).phases}


def header(**values):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in values.items()) + "---\n"


def folder(name, *files):
    """Empty files in `phases/NAME/`."""
    return {f"phases/{name}/{file}.md": "" for file in files}


def gsd_phase(**fields):
    return Phase(traits=TRAITS, **fields)


def gsd_board(**fields):
    return Board(traits=TRAITS, folder=".planning", roadmap=".planning/ROADMAP.md", **fields)


def edited(roadmap, *operations):
    """A plain roadmap's text after these operations."""
    for operation in operations:
        roadmap = bytes_after("plain", in_memory("", {"ROADMAP.md": roadmap}), operation).decode()
    return roadmap
