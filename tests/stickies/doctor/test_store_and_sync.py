"""The checks of the store, and of sync against real repositories."""

import subprocess

import pytest


def git(folder, *args):
    subprocess.run(["git", "-C", folder, *args], check=True, capture_output=True)


def commit(folder, message):
    git(folder, "commit", "--allow-empty", "--message", message)


def test_a_sound_store_is_counted(doctor, run, tmp_path):
    run("add", "Here")
    run("add", "Elsewhere", "-p", tmp_path)
    assert doctor("store").startswith("ok: ~/.stickies/stickies.db has 2 open notes, of which this project sees 1.")


def test_a_damaged_store_is_a_fault_and_is_left_alone(doctor, home, monkeypatch):
    (home / "notes.db").write_text("not a database" * 100)
    monkeypatch.setenv("STICKIES_DB", str(home / "notes.db"))
    assert doctor("store").startswith("bad: The note store ~/notes.db is damaged")
    assert [path.name for path in home.iterdir()] == ["notes.db"]


def test_a_store_that_cannot_be_made(doctor, tmp_path, monkeypatch):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("STICKIES_DB", str(tmp_path / "a-file" / "notes.db"))
    assert "cannot be written" in doctor("store")
    assert "warn: The store is in a temporary folder" in doctor("store")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    git(tmp_path, "init", "--initial-branch=main", "clone")
    monkeypatch.setenv("STICKIES_SYNC_REPO", str(tmp_path / "clone"))
    commit(tmp_path / "clone", "first")
    return tmp_path / "clone"


def test_sync_says_where_the_branch_stands(doctor, clone):
    assert "has no upstream, so notes stay on this machine" in doctor("sync")
    git(clone, "remote", "add", "origin", "../remote.git")
    assert "has no upstream yet" in doctor("sync")
    git(clone, "push", "origin", "main")
    assert doctor("sync").startswith("ok: ")
    commit(clone, "second")
    assert "1 commit ahead" in doctor("sync")
    git(clone, "push", "--set-upstream", "origin", "main")
    git(clone, "reset", "--hard", "HEAD~")
    assert "1 commit behind" in doctor("sync")
    commit(clone, "another second")
    assert "diverged: 1 ahead, 1 behind" in doctor("sync")


def test_what_stops_a_sync_is_a_fault(doctor, clone, monkeypatch):
    (clone / "stickies.json").write_text("{torn")
    assert "\nbad: " in doctor("sync")
    git(clone, "switch", "--create", "other")
    commit(clone, "second")
    git(clone, "switch", "--detach", "main")
    assert "is not on a branch" in doctor("sync")
    git(clone, "merge", "--no-ff", "--no-commit", "other")
    assert "in the middle of a merge" in doctor("sync")
    monkeypatch.setenv("STICKIES_SYNC_REPO", str(clone / "missing"))
    assert "is no git working copy" in doctor("sync")
    monkeypatch.delenv("STICKIES_SYNC_REPO")
    monkeypatch.setenv("STICKIES_AUTO_SYNC", "1")
    assert doctor("sync").startswith("bad: Auto-sync is on, but has no repository")


def test_without_git_the_check_is_unknown(doctor, clone, monkeypatch):
    monkeypatch.setenv("PATH", str(clone))
    assert doctor("sync").startswith("unknown: Cannot run git")
