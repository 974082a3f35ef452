"""What a phase's reports say about it."""

import pytest

from tests.support.boards import board_of, folder, header

WORK = folder("01-hull", "01-01-PLAN", "01-01-SUMMARY")


def hull(box, **reports):
    files = {f"phases/01-hull/01-{name.replace('_', '-')}.md": text for name, text in reports.items()}
    return board_of(f"- [{box}] Phase 1: Hull\n", WORK | files).phase("1")


@pytest.mark.parametrize(("second", "asks"), [("complete", False), ("testing", True)])
def test_a_check_by_hand_is_over_only_when_every_acceptance_test_is(second, asks):
    tests = {"UAT": header(status="complete"), "HUMAN_UAT": header(status=second)}
    phase = hull("x", VERIFICATION=header(status="human_needed"), **tests)
    assert bool(phase.needs_you) is asks


def test_one_finished_session_does_not_answer_for_the_checks_while_another_has_failed():
    tests = {"UAT": header(status="complete"), "HUMAN_UAT": header(status="failed")}
    phase = hull("x", VERIFICATION=header(status="human_needed"), **tests)
    assert [item.kind for item in phase.open_items] == ["check", "gap"]


def test_a_repeated_verification_wins():
    reports = {"VERIFICATION": header(status="passed"), "RE_VERIFICATION": header(status="gaps_found")}
    assert hull(" ", **reports).verification == "gaps_found"


def test_an_acceptance_test_does_not_close_a_verification_before_the_phase_is_done():
    phase = hull(" ", VERIFICATION=header(status="human_needed"), UAT=header(status="complete"))
    assert (phase.column, bool(phase.needs_you)) == ("doing", True)


def uat(*results, status="diagnosed", gaps="", **more):
    tests = "".join(
        f"### {n}. Try {n}\nexpected: It floats\nresult: {result}\n\n" for n, result in enumerate(results, 1)
    )
    return f"{header(status=status, **more)}## Tests\n\n{tests}## Gaps\n\n{gaps}"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (uat("pass", "issue"), ["gap"]),
        (uat("issue", status="complete"), ["gap"]),
        (uat("issue", gaps='- truth: "It floats"\n  status: failed\n  test: 1\n'), ["gap"]),
        (uat("pass", gaps='- truth: "It steers"\n  status: failed\n'), ["gap"]),
        (uat("[pending]", "blocked", status="partial"), ["check", "check"]),
        (header(status="testing"), ["check"]),
        (header(status="failed") + "It sank.\n", ["gap"]),
        (uat("❌", "did not pass", status="complete"), ["gap", "gap"]),
        ("## Test 1: Launch\nStatus: fail\n## Test 2: Steer\nStatus: pass\n", ["gap"]),
        ("| # | Test | Result |\n|---|---|---|\n| 1 | Launch | FAIL |\n| 2 | Steer | ✅ |\n", ["gap"]),
        (uat("pass", "skipped", "deferred to v2", status="partial"), []),
        (uat("pass"), []),
        (uat("issue (fixed)"), []),
        (uat("issue", status="resolved"), []),
        (uat("issue", gaps='- truth: "It floats"\n  status: resolved\n  test: 1\n'), []),
        (uat("issue", audit_acknowledged="true"), []),
        (header(status="complete") + "```\n### 1. Example\nresult: issue\n```\n", []),
    ],
)
def test_a_pending_or_failed_acceptance_test_keeps_the_phase_in_doing(text, kinds):
    phase = hull(" ", VERIFICATION=header(status="passed"), UAT=text)
    assert [item.kind for item in phase.open_items] == kinds
    assert phase.column == ("doing" if kinds else "done")


@pytest.mark.parametrize(("tested", "column"), [("01-01-SUMMARY.md", "done"), ("01-02-SUMMARY.md", "doing")])
def test_a_failed_test_is_closed_by_a_fix_that_came_after_it(tested, column):
    fix = {"02_PLAN": header(gap_closure="true"), "02_SUMMARY": ""}
    assert hull(" ", VERIFICATION=header(status="passed"), UAT=uat("issue", source=tested), **fix).column == column


def test_checks_by_hand_come_with_what_to_expect_and_their_lines():
    listed = header(
        status="human_needed", human_verification='\n  - test: "Launch: it"\n    expected: >\n      It floats'
    )
    in_body = header(status="human_needed") + "## Human Verification\n### 1. Launch: it\n**Expected:** It floats\n"
    for text, line in ((listed, 4), (in_body, 5)):
        (item,) = hull(" ", VERIFICATION=text).open_items
        assert (item.kind, item.text, item.detail, item.line) == ("check", "Launch: it", "It floats", line)


@pytest.mark.parametrize("name", ["02-VERIFICATION", "VERIFICATION"])
def test_another_phases_report_says_nothing_of_this_one(name):
    report = {f"phases/01-hull/{name}.md": header(phase="02-mast", status="passed")}
    board = board_of("- [ ] Phase 1: Hull\n", WORK | report)
    assert len(board.problems) == 1
    assert board.phase("1").verification is None


@pytest.mark.parametrize(
    ("more", "column"),
    [
        ({}, "doing"),
        (folder("03-sails", "03-01-PLAN", "03-01-SUMMARY", "03-02-PLAN"), "done"),
        ({"config.json": '{"workflow": {"verifier": false}}'}, "done"),
    ],
)
def test_the_newest_phase_waits_for_its_verification(more, column):
    files = WORK | {"phases/01-hull/01-VERIFICATION.md": header(status="passed")}
    files |= folder("02-mast", "02-01-PLAN", "02-01-SUMMARY") | more
    assert board_of("### Phase 1: Hull\n### Phase 2: Mast\n### Phase 3: Sails\n", files).phase("2").column == column


@pytest.mark.parametrize(
    ("state", "column"),
    [
        ("## Current Position\nPhase: 01 (hull) — EXECUTING\nStatus: Executing Phase 01\n", "doing"),
        ("**Current Phase:** 1\n**Status:** Executing\n", "doing"),
        (header(status="executing") + "## Current Position\nPhase: 1 of 2\nStatus: Ready to execute\n", "todo"),
        ("## Current Position\nPhase: 10 — EXECUTING\n", "todo"),
    ],
)
def test_only_the_body_of_the_state_file_says_that_a_planned_phase_is_executing(state, column):
    assert (
        board_of("### Phase 1: Hull\n", folder("01-hull", "01-01-PLAN") | {"STATE.md": state}).phase("1").column
        == column
    )
