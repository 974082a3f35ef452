"""What a plain roadmap's card says: its short title, its description and its links."""

import pytest

from flowboard.rules.upcoming import work_of
from tests.support.boards import plain_board

LONG = "Let a potter pack a whole firing from a list of pots while the kiln is still cooling from the one before it"


def card(text):
    return plain_board(f"## Next\n\n{text}\n").phases[0]


@pytest.mark.parametrize(
    ("line", "title", "description"),
    [
        ("**Shelf planner.** Pack a firing.", "Shelf planner", "Pack a firing."),
        ("**Shelf planner**: pack a firing", "Shelf planner", "pack a firing"),
        ("[Shelf planner](https://example.com/1) — pack a firing", "Shelf planner", "pack a firing"),
        ("[Card payments (In Progress)](https://example.com/7)", "Card payments", ""),
        ("Plan shelves. It saves gas, e.g. in winter.", "Plan shelves", "It saves gas, e.g. in winter."),
        ("Support e.g. Raku vs. Salt", "Support e.g. Raku vs. Salt", ""),
        ("Shelf planner: pack a firing", "Shelf planner", "pack a firing"),
        ("Talk to Dr. Smith about approx. 40 pots", "Talk to Dr. Smith about approx. 40 pots", ""),
        ("Drop Python 3.8 - 3.9", "Drop Python 3.8 - 3.9", ""),
        ("Add `a: b` syntax - with docs", "Add a: b syntax", "with docs"),
        ("**Feature**: dark mode", "Feature: dark mode", ""),
        ("**@alice**: write docs", "@alice: write docs", ""),
        ("Docs: add a guide", "Docs: add a guide", ""),
        ("**Add** a shelf", "Add a shelf", ""),
        ("Shelf planner ([#31](https://example.com/31))", "Shelf planner", ""),
        ("**Shelves.** Pack them. [#31](https://example.com/31)", "Shelves", "Pack them."),
        ("Shelf planner #31", "Shelf planner", "#31"),
        ("Shelf planner — done in v2, after all", "Shelf planner", "done in v2, after all"),
        ("Next.js upgrade", "Next.js upgrade", ""),
        ("Done-button redesign", "Done-button redesign", ""),
        ("Use `Vec<T>` &amp; <b>bold</b> snake_case_name", "Use Vec<T> & bold snake_case_name", ""),
        (LONG, f"{LONG[:76]}…", LONG),
    ],
)
def test_title_and_description(line, title, description):
    found = card(f"- {line}")
    assert (found.title, found.description) == (title, description)


def test_a_lead_that_several_cards_share_is_a_tag():
    found = plain_board("- [ ] **Bug:** door sticks\n- [ ] **Bug:** lid cracks\n")
    assert [phase.title for phase in found.phases] == ["Bug: door sticks", "Bug: lid cracks"]
    found = plain_board("- [ ] **Windows**: installer\n- [ ] **Windows**: signing\n")
    assert [phase.id for phase in found.phases] == ["windows-installer", "windows-signing"]


def test_a_description_has_all_but_the_status_and_the_tasks():
    found = card(
        "### Kiln\n\nStatus: In progress\n\nA *gas* one.\n\n- Bricks\n  - Soft\n\n"
        "#### Build\n\n- [ ] Lay the floor\n  - Use sand\n"
    )
    assert found.description == "A gas one.\n- Bricks\n  - Soft"
    assert [(task.title, task.group, task.description) for task in found.plans] == [
        ("Lay the floor", "Build", "- Use sand")
    ]


def test_the_other_cells_of_a_row_describe_it():
    found = card("| Area | Feature | Status | Why |\n|-|-|-|-|\n| Shop | Till | Done | Queues |")
    assert (found.title, found.description) == ("Till", "Area: Shop · Why: Queues")


@pytest.mark.parametrize(
    ("written", "links"),
    [
        ('[the plan](https://example.com/a_(b) "Title")', [("the plan", "https://example.com/a_(b)")]),
        ("see https://example.com/a.", [("https://example.com/a", "https://example.com/a")]),
        ("[notes](docs/kiln.md#door), [again](docs/kiln.md#door)", [("notes", "docs/kiln.md#door")]),
        ("<pots@example.com>", [("pots@example.com", "mailto:pots@example.com")]),
        ('<a href="http://example.com">site</a>', [("site", "http://example.com")]),
        ("[the design][d]\n\n[d]: https://example.com/d", [("the design", "https://example.com/d")]),
        ("[a](javascript:alert(1)) [b](JAVA&#115;CRIPT:x) [c](data:text/html,x) [d](file:///etc/hosts)", []),
        ("[a](//example.com) [b](<  javascript:x>) [c](\\\\\\\\example.com) [d](https:///x)", []),
        ("`https://example.com/code` ![logo](https://example.com/logo.png)", []),
    ],
)
def test_links(written, links):
    assert [(link.text, link.url) for link in card(f"- Kiln. With {written}").links] == links


@pytest.mark.parametrize(
    ("text", "earlier", "title"),
    [
        ("- [ ] Export — writes a file\n- [ ] Kiln\n", "export-writes", "Export"),
        ("## Done\n- Next.js upgrade\n", "js-upgrade", "Next.js upgrade"),
        ("## Next\n| Area | Description |\n|-|-|\n| Shop | Till |\n| Shop | Bags |\n", "shop-2", "Bags"),
        ("## Future goals\n- Ferry\n## Past goals\n- Fares\n", "future-goals", "Ferry"),
    ],
)
def test_an_earlier_id_still_names_its_card(text, earlier, title):
    assert plain_board(text).phase(earlier).title == title


def test_an_earlier_id_is_given_to_no_other_card():
    found = plain_board("## Next\n| Area | Description |\n|-|-|\n| Docs | Guide |\n| Site | Docs |\n")
    assert found.phase("docs").title == "Guide"
    assert "docs" not in [phase.id for phase in found.phases]
    assert all(phase.is_named for phase in found.phases)


@pytest.mark.parametrize("title", ["v1.0.0, with a changelog", "2FA 2.0", "C# 12", "Q3 2027"])
def test_an_id_made_of_a_title_is_no_part_of_the_label(title):
    assert card(f"- {title}").label == title


@pytest.mark.parametrize(
    ("line", "card_id"),
    [
        ("Create pkg/__init__.py", "create-pkg"),
        ("Glob **/*.ts and **/*.js", "glob-ts"),
        ("Add __init__ too", "add-init"),
    ],
)
def test_a_card_that_is_its_own_task_keeps_the_signs_of_a_name(line, card_id):
    card, other = plain_board(f"- [ ] {line}\n- [ ] Sweep *well*, with a_broom.py\n").phases
    assert (card.id, work_of(card)[0].title, other.title) == (card_id, line, "Sweep well, with a_broom.py")
