"""What git says of the work in a folder: its branch, its changed files, and the commits a command just made."""

from __future__ import annotations

import os
import re
from datetime import datetime

from flowboard.git.run import SECONDS, GitError, run
from sticky_links.free_text import cleaned

# An agent's shell command may go on for minutes after its commit.
FRESH_SECONDS = 15 * 60

_WORD = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s"';&|()])+"""
_STEP = rf"""(?x)
    # A step of a POSIX or PowerShell command that changes folder or commits: cd api && git -C web commit -m x
    (?: ^ | [;&|(\n{{] | \b(?:then|do)[ ] ) [ \t]*
    (?: (?i: cd | chdir | pushd | sl | (?:set|push)-location ) [ ]+ (?i: -(?:literal)?path [ ]+ )? (?P<cd> {_WORD} )
      | (?: (?: \w+=(?:{_WORD})? | env | command | time ) [ ]+ ){{0,9}}
        (?: (?: [\w.:/\\-]* [/\\] )? git (?:\.exe)?
          | ["'] (?: [^"'\n]{{0,260}} [/\\] )? git (?:\.exe)? ["'] )
        (?P<options> (?: [ ]+ (?: -[Cc] [ ]+ {_WORD} | --[\w-]+ (?:={_WORD})? ) ){{0,9}} )
        [ ]+ commit (?! [\w-] | (?: [ ]+ -[\w-]+ ){{0,9}} [ ]+ --(?:dry-run|help) )
    )
"""


class State:
    """A work tree's branch and changed files.

    `branch` is None outside a repository. Changed files include untracked ones, and are relative to its top.
    """

    def __init__(
        self, branch: str | None = None, changed_files: tuple[str, ...] = (), problem: str | None = None
    ) -> None:
        self.branch, self.changed_files, self.problem = branch, changed_files, problem


class RecentCommit:
    def __init__(self, hash: str, message: str) -> None:
        self.hash, self.message = hash, message


def state(folder: str, seconds: float = SECONDS) -> State:
    """The branch and the changed files. Empty outside a repository, and where git is missing or too slow."""
    try:
        status = run(folder, "status", "--porcelain", "--branch", "--no-ahead-behind", "-z", seconds=seconds)
    except GitError as error:
        return State(problem=str(error))
    if not status.ok:
        return State()
    fields = iter(status.text.split("\0"))
    branch = next(fields).removeprefix("## ").removeprefix("No commits yet on ").partition("...")[0]
    files = []
    for field in filter(None, fields):
        files.append(cleaned(field[3:]))
        if {"R", "C"} & set(field[:2]):
            next(fields)  # Its earlier name.
    return State("detached HEAD" if branch == "HEAD (no branch)" else cleaned(branch), tuple(files))


def commits_made(command: str, folder: str, now: datetime, seconds: float = SECONDS) -> list[RecentCommit]:
    """The commits of a shell command that has just run, oldest first. A command can succeed and make none."""
    counts: dict[str, int] = {}
    for step in re.finditer(_STEP, command):
        if step["cd"]:
            folder = _entered(folder, step["cd"])
            continue
        repository = folder
        for written in re.findall(rf" -C +({_WORD})", step["options"]):
            repository = _entered(repository, written)
        counts[repository] = counts.get(repository, 0) + 1
    commits = []
    for repository, count in counts.items():
        log = run(repository, "log", f"-{count}", "--no-show-signature", "--format=%ct %H %s", seconds=seconds)
        for made, name, subject in reversed(re.findall(r"(?m)^(\d+) (\w+) (.*)", log.text)):
            if now.timestamp() - int(made) < FRESH_SECONDS:
                commits.append(RecentCommit(name, subject))
    return commits


def _entered(folder: str, written: str) -> str:
    """The folder that a `cd` leads to, else the same: the host may report the one that the command ended in."""
    target = os.path.join(folder, os.path.expanduser(re.sub(r"[\"']", "", written)))
    return target if os.path.isdir(target) else folder
