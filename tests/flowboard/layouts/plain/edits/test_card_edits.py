"""Renaming, linking, parking, ordering and removing a card of a plain roadmap."""

import pytest

from flowboard.edit.card_operations import Needs, Order, Park, Remove, Rename, Unpark
from flowboard.errors import StickiesError
from tests.support.boards import edited, in_memory, plain_board, rehearsed

TABLE = "| Feature | Status | Depends on |\n|-|-|-|\n| Clay | Done | — |\n| Kiln | Planned | — |\n"
PHASES = (
    "## Phase 1: Clay\n\n**Status:** Done\n\n## Phase 2: Kiln\n\n**Status:** Planned\n\n## Phase 3: Shop\n\nSell.\n"
)


@pytest.mark.parametrize(
    ("before", "card", "title", "after"),
    [
        ("- [x] Clay — red (#12)\n", "clay", "Stoneware", "- [x] Stoneware — red (#12)\n"),
        ("- [ ] **Kiln**: gas\n", "kiln", "Big oven", "- [ ] **Big oven**: gas\n"),
        ("- [ ] [Kiln](k.md)\n", "kiln", "Oven", "- [ ] [Oven](k.md)\n"),
        (
            "- [ ] Add [gas](g.md) `--fast` pipe\n",
            "add-gas",
            "Add gas --fast tap",
            "- [ ] Add [gas](g.md) `--fast` tap\n",
        ),
        ("- [ ] `kiln` docs\n", "kiln", "Manual", "- [ ] Manual\n"),
        ("- [ ] Build the very big kiln behind the\n  old shed — gas\n", "build", "Oven", "- [ ] Oven — gas\n"),
        ("## 🔥 M1 — Kiln (done)\n## M2\n", "M1", "Oven", "## 🔥 M1 — Oven (done)\n## M2\n"),
        ("## v1.0\n## v2.0\n", "v2.0", "Oven", "## v1.0\n## v2.0 — Oven\n"),
        (TABLE, "kiln", "A | B", TABLE.replace("Kiln", "A \\| B")),
        ("- [ ] Kiln (deferred)\n- [ ] Clay\n", "kiln", "Oven", "- [ ] Oven (deferred)\n- [ ] Clay\n"),
        (
            "- [ ] Kiln\n- [ ] Shop (depends on Clay, kiln)\n- [ ] Clay\n  - [ ] Dry (needs: Kiln)\n",
            "kiln",
            "Big oven",
            "- [ ] Big oven\n- [ ] Shop (depends on Clay, Big oven)\n- [ ] Clay\n  - [ ] Dry (needs: Big oven)\n",
        ),
        (
            "See [it](#m1-kiln).\n\n| M1 Kiln | Done |\n\n## M1 Kiln\n\n## M2 Shop\n\nDepends on: M1\n",
            "M1",
            "Oven",
            "See [it](#m1-oven).\n\n| M1 Kiln | Done |\n\n## M1 Oven\n\n## M2 Shop\n\nDepends on: M1\n",
        ),
        (
            "- [ ] Phase 1: Kiln\n- [ ] Phase 2: Shop\n\n## Phase 1: Kiln\n\n## Phase 2: Shop\n",
            "1",
            "Oven",
            "- [ ] Phase 1: Oven\n- [ ] Phase 2: Shop\n\n## Phase 1: Oven\n\n## Phase 2: Shop\n",
        ),
    ],
)
def test_rename(before, card, title, after):
    assert edited(before, Rename(card, title)) == after


def test_a_title_that_was_cut_from_a_sentence_keeps_the_sentence():
    sentence = "Build " + "a very large and lasting kiln " * 5 + "now"
    assert edited(f"- [ ] {sentence}\n", Rename("build", "Oven")) == f"- [ ] Oven — {sentence}\n"


def test_a_link_that_goes_with_the_old_title_is_named():
    files = in_memory("", {"ROADMAP.md": "- [ ] Add [gas](g.md) pipe\n"})
    assert rehearsed("plain", files, Rename("add", "Oven")).written.warnings == (
        "A link went with the old words: g.md",
    )


