"""Words that only look like a verdict or a dependency, and dependencies in unusual words."""

import pytest

from flowboard.layouts.gsd.facts.outcomes import verification_outcome
from tests.support.boards import board_of, columns, folder

FIVE = "".join(f"### Phase {number}: P\n" for number in range(1, 6))


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("- [ ] **Phase 1: Tasks** - mark a task as DONE", "todo"),
        ("- [ ] **Phase 1: Tasks** - show a green ✓", "todo"),
        ("### Phase 1: Mark tasks DONE", "todo"),
        ("### Phase 1: Display Modes ✅", "done"),
        ("### Phase 1: Tasks DONE", "done"),
        *(
            (f"| Phase | Status |\n|-|-|\n| 1. A | {status} |", "todo")
            for status in ("Implemented — UAT failed", "Done (reverted)", "Complete — reopened", "Closed (won't fix)")
        ),
    ],
)
def test_a_word_for_done_that_is_not_the_phases_status(line, column):
    assert columns(line) == {"1": column}


@pytest.mark.parametrize(
    ("status", "outcome"),
    [
        ("verified_with_gaps", "gaps_found"),
        ("complete_—_3_gaps_found", "gaps_found"),
        ("passed_pending_human", "human_needed"),
        ("passed_(after_gap_closure)", "passed"),
        ("passed,_no_gaps", "passed"),
    ],
)
def test_a_verification_is_judged_by_its_whole_phrase(status, outcome):
    assert verification_outcome(status) == outcome


@pytest.mark.parametrize(
    ("field", "edges", "warns"),
    [
        ("**Depends on**: Won't work without Phase 1", "1", False),
        ("**Depends on**: Do not merge before Phase 1", "1", False),
        ("**Depends on**: Phases 1 and 2 outputs", "1 2", False),
        ("**Depends on**: Phases 1, 2 and 3 merged", "1 2 3", False),
        ("**Depends on**: Phase 1 plus 2", "1 2", False),
        ("**Depends on**: Phase 1 (needs Phase 2 too)", "1 2", False),
        ("**Depends on**: Phase 1 optional fields, Phase 2", "1 2", False),
        ("**Depends on**: Phases 1\u20113", "1 2 3", False),
        ("**Depends on**: Phase 1, which Phase 5 also uses", "1", False),
        ("**Depends on**: Phase 1: schema used again in Phase 5", "1", False),
        ("**Depends on**: Phase 1 soft delete and Phase 2 auth", "1", True),
        ("**Depends on**: Phase 1 parallel runner, Phase 2", "1", True),
        ("**Depends on** Phase 1", "1", False),
        ("**Depends on** — Phase 1", "1", False),
        ("_Depends on_: Phase 1", "1", False),
    ],
)
def test_a_phase_that_a_field_names_gives_an_edge_or_a_warning(field, edges, warns):
    board = board_of(f"{FIVE}### Phase 6: Q\n{field}\n")
    assert (board.phase("6").depends_on, bool(board.problems)) == (tuple(edges.split()), warns)


@pytest.mark.parametrize(
    ("roadmap", "files", "said"),
    [
        ("| Phase | Status |\n|-|-|\n| 1. A | 2/2 complete |", {}, "no plan and no folder"),
        ("### Phase 1: User billing", folder("01-user-search", "01-01-PLAN", "01-01-SUMMARY"), "from another phase"),
        (
            "## ✅ v1.0 Hull (shipped 2026-01-01)\n## v1.0 Follow-ups (in progress)\n- [ ] **Phase 2: Mast**",
            {},
            "in progress here and shipped on line 1",
        ),
    ],
)
def test_a_done_that_is_in_doubt_is_reported(roadmap, files, said):
    assert [said in problem.message for problem in board_of(roadmap, files).problems] == [True]


@pytest.mark.parametrize(("files", "is_reported"), [(("02-01-PLAN", "02-01-SUMMARY"), True), (("02-01-PLAN",), False)])
def test_a_parked_phase_whose_plans_have_all_been_run_is_reported(files, is_reported):
    board = board_of("- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast — deferred\n", folder("02-mast", *files))
    assert [phase.id for phase in board.parked] == ["2"]
    assert any("is parked (deferred), but" in problem.message for problem in board.problems) == is_reported
