"""Tasks that hold others, and tasks that are headings: their words, their names and their ticks."""

import pytest

from flowboard.edit.operations import Tick
from flowboard.edit.ticks import Ticks
from flowboard.errors import StickiesError
from flowboard.memo import no_memo
from sticky_links.tasks import TaskNames
from tests.support.boards import bytes_after, in_memory, layout_named

BOXES = "- [ ] T001 Build the kiln\n  Use firebrick.\n  - [x] Lay\n  - [ ] Seal\n  - [ ] Dry\n"
HEADINGS = "### T001: Build the kiln\n**Acceptance**:\n- [ ] It heats\n"
KIRO = "- [ ] 1. Build\n  - Use firebrick\n  - [ ] 1.1 Lay\n    - In rows\n  - [ ] 1.2 Seal\n  - [ ]* 1.3 Knock\n"


def board(tool, tasks):
    return layout_named(tool).read(in_memory("specs", {"kiln/tasks.md": tasks}), no_memo)


def after(tasks, operation, tool="speckit"):
    return bytes_after(tool, in_memory("specs", {"kiln/tasks.md": tasks}), operation, "kiln/tasks.md").decode()


@pytest.mark.parametrize(
    ("tool", "tasks", "expected"),
    [
        ("speckit", BOXES, [f"Part of: T001 Build the kiln{more}" for more in ("", "\nUse firebrick.", "")]),
        ("speckit", HEADINGS, ["Part of: T001 Build the kiln"]),
        ("kiro", KIRO, ["- In rows\n- Use firebrick", ""]),
    ],
)
def test_a_task_has_its_parents_words_and_the_first_open_one_their_lines(tool, tasks, expected):
    assert [plan.description for plan in board(tool, tasks).phases[0].plans] == expected


def test_a_parent_is_ticked_after_its_tasks_or_with_them():
    finished = BOXES.replace("[ ]", "[x]")
    assert after(finished.replace("[x]", "[ ]", 1), Tick("T1")) == finished
    assert after(BOXES, Ticks(("T001", "seal", "dry"))) == finished
    with pytest.raises(StickiesError, match=r"kiln/T001 “Build the kiln” holds .* kiln/seal, kiln/dry\.$"):
        after(BOXES, Ticks(("T001", "seal")))


@pytest.mark.parametrize(
    ("tool", "tasks", "typed", "says"),
    [
        ("speckit", BOXES, "kiln/T1", "holds other tasks.*kiln/seal, kiln/dry, kiln/lay"),
        ("speckit", HEADINGS, "T001", "holds other tasks.*kiln/it-heats"),
        ("kiro", KIRO, "1.3", "kiln/1.3 “Knock” is optional, and is not counted"),
    ],
)
def test_what_is_not_counted_says_what_it_is(tool, tasks, typed, says):
    with pytest.raises(StickiesError, match=says):
        TaskNames(board(tool, tasks)).typed(typed)


def test_the_very_spelling_wins_over_a_padded_one():
    assert after("- [ ] T003 Dig\n- [ ] T03 Hoe\n", Tick("t03")) == "- [ ] T003 Dig\n- [x] T03 Hoe\n"


@pytest.mark.parametrize(
    "form",
    ["{} ✅", "✅ {}", "{} (done)", "{} — DONE", "{} **[DONE]**", "{} ✅ Complete", "~~{}~~"],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_heading_is_ticked_like_the_others_and_opened_again(form, end):
    first = f"### {form.format('T001 Dig')}{end}"
    before, ticked = f"{first}### T002 Hoe{end}", f"{first}### {form.format('T002 Hoe')}{end}"
    assert after(before, Tick("T002")) == ticked
    assert after(ticked, Tick("T002", done=False)) == before


@pytest.mark.parametrize(
    ("before", "done", "expected"),
    [
        ("### T002 Hoe (in rows)\n", True, "### T002 Hoe (in rows) ✅\n"),
        ("### T002 Hoe (in progress)\n", True, "### T002 Hoe ✅\n"),
        ("### T002 Hoe\n**Status**: Pending\n", True, "### T002 Hoe\n**Status**: Done\n"),
        (
            "### T002 Hoe\n### T003 Sow\nStatus: Done\n",
            True,
            "### T002 Hoe\nStatus: Done\n### T003 Sow\nStatus: Done\n",
        ),
        ("### T002 Hoe ✅\n- [x] Bare\n", False, "### T002 Hoe ⬜\n- [x] Bare\n"),
    ],
)
def test_a_headings_own_mark_is_replaced(before, done, expected):
    assert after(before, Tick("T002", done)) == expected