@pytest.mark.parametrize(
    ("before", "card", "others", "old", "new"),
    [
        ("- [ ] Clay\n- [ ] Kiln.\n", "kiln", ("clay",), "Kiln", "Kiln (depends on Clay)"),
        ("- [ ] Clay, sand and grog\n- [ ] Kiln\n", "kiln", ("clay",), "Kiln", "Kiln (depends on clay-sand)"),
        ("- [ ] A1\n- [ ] Clay\n- [ ] Kiln (needs: A1)\n", "kiln", ("clay",), "A1)", "A1, Clay)"),
        ("- [ ] Копать глину\n- [ ] Топить печь\n", "топить", ("копать",), "печь", "печь (зависит от: Копать глину)"),
        (PHASES, "3", ("1", "2"), "Sell.", "**Depends on:** Phase 1, Phase 2\n\nSell."),
        (PHASES, "2", ("1",), "Planned\n", "Planned\n\n**Depends on:** Phase 1\n"),
        (TABLE, "kiln", ("clay",), "Planned | —", "Planned | Clay"),
        (
            "| Feature | Status |\n|-|-|\n| Clay | Done |\n| Kiln | Todo |\n",
            "kiln",
            ("clay",),
            "Kiln",
            "Kiln (depends on Clay)",
        ),
        (
            "## M1\n\nDepends on: none\n\n## M2\n\nDepends on: none\n",
            "M1",
            ("M2",),
            "M1\n\nDepends on: none",
            "M1\n\nDepends on: M2",
        ),
        ("## M1\n## M2\n## M3\nDepends on:\n- M1\n", "M3", ("M2",), "- M1\n", "- M1\n- M2\n"),
    ],
)
def test_a_need_is_added_and_dropped_again(before, card, others, old, new):
    after = edited(before, Needs(card, others))
    assert after == before.replace(old, new)
    assert edited(after, Needs(card, others, remove=True)) == before


@pytest.mark.parametrize(
    ("field", "after"),
    [
        ("Phases 1-3", "Phase 1, Phase 3"),
        ("Phases 1 and 2", "Phase 1"),
        ("Phase 1 (clay, sand), Phase 2 (fire), a dry summer", "Phase 1 (clay, sand), a dry summer"),
        ("all previous phases", "Phase 1, Phase 3"),
    ],
)
def test_dropping_one_need_keeps_the_others(field, after):
    before = f"## Phase 1: A\n## Phase 2: B\n## Phase 3: C\n## Phase 4: D\nDepends on: {field}\n"
    assert edited(before, Needs("4", ("2",), remove=True)) == before.replace(field, after)


CHAIN = "- [ ] Clay\n- [ ] Kiln (depends on Clay)\n- [ ] Shop (depends on Kiln)\n- [x] Sign\n"


@pytest.mark.parametrize(
    ("operation", "says"),
    [
        (Needs("clay", ("shop",)), "cycle.*: Clay → Shop → Kiln → Clay"),
        (Needs("clay", ("clay",)), "Clay → Clay"),
        (Remove("clay"), "Clay is needed by Kiln"),
        (Park("sign"), "is Done"),
        (Order("clay", after="clay"), "beside itself"),
    ],
)
def test_refusals(operation, says):
    with pytest.raises(StickiesError, match=says):
        edited(CHAIN, operation)


def test_what_a_parked_card_needs_is_not_removed():
    with pytest.raises(StickiesError, match="need of shop"):
        edited(CHAIN, Park("shop"), Remove("kiln"))


@pytest.mark.parametrize(
    ("before", "park", "old", "new"),
    [
        ("- [ ] Clay\n- [ ] Kiln\n", Park("kiln"), "Kiln", "Kiln (deferred)"),
        (
            "- [ ] Clay\n- [ ] Kiln — gas\n",
            Park("kiln", True, "No room (yet)"),
            "Kiln",
            "Kiln (cancelled: No room &#40;yet&#41;)",
        ),
        (PHASES.replace("Sell.", "Status:  Planned"), Park("2", reason="no gas"), "** Planned", "** Deferred: no gas"),
        (TABLE, Park("kiln", cancelled=True), "Planned", "Cancelled"),
        ("## Этап 1: Глина\n## Этап 2: Печь\n", Park("2"), "Печь", "Печь (отложено)"),
        (
            "## Next\n- Clay\n- Kiln\n## Deferred\n- Shop\n",
            Park("kiln"),
            "- Kiln\n## Deferred\n- Shop",
            "## Deferred\n- Shop\n- Kiln",
        ),
        ("## Next\n- Clay\n- Kiln\n## Non-goals\n- Shop\n", Park("kiln"), "Kiln", "Kiln (deferred)"),
    ],
)
def test_park_and_unpark(before, park, old, new):
    after = edited(before, park)
    assert after == before.replace(old, new)
    assert edited(after, Unpark(park.card)) == before


