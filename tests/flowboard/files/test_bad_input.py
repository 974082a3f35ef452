import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from flowboard.files.encoding import decode
from renderers.terminal.agenda import next_text
from renderers.terminal.board import board_text
from renderers.view import View
from stickies.api import render
from tests.support.boards import board_of, columns
from tests.support.strategies import projects, saved

PIECES = [
    *(
        "### Phase ",
        "- [x] Phase ",
        "- [ ] ",
        "1",
        "02",
        ".1",
        "-03",
        "999.1",
        "²",
        "٣",
        "A",
        ": ",
        " ",
        "\n",
        "\n",
        "\n\n",
    ),
    *(
        "**Status:** ",
        "**Depends on**: ",
        "Phase ",
        "Phases ",
        "**Plans**: ",
        "/",
        "Complete",
        "deferred",
        "(",
        ")",
        "✅",
    ),
    *(
        "| Phase | Milestone | Status |\n|-|-|-|\n",
        "| Plan | Wave |\n|-|-|\n",
        "|",
        "<details>",
        "</details>",
        "<summary>",
    ),
    *(
        "</summary>",
        "## v1.0 ",
        "## v2.0 ",
        "SHIPPED",
        "```",
        "<!--",
        "-->",
        "~~",
        "**",
        "> ",
        "- ",
        "\t",
        "\x0c",
        "\u2028",
    ),
    *("---", "wave: ", "depends_on: ", "status: ", "[", "]", "-PLAN.md", "Wave ", "\r", "\0", "\x1b"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)
content = st.binary() | soup | soup.map(lambda text: f"### Phase 1: A\n{text}") | soup.map(lambda text: f"---\n{text}")
NAMES = ["STATE.md", "config.json", *(f"phases/01-a/{n}.md" for n in ("01-01-PLAN", "PLAN", "SUMMARY", "VERIFICATION"))]


@settings(max_examples=400)
@given(content, st.dictionaries(st.sampled_from(NAMES), content))
def test_any_bytes_give_a_board_or_a_clear_error(roadmap, files):
    try:
        board = board_of(roadmap if isinstance(roadmap, bytes) else roadmap.encode(), files)
    except StickiesError as error:
        assert "ROADMAP.md" in str(error)
        return
    assert len({phase.id for phase in board.phases}) == len(board.phases)
    for kind in ("markdown", "json", "dot", "mermaid"):
        assert b"\x1b" not in render(board, kind).encode()
    assert board_text(View(board), 80) and next_text(View(board))


@given(projects(), st.data())
def test_how_a_file_was_saved_makes_no_difference(project, data):
    text, files = project
    clean, other = board_of(text.encode(), files), board_of(data.draw(saved(text)), files)
    assert replace(other, revision="") == replace(clean, revision="")


@given(st.binary() | st.text().map(lambda text: text.encode("utf-16")))
def test_decoding_keeps_every_byte(data):
    try:
        source = decode(data)
    except StickiesError:
        return
    assert source.edited([]) == data
    assert len(source.readable()) == len(source.text)


def test_odd_line_breaks_do_not_shift_line_numbers():
    assert board_of("a\x0cb\u2028c\n-\n  text\n\n### Phase 1: A").phases[0].line == 5


@pytest.mark.parametrize(
    ("roadmap", "said"),
    [
        ("", "names no phase"),
        ("```\n### Phase 1: A", "never closed"),
        (b" " * (10 * 1024 * 1024 + 1), "10 MB"),
        ("\n" * 200_001, "200,000 lines"),
        ("> " * 5000 + "x", "deep"),
        ("".join("  " * depth + "- x\n" for depth in range(500)), "deep"),
        ("".join(f"## Phase {number}\n" for number in range(10_001)), "10,000 phases"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(roadmap, said):
    with pytest.raises(StickiesError, match=said):
        board_of(roadmap)


def test_very_long_lines_are_read():
    assert columns(f"### Phase 1: A{' ' * 20_000}b\n**Status:** Done{' ' * 20_000}.") == {"1": "done"}


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_links_out_of_the_project_are_not_followed(make_project, run):
    outside = make_project("### Phase 7: Secret", {"phases/01-a/01-01-PLAN.md": ""}, name="outside") / ".planning"
    planning = make_project("### Phase 1: A") / ".planning"
    (planning / "phases").symlink_to(outside / "phases")
    result = run("check", "--project", planning)
    assert "leads out of the project" in result.stdout
    assert "not planned" in run("show", "--project", planning).stdout
    (planning / "ROADMAP.md").unlink()
    (planning / "ROADMAP.md").symlink_to(outside / "ROADMAP.md")
    result = run("board", "--project", planning)
    assert (result.exit_code, "leads out of the project" in result.stderr) == (1, True)
