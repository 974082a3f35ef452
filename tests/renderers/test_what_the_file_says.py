"""Descriptions, links, groups, left-out lines and guesses, on every surface."""

import json
import re
from dataclasses import replace

import mistletoe
import pytest
from click import unstyle
from hypothesis import given
from hypothesis import strategies as st

from flowboard.history.changes import changes
from flowboard.model import LeftOut, Link, ParkedPhase, Problem
from renderers.agent.board import board_digest
from renderers.comparison import Comparison, Side
from renderers.discord.board import board_card
from renderers.graphs.formats import graph_bytes
from renderers.html.shared import shared_page as page
from renderers.markdown.board import board_markdown
from renderers.records.agenda import next_record
from renderers.records.board import board_record
from renderers.terminal.agenda import next_text
from renderers.terminal.board import board_text
from renderers.terminal.diff import diff_text
from renderers.terminal.explanations import why_text
from renderers.view import View
from renderers.wording.descriptions import opening
from renderers.wording.groups import group_remark
from renderers.wording.links import address
from stickies.services.publish.discord.censor import Censor
from tests.support.boards import plain_board

CHECKLIST = """# Kiln

- [ ] Shelf planner
  - [x] Measure pots
  - [ ] Pack shelves
- [ ] Firing costs
- [ ] Glaze recipes
- [x] Door latch
"""
LONG = "Pack a firing. " * 30 + "\n- Tall pots\n  - Vases\nThe very end."
SECURITY = LeftOut(file="ROADMAP.md", line=20, end_line=24, title="Security", reason="It is prose", may_be_open=True)
COMMENT = "<!-- stickies: cards=headings -->"
GUESS = Problem(file="ROADMAP.md", line=3, message="These may be goals", fix=f"Add `{COMMENT}`.", comment=COMMENT)


def words_of(html):
    return re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", html)


def discord(view):
    return json.dumps(board_card(view), ensure_ascii=False)


def show(view):
    return unstyle(board_text(view, 90))


def digest(view):
    return "\n".join(board_digest(view))


def diff(view):
    side = Side("now", view.board, view.board)
    return diff_text(Comparison(side, side))


def kiln(**planner):
    board = plain_board(CHECKLIST)
    shelf, costs, glaze, door = board.phases
    about = {
        "description": "Pack a firing from a list.",
        "links": (Link(text="#31", url="https://example.invalid/31"),),
    }
    phases = (
        replace(shelf, group="Next", **about | planner),
        replace(costs, group="Later"),
        replace(glaze, group="Next"),
        replace(door, group="Shipped"),
    )
    return replace(board, phases=phases, groups=("Next", "Someday", "Later"), description="A diary for potters.")


@pytest.mark.parametrize("surface", [board_markdown, page, show, discord])
def test_descriptions_links_and_groups_are_kept(surface):
    text = surface(View(kiln()))
    assert [said for said in ("Pack a firing from a list.", "example.invalid/31", "Later") if said not in text] == []
    assert [unsaid for unsaid in ("Someday", "Shipped", "no status recorded") if unsaid in text] == []


def test_board_md():
    assert board_markdown(View(kiln())).partition("\n# Kiln\n")[2] == (
        """
`███░░░░░░░` 1 of 4 cards done, 1 under way

A diary for potters.

## Doing (1)

- **Shelf planner** · 1/2 · Next · [\\#31](https://example.invalid/31)<br>
  Pack a firing from a list.
  - [x] Measure pots
  - [ ] Pack shelves

## To-Do (2)

### Next

- **Glaze recipes**

### Later

- **Firing costs**

<details><summary>Done (1)</summary>

- **Door latch**

</details>

<sub>From ROADMAP.md</sub>
"""
    )


def test_the_json():
    parked = ParkedPhase(id="raku", title="Raku", reason="ideas", description="Outdoors.", former_ids=("x",))
    record = board_record(View(replace(kiln(), parked=(parked,), left_out=(SECURITY,))))
    assert {key: record["phases"][0][key] for key in ("description", "links", "group")} == {
        "description": "Pack a firing from a list.",
        "links": [{"text": "#31", "url": "https://example.invalid/31"}],
        "group": "Next",
    }
    assert record["parked"] == [
        {"id": "raku", "title": "Raku", "reason": "ideas", "line": 1, "description": "Outdoors.", "links": []}
    ]
    assert (record["description"], record["groups"]) == ("A diary for potters.", ["Next", "Someday", "Later"])
    assert list(record["left_out"][0]) == ["file", "line", "end_line", "title", "reason", "may_be_open", "fix"]


