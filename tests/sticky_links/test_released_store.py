"""A store and a repository's notes as the first release wrote them, with what that release exported from the store."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from stickies.services.notes.notebook import Notebook
from sticky_links.portable import checkout
from sticky_links.portable.note import new_note
from tests.support.paths import FIXTURES

RELEASED = FIXTURES / "notes-released-1"
EXPORT = (RELEASED / "export.json").read_text("utf-8")
THAT_DAY = datetime(2026, 12, 25, 12, tzinfo=UTC)


@pytest.fixture
def released_store(store_file):
    store_file.parent.mkdir()
    shutil.copyfile(RELEASED / "stickies.sqlite", store_file)


def test_the_store_exports_as_it_did(run, released_store):
    assert run("export", "-f", "-").stdout == EXPORT
    assert {"stickies", "triggered_notes", "handoff"} < set(json.loads(EXPORT))


def test_writing_to_it_changes_no_other_row(released_store, sql):
    tables = ("stickies", "triggered_notes", "handoff")
    before = [sql(f"SELECT * FROM {table}") for table in tables]
    book = Notebook("/home/dev/acme", now=THAT_DAY)
    assert (len(book.read()), len(book.read(closed=True)), len(book.triggered())) == (5, 6, 1)
    book.add("New")
    assert [sql(f"SELECT * FROM {table} WHERE updated_at < '2026-12-25T12'") for table in tables] == before
    assert book.problems == []


def test_its_export_imports_whole(run):
    run("import", "-f", RELEASED / "export.json")
    assert run("export", "-f", "-").stdout == EXPORT


def test_a_new_committed_note_leaves_the_others_as_they_were_written(tmp_path):
    document = json.loads((RELEASED / "notes.json").read_bytes())
    document["notes"][0]["content"] += " with DB_PASS=abc123def"
    file = tmp_path / ".stickies" / "notes.json"
    file.parent.mkdir()
    file.write_text(json.dumps(document))
    checkout.update(str(tmp_path), lambda notes: [*notes, new_note("New", THAT_DAY)])
    assert json.loads(file.read_bytes())["notes"][:-1] == document["notes"]
    assert "abc123def" not in file.with_name("NOTES.md").read_text("utf-8")
