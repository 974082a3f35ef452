import pytest

from tests.support.boards import board_of, folder, header


def fraction(section="", files=None):
    (phase,) = board_of(f"### Phase 3: A\n{section}", files).phases
    return phase.plans_done, phase.plans_total


@pytest.mark.parametrize(
    ("plan", "summary"),
    [
        ("03-01-PLAN", "03-01-SUMMARY"),
        ("03-01-slug-PLAN", "03-01-SUMMARY"),
        ("03-01-slug-PLAN", "03-01-slug-SUMMARY"),
        ("PLAN", "SUMMARY"),
        ("03-PLAN", "03-SUMMARY"),
        ("01-PLAN", "01-PLAN-SUMMARY"),
        ("3-PLAN-01-slug", "03-01-SUMMARY"),
        ("plans/PLAN-01-slug", "plans/SUMMARY-01-slug"),
        ("03-GAP-01-PLAN", "03-GAP-01-SUMMARY"),
        ("03-PLAN-schema", "03-SUMMARY-schema"),
        ("03-01-PLAN-schema", "03-01-SUMMARY"),
        ("01-schema-PLAN", "01-SUMMARY"),
        ("03-01-PLAN", "03-a-01-SUMMARY"),
        ("03-a-01-PLAN", "03-a-01-SUMMARY"),
        ("03-PLAN-01", "03-PLAN-01-SUMMARY"),
        ("03-01-plan", "03-01-summary"),
    ],
)
def test_plan_files_pair_with_their_summaries(plan, summary):
    assert fraction(files=folder("03-a", plan)) == (0, 1)
    assert fraction(files=folder("03-a", plan, summary)) == (1, 1)


def test_files_that_are_not_plans():
    names = ("03-01-PLAN-REVIEW", "03-01-PLAN-OUTLINE", "03-01-PLAN.pre-bounce", "03-FLOORPLAN", "03-PLAN-CHECK")
    assert fraction(files=folder("03-a", *names)) == (0, 0)


@pytest.mark.parametrize("name", ["03-a", "3-a", "OWL-03-a", "ABC.02-03-a", "03-10-day-forecast", "phase-3", "03"])
def test_folder_names(name):
    assert fraction(files=folder(name, "03-01-PLAN")) == (0, 1)


@pytest.mark.parametrize("name", ["03.1-a", "30-a", "03A-a"])
def test_folders_of_other_phases(name):
    assert fraction(files=folder(name, "03-01-PLAN")) == (0, 0)


@pytest.mark.parametrize(
    "row",
    [
        "- [x] 03-01: Text",
        "  * [X] **03-01-PLAN.md** — Text",
        "- [x] [03-01-PLAN.md](phases/03-a/03-01-PLAN.md) - Text",
        "- [x] `03-01` [Wave 1] Text",
        "- [x] Plan 1: Text",
        "- ✅ 03-01: Text",
        "- [x] Wave 1: `phases/03-a/03-01-PLAN.md` — Text",
        "Plans:\n- [x] 3.1: Text",
        "| Plan | Goal | Status |\n|-|-|-|\n| 03-01 | Text | Done |",
    ],
)
def test_a_row_and_its_file_are_one_plan(row):
    (phase,) = board_of(f"### Phase 3: A\n{row}", folder("03-a", "03-01-PLAN")).phases
    assert [(plan.id, plan.title, plan.done) for plan in phase.plans] == [("03-01", "Text", True)]


def test_placeholders_and_tasks_are_not_plans():
    assert fraction("Plans:\n- [ ] TBD (run /gsd:plan-phase 3)\n- [ ] 03-01: TBD\n\n**Tasks:**\n- [x] Write it") == (
        0,
        0,
    )


def test_boxes_below_a_plans_label_are_plans():
    assert fraction("**Plans:**\n- [x] Schema\n- [ ] Screens") == (1, 2)


def test_a_blocked_summary_is_not_done_even_if_ticked():
    files = folder("03-a", "03-01-PLAN") | {"phases/03-a/03-01-SUMMARY.md": header(status="blocked # no key")}
    assert fraction("- [x] 03-01: A", files) == (0, 1)


def test_superseded_plans_leave_the_count():
    files = folder("03-a", "03-01-PLAN", "03-02-PLAN.superseded")
    assert fraction("- [ ] 03-02: Old\n- [ ] ~~03-03: Older~~", files) == (0, 1)


def test_summaries_count_by_themselves_only_without_plan_files():
    assert fraction(files=folder("03-a", "03-01-SUMMARY", "03-02-SUMMARY", "03-SUMMARY")) == (2, 2)
    assert fraction("**Plans**: 3 plans", folder("03-a", "03-01-SUMMARY")) == (1, 3)
    assert fraction("**Plans**: 3 plans", folder("03-a", "SUMMARY")) == (1, 1)
    assert fraction(files=folder("03-a", "03-01-PLAN", "03-02-SUMMARY", "03-SUMMARY")) == (0, 1)


