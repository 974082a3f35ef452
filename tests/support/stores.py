"""A frozen clock, the Node program's store, and real git repositories."""

import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import pytest

from stickies.services.notes import reader as note_reader
from tests.support.paths import FIXTURES


@pytest.fixture
def now(monkeypatch):
    """The moment at which the Node fixtures' notes are still open."""
    moment = datetime(2026, 12, 25, 5, tzinfo=UTC)
    monkeypatch.setattr(note_reader, "current_time", lambda: moment)
    return moment


@pytest.fixture
def node_files():
    return FIXTURES / "node-0.14.2"


@pytest.fixture
def store_file(home):
    return home / ".stickies" / "stickies.db"


@pytest.fixture
def sql(store_file):
    """Run SQL on the store as another program would. Returns the rows."""

    def execute(statement, *values):
        with closing(sqlite3.connect(store_file, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    return execute


@pytest.fixture
def node_store(store_file, node_files, now):
    store_file.parent.mkdir()
    with closing(sqlite3.connect(store_file)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.executescript((node_files / "stickies.sql").read_text(encoding="utf-8"))
    return store_file


@pytest.fixture
def git():
    def invoke(folder, *args):
        command = ["git", "-c", "init.defaultBranch=main", "-C", str(folder), *map(str, args)]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.strip()

    return invoke


@pytest.fixture
def remote(tmp_path, git):
    git(tmp_path, "init", "--bare", "remote.git")
    return tmp_path / "remote.git"
