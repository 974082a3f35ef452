"""Nothing vanishes from a plain roadmap: what is on no card is left out, with its lines and a reason."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.errors import NoRoadmap
from renderers.markdown.board import board_markdown
from renderers.records.board import board_record, dumps
from renderers.terminal.lines import line_text
from renderers.view import View
from tests.support.boards import plain_board

FINISHED = "# Pots\n\n## Phase 1: Clay\n- [x] Dig\n\n## Phase 2: Glaze\n- [x] Mix\n\n"


@pytest.mark.parametrize(
    ("rest", "lines", "says", "may_be_open"),
    [
        ("## Our values\n- Plain files\n", (9, 10), "describes the project", False),
        ("## Legend\n- [ ] To do\n- [x] Done\n", (9, 11), "judged or marked", False),
        ("## Secret\n<!-- stickies: ignore -->\n- [ ] Plot\n", (9, 11), "ignore", False),
        ("## Notes\nIt was wet.\n", (9, 10), "Nothing marks it", False),
        ("---\n\n*Updated in May*\n", (11, 11), "footer", False),
        ("- [ ] ~~Gild~~\n", (9, 9), "set aside", False),
        ("## Notes\n- Fix the roof\n", (9, 10), "Nothing marks it", True),
        ("### Remaining\n- Themes\n", (9, 10), "no task of “2 Glaze”", True),
        ("- Installer (not started)\n", (9, 9), "no task of", True),
        ("- Installer\n", (9, 9), "no task of", True),
        ("| Feature | Status |\n|-|-|\n| Themes | Planned |\n", (11, 11), "no task of", True),
        ("Still to do: the roof.\n", (9, 9), "no task of", True),
        ("---\n\nNext up: the roof.\n", (11, 11), "footer", True),
        ("## Exit criteria\n- [ ] No cracks\n", (9, 10), "open work", True),
        ("Then\n\nthis.\n\n    - [ ] Sweep\n", (13, 13), "as code", True),
        ("```\n## Phase 3: Fire\n", (9, 10), "never closed", True),
    ],
)
def test_what_is_left_out_and_why(rest, lines, says, may_be_open):
    found = plain_board(FINISHED + rest)
    (part,) = found.left_out
    assert ((part.line, part.end_line), says in part.reason, part.may_be_open) == (lines, True, may_be_open)
    assert View(found).progress.percent == (99 if may_be_open else 100)


def test_the_introduction_describes_the_board():
    found = plain_board("# Pots\n\nWhat we *hope* to [fire](https://example.com).\n\n- [ ] Mugs\n")
    assert (found.description, found.left_out) == ("What we hope to fire.", ())
    assert "[fire](https://example.com)" in board_markdown(View(found))


@pytest.mark.parametrize("section", ["## Notes\n- Fix the roof\n", "## Notes\n| Job |\n|-|\n| Fix the roof |\n"])
def test_the_comment_in_a_fix_puts_the_part_on_the_board(section):
    (part,) = plain_board(FINISHED + section).left_out
    shown = plain_board(FINISHED + section.replace("\n", f"\n{re.search('<!--.*?-->', part.fix)[0]}\n", 1))
    assert (shown.phases[-1].title, shown.left_out) == ("Fix the roof", ())


HEADINGS = [
    *("Phase 1: @", "Phase 2: @ ✅", "Phase 1", "v1.0", "v2.0 (shipped)", "Q1 2027", "@", "@", "@ (done)", "Done"),
    *("Next", "Later", "In progress", "Ideas", "Overview", "Our values", "Notes", "Acceptance criteria", "Roadmap"),
    *("Legend", "Contents", "Tasks"),
]
BLOCKS = [
    *(
        "- [ ] @",
        "- [x] @",
        "- [x] @\n  - [ ] @",
        "- [x] @\n  - @",
        "- @",
        "- ✅ @",
        "- @\n  - @",
        "1. @",
        "- [ ] ~~@~~",
    ),
    *("- **@.** @", "- @ (cancelled)", "- Phase 1: @\n- Phase 2: @", "@ and so on.", "**@**", "@:", "We have shipped:"),
    *("| Task | Status |\n|-|-|\n| @ | Done |\n| @ | |", "| Phase | Name |\n|-|-|\n| 1 | @ |\n| 2 | @ |", "---"),
    *("> - [ ] @", "**@.** @ too.", "<!-- stickies: ignore -->", "<!-- stickies: cards=items -->"),
    *(
        "<!-- stickies: cards=headings -->",
        "<!-- stickies: column=done -->",
        "<details><summary>@</summary>",
        "</details>",
    ),
]


@st.composite
def roadmaps(draw):
    """Any headings and blocks, in which each `@` becomes a word of its own."""
    heading = st.tuples(st.integers(1, 4), st.sampled_from(HEADINGS)).map(lambda pair: f"{'#' * pair[0]} {pair[1]}")
    text = "\n\n".join(draw(st.lists(heading | st.sampled_from(BLOCKS), min_size=1, max_size=14)))
    numbers = iter(range(26 * 26))
    return (
        re.sub("@", lambda _: "Zq{}{}".format(*(chr(97 + digit) for digit in divmod(next(numbers), 26))), text) + "\n"
    )


@settings(max_examples=600)
@given(roadmaps())
def test_nothing_vanishes(text):
    try:
        found = plain_board(text)
    except NoRoadmap:
        return
    view = View(found)
    told = dumps(board_record(view))
    left_out = {line for part in found.left_out for line in range(part.line, part.end_line + 1)}
    headings = {part.line for part in found.parts if part.role in ("heading", "mention")}
    for number, line in enumerate(text.split("\n"), 1):
        is_a_heading = number in headings and not re.match(r"[-|>\d]", line)
        for word in re.findall(r"Zq\w\w", line):
            assert word in told or number in left_out or is_a_heading, line
            assert "holds no work" not in line_text(view, "ROADMAP.md", number)
    open_parts = [part for part in found.left_out if "ignore" not in part.reason and "set aside" not in part.reason]
    lines = [line for part in open_parts for line in text.split("\n")[part.line - 1 : part.end_line]]
    if any(re.search(r"\[ \] Zq", line) for line in lines) and not re.search("ignore|Ideas", text):
        assert view.progress.percent < 100


@pytest.mark.parametrize(
    "text",
    [
        "- [x] Login\n- [ ] Blocked: API keys\n- [ ] TODO: write docs\n",
        "## Phase 1: A\n- [x] Login\n- [ ] Pending: keys\n- [ ] WIP: docs\n",
        "- ✅ Done: login\n- 🚧 In progress: themes\n- ⬜ Planned: export\n",
        "## Shipped\n- Login\n## Next\n- [Offline maps](#offline-maps)\n- [Sync](#sync)\n",
        "## Done\n- Login\n\nStill to do: Windows.\n",
        "## Done / In progress\n- Login\n- Search\n",
        "| Feature | Status |\n|-|-|\n| Sync | Shipped in 2027 (planned) |\n",
    ],
)
def test_open_work_in_disguise_is_not_all_done(text):
    assert View(plain_board(text)).progress.percent < 100
