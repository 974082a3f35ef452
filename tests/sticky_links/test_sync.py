import json
import os
from pathlib import Path

import pytest

from flowboard.errors import StickiesError
from flowboard.git import run as product_git
from stickies.services.notes.notebook import Notebook


@pytest.fixture
def machines(tmp_path, remote, git, run, monkeypatch):
    """Two machines, each with its own store and its own clone of one empty repository."""

    class Machine:
        def __init__(self, name):
            git(tmp_path, "clone", remote, name)
            self.repo, self.store = tmp_path / name, tmp_path / f"{name}.db"
            self.file = self.repo / "stickies.json"

        def __call__(self, *args, push=True, code=0):
            monkeypatch.setenv("STICKIES_DB", str(self.store))
            monkeypatch.setenv("STICKIES_SYNC_REPO", str(self.repo))
            monkeypatch.setenv("STICKIES_SYNC_PUSH", str(int(push)))
            result = run(*args)
            assert result.exit_code == code, result.output
            return result

        def notes(self):
            records = json.loads(self("export", "-f", "-").stdout)["stickies"]
            return sorted(record["content"] for record in records if record["status"] == "active")

        def commit(self, name, text):
            (self.repo / name).write_text(text)
            git(self.repo, "add", name)
            git(self.repo, "commit", "-m", "By hand")

    return Machine("laptop"), Machine("desktop")


def sync_in_turn(*machines):
    for machine in machines:
        machine("sync")


@pytest.mark.parametrize("shared_history", [False, True])
def test_two_machines_that_both_committed_converge(machines, git, shared_history):
    one, two = machines
    if shared_history:
        sync_in_turn(one, two)
    for machine, text in ((one, "one"), (two, "two")):
        machine("add", text)
        assert "Not pushed" in machine("sync", push=False).stdout
    sync_in_turn(one, two, one)
    assert one.notes() == two.notes() == ["one", "two"]
    assert "nothing to commit" in two("sync").stdout
    assert git(one.repo, "rev-parse", "HEAD") == git(two.repo, "rev-parse", "HEAD")
    assert git(two.repo, "status", "--porcelain") == ""


def test_dismissing_and_restoring_travel(machines):
    one, two = machines
    note_id = one("add", "one").stdout.split()[-1]
    sync_in_turn(one, two)
    two("dismiss", note_id)
    sync_in_turn(two, one)
    assert one.notes() == []
    one("restore", note_id)
    sync_in_turn(one, two)
    assert two.notes() == ["one"]


def test_pushing_is_its_own_opt_in(machines, git, remote):
    machines[0]("sync", push=False)
    assert git(remote, "branch") == ""


def test_a_failed_pull_is_reported_and_the_next_sync_catches_up(machines, remote):
    one, two = machines
    one("add", "offline")
    away = remote.rename(remote.with_name("away"))
    assert "Could not pull" in one("sync", code=1).stderr
    assert "offline" in one.file.read_text()
    away.rename(remote)
    sync_in_turn(one, two)
    assert two.notes() == ["offline"]


