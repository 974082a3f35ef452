"""What stands beside a title, a name or a plan, and is none."""

import pytest

from flowboard.identity.matching import matches
from flowboard.identity.sketches import Item, Sketch, sketch_of
from flowboard.identity.titles import name_of
from sticky_links.pinned import pinned_cards
from sticky_links.pins import Pin, checksum
from tests.support.archives import life
from tests.support.boards import board_of

LINES = [
    "### Phase 1: {}",
    "- [ ] Phase 1: {}",
    "- [ ] **Phase 1: {}** - text",
    "| Phase | Status |\n|-|-|\n| 1. {} | Planned |",
]


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(
    "written",
    [
        *(f"Sieve {mark}" for mark in ("_(INSERTED)_", "*(INSERTED)*", "`[INSERTED]`", "(_inserted_)", "(inserted)")),
        *("_(INSERTED)_ Sieve", "Sieve _(done)_", "Sieve ***(DONE)***", "Sieve <a id='sieve'></a>", "***Sieve***"),
    ],
)
def test_a_title_keeps_no_markup_of_what_was_cut_off(line, written):
    assert board_of(line.format(written)).phases[0].title == "Sieve"


@pytest.mark.parametrize(
    "line",
    [
        "### _Phase 1: Sieve_",
        "- [ ] *Phase 1: Sieve* - text",
        "- [ ] **_Phase 1: Sieve_**",
        "- [ ] Phase 1: Sieve _(2/2 plans)_",
        "### Phase 1 _(INSERTED)_: Sieve",
        "### Phase 1: Sieve — INSERTED",
        "### Phase 1: Sieve, ✅",
    ],
)
def test_nor_of_what_surrounds_it(line):
    assert board_of(line).phases[0].title == "Sieve"


@pytest.mark.parametrize("title", ["Match kiln_*", "Glob *", "Drop <br> tags", "Rows inserted twice", "Private _state"])
def test_signs_of_the_title_itself_stay(title):
    assert board_of(f"### Phase 1: {title}").phases[0].title == title


@pytest.mark.parametrize("line", ["- [x] Phase 2–5 — Pots", "| Phase | Status |\n|-|-|\n| 2–5 — Pots | Done |"])
def test_the_end_of_a_range_is_no_title(line):
    assert [phase.title for phase in board_of(f"{line}\n\n### Phase 6: Till").phases] == ["Till"]


@pytest.mark.parametrize(
    ("written", "slug"),
    [
        ("Sieve _(INSERTED)_", "sieve"),
        ("Sieve — INSERTED", "sieve-inserted"),
        ("Sieve all the clay for the winter — INSERTED", "sieve-all-the-clay-for-the-winter-inserted"),
        ("Sieve <a id='second-step'></a>", "sieve-a-id-second-step-a"),
    ],
)
@pytest.mark.parametrize(("inserted", "number"), [("", "2"), ("### Phase 2: Wash\n", "3")])
def test_a_pin_on_a_title_with_its_leftovers_still_holds(written, slug, inserted, number):
    board = board_of(f"### Phase 1: Dig\n{inserted}### Phase {number}: {written}\n### Phase 4: Dry")
    pin = Pin("2", "", checksum(slug), checksum("dry"), slug[:22])
    assert [card.id for card in pinned_cards(board, pin)] == [number]


@pytest.mark.parametrize("stored", ["Sieve __", "Sieve *", "Sieve — INSERTED", "Sieve <a id='x'></a>", "Sieve <sub>"])
def test_an_anchor_on_such_a_title_follows_its_phase_to_another_number(stored):
    before = Sketch((Item("2", stored, name_of(stored), "todo", "2"),), is_numbered=True)
    assert matches(before, sketch_of(board_of("### Phase 2: Wash\n### Phase 3: Sieve"))).sure == {1: 0}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("## v1.2 phases", ""),
        ("## v1.2 Phase Details", ""),
        ("## v1.2 Progress", ""),
        ("## v1.2 Phases (in progress)", ""),
        ("## v1.2 Phases (3-4)", ""),
        ("## v1.2 Phase Details (archived)", ""),
        ("## v1.2 Roadmap - Shipped 2026-01-02", ""),
        ("## v1.2 Phases 3-4", ""),
        ("## v1.2 Phases (Winter firing)", "Winter firing"),
        ("## v1.2 Roadmap: Winter firing", "Winter firing"),
        ("## v1.2 Roadmap Archive - Winter firing", "Winter firing"),
        ("## v1.2 Winter firing Phase Details", "Winter firing"),
        ("## 📋 v1.2 — Not yet scoped", ""),
        ("## v1.2 Moon Phases", "Moon Phases"),
        ("## v1.2 Archive Search", "Archive Search"),
        ("## v1.2 Archive (Phases 3-4)", "Archive"),
    ],
)
def test_a_caption_is_no_name_of_a_milestone(line, name):
    assert [milestone.name for milestone in board_of(f"{line}\n\n### Phase 3: Clay").milestones] == [name]


def test_the_name_comes_from_the_line_that_has_one():
    files = {
        "ROADMAP.md": "## v1.1 Phases\n\n### Phase 3: Clay\n\n## Milestones\n\n- ✅ v1.0 (shipped)\n- 🚧 v1.1 Winter\n",
        "milestones/v1.0-ROADMAP.md": "# v1.0 Roadmap Archive - Summer\n\n### Phase 1: Dig\n",
    }
    assert [milestone.name for milestone in life(files).whole.milestones] == ["Summer", "Winter"]


@pytest.mark.parametrize("label", ["**Success Criteria** (what must be TRUE):", "**Deliverables**:"])
@pytest.mark.parametrize(
    "item",
    [
        "1. `lib/firing-plan.py` lists each shelf",
        "- [ ] `docs/test-plan.md` covers each shelf",
        "- test-plan.md: one page",
        "- [x] `api/firing-plan/route.ts` answers",
        "- [ ] migrations/0001-01-shelves.sql runs",
        "- [ ] docs/PLAN.md is current",
    ],
)
def test_a_file_of_the_product_is_no_plan(label, item):
    (phase,) = board_of(f"### Phase 1: Clay\n\n{label}\n{item}\n\n**Plans**: TBD\n").phases
    assert (phase.plans_total, len(phase.criteria)) == (0, int("Criteria" in label))


def test_among_criteria_a_sentence_about_a_plan_is_none_but_a_row_is():
    items = "1. `01-09-PLAN.md` is approved\n2. Plan 8 shows its price\n\n- [ ] 01-01-PLAN.md — dig\n- [ ] 01-02 Dry"
    (phase,) = board_of(f"### Phase 1: Clay\n\n**Success Criteria**:\n{items}").phases
    assert ([plan.id for plan in phase.plans], len(phase.criteria)) == (["01-01", "01-02"], 2)
