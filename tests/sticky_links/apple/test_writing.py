import os
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from flowboard.errors import StickiesError
from stickies.services.notes import apple
from sticky_links.apple import backups
from sticky_links.apple.errors import AppleError
from tests.support.paths import FIXTURES

NOW = datetime(2026, 6, 1, tzinfo=UTC)
pytestmark = pytest.mark.usefixtures("notes")


def update(note_id, text):
    return apple.writer().update(note_id, text, apple.find(note_id).version)


def append(note_id, text):
    return apple.writer().append(note_id, text, apple.find(note_id).version)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def kept(home):
    return {path.name for path in (home / ".stickies" / "apple-backups").iterdir() if path.is_dir()}


@pytest.fixture
def refused(notes):
    """The code of a refusal, which must leave every file as it was."""

    def attempt(action, *args):
        before = files(notes)
        with pytest.raises(AppleError) as caught:
            action(*args)
        assert files(notes) == before
        return caught.value.code

    return attempt


def test_changes_are_undone_in_reverse_to_the_very_bytes(notes, refused):
    before = files(notes)
    first, second = append("1", "Fenders"), update("1", "Gone")
    assert first.note.content.endswith("harbour.example\nFenders")
    assert (apple.find("1").content, apple.find("1").version) == ("Gone", second.note.version)
    assert refused(apple.writer().undo, first.operation_id) == "conflict"
    apple.writer().undo(second.operation_id)
    apple.writer().undo(first.operation_id)
    assert files(notes) == before
    append("1", "Fenders")
    assert refused(apple.writer().undo, first.operation_id) == "conflict"


def test_an_empty_note_gains_no_blank_first_line():
    assert append("5", "First\r\nSecond").note.content == "First\nSecond"


def test_a_stale_version_is_refused(refused):
    stale = apple.find("1").version
    append("1", "Fenders")
    assert refused(apple.writer().update, "1", "Mine", stale) == "conflict"
    assert refused(apple.writer().append, "1", "Mine", "") == "conflict"


def test_of_several_writers_with_one_version_one_wins(spawn):
    version = apple.find("5").version
    with ThreadPoolExecutor() as pool:
        done = pool.map(lambda text: spawn("apple", "append", "5", text, "--expected-version", version), "abc")
    assert [text for text, run in zip("abc", done, strict=True) if run.returncode == 0] == [apple.find("5").content]


def test_nothing_is_written_while_the_app_runs(start_app, refused):
    written = append("1", "Fenders")
    start_app()
    assert refused(update, "1", "Mine") == refused(append, "1", "Mine") == "app_running"
    assert refused(apple.writer().undo, written.operation_id) == "app_running"
    assert apple.writer().backup("1").backup.is_dir()


def test_a_mac_that_cannot_list_processes_is_not_written_to(refused, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    append("1", "No other system has the app")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert refused(append, "1", "Mine") == "app_running"


def test_redacted_lines_that_come_back_keep_their_secrets():
    title, password, token = apple.find("4").content.split("\n")
    written = update("4", "\n".join([token, f"{title} (north pier)", password]))
    assert apple.find("4").unredacted == (
        "Needed for phase 5, token=ebb-and-flow\nMarina wifi (north pier)\npassword: low-tide-0412"
    )
    assert "low-tide" not in written.note.content


@pytest.mark.parametrize("text", ["[REDACTED]", "the word is [REDACTED]", "password: [REDACTED] (old)"])
def test_a_mark_on_a_changed_line_is_refused(text, refused):
    assert refused(update, "4", text) == "redacted"


@pytest.mark.parametrize(
    "body", ["token=first\\\ntoken=second", "-----BEGIN PRIVATE KEY-----\\\nabc\\\n-----END PRIVATE KEY-----"]
)
def test_a_mark_that_cannot_be_placed_is_refused_and_append_works(body, add_note, refused):
    add_note("7", body)
    note = apple.find("7")
    assert refused(update, "7", note.content + "\nMore") == "redacted"
    assert append("7", "More").note.unredacted == note.unredacted + "\nMore"


def test_a_table_is_appended_to_and_not_rewritten(add_note, refused):
    add_note("7", r"\trowd\cellx100\cellx200\pard\intbl High\cell 06:10\cell\lastrow\row")
    assert refused(update, "7", "Low") == "unsupported"
    assert append("7", "Low").note.content == "High|06:10|\nLow"


def test_limits(refused):
    assert refused(append, "1", "é" * 500_000) == refused(append, "1", " ") == "invalid_input"
    assert refused(update, "1", "a\n" * 5000) == "unsupported"


def test_the_backup_is_whole_and_private(home):
    package = apple.find("2").package
    before = {path.name: data for path, data in files(package).items()}
    copy = update("2", "No picture").backup
    assert {path.name: data for path, data in files(copy).items()} == before
    for path in (home / ".stickies", copy.parent.parent, copy.parent, *copy.parent.rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)


def test_undo_brings_back_an_attachment_that_the_app_dropped(notes):
    before = files(notes)
    written = update("2", "No picture")
    (written.note.package / "Pasted Graphic.png").unlink()
    apple.writer().undo(written.operation_id)
    assert files(notes) == before


def test_undo_needs_a_sound_backup_of_a_change(refused):
    written = append("1", "Fenders")
    (written.backup / "TXT.rtf").write_text("torn")
    assert refused(apple.writer().undo, written.operation_id) == "unreadable"
    assert refused(apple.writer().undo, apple.writer().backup("1").operation_id) == "invalid_input"
    assert refused(apple.writer().undo, "../..") == "not_found"


def test_no_backup_no_write(home, notes):
    (home / ".stickies").write_text("in the way")
    before = files(notes)
    with pytest.raises(StickiesError, match="Nothing was changed"):
        append("1", "Fenders")
    assert files(notes) == before


def test_a_failed_write_leaves_no_backup(home):
    (apple.find("1").package / "TXT.rtf").chmod(0o444)
    with pytest.raises(StickiesError, match="read-only"):
        append("1", "Fenders")
    assert not kept(home)


def test_backups_last_thirty_days_and_a_hundred_a_note(home):
    other = apple.writer(NOW).backup("2").operation_id
    made = [apple.writer(NOW + timedelta(minutes=n)).backup("5").operation_id for n in range(backups.KEPT_PER_NOTE + 1)]
    assert kept(home) == {other, *made[1:]}
    for name in ("mine", "0" * 16):
        (home / ".stickies" / "apple-backups" / name).mkdir()
        os.utime(home / ".stickies" / "apple-backups" / name, (0, 0))
    last = apple.writer(NOW + timedelta(days=30, minutes=100)).backup("1").operation_id
    assert kept(home) == {made[100], last, "mine"}


def test_a_backup_of_format_1_can_be_undone(home, notes):
    frozen = FIXTURES / "apple-backup-1"
    shutil.copytree(frozen / "apple-backups", home / ".stickies" / "apple-backups")
    shutil.copy(frozen / "after.rtf", apple.find("2").package / "TXT.rtf")
    assert apple.find("2").content.endswith("Green to starboard")
    assert apple.writer().undo(*kept(home)).note.content.endswith("Red to port")
