"""Which sections of a plain roadmap are cards, which sort them, and the status that each passes down."""

import pytest

from flowboard.errors import NoRoadmap
from tests.support.boards import plain_board


def cards(text):
    return [(phase.label, phase.column) for phase in plain_board(f"# Pots\n\n{text}").phases]


def titles(text):
    return [label for label, _ in cards(text)]


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        *((name, "done") for name in ("Past goals", "Recently released features 🎉", "What we've done so far")),
        *((name, "done") for name in ("Shipped in 2.4", "Completed roadmap items", "Shipped scope, for reference")),
        *((name, "doing") for name in ("What we're currently working on", "Work in progress", "Current focus")),
        *((name, "todo") for name in ("Future goals", "Upcoming release cycles", "Near-term and long-term")),
        *((name, "todo") for name in ("Steps to complete", "Current roadmap", "Next 3 months", "Próximos passos")),
        *((name, "todo") for name in ("Things we'd like to do someday", "Current and upcoming")),
    ],
)
def test_a_whole_heading_is_a_status(heading, column):
    assert cards(f"## {heading}\n- Wheel\n- Kiln\n## Backlog\n- Racks\n") == [
        ("Wheel", column),
        ("Kiln", column),
        ("Racks", "todo"),
    ]


@pytest.mark.parametrize(
    "heading", ["Next.js", "Live updates", "Version history", "Complete rewrite", "Done button", "Recent files menu"]
)
def test_a_heading_that_only_has_a_status_word_is_a_topic(heading):
    assert cards(f"## {heading}\n- Wheel\n## Glazes\n- Mix\n") == [(heading, "todo"), ("Glazes", "todo")]


@pytest.mark.parametrize(
    ("lead_in", "column"),
    [
        ("We have delivered:", "done"),
        ("Here is an overview of all of our previous releases:", "done"),
        ("At the moment we are working on these:", "doing"),
        ("We have not delivered:", "todo"),
        ("These will be completed:", "todo"),
    ],
)
def test_a_lead_in_is_a_status(lead_in, column):
    assert cards(f"{lead_in}\n\n- Wheel\n- Kiln\n") == [("Wheel", column), ("Kiln", column)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "## v1.0\n- [x] Dig\n## Over the winter\n- [x] Mix\n- [ ] Fire\n",
            [("v1.0", "done"), ("Over the winter", "doing")],
            id="an unnumbered checklist beside a unit",
        ),
        pytest.param(
            "## Phase 1: Clay ✅\n## Polish\nSand the feet.\n## Phase 2: Sell\n",
            [("1 Clay", "done"), ("Polish", "todo"), ("2 Sell", "todo")],
            id="prose between units",
        ),
        pytest.param(
            "## Planned\n- Maps\n## Released\n### v1.1\n- Sync\n### v1.0\n- Login\n",
            [("Maps", "todo"), ("v1.1", "done"), ("v1.0", "done")],
            id="a list beside released versions",
        ),
        pytest.param(
            "## Phase 1: Clay ✅\n## Phase 2: Glaze\n## Later\n- Shop\n",
            [("1 Clay", "done"), ("2 Glaze", "todo"), ("Later", "todo")],
            id="a horizon among units",
        ),
        pytest.param(
            "## Done\n- Wheel\n## Bugs\n- [ ] Crash\n## Next\n- Kiln\n",
            [("Wheel", "done"), ("Crash", "todo"), ("Kiln", "todo")],
            id="a topic among statuses",
        ),
        pytest.param(
            "## Editor\n### Done\n- Undo\n### Planned\n- Snap\n## Export\n### Planned\n- Print\n",
            [("Undo", "done"), ("Snap", "todo"), ("Print", "todo")],
            id="statuses under topics",
        ),
        pytest.param(
            "- Done\n  - Wheel\n- Planned\n  - Kiln\n", [("Wheel", "done"), ("Kiln", "todo")], id="statuses as items"
        ),
        pytest.param(
            "## Shared lists\nTwo people edit one.\n### Motivation\nWhy not.\n## Scanning\nPoint a phone.\n",
            [("Shared lists", "todo"), ("Scanning", "todo")],
            id="prose sections with parts",
        ),
        pytest.param(
            "**v0.2: depth.** A hook for the shell.\n\n**v0.3: reach.** A plugin\nfor editors.\n",
            [("v0.2 depth", "todo"), ("v0.3 reach", "todo")],
            id="paragraphs with a name",
        ),
        pytest.param(
            "_0.1_ - Completed\n\n- Draft\n\n_0.2_\n\n- Review\n", [("0.1", "done"), ("0.2", "todo")], id="captions"
        ),
        pytest.param(
            "## Wheels\n### Q3 2027\n- Oil\n### Q4 2027\n- Sell\n## Kilns\n### Q3 2027\n- Fire\n",
            [("Q3 2027", "todo"), ("Q4 2027", "todo"), ("Q3 2027", "todo")],
            id="the same quarter of two teams",
        ),
        pytest.param(
            "## 2026\n### Q4\n- Oil\n## 2027\n### Q1\n- Sell\n## 2028\n- Rest\n",
            [("Q4 2026", "todo"), ("Q1 2027", "todo"), ("2028", "todo")],
            id="quarters under years",
        ),
        pytest.param(
            "## Studio\n- **Wheel** `Done`\n- **Kiln** `Planned`\n## Shop\n- Till (planned)\n- Bags (in progress)\n",
            [("Wheel", "done"), ("Kiln", "todo"), ("Till", "todo"), ("Bags", "doing")],
            id="items with a status each",
        ),
        pytest.param(
            "## Wheel\nFast.\n## Kiln\nGas.\n### Door\nSteel.\n### Flue\nTall.\n## Shop\nIn town.\n",
            [("Wheel", "todo"), ("Kiln", "todo"), ("Shop", "todo")],
            id="one topic with sub-headings among others",
        ),
        pytest.param(
            "| Feature | Description |\n|-|-|\n| Kiln | Door |\n| | Flue |\n| | Floor |\n",
            [("Door", "todo"), ("Flue", "todo"), ("Floor", "todo")],
            id="a table with no status",
        ),
        pytest.param("##v1.0 ✅\n##v2.0\n", [("v1.0", "done"), ("v2.0", "todo")], id="no space after the hashes"),
        pytest.param(
            "## Planned\n| Area | Description | When |\n|-|-|-|\n| Shop | Till | May |\n| Shop | Bags | Won't do |\n",
            [("Till", "todo")],
            id="a table of categories",
        ),
    ],
)
def test_shapes_side_by_side(text, expected):
    assert cards(text) == expected


