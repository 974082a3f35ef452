"""The layouts that keep a folder for each feature: one for each tool."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from flowboard.layouts.features.advice import Advice
from flowboard.layouts.features.kiro import Kiro
from flowboard.layouts.features.openspec import OpenSpec
from flowboard.layouts.features.speckit import SpecKit
from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.lookalikes import is_template
from flowboard.layouts.protocol import Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.edit.editor import Editor, Occasion
    from flowboard.files.listing import Files
    from flowboard.memo import Memo
    from flowboard.model import Board

TOOLS = (SpecKit(), OpenSpec(), Kiro())
# Many projects have a `specs` folder of tests, so only this many of its entries are looked into.
MOST_LOOKED_AT = 200


class Features(Advice):
    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self.name = tool.name
        self.subfolders = tuple(tool.folder.split("/")[:-1])

    def find(self, folder: str) -> list[Location]:
        tool = self._tool
        has_features = _holds(tool, os.path.join(folder, tool.folder), *tool.descriptions, TASKS)
        return [Location(self, tool.folder)] if has_features else []

    def locate(self, root: str, path: str) -> Location | None:
        """A folder of features wherever it lies, or the folder above it."""
        for inside in (path, f"{path}/changes", f"{path}/specs"):
            tool = _tool_of(os.path.normpath(os.path.join(root, inside)))
            if tool and inside == ".":
                raise StickiesError(f"{root} holds the features, and is no project.", "Run this in the folder above.")
            if tool:
                return Location(self, inside.removeprefix("./")) if tool is self._tool else None
        return None

    def inputs(self, location: Location, *, lean: bool = False) -> tuple[str, ...]:
        return self._tool.inputs

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.features.reader import read

        return read(files, self._tool, memo).board

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.features.editor import FeatureEditor
        from flowboard.layouts.features.reader import read

        return FeatureEditor(read(files, self._tool, memo), files, self._tool, occasion.prefix)


FEATURE_LAYOUTS = tuple(map(Features, TOOLS))


def _tool_of(path: str) -> Tool | None:
    """Whose features a folder holds: by its name, else by their descriptions, else by their task lists alone."""
    ending = path.replace(os.sep, "/")
    named = [tool for tool in reversed(TOOLS) if ending.endswith(f"/{tool.folder}")]
    tests = [
        *((tool, (*tool.descriptions, TASKS)) for tool in named),
        *((tool, tool.descriptions) for tool in TOOLS),
        (TOOLS[0], (TASKS,)),
    ]
    return next((tool for tool, names in tests if _holds(tool, path, *names)), None)


def _holds(tool: Tool, path: str, *names: str) -> bool:
    """Whether a feature in `path` has one of these files."""
    for parent in (path, os.path.join(path, "archive")):
        for feature in _listed(parent)[:MOST_LOOKED_AT]:
            folder = os.path.join(parent, feature)
            found = [name for name in _listed(folder) if name.lower() in names]
            if found and not is_template(feature) and tool.is_feature(folder, found):
                return True
    return False


def _listed(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
