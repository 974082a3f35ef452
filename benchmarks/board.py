"""`board` and `next` at the usual size, at 10 and 100 times that, and after years of shipped milestones."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from benchmarks.generate import USUAL_PHASES, edit_a_summary, generate, generate_veteran
from benchmarks.measure import Bench, Command, Result


def run(bench: Bench) -> Iterator[Result]:
    yield from _usual(bench)
    yield from _veteran(bench)
    yield from _large(bench)


def _usual(bench: Bench) -> Iterator[Result]:
    project, size = generate(bench.folder / "usual"), f"{USUAL_PHASES} phases"
    edited = Command(["board"], project, before=partial(edit_a_summary, project))
    yield bench.times(f"board, {size}, no cache", bench.uncached(["board"], project), 35)
    yield bench.times(f"board, {size}, nothing changed", Command(["board"], project), 7)
    yield bench.times(f"board, {size}, after an edit", edited, 14)
    yield bench.boards(f"board --all, {size}, no cache", bench.uncached(["board", "--all"], project), 2)
    yield bench.times(f"next, {size}, nothing changed", Command(["next"], project), 8)
    yield bench.times("--help, which loads every command", Command(["--help"], project))


def _veteran(bench: Bench) -> Iterator[Result]:
    size = "100 archived phases"
    project = generate_veteran(bench.folder / "veteran", archived_plans=(2, 1), phases_left=1)
    yield bench.times(f"board, {size}, no cache", bench.uncached(["board"], project), 40)
    yield bench.times(f"board, {size}, nothing changed", Command(["board"], project))
    # Twice the plans, and a chain of open phases, for which networkx is loaded.
    project = generate_veteran(bench.folder / "heavy", archived_plans=(3,), phases_left=2)
    yield bench.times(f"board, {size}, 300 plans and a chain, no cache", bench.uncached(["board"], project))


def _large(bench: Bench) -> Iterator[Result]:
    for phases, target in ((10 * USUAL_PHASES, None), (100 * USUAL_PHASES, 120)):
        project = generate(bench.folder / f"board-{phases}", phases)
        cold = bench.uncached(["board"], project)
        yield bench.times(f"board, {phases} phases, no cache", cold, target)
        yield bench.times(f"board, {phases} phases, nothing changed", Command(["board"], project))
    yield Result(f"board, {phases} phases, peak memory", bench.usage(cold).megabytes, "MB", 200)
