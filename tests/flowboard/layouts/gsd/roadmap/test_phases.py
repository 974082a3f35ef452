import pytest

from tests.support.boards import board_of, columns, folder, header


def named(roadmap, files=None):
    return [(phase.id, phase.title) for phase in board_of(roadmap, files).phases]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("### Phase 07: Name", ("7", "Name")),
        ("## phase 3.2.1 : Name  ", ("3.2.1", "Name")),
        ("#### Phase 12a.1: Name (INSERTED)", ("12A.1", "Name")),
        ("### Phase ABC-07: Name", ("ABC-7", "Name")),
        ("### [ABC.02] 05: Name", ("5", "Name")),
        ("### [web] Phase P0.3 (hotfix): Name", ("P0.3", "Name")),
        ("### Phase AUTH: Name", ("AUTH", "Name")),
        ("### Phase 2-01: Name", ("2-01", "Name")),
        ("### **Phase 4 — `user_id` lookups** ###", ("4", "user_id lookups")),
        ("### 2. Phase 4 Name", ("4", "Name")),
        ("### Phase 5：名称", ("5", "名称")),
        ("* [ ] Phase 1: Name - what it is for", ("1", "Name")),
        ("1. [ ] **Phase 1:** Name — what it is for", ("1", "Name")),
        ("- [ ] **Phase 1**: Name", ("1", "Name")),
        ("- [ ] **Phase 1: A — B** - what it is for", ("1", "A — B")),
        ("- [x] Phase 1: Name (2/2 plans) — completed 2026-01-01", ("1", "Name")),
        ("- [ ] Phase 1 Name", ("1", "Name")),
        ("- [ ] [Phase 1](#a): Name", ("1", "Name")),
        ("| # | Phase | Requirements |\n|-|-|-|\n| 1 | Name | R-1 |", ("1", "Name")),
        ("| Phase | Status |\n|-|-|\n| 2 — 404 Page | Pending |", ("2", "404 Page")),
        ("- [ ] [Phase 1: Name](#phase-1)", ("1", "Name")),
        ("| # | Phase | Status |\n|-|-|-|\n| 3 | Name | Pending |", ("3", "Name")),
        ("Phase | Plans | Status\n-|-|-\n**Phase 3: Name** | 0/1 | Pending", ("3", "Name")),
        ("| Phase | Phase Name |\n|-|-|\n| 03 | 10-day forecast |", ("3", "10-day forecast")),
        ("<details><summary>Phase 2: Name</summary>\n\nText\n</details>", ("2", "Name")),
    ],
)
def test_ways_to_name_a_phase(line, expected):
    assert named(line) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Phase 9: in prose",
        "- Phase 9: in a plain list",
        "- [ ] Phase 9 tests must pass",
        "<!--\n### Phase 9: Hidden\n-->",
        "<!-- - [ ] Phase 9: Hidden -->",
        "- item\n  ```\n  ### Phase 9: Example\n  ```",
        "~~~\n- [ ] Phase 9: Example\n~~~",
        "### Phase 9+: Ideas",
        "| Phase | Status |\n|-|-|\n| P1 | Pending |\n| OAuth2 | Pending |\n| 3D viewer | Pending |",
        "### Phase 1: A\n**Success Criteria**:\n- [x] Phase 9: its tests still pass",
        "## Phase Details",
        "## Phase Overview: All",
        "## Phases 7-9: Later",
        "### Phase 7 → Phase 9",
        "- [x] Phase 7-9: Earlier work",
        "| Phase | Status |\n|-|-|\n| 7-9 | Complete |\n| 7–9. Earlier | Complete |\n| v1.0 | Complete |",
        "| Risk | Phase |\n|-|-|\n| Rain | Phase 9 |",
        "| Phase | Requirements |\n|-|-|\n| 9 | R-1 |",
    ],
)
def test_text_that_names_no_phase(text):
    assert named(f"### Phase 1: A\n\n## More\n\n{text}") == [("1", "A")]


def test_ids_that_differ_stay_apart_and_in_order():
    roadmap = "".join(f"### Phase {number}: X\n" for number in ("10", "1A", "1.10", "1.2", "01"))
    assert [phase_id for phase_id, _ in named(roadmap)] == ["1", "1.2", "1.10", "1A", "10"]


