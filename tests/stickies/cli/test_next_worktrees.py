"""A task that a linked worktree has finished is named, and not offered again."""

import json

import pytest

from tests.support.folders import write

TASKS = "specs/001-kiln/tasks.md"
LIST = "## Phase 1: Build\n- [ ] T001 Lay bricks\n- [ ] T002 Fit the door\n## Phase 2: Use\n- [ ] T003 Light it\n"


@pytest.fixture
def fork(make_repo, tmp_path, monkeypatch):
    """Commit some files, and return the repository and a worktree of it."""

    def make(files):
        repo = make_repo()
        (repo.root / ".planning").rmdir()
        write(repo.root, files)
        repo.commit(1)
        repo.git("worktree", "add", "--quiet", tmp_path / "side")
        monkeypatch.chdir(repo.root)
        return repo, tmp_path / "side"

    return make


@pytest.fixture
def ask(run):
    def found():
        answer = json.loads(run("next", "--json").stdout)
        return answer["task"] and answer["task"]["id"], [plan["plan"] for plan in answer["unmerged"]]

    return found


def test_the_group_goes_on_and_the_next_one_waits_for_the_merge(fork, ask, run):
    repo, side = fork({TASKS: LIST})
    run("tick", "T001", "--project", side)
    assert ask() == ("1/T002", ["1/T001"])
    assert "1/T001 is finished in worktree side, not merged." in run("next").stdout
    run("tick", "T002", "--project", side)
    repo.git("-C", side, "commit", "--quiet", "-m", "built", TASKS)
    assert ask() == (None, ["1/T001", "1/T002"])
    assert run("next").stdout.endswith("Merge the finished tasks to go on.\n")
    repo.git("merge", "--quiet", "side")
    assert ask() == ("1/T003", [])


def test_a_task_is_known_by_its_words_and_not_by_its_number(fork, ask):
    _, side = fork({TASKS: LIST})
    write(side, {TASKS: "- [x] T001 Order sand\n- [ ] T002 Lay bricks\n- [x] T003 Fit the door\n- [ ] T004 Light it\n"})
    assert ask() == ("1/T001", ["1/T002"])


def test_a_task_that_was_reopened_here_is_not_finished_there(fork, ask, run):
    _, side = fork({TASKS: LIST.replace("[ ] T001", "[x] T001")})
    run("tick", "T001", "--off")
    run("tick", "T003", "--project", side)
    assert ask() == ("1/T001", ["1/T003"])


def test_a_change_that_was_archived_there_is_not_offered(fork, run):
    _, side = fork({f"openspec/changes/{name}/tasks.md": f"- [ ] 1.1 Make the {name}\n" for name in ("clay", "kiln")})
    run("tick", "clay/1.1", "--project", side)
    (side / "openspec/changes/archive").mkdir()
    (side / "openspec/changes/clay").rename(side / "openspec/changes/archive/2026-03-02-clay")
    assert json.loads(run("next", "--json").stdout)["command"] == "/opsx:apply kiln"


@pytest.mark.parametrize(
    ("heading", "card"), [("", ""), ("## Phase 1: Kiln\n", "1/")], ids=["cards that are boxes", "tasks"]
)
def test_so_it_is_in_a_plain_roadmap(fork, ask, run, heading, card):
    later = "## Phase 2: Glaze\n" if heading else ""
    _, side = fork({"ROADMAP.md": f"{heading}- [ ] Lay bricks\n- [ ] Fit doors\n{later}"})
    run("tick", f"{card}lay-bricks", "--project", side)
    assert ask() == (f"{card}fit-doors", [f"{card}lay-bricks"])
