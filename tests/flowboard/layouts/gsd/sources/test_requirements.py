import pytest

from tests.support.boards import board_of, header

ROADMAP = """\
- [x] Phase 1: Clay
- [ ] Phase 2: Glaze

### Phase 1: Clay
**Requirements**: POT-01..02

### Phase 2: Glaze
**Requirements**: POT-03, POT-99
"""
REQUIREMENTS = """\
## v1 Requirements
- [x] **POT-01**: Weighed
- [ ] **POT-02**: Wedged
- [ ] **POT-03**: Mixed
- [ ] **POT-04**: Dipped
- [ ] **POT-05**: Priced
- [ ] ~~**POT-06**: Gilded~~

## v2 Requirements
- [ ] **SHOP-01**: Sold

## Traceability
| Requirement | Phase | Status |
|---|---|---|
| POT-04 | Phase 02 | Pending |
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
def test_requirements_are_traced_by_roadmap_table_and_plan(encoding, ending):
    files = {
        "REQUIREMENTS.md": REQUIREMENTS.replace("\n", ending).encode(encoding),
        "phases/02-glaze/02-01-PLAN.md": header(requirements="[POT-03]"),
    }
    assert [(it.id, it.text, it.state, it.phases, it.plans) for it in board_of(ROADMAP, files).requirements] == [
        ("POT-01", "Weighed", "met", ("1",), ()),
        ("POT-02", "Wedged", "doing", ("1",), ()),
        ("POT-03", "Mixed", "planned", ("2",), ("02-01",)),
        ("POT-04", "Dipped", "planned", ("2",), ()),
        ("POT-05", "Priced", "unmapped", (), ()),
    ]


def test_the_three_disagreements_are_problems():
    assert [(it.line, it.message) for it in board_of(ROADMAP, {"REQUIREMENTS.md": REQUIREMENTS}).problems] == [
        (7, "Phase 2 names POT-99, which REQUIREMENTS.md does not have"),
        (3, "Phase 1 is Done, but leaves open POT-02"),
        (6, "Requirement POT-05 is in no phase"),
    ]


@pytest.mark.parametrize("content", ["Only prose.", b"\x00\x01\x02\xff" * 9, pytest.param("x" * 1_100_000, id="huge")])
def test_a_file_that_cannot_be_traced_is_a_problem_and_the_board_draws(content):
    board = board_of(ROADMAP, {"REQUIREMENTS.md": content})
    assert ([it.file for it in board.problems], len(board.phases)) == ([".planning/REQUIREMENTS.md"], 2)


def traced(cell, heading="Pots"):
    text = f"## v1 Requirements\n### {heading}\n- [ ] **CUP-01**: Thrown\n\n## Traceability\n"
    return board_of(ROADMAP, {"REQUIREMENTS.md": f"{text}| Requirement | Phase |\n|---|---|\n| CUP-01 | {cell} |\n"})


@pytest.mark.parametrize(
    ("cell", "phases"),
    [("Phases 1-2", "12"), ("1–2", "12"), ("Phases 01-02", "12"), ("02-glaze", "2"), ("01-02", "1"), ("Phase-2", "2")],
)
def test_a_cell_may_name_a_range_a_folder_or_a_plan(cell, phases):
    assert [(it.phases, it.unknown_phases) for it in traced(cell).requirements] == [(tuple(phases), ())]


def test_a_phase_that_the_roadmap_lacks_is_named():
    said = "Requirement CUP-01 is given to phase 9, which is not in the roadmap"
    assert [it.message for it in traced("Phase 9").problems if "CUP" in it.message] == [said]


@pytest.mark.parametrize(
    ("heading", "count"),
    [("Watch Later", 1), ("Backlog Grooming", 1), ("Deferred Loading", 1), ("Later", 0), ("Cups (deferred)", 0)],
)
def test_only_a_heading_about_future_work_sets_requirements_aside(heading, count):
    assert len(traced("", heading).requirements) == count


@pytest.mark.parametrize(("heading", "count"), [("✅ v1.0 Pots (shipped 2026-03-05)", 1), ("🚧 v1.0 Pots", 3)])
def test_requirements_that_await_their_roadmap_make_one_problem(heading, count):
    listed = "".join(f"- [ ] **LID-0{n}**: A lid\n" for n in (1, 2, 3))
    board = board_of(f"## {heading}\n\n- [x] Phase 1: Clay\n", {"REQUIREMENTS.md": listed})
    assert [requirement.state for requirement in board.requirements] == ["unmapped"] * 3
    assert sum("in no phase" in problem.message for problem in board.problems) == count
