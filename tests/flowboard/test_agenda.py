"""What can be worked on."""

import pytest

from flowboard.agenda import agenda
from flowboard.model import Activity
from tests.support.boards import board_of, folder, header


def test_a_blocked_phase_in_doing_is_not_offered_as_work():
    found = agenda(board_of("### Phase 1: Hull\n### Phase 2: Mast\n**Status**: In progress\n**Depends on**: Phase 1\n"))
    assert [(phase.id, phase.column) for phase in found.blocked] == [("2", "doing")]
    assert found.doing == ()
    assert found.focus().id == "1"
    assert found.command.endswith("discuss-phase 1")


RUN = folder("01-hull", "01-01-PLAN", "01-01-SUMMARY")
JUST_RUN = Activity(saves=((1, ("phases/01-hull/01-01-SUMMARY.md",)),))


def position(phase, status):
    return {"STATE.md": f"## Current Position\nPhase: {phase}\nStatus: {status}\n"}


@pytest.mark.parametrize(("status", "current"), [("Phase complete — ready for verification", "1"), ("Complete", "2")])
def test_a_ticked_phase_stays_current_while_the_state_file_has_work_left_in_it(status, current):
    never_verified = folder("00-keel", "00-01-PLAN", "00-01-SUMMARY")
    roadmap = "- [x] Phase 0: Keel\n- [x] Phase 1: Hull\n- [ ] Phase 2: Mast\n"
    assert agenda(board_of(roadmap, never_verified | RUN | position(1, status)), JUST_RUN).current.id == current


@pytest.mark.parametrize(("stated", "current"), [(1, "1"), (2, "2")])
def test_a_verified_phase_with_a_test_pending_is_left_once_the_state_file_has_moved_on(stated, current):
    reports = {"phases/01-hull/01-VERIFICATION.md": header(status="passed")}
    reports["phases/01-hull/01-UAT.md"] = header(status="testing")
    board = board_of("- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast\n", RUN | reports | position(stated, "Ready"))
    assert agenda(board, JUST_RUN).current.id == current


@pytest.mark.parametrize(
    ("shipped", "command"),
    [
        ("v3.0 Shop (shipped 2026-04-01)\n\n- [x] Phase 2: Till", "/gsd-new-milestone"),
        ("v1.0 Shop (shipped 2026-04-01)\n\n- [x] Phase 2: Till", "/gsd-complete-milestone"),
        ("v3.0 Shop (shipped 2026-04-01)\n\n- [x] Phase 0: Till", "/gsd-complete-milestone"),
    ],
)
def test_a_finished_milestone_that_a_later_one_has_overtaken_is_not_gone_back_to(shipped, command):
    board = board_of(f"## v2.0 Boat\n\n- [x] Phase 1: Hull\n\n## ✅ {shipped}\n", RUN)
    assert [phase.id for phase in board.current] == ["1"]
    assert agenda(board).command == command
