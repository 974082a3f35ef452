"""Both writers wait for a reader on Windows. Its refusal is played here, so that every system runs these."""

import os

import pytest

from flowboard.errors import StickiesError
from flowboard.files.safe_write import Conflict, replace_file
from sticky_links.portable import checkout
from sticky_links.portable.errors import Refused
from sticky_links.portable.note import new_note


@pytest.fixture
def notes(tmp_path):
    (tmp_path / ".stickies").mkdir()
    file = tmp_path / ".stickies" / "notes.json"
    file.write_bytes(b'{"notes": []}')
    return file


def hold_open(monkeypatch, attempts, meanwhile=lambda: None):
    refusals = iter(range(attempts))

    def replace(source, target, real=os.replace):
        if next(refusals, None) is None:
            return real(source, target)
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda seconds: meanwhile())


@pytest.fixture(params=["product", "engine"])
def write(request, notes, tmp_path, now):
    if request.param == "product":
        return lambda: replace_file(notes, b"Hello")
    return lambda: checkout.update(str(tmp_path), lambda _: [new_note("Hello", now)])


def test_a_write_waits_for_the_reader(monkeypatch, notes, write):
    hold_open(monkeypatch, 3)
    write()
    assert b"Hello" in notes.read_bytes()


def test_a_reader_that_stays_is_an_error_and_nothing_is_left_behind(monkeypatch, notes, write):
    hold_open(monkeypatch, 1000)
    with pytest.raises((StickiesError, Refused), match="Access is denied"):
        write()
    assert (list(notes.parent.iterdir()), notes.read_bytes()) == ([notes], b'{"notes": []}')


def test_a_save_during_the_wait_is_not_overwritten(monkeypatch, notes):
    hold_open(monkeypatch, 1, meanwhile=lambda: notes.write_bytes(b"theirs"))
    with pytest.raises(Conflict):
        replace_file(notes, b"ours", expect=notes.read_bytes())
