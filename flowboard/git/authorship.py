"""When the lines of a file were written, and what the latest commits say that they did."""

from __future__ import annotations

import re

from flowboard.git.run import GitError, run

MOST_SUBJECTS = 2000

_STRETCH = re.compile(r"^(?P<commit>[0-9a-f]{40,64}) \d+ (?P<line>\d+) (?P<count>\d+)$")


def written(folder: str, file: str, seconds: float) -> list[tuple[int, int, int]] | None:
    """The first line, the length and the time of each committed stretch of a file. None where git took too long."""
    try:
        blamed = run(folder, "blame", "--incremental", "-w", "--no-textconv", "--", file, seconds=seconds)
    except GitError:
        return None
    stretches, times, commit = [], {}, ""
    for line in blamed.text.split("\n"):
        if found := _STRETCH.match(line):
            commit = found["commit"]
            stretches.append((int(found["line"]), int(found["count"]), commit))
        elif line.startswith("author-time ") and commit.strip("0"):
            times[commit] = int(line.removeprefix("author-time "))
    return [(first, count, times[commit]) for first, count, commit in stretches if commit in times]


def subjects(folder: str, seconds: float) -> list[tuple[int, str, str]] | None:
    """Newest first, the time, short name and subject of each commit. None where git took too long."""
    shape = ("--no-merges", "--no-show-signature", "--format=%at %h %s")
    try:
        listed = run(folder, "log", f"-{MOST_SUBJECTS}", *shape, seconds=seconds)
    except GitError:
        return None
    lines = (re.match(r"(\d+) (\w+) (.{1,200})", line) for line in listed.text.split("\n"))
    return [(int(line[1]), line[2], line[3]) for line in lines if line]
