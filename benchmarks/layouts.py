"""`board`, `next` and `status` on a plain roadmap and on feature folders, at the usual size and 100 times that.

Two ratios show that the cost grows no faster than a card's tasks, and stops growing at the limit of cards.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.generate import PLANS_PER_PHASE, USUAL_PHASES
from benchmarks.measure import Bench, Command, Result
from flowboard.files.limits import MOST_CARDS


def run(bench: Bench) -> Iterator[Result]:
    for name, generate in (("plain", plain), ("features", features)):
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
    few, many = (_one_card(bench, tasks) for tasks in (1_000, 10_000))
    yield bench.growth("board, a card with 10,000 tasks (÷ 1,000 tasks)", many, few, 11)
    just_past, far_past = (_refused(bench, cards) for cards in (MOST_CARDS + 100, 6 * MOST_CARDS))
    yield bench.growth("refusing 60,000 cards (÷ 10,100 cards)", far_past, just_past, 3)


def _one_card(bench: Bench, tasks: int) -> Command:
    project = bench.folder / f"tasks-{tasks}"
    boxes = "".join(f"- [ ] Task w{task}\n" for task in range(tasks))
    _write(project / "ROADMAP.md", f"## Phase 1: Clay\n\n{boxes}\n## Phase 2: Glaze\n")
    return bench.uncached(["board"], project)


def _refused(bench: Bench, cards: int) -> Command:
    project = bench.folder / f"cards-{cards}"
    _write(project / "ROADMAP.md", "".join(f"- [ ] Card w{card}\n" for card in range(cards)))
    return bench.uncached(["board"], project)._replace(exit_code=1)


def _tasks(card: int, cards: int) -> str:
    sign = "x" if card <= cards // 2 else " "
    return "".join(f"- [{sign}] T{task:03} Step {task} of area {card}\n" for task in range(1, PLANS_PER_PHASE + 1))


def plain(root: Path, cards: int) -> Path:
    sections = (
        f"## Phase {card}: Area {card}\n\nWhy it matters.\n\n{_tasks(card, cards)}" for card in range(1, cards + 1)
    )
    return _write(root / "ROADMAP.md", "\n".join(["# Generated\n", *sections]))


def features(root: Path, cards: int) -> Path:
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
