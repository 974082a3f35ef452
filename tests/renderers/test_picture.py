from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from renderers.html.shared import shared_page
from renderers.picture.badge import badge
from renderers.picture.board import picture
from renderers.picture.lettering import Font
from renderers.view import View
from tests.support.boards import board_of, header, plain_board
from tests.support.roadmaps import ALL_DONE_BUT_NOTES

SVG = "{http://www.w3.org/2000/svg}"
KILN = """# Kiln

## Done
- Lay the floor

## In progress
- **Build the arch** — Forty bricks over a wooden form.

## Next
- Fit the door (blocked)

## Later
- Roof the shed
"""
SEQUENCE = """# Roadmap: Shop
- [x] Phase 1: Stock
- [x] Phase 2: Shelves
- [ ] Phase 3: Till
- [ ] Phase 4: Opening

### Phase 3: Till
**Goal**: A customer can pay
Plans:
- [x] 03-01-PLAN.md
- [ ] 03-02-PLAN.md

### Phase 4: Opening
**Depends on**: Phase 3
"""
UNMARKED = "# Roadmap\n\n## Faster firing\nWe plan to add a burner.\n\n## Salt glaze\nWe want to add it.\n"


def texts(svg, layout="columns"):
    layer = next(group for group in ElementTree.fromstring(svg).iter(f"{SVG}g") if group.get("id") == layout)
    return [text.text for text in layer.iter(f"{SVG}text")]


def message(board):
    return [text.text for text in ElementTree.fromstring(badge(board)).iter(f"{SVG}text")][1]


def crowd(**sizes):
    names = {"todo": "To do", "doing": "In progress", "done": "Done"}
    sections = (
        f"## {names[column]}\n" + "".join(f"- Job {column} {number}\n" for number in range(size))
        for column, size in sizes.items()
    )
    return plain_board("# Yard\n\n" + "\n".join(sections))


def test_a_plain_roadmap_keeps_its_groups_and_descriptions_and_shows_no_id():
    assert texts(picture(plain_board(KILN))) == [
        *("Kiln", "25%", "1 of 4 items done, 1 under way"),
        *("To-Do", "2", "Next", "Fit the door", "blocked", "Later", "Roof the shed"),
        *("Doing", "1", "Build the arch", "Forty bricks over a wooden form."),
        *("Done", "1", "Lay the floor"),
    ]


def test_a_phone_gets_what_is_moving_first():
    assert texts(picture(plain_board(KILN)), "rows")[3:] == [
        *("Doing", "Build the arch"),
        *("To-Do", "Fit the door", "blocked", "Roof the shed", "Later"),
        *("Done", "Lay the floor"),
    ]


def test_a_phase_has_its_goal_and_an_ordinary_sequence_is_no_alarm():
    svg = picture(board_of(SEQUENCE))
    assert texts(svg)[3:] == [
        *("To-Do", "1", "4 Opening", "after 3 Till"),
        *("Doing", "1", "3 Till", "A customer can pay", "1/2 plans"),
        *("Done", "2", "2 Shelves", "1 Stock"),
    ]
    assert 'class="blocked"' not in svg
    assert 'class="blocked"' in picture(plain_board(KILN))


def test_finished_plans_that_await_a_check_say_so_without_addressing_the_owner():
    files = {"phases/03-till/03-VERIFICATION.md": header(status="human_needed")}
    svg = picture(board_of(SEQUENCE.replace("[ ] 03-02", "[x] 03-02"), files))
    assert "awaiting verification" in " ".join(texts(svg))
    assert "needs you" not in svg.lower()
    assert "gsd" not in svg


def test_unverified_work_in_done_is_counted():
    files = {"phases/02-shelves/02-VERIFICATION.md": header(status="gaps_found")}
    assert "2 of 4 phases done, 1 of them unverified, 1 under way" in texts(picture(board_of(SEQUENCE, files)))


def test_the_badge_is_not_green_while_work_is_unverified():
    files = {"phases/01-stock/01-VERIFICATION.md": header(status="gaps_found")}
    assert message(board_of("- [x] Phase 1: Stock\n", files)) == "100%, 1 unverified"


def test_a_card_that_says_blocked_is_so_though_it_also_comes_after_another():
    assert texts(picture(board_of(f"{SEQUENCE}**Status**: Blocked\n")))[5:7] == ["4 Opening", "blocked"]


def test_a_placeholder_is_no_description():
    assert "planned" not in picture(board_of("### Phase 1: Till\n**Goal**: [To be planned]\n"))


@pytest.mark.parametrize(
    ("done", "order"),
    [
        ("- Roof\n- Floor\n", ["Roof", "Floor"]),
        ("### v0.1 Floor\n### Tidying\n### v0.2 Roof\n", ["v0.2 Roof", "Tidying", "v0.1 Floor"]),
    ],
)
def test_done_has_the_same_order_as_on_the_page(done, order):
    board = plain_board(f"# Kiln\n\n## Done\n{done}")
    assert texts(picture(board))[-len(order) :] == order
    page = shared_page(View(board)).partition("<main")[2]
    assert sorted(order, key=lambda title: page.index(title.split()[-1])) == order


