"""A new card looks like its neighbours."""

import pytest

from flowboard.edit.card_operations import Add
from flowboard.errors import StickiesError
from tests.support.boards import edited, in_memory, plain_board, rehearsed


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("- [x] Clay\n- [ ] Kiln\n", "- [ ] Shop\n"),
        ("* [x] Clay\n\n* [x] Kiln\n", "\n* [ ] Shop\n"),
        ("1. [ ] Clay\n2. [ ] Kiln\n", "3. [ ] Shop\n"),
        ("1. [ ] Clay\n1. [ ] Kiln\n", "1. [ ] Shop\n"),
        ("- ✅ Clay\n- ⏳ Kiln\n", "- ⏳ Shop\n"),
        ("- [x] **Phase 1: Clay** — red\n- [ ] **Phase 2: Kiln** — gas\n", "- [ ] **Phase 3: Shop**\n"),
        ("- [x] **M1:** Clay\n- [ ] **M2:** Kiln\n", "- [ ] **M3:** Shop\n"),
        ("## Phase 08 — Clay ✅\n\n## Phase 09 — Kiln 🔜\n", "\n## Phase 10 — Shop 🔜\n"),
        ("## Stage III. Clay\n\n## Stage IV. Kiln\n", "\n## Stage V. Shop\n"),
        ("## Phase A: Clay\n\n## Phase B: Kiln\n", "\n## Phase C: Shop\n"),
        ("## 第一阶段：泥\n\n## 第二阶段：窑\n", "\n## 第三阶段：Shop\n"),
        ("## v0.8 - Clay\n\n## v0.9 - Kiln\n", "\n## v0.10 - Shop\n"),
        ("## M1 Clay\n\nred\n\n---\n\n## M2 Kiln\n\ngas\n", "\n---\n\n## M3 Shop\n"),
        (
            "## Phase 1: Clay\n\nEstado: Completado\n\n## Phase 2: Kiln\n\nEstado: Pendiente\n",
            "\n## Phase 3: Shop\n\nEstado: Pendiente\n",
        ),
        ("## Next\n\n### 1. Clay\n\nred\n\n### 2. Kiln\n\ngas\n", "\n### 3. Shop\n"),
        (
            "| # | Feature    | Status  | Owner |\n|---|------------|---------|-------|\n"
            "| 1 | Clay       | ✅ Done | Ada   |\n| 2 | Kiln       | ⏳ Todo | —     |\n",
            "| 3 | Shop       | ⏳ Todo | —     |\n",
        ),
        ("|Phase|Name|Status|\n|-|-|-|\n|1|Clay|Done|\n|2|Kiln|Done|\n", "|3|Shop|Planned|\n"),
        ("## Done\n\n- Clay\n- Kiln\n", "\n## Planned\n\n- Shop\n"),
        ("", "# Roadmap\n\n- [ ] Shop\n"),
        ("# Pots\n\nWe will see.\n", "\n- [ ] Shop\n"),
    ],
)
def test_at_the_end(before, added):
    assert edited(before, Add("Shop")) == before + added


@pytest.mark.parametrize(
    ("before", "new", "old", "after"),
    [
        ("## Next\n\n- Kiln\n\n## Done\n\n- Clay\n", Add("Shop"), "Kiln\n", "Kiln\n- Shop\n"),
        ("## Next\n\n_Nothing yet_\n\n## Done\n\n- Clay\n- Kiln\n", Add("Shop"), "_Nothing yet_", "- Shop"),
        ("## Backlog\n- Kiln\n## Later\n- Sign\n", Add("Shop"), "Kiln\n", "Kiln\n- Shop\n"),
        ("## Backlog\n- Kiln\n## Later\n- Sign\n", Add("Shop", to="later"), "Sign\n", "Sign\n- Shop\n"),
        ("## Next\n- Kiln\n## Ideas\n- Sign\n", Add("Shop", to="ideas"), "Sign\n", "Sign\n- Shop\n"),
        ("## Next\n- Kiln\n## Done\n- Clay\n", Add("Shop", to="done"), "Clay\n", "Clay\n- Shop\n"),
        ("- [ ] Kiln\n", Add("Shop", to="doing"), "Kiln\n", "Kiln\n- [ ] Shop (in progress)\n"),
        ("- [ ] Kiln\n", Add("Shop", needs=("kiln",)), "Kiln\n", "Kiln\n- [ ] Shop (depends on Kiln)\n"),
        ("1. [ ] Clay\n2. [ ] Kiln\n", Add("Shop", after="clay"), "2.", "2. [ ] Shop\n3."),
        ("## M1 Clay\n## M2 Kiln\n", Add("Shop", after="M1"), "## M2", "## M1.1 Shop\n## M2"),
        ("## v1.1 Kiln\n\n## v1.0 Clay\n", Add("Shop"), "## v1.1", "## v1.2 Shop\n\n## v1.1"),
        ("## M1 Clay\n\n## M2 Kiln\n", Add("M5: Shop"), "Kiln\n", "Kiln\n\n## M5: Shop\n"),
        ("- [ ] Kiln\n", Add("Shop", "In town.\nSmall."), "Kiln\n", "Kiln\n- [ ] Shop — In town.\n  - Small.\n"),
        ("- [ ] **Kiln**: gas\n", Add("Shop", "in town"), "gas\n", "gas\n- [ ] **Shop**: in town\n"),
        (
            "## M1 Clay\n\n**Goal:** Dig\n\n## M2 Kiln\n\n**Goal:** Fire\n\n[gas]: gas.md\n",
            Add("Shop", "Sell"),
            "Fire\n",
            "Fire\n\n## M3 Shop\n\n**Goal:** Sell\n",
        ),
        (
            "| Feature | Status | Notes |\n|-|-|-|\n| Kiln | Planned | gas |\n",
            Add("Shop", "a | b"),
            "gas |\n",
            "gas |\n| Shop | Planned | a \\| b |\n",
        ),
        (
            "## Next\n\n### Clay\n\nRed.\n\n### Kiln\n\nGas.\n\nWant to help? Open an issue.\n",
            Add("Shop"),
            "Gas.\n",
            "Gas.\n\n### Shop\n",
        ),
    ],
)
def test_in_its_place(before, new, old, after):
    assert edited(before, new) == before.replace(old, after)


