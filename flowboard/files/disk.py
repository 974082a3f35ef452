"""The planning files of a working tree. The statusline loads this, so it imports next to nothing."""

import os
import stat
import sys
import time

from flowboard.errors import StickiesError
from flowboard.files.inputs import Inputs
from flowboard.files.limits import MOST_FILES

_CLOCK_TICK_NS = 30_000_000
_COARSE_CLOCK_TICK_NS = 2_000_000_000

Stamp = tuple[int, int, int]


def is_inside(path: str, root: str) -> bool:
    """Whether `path` still lies in `root` once links are resolved."""
    return (os.path.realpath(path) + os.sep).startswith(os.path.join(os.path.realpath(root), ""))


class DiskFiles:
    """One listing of `root/base`. Links that lead out of `root` land in `skipped`, unread.

    So does an empty folder that is wanted, with a slash after its name. All that is listed lies in `top`, which is
    not the whole project for the sake of a few files, or else is among the `linked` paths.
    `own_folder` is the real path of a planning folder that the user keeps elsewhere, and is read as if it were inside.
    """

    def __init__(self, root: str, base: str, inputs: Inputs, own_folder: str | None = None) -> None:
        self.root, self.base, self._own_folder = root, base, own_folder
        self.stamps: dict[str, Stamp] = {}
        self.skipped: dict[str, str] = {}
        self.linked: list[str] = []
        self._folder = os.path.join(root, base, "")
        self._listed_ns = time.time_ns()
        if not self._may_follow(self._folder):
            raise StickiesError(
                f"{base} is a link that leads out of {root}, and is followed only if git does not track it.",
                "If the link is your own, take it out of git with `git rm --cached`.",
            )
        self._above = os.path.dirname(base)
        self.top = self._above if inputs.above and self._above else base
        self._scan("", inputs)
        if inputs.above and self._may_follow(self._path("../")):
            self._scan("../", inputs.above)
            self.linked += [self._path(name) for name in self.stamps if name.startswith("../") and not self._above]

    def names(self) -> list[str]:
        """The path of every input, sorted."""
        return sorted(self.stamps)

    def prefer(self, name: str) -> None:
        """Where this very file is there, leave out those whose names differ from it only in letter case."""
        if name in self.stamps:
            for twin in [other for other in self.stamps if other != name and other.lower() == name.lower()]:
                del self.stamps[twin]

    def read(self, name: str, limit: int) -> bytes:
        """At most `limit` bytes from the start of a file."""
        file = os.open(self._path(name), os.O_RDONLY | getattr(os, "O_BINARY", 0))  # Thousands are read.
        try:
            size = self.stamps[name][0]
            data = os.read(file, min(size + 1, limit))
            while size != len(data) < limit and (more := os.read(file, limit - len(data))):
                data += more
            return data
        finally:
            os.close(file)

    def fingerprint(self) -> tuple[dict[str, Stamp], dict[str, str]]:
        """A value that differs whenever an input has changed."""
        return self.stamps, self.skipped

    def settled(self) -> bool:
        """False while a file is so new that a second save could leave its timestamp as it is."""
        changed = 1 if sys.platform == "win32" else 2  # On Windows the third is the time of creation.
        newest = max((stamp[changed] for stamp in self.stamps.values()), default=0)
        tick = _CLOCK_TICK_NS if newest % 1_000_000_000 else _COARSE_CLOCK_TICK_NS
        return self._listed_ns - newest > tick

    def _path(self, name: str) -> str:
        return os.path.join(self.root, self._above, name[3:]) if name.startswith("../") else self._folder + name

    def _may_follow(self, path: str) -> bool:
        return is_inside(path, self.root) or bool(self._own_folder and is_inside(path, self._own_folder))

    def _scan(self, prefix: str, inputs: Inputs) -> None:
        try:
            with os.scandir(self._path(prefix)) as listing:
                entries = list(listing)
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self.skipped[prefix.rstrip("/")] = f"cannot be listed: {error.strerror}"
            return
        if inputs.wants_empty and not entries:
            self.skipped[prefix] = "is empty"
        for entry in entries:
            try:
                self._visit(entry, prefix + entry.name, inputs)
            except OSError as error:
                self.skipped[prefix + entry.name] = f"cannot be read: {error.strerror}"
        if len(self.stamps) > MOST_FILES:
            raise StickiesError(f"{self.base} holds over {MOST_FILES:,} documents.", "Move old ones out of it.")

    def _visit(self, entry: "os.DirEntry[str]", name: str, inputs: Inputs) -> None:
        is_folder = entry.is_dir()
        below = inputs.inside(entry.name) if is_folder else None
        if not (below if is_folder else inputs.has(entry.name)):
            return
        if entry.is_symlink():
            if not self._may_follow(entry.path):
                self.skipped[name] = "is a link that leads out of the project, and is not followed"
                return
            self.linked.append(entry.path)
        if below:
            self._scan(name + "/", below)
        elif stat.S_ISREG((found := entry.stat()).st_mode):
            self.stamps[name] = (found.st_size, found.st_mtime_ns, found.st_ctime_ns)
        else:
            self.skipped[name] = "is not an ordinary file"
