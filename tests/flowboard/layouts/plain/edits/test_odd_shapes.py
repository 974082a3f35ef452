"""Edits among folds, wrapped lines, quotations, links and tables of other shapes."""

import pytest

from flowboard.edit.card_operations import Add, Needs, Order, Park, Remove, Rename, Unpark
from flowboard.edit.operations import Move, Tick
from flowboard.edit.task_operations import AddTask, RenameTask
from flowboard.errors import MoveRefused
from tests.support.boards import edited, in_memory, plain_board, rehearsed


def fold(title, body=""):
    return f"<details>\n<summary>{title}</summary>\n\n{body}</details>\n"


CLAY, GLAZE, FIRE = (
    fold(f"Phase {n}: {name}", f"- [ ] Job {n}\n\n") for n, name in enumerate(["Clay", "Glaze", "Fire"], 1)
)
YEARS = "## Planned\n\n- [ ] Kiln\n- [ ] Shop\n\n## Shipped\n\n### 2026\n\n- [x] Clay\n\n### 2025\n\n- [x] Sign\n"
TOPICS = "## Planned\n### Studio\n- Kiln\n- Door\n### Shop\n- Till\n## Done\n### Studio\n- Clay\n### Shop\n- Sign\n"
OTHER = "\n\n## M2 Shop\n\nStatus: Planned\n"


@pytest.mark.parametrize(
    ("before", "operation", "after"),
    [
        (f"{CLAY}\n{GLAZE}", Order("2", before="1"), f"{GLAZE}\n{CLAY}"),
        (f"{CLAY}\n{GLAZE}", Add("Fire"), f"{CLAY}\n{GLAZE}\n{fold('Phase 3: Fire')}"),
        (f"{CLAY}\n{GLAZE}\n{FIRE}", Remove("2"), f"{CLAY}\n{FIRE}"),
        (
            fold("Planned", "- Kiln\n- Shop\n\n") + "\n" + fold("Done", "- Clay\n\n"),
            Move("kiln", "doing"),
            "\n".join(
                fold(title, f"- {card}\n\n")
                for title, card in [("Planned", "Shop"), ("In progress", "Kiln"), ("Done", "Clay")]
            ),
        ),
        (
            "## Planned\n\n- [ ] Kiln\n- [ ] Shop\n\n" + fold("Completed", "- [x] Clay\n\n"),
            Move("kiln", "done"),
            "## Planned\n\n- [ ] Shop\n\n" + fold("Completed", "- [x] Clay\n- [x] Kiln\n\n"),
        ),
        (
            "## Planned\n\n- [ ] Shop\n\n" + fold("Completed", "- [x] Clay\n- [x] Kiln\n\n"),
            Move("kiln", "todo"),
            "## Planned\n\n- [ ] Shop\n- [ ] Kiln\n\n" + fold("Completed", "- [x] Clay\n\n"),
        ),
        (YEARS, Move("kiln", "done"), YEARS.replace("- [ ] Kiln\n", "").replace("Clay\n", "Clay\n- [x] Kiln\n")),
        (
            YEARS.replace("2026", "2024"),
            Move("kiln", "done"),
            YEARS.replace("2026", "2024").replace("- [ ] Kiln\n", "") + "\n### 2026\n\n- [x] Kiln\n",
        ),
        (TOPICS, Move("kiln", "done"), TOPICS.replace("- Kiln\n", "").replace("Clay\n", "Clay\n- Kiln\n")),
        (
            "## Next\n- Shop\n- Kiln of brick and\nSteel\n## Done\n- Clay\n",
            Move("kiln", "done"),
            "## Next\n- Shop\n## Done\n- Clay\n- Kiln of brick and\nSteel\n",
        ),
        (
            "- [ ] Shop\n- [ ] Kiln\n  - [ ] Lay bricks for\n    the door\n",
            RenameTask("lay-bricks", "Weld"),
            "- [ ] Shop\n- [ ] Kiln\n  - [ ] Weld\n",
        ),
        ("> - [ ] Kiln\n> - [ ] Shop\n", AddTask("kiln", "Fire"), "> - [ ] Kiln\n>   - [ ] Fire\n> - [ ] Shop\n"),
        (
            "- [ ] Kiln, with:\n  - a door\n- [ ] Shop\n",
            Park("kiln"),
            "- [ ] Kiln, with (deferred):\n  - a door\n- [ ] Shop\n",
        ),
        ("- [ ] [[Kiln note]]\n", Rename("kiln", "Oven"), "- [ ] Oven\n"),
        ("- [ ] Kiln ^abc123\n- [ ] Shop\n", Park("kiln"), "- [ ] Kiln (deferred) ^abc123\n- [ ] Shop\n"),
        ("- [x] Kiln ✅ 2026-01-02\n", Move("kiln", "todo"), "- [ ] Kiln\n"),
        ("- [ ] Kiln — planned for **Q3**\n- [ ] Shop\n", Tick("kiln"), "- [x] Kiln\n- [ ] Shop\n"),
        (
            f"## M1 Kiln\nStatus: Completed on 2026-01-02 in [#4](x){OTHER}",
            Move("M1", "doing"),
            f"## M1 Kiln\nStatus: In progress ([#4](x)){OTHER}",
        ),
        (f"## M1 Kiln\nStatus: WIP — waiting on gas{OTHER}", Move("M1", "done"), f"## M1 Kiln\nStatus: Done{OTHER}"),
        (
            "| Feature | Status |\n|-|-|\n| Kiln | ✅ [Done](x) |\n",
            Move("kiln", "todo"),
            "| Feature | Status |\n|-|-|\n| Kiln | ⬜ [Planned](x) |\n",
        ),
        (
            "- [ ] Kiln — For pots.\n- [ ] Clay\n",
            Needs("kiln", ("clay",)),
            "- [ ] Kiln — For pots. (depends on Clay)\n- [ ] Clay\n",
        ),
        ("## TODO\n- Kiln\n## Later\n- Shop\n", Move.typed("shop", "TODO"), "## TODO\n- Kiln\n- Shop\n## Later\n"),
    ],
)
def test_an_edit(before, operation, after):
    assert edited(before, operation) == after


