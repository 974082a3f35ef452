"""Spec Kit, OpenSpec and Kiro folders as boards, and ticks in them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.edit.changes import files_after
from flowboard.edit.operations import Tick
from flowboard.errors import StickiesError
from flowboard.files.disk import DiskFiles
from flowboard.files.inputs import Inputs
from flowboard.layouts.features import reader
from flowboard.layouts.features.layout import TOOLS
from flowboard.memo import no_memo
from tests.support.boards import in_memory, rehearsed
from tests.support.paths import FIXTURES

BASES = {tool.name: tool.folder for tool in TOOLS}


def read(files, name):
    return reader.read(files, next(tool for tool in TOOLS if tool.name == name), no_memo)


def sample(tool):
    return DiskFiles(str(FIXTURES / "layouts" / tool), BASES[tool], Inputs("*/*.md", "archive/*/*.md"))


def memory(contents):
    return in_memory("specs", contents)


def feature(tasks, tool="speckit"):
    return read(memory({"001-seeds/tasks.md": tasks}), tool).board.phases[0]


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("speckit", [("1", "done", 2, 2), ("2", "doing", 1, 3), ("3", "todo", 0, 0)]),
        (
            "openspec",
            [
                ("add-tool-shelf", "done", 1, 2),
                ("add-loan-reminders", "doing", 1, 3),
                ("add-waiting-list", "todo", 0, 0),
            ],
        ),
        ("kiro", [("crew-rota", "todo", 0, 0), ("launch-log", "doing", 1, 3), ("tide-table", "done", 2, 2)]),
    ],
)
def test_samples(tool, expected):
    board = read(sample(tool), tool).board
    assert [(p.id, p.column, p.plans_done, p.plans_total) for p in board.phases] == expected
    assert (board.layout, [problem for problem in board.problems if not problem.stale]) == (tool, [])


def test_tasks_have_lines_waves_and_stated_needs():
    swaps = read(sample("speckit"), "speckit").board.phases[1]
    assert (swaps.title, swaps.file, swaps.depends_on) == ("Swap requests", "specs/002-swap-requests/tasks.md", ("1",))
    assert [(p.id, p.line, p.wave, p.waiting_on) for p in swaps.plans] == [
        ("2/T001", 5, 1, ()),
        ("2/T002", 9, 2, ()),
        ("2/T003", 10, 2, ("2/T002",)),
    ]
    assert swaps.plans[1].title == "Ask for a packet"


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ("- [x] T001 Sow\n- [ ] T001b Weed (deferred)\n", ("doing", 1, 2)),
        ("- [x] T001 Sow\n- [x] T002 Weed\n## Checklist\n- [ ] Every task has a path\n", ("done", 2, 2)),
        ("### T001 [P]: Sow\n### T002: Weed\n## Validation\n- [x] Every task has a path\n", ("todo", 0, 2)),
        ("### T001: Sow ✅\n- [ ] It sprouts\n### T002: Weed\n- [ ] It is bare\n", ("doing", 1, 2)),
        ("- [-] 1. Sow\n", ("todo", 0, 1)),
        ("- [x] 1. Sow\n  - [ ]* 1.1 Test it\n", ("done", 1, 1)),
        ("- [ ] 1. Sow\n```\n- [x] 2. Example\n```\n", ("todo", 0, 1)),
    ],
)
def test_what_counts(tasks, expected):
    found = feature(tasks)
    assert (found.column, found.plans_done, found.plans_total) == expected


def test_kiros_own_waves_and_requirements():
    waves = '```json\n{"waves": [{"id": 0, "tasks": ["2"]}, {"id": 1, "tasks": ["1"]}]}\n```'
    plans = feature(f"- [ ] 1. Sow\n  - _Requirements: 1.2, 4.1_\n- [ ] 2. Dig\n\n{waves}\n", "kiro").plans
    assert [(plan.wave, plan.requirements) for plan in plans] == [(2, ("1.2", "4.1")), (1, ())]


def test_a_number_or_name_that_is_used_again_gives_the_whole_folder():
    def ids(tool, *folders):
        return [p.id for p in read(memory({f"{f}/tasks.md": "- [ ] a" for f in folders}), tool).board.phases]

    assert ids("speckit", "001-a", "001-b", "002-c") == ["001-a", "001-b", "2"]
    assert ids("openspec", "archive/2026-01-02-tidy", "tidy") == ["2026-01-02-tidy", "tidy"]


def test_one_bad_file_leaves_the_rest_of_the_board():
    deep = "".join(f"{'  ' * depth}- [ ] a\n" for depth in range(60))
    board = read(memory({"a/tasks.md": deep, "b/tasks.md": "- [x] a", "c/tasks.md": "Soon."}), "kiro").board
    assert [phase.column for phase in board.phases] == ["todo", "done", "todo"]
    assert [(p.file, p.severity) for p in board.problems] == [
        ("specs/a/tasks.md", "error"),
        ("specs/c/tasks.md", "warning"),
    ]
    assert "no status recorded" in board.problems[1].message


@given(st.binary(max_size=100), st.text("-[]x* T1.\n#(){}", max_size=60))
def test_any_bytes_give_a_board(data, text):
    assert len(read(memory({"a/tasks.md": data, "a/spec.md": data, "b/tasks.md": text}), "speckit").board.phases) == 2


@pytest.mark.parametrize("tool", BASES)
def test_every_tick_reads_back_alone(tool):
    def states(reading):
        tasks = ((card, entry.task) for card, feature in reading.features.items() for entry in feature.tasks)
        return {f"{card}/{task.name}": task.state == "done" for card, task in tasks}

    files = sample(tool)
    before = read(files, tool)
    for task, done in states(before).items():
        after = read(files_after(files, rehearsed(tool, files, Tick(task, not done)).changes), tool)
        assert states(after) == states(before) | {task: not done}
        assert after.board.revision != before.board.revision


def test_a_parent_is_done_by_its_tasks():
    files = sample("kiro")
    with pytest.raises(StickiesError, match=r"Name those: launch-log/1\.2\.$"):
        rehearsed("kiro", files, Tick("launch/1"))
