"""Where git keeps a checkout's files, found without running it. The statusline loads this, so it imports little."""

from __future__ import annotations

import os

_LARGEST = 1024 * 1024


class Checkout:
    """The working tree at `top`. `own` is its git folder, and `common` the one that it shares with linked worktrees."""

    def __init__(self, top: str) -> None:
        own = os.path.join(top, ".git")
        if os.path.isfile(own):  # In a worktree or a submodule, it points to the folder.
            own = os.path.join(top, git_text(own).partition("gitdir:")[2].strip())
        self.top, self.own = top, os.path.realpath(own)
        self.common = os.path.realpath(os.path.join(own, git_text(os.path.join(own, "commondir"))))

    def stamps(self) -> list[tuple[int, int]]:
        """The times and sizes of the files that git rewrites when HEAD comes to mean another commit."""
        branch = git_text(os.path.join(self.own, "HEAD")).removeprefix("ref: ")
        own = [os.path.join(self.own, name) for name in ("HEAD", "logs/HEAD", "reftable/tables.list")]
        return [_stamp(path) for path in (*own, os.path.join(self.common, branch))]

    def index_stamp(self) -> tuple[int, int]:
        """The time and size of the index, which git rewrites when it restores a file."""
        return _stamp(os.path.join(self.own, "index"))

    def main(self) -> str:
        """The folder of the repository's main checkout. A bare repository stands in for one."""
        if self.own == self.common:
            return self.top
        folder, name = os.path.split(self.common)
        return folder if name == ".git" else self.common

    def worktrees(self) -> list[str]:
        """The folders that the repository's linked worktrees are recorded to be in, whether or not they still are."""
        registry = os.path.join(self.common, "worktrees")
        try:
            records = [os.path.join(registry, name) for name in sorted(os.listdir(registry))]
        except OSError:
            return []
        links = ((record, git_text(os.path.join(record, "gitdir"))) for record in records)
        return [os.path.dirname(os.path.normpath(os.path.join(record, link))) for record, link in links if link]

    def linked(self) -> list[str]:
        """The real folders of the other linked worktrees that exist."""
        tops = [os.path.realpath(top) for top in self.worktrees() if os.path.isfile(os.path.join(top, ".git"))]
        return [top for top in tops if top != self.top]


def checkout_of(folder: str) -> Checkout | None:
    """The working tree that holds a folder."""
    folder = os.path.realpath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return None
        folder = os.path.dirname(folder)
    return Checkout(folder)


def git_text(path: str) -> str:
    """A small file of git's, or nothing where there is none to read."""
    if not os.path.isfile(path):  # A pipe would keep the statusline waiting.
        return ""
    try:
        with open(path, "rb") as file:
            return file.read(_LARGEST).decode("utf-8-sig", "replace").replace("\0", "").strip()
    except OSError:
        return ""


def _stamp(path: str) -> tuple[int, int]:
    try:
        found = os.stat(path)
    except OSError:
        return 0, 0
    return found.st_mtime_ns, found.st_size
