"""A project whose notes are linked to its cards."""

from pathlib import Path

import pytest

from tests.support.linked import Linked


@pytest.fixture
def plan(run):
    Path(".stickies").mkdir()
    Path(".stickies/notes.json").write_text('{"notes": []}')
    return Linked(run)


@pytest.fixture
def move_machines(run, monkeypatch, tmp_path):
    def move():
        run("export", "-f", tmp_path / "notes.json")
        monkeypatch.setenv("STICKIES_DB", str(tmp_path / "other.db"))
        run("import", "-f", tmp_path / "notes.json")

    return move