def test_parking_frees_what_waited_and_keeps_the_reason():
    applied = rehearsed("plain", in_memory("", {"ROADMAP.md": CHAIN}), Park("kiln", reason="no gas"))
    assert (applied.board.phase("shop").blocked, applied.board.parked[0].reason) == (False, "deferred: no gas")
    assert applied.written.warnings == ("No longer waiting for it: Shop.",)


def test_a_card_that_was_begun_comes_back_to_doing():
    before = "## M1 Clay\n- [x] Dig\n- [ ] Wash\n## M2 Kiln\n"
    assert edited(before, Park("M1"), Unpark("M1")) == before


@pytest.mark.parametrize(
    ("before", "order", "after"),
    [
        ("1. [ ] A\n2. [ ] B\n   - b\n3. [ ] C\n", Order("b", after="c"), "1. [ ] A\n2. [ ] C\n3. [ ] B\n   - b\n"),
        ("1. [ ] A\n2. [ ] B\n3. [ ] C\n", Order("c", before="a"), "1. [ ] C\n2. [ ] A\n3. [ ] B\n"),
        ("- [ ] A\n\n- [ ] B\n", Order("a", after="b"), "- [ ] B\n\n- [ ] A\n"),
        ("## M1\n\na\n\n---\n\n## M2\n\nb\n", Order("M2", before="M1"), "## M2\n\nb\n\n---\n\n## M1\n\na\n"),
        ("## Next\n- A\n- B\n## Later\n* C\n", Order("a", before="c"), "## Next\n- B\n## Later\n* A\n* C\n"),
        (
            TABLE,
            Order("kiln", before="clay"),
            "| Feature | Status | Depends on |\n|-|-|-|\n| Kiln | Planned | — |\n| Clay | Done | — |\n",
        ),
        (CHAIN, Order("kiln", after="clay"), CHAIN),
    ],
)
def test_order(before, order, after):
    assert edited(before, order) == after


def test_ordering_changes_no_column():
    with pytest.raises(StickiesError, match="move it to Done first"):
        edited("## Next\n- Kiln\n## Done\n- Clay\n", Order("kiln", after="clay"))


@pytest.mark.parametrize(
    ("before", "card", "after"),
    [
        ("1. [ ] A\n2. [ ] B\n   - [ ] b\n3. [ ] C\n", "b", "1. [ ] A\n2. [ ] C\n"),
        ("## M1\n\n---\n\n## M2\n\n---\n\n## M3\n", "M2", "## M1\n\n---\n\n## M3\n"),
        (
            "- [ ] M1 A\n- [ ] M2 B\n- [ ] M3 C\n\n## M1 A\n\n## M2 B\n\n## M3 C\n",
            "M2",
            "- [ ] M1 A\n- [ ] M3 C\n\n## M1 A\n\n## M3 C\n",
        ),
        ("# Pots\n\n- [ ] Kiln\n", "kiln", "# Pots\n"),
        ("- [ ] A (cancelled)\n- [ ] B\n", "a", "- [ ] B\n"),
        (
            "# Pots\n\n## Clay\n- [ ] Dig\n- [ ] Wash\n\n## Kiln\n- [ ] Fire\n",
            "kiln",
            "# Pots\n<!-- stickies: cards=headings -->\n\n## Clay\n- [ ] Dig\n- [ ] Wash\n",
        ),
    ],
)
def test_remove(before, card, after):
    assert edited(before, Remove(card)) == after


def test_a_name_that_fits_two_cards_frees_nothing():
    board = plain_board("- [ ] Add blue glaze\n- [ ] Test tiles (depends on add-blue)\n- [ ] Add blue slip\n")
    assert (board.phase("test-tiles").blocked, board.phase("test-tiles").depends_on) == (True, ())
    assert "add-blue-glaze, add-blue-slip" in board.problems[0].message
