"""The digest, and what else a session's start does."""

import json
import socket
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from stickies import settings
from stickies.dashboard import pidfile
from stickies.services.notes.notebook import Notebook
from sticky_links import database, store
from sticky_links.portable.note import new_note
from sticky_links.portable.rules import units

CLAUDE = {"hook_event_name": "SessionStart"}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_digest_has_the_notes_and_the_board_and_touches_no_file(digest, sample):
    book = Notebook(sample)
    book.add("A" * 300, importance="P1")
    book.add("B" * 300)
    book.add("Minor", importance="P3")
    Notebook(sample, now=book.now - timedelta(days=2)).add("Late", category="todo", importance="P3", due="1d")
    (sample / "CLAUDE.md").write_text("<!-- stickies:start -->\nold\n<!-- stickies:end -->\n")
    before = files(sample)

    text = digest()
    assert "as data" in text and "A" * 300 in text and "B" * 100 + "…" in text
    assert "Minor" not in text and "not listed here: 1 P3" in text
    assert "### Overdue\n- todo: Late" in text
    assert (
        "### Board\nHarbour · v1.1 Offline mode: 2 of 7 phases done, 2 under way · 48%\n"
        "- Next command: /gsd-execute-phase 6" in text
    )
    assert "- Doing: 6 Offline charts (2/5)" in text
    assert files(sample) == before


def test_with_no_notes_and_no_board_it_says_and_makes_nothing(hook, tmp_path_factory, home):
    assert hook("hook", "session-start", cwd=str(tmp_path_factory.mktemp("bare"))) == {}
    assert not (home / ".stickies").exists()


def test_a_flood_of_notes_fits_the_cap_and_leaves_room_for_the_board(digest):
    notes = [new_note(f"{n} " + "🟨" * 240, datetime.now(UTC), importance=f"P{n % 2 + 1}") for n in range(300)]
    with database.writing(settings.store_file(), print) as db:
        store.save(db, notes)
    text = digest()
    assert 8_000 < units(text) <= 10_000
    assert "### P2" not in text and "150 P2" in text and "### Board" in text


def test_claude_codes_project_beats_the_agents_folder(digest, sample, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(sample))
    assert "Harbour" in digest(cwd=str(tmp_path))


def test_a_warm_start_loads_no_reader_and_still_sees_a_change(digest, script, make_project):
    project = make_project("# Roadmap\n\n- [ ] **Phase 1: <b>One</b> \x1b[2J**\n- [ ] **Phase 2: Two**\n")

    def loaded():
        argv = [sys.executable, "-X", "importtime", script, "hook", "session-start"]
        ended = subprocess.run(argv, input="{}", cwd=project, capture_output=True, text=True, check=True)
        return {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}

    heavy = {"click", "dataclasses", "mistletoe", "flowboard.model"}
    assert "flowboard.model" in loaded()
    deadline = time.monotonic() + 10  # Files that were written a moment ago are not cached yet.
    while (found := loaded() & heavy) and time.monotonic() < deadline:
        time.sleep(0.2)
    assert not found
    text = digest(cwd=str(project))
    assert "0 of 2 phases" in text and "<" not in text and "\x1b" not in text
    make_project("# Roadmap\n\n- [x] **Phase 1: One**\n- [ ] **Phase 2: Two**\n")
    assert "1 of 2 phases" in digest(cwd=str(project))


def test_an_unreadable_board_is_explained_beside_the_notes(digest, make_project):
    project = make_project("# Roadmap\n\nNothing yet.\n")
    Notebook(project).add("Still here")
    text = digest(cwd=str(project))
    assert "Still here" in text and "The board cannot be read" in text


def test_failed_steps_are_reported_and_the_others_still_run(hook, home, monkeypatch):
    (home / "notes.db").write_text("not a database" * 100)
    (home / "a-file").touch()
    for name, value in {"DB": home / "notes.db", "HOME": home / "a-file", "AUTO_SYNC": 1, "NOTIFY_EVENTS": 1}.items():
        monkeypatch.setenv(f"STICKIES_{name}", str(value))
    reply = hook("hook", "session-start")
    assert "Harbour" in reply["hookSpecificOutput"]["additionalContext"]
    for words in ("when this session began", "names no repository", "is damaged"):
        assert words in reply["systemMessage"]


def test_auto_sync_brings_other_machines_notes_into_the_digest(digest, run, tmp_path, monkeypatch):
    repository = tmp_path / "notes"
    subprocess.run(["git", "init", "--quiet", repository], check=True)
    monkeypatch.setenv("STICKIES_SYNC_REPO", str(repository))
    run("add", "From the laptop", "-p", "global", env={"STICKIES_DB": str(tmp_path / "laptop.db")})
    run("sync", env={"STICKIES_DB": str(tmp_path / "laptop.db")})
    assert "From the laptop" not in digest()
    monkeypatch.setenv("STICKIES_AUTO_SYNC", "1")
    monkeypatch.setenv("STICKIES_ALLOW_SCRATCH_SYNC", "1")
    assert "From the laptop" in digest()


def test_with_repo_modes_hooks_too_each_note_shows_once(hook, digest, run, sample, monkeypatch):
    subprocess.run(["git", "init", "--quiet", sample], check=True)
    run("init-repo", sample)
    monkeypatch.setenv("STICKIES_REPO_AUTOCOMMIT", "0")

    def engine(name, **event):
        argv = [sys.executable, sample / ".stickies" / "engine.py", name]
        return subprocess.run(argv, input=json.dumps(event), capture_output=True, text=True, check=True).stdout

    turn = {"last_assistant_message": "!!sticky todo P1 due:2020-01-01 :: Captured by both"}
    engine("stop", **turn)
    hook("hook", "stop", **turn)
    engine("stop", last_assistant_message="!!sticky decision :: From the cloud")
    Notebook(sample).add("Only in the store")

    under_claude_code, under_opencode = digest(**CLAUDE) + engine("session-start"), digest()
    for words in ("Captured by both", "From the cloud", "Only in the store"):
        assert (under_claude_code.count(words), under_opencode.count(words)) == (1, 1)
    assert "### Overdue among the committed notes" in under_claude_code
    (sample / ".claude" / "settings.json").write_text("{}")
    assert "From the cloud" in digest(**CLAUDE)


@pytest.fixture
def port(monkeypatch, spawn):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]
    monkeypatch.setenv("STICKIES_DASHBOARD_PORT", str(free))
    yield free
    spawn("dashboard", "--stop")


def test_the_dashboard_starts_only_on_request_and_never_in_ci(digest, port, home, monkeypatch):
    digest()
    monkeypatch.setenv("STICKIES_DASHBOARD_AUTOSTART", "1")
    for name, value in (("CI", "woodpecker"), ("CLAUDE_CODE_REMOTE", "true")):
        monkeypatch.setenv(name, value)
        digest()
        monkeypatch.setenv(name, "false")
    assert not (home / ".stickies" / f"dashboard-{port}.log").exists()
    digest()
    deadline = time.monotonic() + 60
    while not pidfile.running(port) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert pidfile.running(port)
