"""`board` and `next` at the usual size, and at 10 and 100 times that."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmarks.generate import USUAL_PHASES, edit_a_summary, generate
from benchmarks.measure import Bench, Result


def run(bench: Bench) -> Iterator[Result]:
    for scale, warm_target, cold_target in ((1, 7, 35), (10, None, None), (100, None, 120)):
        phases = scale * USUAL_PHASES
        project = generate(bench.folder / f"board-{scale}", phases)
        cold = bench.cost(["board"], project, before=bench.clear_cache, runs=5)
        yield cold.result(f"board, {phases} phases, no cache", cold_target)
        yield bench.cost(["board"], project).result(f"board, {phases} phases, nothing changed", warm_target)
        if scale == 1:
            edited = bench.cost(["board"], project, before=partial(edit_a_summary, project))
            yield edited.result(f"board, {phases} phases, after an edit", 14)
            whole = bench.cost(["board", "--all"], project, before=bench.clear_cache, runs=5)
            yield Result(f"board --all, {phases} phases, no cache (÷ uncached board)", whole.times / cold.times, "", 2)
            yield bench.cost(["next"], project).result(f"next, {phases} phases, nothing changed", 8)
            yield bench.cost(["--help"], project).result("--help, which loads every command")
        if scale == 100:
            yield Result(f"board, {phases} phases, peak memory", cold.megabytes, "MB", 200)