@pytest.mark.parametrize(
    "section",
    [
        "## Our values\n- Plain files\n",
        "## Guiding principles\n- Plain files\n",
        "## Getting involved\n- Open an issue\n",
        "## How we number releases\n- `0.1.x`: early\n- `0.2.x`: later\n",
        "## Risks and mitigations\n- Cracks\n",
        "## Stamps\n_No planned work_\n",
        "## Asking\nOpen an issue, and a maintainer will label it.\n",
        "## Columns\n| Status | Meaning |\n|-|-|\n| Done | Merged |\n| Todo | Waiting |\n## Notes\n- None\n",
    ],
)
def test_what_is_no_work_gives_no_card(section):
    found = titles(f"## Mail merge\n- Read\n## Envelopes\n- Print\n{section}")
    assert [title for title in found if title != "Columns"] == ["Mail merge", "Envelopes"]


def test_a_list_that_only_mentions_units_gives_none():
    text = "## Phase 1: Clay\n## Phase 2: Glaze\n## Notes\n- v0.1: the first phase\n- v0.2: the second\n"
    assert titles(text) == ["1 Clay", "2 Glaze"]


def test_the_features_beside_planned_features_are_not_taken_for_work():
    assert titles("## Features\n- Sync\n## Planned features\n- Export\n") == ["Export"]


def test_priorities_are_not_numbers():
    found = plain_board("## P1: Logs\n- [ ] a\n## P1: Traces\n- [ ] b\n## P2: Demo\n- [ ] c\n")
    assert ([phase.title for phase in found.phases], found.problems) == (["P1: Logs", "P1: Traces", "P2: Demo"], ())


def test_a_statement_of_purpose_is_no_roadmap():
    with pytest.raises(NoRoadmap, match="cards=items"):
        plain_board("# Pots\n\nWe hold to the following principles\n\n1. Plain files\n2. No lock-in\n")


def test_not_planned_is_parked():
    found = plain_board("| Feature | Status |\n|-|-|\n| Sync | Shipped |\n| Fax | Not planned |\n")
    assert [(card.title, card.reason) for card in found.parked] == [("Fax", "not planned")]


@pytest.mark.parametrize(("front", "doing"), [("---\nkanban-plugin: basic\n---\n\n", False), ("", True)])
def test_a_dash_in_a_box_is_cancelled_only_in_a_kanban_file(front, doing):
    found = plain_board(f"{front}## Backlog\n\n- [ ] Lay bricks\n- [-] Gild the door\n")
    assert [card.title for card in (found.column("doing") if doing else found.parked)] == ["Gild the door"]


def test_groups_keep_the_authors_order():
    found = plain_board("## Later\n- Shop\n## Now\n- Clay\n## Next\n**Studio**\n- Kiln\n## Someday\n- Nothing yet\n")
    assert [(phase.title, phase.group) for phase in found.phases] == [
        ("Shop", "Later"),
        ("Clay", "Now"),
        ("Kiln", "Next › Studio"),
    ]
    assert found.groups == ("Later", "Next › Studio", "Someday")


def test_a_quotation_at_the_margin_ends_the_list_above_it():
    assert cards("- [x] Wheel\n\n> - [ ] Kiln\n") == [("Wheel", "done"), ("Kiln", "todo")]


def test_words_that_are_quoted_straight_below_an_entry_describe_it():
    roadmap = "## Next\n\n- Wheel\n> It turns.\n\n- Kiln\n> It burns.\n\n## Done\n\n- Shed\n"
    assert [phase.description for phase in plain_board(roadmap).phases] == ["It turns.", "It burns.", ""]


def test_the_tasks_of_a_parked_card_describe_it():
    (parked,) = plain_board("## Phase 1: Clay\n## Ideas\n### Shop\n- [ ] Till\n").parked
    assert (parked.title, parked.description) == ("Shop", "- Till")
