"""What a task list says in each tool: which boxes count, where each task stands, and all its words."""

import pytest

from flowboard.edit.operations import Tick
from flowboard.edit.task_operations import AddTask, RemoveTask, RenameTask
from flowboard.errors import MoveRefused
from flowboard.memo import no_memo
from flowboard.rules.upcoming import beside, ready_plans
from tests.support.boards import bytes_after, in_memory, layout_named, plain_board

TOOLS = ("speckit", "openspec", "kiro")


def board(tool, tasks):
    return layout_named(tool).read(in_memory("specs", {"kiln/tasks.md": tasks}), no_memo)


def card(tool, tasks):
    return board(tool, tasks).phases[0]


def fields(tool, tasks, *names):
    plans = card(tool, tasks).plans
    return [(plan.id.removeprefix("kiln/"), *(getattr(plan, name) for name in names)) for plan in plans]


def after(tool, tasks, operation):
    return bytes_after(tool, in_memory("specs", {"kiln/tasks.md": tasks}), operation, "kiln/tasks.md").decode()


def waves(*lists):
    listed = ", ".join(f'{{"id": {at}, "tasks": {names}}}' for at, names in enumerate(lists)).replace("'", '"')
    return f'\n## Order\n\n```json\n{{"waves": [{listed}]}}\n```\n'


def test_groups_keep_their_names_and_a_run_of_parallel_tasks_is_a_batch():
    tasks = (
        "# Tasks: Kiln\n## Phase 1: Setup\n- [ ] T001 [P] Dig\n- [ ] T002 [P] [US1] Rake\n- [ ] T003 Level\n"
        "- [ ] T004 [P] Pave\n## Phase 2: Oven\n### Tests\n- [ ] T005 [P] Knock\n### Work\n- [ ] T006 [P] Lay\n"
    )
    found = fields("speckit", tasks, "wave", "wave_name", "group", "batch")
    assert [row[1:4] for row in found] == [
        *[(1, "Phase 1: Setup", "Phase 1: Setup")] * 4,
        (2, "Phase 2: Oven", "Tests"),
        (2, "Phase 2: Oven", "Work"),
    ]
    dig, rake, level, *others = (row[4] for row in found)
    assert (dig, level) == (rake, None)
    assert len({dig, level, *others}) == 5


def test_one_group_makes_no_waves_and_the_files_title_is_no_group():
    assert fields("openspec", "## 1. Oven\n- [ ] 1.1 Lay\n", "wave", "wave_name", "group") == [
        ("1.1", None, "", "1. Oven")
    ]
    assert fields("speckit", "# Tasks\n- [ ] T001 Lay\n", "group") == [("T001", None)]


@pytest.mark.parametrize("margin", ["", " ", "  "])
def test_a_subtask_belongs_to_the_task_with_its_number(margin):
    tasks = f"- [ ] 1. Oven\n{margin}- [x] 1.1 Lay\n\n{margin}- [ ] 1.2 Fit\n- [ ] 10. Fire\n{margin}- [ ] 10.1 Light\n"
    assert fields("kiro", tasks, "wave", "wave_name", "group") == [
        ("1.1", 1, "1. Oven", "1. Oven"),
        ("1.2", 1, "1. Oven", "1. Oven"),
        ("10.1", 2, "10. Fire", "10. Fire"),
    ]


def test_a_checkpoint_with_no_wave_follows_the_tasks_above_it():
    tasks = "- [ ] 1. Oven\n  - [A] 1.1 Lay\n  - [B] 1.2 Fit\n- [ ] 2. Checkpoint\n- [ ] 3. Fire\n  - [A] 3.1 Buy\n"
    tasks += "  - [ ] 3.2 Light\n" + waves(["1.1", "3.1"], ["1.2"], ["3.2"])

    def upcoming(first, second):
        kiln = card("kiro", tasks.replace("[A]", first).replace("[B]", second))
        ready = ready_plans(kiln)
        return [plan.id.removeprefix("kiln/") for plan in (ready[0], *beside(kiln, ready))]

    assert [upcoming("[ ]", "[ ]"), upcoming("[x]", "[ ]"), upcoming("[x]", "[x]")] == [["1.1", "3.1"], ["1.2"], ["2"]]
    assert {plan.wave_name for plan in card("kiro", tasks).plans} == {""}


def test_a_wave_that_names_a_parent_holds_its_subtasks():
    tasks = "- [ ] 1. Oven\n  - [ ] 1.1 Lay\n- [ ] 2. Buy\n" + waves(["2"], ["1"])
    assert fields("kiro", tasks, "wave") == [("1.1", 2), ("2", 1)]


