"""A change to several files ends all old or all new, however it is cut short."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from flowboard.edit.backups import FORMAT
from flowboard.edit.changes import FileChange
from flowboard.edit.journal import writing
from flowboard.edit.places import FOLDER
from flowboard.edit.target import ToolLock
from flowboard.files import safe_write
from stickies.cli.main import cli
from stickies.services.project.project import find_project
from tests.support import several_files
from tests.support.paths import FIXTURES
from tests.support.several_files import NEW, OLD

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes, links and signals")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod")


@pytest.fixture(autouse=True)
def project(run):
    start_again()
    several_files.change()
    run("undo")  # Everything is imported by now, which spares each child that.
    start_again()


def start_again():
    for folder in (".flow", ".planning"):
        shutil.rmtree(folder, ignore_errors=True)
    for name, data in OLD.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def on_disk():
    """Without GSD's lock, which counts for nothing once the process that it names is dead."""
    files = (path for path in Path(".planning").rglob("*") if path.is_file() and path.name != ".lock")
    return {path.as_posix(): path.read_bytes() for path in files}


def folders():
    return sorted(path.name for path in Path(".planning/phases").iterdir())


def is_killed(step, command):
    """Run a command in a child process, which is killed just before its `step`th change to the disk."""

    def count(event, args):
        nonlocal step
        writes = event == "open" and isinstance(args[2], int) and args[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in CHANGES) and os.getcwd() in str(args[0]):
            if step == 0:
                os.kill(os.getpid(), signal.SIGKILL)
            step -= 1

    def child():
        sys.addaudithook(count)
        several_files.change() if command == "change" else cli(command.split())

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(120)
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def is_half_changed():
    return {name: data for name, data in on_disk().items() if name in OLD | NEW} not in (OLD, NEW)


def kill_half_way():
    for step in range(100):
        start_again()
        if is_killed(step, "change") and on_disk().get(".planning/ROADMAP.md") == NEW[".planning/ROADMAP.md"]:
            assert is_half_changed()
            return
    pytest.fail("It was never half way.")


def test_files_are_created_changed_renamed_and_deleted_and_one_undo_restores_them(run):
    several_files.change()
    assert (on_disk(), folders()) == (NEW, ["01-keel"])
    assert len(run("backups").stdout.splitlines()) == 1
    assert run("undo").exit_code == 0
    assert (on_disk(), folders()) == (OLD, ["01-hull"])


@posix
@pytest.mark.parametrize("command", ["change", "undo"])
def test_after_a_kill_at_each_step_the_next_command_finds_them_all_old_or_all_new(command, run):
    ends, was_half_way = [], False
    for step in range(200):
        start_again()
        if command == "undo":
            several_files.change()
        if not is_killed(step, command):
            break
        was_half_way |= is_half_changed()
        assert run("show").exit_code == 0
        ends.append((on_disk(), folders()))
        assert ends[-1] in [(OLD, ["01-hull"]), (NEW, ["01-keel"])], step
        assert run("undo").exit_code == (0 if ends[-1][0] == NEW else 1)
        assert (on_disk(), list(Path(FOLDER).glob(".0*.tmp"))) == (OLD, [])
    assert was_half_way and len({str(end) for _, end in ends}) == 2


@posix
def test_a_kill_at_each_step_of_the_recovery_is_recovered_from_too(run, tmp_path):
    kill_half_way()
    shutil.copytree(".", tmp_path / "half")
    for step in range(200):
        shutil.rmtree(".planning")
        shutil.copytree(tmp_path / "half", ".", dirs_exist_ok=True)
        was_killed = is_killed(step, "show")
        assert (run("show").exit_code, on_disk()) == (0, OLD)
        if not was_killed:
            break
    assert 3 < step < 199


@posix
def test_a_file_that_was_edited_after_the_kill_is_kept_and_named(run):
    kill_half_way()
    Path(".planning/ROADMAP.md").write_bytes(mine := b"- [ ] Phase 1: Mine\n")
    result = run("show")
    assert (result.exit_code, "except .planning/ROADMAP.md" in result.stderr) == (1, True)
    assert (on_disk(), run("show").exit_code) == (OLD | {".planning/ROADMAP.md": mine}, 0)


@posix
def test_a_marker_that_came_with_a_clone_changes_nothing(run, tmp_path, monkeypatch):
    kill_half_way()
    monkeypatch.chdir(shutil.copytree(".", tmp_path / "clone"))
    files = on_disk()
    assert (run("show").exit_code, on_disk(), Path(FOLDER, "unfinished").exists()) == (0, files, True)


@posix
def test_a_recovery_that_fails_says_how_to_go_on(run):
    kill_half_way()
    Path(FOLDER, "000001-1-ROADMAP.md").unlink()
    assert f"delete {FOLDER}/unfinished" in run("show").stderr
    Path(FOLDER, "unfinished").unlink()
    assert run("show").exit_code == 0