def test_fields_in_every_spelling():
    (phase,) = board_of(
        """
        ---
        title: "### Phase 9: front matter"
        ---
        ### Phase 1: A
        **Goal:** Wraps over
        two lines
        **Success Criteria** (what must be TRUE):
          1. It opens
             quickly
          2. It saves
        **Requirements**: [AUTH-01, AUTH-02]
        ---
    """.lstrip("\n")
    ).phases
    assert (phase.goal, phase.requirements) == ("Wraps over two lines", ("AUTH-01", "AUTH-02"))
    assert phase.criteria == ("It opens quickly", "It saves")


def test_an_appendix_with_the_same_number_is_no_duplicate():
    board = board_of("## Plan\n### Phase 1: Login\n**Goal**: A\n## Risks\n### Phase 1: What may go wrong ✅")
    assert ([(p.title, p.column) for p in board.phases], board.problems) == ([("Login", "todo")], ())


def test_a_row_that_lacks_its_milestone_cell_is_still_read():
    board = board_of(
        "| Phase | Milestone | Plans | Status | Completed |\n|-|-|-|-|-|\n| 1. A | 2/2 | Complete | x | - |"
    )
    assert (board.phases[0].column, board.phases[0].plans_total) == ("done", 2)
    assert "no Milestone cell" in board.problems[0].message


SHIPPED = "<details>\n<summary>✅ v1.0 First (Phases 1-2) - SHIPPED 2026-01-05</summary>\n{}\n</details>\n\n"
OLD = SHIPPED.format("- [x] Phase 1: Foundation\n- [x] Phase 2: Search")


def placed(roadmap, files=None):
    return [(phase.id, phase.milestone, phase.column) for phase in board_of(roadmap, files).phases]


def test_a_shipped_milestone_is_folded_and_its_phases_are_done():
    board = board_of(SHIPPED.format("### Phase 1: A\n### Phase 2: B") + "## 🚧 v1.1 Second\n### Phase 3: C")
    assert [(p.id, p.shipped, p.column) for p in board.phases] == [
        ("1", True, "done"),
        ("2", True, "done"),
        ("3", False, "todo"),
    ]
    assert ([p.id for p in board.current], board.milestone.label) == (["3"], "v1.1 Second")
    assert board.milestones[0].shipped_on == "2026-01-05"


def test_when_all_have_shipped_the_last_milestone_is_shown():
    board = board_of(OLD + "## ✅ v1.1 Second\n- [x] Phase 3: C")
    assert [phase.id for phase in board.current] == ["3"]


def test_a_roadmap_between_milestones_has_an_empty_board():
    board = board_of("## Milestones\n- ✅ **v1.0 First** — Phases 1-4 (shipped 2026-01-05)")
    assert (board.phases, board.milestone.id) == ((), "v1.0")


def test_a_folded_milestone_need_not_have_shipped():
    assert columns("<details><summary>🚧 v1.0 Complete Rewrite</summary>\n\n- [ ] Phase 1: A\n</details>") == {
        "1": "todo"
    }


def test_a_range_in_the_milestone_list_places_phases():
    roadmap = "- ✅ v1.0 A — Phases 1-2 (shipped)\n- 🚧 v1.1 B — Phase 3\n## All\n"
    roadmap += "### Phase 1.1: X\n### Phase 3: Y\n### Phase 4: Z"
    assert placed(roadmap) == [("1.1", "v1.0", "done"), ("3", "v1.1", "todo"), ("4", "v1.1", "todo")]


def test_a_phase_appended_below_a_shipped_heading_has_not_shipped():
    roadmap = "## ✅ v1.0 First (Phases 1-1)\n### Phase 1: A\n### Phase 2: New"
    assert columns(roadmap) == {"1": "done", "2": "todo"}


def test_a_forgotten_closing_tag_does_not_ship_the_next_milestone():
    roadmap = OLD.replace("</details>", "") + "### 🚧 v1.1 Next\n- [ ] Phase 3: C\n## Details\n### Phase 4: D"
    assert columns(roadmap) == {"1": "done", "2": "done", "3": "todo", "4": "todo"}