@pytest.mark.parametrize(
    ("tasks", "started"),
    [
        ("- [ ] 1. Buy\n- [-] 2. Lay\n", ["2"]),
        ("- [~] 1. Buy\n- [~] 2. Lay\n", []),
        ("- [-] 1. Oven\n  - [x] 1.1 Lay\n  - [ ]* 1.2 Test\n  - [~] 1.3 Fit\n  - [ ] 1.4 Seal\n", ["1.3"]),
        ("- [-] 1. Oven\n- [ ] 1.1 Lay\n- [-] 1.2 Fit\n", ["1.2"]),
        ("- [-] 1. Oven\n- [ ] 1.1 Lay\n- [-] 2. Fire\n- [ ] 2.1 Light\n", ["1.1", "2.1"]),
    ],
)
def test_what_is_in_progress_in_kiro(tasks, started):
    assert [name for name, is_started in fields("kiro", tasks, "started") if is_started] == started
    assert card("kiro", tasks).column == ("doing" if started else "todo")


@pytest.mark.parametrize("star", ["*", "\\*"])
def test_an_optional_task_is_not_counted(star):
    assert fields("kiro", f"- [x] 1. Oven\n- [ ]{star} 1.1 Test\n", "done") == [("1", True)]


LONG = "Add the door " + "and its hinges " * 9 + "in src/kiln/__init__.py"


@pytest.mark.parametrize(
    ("written", "description"),
    [
        ("Add `door.py`.\n", ""),
        ("Add the door ✅\n", ""),
        (f"{LONG}\n", LONG),
        ("Rename _old_.py\n", "Rename _old_.py"),
        ("Read [the notes](docs/door_v2.md)\n", "Read the notes (docs/door_v2.md)"),
        ("Fit\n  - **Glob**: src/**/*.py\n    - `a_b_c`\n", "- Glob: src/**/*.py\n  - a_b_c"),
        ("Fit\n  - _Requirements: 1.2_\n  <!-- later -->\n", "- Requirements: 1.2"),
        ("Fit\n  ```sh\n  make **x**\n\n  ```\n", "```sh\nmake **x**\n\n```"),
        ("Fit\n```sh\nmake\n```\nAfterwards.\n", "```sh\nmake\n```"),
        ("Fit the door of the kiln so that it closes well and\n  never rattles\n", ""),
    ],
)
def test_the_title_and_the_description_are_the_whole_task(written, description):
    assert card("speckit", f"- [ ] T001 [P] {written}").plans[0].description == description


def test_a_title_keeps_a_glob():
    assert fields("speckit", "- [ ] T001 **Lint** src/**/*.py\n", "title") == [("T001", "Lint src/**/*.py")]


def test_a_plain_roadmaps_tasks_are_whole_and_started_too():
    roadmap = (
        "## Phase 1: A\n- [-] Oven\n  - [ ] Rename _old_.py\n    ```\n    make\n    ```\n  - [ ] Fit\n## Phase 2\n"
    )
    plans = plain_board(roadmap).phases[0].plans
    assert [(plan.started, plan.description) for plan in plans] == [
        (True, "Rename _old_.py\n```\nmake\n```"),
        (False, ""),
    ]


@pytest.mark.parametrize(
    ("tasks", "counts"),
    [
        ("- [ ] 1.1 Wedge\n  - [x] 1.1.1 Weigh\n", (1, 2)),
        ("1. [X] Wedge\n2) [ ] Weigh\n+ [ x ] Bag\n*[] Label\n", (2, 4)),
        ("- [?] a\n- [  ] b\n- [✓] c\n- [~] d\n- [1] e\n- [ ]* f\n- [ ] g (deferred)\n", (0, 7)),
        ("- [x] a\n```\n- [ ] b\n```\n<!--\n- [ ] c\n-->\n", (1, 3)),
        ("- [x] a\n- [A](a.md)\n> - [x] b\n### [x] c\n", (1, 1)),
    ],
)
def test_openspec_counts_every_box(tasks, counts):
    kiln = card("openspec", tasks)
    assert (kiln.plans_done, kiln.plans_total) == counts


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("box", ["[o]", "[?]", "[E]"])
def test_an_unknown_sign_is_open_and_reported_and_can_be_ticked(tool, box):
    tasks = f"- [x] 1. Lay\n- {box} 2. Fit\n"
    found = board(tool, tasks)
    assert [plan.done for plan in found.phases[0].plans] == [True, False]
    assert [(problem.line, box in problem.message) for problem in found.problems] == [(2, True)]
    assert after(tool, tasks, Tick("2")) == "- [x] 1. Lay\n- [x] 2. Fit\n"
    assert after(tool, tasks, RenameTask("2", "Seal")) == tasks.replace("Fit", "Seal")
    assert after(tool, tasks, AddTask("kiln", "Seal")) == tasks + "- [ ] 3. Seal\n"


