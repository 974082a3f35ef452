import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.notes.notebook import Notebook


def listed(run, *flags):
    return json.loads(run("list", "--triggered", "--json", *flags).stdout)["stickies"]


def test_a_triggered_note_is_listed_edited_dismissed_and_restored(run):
    note_id = run("add", "Back up", "--when", "alembic", "-c", "blocker").stdout.split()[-1]
    assert "expires: never  when: alembic" in run("list", "--triggered").stdout
    assert run("edit", note_id[:8], "Back up first " * 50).exit_code == 0
    assert "no due date" in run("edit", note_id, "-d", "1d").stderr
    run("dismiss", note_id[:8])
    assert (listed(run), listed(run, "--closed")[0]["status"]) == ([], "dismissed")
    run("restore", note_id)
    [note] = listed(run)
    assert (note["context_regex"], note["expires_at"], len(note["content"])) == ("alembic", None, 699)
    assert Notebook(".", now=datetime(2099, 1, 1, tzinfo=UTC)).triggered()[0].id == note_id


def test_it_stays_out_of_the_digest_the_counts_and_the_node_programs_table(run):
    run("add", "Back up", "--when", "alembic", "-i", "P1")
    assert (Notebook(".").digest(), Notebook(".").counts().total) == ("", 0)
    assert (run("list").stdout, "--triggered" in run("list").stderr) == ("(none)\n", True)
    with closing(sqlite3.connect(settings.store_file())) as db:
        assert db.execute("SELECT * FROM stickies").fetchall() == []


@pytest.mark.parametrize(
    "args", [["x", "--when", "("], ["x", "--when", ""], [" ", "--when", "a"], ["x", "--when=a", "-d1d"]]
)
def test_a_bad_note_is_refused_and_nothing_is_stored(run, args):
    assert run("add", *args).exit_code == 1
    assert listed(run, "--closed") == []


def test_its_text_is_redacted(run):
    run("add", "Use password=hunter22", "--when", "login")
    assert listed(run)[0]["content"] == "Use password=[REDACTED]"


def test_an_id_in_use_replaces_only_a_triggered_note_of_this_project(tmp_path):
    book = Notebook(".")
    book.add_triggered("One", "a", note_id="mine", importance="P1")
    book.add_triggered("Two", "b", note_id="mine")
    assert [(note.content, note.context_regex, note.importance) for note in book.triggered()] == [("Two", "b", "P1")]
    for taken in (book.add("Ordinary").id, Notebook(tmp_path).add_triggered("Theirs", "c").id):
        with pytest.raises(StickiesError, match="is taken"):
            book.add_triggered("Three", "d", note_id=taken)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_sticky_notes_jsonl_imports_as_global_notes(run, histories, encoding):
    bad = '{"id": "c", "message": "x", "context_regex": "("}\n\n{"id": "torn'
    data = ((histories / "sticky_notes.jsonl").read_text("utf-8") + bad).replace("\n", "\r\n").encode(encoding)
    result = run("import", "-f", "-", input=data)
    assert "2 added, 0 updated, 0 unchanged, 2 skipped" in result.stdout
    assert "line 4 of Standard input: The pattern is not" in result.stderr
    assert [(note["content"], note["project_path"]) for note in listed(run)] == [
        ("Locks time out. Retry once.", None),
        ("Back up the café table first", None),
    ]
    assert "2 unchanged" in run("import", "-f", "-", input=data).stdout


def test_a_file_in_another_encoding_is_refused_and_not_guessed_at(run, histories):
    result = run("import", "-f", "-", input=(histories / "sticky_notes.jsonl").read_text("utf-8").encode("cp1252"))
    assert (result.exit_code, "is not UTF-8" in result.stderr, listed(run)) == (1, True, [])


def test_sticky_notes_dir_is_followed_and_never_written(run, histories, tmp_path, monkeypatch, prompt):
    file = tmp_path / "sticky_notes.jsonl"
    shutil.copyfile(histories / file.name, file)
    monkeypatch.setenv("STICKY_NOTES_DIR", str(tmp_path))
    assert "café table" in prompt("alembic upgrade")
    run("dismiss", "aaaa")
    assert file.read_bytes() == (histories / file.name).read_bytes()
    with file.open("a") as stream:
        stream.write('{"id": "c", "message": "New", "context_regex": "x"}\n')
    assert [note["id"][0] for note in listed(run)] == ["b", "c"]
