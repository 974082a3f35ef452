"""The latest work in a planning folder: its commits, and what has not been committed or merged."""

from __future__ import annotations

import os

from flowboard.git.run import GitError, output, run

MOST_COMMITS = 200
SECONDS = 3.0


def recent_commits(folder: str, seconds: float = SECONDS) -> list[tuple[int, tuple[str, ...]]] | None:
    """Newest first, the time of each and the files that it added or changed, relative to the folder.

    None where git cannot say.
    """
    shape = ("--format=%x01%ct", "--name-only", "-z", "--relative", "--no-renames", "--no-show-signature")
    try:
        listed = run(folder, "log", f"-{MOST_COMMITS}", *shape, "--diff-filter=AM", "--", ".", seconds=seconds)
    except GitError:
        return None
    commits = []
    for entry in listed.text.split("\x01")[1:]:
        when, *names = entry.split("\0")
        if when.isdecimal():
            commits.append((int(when), tuple(name.lstrip("\n") for name in names if name)))
    return commits


def uncommitted(folder: str, top: str, seconds: float = SECONDS) -> list[str] | None:
    """The files that differ from HEAD or that git does not have, relative to the folder. None where git cannot say."""
    shape = ("--porcelain", "-z", "--untracked-files=all", "--ignored", "--no-renames")
    try:
        listed = output(folder, "status", *shape, "--", ".", seconds=seconds)
    except GitError:
        return None
    below = os.path.relpath(os.path.realpath(folder), top).replace(os.sep, "/")
    return [entry[3:].removeprefix(f"{below}/") for entry in listed.split("\0") if entry]


def changed_apart(folder: str, top: str, other: str, seconds: float = SECONDS) -> list[str] | None:
    """The files that the worktree at `top` has changed since it parted from the `other` one, committed or not."""
    try:
        head = output(other, "rev-parse", "--verify", "HEAD", seconds=seconds)
        shape = ("--name-only", "-z", "--relative", "--no-renames")
        committed = output(folder, "diff", *shape, f"{head}...HEAD", "--", ".", seconds=seconds)
    except GitError:
        return None
    rest = uncommitted(folder, top, seconds)
    return None if rest is None else [*filter(None, committed.split("\0")), *rest]


def parting(top: str, other: str, seconds: float = SECONDS) -> str | None:
    """The last commit that the worktree at `top` shares with the `other` one. None where git cannot say."""
    try:
        head = output(other, "rev-parse", "--verify", "HEAD", seconds=seconds)
        return output(top, "merge-base", head, "HEAD", seconds=seconds)
    except GitError:
        return None
