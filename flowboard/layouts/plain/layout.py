"""The layout of a plain roadmap: one Markdown file. Its reader loads on first use."""

from __future__ import annotations

import os

from flowboard.layouts.lookalikes import is_generated, opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from flowboard.files.listing import Files
    from flowboard.layouts.gsd.board.reader import Parser
    from flowboard.model import Board, OpenItem, Phase, Save

USUAL_FILE = "roadmap.md"
SUBFOLDERS = ("docs", "doc", ".github")


class PlainRoadmap:
    """A roadmap that is the file of this name."""

    NAME = "plain"

    def __init__(self, file: str = "ROADMAP.md") -> None:
        self.file = file
        self.MAIN_FILES = (file.lower(),)

    def inputs(self) -> tuple[str, ...]:
        """The one file."""
        return self.MAIN_FILES

    def read(self, files: Files, parser: Parser | None = None) -> Board:
        """The board of that file."""
        from flowboard.layouts.plain.reader import read

        return read(files).board

    def command(self, board: Board, subject: Phase | OpenItem | None, prefix: str | None = None) -> str | None:
        """None: no tool goes with a plain roadmap."""
        return None

    def is_unchecked(self, board: Board, phase: Phase) -> bool:
        """False: nothing follows Done."""
        return False

    def ahead(self, board: Board, saves: Sequence[Save]) -> tuple[str, str] | None:
        """None: no other file tells of the work."""
        return None


def roadmaps_in(folder: str) -> list[tuple[PlainRoadmap, str]]:
    """Each ROADMAP.md, in any letter case, in a folder or its usual subfolders, with that subfolder."""
    found = []
    for base in ("", *SUBFOLDERS):
        try:
            names = sorted(name for name in os.listdir(os.path.join(folder, base)) if name.lower() == USUAL_FILE)
        except OSError:
            continue
        for name in names[:1]:
            path = os.path.join(folder, base, name)
            if os.path.isfile(path) and not is_generated(opening(path, 100)):
                found.append((PlainRoadmap(name), base))
    return found
