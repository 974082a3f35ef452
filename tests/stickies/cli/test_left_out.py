"""What a plain roadmap leaves out, and where its links lead, through the commands."""

import json

import pytest

from stickies import api
from tests.support.folders import commit, write
from tests.support.roadmaps import ALL_DONE, ALL_DONE_BUT_NOTES, WITH_HORIZONS


@pytest.fixture
def kiln(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_check_lists_it_and_is_strict_only_with_what_may_be_open(kiln, run):
    write(kiln, {"ROADMAP.md": ALL_DONE})
    harmless = run("check", "--strict")
    assert (harmless.exit_code, harmless.stdout.startswith("ROADMAP.md:7-9: left out: “Contributing”: ")) == (0, True)
    write(kiln, {"ROADMAP.md": ALL_DONE_BUT_NOTES})
    assert [run("check", *flags).exit_code for flags in ([], ["--strict"], ["--strict", "--json"])] == [0, 1, 1]
    assert run("check").stdout.startswith("ROADMAP.md:11-13: left out, and may be open: “Notes”: ")
    assert "<!-- stickies: ignore -->" in run("check").stdout
    assert [part["may_be_open"] for part in json.loads(run("check", "--json").stdout)["left_out"]] == [False, True]


def test_the_statusline_and_the_history_do_not_look_finished(kiln, run):
    commit(write(kiln, {"ROADMAP.md": ALL_DONE_BUT_NOTES}))
    assert run("status", "--project", kiln, "--no-color", "--no-link").stdout == "📋 ☐0+ ✓2\n"
    assert "2 of 2 cards done · more may be open" in run("history").stdout
    assert ">more may be open<" in run("history", "--format", "svg", "-o", "-").stdout


@pytest.mark.parametrize(
    ("out", "link"),
    [
        ("BOARD.md", "[spec](docs/spec.md)"),
        ("docs/BOARD.md", "[spec](spec.md)"),
        ("site/index.html", 'href="../docs/spec.md"'),
        ("../BOARD.md", "spec (docs/spec.md)"),
    ],
)
def test_a_relative_link_leads_from_where_the_board_is_written(kiln, run, monkeypatch, out, link):
    monkeypatch.chdir(root := write(kiln / "project", {"docs/ROADMAP.md": WITH_HORIZONS}))
    assert run("board", "-o", out).exit_code == 0
    assert link in (root / out).read_text(encoding="utf-8")


def test_the_api_moves_a_card_to_a_group(kiln):
    api.move_phase(write(kiln, {"ROADMAP.md": WITH_HORIZONS}), "glaze", "later")
    assert api.read_board(kiln).phase("glaze").group == "Later"