@pytest.mark.parametrize(
    ("tool", "tasks", "says"),
    [
        *((tool, "- [x] 1. Lay\n- [WIP] 2. Fit\n", "more than one sign") for tool in TOOLS),
        ("speckit", "- [x] T001 Lay\n- [ ] T002 Fit\n  - [x] Measure\n", "its own box is open"),
        ("openspec", "- [x] 1.1 Lay\n> - [ ] 1.2 Fit\n", "sees no box"),
    ],
)
def test_open_work_that_is_not_counted_is_reported(tool, tasks, says):
    found = board(tool, tasks)
    assert [(part.line, part.may_be_open) for part in found.left_out] == [(2, True)]
    assert [(problem.line, problem.phase, says in problem.message) for problem in found.problems] == [(2, "kiln", True)]


def test_tags_and_footnotes_are_no_boxes():
    found = board(
        "speckit", "- [x] T001 Lay\n\n## Notes\n- [P] tasks share no file\n- [Story] names a story\n- [1] Lee\n"
    )
    assert (found.phases[0].column, found.problems, found.left_out) == ("done", (), ())


def test_a_parent_that_kiro_left_open_is_only_a_stale_mark():
    tasks = "- [-] 1. Oven\n  - [x] 1.1 Lay\n"
    found = board("kiro", tasks)
    assert (found.phases[0].column, found.left_out) == ("done", ())
    assert [(problem.line, problem.stale) for problem in found.problems] == [(1, True)]
    assert after("kiro", tasks, Tick("1.1")) == "- [x] 1. Oven\n  - [x] 1.1 Lay\n"


@pytest.mark.parametrize("margin", ["", "  "])
def test_a_parent_is_ticked_with_its_last_subtask_and_opened_with_any(margin):
    def tasks(*signs):
        return "- [{}] 1. Oven\n_- [{}] 1.1 Lay\n_- [{}] 1.2 Fit\n_- [{}]* 1.3 Test\n".format(*signs).replace(
            "_", margin
        )

    assert after("kiro", tasks(*"-   "), Tick("1.1")) == tasks(*"-x  ")
    assert after("kiro", tasks(*"-x~ "), Tick("1.2")) == tasks(*"xxx ")
    assert after("kiro", tasks(*"xxx "), Tick("1.1", done=False)) == tasks(*"  x ")
    assert after("kiro", tasks(*"xxxx"), Tick("1.3", done=False)) == tasks(*"xxx ")


def test_an_openspec_parent_is_a_task_of_its_own():
    tasks = "- [ ] 1.1 Wedge\n  - [✓] 1.1.1 Weigh\n"
    assert after("openspec", tasks, Tick("1.1")) == "- [x] 1.1 Wedge\n  - [✓] 1.1.1 Weigh\n"
    assert after("openspec", tasks, Tick("1.1.1")) == "- [ ] 1.1 Wedge\n  - [x] 1.1.1 Weigh\n"
    assert after("openspec", tasks, RemoveTask("1.1.1")) == "- [ ] 1.1 Wedge\n"
    assert after("openspec", tasks, RenameTask("1.1", "Knead")) == tasks.replace("Wedge", "Knead")
    with pytest.raises(MoveRefused, match="holds other tasks"):
        after("openspec", tasks, RemoveTask("1.1"))


@pytest.mark.parametrize("tool", TOOLS)
def test_a_repeated_number_is_reported_and_each_task_can_be_named(tool):
    tasks = "- [ ] T014 Lay\n- [ ] T014b Fit\n- [ ] T014 Seal\n- [ ] T1000 Fire\n"
    assert fields(tool, tasks) == [("T014",), ("T014b",), ("T014-2",), ("T1000",)]
    (problem,) = board(tool, tasks).problems
    assert (problem.line, "T014-2" in problem.message) == (3, True)
    assert after(tool, tasks, Tick("T014-2")) == tasks.replace("[ ] T014 Seal", "[x] T014 Seal")


QUOTATIONS = ["> - [x] Quoted\n", "> Note\n> - [x] Quoted\n", "\n> Note\n\n  - [x] Below\n", " > - [x] Quoted\n"]


