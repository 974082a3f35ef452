"""The owner's comments, and the guesses that they settle."""

import re

import pytest

from tests.support.boards import plain_board

TWO_AREAS = "# Pots\n{}\n## Studio\n{}\n- Wheel\n- Kiln\n## Shop\n- Till\n"


def read(text):
    return plain_board(re.sub(r"\{\{(.*?)\}\}", r"<!-- stickies: \1 -->", text))


def cards(text):
    return " ".join(f"{phase.id}:{phase.column}" for phase in read(text).phases)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TWO_AREAS.format("{{cards=items}}", ""), "wheel:todo kiln:todo till:todo"),
        (TWO_AREAS.format("", "{{cards=items}}"), "wheel:todo kiln:todo shop:todo"),
        (TWO_AREAS.format("{{cards=items}}", "{{cards=headings}}"), "studio:todo till:todo"),
        (TWO_AREAS.format("{{cards=headings}}", "{{ignore}}"), "shop:todo"),
        (TWO_AREAS.format("", "{{column=done}}"), "studio:done shop:todo"),
        (TWO_AREAS.format("{{CARDS = Items}}", "{{column=doing}}"), "wheel:doing kiln:doing till:todo"),
        (TWO_AREAS.format("", "{{cards=items, column=done}}"), "wheel:done kiln:done shop:todo"),
        ("## Phase 1: A\n{{cards=items}}\n- [x] Dig\n- [ ] Mix\n## Phase 2: B\n", "dig:done mix:todo 2:todo"),
        ("## Phase 1: A\n{{cards=headings}}\n### Dig\n### Mix\n## Phase 2: B\n", "dig:todo mix:todo 2:todo"),
        ("## Phase 1: A (done) {{column=doing}}\n## Phase 2: B\n", "1:doing 2:todo"),
        ("## Phase 1: A\n## Contributing\n{{cards=headings}}\nWrite the guide.\n", "1:todo contributing:todo"),
        ("## Principles\n{{cards=items}}\n- Be plain\n- Be quick\n", "be-plain:todo be-quick:todo"),
        ("## Old\n{{column=done}}\n- [ ] Dig\n- [ ] Mix\n", "dig:done mix:done"),
        ("- [ ] Dig {{ignore}}\n- [ ] Mix\n  {{column=doing}}\n- [ ] Fire\n", "mix:doing fire:todo"),
        ("## Work\n{{cards=rows}}\n- A note\n\n| a | b |\n|-|-|\n| Dig | x |\n| Mix | y |\n", "dig:todo mix:todo"),
        ("- [ ] Dig\n- [ ] Mix `{{ignore}}`\n\n```\n{{ignore}}\n```\n", "dig:todo mix-stickies:todo"),
        ("## A\n<!--\n  stickies: cards=items\n  column=done\n-->\n- Dig\n", "dig:done"),
    ],
)
def test_a_comment_has_the_last_word(text, expected):
    assert cards(text) == expected


def test_a_parked_section_parks_even_what_was_begun():
    found = read("## Phase 1: A\n## Dreams\n{{column=parked}}\n### Shop\n- [x] Till\n- [ ] Bags\n### Van\n- [ ] Buy\n")
    assert [(card.title, card.reason) for card in found.parked] == [
        ("Shop", "parked by a comment"),
        ("Van", "parked by a comment"),
    ]


def test_a_comment_names_the_column_of_titles():
    found = read("## Next\n{{title=What it does}}\n| Name | What it does |\n|-|-|\n| k1 | Fires pots |\n")
    assert [(phase.title, phase.description) for phase in found.phases] == [("Fires pots", "Name: k1")]


def test_an_ignored_part_of_a_card_is_not_counted():
    found = read("## Phase 1: A\n- [x] Dig\n### Old notes\n{{ignore}}\n- [ ] Mix\n## Phase 2: B ✅\n")
    assert (found.phases[0].column, found.may_have_more_work) == ("done", False)
    assert [(part.line, part.end_line) for part in found.left_out] == [(3, 5)]


@pytest.mark.parametrize(
    "setting", ["colour=red", "cards=cells", "column=soon", "ignore=yes", "", "title=Owner", "title=<A>"]
)
def test_a_comment_that_cannot_be_followed_is_a_problem_on_its_line(setting):
    found = read(f"## Next\n\n{{{{{setting}}}}}\n\n| Task |\n|-|\n| Dig |\n")
    assert [problem.line for problem in found.problems] == [3]
    assert [phase.title for phase in found.phases] == ["Dig"]


def test_our_own_markers_are_not_comments():
    assert not read("- [x] Dig\n\n<!-- stickies:board -->\n<!-- /stickies:board -->\n").problems


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("# Pots\n## Our values\n- Plain\n## Wheel\nA fast one.\n## Kiln\n- Buy\n", "cards=headings"),
        ("# Pots\n## Wanted for the studio\n- Wheel\n- Kiln\n## Credits\n- Us\n", "cards=items"),
        ("- Wheel\n- Kiln\n", "cards=items"),
        ("# Pots\n## Studio\nWords.\n### Wheel\nFast.\n### Kiln\nGas.\n## Shop\n### Till\n", "column=todo"),
        ("# Pots\n## Phase 1: Clay\n## Phase 2: Glaze\n## Tech stack\n- Mud\n", "column=todo"),
        ("## v1.0\n## v2.0 ✅\n", "column=done"),
        ("## Phase 1: Clay ✅\n## Polish\nSand the feet.\n## Phase 2: Sell 🚧\n", "column=todo"),
    ],
)
def test_the_comment_that_a_guess_prints_settles_it(text, setting):
    before = plain_board(text)
    (guess,) = before.problems
    assert (guess.comment, guess.comment in guess.fix) == (f"<!-- stickies: {setting} -->", True)
    lines = text.split("\n")
    lines.insert(0 if "at the top" in guess.fix else guess.line, guess.comment)
    after = plain_board("\n".join(lines))
    assert ([phase.id for phase in after.phases], after.problems) == ([phase.id for phase in before.phases], ())


def test_a_board_with_statuses_is_no_guess():
    assert not plain_board("## Next\n- Wheel\n## Later\n- Kiln\n").problems


def test_a_comment_under_an_ignored_section_is_reported():
    found = read("## Next\n- Dig\n## Old\n{{ignore}}\n### Kiln\n{{cards=items}}\n- Fire\n")
    assert [(problem.line, "no effect" in problem.message) for problem in found.problems] == [(6, True)]