@pytest.mark.parametrize("surface", [board_markdown, page, lambda view: why_text(view, view.phases[0])])
def test_a_long_description_is_there_whole(surface):
    text = surface(View(kiln(description=LONG)))
    assert ("Pack a firing. " * 29 in text, "Vases" in text, "The very end." in text) == (True, True, True)


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Short\nAnd a second paragraph.", "Short"),
        ("We need:\n- Tall pots\n  - Vases", "We need: Tall pots · Vases"),
        ("Pack all the shelves. Then fire the kiln overnight.", "Pack all the shelves."),
        ("Pack some pots, e.g. Vases and bowls and plates too", "Pack some pots, e.g. Vases and bowls…"),
        ("Move the server to Node.js and then to Next.js as well", "Move the server to Node.js and then to…"),
    ],
)
def test_the_opening(description, expected):
    assert opening(description, 40) == expected


@pytest.mark.parametrize(
    ("url", "folder", "expected"),
    [
        ("spec.md#a", "", "docs/spec.md#a"),
        ("spec.md", "docs", "spec.md"),
        ("../README.md", "site/public", "../../README.md"),
        ("/README.md", "docs", "../README.md"),
        ("#goals", "", "docs/ROADMAP.md#goals"),
        ("../../../issues/3", "", "../../issues/3"),
        ("my spec (old).md", "docs", "my%20spec%20%28old%29.md"),
        ("spec.md", None, None),
        ("mailto:kim@example.invalid", None, "mailto:kim@example.invalid"),
        ('https://example.invalid/a)"<b>%20', None, "https://example.invalid/a%29%22%3Cb%3E%20"),
        ("./javascript:go()", "docs", "javascript%3Ago%28%29"),
        ("javascript:go()", "", None),
        ("//example.invalid/a", "", None),
    ],
)
def test_where_a_link_leads(url, folder, expected):
    assert address(Link(text="It", url=url), "docs/ROADMAP.md", folder) == expected


def test_a_links_name_cannot_end_it_on_discord():
    links = (Link(text="#3](https://other.invalid) *", url="https://example.invalid/a)"),)
    assert "[#3 (https other.invalid)](https://example.invalid/a%29)" in discord(View(kiln(links=links)))


def test_a_relative_link_is_no_link_on_discord():
    assert "spec" not in discord(View(kiln(links=(Link(text="spec", url="spec.md"),))))


def test_discord_keeps_its_cards_where_their_descriptions_do_not_fit():
    board = kiln(description=LONG)
    many = tuple(replace(board.phases[0], id=str(number)) for number in range(10))
    [doing] = board_card(View(replace(board, phases=many)))["embeds"][0]["fields"]
    assert (doing["value"].count("Shelf planner"), "Pack a firing" in doing["value"]) == (10, False)


def test_what_goes_to_discord_is_censored():
    secret = "ghp_" + "a1B2" * 9
    links = (Link(text="log", url=f"https://example.invalid/?token={secret}"),)
    board = kiln(description=f"See /home/kim/pots and {secret}", links=links)
    board = replace(board, left_out=(replace(SECURITY, title="/home/kim/notes"),))
    assert not re.search("ghp|kim", discord(View(Censor().board(board))))


def test_an_id_does_not_give_away_the_words_that_were_censored():
    board = plain_board("- [ ] /home/kim/pots\n  - [x] Sweep\n  - [ ] /home/lee/clay\n")
    assert not re.search("home|kim|lee", discord(View(Censor().board(board))))


@pytest.mark.parametrize(
    ("group", "remark"),
    [("Now", None), ("Shipped › Editor", "Editor"), ("Editor › Done", "Editor"), ("Done in v2", "Done in v2")],
)
def test_beside_its_column_a_group_says_only_what_is_new(group, remark):
    board = kiln()
    assert group_remark(board, replace(board.phases[-1], group=group)) == remark


def test_a_description_goes_on_from_a_title_that_was_cut():
    text = board_markdown(View(kiln(title="Pack a firing…", description="Pack a firing, from a list.")))
    assert "<br>\n  …from a list.\n" in text


def test_a_link_that_gave_the_title_is_put_on_it():
    view = View(kiln(links=(Link(text="Shelf planner", url="https://example.invalid/pots/issues/31"),)))
    assert "- **[Shelf planner](https://example.invalid/pots/issues/31)** · 1/2" in board_markdown(view)
    assert "#31" in words_of(page(view))