def test_it_is_listed_wherever_the_others_are():
    before = (
        "## Contents\n\n- [Phase 1: Clay](#phase-1-clay)\n- [Phase 2: Kiln](#phase-2-kiln)\n\n## Overview\n\n"
        "| Phase | Status |\n|-|-|\n| 1. Clay | Done |\n| 2. Kiln | Not started |\n\n"
        "## Phase 1: Clay\n\n## Phase 2: Kiln\n"
    )
    after = before.replace("kiln)\n", "kiln)\n- [Phase 3: Shop](#phase-3-shop)\n")
    after = after.replace("started |\n", "started |\n| 3. Shop | Not started |\n")
    assert edited(before, Add("Shop")) == f"{after}\n## Phase 3: Shop\n"


@pytest.mark.parametrize("name", ["add-blue", "Add blue"])
def test_a_like_title_takes_no_dependency_away(name):
    before = f"- [ ] Add blue glaze\n- [ ] Test tiles (depends on {name})\n"
    board = plain_board(edited(before, Add("Add blue slip")))
    assert (board.phase("test-tiles").waiting_on, board.problems) == (("add-blue-glaze",), ())


SHAPES = [
    "- [ ] Clay\n- [ ] Kiln\n",
    "- [ ] **Clay** — red\n- [ ] **Kiln** — gas\n",
    "## Phase 1: Clay\n\n## Phase 2: Kiln\n",
    "## Next\n\n### Clay\n\nRed.\n\n### Kiln\n\nGas.\n",
    "| Feature | Status |\n|-|-|\n| Clay | Done |\n| Kiln | Planned |\n",
]
TITLES = [
    "This | that",
    "Hide <!-- stickies: ignore --> it",
    "Open <!-- and never close",
    "**Bold** and `code` and [a link](x.md)",
    "[x] Not ticked",
    "# Not a heading #",
    "Dark mode: follow the system",
    "One thing. Then another — or not",
    "Glaze (done)",
    "~~Not struck~~",
    "Shop (depends on Clay)",
    "1. First things",
    "</details> <script>alert(1)</script>",
    "C:\\pots\\*.md &amp; snake_case",
    "窑炉：温度",
]


@pytest.mark.parametrize("before", SHAPES)
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_text(before, title):
    board = plain_board(edited(before, Add(title)))
    new = board.phases[-1]
    assert (new.title.replace("：", ":"), new.column, new.depends_on) == (title.replace("：", ":"), "todo", ())
    assert len(board.problems) == len(plain_board(before).problems)


def test_a_namesake_is_added_with_a_warning():
    written = rehearsed("plain", in_memory("", {"ROADMAP.md": "- [ ] Kiln\n"}), Add("Kiln")).written
    assert (written.card, written.warnings) == ("kiln-2", ("Another has the same title: kiln.",))


@pytest.mark.parametrize(
    ("new", "says"),
    [
        (Add("One\ntwo"), "one line"),
        (Add(" — "), "needs a word"),
        (Add("Bell\a"), "U\\+0007"),
        (Add("x" * 501), "over 500"),
        (Add("Shop", to="soon"), "or a group: Next, Done"),
        (Add("Shop", after="clay"), "would be in Done"),
        (Add("Shop", needs=("wheel",)), "no card 'wheel'"),
    ],
)
def test_refusals(new, says):
    with pytest.raises(StickiesError, match=says):
        edited("## Next\n- Kiln\n## Done\n- Clay\n", new)
