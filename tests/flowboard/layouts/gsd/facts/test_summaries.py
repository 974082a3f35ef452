"""Which summaries finish a plan, and which files and folders are a phase's own."""

import pytest

from tests.support.boards import board_of, folder, header

ROADMAP = "### Phase 1: Hull\nPlans:\n- [x] 01-01-PLAN.md\n- [ ] 01-02-PLAN.md\n"
PLANS = {f"phases/01-hull/01-0{n}-PLAN.md": header(wave=n, depends_on="[]") for n in (1, 2)}


def with_summary(text):
    return board_of(ROADMAP, PLANS | {"phases/01-hull/01-01-SUMMARY.md": text})


@pytest.mark.parametrize(
    "text",
    [
        *(header(status=s) for s in ("partial", "Paused", "blocked — waiting", '"halted (no keys)"', "IN_PROGRESS")),
        *(header(status=s) for s in ("checkpoint", "awaiting-human", "failed # twice", "not done", "needs review")),
        *(header(status=s) for s in ("Complete rewrite needed", "complete (2/5 tasks)", "implemented but failing")),
        "# Summary\n\n**Status:** ⏸ Paused at task 2\n\n## Tasks\n",
        *(f"# Summary\n\n{s}\n" for s in ("## Status: BLOCKED", "## Status\n\nBlocked on keys", "- Status: blocked")),
        *(f"# Summary\n\n{s}\n" for s in ("| Status | Blocked |", "## Tasks\n## Self-Check: FAILED")),
    ],
)
def test_an_unfinished_summary_keeps_its_plan_open_and_holds_up_the_later_ones(text):
    phase = with_summary(text).phase("1")
    assert (phase.column, phase.plans_done) == ("doing", 0)
    assert phase.plans[1].waiting_on == ("01-01",)
    assert [item.kind for item in phase.open_items] == ["halted"]
    assert phase.needs_you


@pytest.mark.parametrize(
    "text",
    [
        "",
        header(status="complete (pending CI)"),
        header(status="checkpoint-approved"),
        header(status="complete, no follow-up needed"),
        "# Summary\n\n## A flaky test\n\n**Status:** Blocked upstream\n",
    ],
)
def test_other_summaries_finish_their_plan_without_a_word(text):
    board = with_summary(text)
    assert (board.phase("1").plans_done, board.problems) == (1, ())


def test_a_status_that_is_not_understood_is_reported():
    (problem,) = with_summary(header(status="erledigt-ish")).problems
    assert (problem.line, "not understood" in problem.message) == (2, True)


@pytest.mark.parametrize(
    "files",
    [
        ("01-keel/PLAN", "01-keel/SUMMARY", "02-ribs/PLAN"),
        ("01/01-01-PLAN", "01/01-01-SUMMARY", "02/01-02-PLAN"),
        ("plans/01-01/PLAN", "plans/01-01/SUMMARY", "plans/01-02/PLAN"),
    ],
)
def test_plans_may_lie_in_folders_of_their_own(files):
    phase = board_of("### Phase 1: Hull\n", folder("01-hull", *files)).phase("1")
    assert [(plan.id, plan.done) for plan in phase.plans] == [("01-01", True), ("01-02", False)]


def test_a_summary_of_another_phase_finishes_nothing_here():
    board = board_of("### Phase 1: Hull\n### Phase 2: Mast\n", folder("01-hull", "01-01-PLAN", "02-01-SUMMARY"))
    assert board.phase("1").column == "todo"
    assert [problem.file.rpartition("/")[2] for problem in board.problems] == ["02-01-SUMMARY.md"]


def test_a_phase_renumbered_by_hand_keeps_the_files_with_its_old_number():
    files = folder("04-hull", "03-01-PLAN", "03-01-SUMMARY")
    files["phases/04-hull/03-VERIFICATION.md"] = header(status="passed")
    phase = board_of("### Phase 4: Hull\n", files).phase("4")
    assert (phase.column, phase.verification) == ("done", "passed")


@pytest.mark.parametrize(
    ("section", "done"),
    [
        ("### Phase 1: Payments\n**Plans**: TBD\n", 0),
        ("### Phase 1: Payments\nPlans:\n- [ ] 01-01: Take cards\n", 0),
        ("### Phase 1: Accounts\nPlans:\n- [x] 01-01-PLAN.md\n", 1),
        ("### Phase 1: Accounts\n**Goal**: A user can login\n", 1),
        ("### Phase 1: ログイン\n", 1),
    ],
)
def test_a_folder_of_another_title_counts_only_if_the_roadmap_ties_it_to_the_phase(section, done):
    board = board_of(section, folder("01-user-login", "01-01-PLAN", "01-01-SUMMARY"))
    assert board.phase("1").plans_done == done
    assert any("01-user-login" in problem.message for problem in board.problems) == (not done)


def test_a_count_with_nothing_behind_it_is_reported():
    (problem,) = board_of("### Phase 1: Hull\n**Plans:** 2/2 plans complete\n").problems
    assert (problem.line, "no plan and no folder" in problem.message) == (2, True)


def test_a_phase_that_keeps_only_its_summaries_is_being_executed():
    assert board_of(ROADMAP, folder("01-hull", "01-01-SUMMARY")).phase("1").stage == "execute"


def test_a_phase_that_is_retitled_half_way_keeps_its_work():
    board = board_of("### Phase 1: Payments\n", folder("01-checkout", "01-01-PLAN", "01-01-SUMMARY", "01-02-PLAN"))
    assert (board.phase("1").column, len(board.problems)) == ("doing", 1)