@pytest.mark.parametrize(
    ("table", "title", "row"),
    [
        (
            "| Phase | Scope | Status |\n|-|-|-|\n| 1 | Clay | Done |\n| 2 | Kiln | Planned |\n",
            title,
            f"| 3 | {title} | Planned |",
        )
        for title in ("Testing", "Go", "S3", "C++")
    ]
    + [
        (
            "| Version | Theme | Status |\n|-|-|-|\n| v1.0 | Clay | Done |\n| v1.1 | Kiln | Planned |\n",
            "Shop",
            "| v1.2 | Shop | Planned |",
        ),
        (
            "| ID | Feature | Prio | Status |\n|-|-|-|-|\n| RM-01 | Clay | P1 | Done |\n| RM-02 | Kiln | P2 | Todo |\n",
            "Shop",
            "| RM-03 | Shop |  | Todo |",
        ),
        ("Feature | Status | Notes\n-|-|-\nClay | Done | red\nKiln | Todo | gas\n", "Shop", "Shop | Todo |"),
    ],
)
def test_a_new_row(table, title, row):
    assert edited(table, Add(title)) == f"{table}{row}\n"


@pytest.mark.parametrize(
    "before",
    [
        "- [ ] M1 Kiln — planned for Q3\n- [ ] M2 Shop\n",
        f"## M1 Kiln\n\n**Status:** Blocked by legal review{OTHER}",
        f"## M1 Kiln\n\nStatus: 🚧 In progress — waiting on gas (since May){OTHER}",
        "| Milestone | Status |\n|-|-|\n| M1 Kiln | **Started** |\n| M2 Shop | Todo |\n",
    ],
)
def test_the_authors_words_outlast_parking(before):
    assert edited(before, Park("M1", reason="no room"), Unpark("M1")) == before


@pytest.mark.parametrize("said", ["Status: done", "Depends on: Clay", "It has these parts:"])
@pytest.mark.parametrize("before", ["- [ ] Clay\n- [ ] Kiln\n", "## M1 Clay\n\n## M2 Kiln\n"])
def test_a_description_is_text(before, said):
    new = plain_board(edited(before, Add("Shop", said))).phases[-1]
    assert (new.title, new.column, new.depends_on, said.rstrip(":") in new.description) == ("Shop", "todo", (), True)


def test_numbers_that_are_cited_stay_as_they_are():
    before = "1. [x] Clay\n2. [ ] Kiln\n3. [ ] Shop (depends on 2)\n"
    assert plain_board(before).phase("shop").depends_on == ("kiln",)
    assert edited(before, Remove("clay")) == before.partition("\n")[2]
    assert "4. [ ] Sign\n2. [ ] Kiln" in edited(before, Add("Sign", after="clay"))
    with pytest.raises(MoveRefused, match="needed by Kiln"):
        edited(
            "| # | Feature | Status | Depends on |\n|-|-|-|-|\n| 1 | Clay | Todo | |\n| 2 | Kiln | Todo | 1 |\n",
            Remove("clay"),
        )


def test_a_cards_own_prose_goes_with_it_and_the_files_does_not():
    own, closing = "### Docs\n\nA site.\n\nIt will hold a guide to contributing.\n\n", "Copyright 2026 The Potters\n"
    before = f"## Next\n\n### Kiln\n\nGas.\n\n### Shop\n\nSmall.\n\n{own}{closing}"
    assert edited(before, Remove("docs")) == before.replace(own, "")


def test_tags_that_go_with_the_old_title_are_named():
    written = rehearsed(
        "plain", in_memory("", {"ROADMAP.md": "- [ ] Kiln @ann #hot\n"}), Rename("kiln", "Oven")
    ).written
    assert written.warnings == ("These were part of the old title, and went with it: @ann, #hot",)
