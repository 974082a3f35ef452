"""`tick` with several tasks, and `why` about one."""

import json
from pathlib import Path

import pytest

from stickies.api import edit_plan
from tests.support.folders import write
from tests.support.task_lists import GLAZE, LONG, TASKS


@pytest.fixture
def glaze():
    return write(Path.cwd(), GLAZE)


def texts():
    return {name: Path(name).read_text() for name in GLAZE}


def test_ticks_in_two_files_are_one_step_and_end_with_the_next_task(glaze, run):
    assert "Next task" not in run("tick", "2/T002", "1/T002", "--dry-run").stdout
    assert run("tick", "2/T002", "T009").exit_code == 1
    assert texts() == GLAZE
    assert run("tick", "2/T002", "1/T002").stdout.endswith(f"Next task: 2/T003 Label the jars ({TASKS}:6)\n")
    assert [text.count("[x]") for text in texts().values()] == [0, 0, 2, 0, 2]
    run("undo")
    assert (texts(), run("undo").exit_code) == (GLAZE, 1)


def test_the_last_tick_ends_with_the_command(glaze, run):
    said = run("tick", "1/T002", "2/T002", "T003", "T004", "T005").stdout
    assert said.endswith(f"Run: {json.loads(run('next', '--json').stdout)['command']}\n")


def test_the_api_ticks_several(glaze):
    written = edit_plan(glaze, "tick", tasks=["1/T001", "2/T001"], off=True)
    assert [line.after for line in written.lines] == ["- [ ] T001 Dig the pit", "- [ ] T001 Buy scales"]
    assert (written.operation, "[x]" in "".join(texts().values())) == (1, False)


def test_why_tells_all_of_a_task(glaze, run):
    run("add", "Use the small sieve", "--phase", "2/T002")
    lines = run("why", "2/t002").stdout.splitlines()
    assert lines[0] == f"☐ 2/T002 {LONG}"
    assert lines[1].endswith(f" · 2 Glaze › Phase 1: Setup · {TASKS}:4")
    assert lines[4:8] == ["Description", "  Wear a mask.", "", "Notes"]
    assert "Use the small sieve" in lines[8]
    assert "Unblocks\n  ☐ 2/T005 Judge the tile" in run("why", "T004").stdout
    assert "Needs\n  ☐ 2/T004 Fire a tile" in run("why", "T005").stdout


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("T001", "It is done."),
        ("T002", "It is next, since it is the first of the current feature that can be taken."),
        ("T003", "It is not next, since 2/T002 is, but it can be done beside that."),
        ("T004", "It is not next, since 2/T002 comes before it, in “Phase 1: Setup”."),
        ("T005", "It is not next, since it waits for 2/T004."),
        ("1/T002", "It is not next, since 1 Kiln is not the current feature: 2 Glaze is."),
    ],
)
def test_why_a_task_is_next_or_is_not(glaze, run, typed, says):
    assert run("why", typed).stdout.splitlines()[2] == f"  {says}"


def test_a_task_in_progress_comes_first(run):
    write(Path.cwd(), {".kiro/specs/sail/tasks.md": "- [ ] 1. Cut\n- [-] 2. Sew\n"})
    assert "It is next, since it is in progress." in run("why", "sail/2").stdout
    assert "It is not next, since sail/2 is in progress." in run("why", "sail/1").stdout


@pytest.mark.parametrize(
    ("typed", "says"), [("T009", "Choose one of: 1, 2"), ("2/T009", "no task '2/T009'"), ("9/T001", "feature '9/T001'")]
)
def test_why_refuses_what_is_neither(glaze, run, typed, says):
    result = run("why", typed)
    assert (result.exit_code, says in result.output) == (1, True)


def test_a_cards_id_wins_over_a_tasks(run):
    write(Path.cwd(), {"ROADMAP.md": "## Planned\n### Kiln\n- [ ] Shop\n### Shop\nA stall.\n"})
    assert "Shop is in To-Do" in run("why", "shop").stdout
    assert run("why", "kiln/shop").stdout.startswith("☐ kiln/shop Shop")


def test_a_card_lists_each_task_once_and_the_open_ones_first(glaze, run):
    said = run("why", "2").stdout
    places = [said.index(words) for words in ("Phase 1: Setup", "Label the jars", "Phase 2: Testing", "Buy scales")]
    assert places == sorted(places)
    assert [said.count(words) for words in ("Label the jars", "Buy scales", "wave")] == [1, 1, 0]


def test_why_takes_a_plan_of_gsds(sample, run):
    task = json.loads(run("next", "--json", "--project", sample).stdout)["doing"][0]["ready_plans"][0]
    said = run("why", task, "--project", sample).stdout
    assert said.startswith(f"☐ {task} ")
    assert f"{task}-PLAN.md\n  It is next" in said


def test_a_long_task_of_a_plain_roadmap_comes_whole_and_once(run):
    write(Path.cwd(), {"ROADMAP.md": f"## Phase 1: Glaze\n- [ ] Shop\n- [ ] {LONG}\n- [ ] Wait…\n  - for a dry day\n"})
    assert f" {LONG} (ROADMAP.md:3)" in run("tick", "shop").stdout
    said = run("why", "1").stdout
    assert (said.count("Weigh the oxides"), LONG in said, "1/wait Wait…" in said) == (1, True, True)
