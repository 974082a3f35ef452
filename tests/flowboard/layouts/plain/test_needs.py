"""The dependencies of a plain roadmap's cards and tasks, by id and by title."""

import pytest

from tests.support.boards import plain_board

OTHERS = "- [x] Parser\n- [ ] Lexer rewrite\n- [ ] Salt and pepper\n"


@pytest.mark.parametrize(
    ("written", "needs"),
    [
        (" (depends on: parser)", ("parser",)),
        (" (Depends on Parser)", ("parser",)),
        (" [needs: lexer-rewrite]", ("lexer-rewrite",)),
        (" — blocked by Lexer rewrite", ("lexer-rewrite",)),
        (", blocked by the lexer", ("lexer-rewrite",)),
        (" (blocked by Parser and Lexer rewrite)", ("parser", "lexer-rewrite")),
        (" (depends on: Salt and pepper)", ("salt-pepper",)),
        (" (depends on [Parser](#parser))", ("parser",)),
        ("\n  - depends on: parser", ("parser",)),
        ("\n  - Blocked by Parser\n  - **Depends on:** `lexer-rewrite`", ("parser", "lexer-rewrite")),
        ("\n  - Depends on:\n    - Parser", ("parser",)),
    ],
)
def test_each_way_to_write_one_gives_its_arrow(written, needs):
    found = plain_board(f"{OTHERS}- [ ] Door{written}\n")
    door = found.phases[-1]
    assert (door.title, door.depends_on, door.description, found.problems) == ("Door", needs, "", ())
    assert door.blocked == (needs != ("parser",))


def test_inside_a_sentence_it_counts_only_if_it_names_a_card():
    found = plain_board(f"{OTHERS}- [ ] Door blocked by Parser\n- [ ] Price depends on region\n")
    assert ([phase.depends_on for phase in found.phases[-2:]], found.problems) == ([("parser",), ()], ())


def test_what_names_nothing_is_reported_and_kept():
    found = plain_board(f"{OTHERS}- [ ] Door (depends on: parser, the moon)\n")
    door = found.phases[-1]
    assert (door.depends_on, door.description) == (("parser",), "depends on: parser, the moon")
    assert [(problem.line, "“the moon”" in problem.message) for problem in found.problems] == [(4, True)]


def test_the_start_of_two_titles_names_neither():
    found = plain_board("- [ ] Lexer rewrite\n- [ ] Lexer tests\n- [ ] Door (depends on: lexer)\n")
    assert (found.phases[-1].depends_on, len(found.problems)) == ((), 1)


def test_tasks():
    found = plain_board(
        "## Core\n- [x] Parser\n- [ ] Door (blocked by Parser)\n- [ ] Roof\n  - depends on: door\n"
        "## Menus\n- [ ] Help (depends on: Roof)\n- [ ] Quit (depends on: unicorns)\n"
        "## Shop\n- [ ] Till (depends on: Parser)\n"
    )
    core, menus, shop = found.phases
    assert [(task.depends_on, task.waiting_on, task.blocked) for task in core.plans[1:]] == [
        (("core/parser",), (), False),
        (("core/door",), ("core/door",), False),
    ]
    assert [(card.depends_on, card.waiting_on) for card in (menus, shop)] == [(("core",), ("core",)), (("core",), ())]
    assert [(problem.line, "“unicorns”" in problem.message) for problem in found.problems] == [(8, True)]


def test_tasks_that_need_one_another_are_an_error():
    found = plain_board("## Phase 1: A\n- [ ] Door (depends on: roof)\n- [ ] Roof (depends on: door)\n")
    assert [problem.severity for problem in found.problems] == ["error"]


@pytest.mark.parametrize(
    ("line", "needs", "problems"),
    [
        ("Fonts (not blocked by Parser)", (), 0),
        ("Fonts, no longer blocked by Parser", (), 0),
        ("Stripe checkout (blocked by Stripe)", (), 1),
        ("Zip (depends on Parser) (blocked by Lexer rewrite)", ("parser", "lexer-rewrite"), 0),
    ],
)
def test_no_arrow_is_invented_or_lost(line, needs, problems):
    found = plain_board(f"{OTHERS}- [ ] {line}\n")
    assert (found.phases[-1].depends_on, [it.severity for it in found.problems]) == (needs, ["warning"] * problems)
