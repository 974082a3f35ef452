"""The plan that a write is for, as the transaction needs to know it."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from flowboard.edit.editor import Editor
from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.listing import Files


class ToolLock:
    """The lock of another tool that writes to the plan. Most have none."""

    def wait(self) -> None:
        """Return once the tool is not writing, without creating anything."""

    def held(self) -> AbstractContextManager[None]:
        """Keep the tool from writing."""
        return nullcontext()


class Target(NamedTuple):
    """`roadmap` is the plan's main file or folder. `own_folder` is where the user keeps it, if outside `root`."""

    root: str
    roadmap: str
    list_files: Callable[[], DiskFiles]
    editor: Callable[[Files], Editor]
    tool_lock: ToolLock
    own_folder: str | None = None

    def file(self, path: str) -> Path:
        """Where a path lies. A backup's record may have come with a clone, so none may lead out or into git's files."""
        real = Path(os.path.realpath(Path(self.root, path))) if "\0" not in path else Path()
        places = [Path(os.path.realpath(place)) for place in (self.root, self.own_folder) if place]
        inside = next((real.relative_to(place) for place in places if real.is_relative_to(place)), None)
        typed = PureWindowsPath(path)
        if inside is None or typed.anchor or ".." in typed.parts or ".git" in map(str.lower, inside.parts):
            raise StickiesError(f"{path} leads out of the project, so nothing was changed.", "Remove the link.")
        return Path(self.root, path)

    def contents(self, path: str) -> bytes | None:
        """What a file holds, or None if it is absent."""
        file = self.file(path)
        if os.path.lexists(file) and not file.is_file():
            raise StickiesError(f"{path} is not an ordinary file, so nothing was changed.", "Move it away.")
        return file.read_bytes() if file.exists() else None
