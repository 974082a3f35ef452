"""The layouts that keep a folder for each feature: one for each tool."""

from __future__ import annotations

import os
from itertools import chain, islice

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
        self.subfolders = tuple(dict.fromkeys(path.partition("/")[0] for path in tool.footprints))

    def find(self, folder: str) -> list[Location]:
        """Its features in their usual place, and where the tool was last pointed. With none yet, it is a fallback."""
        tool, is_set_up = self._tool, self.is_set_up_in(folder)
        places = dict.fromkeys([tool.folder, *(tool.other_folders(folder) if is_set_up else ())])
        found = [Location(self, it) for it in places if _holds(tool, os.path.join(folder, it), tool.markers, deep=True)]
        return found or [Location(self, tool.folder, is_fallback=True)] * is_set_up

    def is_set_up_in(self, folder: str) -> bool:
        return any(os.path.exists(os.path.join(folder, name)) for name in self._tool.footprints)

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
        tool = self._tool
        return tool.inputs + tool.inputs_above if location.folder.endswith(tool.folder) else tool.inputs

    def main_files(self, names: list[str]) -> list[str]:
        return [name for name in names if not name.startswith("../")]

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
        *((tool, tool.markers, True) for tool in named),
        *((tool, tool.descriptions, False) for tool in TOOLS),
        (TOOLS[0], (TASKS,), False),
    ]
    return next((tool for tool, names, deep in tests if _holds(tool, path, names, deep=deep)), None)


def _holds(tool: Tool, path: str, names: tuple[str, ...], *, deep: bool) -> bool:
    """Whether a feature in `path` or its archive has one of these files. A `deep` look goes into other folders too."""
    parents = dict.fromkeys(["archive", *(_listed(path)[:MOST_LOOKED_AT] if deep else ())])
    deeper = (f"{parent}/{name}" for parent in parents for name in _listed(os.path.join(path, parent)))
    for feature in chain(_listed(path)[:MOST_LOOKED_AT], islice(deeper, MOST_LOOKED_AT)):
        folder = os.path.join(path, feature)
        found = [name for name in _listed(folder) if name.lower() in names]
        if found and not any(map(is_template, feature.split("/"))) and tool.is_feature(folder, found):
            return True
    return False


def _listed(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