@pytest.mark.parametrize("quotation", QUOTATIONS)
def test_a_quotation_at_the_margin_ends_the_list_above_it(quotation):
    tasks = f"- [x] Dig\n- [ ] Lay the bricks of the kiln in the yard behind the old shed and\n{quotation}"
    cards = [*(card(tool, tasks) for tool in TOOLS), plain_board(f"## Phase 1: A\n{tasks}## Phase 2: B\n").phases[0]]
    for found in cards:
        assert [(plan.title[-8:], plan.description) for plan in found.plans if not plan.done] == [("shed and", "")]
    assert after("speckit", tasks, RemoveTask("lay-bricks")) == f"- [x] Dig\n{quotation}"


def test_a_status_that_is_quoted_below_a_task_is_not_its_cards():
    roadmap = "## Phase 1: A\n- [x] Dig\n> Status: done\n- [ ] Lay\n## Phase 2: B\n> Status: done\n- [ ] Fit\n"
    assert [phase.column for phase in plain_board(roadmap).phases] == ["doing", "done"]


def test_a_tick_makes_no_link_of_a_box():
    assert after("openspec", "- [ ][P] Lay\n", Tick("p-lay")) == "- [x] [P] Lay\n"


def test_tasks_that_are_headings_stay_when_boxes_are_added():
    tasks = "## Phase 1: A\n### T001: Lay ✅\n### T002 [P]: Fit\nIn door.py\n## Phase 2: B\n- [x] T003 Seal\n"
    assert fields("speckit", tasks + "## Notes\n### T003: How\n", "done", "description") == [
        ("T001", True, ""),
        ("T002", False, "In door.py"),
        ("T003", True, ""),
    ]


def test_a_phase_whose_tasks_have_no_numbers_is_work_and_a_checklist_is_not():
    tasks = "## Phase 1: A\n- [x] T001 Dig\n- [x] T002 Lay\n- [x] T003 Fit\n## Phase 2: B\n- [ ] Seal\n"
    assert fields("speckit", tasks + "## Checks\n- [ ] Paths are given\n", "done")[3:] == [("seal", False)]


@pytest.mark.parametrize("tool", ["speckit", "openspec"])
@pytest.mark.parametrize("sign", "~-/>")
def test_a_sign_that_its_tool_lacks_does_not_jump_the_queue(tool, sign):
    found = board(tool, f"## 1. A\n- [ ] 1.1 Dig\n## 2. B\n- [{sign}] 2.1 Hoe\n")
    assert [plan.id for plan in ready_plans(found.phases[0])] == ["kiln/1.1"]
    assert [it.message for it in found.problems] == [
        f"The box [{sign}] of task 2.1 is not understood, and counts as open"
    ]


def test_a_legend_can_put_a_task_of_spec_kit_in_progress():
    found = board("speckit", "Legend: [~] in progress, [x] done\n## A\n- [ ] T001 Dig\n## B\n- [~] T002 Hoe\n")
    assert (ready_plans(found.phases[0])[0].id, found.problems) == ("kiln/T002", ())


def test_a_task_of_kiro_is_done_with_the_last_of_its_optional_parts():
    tasks = "- [ ] 2. Test\n  - [x]* 2.1 Knock\n  - [ ]* 2.2 Drop\n"
    assert fields("kiro", tasks, "done") == [("2", False)]
    finished = after("kiro", tasks, Tick("2.2"))
    assert fields("kiro", finished, "done") == [("2", True)]
    assert after("kiro", finished, Tick("2")) == tasks.replace("[ ]", "[x]")


@pytest.mark.parametrize(
    ("tasks", "reported"),
    [
        ("- [ ] T001 Dig\n- [ ] T002 Lay (depends on T001, T009)\n", [2]),
        ("- [ ] T001 Dig\n- [x] T002 Lay (depends on T009)\n", []),
        ("- [ ] T001 Dig\n- [ ] T002 Lay (depends on Python 3.11)\n", []),
        ("- [ ] T001 Dig\n  - [ ] Mark the pit\n- [ ] T002 Lay (depends on T001)\n", []),
    ],
)
def test_a_dependency_on_a_task_that_is_not_there_is_reported(tasks, reported):
    found = [(problem.line, problem.message) for problem in board("speckit", tasks).problems]
    assert found == [(line, "Task T002 depends on T009, which is not in this list") for line in reported]


@pytest.mark.parametrize(
    ("task", "blocked"),
    [
        ("[ ] T002 Lay (blocked by T001)", False),
        ("[ ] T002 Lay (blocked by T001 and the permit)", True),
        ("[ ] T002 Lay (blocked by T009)", True),
        ("[ ] T002 Lay (depends on T001) (blocked)", True),
        ("[!] T002 Lay (blocked by T001)", True),
    ],
)
def test_a_task_that_is_blocked_by_another_only_comes_after_it(task, blocked):
    assert fields("speckit", f"- [x] T001 Dig\n- {task}\n", "blocked") == [("T001", False), ("T002", blocked)]
