"""Boards and notes belong to the same project."""

import pytest

from stickies.api import StickiesError, read_board


@pytest.fixture
def below_home(home, monkeypatch):
    (home / ".planning").mkdir()
    (home / ".planning" / "ROADMAP.md").write_text("### Phase 6: Hull\n")
    (home / "work").mkdir()
    monkeypatch.chdir(home / "work")
    return home / "work"


def test_a_plan_in_the_home_folder_does_not_take_in_a_repository(below_home, run, git):
    git(below_home, "init")
    assert run("add", "Caulk it", "--phase", "6").exit_code == 1
    with pytest.raises(StickiesError, match="No roadmap"):
        read_board(below_home)


def test_elsewhere_below_home_a_note_is_on_the_board_that_it_was_added_to(below_home, run):
    assert run("add", "Caulk it", "--phase", "6").exit_code == 0
    assert "Caulk it" in run("why", "6").stdout