@posix
def test_a_killed_move_of_one_file_holds_up_no_reader(run):
    next(step for step in range(100) if is_killed(step, "move 2 done") and Path(FOLDER, "unfinished").exists())
    Path(".planning/.lock").write_text(json.dumps({"pid": os.getpid()}))
    assert run("show").exit_code == 0


@posix
def test_an_undo_that_was_killed_before_it_began_is_not_called_done(run):
    several_files.change()
    next(step for step in range(100) if is_killed(step, "undo") and Path(FOLDER, "unfinished").exists())
    Path(".planning/STATE.md").write_bytes(b"Mine\n")
    assert "undone" not in run("backups").stdout
    assert on_disk() == NEW | {".planning/STATE.md": b"Mine\n"}


def test_a_file_that_cannot_be_written_puts_the_others_back(run, monkeypatch):
    def refuse(path, data, expect):
        raise safe_write.Conflict(f"{path} is in use.")

    with monkeypatch.context() as patched:
        patched.setattr("flowboard.edit.journal.replace_file", refuse)
        with pytest.raises(safe_write.Conflict):
            several_files.change()
    assert (on_disk(), folders(), "No backups" in run("backups").stdout) == (OLD, ["01-hull"], True)


def test_undo_changes_none_of_them_if_one_was_edited(run):
    several_files.change()
    Path(".planning/STATE.md").write_bytes(b"Mine\n")
    assert "STATE.md has changed since" in run("undo").stderr
    assert on_disk() == NEW | {".planning/STATE.md": b"Mine\n"}


@posix
def test_a_file_that_is_renamed_or_restored_keeps_its_mode(run):
    for name in OLD:
        os.chmod(name, 0o640)
    several_files.change()
    assert os.stat(".planning/phases/01-keel/01-01-PLAN.md").st_mode & 0o777 == 0o640
    run("undo")
    assert {os.stat(name).st_mode & 0o777 for name in OLD} == {0o640}


@posix
def test_after_a_kill_at_each_step_of_an_undo_a_later_edit_is_still_there(run):
    roadmap, typed = ".planning/ROADMAP.md", b"# Boat\n\n"
    old, new = (files | {roadmap: typed + files[roadmap]} for files in (OLD, NEW))
    ends = []
    for step in range(200):
        start_again()
        several_files.change()
        Path(roadmap).write_bytes(new[roadmap])
        if not is_killed(step, "undo"):
            break
        assert run("show").exit_code == 0
        ends.append(on_disk())
        assert (run("undo").exit_code, on_disk()) == (0 if ends[-1] == new else 1, old), step
    assert old in ends and new in ends and all(end in (old, new) for end in ends)


def test_undo_removes_a_plan_that_the_operation_created_unless_it_was_edited(tmp_path, run):
    (root := tmp_path / "empty").mkdir()
    plan, data = root / "ROADMAP.md", b"- [ ] Hull\n"
    target = find_project().target()._replace(root=str(root), roadmap=plan.name, tool_lock=ToolLock())
    with writing(target) as journal:
        journal.apply((FileChange(plan.name, None, data),), "Hull: added", datetime.now(UTC))
    plan.write_bytes(data + b"- [ ] Mast\n")
    assert "Remove it by hand" in run("undo", "--project", root).stderr
    plan.write_bytes(data)
    assert (run("undo", "--project", root).exit_code, plan.exists()) == (0, False)


def test_backups_of_format_2_can_be_undone(run):
    several_files.change()
    shutil.rmtree(FOLDER)
    shutil.copytree(FIXTURES / "roadmap-backups-2", FOLDER)
    assert (run("undo").exit_code, on_disk()) == (0, OLD)
    assert "(undone)" in run("backups").stdout


def test_backups_of_format_3_can_be_undone_and_are_what_is_written(run):
    stored = FIXTURES / "roadmap-backups-3"
    several_files.change()
    written, record = (json.loads(Path(folder, "000001.json").read_bytes()) for folder in (FOLDER, stored))
    assert (written | {"at": ""}, record["version"]) == (record | {"at": ""}, FORMAT)
    shutil.rmtree(FOLDER)
    shutil.copytree(stored, FOLDER)
    roadmap = ".planning/ROADMAP.md"
    Path(roadmap).write_bytes(b"# Boat\n" + NEW[roadmap])
    assert (run("undo").exit_code, on_disk()) == (0, OLD | {roadmap: b"# Boat\n" + OLD[roadmap]})


@pytest.mark.parametrize("path", ["../outside.md", ".git/hooks/pre-commit", "/outside.md", "C:\\outside.md"])
def test_a_record_that_names_a_file_outside_the_plans_reach_changes_nothing(path, run):
    several_files.change()
    file = Path(FOLDER, "000001.json")
    record = json.loads(file.read_bytes())
    next(it for it in record["files"] if it["after"] is None)["path"] = path
    file.write_text(json.dumps(record))
    assert "leads out of the project" in run("undo").stderr
    assert (on_disk(), os.path.exists(path)) == (NEW, False)