def test_rows_pasted_under_the_wrong_phase_go_to_their_own():
    board = board_of("### Phase 1: A\n- [x] 02-01-PLAN.md — X\n### Phase 2: B")
    assert [(phase.column, phase.plans_total) for phase in board.phases] == [("todo", 0), ("done", 1)]
    assert "listed under phase 1" in board.problems[0].message


def test_rows_nested_in_a_checklist():
    board = board_of("- [ ] Phase 1: A\n  - [x] 01-01: X\n  - [ ] 01-02: Y\n- [ ] Phase 2: B")
    assert [phase.column for phase in board.phases] == ["doing", "todo"]


def test_a_shipped_phase_finds_its_archived_plans():
    files = {f"milestones/v1.0-phases/01-a/01-01-{kind}.md": "" for kind in ("PLAN", "SUMMARY")}
    assert board_of("## v1.0 (shipped)\n- [x] Phase 1: Other words", files).phases[0].plans_done == 1


def test_waves_from_the_roadmap_order_the_plans():
    rows = (
        "**Wave 1**\n- [x] 03-01: A\n- [ ] 03-02: B\n\n**Wave 2** *(after 1)*\n- [ ] 03-03: C\n- [ ] 03-04: D [Wave 3]"
    )
    (phase,) = board_of(f"### Phase 3: A\n{rows}").phases
    assert [(plan.wave, plan.waiting_on) for plan in phase.plans] == [
        (1, ()),
        (1, ()),
        (2, ("03-02",)),
        (3, ("03-03",)),
    ]
    assert phase.wave == 1


def test_dependencies_overrule_a_wave_that_is_too_early():
    files = {
        "phases/03-a/03-01-PLAN.md": header(wave=1),
        "phases/03-a/03-02-PLAN.md": header(wave=1, depends_on="03-01"),
    }
    board = board_of("### Phase 3: A", files)
    assert [plan.wave for plan in board.phases[0].plans] == [1, 2]
    assert [(problem.line, "wave 2" in problem.message) for problem in board.problems] == [(2, True)]


@pytest.mark.parametrize(
    "written",
    [
        "03-01",
        '["03-01"]',
        "[1]",
        "01",
        "[03-01-slug]",
        "[03-a-01]",
        "[03-a/01]",
        "[03-01-PLAN.md]",
        "\n  - 3-1 # first",
    ],
)
def test_spellings_of_a_plan_dependency(written):
    files = folder("03-a", "03-01-slug-PLAN") | {"phases/03-a/03-02-PLAN.md": header(bad="a: b: [", depends_on=written)}
    board = board_of("### Phase 3: A", files)
    assert (board.phases[0].plans[1].waiting_on, board.problems) == (("03-01",), ())
    assert not board.phases[0].blocked


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (header(depends_on="[03-01"), "not valid YAML"),
        (header(wave="soon"), "not a number"),
        (header(depends_on="[03-09]"), "not a plan"),
        (header(depends_on="[03-01]"), "depend on one another"),
        (header(depends_on="[" * 3000), "not valid YAML"),
        ("---\nwave: 1\n", "never closed"),
        (bytes(range(256)), "not text"),
    ],
)
def test_a_broken_plan_is_a_problem_and_the_board_still_draws(content, said):
    board = board_of("### Phase 3: A", {"phases/03-a/03-01-PLAN.md": content})
    assert board.phases[0].plans_total == 1
    assert [(p.file, said in p.message) for p in board.problems] == [(".planning/phases/03-a/03-01-PLAN.md", True)]


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        ("- [x] 03-01: TBD (schema)\n- [ ] 03-02: TBD (screens)", (1, 2)),
        ("- [x] 03-01: Schema\n- [ ] 03-02: TBD", (1, 2)),
        ("- [x] 03-01: Schema\n- [ ] 03-02: OBSOLETE. Folded in\n- [ ] 03-03: Obsolete files go", (1, 2)),
        ("**Plans:** 2/2 plans complete\n- 03-01: Schema\n- 03-02: Screens", (2, 2)),
        ("- 03-01-PLAN.md — Schema ✅\n- 03-02-PLAN.md — Screens", (1, 2)),
        ("- [x] 03-01: Schema\n- [ ] 03-02: Login; vouchers (deferred to v2)", (1, 2)),
        ("Plans:\n- [ ] Schema\n  - [x] A task\n- [ ] Screens", (0, 2)),
        ("**Plans**: TBD\n\n- [x] Pick a database", (0, 0)),
    ],
)
def test_rows_that_say_less_than_usual(section, expected):
    assert fraction(section) == expected


def test_plans_that_are_counted_but_not_yet_written():
    assert fraction("**Plans**: 1/3 plans executed", folder("03-a", "03-01-PLAN", "03-01-SUMMARY")) == (1, 3)


def test_a_summary_of_research_is_no_plan():
    assert fraction(files=folder("03-a", "03-RESEARCH-SUMMARY")) == (0, 0)
