"""`stickies projects` over 20 repositories, each with a commit and a few notes."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.generate import edit_a_summary, generate
from benchmarks.measure import Bench, Command, Result

PROJECTS = 20


def run(bench: Bench) -> Iterator[Result]:
    roots = [generate(bench.folder / "code" / f"project-{number}") for number in range(PROJECTS)]
    for number, root in enumerate(roots):
        _commit(bench, root)
        bench.usage(Command(["add", "--json", "Ask about the licence", "-d", "3d"], root))
        if number % 4 == 0:
            bench.usage(Command(["add", "--json", "No test device", "-c", "blocker", "--phase", "6"], root))
    bench.usage(Command(["add", "--json", "Renew the certificate", "-c", "blocker", "-p", "global"], bench.folder))
    time.sleep(0.1)
    bench.usage(Command(["projects", "code"], bench.folder))
    listed = Command(["projects"], bench.folder)
    yield bench.times(f"projects, {PROJECTS} projects, nothing changed", listed, 15)
    yield bench.times("projects --json, nothing changed", listed._replace(args=["projects", "--json"]), 15)
    yield bench.times("projects, after an edit to one", listed._replace(before=partial(edit_a_summary, roots[0])))
    yield bench.times("projects, no cache", bench.uncached(["projects"], bench.folder))


def _commit(bench: Bench, root: Path) -> None:
    person = ("-c", "user.name=bench", "-c", "user.email=bench@example.invalid")
    for args in (("init", "-q"), ("add", "-A"), (*person, "commit", "-qm", "Plan")):
        subprocess.run(["git", *args], cwd=root, env=bench.env, check=True)
