import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from flowboard.edit import backups
from flowboard.files import safe_write
from flowboard.layouts.gsd import lock as gsd_lock
from stickies.api import read_board
from tests.support.paths import FIXTURES

ROADMAP = "".join(f"- [ ] Phase {number}: Part\n" for number in range(1, 13))
MOVED = ROADMAP.replace("[ ]", "[x]", 1)
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes, links and signals")


@pytest.fixture
def roadmap(make_project, monkeypatch):
    monkeypatch.chdir(make_project(ROADMAP))
    return Path(".planning/ROADMAP.md").resolve()


def test_undo_steps_back_and_backups_lists_the_operations(roadmap, run):
    run("move", 1, "done")
    run("move", 2, "doing")
    assert "has changed since operation 1" in run("undo", 1).stderr
    run("undo")
    assert roadmap.read_text() == MOVED
    newest, oldest = run("backups").stdout.splitlines()
    assert "2 Part: To-Do → Doing (undone)" in newest and "000001-ROADMAP.md" in oldest
    run("undo", 1)
    assert roadmap.read_text() == ROADMAP
    assert "nothing left to undo" in run("undo").stderr


def test_an_operation_is_not_undone_from_under_later_ones(roadmap, run):
    for column in ("done", "todo", "done"):
        run("move", 1, column)
    assert "Undo that first" in run("undo", 1).stderr
    assert roadmap.read_text() == MOVED


def test_undo_steps_back_past_a_later_edit_and_keeps_it(roadmap, run):
    run("move", 1, "done")
    run("card", "add", "Paint")
    roadmap.write_text(roadmap.read_text().replace("2: Part", "2: Mast", 1))
    assert "Undo that first" in run("undo", 1).stderr
    assert (run("undo").exit_code, run("undo").exit_code) == (0, 0)
    assert roadmap.read_text() == ROADMAP.replace("2: Part", "2: Mast", 1)
    assert Path(backups.FOLDER, "000001-ROADMAP.md").read_text() == ROADMAP


def test_undo_refuses_a_later_edit_where_the_copy_from_after_is_not_true(roadmap, run):
    run("move", 1, "done")
    for file in (roadmap, Path(backups.FOLDER, "000001-after-ROADMAP.md")):
        file.write_text(MOVED + "An edit\n")
    assert (run("undo").exit_code, roadmap.read_text()) == (1, MOVED + "An edit\n")


def test_undo_refuses_after_an_edit_of_the_same_line_and_names_the_backup(roadmap, run):
    run("move", 1, "done")
    roadmap.write_text(edited := MOVED.replace("Part", "Hull", 1))
    result = run("undo")
    assert (result.exit_code, ".flow/roadmap-backups/000001-ROADMAP.md" in result.stderr) == (1, True)
    assert roadmap.read_text() == edited


def test_undo_refuses_an_altered_backup(roadmap, run):
    run("move", 1, "done")
    Path(".flow/roadmap-backups/000001-ROADMAP.md").write_text("Something else")
    assert "altered" in run("undo").stderr
    assert roadmap.read_text() == MOVED


def test_backups_of_format_1_can_be_undone(tmp_path, run):
    shutil.copytree(FIXTURES / "roadmap-backups-1" / "planning", tmp_path / ".planning")
    shutil.copytree(FIXTURES / "roadmap-backups-1" / "backups", tmp_path / backups.FOLDER)
    assert read_board(tmp_path).phases[0].column == "done"
    assert run("undo", "--project", tmp_path).exit_code == 0
    assert read_board(tmp_path).phases[0].column == "todo"


