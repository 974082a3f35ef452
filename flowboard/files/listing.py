"""What the reader needs of a set of planning files, so that a working tree and a git revision read alike."""

from typing import Protocol


class Files(Protocol):
    """Files by their `/`-separated paths below `base`, which is relative to the project."""

    base: str
    skipped: dict[str, str]

    def names(self) -> list[str]:
        """The path of every input, sorted."""

    def read(self, name: str, limit: int) -> bytes:
        """At most `limit` bytes from the start of a file. Raises OSError where it cannot be read."""


class MemoryFiles:
    """Files held in memory, in front of another set if one is given."""

    def __init__(self, contents: dict[str, bytes], behind: Files | None = None) -> None:
        self._contents, self._behind = contents, behind
        self.base = behind.base if behind else ".planning"
        self.skipped = behind.skipped if behind else {}

    def names(self) -> list[str]:
        return sorted({*self._contents, *(self._behind.names() if self._behind else ())})

    def read(self, name: str, limit: int) -> bytes:
        if self._behind and name not in self._contents:
            return self._behind.read(name, limit)
        return self._contents[name][:limit]


def path_of(files: Files, name: str) -> str:
    """A file's path in the project."""
    return f"{files.base}/{name}" if files.base else name
