import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest

from flowboard.errors import StickiesError
from stickies.services.notes.notebook import Notebook
from sticky_links import database, schema, store
from sticky_links.portable.note import new_note
from tests.support.paths import FIXTURES

ACME = "/home/dev/acme"


def test_counts_and_order_match_the_node_programs(node_store):
    book = Notebook(ACME)
    assert vars(book.counts()) == {"p1": 4, "p2": 5, "p3": 3, "overdue": 1, "due_soon": 0}
    assert [note.id[:4] for note in book.read(min_importance="P1")] == ["9ccf", "ee0e", "aa31", "99a8"]
    assert len(book.read(everywhere=True)) == 14
    assert [note.id[:4] for note in Notebook("c:\\Users\\dev\\acme\\").read(include_global=False)] == ["d459"]


def test_expiry_is_a_filter_and_reads_never_write(node_store, now):
    before = node_store.read_bytes()
    later = Notebook(ACME, now=now + timedelta(days=100))
    assert [(it.category, it.overdue(later.now)) for it in later.read() if it.category != "todo"] == [("blocker", True)]
    assert later.counts().total == 4
    assert "Renew the domain" in later.digest()
    assert node_store.read_bytes() == before


def test_reads_do_not_create_the_store(home):
    book = Notebook(ACME)
    assert (book.read(), book.counts().total, book.digest(), book.problems) == ([], 0, "", [])
    assert list(home.iterdir()) == []


def test_an_older_column_set_is_read_in_place_and_only_added_to(node_store, sql):
    for index in ("key", "session", "due"):
        sql(f"DROP INDEX idx_stickies_{index}")
    for column in schema.LATER_COLUMNS:
        sql(f"ALTER TABLE stickies DROP COLUMN {column}")
    columns, rows = sql("PRAGMA table_info(stickies)"), sql("SELECT * FROM stickies")
    assert Notebook(ACME).counts().total == len(Notebook(ACME).read()) == 12
    Notebook(ACME).add("New", due="1h")
    assert sql("PRAGMA table_info(stickies)")[: len(columns)] == columns
    assert [row[: len(columns)] for row in sql("SELECT * FROM stickies")[:-1]] == rows
    assert Notebook(ACME).counts().due_soon == 1


def test_the_frozen_first_version_opens(store_file, now):
    store_file.parent.mkdir()
    with closing(sqlite3.connect(store_file)) as db:
        db.executescript((FIXTURES / "notes-1" / "stickies.sql").read_text("utf-8"))
    Notebook(ACME).add("Added later", importance="P3")
    assert [note.content for note in Notebook(ACME).read()] == ["Ship the café menu", "Added later"]


def test_a_later_releases_additions_survive(node_store, sql):
    sql("ALTER TABLE stickies ADD COLUMN colour TEXT")
    sql("UPDATE stickies SET colour = 'green'")
    sql("PRAGMA user_version = 99")
    Notebook(ACME).dismiss("99a8")
    assert sql("SELECT DISTINCT colour FROM stickies") == [("green",)]
    assert sql("PRAGMA user_version") == [(99,)]


def test_rows_by_other_programs_are_cleaned_on_the_way_out(node_store, sql):
    change = "content = ?, tags = '{', due_at = '2026-12-25T06:00:00+02:00'"
    sql(f"UPDATE stickies SET {change} WHERE id LIKE '99a8%'", b"\x1b[2J\xff token=abcdef")
    book = Notebook(ACME)
    note = book.find("99a8")
    assert (note.content, note.tags) == ("\ufffd token=[REDACTED]", ())
    assert note.overdue(book.now)
    assert book.counts().overdue == 2


@pytest.mark.parametrize("corrupt", [False, True])
def test_twenty_processes_lose_nothing(script, store_file, sql, corrupt):
    if corrupt:
        store_file.parent.mkdir()
        store_file.write_bytes(b"not a database" * 100)
    writers = [subprocess.Popen([script, "add", f"note {n}"], stdout=subprocess.DEVNULL) for n in range(20)]
    assert [writer.wait() for writer in writers] == [0] * 20
    assert sorted(sql("SELECT content FROM stickies")) == sorted((f"note {n}",) for n in range(20))
    assert len(list(store_file.parent.glob("*.corrupt-*"))) == corrupt


def test_a_corrupt_store_is_reported_on_reading_and_set_aside_on_writing(store_file):
    store_file.parent.mkdir()
    store_file.write_bytes(b"not a database" * 100)
    book = Notebook(ACME)
    assert (book.read(), book.counts().total) == ([], 0)
    assert len(book.problems) == 1
    assert "damaged" in book.problems[0]
    note = book.add("Fresh start")
    (aside,) = store_file.parent.glob("stickies.db.corrupt-*")
    assert aside.read_bytes() == b"not a database" * 100
    assert str(aside) in book.problems[1]
    assert book.read() == [note]


