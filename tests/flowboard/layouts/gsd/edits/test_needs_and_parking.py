"""Changing what a phase needs, setting it aside and bringing it back."""

import pytest

from flowboard.edit.card_operations import Needs, Park, Remove, Unpark
from flowboard.edit.operations import Repair
from flowboard.errors import MoveRefused, StickiesError
from tests.support.boards import board_of, bytes_after, files_of, folder, header, rehearsed

OTHERS = "".join(f"### Phase {number}: Part {number}\n\n" for number in range(1, 5))
LAST = "\n### Phase 9: Last\n"


def after(roadmap, operation, files=None):
    return bytes_after("gsd", files_of(roadmap, files), operation).decode()


@pytest.mark.parametrize(
    ("field", "change", "expected"),
    [
        ("Nothing (first phase)", "+2", "Phase 2"),
        ("None (uses the old kiln)", "+2", "Phase 2 (uses the old kiln)"),
        ("Phases 1-3", "+4", "Phase 1, Phase 2, Phase 3, Phase 4"),
        ("Phases 1–3", "-2", "Phase 1, Phase 3"),
        ("Phase 1 (clay) and Phase 3 (kiln).", "+2", "Phase 1 (clay), Phase 2, Phase 3 (kiln)."),
        ("Phase 1 (clay), Phase 3 (kiln)", "-1", "Phase 3 (kiln)"),
        ("Phase 1 (in parallel with Phase 2)", "+2", "Phase 1, Phase 2"),
        ("Phase 1 — for the clay", "+2", "Phase 2, Phase 1 — for the clay"),
        ("Phase 1 — for the clay", "-1", "Nothing"),
        ("All previous phases", "-2", "Phase 1, Phase 3, Phase 4"),
        ("A dry day", "+2", "A dry day; Phase 2"),
        ("Phase 1 and the vendor contract", "-1", "the vendor contract"),
        ("Phase 1 and the vendor contract", "+2", "Phase 1, Phase 2 and the vendor contract"),
        ("Phase 1 (and the vendor contract)", "-1", "the vendor contract"),
        ("Phase 1 complete, a permit (signed, sealed)", "-1", "a permit (signed, sealed)"),
        ("Phase 1, Phase 2 + a permit", "-2", "Phase 1 + a permit"),
        ("A permit and Phase 1", "-1", "A permit"),
        ("Phase 1, a permit, Phases 2-3", "-2", "Phase 1, a permit, Phase 3"),
        ("Clay (Phase 1), a permit, Kiln (Phase 2)", "-1", "a permit, Kiln (Phase 2)"),
        ("Phase 1 — for the clay and the sand. Legal must sign.", "-1", "Legal must sign."),
        ("Phase 1, a permit; parallel with Phase 2", "+2", "Phase 1, Phase 2, a permit"),
        ("Phase 1.", "-1", "Nothing."),
        ("All previous phases and a permit", "-2", "Phase 1, Phase 3, Phase 4; a permit"),
        ("Nothing (but legal must sign off first)", "+2", "Phase 2 (but legal must sign off first)"),
        ("Nothing (first phase of v2; needs 30 bricks)", "+2", "Phase 2 (needs 30 bricks)"),
        ("Nothing in this milestone (independent)", "+2", "Phase 2"),
        ("None — can start at once", "+2", "Phase 2"),
        ("None. Legal must sign.", "+2", "Phase 2; Legal must sign."),
        ("Nothing but a permit", "+2", "Phase 2; a permit"),
        ("Phase 1, Phase 8", "-8", "Phase 1"),
        ("Phase 1 (a long aside\nthat is wrapped), Phase 2", "-1", "Phase 2"),
        ("Phase 1 | **Plans**: TBD", "+2", "Phase 1, Phase 2 | **Plans**: TBD"),
    ],
)
def test_needs_are_listed_as_gsd_reads_them_with_the_asides_that_stay_true(field, change, expected):
    start = f"{OTHERS}### Phase 5: Kiln\n**Depends on**: "
    assert after(f"{start}{field}\n", Needs("5", (change[1:],), change[0] == "-")) == f"{start}{expected}\n"


