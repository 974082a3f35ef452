"""A TODO.md or TASKS.md is the roadmap only where there is no other."""

import json

import pytest

from flowboard.errors import NoRoadmap
from stickies.services.live.watch_board import keep_current
from stickies.services.live.watcher import Watcher
from stickies.services.project.project import find_project
from tests.support.folders import write

LIST = "- [ ] Clay\n"


@pytest.mark.parametrize(
    ("files", "start", "root", "source"),
    [
        (["todo.md"], "src", ".", "todo.md"),
        (["TASKS.md", "TODO.md"], ".", ".", "TODO.md"),
        (["TASKS.md", "docs/TODO.md"], "docs", ".", "TASKS.md"),
        ([".github/Tasks.md"], ".github", ".", ".github/Tasks.md"),
        (["TODO.md", "app/TODO.md"], "app", "app", "TODO.md"),
        (["TODO.md", "docs/ROADMAP.md"], ".", ".", "docs/ROADMAP.md"),
        (["ROADMAP.md", "app/TODO.md"], "app", ".", "ROADMAP.md"),
        (["specs/001-a/tasks.md", "TODO.md", "app/TODO.md"], "app", ".", "specs"),
        (["specs/001-a/tasks.md"], "specs/001-a", ".", "specs"),
        ([".kiro/specs/a/tasks.md"], ".kiro/specs/a", ".", ".kiro/specs"),
        (["TODO.md", "docs/specs/001-a/tasks.md"], "docs", "docs", "specs"),
    ],
)
def test_which_is_found(tmp_path, files, start, root, source):
    (write(tmp_path, {".git/HEAD": "", **dict.fromkeys(files, LIST)}) / start).mkdir(exist_ok=True)
    project = find_project(tmp_path / start)
    assert (project.root, project.source) == (str(tmp_path / root), source)


def test_a_named_path_keeps_its_project(tmp_path, home):
    write(tmp_path, {".git/HEAD": "", "app/TODO.md": LIST, "app/PLAN.md": LIST})
    assert find_project(tmp_path / "app", roadmap="PLAN.md").source == "app/PLAN.md"
    write(home, {"code/pots/TODO.md": LIST})
    assert find_project(home, roadmap="code/pots").root == str(home / "code" / "pots")


def test_a_written_board_is_none(tmp_path, run, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {".git/HEAD": "", "PLAN.md": LIST}))
    assert run("board", "--roadmap", "PLAN.md", "-o", "TODO.md").exit_code == 0
    with pytest.raises(NoRoadmap, match="No roadmap in"):
        find_project(tmp_path)


def test_beside_a_roadmap_only_use_names_it(tmp_path, run, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"ROADMAP.md": LIST, "TODO.md": LIST}))
    assert run("show").stderr == ""
    assert run("use").stdout == "The board comes from ROADMAP.md. Also found: TODO.md.\n"


@pytest.mark.parametrize("text", ["", "Ask Kim what is left.\n"])
def test_one_without_cards_disturbs_nothing(tmp_path, run, spawn, monkeypatch, text):
    monkeypatch.chdir(write(tmp_path, {".git/HEAD": "", "TODO.md": text}))
    added = run("add", "Buy clay")
    assert (added.exit_code, "TODO.md" in added.stderr, run("list").stderr) == (0, False, "")
    status = json.loads(run("status", "--json", "--project", tmp_path).stdout)
    assert (status["total"], status["problems"]) == (1, [])
    started = spawn("hook", "session-start", input=json.dumps({"cwd": str(tmp_path)}))
    assert ("Buy clay" in started.stdout, "cannot be read" in started.stdout, started.stderr) == (True, False, "")


def test_watch_does_not_fall_back_while_the_roadmap_is_gone(tmp_path):
    write(tmp_path, {"ROADMAP.md": LIST, "TODO.md": "- [ ] Sweep\n"})
    rounds = keep_current(Watcher(str(tmp_path)), [])
    assert next(rounds) is None
    (tmp_path / "ROADMAP.md").unlink()
    assert "ROADMAP.md is gone" in next(rounds)
    rounds.close()
