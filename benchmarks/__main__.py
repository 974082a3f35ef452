"""`python -m benchmarks [NAME…]`: print each figure beside its target, and exit 1 if one is missed.

Busy neighbours slow a large process more than they slow the baseline, which no amount of sampling removes. It needs
Linux or macOS.
"""

from __future__ import annotations

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import Bench, Result

NAMES = ("board", "layouts", "edits", "watch", "projects", "status", "hooks", "dashboard", "history")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        raise SystemExit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    for package in ("flowboard", "renderers", "sticky_links", "stickies"):  # As an installed copy is.
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    print("× is CPU time as a multiple of `python -c pass`.")
    missed = False
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as folder:
            for row in import_module(f"benchmarks.{name}").run(Bench(Path(folder).resolve())):
                missed |= _is_missed(row)
                print(_line(row), flush=True)
    return int(missed)


def _is_missed(row: Result) -> bool:
    return row.target is not None and row.value > row.target


def _line(row: Result) -> str:
    time = f"{row.seconds * 1000:.0f} ms" if row.seconds else ""
    runs = f"{row.runs} runs" if row.runs else ""
    target = "" if row.target is None else f"target {row.target:g}"
    verdict = "MISSED" if _is_missed(row) else ""
    return f"{row.name:<62}{row.value:>8.1f} {row.unit:<4}{time:>8}{runs:>10}  {target}  {verdict}".rstrip()


sys.exit(main(sys.argv[1:]))
