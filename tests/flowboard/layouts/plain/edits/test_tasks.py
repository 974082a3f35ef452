"""The tasks of a plain roadmap's cards."""

import pytest

from flowboard.edit.operations import Move, Tick
from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from flowboard.errors import StickiesError
from tests.support.boards import edited, plain_board

OTHER = "## Phase 1: Clay\n\n## Phase 2: Kiln\n\n"


@pytest.mark.parametrize(
    ("tasks", "added"),
    [
        ("* [x] Dig\n* [ ] Wash\n  - twice\n", "* [ ] Fire\n"),
        ("- [ ] T009 Dig\n", "- [ ] T010 Fire\n"),
        ("- [ ] 2.1 Dig\n  - [ ] 2.1.1 Deep\n- [ ] 2.2 Wash\n", "- [ ] 2.3 Fire\n"),
        ("1. [x] Dig\n", "2. [ ] Fire\n"),
        ("- ✅ Dig\n- ⏳ Wash\n", "- ⏳ Fire\n"),
        ("- ✅ Dig\n", "- ⬜ Fire\n"),
        ("| Task | Status |\n|-|-|\n| Dig | Done |\n| Wash | Todo |\n", "| Fire | Todo |\n"),
        ("A gas one.\n", "\n- [ ] Fire\n"),
    ],
)
def test_a_new_task_looks_like_the_others_and_can_be_removed(tasks, added):
    after = edited(OTHER + tasks, AddTask("2", "Fire"))
    assert after == OTHER + tasks + added
    assert edited(after, RemoveTask(plain_board(after).phase("2").plans[-1].id)) == OTHER + tasks


def test_a_new_task_is_no_criterion():
    before = f"{OTHER}- [ ] Dig\n\nDone when:\n- [ ] It is hot\n"
    assert edited(before, AddTask("2", "Fire")) == before.replace("Dig\n", "Dig\n- [ ] Fire\n")


def test_an_item_gets_its_task_under_it():
    assert edited("1. [ ] Kiln\n2. [ ] Shop\n", AddTask("kiln", "Fire")) == "1. [ ] Kiln\n   - [ ] Fire\n2. [ ] Shop\n"


def test_a_renamed_task_keeps_its_number_its_needs_and_those_that_need_it():
    before = f"{OTHER}- [x] T1 Dig\n- [ ] Wash it (depends on T1)\n- [ ] Dry (depends on Wash it)\n"
    after = edited(before, RenameTask("2/T1", "Quarry"), RenameTask("wash-it", "Rinse"))
    assert after == before.replace("Dig", "Quarry").replace("Wash it", "Rinse")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- ✅ Dig\n- ⬜ Fire\n", "- ✅ Dig\n- ✅ Fire\n"),
        ("- Dig ✅\n- Fire\n- Cool\n", "- Dig ✅\n- Fire ✅\n- Cool\n"),
        (
            "| Task | Status |\n|-|-|\n| Fire | Todo |\n| Cool | Todo |\n",
            "| Task | Status |\n|-|-|\n| Fire | Done |\n| Cool | Todo |\n",
        ),
    ],
)
def test_a_task_without_a_box_is_ticked_by_its_mark(before, after):
    assert edited(OTHER + before, Tick("fire")) == OTHER + after
    assert edited(OTHER + after, Tick("fire", done=False)) == OTHER + before


@pytest.mark.parametrize("moves", [["doing"], ["doing", "todo"]])
def test_a_move_leaves_no_mark_that_a_tick_must_fight(moves):
    before = f"{OTHER}- [ ] Fire\n"
    assert edited(before, *(Move("2", column) for column in moves), Tick("fire")) == f"{OTHER}- [x] Fire\n"
    assert edited("- [ ] Kiln\n", *(Move("kiln", column) for column in moves), Tick("kiln")) == "- [x] Kiln\n"


def test_a_bare_status_follows_the_last_tick_and_one_with_a_remark_does_not():
    before = "## M1\nStatus: Shipped\n## M2\nStatus: WIP\n- [ ] Fire\n"
    assert edited(before, Tick("fire")).endswith("Status: Shipped\n- [x] Fire\n")
    waiting = before.replace("WIP", "WIP — awaits the inspector")
    assert edited(waiting, Tick("fire")) == waiting.replace("[ ]", "[x]")


@pytest.mark.parametrize(
    ("before", "operation", "says"),
    [
        ("| Feature | Status |\n|-|-|\n| Kiln | Todo |\n", AddTask("kiln", "Fire"), "no room for tasks"),
        ("- [ ] Kiln\n", RemoveTask("kiln"), "stickies card remove"),
        (f"{OTHER}- [ ] Dig\n- [ ] Dry (depends on Dig)\n", RemoveTask("dig"), "needed by 2/dry"),
    ],
)
def test_refusals(before, operation, says):
    with pytest.raises(StickiesError, match=says):
        edited(before, operation)
