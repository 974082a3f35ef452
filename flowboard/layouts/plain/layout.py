"""The layout of a plain roadmap: one Markdown file."""

from __future__ import annotations

import os

from flowboard.layouts.lookalikes import is_generated, opening
from flowboard.layouts.protocol import Layout, Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.edit.editor import Editor, Occasion
    from flowboard.files.listing import Files
    from flowboard.memo import Memo
    from flowboard.model import Board

USUAL_FILE = "ROADMAP.md"
_USUAL_NAME = USUAL_FILE.lower()
_NAMES = (_USUAL_NAME, "todo.md", "tasks.md")


class Plain(Layout):
    name = "plain"
    is_one_file = True
    subfolders = ("docs", "doc", ".github")

    def find(self, folder: str) -> list[Location]:
        """Each ROADMAP.md, TODO.md and TASKS.md, in any letter case, in a folder or its usual subfolders."""
        return [
            Location(self, inside, name, is_fallback=name.lower() != _USUAL_NAME)
            for inside in ("", *self.subfolders)
            for name in _roadmaps_in(os.path.join(folder, inside))
        ]

    def locate(self, root: str, path: str) -> Location | None:
        """Any file."""
        folder, _, name = path.rpartition("/")
        return Location(self, folder, name) if os.path.isfile(os.path.join(root, path)) else None

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        return (str(location.file).lower(),)

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.plain.reader import read

        return read(files, memo).board

    def board_without_plan(self, location: Location, title: str) -> Board:
        from flowboard.layouts.plain.traits import TRAITS
        from flowboard.model import Board

        return Board(title=title, phases=(), traits=TRAITS, folder="", roadmap=location.roadmap, has_roadmap=False)

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.plain.edits.editor import PlainEditor
        from flowboard.layouts.plain.reader import read_for_editing

        return PlainEditor(read_for_editing(files, memo, USUAL_FILE), occasion)


PLAIN = Plain()


def _roadmaps_in(folder: str) -> list[str]:
    """The files that have one of the usual names, best first. Of two spellings of a name, capitals win."""
    try:
        listed = sorted((name for name in os.listdir(folder) if name.lower() in _NAMES), reverse=True)
    except OSError:
        return []
    spelled = {name.lower(): name for name in listed}
    names = [spelled[name] for name in _NAMES if name in spelled]
    return [name for name in names if _may_be_a_roadmap(os.path.join(folder, name))]


def _may_be_a_roadmap(path: str) -> bool:
    return os.path.isfile(path) and not is_generated(opening(path, 100))