def test_backups_are_ignored_by_git_and_pruned(roadmap, run, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    subprocess.run(["git", "init", "-q"], check=True)
    Path(backups.FOLDER).mkdir(parents=True)
    Path(backups.FOLDER, "ROADMAP-from-node.md").write_text("Kept")
    for number in range(1, 5):
        run("move", number, "done")
    assert {path.name[:7] for path in Path(backups.FOLDER).glob("*.md")} == {"000003-", "000004-", "ROADMAP"}
    assert b".flow" not in subprocess.check_output(["git", "status", "--porcelain"])


def test_a_dry_run_and_a_refusal_create_nothing(roadmap, run):
    assert "+ - [x] Phase 1" in run("move", 1, "done", "--dry-run").stdout
    assert "changed since" in run("move", 1, "done", "--revision", "0000").stderr
    assert (os.listdir(), roadmap.read_text()) == ([".planning"], ROADMAP)


@posix
def test_mode_and_symlink_stay(roadmap, run):
    real = roadmap.rename(Path("plan.md"))
    real.chmod(0o640)
    roadmap.symlink_to("../plan.md")
    run("move", 1, "done")
    assert (roadmap.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, MOVED, 0o640)
    assert run("undo").exit_code == 0
    assert (roadmap.is_symlink(), real.read_text()) == (True, ROADMAP)


def test_twelve_moves_at_once_all_hold(roadmap, script):
    moves = [subprocess.Popen([script, "move", str(n), "done"], stdout=subprocess.DEVNULL) for n in range(1, 13)]
    assert [move.wait(120) for move in moves] == [0] * 12
    assert roadmap.read_text() == ROADMAP.replace("[ ]", "[x]")


def test_gsds_lock_is_waited_for_and_never_taken_from_a_live_process(roadmap, run, monkeypatch):
    (lock := roadmap.with_name(".lock")).write_text(json.dumps({"pid": os.getpid()}))
    with monkeypatch.context() as patched:
        patched.setattr(gsd_lock, "WAIT_SECONDS", 0.1)
        assert "GSD holds" in run("move", 1, "done").stderr
    assert (lock.exists(), roadmap.read_text()) == (True, ROADMAP)
    threading.Timer(0.2, lock.unlink).start()
    run("move", 1, "done")
    assert (lock.exists(), roadmap.read_text()) == (False, MOVED)


@pytest.mark.parametrize("writes_that_fit", range(5))
def test_a_full_disk_at_each_write(writes_that_fit, roadmap, run, monkeypatch):
    left = iter(range(writes_that_fit))

    def fsync(_):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", fsync)
        result = run("move", 1, "done")
    assert os.strerror(errno.ENOSPC) in result.stderr
    assert roadmap.read_text() == (ROADMAP if result.exit_code else MOVED)
    assert not list(Path().rglob("*.tmp"))
    run("undo")
    assert roadmap.read_text() == ROADMAP


UNPRIVILEGED = """
import os
from stickies.cli.main import cli
import filelock, flowboard.edit.journal
cli(["move", "1", "done", "--dry-run"], standalone_mode=False)  # Imports the rest, which the new root lacks.
if os.geteuid() == 0:
    os.chroot(".")
    os.chdir("/")
    os.seteuid(65534)
cli(["move", "1", "done"])
"""


@posix
@pytest.mark.parametrize("locked", [".", ".planning", ".planning/ROADMAP.md"])
def test_a_read_only_folder_or_file(locked, roadmap):
    for path in (".", ".planning", roadmap):
        os.chmod(path, 0o777)
    os.chmod(locked, 0o555)
    result = subprocess.run([sys.executable, "-c", UNPRIVILEGED], capture_output=True, text=True)
    os.chmod(locked, 0o755)
    assert (result.returncode, "Nothing was changed" in result.stderr) == (1, True), result.stderr
    assert roadmap.read_text() == ROADMAP


def test_nothing_is_edited_if_the_backup_fails(roadmap, run):
    Path(".flow").write_text("A file in the folder's place")
    assert run("move", 1, "done").exit_code == 1
    assert roadmap.read_text() == ROADMAP


def test_an_editor_that_saves_in_between_wins(roadmap, run, monkeypatch):
    write_draft = safe_write._write_draft

    def save_meanwhile(draft, data, target, mode):
        write_draft(draft, data, target, mode)
        if target == roadmap:
            roadmap.write_text(ROADMAP + "Typed just now\n")

    monkeypatch.setattr(safe_write, "_write_draft", save_meanwhile)
    assert "saved by another program" in run("move", 1, "done").stderr
    assert roadmap.read_text() == ROADMAP + "Typed just now\n"
    assert "No backups" in run("backups").stdout
