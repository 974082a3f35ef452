"""A blocker holds the task that it is about, and every surface then gives the same next task."""

import json
from pathlib import Path

import pytest

from tests.support.folders import commit, write

TASKS = "- [ ] T001 Lay bricks\n- [ ] T002 Fit the door\n- [ ] T003 Light it\n"


@pytest.fixture
def ask(run):
    def found(*where):
        answer = json.loads(run("next", "--json", *where).stdout)
        return answer["task"] and answer["task"]["id"], [task["id"] for task in answer["passed_over"]]

    return found


@pytest.mark.parametrize(
    ("words", "held"),
    [
        (["Needs T001 done first", "--task", "1/T002"], []),
        (["Like T001, it has no hinges", "--task", "1/T002"], []),
        (["Needs T001 done first", "--phase", "1"], []),
        (["T002 is blocked until T001 is done"], []),
        (["T001 is blocked by T002 and T003"], ["1/T001"]),
        (["No mortar for T001 and T002"], ["1/T001", "1/T002"]),
    ],
)
def test_a_blocker_does_not_hold_what_it_waits_for(run, ask, words, held):
    write(Path(), {"specs/001-kiln/tasks.md": TASKS})
    run("add", *words, "-c", "blocker")
    assert ask() == (f"1/T00{len(held) + 1}", held)


@pytest.mark.parametrize("flag", ["--task", "--phase"])
def test_so_it_is_with_cards_that_are_their_own_tasks(run, ask, flag):
    write(Path(), {"ROADMAP.md": "- [ ] Lay bricks\n- [ ] Fit doors\n- [ ] Light fire\n"})
    run("add", "Needs lay-bricks done first", "-c", "blocker", flag, "fit-doors")
    assert ask() == ("lay-bricks", [])
    assert json.loads(run("inbox", "--json").stdout)["items"][0]["phase"] == "fit-doors"
    run("tick", "lay-bricks")
    assert ask() == ("light-fire", ["fit-doors"])


def test_the_digest_and_the_handoff_pass_over_it_until_it_is_dismissed(run, spawn):
    write(
        Path(), {"specs/001-kiln/tasks.md": "- [ ] T001 Lay bricks\n", "specs/002-glaze/tasks.md": "- [ ] T001 Mix\n"}
    )
    commit(Path())

    def told():
        event = json.dumps({"cwd": str(Path.cwd()), "session_id": "s", "source": "startup"})
        return spawn("hook", "session-start", input=event).stdout, run("handoff").stdout

    assert all("specs/001-kiln" in text and "specs/002-glaze" not in text for text in told())
    note = json.loads(run("add", "No bricks", "-c", "blocker", "--task", "1/T001", "--json").stdout)["id"]
    digest, handoff = told()
    assert "Next task: 2/T001" in digest and "Passed over: 1/T001 has a blocker: No bricks" in digest
    assert "specs/002-glaze" in handoff and "specs/001-kiln" not in handoff
    run("dismiss", note)
    assert "Next task: 1/T001" in told()[0]


def test_a_text_is_about_the_board_that_it_was_written_on(run, ask):
    member = {".specify/a": "", "specs/001-kiln/tasks.md": TASKS}
    shop, blog = write(Path("shop"), member), write(Path("blog"), member)
    commit(write(Path(), {".planning/ROADMAP.md": "### Phase 1: Clay\n"}))
    run("add", "Phase 1 has no clay", "-c", "blocker")
    run("add", "1/T001 has no key", "-c", "blocker", "-p", shop)
    assert (ask("--project", shop), ask("--project", blog)) == (("1/T002", ["1/T001"]), ("1/T001", []))
    assert "no clay" in run("why", "1").stdout
    assert "no clay" not in run("why", "1", "--project", blog).stdout


def test_a_tick_says_that_only_blocked_cards_remain(run):
    write(Path(), {"ROADMAP.md": "| Feature | Status |\n|---|---|\n| Import | Planned |\n| Sync | Blocked |\n"})
    assert "Every open card is blocked or waits for another: Sync" in run("tick", "import").stdout