@pytest.mark.parametrize(
    ("before", "change", "expected"),
    [
        ("**Goal:** Fire\n**Plans:** TBD\n", "+2", "**Goal:** Fire\n**Depends on:** Phase 2\n**Plans:** TBD\n"),
        ("**Goal:** Fire\n\n- Phase 3 bricks\n", "+2", "**Depends on:** Phase 2\n**Goal:** Fire\n\n- Phase 3 bricks\n"),
        ("\n- Bricks\n", "+2", "\n- Bricks\n\n**Depends on**: Phase 2\n"),
        ("**Depends on:**\n- All previous\n- Sand\n", "-2", "**Depends on:**\n- Phase 1, Phase 3, Phase 4\n- Sand\n"),
        ("**Depends on:**\n", "+2", "**Depends on:** Phase 2\n"),
        ("**Depends on:**\n- Phase 1 (clay)\n- Phase 2\n", "-1", "**Depends on:**\n- Phase 2\n"),
    ],
)
def test_the_field_is_found_or_written_where_it_reads_back(before, change, expected):
    start = f"{OTHERS}### Phase 5: Kiln\n"
    assert after(start + before, Needs("5", (change[1:],), change[0] == "-")) == start + expected


def test_needs_without_a_section_go_in_the_cell_under_the_line_or_in_a_new_section():
    table = "| Phase | Depends on | Status |\n|-|-|-|\n| 1. A | - | - |\n| 2. B | 1 | - |\n"
    assert after(f"{table}| 3. C | 1 | - |\n", Needs("3", ("2",))) == f"{table}| 3. C | 1, 2 | - |\n"
    bare = "| Phase | Status |\n|-|-|\n| 1. A | - |\n| 2. B | - |\n"
    assert after(bare, Needs("2", ("1",))) == f"{bare}\n## Phase Details\n\n### Phase 2: B\n\n**Depends on**: Phase 1\n"
    items = "- [ ] Phase 1: A\n- [ ] Phase 2: B\n"
    assert after(items, Needs("2", ("1",))) == f"{items}  **Depends on**: Phase 1\n"


def test_a_number_in_an_aside_that_gsd_waits_for_is_warned_of():
    roadmap = f"{OTHERS}### Phase 5: Kiln\n**Depends on**: Phase 1 (in parallel with Phase 3)\n"
    [warning] = rehearsed("gsd", files_of(roadmap), Needs("5", ("2",))).written.warnings
    assert "waits for 3" in warning
    assert not rehearsed("gsd", files_of(roadmap), Needs("5", ("1",), remove=True)).written.warnings


@pytest.mark.parametrize(
    ("before", "parked"),
    [
        ("- [ ] **Phase 1: Clay** - Dig\n", "- [x] ~~**Phase 1: Clay**~~ (DEFERRED: too wet) - Dig\n"),
        ("- [ ] **Phase 1**: Clay (in progress)\n", "- [x] ~~**Phase 1**: Clay~~ (DEFERRED: too wet) (in progress)\n"),
        (
            "### 🚧 Phase 1: Clay (INSERTED)\n**Status:** Planned\n",
            "### 🚧 ~~Phase 1: Clay~~ (DEFERRED: too wet) (INSERTED)\n**Status:** Deferred (was: Planned)\n",
        ),
        (
            "| Phase | Name | Status      |\n|-|-|-|\n| 1 | Clay | Not started |\n",
            "| Phase | Name | Status      |\n|-|-|-|\n| ~~1~~ | Clay | Deferred: too wet |\n",
        ),
    ],
)
def test_a_parked_phase_is_struck_with_its_reason_and_comes_back_to_the_byte(before, parked):
    assert after(before + LAST, Park("1", reason="too wet")) == parked + LAST
    assert board_of(parked + LAST).parked[0].reason == "deferred: too wet"
    assert after(parked + LAST, Unpark("1")) == before + LAST


@pytest.mark.parametrize(
    "reason",
    [
        "merged into Phase 9",
        "no money (yet) | **really** <!-- x",
        "done",
        "1) not (yet)",
        "soon (really)",
        "see [7] first",
    ],
)
def test_any_reason_is_only_a_reason(reason):
    roadmap = f"- [ ] Phase 1: Clay\n\n### Phase 1: Clay\n{LAST}**Depends on**: Phase 1\n"
    result = rehearsed("gsd", files_of(roadmap), Park("1", cancelled=True, reason=reason))
    assert result.board.parked[0].reason.endswith(reason.lower())
    assert after(result.changes[0].after, Unpark("1")) == roadmap


