"""`board`, `next` and `status` on a plain roadmap and on feature folders, at the usual size and 100 times that."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.generate import PLANS_PER_PHASE, USUAL_PHASES
from benchmarks.measure import Bench, Command, Result


def run(bench: Bench) -> Iterator[Result]:
    for name, generate in (("plain", _plain), ("features", _features)):
        for scale, cold_target in ((1, 35), (100, 120)):
            cards = scale * USUAL_PHASES
            project = bench.folder / f"{name}-{scale}"
            edited = generate(project, cards)
            cold = bench.uncached(["board"], project)
            yield bench.times(f"board, {name}, {cards} cards, no cache", cold, cold_target)
            if scale == 1:
                for command, target in (("board", 7), ("next", 8), ("status", 3)):
                    yield bench.times(f"{command}, {name}, nothing changed", Command([command], project), target)
                after = Command(["board"], project, before=partial(_add_a_task, edited))
                yield bench.times(f"board, {name}, after an edit to its tasks", after)


def _tasks(card: int, cards: int) -> str:
    sign = "x" if card <= cards // 2 else " "
    return "".join(f"- [{sign}] T{task:03} Step {task} of area {card}\n" for task in range(1, PLANS_PER_PHASE + 1))


def _plain(root: Path, cards: int) -> Path:
    sections = (
        f"## Phase {card}: Area {card}\n\nWhy it matters.\n\n{_tasks(card, cards)}" for card in range(1, cards + 1)
    )
    return _write(root / "ROADMAP.md", "\n".join(["# Generated\n", *sections]))


def _features(root: Path, cards: int) -> Path:
    for card in range(1, cards + 1):
        folder = root / "specs" / f"{card:03}-area-{card}"
        _write(folder / "spec.md", f"# Feature Specification: Area {card}\n\n**Status**: Draft\n")
        last = _write(folder / "tasks.md", f"# Tasks\n\n## Phase 1: Setup\n\n{_tasks(card, cards)}")
    return last


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _add_a_task(path: Path) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.write("- [ ] One more\n")
