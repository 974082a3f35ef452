"""An agent works a task list through a real client and process: it reads, ticks, asks why and leaves blockers."""

import json

import pytest

from stickies.services.notes.notebook import Notebook
from tests.support.folders import write
from tests.support.task_lists import GLAZE, LONG, TASKS


@pytest.fixture
def glaze(tmp_path):
    return write(tmp_path / "pottery", {**GLAZE, ".git/HEAD": ""})


def test_the_next_task_comes_whole_and_once(connect, glaze):
    answer = connect(glaze).call("board_next")
    assert answer["task"] == f"2/T002 {LONG} ({TASKS}:4)"
    assert answer["task_details"] == {
        "id": "2/T002",
        "file": TASKS,
        "line": 4,
        "group": "Phase 1: Setup",
        "description": "Wear a mask.",
    }
    assert answer["beside"] == ["2/T003 Label the jars (line 6)"]
    assert answer["doing"][0]["ready_plans"] == ["T002", "T003"]
    assert [json.dumps(answer).count(words) for words in ("Weigh the oxides", "Label the jars")] == [1, 1]


def test_a_list_is_worked_to_its_end(connect, glaze, run):
    agent = connect(glaze, STICKIES_BOARD_WRITEBACK=1)
    first = agent.call("board_tick", tasks=["2/T002", "T003", "2/T001"])
    assert first["summary"] == "2/T002, 2/T003: ticked; 2/T001: already ticked"
    assert (first["task"], first["command"]) == (f"2/T004 Fire a tile ({TASKS}:10)", None)
    assert agent.call("board_tick", tasks="T003", off=True)["task_details"]["id"] == "2/T003"
    assert "because of 'T009'" in agent.refused("board_tick", tasks=["T003", "T009"])
    assert "Choose one of: 1/T002, 2/T002" in agent.refused("board_tick", tasks=["T002"])
    assert "0 tasks were named" in agent.refused("board_tick", tasks=[])

    last = agent.call("board_tick", tasks=["T003", "T004", "T005", "1/T002"])
    assert "task" not in last
    assert last["command"] == agent.call("board_next")["command"] is not None
    assert agent.call("board_tick", tasks=["T005"])["undo"] is None
    for _ in range(3):
        run("undo", "--project", glaze)
    assert {name: (glaze / name).read_text() for name in GLAZE} == GLAZE


def test_ticks_are_refused_until_the_user_turns_writes_on(connect, glaze):
    assert "`stickies init --writeback`" in connect(glaze).refused("board_tick", tasks=["2/T002"])
    assert (glaze / TASKS).read_text() == GLAZE[TASKS]


def test_a_blocker_on_a_task_makes_the_next_one_come(connect, glaze):
    agent = connect(glaze)
    note = agent.call("stickies_write", content="No cobalt until May", category="blocker", task="2/T002")
    assert (note["project_path"], note["scope"]) == (str(glaze), "project: shown in this project alone.")
    agent.call("stickies_write", content="Use the red pen", category="context", task="T003")
    answer = agent.call("board_next")
    assert (answer["task_details"]["id"], answer["task_details"]["notes"]) == ("2/T003", ["Use the red pen"])
    assert answer["passed_over"] == ["2/T002 has a blocker: No cobalt until May"]

    why = agent.call("board_why", phase="T002")
    assert why["reason"] == "It is not next, since it has a blocker: No cobalt until May."
    assert (why["phase"]["id"], why["task"]["title"], why["task"]["at"]) == ("2", LONG, f"{TASKS}:4")
    assert [(it["id"], it["tasks"]) for it in why["notes"]] == [(note["id"], ["2/T002"])]

    assert "no task '2/T009'" in agent.refused("stickies_write", content="x", category="todo", task="2/T009")
    assert "Leave out task" in agent.refused(
        "stickies_write", content="x", category="todo", task="2/T002", project_path="global"
    )
    assert agent.call("stickies_read")["count"] == 2


def test_a_note_with_no_project_is_plainly_global(connect, glaze):
    agent = connect(glaze)
    assert "it is global: shown in every project" in agent.tools["stickies_write"].description
    note = agent.call("stickies_write", content="Mind the dust", category="context", task="")
    assert note["project_path"] is None
    assert note["scope"].startswith("global: shown in every project")
    assert note["scope"].endswith(f"write it again with project_path {glaze}")
    meant = agent.call("stickies_write", content="Be brief", category="preference", project_path="global")
    assert meant["scope"] == "global: shown in every project, and on no board."