@pytest.mark.parametrize("roadmap", [UNMARKED, ALL_DONE_BUT_NOTES])
def test_the_page_gives_no_figure_where_the_picture_gives_none(roadmap):
    board = plain_board(roadmap)
    meter = shared_page(View(board)).partition('<div class="meter">')[2].partition("</div>")[0]
    assert (f"<span>{texts(picture(board))[1]}</span>" in meter, "%" in meter) == (True, False)


def test_a_line_of_arabic_runs_from_the_right():
    assert texts(picture(plain_board("- [ ] دعم OAuth الجديد\n")))[-1] == "\u2067دعم OAuth الجديد\u2069"


def test_no_home_folder_is_named():
    cards = "- **Move /Users/kim/a**\n  - From /home/kim/b\n## v2.0\n- [ ] Empty /home/kim/c\n"
    board = plain_board(f"# In /home/kim/x\n## Next: /home/kim/y\n{cards}")
    assert "kim" not in picture(board)
    assert all(path in picture(board) for path in ("~/a", "~/b", "~/c"))


def test_a_card_with_no_description_lists_its_open_tasks():
    board = plain_board("# Kiln\n\n## v1.0\n- [x] Floor\n- [ ] Arch\n- [ ] Door\n\n## v2.0\n- [ ] Shed\n")
    assert texts(picture(board))[-3:] == ["• Arch", "• Door", "1/3 tasks"]


def test_between_milestones_it_shows_those_that_have_shipped():
    lines = "- ✅ **v1.0 Stall** (shipped 2026-01-05)\n- ✅ **v1.1 Shop** (shipped 2026-02-09)\n"
    board = board_of(f"# Roadmap: Shop\n\n## Milestones\n\n{lines}")
    assert texts(picture(board))[-2:] == ["v1.1 Shop", "v1.0 Stall"]
    assert message(board) == "between milestones"


def test_an_empty_column_takes_no_room():
    assert "Doing" not in picture(crowd(todo=2, done=1))


@pytest.mark.parametrize("layout", ["columns", "rows"])
@pytest.mark.parametrize(
    "sizes", [{"todo": 1, "doing": 1, "done": 1}, {"todo": 26, "doing": 9, "done": 25}, {"done": 60}, {"todo": 99}]
)
def test_every_card_is_shown_or_counted_and_the_height_has_a_limit(sizes, layout):
    svg = picture(crowd(**sizes))
    said = texts(svg, layout)
    shown = sum(text.startswith("Job") for text in said)
    counted = sum(int(text.split()[0]) for text in said if text.startswith("+"))
    assert shown + counted == sum(sizes.values())
    assert shown >= min(10, sum(sizes.values()))
    assert float(ElementTree.fromstring(svg).get("height")) < 840


def test_there_is_no_figure_while_more_may_be_open():
    board = plain_board(ALL_DONE_BUT_NOTES)
    assert texts(picture(board))[:2] == ["Kiln", "2 of 2 items done; more may be open"]
    assert message(board) == "2 done, more may be open"


def test_there_is_no_figure_where_nothing_has_a_status():
    board = plain_board(UNMARKED)
    said = texts(picture(board))
    assert said[1:3] == ["2 items, with no status recorded", "Part of this board is a guess at what ROADMAP.md means"]
    assert message(board) == "2 items"


def test_the_badge_names_the_milestone():
    assert message(board_of(SEQUENCE)) == "62%"
    assert message(board_of("## Milestone v1.1: Trade\n\n- [x] Phase 1: Stock\n- [ ] Phase 2: Till\n")) == "v1.1 · 50%"


@pytest.mark.parametrize("draw", [picture, badge])
def test_an_authors_text_stays_text(draw):
    hostile = "`</text><script>alert(1)</script>]]> -->` \x1b\ufffe"
    svg = draw(board_of(f"# Roadmap: {hostile}\n\n### Phase 1: {hostile}\n**Goal**: {hostile}\n"))
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
    assert tags <= {"svg", "title", "desc", "style", "g", "rect", "path", "text"}


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Fit the door to the kiln", ["Fit the door", "to the kiln"]),
        ("Fit the door to the new kiln", ["Fit the door", "to the new…"]),
        ("離線同步引擎與衝突", ["離線同步引擎", "與衝突"]),
        ("離線同步引擎，衝突", ["離線同步引", "擎，衝突"]),
        ("0123456789012345", ["0123456789", "012345"]),
    ],
)
def test_lines_break_where_a_reader_expects(text, lines):
    assert Font(10, 12).wrap(text, 60, 2) == lines


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("aW i離。「é\u0301🚀-", max_size=60), st.integers(30, 200))
def test_wrapping_loses_nothing_and_every_line_fits(text, room):
    font = Font(14, 18, is_bold=True)
    lines = font.wrap(text, room, 100)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(font.width(line) <= room + 1e-6 for line in lines)
