"""What the reader needs of a set of planning files, so that a working tree and a git revision read alike."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Protocol

# For each file, a value that changes when the file does.
Stamps = Mapping[str, Hashable]


class Files(Protocol):
    """Files by their `/`-separated paths from `base`, which is relative to the project."""

    base: str
    skipped: dict[str, str]

    def names(self) -> list[str]:
        """The path of every input, sorted."""

    def read(self, name: str, limit: int) -> bytes:
        """At most `limit` bytes from the start of a file. Raises OSError where it cannot be read."""


class MemoryFiles:
    """Files held in memory, in front of another set if one is given. None hides a file of that other set."""

    def __init__(self, base: str, contents: Mapping[str, bytes | None], behind: Files | None = None) -> None:
        self.base, self._contents, self._behind = base, contents, behind
        self.skipped = behind.skipped if behind else {}

    def names(self) -> list[str]:
        others = self._behind.names() if self._behind else []
        return sorted(name for name in {*self._contents, *others} if self._contents.get(name, b"") is not None)

    def read(self, name: str, limit: int) -> bytes:
        if self._behind and name not in self._contents:
            return self._behind.read(name, limit)
        data = self._contents.get(name)
        if data is None:
            raise FileNotFoundError(name)
        return data[:limit]


class SomeFiles:
    """Only these of a set of files."""

    def __init__(self, files: Files, names: Iterable[str]) -> None:
        self.base, self.skipped, self._files, self._names = files.base, files.skipped, files, sorted(names)

    def names(self) -> list[str]:
        return self._names

    def read(self, name: str, limit: int) -> bytes:
        return self._files.read(name, limit)


def path_of(files: Files, name: str) -> str:
    """A file's path in the project."""
    base = files.base
    if name.startswith("../"):
        base, name = base.rpartition("/")[0], name[3:]
    return f"{base}/{name}" if base else name


def name_among(files: Files, path: str) -> str:
    """What a path in the project is called among the files. One outside their folder is reached from the one above."""
    if not files.base or path.startswith(f"{files.base}/"):
        return path.removeprefix(f"{files.base}/")
    return "../" + path.removeprefix(f"{files.base.rpartition('/')[0]}/")