def test_the_needs_are_those_of_the_command_line(connect, sample, run):
    write(sample, {".planning/.continue-here.md": "# Paused\n\n<next_action>Rerun the import</next_action>\n"})
    for text, tags in (("No test device", ["phase-7"]), ("The licence is unsigned", [])):
        Notebook(sample).add(text, category="blocker", tags=tags)
    expected = json.loads(run("next", "--json", "--project", sample).stdout)["needs_you"]
    assert {"paused", "check", "blocker"} <= {it["kind"] for it in expected}
    answer = connect(sample).call("board_next")
    in_files = [(it["kind"], f"{it['file']}:{it['line']}", it["command"]) for it in expected if it["file"]]
    assert [(it["kind"], it["at"], it["command"]) for it in answer["needs"]] == in_files
    linked, unlinked = (it["note"] for it in expected if "note" in it)
    assert answer["blocker_notes"] == [
        f"7 Conflict screen: No test device (id {linked})",
        f"The licence is unsigned (id {unlinked})",
    ]


def test_finished_tasks_do_not_crowd_out_a_cards_open_ones(connect, glaze):
    done = "".join(f"- [x] T{n:03} {'Stir the bucket. ' * 9}\n" for n in range(1, 200))
    write(glaze, {TASKS: f"## Phase 1: Setup\n{done}\n## Phase 2: Testing\n- [ ] T200 Fire a tile\n"})
    why = connect(glaze).call("board_why", phase="2")
    assert (why["plans"][0], why["file"]) == ("T200 Fire a tile: open, line 203 (id 2/T200)", TASKS)
    assert (why["groups"], why["plans"][-1][:5]) == (["Phase 2: Testing: from 2/T200"], "… and")
    assert not any("Stir" in said or "Fire" in said for said in why["evidence"])


def test_huge_tasks_leave_room_for_their_places(connect, glaze):
    tasks = "".join(f"- [ ] T{n:03} [P] {'釉薬 ' * 600}\n" + f"  - {'説明' * 200}\n" * 9 for n in range(1, 30))
    write(glaze, {TASKS: tasks})
    agent = connect(glaze)
    assert agent.call("board_next")["task"].endswith(f"({TASKS}:1)")
    assert agent.call("board_why", phase="2/T002")["task"]["at"] == f"{TASKS}:11"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_commands_are_spelled_for_the_client_that_asks(connect, glaze, mode):
    agent = connect(glaze, name="codex-mcp-client", mode=mode, CLAUDECODE=1)
    assert agent.call("board_next")["command"].startswith("$speckit-implement")


def test_arguments_that_are_guessed_from_other_tools_are_honoured(connect, glaze):
    agent = connect(glaze, STICKIES_BOARD_WRITEBACK=1)
    assert agent.call("board_why", task="2/T002") == agent.call("board_why", phase="2/T002")
    assert agent.call("board_tick", tasks=["2/T002"], dry_run=True)["summary"].startswith("Not written: 2/T002")
    assert "changed" in agent.refused("board_tick", tasks=["2/T002"], revision="stale")
    assert (glaze / TASKS).read_text() == GLAZE[TASKS]


def test_a_bare_number_names_a_task_for_a_note(connect, tmp_path):
    agent = connect(write(tmp_path, {"openspec/changes/kiln/tasks.md": "- [ ] 1.1 Lay\n- [ ] 1.2 Fit\n"}))
    agent.call("stickies_write", content="No bricks", category="blocker", task="1.1")
    assert agent.call("board_next")["task_details"]["id"] == "kiln/1.2"


def test_it_says_why_open_work_gives_no_task(connect, tmp_path):
    tasks = "- [ ] T001 Lay (depends on T002)\n- [ ] T002 Fit (depends on T001)\n"
    answer = connect(write(tmp_path, {"specs/001-kiln/tasks.md": tasks})).call("board_next")
    assert "task" not in answer
    assert "These tasks depend on one another: 1/T001, 1/T002" in answer["position"][-1]


def test_a_dozen_long_blockers_are_all_given(connect, glaze):
    for number in range(12):
        Notebook(glaze).add(f"{'No cobalt. ' * 25}{'x' * number}", category="blocker")
    answer = connect(glaze).call("board_next")
    assert (len(answer["blocker_notes"]), "more" in answer) == (12, False)
