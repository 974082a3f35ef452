"""A move reads as if the author had made it."""

import pytest

from flowboard.edit.operations import Move
from tests.support.boards import edited, plain_board


def moved(before, card, place):
    return edited(before, Move.typed(card, place))


@pytest.mark.parametrize(
    ("old", "column", "new"),
    [
        ("Completed on 2026-03-02", "doing", "In progress"),
        ("✅ Done (May 2026)", "doing", "🚧 In progress"),
        ("**Shipped** in v1.2", "todo", "**Planned**"),
        ("Done — released in v1.2", "doing", "In progress"),
        ("Blocked by legal review", "done", "Done"),
        ("Blocked by Phase 2", "done", "Done — depends on Phase 2"),
        ("In progress (3/5)", "done", "Done"),
        ("Planned — a gas one", "done", "Done — a gas one"),
        ("Planned for Q3 2026 · Owner: Ada", "doing", "In progress · Owner: Ada"),
        ("Simmering", "done", "Done"),
    ],
)
def test_a_status_leaves_nothing_false_behind(old, column, new):
    before = f"## Phase 1: Kiln\n\nStatus: {old}\n\n## Phase 2: Shop\n\nStatus: Planned\n"
    assert moved(before, "1", column) == before.replace(old, new, 1)


@pytest.mark.parametrize(
    ("before", "card", "place", "old", "new"),
    [
        ("- [ ] Clay\n- [ ] Door — blocked by Clay\n", "door", "doing", "Door", "Door (in progress)"),
        ("- [ ] Clay\n- [ ] Door — blocked by Clay\n", "door", "done", "[ ] Door", "[x] Door"),
        ("## M1 Clay (done in May 2026)\n## M2 Kiln\n", "M1", "doing", "done in May 2026", "in progress"),
        ("## M1 Clay ✅\n## M2 Kiln (Long-term)\n", "M2", "done", "term)", "term) ✅"),
        ("## M1 Clay — DONE\n## M2 Kiln\n", "M2", "doing", "Kiln", "Kiln — IN PROGRESS"),
        ("## [Done] M1 Clay\n## M2 Kiln\n", "M2", "done", "M2", "[Done] M2"),
        ("## M1 Clay ✅\n## M2 Kiln ✅\n", "M2", "todo", "Kiln ✅", "Kiln"),
        (
            "## M1 Clay ✅\nStatus: Done\n## M2 Kiln\nStatus: Todo\n",
            "M2",
            "done",
            "Kiln\nStatus: Todo",
            "Kiln ✅\nStatus: Done",
        ),
        ("- [x] ~~Clay~~\n- [ ] Kiln\n", "kiln", "done", "[ ] Kiln", "[x] ~~Kiln~~"),
        ("## ~~M1 Clay~~\n## M2 Kiln\n", "M2", "done", "M2 Kiln", "~~M2 Kiln~~"),
        ("## Этап 1: Глина\n\n## Этап 2: Печать\n", "2", "doing", "Печать\n", "Печать\n\n**Статус:** В работе\n"),
        ("- [ ] Der Ofen für die Schalen\n- [ ] Die Tür\n", "die", "doing", "Tür", "Tür (in Arbeit)"),
        (
            "See [it](#m2-kiln).\n## M1 Clay (done)\n## M2 Kiln\n",
            "M2",
            "done",
            "kiln).\n## M1 Clay (done)\n## M2 Kiln",
            "kiln-done).\n## M1 Clay (done)\n## M2 Kiln (done)",
        ),
    ],
)
def test_a_mark_is_written_where_and_as_the_author_writes_them(before, card, place, old, new):
    assert moved(before, card, place) == before.replace(old, new)


