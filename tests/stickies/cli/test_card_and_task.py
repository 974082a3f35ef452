"""`stickies card` and `stickies task`, and the ROADMAP.md that a first card starts."""

import json
from pathlib import Path

import pytest

ROADMAP = "# Pots\n\n- [ ] Clay\n  - [ ] Dig\n- [ ] Kiln\n- [ ] Flag (deferred)\n"
EDITS = [
    "card add Shop",
    "card rename kiln Oven",
    "card needs kiln clay",
    "card park kiln --cancelled --reason cost",
    "card unpark flag",
    "card order kiln --before clay",
    "card remove kiln",
    "task add kiln Fire",
    "task rename dig Quarry",
    "task remove clay/dig",
]


@pytest.fixture
def roadmap():
    path = Path("ROADMAP.md")
    path.write_text(ROADMAP)
    return path


@pytest.mark.parametrize("edit", EDITS)
def test_each_has_a_dry_run_a_revision_and_json_and_is_one_step_for_undo(edit, roadmap, run):
    words, revision = edit.split(), json.loads(run("board", "--json").stdout)["revision"]
    dry = run(*words, "--dry-run")
    assert ("ROADMAP.md:" in dry.stdout, "dry run" in dry.stdout) == (True, True)
    assert (run(*words, "--revision", "old").exit_code, roadmap.read_text()) == (1, ROADMAP)
    written = json.loads(run(*words, "--revision", revision, "--json").stdout)
    assert (written["operation"], written["revision"]) == (1, json.loads(run("board", "--json").stdout)["revision"])
    assert all(line["after"] in (None, *roadmap.read_text().split("\n")) for line in written["lines"])
    assert roadmap.read_text() != ROADMAP
    assert (run("undo").exit_code, roadmap.read_text()) == (0, ROADMAP)


def test_a_card_with_needs_and_a_column_is_one_step(roadmap, run):
    assert "Shop (shop): added to Doing" in run("card", "add", "Shop", "--needs", "kiln", "--to", "doing").stdout
    assert "- [ ] Shop (depends on Kiln) (in progress)\n" in roadmap.read_text()
    assert (run("undo").exit_code, roadmap.read_text()) == (0, ROADMAP)


@pytest.mark.parametrize("command", ["show", "next"])
def test_a_first_card_starts_a_roadmap_at_the_top_of_the_repository(command, run, monkeypatch):
    Path(".git").mkdir()
    Path("src").mkdir()
    top = Path.cwd()
    monkeypatch.chdir("src")
    assert "stickies card add" in run(command).stderr
    assert (run("card", "add", "Kiln", "--dry-run").exit_code, (top / "ROADMAP.md").exists()) == (0, False)
    assert "ROADMAP.md:1\n  + # Roadmap\n  +\n  + - [ ] Kiln\n" in run("card", "add", "Kiln").stdout
    assert (top / "ROADMAP.md").read_text() == "# Roadmap\n\n- [ ] Kiln\n"
    assert "Kiln" in run(command).stdout
    assert (run("undo").exit_code, (top / "ROADMAP.md").exists()) == (0, False)


def test_a_board_that_was_written_as_the_roadmap_is_not_overwritten(run):
    Path("PLAN.md").write_text(ROADMAP)
    run("board", "--roadmap", "PLAN.md")
    Path("BOARD.md").rename("ROADMAP.md")
    board = Path("ROADMAP.md").read_bytes()
    assert (run("card", "add", "Shop").exit_code, Path("ROADMAP.md").read_bytes()) == (1, board)


def test_no_other_edit_starts_a_roadmap(run):
    assert ("No roadmap" in run("card", "rename", "kiln", "Oven").stderr, list(Path().iterdir())) == (True, [])


def test_a_parked_card_is_named_by_its_title_and_says_how_to_come_back(roadmap, run):
    assert "stickies card unpark flag" in run("move", "flag", "done").stderr
    assert run("card", "unpark", "Flag").exit_code == 0


def test_order_needs_one_side(roadmap, run):
    assert "either --before or --after" in run("card", "order", "kiln").stderr


def test_a_need_that_fits_two_cards_names_both(roadmap, run):
    roadmap.write_text("- [ ] Add blue glaze\n- [ ] Test tiles (depends on add-blue)\n- [ ] Add blue slip\n")
    assert "It comes after Add blue glaze or Add blue slip." in run("why", "test-tiles").stdout
