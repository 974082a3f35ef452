"""`stickies history` over 500 commits to a project of the usual size, against one uncached `board`."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.generate import generate
from benchmarks.measure import STICKIES, Bench, Command, Result

COMMITS = 500


def run(bench: Bench) -> Iterator[Result]:
    project = generate(bench.folder / "history")
    _commit_history(project, bench.env)
    yield bench.boards(f"history, {COMMITS} commits, no cache", bench.uncached(["history"], project), 15)
    yield bench.boards(f"history, {COMMITS} commits, repeated", Command(["history"], project), 2)
    # One phase is in Doing through all the commits, and `show` reads them a little at a time.
    shown = (subprocess.check_output([STICKIES, "show"], cwd=project, env=bench.env) for _ in range(COMMITS))
    runs = next(number for number, text in enumerate(shown, 1) if b"in Doing" in text)
    yield Result(f"show, until it has dated {COMMITS} commits in Doing", runs, "runs")
    yield bench.times("show, with time in Doing, nothing changed", Command(["show"], project))


def _commit_history(project: Path, env: dict[str, str]) -> None:
    """The hard case: every commit has a roadmap of its own. The summaries arrive one by one along the way."""
    files = {path.relative_to(project).as_posix(): path.read_bytes() for path in sorted(project.rglob("*.md"))}
    roadmap = files[".planning/ROADMAP.md"]
    late = [name for name in files if name.endswith(("SUMMARY.md", "VERIFICATION.md"))]
    stream = bytearray()
    for number in range(COMMITS):
        changed = {name: data for name, data in files.items() if name not in late} if number == 0 else {}
        arrived = late[number * len(late) // COMMITS]
        changed[arrived] = files[arrived]
        open_boxes = roadmap.count(b"[x]") * (COMMITS - 1 - number) // COMMITS
        text = b"[ ]".join(roadmap.rsplit(b"[x]", open_boxes))
        changed[".planning/ROADMAP.md"] = text + b"\nLast updated in step %d.\n" % number
        changed[".planning/STATE.md"] = files[".planning/STATE.md"] + b"Step %d\n" % number
        seconds = 1_767_225_600 + number * 4 * 3600
        stream += b"commit refs/heads/main\ncommitter bench <bench@example.invalid> %d +0000\ndata 0\n" % seconds
        for name, data in changed.items():
            stream += b"M 100644 inline %s\ndata %d\n%s\n" % (name.encode(), len(data), data)
    own = {name: value for name, value in env.items() if not name.startswith("GIT_")}
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main"], cwd=project, env=own, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], input=stream, cwd=project, env=own, check=True)
