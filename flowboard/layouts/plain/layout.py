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


class Plain(Layout):
    name = "plain"
    sought = "a ROADMAP.md"
    is_one_file = True
    subfolders = ("docs", "doc", ".github")

    def find(self, folder: str) -> list[Location]:
        """Each ROADMAP.md, in any letter case, in a folder or its usual subfolders."""
        names = {inside: _roadmap_in(os.path.join(folder, inside)) for inside in ("", *self.subfolders)}
        return [Location(self, inside, name) for inside, name in names.items() if name]

    def locate(self, root: str, path: str) -> Location | None:
        """Any file."""
        folder, _, name = path.rpartition("/")
        return Location(self, folder, name) if os.path.isfile(os.path.join(root, path)) else None

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        return (str(location.file).lower(),)

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.plain.reader import read

        return read(files, memo).board

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.plain.editor import PlainEditor
        from flowboard.layouts.plain.reader import read

        return PlainEditor(read(files, memo))


def _roadmap_in(folder: str) -> str | None:
    try:
        name = min((name for name in os.listdir(folder) if name.lower() == "roadmap.md"), default=None)
    except OSError:
        return None
    if name is None or not os.path.isfile(path := os.path.join(folder, name)):
        return None
    return None if is_generated(opening(path, 100)) else name
