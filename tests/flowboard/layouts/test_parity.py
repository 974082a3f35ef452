"""The same bytes read, and are rewritten, alike in `.planning/` and as a plain roadmap, but for what the docs list."""

import pytest

from flowboard.edit.operations import Move
from flowboard.words.dialect import Dialect
from tests.support.boards import board_of, bytes_after, files_of, in_memory, plain_board

STATUSES = (
    *("Done", "Complete", "Completed 2026-03-02", "Shipped", "✅", "✅ Done", ":white_check_mark:", "100%"),
    *("In progress", "WIP", "🚧", "🔄 In progress", "40%", "In review", "Started"),
    *("Not started", "Planned", "Pending", "To do", "⬜", "0%", "Not done", "Next", "[x]", "[ ]", "[~]"),
    *("Blocked", "⏸", "On hold", "Paused", "Deferred", "Cancelled", "Dropped", "Merged into Phase 3"),
    *("Completado", "En progreso", "Pendiente", "Terminé", "Erledigt", "已完成", "進行中", "Готово", "완료"),
)
PLACES = {
    "line": "## Phase 1: Hull\nStatus: Done\n## Phase 2: Mast\nStatus: {}\n## Phase 3: Sail\nDepends on: Phase 2\n",
    "bold": "## Phase 1: Hull\n**Status**: Done\n## Phase 2: Mast\n**Status**: {}\n## Phase 3: Sail\n",
    "cell": "| Phase | Status |\n|---|---|\n| 1. Hull | Done |\n| 2. Mast | {} |\n| 3. Sail | Planned |\n",
}
NEEDS = (
    *(
        "Phase 1",
        "Phase 2",
        "Phases 1 and 2",
        "Phases 1-2",
        "1-2",
        "Phases 1–2",
        "Phases 1 to 2",
        "All previous phases",
        "1, 2",
        "Nothing",
        "None",
        "—",
    ),
    *("Phase 3", "Phase 9", "~~Phase 2~~", "Phase 1, ~~Phase 2~~", "Phase 1 (parallel with Phase 2)"),
)
ALIKE = [
    *(place.format(status) for place in PLACES.values() for status in STATUSES),
    *(f"- [x] Phase 1: Hull\n- [{sign}] Phase 2: Mast\n- [ ] Phase 3: Sail\n" for sign in " xX-~/"),
    *(
        f"## Phase 1: Hull ✅\n## Phase 2: Mast {mark}\n"
        for mark in ("✅", "🚧", "(done)", "(in progress)", "(deferred)")
    ),
    *(f"## Phase 1: Hull ✅\n## Phase 2: Mast\n## Phase 3: Sail\nDepends on: {needs}\n" for needs in NEEDS),
    "- [x] Phase 1: Hull\n\n## Phase 1: Hull\nStatus: In progress\n## Phase 2: Mast\n",
    "## Phase 1: Hull 🚧\nDepends on: Phase 2\n## Phase 2: Mast\nDepends on: Phase 1\n",
    "## Phase 2: Mast 🚧\nDepends on: Phase 1\n- [x] 02-01: Fell\n- [ ] 02-02: Step\n## Phase 1: Hull\n",
    "## Phase 1: Hull 🚧\nDepends on: Phase 2\n- [x] 01-01: Plank\n- [ ] 01-02: Tar\n## Phase 2: Mast\n",
]
# By the field of `Dialect` that each is about.
DIFFERENT = {
    "struck": "## Phase 1: Hull ✅\n## ~~Phase 2: Mast~~\n",
    "backlog": PLACES["line"].format("Backlog"),
    "not_planned": PLACES["line"].format("Not planned"),
    "needs_name_cards": "## Phase 1: Hull ✅\n## Phase 2: Mast\nDepends on: a dry summer\n",
    "template": "## Phase 1: Hull\nStatus: Finished\n## Phase 2: Mast\nStatus: Planned\n",
}
# The places where only one of the two looks, each with the lines that stand above it.
OWN_PLACES = {
    "## Phase 2: Export (100%)": "## Phase 1: Hull ✅",
    "## Phase 2: Export (current)": "## Phase 1: Hull ✅",
    "## Phase 2: Export 🟢": "## Phase 1: Hull 🚧",
    "- [ ] Phase 2: Export ✅": "- [x] Phase 1: Hull",
    "- [ ] Phase 2: Export (done)": "- [x] Phase 1: Hull",
    "Status: 3/5": "## Phase 1: Hull ✅\n## Phase 2: Export",
    "Depends on: Hull": "## Phase 1: Hull 🚧\n## Phase 2: Export",
    "- [ ] Phase 2: Export (depends on Phase 1)": "- [ ] Phase 1: Hull",
}


def reading(board):
    cards = {it.id: (it.title, it.column, it.blocked, it.depends_on, it.waiting_on) for it in board.phases}
    return cards, [it.id for it in board.parked], {problem.severity for problem in board.problems}


def moved(roadmap, column):
    both = {"gsd": files_of(roadmap), "plain": in_memory("", {"ROADMAP.md": roadmap})}
    return [bytes_after(layout, files, Move("2", column)).decode() for layout, files in both.items()]


@pytest.mark.parametrize("roadmap", ALIKE)
def test_both_read_it_alike(roadmap):
    assert reading(board_of(roadmap)) == reading(plain_board(roadmap))


def test_both_call_a_number_used_twice_an_error():
    roadmap = "## Phase 1: Hull ✅\n## Phase 1: Mast\n"
    gsd, plain = (
        [it.message for it in read(roadmap).problems if it.severity == "error"] for read in (board_of, plain_board)
    )
    assert len(gsd) == len(plain) == 1


@pytest.mark.parametrize(
    ("status", "column", "written"),
    [
        ("Pendiente", "done", "Completado"),
        ("已完成", "doing", "进行中"),
        ("⬜", "done", "✅"),
        ("Erledigt", "todo", "Geplant"),
    ],
)
def test_both_reword_a_status_in_its_own_language(status, column, written):
    roadmap = "## Phase 2: Mast\nStatus: {}\n"
    assert moved(roadmap.format(status), column) == [roadmap.format(written)] * 2


@pytest.mark.parametrize("name", Dialect._fields)
def test_each_difference_is_real(name):
    roadmap = DIFFERENT[name]
    gsd, plain = (
        moved(roadmap, "done") if name == "template" else (reading(board_of(roadmap)), reading(plain_board(roadmap)))
    )
    assert gsd != plain


@pytest.mark.parametrize(("example", "above"), OWN_PLACES.items())
def test_some_places_are_looked_in_by_only_one(example, above):
    roadmap = f"{above}\n{example}\n"
    assert reading(board_of(roadmap)) != reading(plain_board(roadmap))
