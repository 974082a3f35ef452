"""What the Action does to a README."""

import pytest

from tests.support.hosted import ROADMAP, Hosted

SHOWN = "## Project board\n\n[![The roadmap as a board](BOARD.picture.svg)](BOARD.md)\n"
MARKED = "# Pots\n\n<!-- stickies:board -->\n<!-- /stickies:board -->\n\nThe end.\n"
MORE_WORK = {"ROADMAP.md": f"{ROADMAP}- [ ] Sell\n"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# Pots\n", f"# Pots\n\n{SHOWN}".encode()),
        (b"", SHOWN.encode()),
        (b"\xef\xbb\xbf# Pots\r\nClay", f"\ufeff# Pots\nClay\n\n{SHOWN}".replace("\n", "\r\n").encode()),
        (b"# T\xf6pfe\n\n", b"# T\xf6pfe\n\n" + SHOWN.encode()),
        ("# Pots\n".encode("utf-16"), f"# Pots\n\n{SHOWN}".encode("utf-16")),
    ],
    ids=["plain", "empty", "windows", "latin-1", "utf-16"],
)
def test_the_picture_is_added_once_and_its_removal_is_respected(hosted, refresh, before, after):
    hosted.push({"README.md": before})
    refresh(hosted, readme="README.md")
    assert hosted.read("README.md") == after
    hosted.push({"README.md": before, **MORE_WORK})
    refresh(hosted, readme="README.md")
    assert hosted.read("README.md") == before


def test_a_picture_that_the_author_committed_first_is_still_added(hosted, refresh, run):
    run("board", "--picture", "--badge", "--project", hosted.author)
    hosted.push({})
    refresh(hosted, readme="README.md")
    assert hosted.last_changed == ["README.md"]


def test_a_picture_that_the_author_placed_or_took_out_is_not_added(hosted, refresh):
    for readme in ('<img src="BOARD.picture.svg">\n', "# Pots\n"):
        hosted.push({"README.md": readme})
        refresh(hosted, readme="README.md")
        assert hosted.read("README.md").decode() == readme


def test_a_shallow_clone_adds_it_only_with_the_first_picture(hosted, refresh):
    refresh(hosted, "--depth=1", readme="README.md")
    assert hosted.read("README.md").decode().endswith(SHOWN)
    hosted.push({"README.md": "# Pots\n"})
    refresh(hosted, "--depth=1", readme="README.md")
    assert hosted.read("README.md") == b"# Pots\n"


def test_markers_get_the_board_and_no_picture(hosted, refresh):
    hosted.push({"README.md": MARKED})
    refresh(hosted, readme="README.md")
    hosted.push(MORE_WORK)
    refresh(hosted, readme="README.md")
    readme = hosted.read("README.md").decode()
    assert "Sell" in readme
    assert readme.endswith("<!-- /stickies:board -->\n\nThe end.\n")


def test_links_lead_from_the_readmes_folder(tmp_path, refresh):
    hosted = Hosted(tmp_path, {"my pots/ROADMAP.md": ROADMAP, ".github/README.md": "# Pots\n"})
    refresh(hosted, project="my pots", readme=".github/README.md")
    assert b"(../my%20pots/BOARD.picture.svg)](../my%20pots/BOARD.md)" in hosted.read(".github/README.md")


def test_without_a_picture_or_a_readme_the_board_is_still_committed(hosted, refresh):
    refresh(hosted, readme="README.md", options="")
    assert hosted.last_changed == ["BOARD.md"]
    assert "There is no GONE.md" in refresh(hosted, readme="GONE.md").output
    assert hosted.last_changed == ["BOARD.badge.svg", "BOARD.picture.svg"]
