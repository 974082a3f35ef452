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


SECOND_MILESTONE = """\
- ✅ **v1.0 Clay** - Phases 1-2 (shipped 2026-01-01)
- 🚧 **v1.2 Glaze** - Phase 3 (in progress)

### Phase 1: Dig
**Requirements**: POT-01, GLZ-02
### Phase 2: Wedge
### Phase 3: Dip
**Requirements**: POT-01
"""
OLD = "## v1 Requirements\n- [x] **POT-01**: Throw a bowl\n\n## v2 Requirements\n- **WEB-01**: Sell online\n\n"
NEW = "\n### Glazes\n- [ ] **POT-01**: Dip a bowl\n- [ ] **GLZ-02**: Log a recipe\n\n"
TABLE = "## Traceability\n| Requirement | Phase | Status |\n|---|---|---|\n"
OF_THIS_MILESTONE = [("POT-01", "Dip a bowl", "planned", ("3",)), ("GLZ-02", "Log a recipe", "unmapped", ())]


def listed(text, roadmap=SECOND_MILESTONE):
    return [(it.id, it.text, it.state, it.phases) for it in board_of(roadmap, {"REQUIREMENTS.md": text}).requirements]


@pytest.mark.parametrize(
    "heading",
    ["## v1.2 Requirements", "## Milestone v1.2: Glaze", "## Requirements (v1.2.0)", "## V1.2 Glaze", "# v1.2 Glaze"],
)
@pytest.mark.parametrize("rows", ["", "| POT-01 | Phase 1 | Complete |\n| GLZ-02 | Phase 2 | Pending |\n"])
def test_requirements_under_the_open_milestone_count_with_their_own_text_state_and_phases(heading, rows):
    assert listed(f"# Requirements\n{OLD}{heading}{NEW}{TABLE}{rows}") == OF_THIS_MILESTONE
    assert listed(f"# Requirements\n{heading}{NEW}{OLD}{TABLE}{rows}") == OF_THIS_MILESTONE


def test_a_file_begun_afresh_names_its_milestone_in_its_title():
    assert listed(f"# Requirements: Kiln v1.2\n## v1 Requirements{NEW}") == OF_THIS_MILESTONE


def test_requirements_written_before_their_roadmap_are_in_no_phase():
    shipped = "## ✅ v1.0 Clay (shipped 2026-01-01)\n### Phase 1: Dig\n**Requirements**: POT-01\n"
    assert [state for _, _, state, _ in listed(f"{OLD}## v1.2 Requirements{NEW}", shipped)] == ["unmapped"] * 2


def test_an_old_requirement_keeps_its_own_phase_when_the_number_is_reused():
    roadmap = "## ✅ v1.0 Clay (shipped 2026-01-01)\n- [x] Phase 1: Dig\n\n## 🚧 v1.2 Glaze\n- [ ] Phase 1: Dip\n"
    text = f"{OLD}## v1.2 Requirements\n- [ ] **GLZ-01**: Mix\n{TABLE}| POT-01 | 1 | Complete |\n| GLZ-01 | 1 | |\n"
    assert [phases for *_, phases in listed(text, roadmap)] == [("v1.0/1",), ("1",)]


def test_the_templates_ideas_for_v2_do_not_count_when_v2_opens():
    assert [name for name, *_ in listed(OLD, "## 🚧 v2.0 Shop\n- [ ] Phase 4: Till\n")] == ["POT-01"]


@pytest.mark.parametrize(
    "entry",
    [
        "- [ ] **GLZ-01\n**: Mix a glaze",
        "- [ ] **GLZ-01**: Mix\n  a glaze\n  - with tin",
        "- [ ] **GLZ-01**:\n  Mix a glaze",
        "- **GLZ-01**: Mix a glaze",
        "1. **GLZ-01** — Mix a glaze",
        "- ⬜ **GLZ-01**: Mix a glaze",
        "- [GLZ-01] Mix a glaze",
        "GLZ-01: Mix a glaze",
        "### GLZ-01\n\nMix a glaze\n**Priority**: high",
        "### GLZ-01: Mix a glaze\nIt takes a day.",
        "| ID | Phase |\n|---|---|\n| GLZ-01: Mix a glaze | |",
    ],
)
def test_an_entry_keeps_its_text_however_it_is_written(entry):
    assert listed(f"{OLD}## v1.2 Requirements\n{entry}\n")[1:] == [("GLZ-01", "Mix a glaze", "unmapped", ())]


def test_an_entry_without_a_box_counts_beside_its_like_and_a_remark_does_not():
    text = "## v1.2 Requirements\n- [x] **GLZ-R01**: Mix\n- **GLZ-R02**: Sieve\n### Decisions\n- **D-01**: No lead\n"
    assert [(name, state) for name, _, state, _ in listed(text)] == [("GLZ-R01", "met"), ("GLZ-R02", "unmapped")]


@pytest.mark.parametrize(
    ("heading", "counts"),
    [
        ("## v1.2.1 additions", True),
        ("## v1.0 leftovers", True),
        ("### Milestone 2 badges", True),
        ("## v1.3 Requirements", False),
        ("## v2 Requirements", False),
        ("## v1.0 leftovers (deferred)", False),
    ],
)
def test_an_open_box_counts_unless_its_heading_is_for_later(heading, counts):
    text = f"## v1.2 Requirements\n- [x] **POT-01**: Dip\n\n{heading}\n- [ ] **NEW-01**: Sieve\n"
    assert ("NEW-01" in [name for name, *_ in listed(text)]) == counts


@pytest.mark.parametrize("line", ["**POT-01**: `kiln fire` heats", "**POT-01:** **kiln fire** heats"])
def test_a_text_that_opens_with_markup_keeps_no_half_of_it(line):
    board = board_of(ROADMAP, {"REQUIREMENTS.md": f"- [ ] {line}\n"})
    assert board.requirements[0].text == "kiln fire heats"
