"""Changing a plan through the Python API."""

import pytest

from stickies.api import Conflict, StickiesError, edit_plan, read_board
from tests.support.folders import write
from tests.support.roadmaps import TO_EDIT


def test_a_first_card_starts_the_plan_unless_it_is_a_dry_run(tmp_path):
    project = write(tmp_path / "shed", {".git/HEAD": ""})
    rehearsed = edit_plan(project, "add", title="Floor", dry_run=True)
    assert {line.file for line in rehearsed.lines} == {"ROADMAP.md"}
    assert [path.name for path in project.iterdir()] == [".git"]
    floor = edit_plan(project, "add", title="Floor").card
    roof = edit_plan(project, "add", title="Roof", needs=[floor]).card
    assert read_board(project).phase(roof).waiting_on == (floor,)


def test_an_edit_goes_to_the_named_roadmap_at_the_revision_that_was_seen(tmp_path):
    project = write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT, "PLAN.md": TO_EDIT})
    seen = read_board(project, roadmap="PLAN.md").revision
    assert edit_plan(project, "rename", card="cones", title="Vents", roadmap="PLAN.md", revision=seen).card == "vents"
    with pytest.raises(Conflict):
        edit_plan(project, "remove", card="vents", roadmap="PLAN.md", revision=seen)
    assert (project / "ROADMAP.md").read_text() == TO_EDIT
    assert (project / "PLAN.md").read_text() == TO_EDIT.replace("Cones", "Vents")


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("paint", {}, "no action"),
        ("rename", {"card": "cones"}, "title"),
        ("park", {"card": "cones", "why": "x"}, "why"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(tmp_path, action, fields, cause):
    with pytest.raises(StickiesError, match=cause):
        edit_plan(write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT}), action, **fields)
