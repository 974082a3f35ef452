"""A command names a phase as GSD knows it, or there is none."""

import json

import pytest

from flowboard.agenda import agenda
from tests.support.boards import board_of, folder, header

TWO_MILESTONES = """\
## {first} v2.3.0 Pots

### Phase 13: Clay
**Goal**: Dig it
**Status**: {status}

## 🚧 v3.0 Shop

### Phase 13: Till
**Goal**: Ring it
"""
CLAY = folder("13-clay", "13-01-PLAN", "13-01-SUMMARY")
TO_CHECK = {"phases/13-clay/13-VERIFICATION.md": header(status="human_needed")}
STATE = {"STATE.md": header(milestone="v3.0")}


@pytest.mark.parametrize(
    ("heading", "name", "known_as"),
    [
        ("Phase 02", "02", "2"),
        ("Phase 02.1", "02.1", "2.1"),
        ("Phase 02.01", "02.01", "02.01"),
        ("Phase B07", "B07", "B07"),
        ("Phase ABC-07", "ABC-07", "ABC-7"),
        ("Phase 2-01", "02-01", "2-01"),
        ("[ABC.02] 05", "ABC.02-05", "5"),
    ],
)
def test_a_command_keeps_the_zeros_that_gsd_needs(heading, name, known_as):
    board = board_of(f"### {heading}: Clay\n**Goal**: Dig it\n", folder(f"{name}-clay", "CONTEXT"))
    assert agenda(board).command == f"/gsd-plan-phase {known_as}"


@pytest.mark.parametrize(("first", "status"), [("✅", "Complete"), ("", "Complete"), ("", "In progress")])
def test_a_phase_whose_number_another_holds_has_no_command_anywhere(make_project, run, first, status):
    project = make_project(TWO_MILESTONES.format(first=first, status=status), CLAY | TO_CHECK | STATE)
    items = json.loads(run("inbox", "--all", "--json", "--project", project).stdout)["items"]
    assert [(item["phase"], item["command"]) for item in items] == [("v2.3.0/13", None)]
    asked = [["next"], ["next", "--json"], ["show"], ["inbox", "--all"], ["why", "v2.3.0/13"], ["board", "-o", "-"]]
    asked += [["move", "v2.3.0/13", "doing", "--dry-run"], ["card", "remove", "v2.3.0/13", "--dry-run"]]
    for words in asked:
        said = run(*words, "--project", project).output
        assert not any(wrong in said for wrong in ("-phase v2", "-work v2", "verify-work 13", "--remove"))


def test_next_says_why_the_current_phase_has_no_command():
    found = agenda(board_of(TWO_MILESTONES.format(first="", status="In progress"), CLAY | STATE))
    assert (found.current.id, found.command) == ("v2.3.0/13", None)
    assert found.caution == "No GSD command reaches v2.3.0/13 Clay: GSD takes 13 for 13 Till. Renumber one of them."
