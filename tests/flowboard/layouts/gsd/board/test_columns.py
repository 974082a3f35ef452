import json

import pytest

from flowboard.words.statuses import leading_phrase
from stickies.api import read_board
from tests.support.boards import board_of, columns, folder, header
from tests.support.paths import FIXTURES

CASES = sorted((FIXTURES / "cases").iterdir())
HALF = "- [x] 01-01: One\n- [ ] 01-02: Two\n"
BOTH = "- [x] 01-01: One\n- [x] 01-02: Two\n"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    expected = json.loads((case / "expected.json").read_text(encoding="utf-8"))
    board = read_board(case)
    phases = {phase.id: phase for phase in board.phases}
    assert {name for name in phases if "/" not in name} - set(expected.get("optional", ())) <= expected["phases"].keys()
    assert not {phase.id for phase in board.column("done")} & set(expected.get("not_done", ()))
    assert expected.get("milestone") in (None, board.milestone and board.milestone.id)
    assert expected.get("milestone_name") in (None, board.milestone and board.milestone.name)
    assert {name: phases[name].stage for name in expected.get("stage", ())} == expected.get("stage", {})
    assert {name: bool(phases[name].needs_you) for name in expected.get("needs_you", ())} == expected.get(
        "needs_you", {}
    )
    for name, allowed in expected["phases"].items():
        assert phases[name].column in allowed
    for name, needs in expected.get("depends_on", {}).items():
        assert list(phases[name].depends_on) == needs
    for name, fraction in expected.get("progress", {}).items():
        assert [phases[name].plans_done, phases[name].plans_total] == fraction
    for name, blocked in expected.get("blocked", {}).items():
        assert phases[name].blocked == blocked


@pytest.mark.parametrize(
    ("roadmap", "column", "rule"),
    [
        ("- [x] Phase 1: A\n### Phase 1: A\n**Status:** Planned\n" + HALF, "done", 1),
        ("- [ ] Phase 1: A\n\n| Phase | Status |\n|-|-|\n| 1. A | Complete |", "done", 1),
        ("### Phase 1: A ✓ Complete (2026-05-12)", "done", 1),
        ("### ✅ Phase 1: A", "done", 1),
        ("### Phase 1: A [DONE]", "done", 1),
        ("### Phase 1 (Complete): A", "done", 1),
        ("### Phase 1: A ✅ (3/3 plans)", "done", 1),
        ("### Phase 1: Maps **COMPLETE**", "done", 1),
        ("### Phase 1: A (Completed Jan 5, 2026)", "done", 1),
        (
            "| Phase | Milestone | Plans | Status | Completed |\n|-|-|-|-|-|\n| 1 | v1 | Complete | 2026-01-02 | - |",
            "done",
            1,
        ),
        ("| Fase | Planes | Estado |\n|-|-|-|\n| Fase 1: A | 0/2 | Completa |", "done", 1),
        ("| # | Phase Name | Progress |\n|-|-|-|\n| 1 | A | Complete |", "done", 1),
        ("## Phase 1: A\n### Deliverables\n- B\n\n**Status:** 100% complete", "done", 2),
        ("| Phase | Plans | Plans Complete |\n|-|-|-|\n| 1. A | 4 | 2/4 |", "doing", 3),
        ("- [ ] Phase 1: A - lists every order of the day (completed)", "todo", 6),
        ("### Phase 1: A\n**Status:** ✅ Context captured", "todo", 4),
        ("### Phase 1: Maps\n## Needs\n| Phase | Status |\n|-|-|\n| 1 | ✓ Mapped |\n\n- ✓ Phase 1: 5 needs", "todo", 6),
        ("<details><summary><b>Phase 1: A</b> (DONE)</summary>\n</details>", "done", 1),
        ("- [x] Phase 1: A\n\n| Phase | Status |\n|-|-|\n| 1 | Superseded |", "done", 1),
        ("| Phase | Plans | Status |\n|-|-|-|\n| 1 | 3/3 | Human verification pending |", "doing", 3),
        ("- [ ] Phase 1: 配置（1/2 plans）", "doing", 3),
        ("### Phase 1: Maps\n## Launch Gate\n- [x] Phase 1: no known bugs", "todo", 6),
        ("- ✅ **Phase 1: A**", "done", 1),
        ("## v1.0 First — SHIPPED 2026-01-01\n### Phase 1: A", "done", 1),
        ("### Phase 1: A\n**Status**: `completed`", "done", 2),
        ("### Phase 1: A\n- **Status:** Done", "done", 2),
        ("### Phase 1: A\n**Goal:** B | **Status:** Done", "done", 2),
        ("### Phase 1: A\n#### Status\n\nComplete", "done", 2),
        ("### Phase 1: A\n**Status:** Complete\n" + HALF, "doing", 3),
        ("- [ ] Phase 1: A (in progress)", "doing", 3),
        ("- [~] Phase 1: A", "doing", 3),
        ("### Phase 1: A\n**Plans:** 2/3 plans executed", "doing", 3),
        ("### Phase 1: A\n**Status:** In progress\n" + BOTH, "doing", 3),
        ("### Phase 1: A\n**Status:** ✅ Planned\n" + BOTH, "todo", 4),
        ("### Phase 1: A\n**Status:** Not started\n" + BOTH, "done", 5),
        ("### Phase 1: Search — Live Updates", "todo", 6),
        ("### Phase 1: Orders (Completed Items)", "todo", 6),
        ("### Phase 1: Auto-Complete", "todo", 6),
        ("- [ ] Phase 1: A - shows ✓ for done and ✅ for shipped", "todo", 6),
        ("### Phase 1: A\n**Success Criteria**:\n- [x] 2-3 people can log in\n- [x] It is fast", "todo", 6),
        ("### Phase 1: A\n#### Task 1\n**Status:** Done", "todo", 6),
        ("### Phase 1: A\n## Notes\n**Status:** Done", "todo", 6),
        ("### Phase 1: A\n## Coverage\n| Phase | Requirements | Status |\n|-|-|-|\n| 1 | R-1 | ✓ |", "todo", 6),
    ],
)
def test_the_first_rule_that_holds_gives_the_column(roadmap, column, rule):
    (phase,) = board_of(roadmap).phases
    assert (phase.column, phase.verdict.rule) == (column, rule)


