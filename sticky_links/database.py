"""Connections to the SQLite store: reads that never write, and writes that take turns."""

from __future__ import annotations

import os
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from functools import partial

from flowboard.errors import StickiesError
from sticky_links import schema

TYPE_CHECKING = False  # Importing typing would slow the statusline down.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

READ_SECONDS = 5.0
WRITE_SECONDS = 30.0
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class CorruptStore(StickiesError):
    """The store's file is damaged, or is no SQLite file."""


@contextmanager
def reading(file: str) -> Iterator[sqlite3.Connection]:
    """A read-only connection. A store that does not exist reads as one with no tables, and is not created."""
    with _plain_errors(file), closing(_read_only(file)) as db:
        yield db


def has_rows(file: str, table: str, where: str) -> bool:
    """Whether any row matches. A hook asks this before it loads the rest. A store that cannot be read has none."""
    try:
        with reading(file) as db:
            query = f"SELECT 1 FROM {table} WHERE {where} LIMIT 1"
            return bool(schema.columns(db, table) and db.execute(query).fetchone())
    except StickiesError:  # The digest reports that once a session, which is enough.
        return False


@contextmanager
def writing(file: str, warn: Callable[[str], None], seconds: float = WRITE_SECONDS) -> Iterator[sqlite3.Connection]:
    """One transaction on an up-to-date store, created on first use. A corrupt one is set aside, and `warn` is told.

    `seconds` limits each wait for another writer.
    """
    with _plain_errors(file):
        file = os.path.realpath(file)
        os.makedirs(os.path.dirname(file), mode=0o700, exist_ok=True)
        with _turn(f"{file}.lock", seconds):
            if not _is_sound(file):
                warn(_start_afresh(file))
            with _transaction(file, seconds) as db:
                yield db


@contextmanager
def _turn(lock_file: str, seconds: float) -> Iterator[None]:
    """Wait for other writers. The lock is a second database: unlike the store's own, it holds during a rename."""
    with suppress(FileNotFoundError):
        if os.path.getsize(lock_file):  # Nothing is ever committed to it, so this is junk that SQLite would refuse.
            os.truncate(lock_file, 0)
    with closing(_connect(lock_file, seconds)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _transaction(file: str, seconds: float = WRITE_SECONDS) -> Iterator[sqlite3.Connection]:
    if not os.path.exists(file):
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))
    with closing(_connect(file, seconds)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("BEGIN IMMEDIATE")
        schema.upgrade(db)
        yield db
        db.execute("COMMIT")


def _connect(name: str, seconds: float) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=seconds, isolation_level=None, uri=name.startswith("file:"))
    db.text_factory = lambda data: data.decode("utf-8", "replace")
    return db


def _read_only(file: str) -> sqlite3.Connection:
    if not os.path.exists(file):
        return _connect(":memory:", READ_SECONDS)
    path = os.path.realpath(file)
    escaped = path.replace("%", "%25").replace("?", "%3F").replace("#", "%23").replace(os.sep, "/")
    uri = f"file:///{escaped.removeprefix('/')}"
    # A reader of a WAL store makes an index file beside it, unless told that nothing can be writing.
    if not os.access(os.path.dirname(path), os.W_OK) and not os.path.exists(f"{path}-wal"):
        return _connect(f"{uri}?immutable=1", READ_SECONDS)
    db = _connect(f"{uri}?mode=ro", READ_SECONDS)
    if _opens(db):
        return db
    # Apple's SQLite makes those side files only for a connection that could write, and only such a one can roll
    # back what a killed writer left.
    db.close()
    could_write = os.access(path, os.W_OK) or os.path.exists(f"{path}-wal")
    db = _connect(f"{uri}?{'mode=rw' if could_write else 'immutable=1'}", READ_SECONDS)
    db.execute("PRAGMA query_only = ON")
    return db


def _opens(db: sqlite3.Connection) -> bool:
    """Whether the connection gets at its files. Any other fault is left for its first query to meet."""
    try:
        db.execute("PRAGMA schema_version").fetchall()
    except sqlite3.DatabaseError as error:
        code = error.sqlite_errorcode
        return code & 0xFF != sqlite3.SQLITE_CANTOPEN and code != sqlite3.SQLITE_READONLY_ROLLBACK
    return True


def _is_sound(file: str) -> bool:
    if not os.path.exists(file):
        return True
    try:
        # Not read-only: SQLite may first have to roll back what a killed writer left.
        with _plain_errors(file), closing(_connect(file, WRITE_SECONDS)) as db:
            return bool(db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except CorruptStore:
        return False


def _start_afresh(file: str) -> str:
    from flowboard.files.safe_write import when_free
    from sticky_links.rescue import rescue

    aside = f"{file}.corrupt-{time.time_ns() // 1_000_000}"
    for suffix in ("-wal", "-shm", "-journal", ""):
        if os.path.exists(file + suffix):
            when_free(partial(os.rename, file + suffix, aside + suffix))
    with _transaction(file) as db, closing(_read_only(aside)) as damaged:
        rescued = rescue(damaged, os.path.getsize(aside), db)
    return f"The note store was damaged and is kept as {aside}. A new one holds the {rescued} note(s) still readable."


@contextmanager
def _plain_errors(file: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGED:
            raise CorruptStore(
                f"The note store {file} is damaged ({error}).", "Adding a note sets it aside and starts a new one."
            ) from error
        step = "Try again shortly." if code == sqlite3.SQLITE_BUSY else "Check the path, permissions and free space."
        raise StickiesError(f"Cannot use the note store {file}: {error}.", step) from error
