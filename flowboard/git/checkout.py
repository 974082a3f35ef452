"""Where git keeps a checkout's files, found without running it. The statusline loads this, so it imports little."""

from __future__ import annotations

import os


class Checkout:
    """A working tree. `own` is its git folder, and `common` the one that it shares with its linked worktrees."""

    def __init__(self, top: str, own: str) -> None:
        self.top, self.own = top, own
        self.common = os.path.normpath(os.path.join(own, _line(os.path.join(own, "commondir"))))

    def stamps(self) -> list[tuple[int, int]]:
        """The times and sizes of the files that git rewrites when HEAD comes to mean another commit."""
        branch = _line(os.path.join(self.own, "HEAD")).removeprefix("ref: ")
        own = [os.path.join(self.own, name) for name in ("HEAD", "logs/HEAD", "reftable/tables.list")]
        return [_stamp(path) for path in (*own, os.path.join(self.common, branch))]

    def index_stamp(self) -> tuple[int, int]:
        """The time and size of the index, which git rewrites when it restores a file."""
        return _stamp(os.path.join(self.own, "index"))

    def linked(self) -> list[str]:
        """The folders of the repository's other linked worktrees."""
        registry = os.path.join(self.common, "worktrees")
        entries = [os.path.join(registry, name) for name in os.listdir(registry)] if os.path.isdir(registry) else []
        links = [os.path.join(entry, _line(os.path.join(entry, "gitdir"))) for entry in sorted(entries)]
        tops = [os.path.realpath(os.path.dirname(link)) for link in links if os.path.isfile(link)]
        return [top for top in tops if top != self.top]


def checkout_of(folder: str) -> Checkout | None:
    """The working tree that holds a folder."""
    folder = os.path.realpath(folder)
    while not os.path.exists(entry := os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    own = entry if os.path.isdir(entry) else os.path.join(folder, _line(entry).removeprefix("gitdir: "))
    return Checkout(folder, os.path.realpath(own))


def _line(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.readline(4096).strip().replace("\0", "")
    except OSError:
        return ""


def _stamp(path: str) -> tuple[int, int]:
    try:
        found = os.stat(path)
    except OSError:
        return 0, 0
    return found.st_mtime_ns, found.st_size
