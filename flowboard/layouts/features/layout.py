"""The layouts that keep a folder for each feature: one for each tool."""

from __future__ import annotations

import os
from itertools import islice

from flowboard.errors import StickiesError
from flowboard.layouts.features.advice import Advice
from flowboard.layouts.features.kiro import Kiro
from flowboard.layouts.features.openspec import OpenSpec
from flowboard.layouts.features.speckit import SpecKit
from flowboard.layouts.features.tool import TASKS, Tool, has_boxes
from flowboard.layouts.lookalikes import is_template
from flowboard.layouts.protocol import Location
from flowboard.layouts.tool_files import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from flowboard.edit.editor import Editor, Occasion
    from flowboard.files.listing import Files
    from flowboard.memo import Memo
    from flowboard.model import Board

TOOLS = (SpecKit(), OpenSpec(), Kiro())
# Many projects have a `specs` folder of tests, so only this many of its entries are looked into.
MOST_LOOKED_AT = 200


class _WithCurrent(Location):
    """The usual folder, and with it the `current` feature, which lies elsewhere in the project."""

    def __init__(self, layout: Features, folder: str, current: str) -> None:
        super().__init__(layout, folder)
        self.current = current


class Features(Advice):
    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self.name = tool.name
        self.subfolders = tuple(dict.fromkeys(path.partition("/")[0] for path in tool.footprints))

    def find(self, folder: str) -> list[Location]:
        """Its features in their usual place, and where the tool was last pointed. With none yet, it is a fallback."""
        tool, is_set_up = self._tool, self.is_set_up_in(folder)
        if not is_set_up:
            return [Location(self, tool.folder)] if _is_evident(tool, os.path.join(folder, tool.folder)) else []
        places = dict.fromkeys([tool.folder, *tool.other_folders(folder)])
        found = [Location(self, it) for it in places if _holds(tool, os.path.join(folder, it), tool.markers, deep=True)]
        current = tool.current_elsewhere(folder)
        is_a_feature = current and _named(os.path.join(folder, current), tool.markers)
        if is_a_feature and (not found or found[0].folder == tool.folder):
            around, _, name = current.rpartition("/")
            has_more = entries(os.path.join(folder, around)) != [name]
            return [
                _WithCurrent(self, tool.folder, current),
                *(it for it in found[1:] if has_more or it.folder != around),
            ]
        return found or [Location(self, tool.folder, is_fallback=True)]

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
        if isinstance(location, _WithCurrent):
            return (*tool.inputs, f"../{location.current.lower()}/*.md")
        return tool.inputs + tool.inputs_above if location.folder.endswith(tool.folder) else tool.inputs

    def main_files(self, names: list[str]) -> list[str]:
        return [name for name in names if self._tool.is_of_a_feature(name)]

    def read(self, files: Files, memo: Memo) -> Board:
        from flowboard.layouts.features.reader import read

        return read(files, self._tool, memo).board

    def editor(self, files: Files, memo: Memo, occasion: Occasion) -> Editor:
        from flowboard.layouts.features.editor import FeatureEditor
        from flowboard.layouts.features.reader import read

        return FeatureEditor(read(files, self._tool, memo), files, self._tool, occasion)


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


def _is_evident(tool: Tool, path: str) -> bool:
    """Whether a folder holds features, though no tool is set up. Deeper down, only a list with boxes shows that."""
    if _holds(tool, path, tool.markers, deep=False):
        return True
    return any(has_boxes(folder, _named(folder, (TASKS,))) for folder in _folders(tool, path, deep=True))


def _holds(tool: Tool, path: str, names: tuple[str, ...], *, deep: bool) -> bool:
    """Whether a feature in `path` has one of these files."""
    folders = _folders(tool, path, deep=deep)
    return any((found := _named(folder, names)) and tool.is_feature(folder, found) for folder in folders)


def _folders(tool: Tool, path: str, *, deep: bool) -> Iterator[str]:
    """What may be a feature in `path` or its archive. A `deep` look goes into other folders too."""
    names = entries(path)
    tops = names[:MOST_LOOKED_AT]
    parents = dict.fromkeys([*filter(tool.is_archive, names), *(tops if deep else ())])
    deeper = (f"{parent}/{name}" for parent in parents for name in entries(os.path.join(path, parent)))
    for features in (tops, islice(deeper, MOST_LOOKED_AT)):
        yield from (os.path.join(path, it) for it in features if not any(map(is_template, it.split("/"))))


def _named(folder: str, names: tuple[str, ...]) -> list[str]:
    return [name for name in entries(folder) if name.lower() in names]