@pytest.mark.parametrize(
    ("before", "place", "group"),
    [
        ("## Todo\n- Kiln\n## In review\n- Sign\n## In progress\n- Clay\n", "doing", "In progress"),
        ("## Todo\n- Kiln\n## Shipped in 2025\n- Sign\n## Shipped in 2026\n- Clay\n", "done", "Shipped in 2026"),
        ("## Todo\n- Kiln\n## Shipped in 2025\n- Sign\n", "done", "Shipped in 2026"),
        ("## Todo\n- Kiln\n## Shipped\n**In 2026**\n- Clay\n\n**In 2025**\n- Sign\n", "done", "Shipped › In 2026"),
        (
            "## Todo\n**Studio**\n- Kiln\n\n**Shop**\n- Till\n## Done\n**Studio**\n- Clay\n\n**Shop**\n- Sign\n",
            "done",
            "Done › Studio",
        ),
        ("## Todo\n**Studio**\n- Kiln\n- Door\n## Done\n**Shop**\n- Sign\n", "done", "Done › Studio"),
    ],
)
def test_it_goes_to_the_section_that_fits(before, place, group):
    assert plain_board(moved(before, "kiln", place)).phase("kiln").group == group


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "## Next\n1. Kiln\n   - gas\n2. Shop\n## Done\n* [x] Clay\n",
            "## Next\n1. Shop\n## Done\n* [x] Clay\n* [x] Kiln\n  - gas\n",
        ),
        ("## Next\n- [ ] Kiln\n## Done\n1. Clay\n", "## Next\n## Done\n1. Clay\n2. Kiln\n"),
        ("## Next\n- Kiln\n## Done\n- ✅ Clay\n", "## Next\n## Done\n- ✅ Clay\n- ✅ Kiln\n"),
        ("## Next\n\n- Kiln\n- Shop\n\n## Done\n\nNothing yet.\n", "## Next\n\n- Shop\n\n## Done\n\n- Kiln\n"),
        ("## Next\n- Kiln\n- Shop\n## Done\n- (none)\n", "## Next\n- Shop\n## Done\n- Kiln\n"),
        ("Planned:\n- Shop\n- Kiln\nDone:\n- Clay\n", "Planned:\n- Shop\nDone:\n- Clay\n- Kiln\n"),
        (
            "## Next\n\n| Feature | Notes |\n|-|-|\n| Kiln | gas |\n| Shop | |\n\n## Done\n\n- Clay\n",
            "## Next\n\n| Feature | Notes |\n|-|-|\n| Shop | |\n\n## Done\n\n- Clay\n- Kiln — Notes: gas\n",
        ),
        (
            "## Next\n\n- Kiln — gas\n- Shop\n\n## Done\n\n| Feature | Notes |\n|-|-|\n| Clay | red |\n",
            "## Next\n\n- Shop\n\n## Done\n\n| Feature | Notes |\n|-|-|\n| Clay | red |\n| Kiln | gas |\n",
        ),
    ],
)
def test_it_joins_the_list_that_it_comes_to(before, after):
    assert moved(before, "kiln", "done") == after


@pytest.mark.parametrize(
    "ending",
    [
        "</details>",
        "<!-- stickies:board -->\n<!-- /stickies:board -->",
        "Want to help? Open an issue.",
        "[gas]: https://example.com/gas",
        "---\n\n_Last updated in May_",
        '<a name="notes"></a>',
    ],
)
def test_it_takes_its_own_lines_only(ending):
    kiln = "### Kiln\n\nA gas one.\n\n"
    before = f"## Done\n\n### Clay\n\nRed.\n\n## Planned\n\n<details>\n\n### Shop\n\nSmall.\n\n{kiln}{ending}\n"
    assert moved(before, "kiln", "done") == before.replace(kiln, "").replace("## Planned", f"{kiln}## Planned")


def test_a_new_section_for_doing_comes_before_what_is_further_off():
    after = moved("## 🔜 Next\n\n- Kiln\n- Door\n\n## 🔭 Later\n\n- Shop\n", "kiln", "doing")
    assert after.startswith("## 🚧 In progress\n\n- Kiln\n\n## 🔜 Next")