def test_a_parked_phase_is_not_repaired_and_its_plans_hold_nothing_up():
    roadmap = f"- [ ] Phase 1: Clay\n\n### Phase 1: Clay\n- [ ] 01-01-PLAN.md\n{LAST}"
    files = folder("01-clay", "01-01-PLAN", "01-01-SUMMARY", "01-02-PLAN")
    files["phases/09-last/09-02-PLAN.md"] = header(depends_on='["01-02"]')
    result = rehearsed("gsd", files_of(after(roadmap, Park("1"), files), files), Repair())
    assert (result.changes, result.board.problems, result.board.phase("9").blocked) == ((), (), False)


@pytest.mark.parametrize(
    ("parked", "expected"),
    [
        ("- [ ] **Phase 1: Clay (DEFERRED)** - Dig ~~it~~\n", "- [ ] **Phase 1: Clay** - Dig ~~it~~\n"),
        ("- [x] ~~Phase 1: Clay~~ — cancelled\n", "- [ ] Phase 1: Clay\n"),
        ("### Phase 1: ~~Clay~~\n", "### Phase 1: Clay\n"),
        ("### Phase 1: Clay — Deferred to v2\n", "### Phase 1: Clay\n"),
        ("### [DEFERRED] Phase 1: Clay\n", "### Phase 1: Clay\n"),
        ("### Phase 1: Clay\n**Status**: Deferred until May\n", "### Phase 1: Clay\n**Status**: Not started\n"),
        ("- [x] Phase 1: Clay → merged into Phase 9\n", "- [ ] Phase 1: Clay\n"),
        (
            "| Phase | Status |\n|-|-|\n| ~~1. Clay~~ | Dropped |\n| 2. Kiln | Pending |\n",
            "| Phase | Status |\n|-|-|\n| 1. Clay | Pending |\n| 2. Kiln | Pending |\n",
        ),
    ],
)
def test_what_a_person_parked_by_hand_comes_back(parked, expected):
    waiting = f"{LAST}\n### Phase 10: Shop\n**Depends on**: Phase 1\n"
    assert after(parked + waiting, Unpark("1")) == expected + waiting


def test_a_phase_under_a_heading_that_parks_it_is_carried_back():
    items, first = "## Phases\n\n- [ ] Phase 1: Clay\n", "\n### Phase 1: Clay\n"
    section, shelf = "\n### Phase 2: Kiln\n**Goal**: Fire\n", "\n## Deferred\n"
    expected = f"{items}- [ ] Phase 2: Kiln\n{first}{section}{shelf}"
    assert after(items + first + shelf + section.replace("Kiln", "Kiln (deferred)"), Unpark("2")) == expected


def test_a_backlog_phase_is_left_to_gsd_to_promote():
    with pytest.raises(MoveRefused, match="/gsd-review-backlog"):
        after(f"{LAST}\n### Phase 999.1: Mugs\n", Unpark("999.1"))


def test_a_backlog_phase_is_not_said_to_come_back_by_a_command_that_refuses_it():
    board = board_of(f"{LAST}\n### Phase 10: Lids (DEFERRED)\n\n### Phase 999.1: Mugs\n")
    with pytest.raises(StickiesError, match="card unpark 10"):
        board.phase("10")
    with pytest.raises(StickiesError, match=r"edit .*ROADMAP.md:6"):
        board.phase("999.1")


@pytest.mark.parametrize("above", ["", "**Depends on**: Nothing\n\n"])
@pytest.mark.parametrize("field", ["Phase 2", "Phases 1-2", "Plan 02-01"])
def test_a_phase_that_a_parked_one_needs_is_not_removed(field, above):
    others = (OTHERS + above).replace("Part 2\n", "Part 2\n- [ ] 02-01-PLAN.md\n")
    roadmap = after(f"{others}### Phase 5: Kiln\n**Depends on**: {field}\n", Park("5"))
    for plan in (roadmap, after(roadmap, Park("2"))):
        with pytest.raises(MoveRefused, match="needed by 5 Kiln, which is parked"):
            after(plan, Remove("2"))
    assert "Part 3" not in after(roadmap, Remove("3"))