@pytest.mark.parametrize(
    "current",
    [
        "## 🚧 v2.0 Second\n- [ ] Phase 1: Foundation\n- [ ] Phase 2: Maps\n## Details\n### Phase 2: Maps\n",
        "## Phases\n- [ ] Phase 1: Foundation\n- [ ] Phase 2: Maps\n### Phase 2: Maps\n",
    ],
)
def test_where_numbering_restarts_the_current_phase_keeps_the_plain_id(current):
    files = folder("02-search", "02-01-PLAN", "02-01-SUMMARY") | {"STATE.md": header(milestone="v2.0")}
    board = board_of(OLD + current + "**Depends on**: Phase 1", files)
    assert [(p.id, p.column, p.plans_total) for p in board.phases] == [
        ("v1.0/1", "done", 0),
        ("v1.0/2", "done", 1),
        ("1", "todo", 0),
        ("2", "todo", 0),
    ]
    assert board.phase("phase-02").waiting_on == ("1",)


def test_a_restart_is_seen_even_where_the_old_phases_are_only_a_range():
    roadmap = "- ✅ v1.0 A — Phases 1-4 (shipped)\n- 🚧 v2.0 B\n## Phases\n- [ ] Phase 1: New"
    assert placed(roadmap) == [("1", "v2.0", "todo")]


def test_a_phase_carried_over_from_a_shipped_milestone_is_open():
    roadmap = SHIPPED.format("- [x] Phase 1: A\n- [ ] Phase 2: Maps — deferred") + "## 🚧 v1.1 B\n- [ ] Phase 2: Maps"
    assert placed(roadmap) == [("1", "v1.0", "done"), ("2", "v1.1", "todo")]


def test_milestones_from_a_table_and_from_a_status_line():
    table = "| Milestone | Phases | Status |\n|-|-|-|\n| v1.0 A | 1-1 | Shipped |\n\n### Phase 1: X\n"
    assert columns(table) == columns("## Milestone 1: A\n**Status:** Shipped\n### Phase 1: X") == {"1": "done"}


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("- Complete **v0.1 A** - Phase 1", "done"),
        ("- ✅ **First (v1.0)** - Phase 1", "done"),
        ("- ✅ **1.0 First** - Phase 1", "done"),
        ("- v1.0 First (Phase 1, shipped 2026-01-02)", "done"),
        ("- 🚧 v1.1 B - Phase 1 (research: done)", "todo"),
        ("- v1.1 B - Phase 1 (follows v1.0, shipped 2026-01-02)", "todo"),
        ("- ✅ v1.0 Part 1 - Phase 0\n- ⏸️ v1.0 Part 2 - Phase 1", "todo"),
        ("## v1.1 B\n**Shipped:** TBD", "todo"),
        ("<details><summary>v1.0 SHIPPED</summary>\n\nSee the archive.</details>", "todo"),
    ],
)
def test_what_says_that_a_milestone_has_shipped(line, column):
    assert columns(f"{line}\n\n### Phase 1: X") == {"1": column}


def test_gsds_stub_below_a_shipped_heading_is_new_work():
    roadmap = "## v1.0 (Shipped)\n### Phase 1: A\n### Phase 2: B\n**Goal:** [To be planned]"
    assert columns(roadmap) == {"1": "done", "2": "todo"}


@pytest.mark.parametrize(
    ("milestones", "path"),
    [
        ("- ✅ v1.0 A - Phases 1-3\n- 🚧 v2.0 B - Phases 1-2", "phases/01-project-setup"),
        ("", "milestones/v1.0-phases/01-billing"),
        ("## Previous Milestones\n- v1.0 A — Phases 1-4", "phases/02-other"),
    ],
)
def test_a_reused_number_inherits_no_old_work(milestones, path):
    files = {f"{path}/01-01-{kind}.md": "" for kind in ("PLAN", "SUMMARY")}
    assert columns(f"{milestones}\n## Phases\n- [ ] Phase 1: Billing", files) == {"1": "todo"}
