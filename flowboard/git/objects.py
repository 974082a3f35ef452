"""Trees and files read from one long-lived `git cat-file`, without touching the working tree."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import IO, Self, cast

from flowboard.errors import StickiesError
from flowboard.files.inputs import Inputs
from flowboard.files.limits import HEAD_BYTES, MOST_FILES
from flowboard.git.repository import OFFLINE
from flowboard.git.run import GitError, environment

LARGEST_TREE = 64 * 1024 * 1024
_FOLDER, _LINK, _FILE = b"40000", b"120000", b"100"

Listing = dict[str, tuple[bytes, str]]


class Objects:
    """A repository's objects, for one thread. Use it in a `with` block: git starts at the first read."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._head = lru_cache(maxsize=8192)(self._read)
        self.tree = lru_cache(maxsize=4096)(self._tree)
        self.inputs = lru_cache(maxsize=2048)(self._inputs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            with suppress(OSError), self._process:  # Closing the pipe to a git that has died fails again.
                self._process.kill()

    def read(self, name: str, limit: int) -> bytes:
        """At most `limit` bytes of an object. Only short reads are remembered, to bound the memory."""
        return self._head(name, limit) if limit <= HEAD_BYTES else self._read(name, limit)

    def folder(self, tree: str, path: Sequence[str]) -> str | None:
        """The id of the folder at `path` below a tree, if there is one. A link is not a folder."""
        for name in path:
            mode, tree = self.tree(tree).get(name, (b"", ""))
            if mode != _FOLDER:
                return None
        return tree

    def _tree(self, name: str) -> Listing:
        entry = re.compile(rb"0*(\d+) ([^\0]+)\0(.{%d})" % (len(name) // 2), re.DOTALL)
        found = entry.findall(self._read(name, LARGEST_TREE))
        return {file.decode("utf-8", "replace"): (mode, raw.hex()) for mode, file, raw in found}

    def _inputs(self, tree: str, prefix: str, wanted: Inputs) -> Listing:
        """The reader's inputs below a tree, and the links that stand where inputs could be."""
        found: Listing = {}
        for name, (mode, child) in self.tree(tree).items():
            path = prefix + name
            below = wanted.inside(name) if mode in (_FOLDER, _LINK) else None
            if mode == _FOLDER and below:
                found |= self.inputs(child, path + "/", below)
            elif mode != _FOLDER and (below or wanted.has(name)):
                found[path] = mode, child
            if len(found) > MOST_FILES:
                raise StickiesError(f"This commit holds over {MOST_FILES:,} planning documents.", "Choose another.")
        return found

    def _read(self, name: str, limit: int) -> bytes:
        process = self._process = self._process or self._start()
        requests, answers = cast("IO[bytes]", process.stdin), cast("IO[bytes]", process.stdout)
        try:
            requests.write(f"{name}\n".encode())
            requests.flush()
            size = int(answers.readline().rpartition(b" ")[2])
            data = answers.read(min(size, limit))
            unread = size + 1 - len(data)
            while unread and (dropped := answers.read(min(unread, 1 << 20))):
                unread -= len(dropped)
        except (OSError, ValueError) as error:
            raise self._lacks(name) from error
        if unread:
            raise self._lacks(name)
        return data

    def _lacks(self, name: str) -> GitError:
        return GitError(
            f"Git cannot read object {name[:12]} in {self._folder}.",
            "In a partial clone, get the missing files with "
            "`git fetch --refetch --no-filter`; otherwise run `git fsck`.",
        )

    def _start(self) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                ["git", "-C", self._folder, *OFFLINE, "cat-file", "--batch"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment() | {"GIT_NO_LAZY_FETCH": "1"},
            )
        except OSError as error:
            raise GitError(f"Cannot start git in {self._folder}: {error.strerror}.", "Try again.") from error


class TreeFiles:
    """The planning files in one folder of a commit, and in the one `above`. Links land in `skipped`, unread."""

    def __init__(self, objects: Objects, tree: str, base: str, wanted: Inputs, above: str | None = None) -> None:
        self.base, self._objects = base, objects
        self.listing = objects.inputs(tree, "", wanted)
        if above and wanted.above:
            self.listing = self.listing | objects.inputs(above, "../", wanted.above)
        self.skipped = {
            name: "is a link, and links in past commits are not followed"
            for name, (mode, _) in self.listing.items()
            if not mode.startswith(_FILE)
        }
        self._names = sorted(self.listing.keys() - self.skipped.keys())

    def names(self) -> list[str]:
        return self._names

    def read(self, name: str, limit: int) -> bytes:
        return self._objects.read(self.listing[name][1], limit)
