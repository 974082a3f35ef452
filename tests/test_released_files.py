"""What release 2 stored opens whole. The fixture was written by that release, and is never edited."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from stickies.services.notes import reader as note_reader
from tests.support.paths import FIXTURES

RELEASED = FIXTURES / "released-2"


@pytest.fixture
def clone(tmp_path, git, store_file, monkeypatch):
    """Go to a copy of one of the fixture's projects, on the day that its notes were written."""
    monkeypatch.setattr(note_reader, "current_time", lambda: datetime(2026, 12, 25, 21, tzinfo=UTC))
    store_file.parent.mkdir()
    shutil.copyfile(RELEASED / "stickies.sqlite", store_file)

    def enter(name):
        project = shutil.copytree(RELEASED / name, tmp_path / name)
        git(project, "init")
        git(project, "remote", "add", "origin", f"https://example.invalid/dev/{name}.git")
        monkeypatch.chdir(project)
        return project

    return enter


def test_the_store_exports_as_it_did(clone, run):
    assert run("export", "-f", "-").stdout == (RELEASED / "export.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "linked"),
    [
        ("harbour", {"3": ["Order canvas"]}),
        ("kiln", {"2": ["Weigh the feldspar"]}),
        ("seeds", {"2": ["Ask the allotment"]}),
        ("trail", {"offline-maps": ["Ask about tile licences"], "share-route": ["Needs a link format"]}),
    ],
)
def test_notes_stay_on_their_cards(clone, run, name, linked):
    clone(name)
    cards = json.loads(run("board", "--json", "--notes", "text").stdout)["phases"]
    assert {card["id"]: [note["content"] for note in card["notes"]] for card in cards if card["notes"]} == linked


@pytest.mark.parametrize(
    ("name", "file", "operations"),
    [
        ("harbour", ".planning/ROADMAP.md", 1),
        ("kiln", "ROADMAP.md", 2),
        ("seeds", "specs/002-swap-requests/tasks.md", 1),
        ("trail", "TODO.md", 1),
    ],
)
def test_its_moves_and_ticks_can_be_undone(clone, run, name, file, operations):
    project = clone(name)
    assert len(run("backups").stdout.splitlines()) == operations
    assert [run("undo").exit_code for _ in range(operations + 1)] == [0] * operations + [1]
    assert (project / file).read_bytes() == (RELEASED / name / ".flow/roadmap-backups/000001-ROADMAP.md").read_bytes()


def test_its_snapshot_gives_the_board_that_it_was_taken_of(clone, run):
    shutil.rmtree(clone("harbour") / ".planning")
    then = json.loads((RELEASED / "harbour.json").read_bytes()) | {"from_snapshot": True}
    assert_holds(json.loads(run("board", "--json", "--notes", "none").stdout), then)
    assert "/gsd-verify-work 2" in run("next").stdout


def assert_holds(found, wanted):
    """Equal, but for keys that were added since."""
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(found[key], value)
    elif isinstance(wanted, list):
        for pair in zip(found, wanted, strict=True):
            assert_holds(*pair)
    else:
        assert found == wanted
