"""`--at`: the board of a commit, tag or date."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from flowboard.errors import StickiesError
from stickies.services.history.past import history
from stickies.services.project.commits import board_at
from stickies.services.project.lifetime import board_with_totals
from stickies.services.project.project import find_project
from tests.support.roadmaps import two

NOW = datetime(2026, 3, 11, 15, tzinfo=UTC)


def done(board):
    return [phase.plans_done for phase in board.phases]


@pytest.mark.parametrize(
    ("ref", "expected"),
    [
        ("HEAD", [2, 1]),
        ("main~2", [1, 0]),
        ("start", [0, 0]),
        (":/day 3", [1, 0]),
        ("2026-03-09", [1, 0]),
        ("2026-03-10", [2, 0]),
        ("2026-03-10 11:59", [1, 0]),
        ("2026-03-10T11:59-01:00", [2, 0]),
        ("Yesterday", [2, 0]),
        ("7d", [1, 0]),
        ("1 week ago", [1, 0]),
    ],
)
def test_refs_and_dates(story, ref, expected):
    assert done(board_at(story.project, ref, NOW)) == expected


def test_a_tag_wins_over_the_date_it_looks_like(story):
    story.git("tag", "2026-03-20", "start")
    assert done(board_at(story.project, "2026-03-20")) == [0, 0]


@pytest.mark.parametrize("inside", ["", "apps/kiln [é] *"])
def test_a_commit_reads_like_the_working_tree(make_repo, sample, inside):
    repo = make_repo(inside)
    shutil.copytree(sample / ".planning", repo.root / ".planning", dirs_exist_ok=True)
    repo.write("---\nwave: 9\n---\n" + "long " * 100_000, "phases/07-conflict-screen/07-01-PLAN.md")
    repo.commit(2)
    assert board_at(repo.project, "HEAD") == board_with_totals(repo.project)
    assert len(history(repo.project).points) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_roadmap_as_people_save_it(repo, encoding):
    repo.write(two(1, 0).replace("\n", "\r\n").encode(encoding), "Roadmap.MD")
    repo.commit(2)
    assert done(board_at(repo.project, "HEAD")) == [1, 0]


def test_every_command_takes_at_and_leaves_the_tree_alone(story, run):
    assert json.loads(run("board", "--json", "--at", "start").stdout)["phases"][0]["column"] == "todo"
    assert "0 of 2 phases done, 1 under way" in run("board", "--at", "HEAD~2").stdout
    shown = run("show", "--at", "HEAD~2").stdout
    assert "0 of 2 phases done, 1 under way" in shown
    assert "in Doing" not in shown
    assert "1/2" in run("graph", "--format", "mermaid", "--at", "2026-03-05").stdout
    assert "1 Clay is in To-Do" in run("why", "1", "--at", "start").stdout
    assert story.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    "ref", ["nope", "", "--all", "--output=made", "-h", "HEAD\nHEAD", "^HEAD", "HEAD^{tree}", "HEAD@{99}", "2026-13-01"]
)
def test_an_unknown_ref_is_refused_and_is_never_an_option(story, run, ref):
    for args in (["show", f"--at={ref}"], ["diff", "--", ref]):
        result = run(*args)
        assert (result.exit_code, "is not a commit, tag or branch" in result.stderr) == (1, True)
    assert story.git("status", "--porcelain") == ""


def test_a_date_before_the_plan(story):
    with pytest.raises(StickiesError, match=r"first committed in \w{7} \(2026-03-02\)"):
        board_at(story.project, "2026-03-01")


def test_a_shallow_clone_says_how_to_get_the_rest(shallow):
    for ref in ("2026-03-05", "HEAD~2"):
        with pytest.raises(StickiesError, match="git fetch --unshallow"):
            board_at(shallow, ref)


def test_a_partial_clone_fetches_nothing(story, tmp_path):
    story.git("config", "uploadpack.allowFilter", "true")
    story.git("clone", "--quiet", "--filter=blob:none", story.top.as_uri(), tmp_path / "partial")
    with pytest.raises(StickiesError, match="partial clone"):
        history(find_project(tmp_path / "partial"))


def test_a_roadmap_that_does_not_parse_names_its_commit(story):
    broken = story.commit(18, "# Nothing\n")
    with pytest.raises(StickiesError, match=f"{broken[:7]}.*names no phase"):
        board_at(story.project, "HEAD")


def test_links_are_not_followed(story):
    (story.root / "other.md").write_text(two(2, 3))
    (story.root / ".planning/phases").symlink_to("..")
    story.commit(18)
    assert [problem.file for problem in board_at(story.project, "HEAD").problems] == [".planning/phases"]
    (story.root / ".planning/ROADMAP.md").unlink()
    (story.root / ".planning/ROADMAP.md").symlink_to("../other.md")
    story.commit(19)
    with pytest.raises(StickiesError, match="is a link"):
        board_at(story.project, "HEAD")


def test_a_committed_snapshot_stands_in_for_an_ignored_plan(repo, run):
    (repo.root / ".gitignore").write_text(".planning/\n")
    for day, clay in ((2, 0), (3, 1)):
        repo.write(two(clay, 0))
        assert run("board", "--snapshot").exit_code == 0
        repo.commit(day)
    assert [point.plans_done for point in history(repo.project).points] == [0, 1]
    shutil.rmtree(repo.root / ".planning")
    assert done(board_at(repo.project, "HEAD~1")) == [0, 0]


def test_a_workstream_has_its_own_past(story):
    story.write(two(0, 2), "workstreams/shop/ROADMAP.md")
    story.commit(18)
    assert [point.plans_done for point in history(find_project(story.root, "shop")).points] == [2]


def test_a_plan_that_is_a_repository_of_its_own(repo):
    (repo.root / ".gitignore").write_text(".planning/\n")
    repo.top = repo.root / ".planning"
    repo.git("init", "--quiet")
    repo.commit(2, two(1, 0))
    assert [point.plans_done for point in history(repo.project).points] == [1]


@pytest.mark.parametrize("command", [["history"], ["diff"], ["diff", "--since", "7d"], ["show", "--at", "HEAD"]])
def test_where_git_cannot_tell(repo, run, monkeypatch, command):
    def refusal():
        shown, result = run("show"), run(*command)
        assert (shown.exit_code, shown.stderr, "1 Clay" in shown.stdout) == (0, "", True)
        assert result.exit_code == 1
        return result.stderr

    repo.write(two(1, 0))
    assert "no commit yet" in refusal()
    repo.git("commit", "--allow-empty", "-m", "empty")
    assert "There is no .planning/ROADMAP.md in" in refusal()
    (repo.root / ".gitignore").write_text(".planning/\n")
    assert "Git ignores .planning/" in refusal()
    shutil.rmtree(repo.top / ".git")
    assert "not in a git repository" in refusal()
    monkeypatch.setenv("PATH", "")
    assert "Install git" in refusal()
