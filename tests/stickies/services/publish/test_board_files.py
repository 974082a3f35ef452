import shlex
import subprocess

import pytest
import yaml

from tests.support.paths import REPOSITORY


def git(project, *args):
    subprocess.run(["git", "-C", project, *args], check=True, capture_output=True)


@pytest.fixture
def staged(make_project):
    project = make_project("### Phase 1: Clay\n")
    git(project, "init")
    git(project, "add", "-A")
    return project


def test_a_run_without_git_is_not_remembered(staged, run, monkeypatch, tmp_path):
    link = "](.planning/ROADMAP.md)"
    with monkeypatch.context() as without:
        without.setenv("PATH", str(tmp_path / "nothing"))
        assert link not in run("board", "-o", "-", "--project", staged).stdout
    assert link in run("board", "-o", "-", "--project", staged).stdout


@pytest.mark.parametrize("settle", ["add", "ignore"])
def test_the_commit_hook_fails_until_git_knows_of_the_board(settle, staged, run):
    hook = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())[0]
    argv = [*shlex.split(hook["entry"])[1:], "--project", staged]
    assert [run(*argv).exit_code for _ in range(2)] == [1, 1]
    assert "git add" in run(*argv).stderr
    if settle == "add":
        git(staged, "add", "BOARD.md")
    else:
        (staged / ".gitignore").write_text("BOARD.md\n")
    assert run(*argv).exit_code == 0


@pytest.mark.parametrize(("flags", "suffix"), [([], "md"), (["--html"], "html")])
@pytest.mark.parametrize("is_tracked", [False, True])
def test_a_workstream_leaves_the_board_of_another_alone(flags, suffix, is_tracked, make_project, run):
    names = ("my_app", "web")
    project = make_project("", {f"workstreams/{name}/ROADMAP.md": f"### Phase 1: Only{name[-3:]}" for name in names})
    if is_tracked:
        git(project, "init")
        git(project, "add", "-A")
    for name in names * 2:
        assert run("board", *flags, "--workstream", name, "--project", project).exit_code == 0
    boards = {path.name: path.read_text(encoding="utf-8") for path in project.glob("BOARD*")}
    assert set(boards) == {f"BOARD.{suffix}", f"BOARD.web.{suffix}"}
    assert "Onlyapp" in boards[f"BOARD.{suffix}"]
    assert "Onlyweb" in boards[f"BOARD.web.{suffix}"]


def test_a_workstream_leaves_the_snapshot_of_another_alone(make_project, run):
    project = make_project("### Phase 1: Clay", {"workstreams/web/ROADMAP.md": "### Phase 1: Shop"})
    snapshot, web = project / ".flow" / "snapshot.json", ("--workstream", "web", "--project", project)
    run("board", "--snapshot", "--project", project)
    assert "holds the board of .planning/ROADMAP.md" in run("board", "--snapshot", *web).stderr
    assert "Clay" in snapshot.read_text(encoding="utf-8")
    assert run("board", "--snapshot", "--force", *web).exit_code == run("board", "--snapshot", *web).exit_code == 0
    assert "Shop" in snapshot.read_text(encoding="utf-8")