@pytest.mark.parametrize(
    ("state", "phrases"),
    {
        "done": ["Complete", "✅ **VERIFIED 6/6**", "✅", "shipped 2026-01-01", "3/3 complete", "已完成", "Live"],
        "doing": ["In Progress", "in_progress", "Gap closure planned", "Mostly done", "1/3 complete", "🟡 UI built"],
        "planned": ["Planning complete", "✅ Planned", "Ready to execute", "Research done"],
        "todo": ["Not done", "✅ Not complete", "Incomplete", "`future`", "Pending"],
        "blocked": ["Blocked until 2 is merged", "On hold"],
        "parked": ["Deferred", "Cancelled", "Merged into Phase 5"],
        "unknown": ["Done when the tests pass", "Completeness audit", "Live testing soon", "", "-"],
    }.items(),
)
def test_only_the_leading_phrase_counts(state, phrases):
    assert {phrase: leading_phrase(phrase).state for phrase in phrases} == dict.fromkeys(phrases, state)


@pytest.mark.parametrize(
    ("status", "column", "needs_you"),
    [("passed", "done", False), ("gaps_found", "doing", True), ("human_needed # why", "doing", True)],
)
def test_verification_decides_when_all_plans_are_done(status, column, needs_you):
    files = folder("01-a", "01-01-PLAN", "01-01-SUMMARY") | {"phases/01-a/VERIFICATION.md": header(status=status)}
    (phase,) = board_of("### Phase 1: A", files).phases
    assert (phase.column, bool(phase.needs_you)) == (column, needs_you)


def test_a_finished_acceptance_test_is_the_human_check():
    files = {"phases/01-a/01-VERIFICATION.md": header(status="human_needed")}
    assert board_of("- [x] Phase 1: A", files).phases[0].needs_you
    files["phases/01-a/01-HUMAN-UAT.md"] = header(status="complete")
    assert not board_of("- [x] Phase 1: A", files).phases[0].needs_you


def test_a_verification_of_one_plan_yields_to_the_phases_own():
    files = {
        "phases/01-a/01-02-VERIFICATION.md": header(status="gaps_found"),
        "phases/01-a/01-VERIFICATION.md": "# Report\n\n**Status:** passed\n",
    }
    assert board_of("### Phase 1: A", files).phases[0].verification == "passed"


@pytest.mark.parametrize(
    "second",
    [
        "### Phase 2: B (DEFERRED)",
        "- [ ] ~~Phase 2: B~~",
        "- [ ] Phase 2: B — deferred to v2",
        "### Phase 2: B\n**Status:** Cancelled",
        "## Backlog\n### Phase 2: B",
        "| Phase | Status |\n|-|-|\n| 2. B | Deferred |",
    ],
)
def test_parked_phases_are_listed_apart(second):
    board = board_of(f"- [ ] Phase 1: A\n\n{second}")
    assert ([p.id for p in board.phases], [(p.id, p.title) for p in board.parked]) == (["1"], [("2", "B")])


@pytest.mark.parametrize(
    "roadmap",
    [
        "- [ ] Phase 2: B (deferred from v1.0)",
        "- [ ] **Phase 2: Pay** - Cards for everyone; vouchers (deferred to v2)",
        "## Backlog\n- An idea\n### Phase 2: B\n**Goal:** [To be planned]",
        "### Phase 2: Deferred Loading",
        "## Backlog\n### Phase 999.1: Idea\n### Phase 2: Appended by GSD",
    ],
)
def test_phases_that_only_look_parked(roadmap):
    assert columns(roadmap) == {"2": "todo"}


def test_evidence_names_each_file_and_line():
    board = board_of("- [ ] Phase 1: A\n\n### Phase 1: A\n" + HALF, folder("01-a", "01-02-PLAN"))
    assert [(item.file, item.line, item.says) for item in board.phases[0].verdict.evidence] == [
        (".planning/ROADMAP.md", 1, "It is not ticked in the checklist"),
        (".planning/ROADMAP.md", 4, "Plan 01-01 is ticked"),
        (".planning/phases/01-a/01-02-PLAN.md", 1, "Plan 01-02 is open"),
    ]
