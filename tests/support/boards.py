"""Reading small invented projects held in memory."""

from textwrap import dedent

from flowboard.files.listing import MemoryFiles
from flowboard.layouts.gsd.board.reader import read


def files_of(roadmap, files=None):
    texts = {"ROADMAP.md": dedent(roadmap) if isinstance(roadmap, str) else roadmap, **(files or {})}
    return MemoryFiles({name: text if isinstance(text, bytes) else text.encode() for name, text in texts.items()})


def board_of(roadmap, files=None):
    return read(files_of(roadmap, files)).board


def columns(roadmap, files=None):
    return {phase.id: phase.column for phase in board_of(roadmap, files).phases}


def header(**values):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in values.items()) + "---\n"


def folder(name, *files):
    """Empty files in `phases/NAME/`."""
    return {f"phases/{name}/{file}.md": "" for file in files}
