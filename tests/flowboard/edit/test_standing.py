"""Edits that the files no longer hold, and cards that only the archives know, as the commands meet them."""

import re

import pytest

from tests.support.archives import kiln
from tests.support.folders import write

THREE = "- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast\n- [ ] Phase 3: Sail\n"


@pytest.fixture
def roadmap(make_project, monkeypatch):
    monkeypatch.chdir(project := make_project(THREE))
    return project / ".planning/ROADMAP.md"


def remarks(run):
    return ["".join(re.findall(r"\((gone|edited|undone)", line)) for line in run("backups").stdout.splitlines()]


def test_undo_stops_at_what_is_gone_and_offers_the_one_before(roadmap, run):
    run("move", "1", "done")
    first = roadmap.read_text()
    run("move", "2", "done")
    roadmap.write_text(first)
    run("move", "3", "done")
    assert remarks(run) == ["", "gone", ""]
    run("undo")
    refused = run("undo")
    assert (refused.exit_code, roadmap.read_text()) == (1, first)
    assert "`stickies undo 1` takes back an earlier one (1 Hull: To-Do → Done)" in refused.stderr
    run("undo", "1")
    assert (roadmap.read_text(), remarks(run)) == (THREE, ["undone", "gone", "undone"])


def test_edits_of_one_line_are_gone_together_and_count_again_when_they_are_back(roadmap, run):
    run("card", "rename", "1", "Keel")
    run("card", "rename", "1", "Deck")
    edited = roadmap.read_text()
    roadmap.write_text(THREE)
    assert (remarks(run), "stickies undo" in run("undo").stderr) == (["gone", "gone"], False)
    roadmap.write_text(edited)
    assert remarks(run) == ["", ""]


def test_an_edit_that_a_later_one_reversed_is_not_gone(roadmap, run):
    run("card", "rename", "1", "Keel")
    run("card", "rename", "1", "Hull")
    assert remarks(run) == ["", ""]


def test_an_edit_that_was_reworded_by_hand_is_not_passed_over(roadmap, run):
    run("move", "3", "done")
    run("card", "rename", "1", "Keel")
    roadmap.write_text(edited := roadmap.read_text().replace("Keel", "Long keel"))
    assert (remarks(run), run("undo").exit_code, roadmap.read_text()) == (["edited", ""], 1, edited)


@pytest.mark.parametrize(
    "command",
    [
        "move 2 doing",
        "move v1.0/2 todo",
        "card rename 2 Shine",
        "card park 2",
        "card unpark 2",
        "card remove 2",
        "card needs 2 1",
        "card needs 4 2",
        "card add Boxes --after 2",
    ],
)
def test_no_edit_calls_an_archived_card_unknown(make_project, run, command):
    files = kiln()
    result = run(*command.split(), "--project", make_project(files.pop("ROADMAP.md"), files))
    assert (result.exit_code, "2 Glaze shipped with v1.0, and history does not move" in result.stderr) == (1, True)


def test_a_folder_that_the_roadmap_does_not_name_is_told_so(make_project, run):
    project = make_project(THREE, {"phases/05-wrapping/05-01-PLAN.md": "# Wrap\n"})
    assert "5 Wrapping has a folder, but" in run("move", "5", "doing", "--project", project).stderr


def test_an_archived_feature_does_not_move(tmp_path, run):
    project = write(tmp_path / "garden", {"openspec/changes/archive/2026-01-02-seeds/tasks.md": "- [x] 1.1 Sow\n"})
    assert "history does not move" in run("move", "seeds", "todo", "--project", project).stderr
