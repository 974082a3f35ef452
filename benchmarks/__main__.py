"""`python -m benchmarks [NAME…]`: print each figure beside its target, and exit 1 if one is missed."""

from __future__ import annotations

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import Bench

NAMES = ("board", "layouts", "watch", "status", "hooks", "dashboard", "history")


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
                is_met = row.target is None or row.value <= row.target
                missed |= not is_met
                time = f"{row.seconds * 1000:.0f} ms" if row.seconds else ""
                target = "" if row.target is None else f"target {row.target:g}{'' if is_met else '  MISSED'}"
                print(f"{row.name:<58}{row.value:>8.1f} {row.unit:<4}{time:>8}  {target}".rstrip(), flush=True)
    return int(missed)


sys.exit(main(sys.argv[1:]))