def write_hook(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", newline="\n")
    path.chmod(0o755)


def test_a_refused_push_is_reported_and_tried_again_without_a_change(machines, remote):
    one, two = machines
    one("add", "refused")
    write_hook(remote / "hooks" / "pre-receive", "echo read-only today >&2; exit 1")
    assert "read-only today" in one("sync", code=1).stderr
    (remote / "hooks" / "pre-receive").unlink()
    sync_in_turn(one, two)
    assert two.notes() == ["refused"]


def test_a_push_that_is_overtaken_pulls_again(machines):
    one, two = machines
    sync_in_turn(one, two)
    two("add", "two")
    two("sync", push=False)
    one("add", "one")
    overtake = f"rm \"$0\"; env -u GIT_DIR git -C '{two.repo.as_posix()}' push -q"
    write_hook(one.repo / ".git" / "hooks" / "pre-push", overtake)
    assert "pulled, committed, pushed" in one("sync").stdout
    assert one.notes() == ["one", "two"]


def test_the_users_other_files_are_left_alone(machines, git):
    one, two = machines
    sync_in_turn(one, two)
    (one.repo / "staged").write_text("mine")
    git(one.repo, "add", "staged")
    one("add", "one")
    one("sync")
    assert git(one.repo, "status", "--porcelain") == "A  staged"


def test_a_conflict_in_another_file_is_left_to_the_user_but_the_notes_arrive(machines, git):
    one, two = machines
    sync_in_turn(one, two)
    one.commit("README", "one")
    two.commit("README", "two")
    one("add", "one")
    one("sync")
    assert "Both sides changed README" in two("sync", code=1).stderr
    assert (two.notes(), (two.repo / "README").read_text()) == (["one"], "two")
    assert git(two.repo, "status", "--porcelain") == ""


def test_keys_of_a_later_release_are_carried_along(machines):
    one, two = machines
    sync_in_turn(one, two)
    for value in (1, 2):
        one.commit("stickies.json", json.dumps({**json.loads(one.file.read_text()), "later": [value]}))
        two("add", f"note {value}")
        two("sync", push=False)
        sync_in_turn(one, two, one)
        assert json.loads(one.file.read_text())["later"] == [value]


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", '{"meta": {"schema_version": 2}, "stickies": []}'])
def test_an_unreadable_document_is_never_overwritten(machines, git, remote, text):
    one, two = machines
    one.commit("stickies.json", text)
    git(one.repo, "push", "origin", "HEAD")
    for machine in (one, two):
        assert "stickies.json" in machine("sync", code=1).stderr
    assert one.file.read_text() == git(remote, "show", "main:stickies.json") == text


def test_the_node_programs_document_is_left_as_it_is(machines, node_files):
    one, _ = machines
    one.file.write_bytes((node_files / "export.json").read_bytes())
    assert "17 new" in one("sync").stdout
    assert one.file.read_bytes().strip() == (node_files / "export.json").read_bytes().strip()


def test_auto_sync_needs_both_opt_ins_for_a_scratch_store(machines, monkeypatch):
    one, _ = machines
    monkeypatch.setattr("tempfile.tempdir", str(one.store.parent))
    one("add", "off")
    monkeypatch.setenv("STICKIES_AUTO_SYNC", "yes")
    assert "temporary folder" in one("add", "scratch").stderr
    monkeypatch.setenv("STICKIES_ALLOW_SCRATCH_SYNC", "1")
    Notebook("", auto_sync=False).add("from the MCP server")
    assert not one.file.exists()
    one("add", "on")
    assert len(json.loads(one.file.read_text())["stickies"]) == 4
    one.file.write_text("broken")
    assert "Auto-sync failed" in one("add", "still stored").stderr
    assert "still stored" in one.notes()


def test_what_is_not_a_usable_repository_is_refused(run, machines, git):
    assert "STICKIES_SYNC_REPO" in run("sync").stderr
    assert "not a git repository" in run("sync", "--repo", Path.cwd()).stderr
    one, _ = machines
    one("sync")
    git(one.repo, "switch", "--detach")
    assert "not on a branch" in one("sync", code=1).stderr


def test_a_missing_git_is_a_plain_error(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StickiesError, match="Install git"):
        product_git.run(tmp_path, "status")


@pytest.mark.skipif(os.name == "nt", reason="needs a shell alias")
def test_a_stuck_git_is_ended(tmp_path):
    with pytest.raises(StickiesError, match="took over"):
        product_git.run(tmp_path, "-c", "alias.wait=!sleep 600", "wait", seconds=0.2)


@pytest.fixture
def interrupted(machines, monkeypatch):
    """A machine whose sync died in its merge, with no chance to tidy up."""
    one, two = machines
    sync_in_turn(one, two)
    one("add", "one")
    one("sync", push=False)
    two.commit("README", "theirs")
    two("add", "two")
    two("sync")

    def run_until_merged(folder, *args, **options):
        result = product_git.run(folder, *args, **options)
        if args[0] == "merge":
            raise SystemExit(143)
        return result

    with monkeypatch.context() as patch:
        patch.setattr("sticky_links.sync.run", run_until_merged)
        one("sync", code=143)
    assert (one.repo / ".git" / "MERGE_HEAD").exists()
    return one


@pytest.mark.parametrize("moment", ["after the merge", "within the merge", "after the export"])
def test_the_next_sync_recovers_from_an_interrupted_one(machines, interrupted, git, moment):
    if moment == "within the merge":
        (interrupted.repo / ".git" / "MERGE_HEAD").unlink()
    if moment == "after the export":
        interrupted.file.write_text(interrupted("export", "-f", "-").stdout)
    sync_in_turn(*machines)
    assert [machine.notes() for machine in machines] == [["one", "two"]] * 2
    assert git(interrupted.repo, "status", "--porcelain") == ""


def test_work_that_was_staged_after_the_interruption_is_not_undone(interrupted, git):
    (interrupted.repo / "README").write_text("mine")
    git(interrupted.repo, "add", "README")
    assert "git merge --abort" in interrupted("sync", code=1).stderr
    assert (interrupted.repo / "README").read_text() == "mine"


def test_the_users_own_merge_is_not_taken_for_an_interrupted_one(interrupted, git):
    git(interrupted.repo, "merge", "--abort")
    git(interrupted.repo, "merge", "--no-commit", "--strategy=ours", "FETCH_HEAD")
    assert "middle of a merge" in interrupted("sync", code=1).stderr
