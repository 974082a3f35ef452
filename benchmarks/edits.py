"""An edit in each layout, as a multiple of a board with no cache. It reads the plan before and after, and writes."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.generate import USUAL_PHASES, generate
from benchmarks.layouts import features, plain
from benchmarks.measure import Bench, Command, Result

_OF_CARDS = (["card", "add", "One more"], ["card", "rename", "9", "Another"], ["card", "needs", "10", "1"])
_QUIET = {"card": ["--json"], "task": ["--json"], "move": []}  # Warnings then stay off the terminal.
_OF_TASKS = (["task", "add", "9", "One more"],)


def run(bench: Bench) -> Iterator[Result]:
    for cards in (USUAL_PHASES, 10 * USUAL_PHASES, 100 * USUAL_PHASES):
        gsd, listed, folders = (bench.folder / f"{name}-{cards}" for name in ("gsd", "plain", "features"))
        generate(gsd, cards)
        plain(listed, cards)
        features(folders, cards)
        for name, project, path, edits in (
            ("GSD", gsd, ".planning/ROADMAP.md", _OF_CARDS),
            ("plain", listed, "ROADMAP.md", (*_OF_CARDS, ["move", "9", "doing"], *_OF_TASKS)),
            ("features", folders, "specs/009-area-9/tasks.md", _OF_TASKS),
        ):
            afresh = partial(_afresh, bench, project / path, (project / path).read_bytes())
            for words in edits if cards == USUAL_PHASES else edits[:1]:
                label = f"{' '.join(word for word in words[:2] if word.isalpha())}, {name}, {cards} cards"
                yield bench.boards(label, Command([*words, *_QUIET[words[0]]], project, before=afresh), 1.5)


def _afresh(bench: Bench, file: Path, data: bytes) -> None:
    """The file as it was, and no cache."""
    file.write_bytes(data)
    shutil.rmtree(bench.cache, ignore_errors=True)
