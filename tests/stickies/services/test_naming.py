"""A board is called after its roadmap's title, or else after its repository."""

import json
import time

import pytest

from stickies import api
from tests.support.folders import commit, write

LIST = "- [x] Clay\n- [ ] Glaze\n"


@pytest.fixture
def kiln(tmp_path, monkeypatch):
    commit(root := write(tmp_path / "kiln", {"ROADMAP.md": LIST}))
    monkeypatch.chdir(root)
    return root


@pytest.mark.parametrize(
    ("origin", "name"),
    [
        ("https://example.invalid/pots/KilnWorks.git", "KilnWorks"),
        ("git@example.invalid:pots/kiln-works.git/", "kiln-works"),
        ("server:works", "works"),
        ("https://kim:secret@example.invalid/pots/töpfe?token=secret", "töpfe"),
        ("https://kim:secret@example.invalid", "example.invalid"),
        ("/srv/works/.git", "works"),
        ("..", "kiln"),
    ],
)
def test_the_origin_names_it(kiln, git, origin, name):
    git(kiln, "remote", "add", "origin", origin)
    assert api.read_board(kiln).title == name


def test_its_own_title_comes_first_and_the_folder_last(tmp_path, kiln):
    assert api.read_board(write(kiln, {"ROADMAP.md": f"# Oven\n\n{LIST}"})).title == "Oven"
    assert api.read_board(write(tmp_path / "loose", {"TODO.md": LIST})).title == "loose"


@pytest.mark.parametrize("args", ["show", "show --at HEAD", "next", "history", "diff HEAD HEAD", "board -o -"])
def test_every_command_has_the_name(kiln, run, args):
    assert "kiln" in run(*args.split()).stdout


def test_clones_and_worktrees_write_the_same_board(tmp_path, kiln, git, run):
    git(tmp_path, "clone", "kiln", "copy")
    git(kiln, "worktree", "add", tmp_path / "branch")
    boards = {run("board", "-o", "-", "--project", tmp_path / name).stdout for name in ("kiln", "copy", "branch")}
    assert len(boards) == 1
    assert "\n# kiln\n" in boards.pop()


def test_a_new_origin_is_not_hidden_by_the_cache(kiln, git, run):
    time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
    run("board", "-o", "-")
    git(kiln, "remote", "add", "origin", "https://example.invalid/pots/works")
    assert "\n# works\n" in run("board", "-o", "-").stdout
    assert json.loads(run("board", "--json").stdout)["title"] == "works"