def test_readable_notes_are_rescued_from_a_damaged_store(store_file, now, sql):
    with database.writing(str(store_file), pytest.fail) as db:
        store.save(db, [new_note(f"note {n} " + "x" * 300, now) for n in range(200)])
    data = bytearray(store_file.read_bytes())
    page = data.index(b"note 100 ") // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    store_file.write_bytes(data)
    Notebook(ACME).add("After the damage")
    assert 185 < sql("SELECT count(*) FROM stickies")[0][0] < 201


def test_a_store_that_cannot_be_opened_is_not_taken_for_corrupt(store_file):
    store_file.mkdir(parents=True)
    with pytest.raises(StickiesError, match="Cannot use the note store"):
        Notebook(ACME).add("Hello")
    assert store_file.is_dir()


def test_odd_characters_in_the_stores_path(tmp_path, monkeypatch):
    monkeypatch.setenv("STICKIES_DB", str(tmp_path / "a #1 100%41" / "é.db"))
    note = Notebook(ACME).add("Hello")
    assert Notebook(ACME).read() == [note]


def test_the_read_path_imports_nothing_slow(node_store):
    code = (
        "import sys, json; from stickies.services.notes.notebook import Notebook; book = Notebook('/home/dev/acme');"
        "book.counts(); book.digest(); book.capture(['!!sticky todo :: x']); print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)
    assert not {"dataclasses", "pathlib", "click", "uuid", "subprocess", "typing"} & set(loaded)


@pytest.mark.parametrize("damage", ["last page", "mid-page", "two holes"])
def test_only_the_damaged_pages_are_lost(store_file, now, sql, damage):
    with database.writing(str(store_file), pytest.fail) as db:
        store.save(db, [new_note(f"note {n} " + "x" * 300, now) for n in range(300)])
    data = bytearray(store_file.read_bytes())
    if damage == "two holes":
        for page in [data.index(text) // 4096 * 4096 for text in (b"note 50 ", b"note 250 ")]:
            data[page : page + 4096] = b"\xff" * 4096
    else:
        del data[-4096 if damage == "last page" else -6000 :]
    store_file.write_bytes(data)
    Notebook(ACME).add("After the damage")
    assert sql("SELECT count(*) FROM stickies")[0][0] > 280


def test_junk_in_the_lock_file_blocks_nothing(store_file):
    Notebook(ACME).add("One")
    store_file.with_name("stickies.db.lock").write_bytes(b"junk\n" * 500)
    book = Notebook(ACME)
    book.add("Two")
    assert (len(book.read()), book.problems) == (2, [])


def test_a_store_is_read_where_sqlite_cannot_open_it_read_only(node_store, monkeypatch):
    """A stand-in for Apple's SQLite, which fails at the first query when the side files are missing."""

    class Refusing(sqlite3.Connection):
        def execute(self, *args):
            error = sqlite3.OperationalError("unable to open database file")
            error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
            raise error

    def connect(name, real=sqlite3.connect, **options):
        return real(name, factory=Refusing if name.endswith("mode=ro") else sqlite3.Connection, **options)

    monkeypatch.setattr(sqlite3, "connect", connect)
    before = node_store.read_bytes()
    assert len(Notebook(ACME).read()) == 12
    with pytest.raises(StickiesError, match="readonly"), database.reading(str(node_store)) as db:
        db.execute("DELETE FROM stickies")
    assert node_store.read_bytes() == before


def test_a_change_leaves_alone_the_text_that_it_did_not_change(node_store, sql):
    raw = ("Two\tcolumns, token=abc123def", '["token=abc123def"]')
    sql("UPDATE stickies SET content = ?, tags = ? WHERE id LIKE '99a8%'", *raw)
    book = Notebook(ACME)
    assert book.edit("99a8", importance="P3").redacted
    book.restore(book.dismiss("99a8").id)
    assert sql("SELECT content, tags FROM stickies WHERE id LIKE '99a8%'") == [raw]
    book.edit("99a8", content="New", tags=[])
    assert sql("SELECT content, tags FROM stickies WHERE id LIKE '99a8%'") == [("New", "[]")]


KILLED_WRITER = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1")
db.executescript("BEGIN; CREATE TABLE junk AS SELECT zeroblob(999999)")
os._exit(1)
"""


def test_a_store_that_a_killed_writer_left_half_written_still_reads(run, store_file):
    run("add", "Caulk the hull")
    subprocess.run([sys.executable, "-c", KILLED_WRITER, store_file])
    assert store_file.with_name("stickies.db-journal").exists()
    assert "Caulk the hull" in run("export", "-f", "-").stdout