@pytest.mark.parametrize("surface", [board_markdown, page, lambda view: why_text(view, view.phases[0])])
def test_tasks_keep_their_groups_and_descriptions(surface):
    plans = tuple(replace(plan, group="By hand", description="Mind the lids.") for plan in kiln().phases[0].plans)
    text = surface(View(kiln(plans=plans)))
    assert ("By hand" in text, text.count("Mind the lids.")) == (True, 2)


def test_the_latest_versions_are_the_ones_that_stay_in_sight():
    text = show(View(plain_board("".join(f"## v1.{minor} ✅\n" for minor in range(20, 0, -1)))))
    assert ("v1.20" in text, "v1.3" in text) == (True, False)


@given(st.lists(st.sampled_from([*"#*_`[]()<>!|=+-1. \n\x1b", "<b>", "&lt;", "```", "[a](b)", "---"]), max_size=12))
def test_text_stays_text(pieces):
    text = "".join(pieces)
    view = View(kiln(description=f"Intro\n{text}", links=(Link(text=text, url=f"https://example.invalid/{text}"),)))
    html = mistletoe.markdown(board_markdown(view))
    tags = set(re.findall(r"<(\w+)", html))
    assert tags <= {"h1", "h2", "h3", "p", "ul", "li", "strong", "a", "br", "code", "details", "summary", "sub"}
    assert [html.count(f"<{tag}") for tag in ("h1", "h2", "a ", "code", "strong")] == [1, 2, 1, 1, 4]
    assert "<b><" not in page(view) and "\x1b" not in page(view) + show(view)


@pytest.mark.parametrize(
    "surface",
    [
        board_markdown,
        discord,
        lambda view: words_of(page(view)),
        lambda view: graph_bytes(view, "dot").decode(),
        lambda view: json.dumps(board_card(view, changes(plain_board(CHECKLIST.replace("[x]", "[ ]")), view.board))),
    ],
)
def test_ids_made_of_words_are_not_published(surface):
    board = plain_board(CHECKLIST + "- [x] Brick floor\n- [x] Steel frame\n- [x] Gas line\n")
    assert not re.search("shelf-planner|measure-pots|pack-shelves|door-latch|brick-floor", surface(View(board)))


def test_the_shared_page_has_no_agenda_and_no_empty_column():
    text = words_of(page(View(plain_board("- [ ] Clay\n"))))
    assert [word for word in ("Needs you", "Next", "Doing", "Done") if word in text] == []


@pytest.mark.parametrize("surface", [board_markdown, page, show, next_text, discord, digest, diff])
def test_nothing_looks_finished_while_something_left_out_may_be_open(surface):
    board = plain_board("- [x] Clay\n")
    text = surface(View(replace(board, left_out=(SECURITY,))))
    assert "more may be open" in text
    assert not re.search('100%|█[ `]|value="100"|Every card is done', text.rpartition("</style>")[2])
    assert "may be open" not in surface(View(replace(board, left_out=(replace(SECURITY, may_be_open=False),))))


def test_nor_in_json():
    view = View(replace(plain_board("- [x] Clay\n"), left_out=(SECURITY,)))
    assert board_record(view)["progress"]["percent"] == 99
    assert "Security" in next_record(view)["warnings"][0]


def test_show_counts_what_is_left_out():
    board = replace(kiln(), left_out=(SECURITY, replace(SECURITY, may_be_open=False)))
    assert "2 parts of the roadmap are left out, and 1 may hold open work: run `stickies check`" in show(View(board))


@pytest.mark.parametrize("surface", [board_markdown, page, show, next_text, discord, digest])
def test_a_board_with_no_cards(surface):
    text = surface(View(replace(kiln(), phases=(), left_out=(SECURITY,))))
    assert "Nothing in ROADMAP.md was read as a card" in text


def test_a_guess_is_told_in_full_to_the_owner_and_in_one_line_to_a_stranger():
    view = View(replace(kiln(), problems=(GUESS, GUESS)))
    assert f"ROADMAP.md:3: These may be goals.\nAdd `{COMMENT}`." in show(view)
    assert "problem" not in show(view)
    for text in (board_markdown(view), words_of(page(view))):
        assert (text.count("a guess"), "cards=" in text, "problem" in text) == (1, False, False)
