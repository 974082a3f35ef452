"""Every door means the same by "all projects": their committed notes too."""

import json

import pytest

from flowboard.errors import StickiesError
from stickies.services.notes.notebook import Notebook
from stickies.services.projects.all_notes import WideNotebook
from tests.support.folders import write

NOTES = ".stickies/notes.json"
HINGE = {"id": "a1b2c3d4", "content": "Oil the hinge of phase 8", "category": "todo", "tags": ["phase-8"]}


@pytest.fixture
def make_shed(tmp_path, run, sample, monkeypatch):
    monkeypatch.chdir(sample)

    def make(name, *notes):
        files = {"ROADMAP.md": "- [ ] Door\n", NOTES: json.dumps({"version": 1, "notes": notes})}
        shed = write(tmp_path / name, files)
        run("projects", shed)
        return shed

    return make


@pytest.mark.parametrize("command", [("list",), ("search", "hinge")])
def test_they_are_listed_only_with_all_and_link_to_no_card_here(make_shed, run, command):
    make_shed("shed", HINGE)
    assert "hinge" not in run(*command).stdout
    (listed,) = json.loads(run(*command, "--all", "--json").stdout)["stickies"]
    assert (listed["id"], listed["phases"]) == ("a1b2c3d4", [])
    assert "shed" in run(*command, "--all").stdout


def test_importance_and_the_limit_hold_for_them(make_shed, sample):
    make_shed("shed", HINGE | {"importance": "P3"}, HINGE | {"id": "b2", "content": "Leak", "importance": "P1"})
    book = WideNotebook(sample)
    assert [note.id for note in book.read(everywhere=True)] == ["b2", "a1b2c3d4"]
    assert [note.id for note in book.read(everywhere=True, min_importance="P2")] == ["b2"]
    assert [note.id for note in book.read(everywhere=True, limit=1)] == ["b2"]


def test_one_that_is_listed_can_be_dismissed_but_not_edited(make_shed, run):
    shed = make_shed("shed", HINGE)
    assert "merge would undo" in run("edit", "a1b2", "New").stderr
    assert "shed to share the change" in run("dismiss", "a1b2").stderr
    assert Notebook(shed).committed() == []
    assert "already dismissed" in run("dismiss", "a1b2").stderr


def test_one_that_is_in_the_store_too_is_listed_once(make_shed, sample):
    shed = make_shed("shed", HINGE)
    stored = Notebook(shed).add(HINGE["content"], category="todo")
    assert WideNotebook(sample).read(everywhere=True) == [stored]


def test_none_is_dismissed_if_one_is_unknown(make_shed, sample):
    shed = make_shed("shed", HINGE)
    with pytest.raises(StickiesError, match="No sticky has the id"):
        WideNotebook(sample).dismiss_all(["a1b2", "ffff"])
    assert len(Notebook(shed).committed()) == 1


def test_a_note_in_two_clones_is_one_and_stays_dismissed(make_shed, sample):
    make_shed("shed", HINGE)
    make_shed("shed-copy", HINGE)
    (note,) = WideNotebook(sample).read(everywhere=True)
    WideNotebook(sample).dismiss(note.id)
    assert WideNotebook(sample).read(everywhere=True) == []


def test_a_file_that_cannot_be_read_is_named(make_shed, run):
    (make_shed("shed", HINGE) / NOTES).write_text("<<<<<<< HEAD\n{")
    result = run("list", "--all")
    assert result.exit_code == 0
    assert "shed" in result.stderr
