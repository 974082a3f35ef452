"""`stickies status`: its project, its cache, its settings and its shortcut."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from stickies import settings
from stickies.cli.status import command
from stickies.cli.status_flags import parse
from stickies.dashboard import pidfile
from stickies.services.notes.notebook import Notebook
from stickies.statusline import run as status
from tests.support.paths import FIXTURES

NODE_STORE = FIXTURES / "node-0.14.2" / "stickies.sql"
SAMPLE_BOARD = "📋 ▶2 ☐3 ✓2 👀1 ⛔2"
HOUR = 3600


@pytest.fixture
def store(home):
    (home / ".stickies").mkdir()
    return home / ".stickies" / "stickies.db"


@pytest.fixture
def line(run):
    return lambda *args, **options: run("status", "--no-color", *args, **options).output.removesuffix("\n")


def settle(store):
    """Make the store look long unchanged, so that its counts are cached for as long as they hold."""
    for file in store.parent.iterdir():
        os.utime(file, (time.time() - HOUR,) * 2)


def test_the_node_programs_store_gives_its_line_and_keys(line, store, monkeypatch):
    with closing(sqlite3.connect(store)) as db:
        db.executescript(NODE_STORE.read_text(encoding="utf-8"))
    monkeypatch.setattr(status, "time", datetime(2026, 12, 25, 5, tzinfo=UTC).timestamp)
    assert line("--project", "/home/dev/acme") == "🟨 4!·12 ⏰1!"
    record = json.loads(line("--project", "/home/dev/acme", "--json"))
    assert [record[key] for key in ("total", "p1", "p2", "p3", "project_path")] == [12, 4, 5, 3, "/home/dev/acme"]
    assert record["top"] in line("--project", "/home/dev/acme", "--verbose", "--width", "600")


def test_nothing_to_count_prints_nothing_and_makes_no_store(run, home):
    assert run("status").output == ""
    assert not (home / ".stickies").exists()


def test_counts_go_past_100(line):
    book = Notebook(".")
    for start in range(0, 120, 20):
        book.capture([f"!!sticky todo P1 :: Job {number}" for number in range(start, start + 20)])
    assert line() == "🟨 120!·120"


def test_the_cache_follows_the_clock(line, store, monkeypatch):
    Notebook(".").add("Renew", due="30h")
    settle(store)
    start = time.time()
    for hours, expected in [(0, "🟨 1"), (7, "🟨 1 ⏰1"), (31, "🟨 1 ⏰1!"), (337, ""), (1, "🟨 1")]:
        monkeypatch.setattr(status, "time", lambda hours=hours: start + hours * HOUR)
        assert line() == expected


def test_the_cache_follows_a_writer_that_keeps_the_store_open(line, store):
    Notebook(".").add("One")
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        for importance, expected in [("P3", "🟨 1"), ("P1", "🟨 1!·1"), ("P2", "🟨 1")]:
            other.execute("UPDATE stickies SET importance = ?", (importance,))
            time.sleep(0.05)
            assert line() == expected


def test_the_cache_follows_the_roadmap_and_blocker_notes(line, run, sample, monkeypatch):
    monkeypatch.chdir(sample)
    time.sleep(0.05)
    assert line() == SAMPLE_BOARD
    run("add", "No licence", "-c", "blocker", "--phase", "6")
    assert line() == "🟨 1 📋 ▶2 ☐3 ✓2 👀2 ⛔2"
    (sample / ".planning" / "ROADMAP.md").write_text("### Phase 1: Restart\n")
    assert line("--verbose") == "🟨 1 pending 📋 ☐1 ✓0 👀1 1 Restart"  # A blocker of no phase needs you too.


def test_the_host_names_the_project(line, sample):
    here, there = os.getcwd(), str(sample)
    for event in ({"cwd": there}, {"cwd": here, "workspace": {"project_dir": there, "current_dir": here}}):
        assert line(input=json.dumps(event)) == SAMPLE_BOARD
        assert line("--project", here, input=json.dumps(event)) == ""


@pytest.mark.parametrize("event", ["{", '{"cwd": 5, "workspace": []}', r'{"cwd": "a\u0000b"}', r'{"cwd": "\ud800"}'])
def test_bad_input_prints_no_error(spawn, event):
    result = spawn("status", input=event)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_a_broken_half_is_left_out_and_explained_in_json(line, sample, store):
    store.write_text("not a database" * 100)
    assert line("--project", sample) == SAMPLE_BOARD
    assert "damaged" in json.loads(line("--project", sample, "--json"))["problems"][0]
    Notebook(sample).add("Kept")
    (sample / ".planning" / "ROADMAP.md").unlink()
    assert line("--project", sample) == "🟨 1"
    assert "ROADMAP.md" in json.loads(line("--project", sample, "--json"))["problems"][0]


def test_neither_an_open_pipe_nor_a_closed_one_matters(script, sample):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([script, "status"], cwd=sample, **pipes) as process:
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    ("variables", "flags", "start"),
    [
        ({}, [], "📋 \x1b[38;5;75m"),
        ({"COLORFGBG": "0;default;15"}, [], "📋 \x1b[38;5;25m"),
        ({"COLORFGBG": "0;15", "STICKIES_THEME": " Dark"}, [], "📋 \x1b[38;5;75m"),
        ({"STICKIES_THEME": "dark"}, ["--light"], "📋 \x1b[38;5;25m"),
        ({"NO_COLOR": "1"}, ["--theme", "light"], f"{SAMPLE_BOARD}\n"),
        ({"NO_COLOR": "1", "COLUMNS": "30", "STICKIES_STATUSLINE_VERBOSE": "1"}, [], f"{SAMPLE_BOARD} 6 Offline…\n"),
    ],
)
def test_settings(run, sample, monkeypatch, variables, flags, start):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert run("status", "--project", sample, *flags).output.startswith(start)


def test_it_is_a_link_only_while_a_dashboard_holds_its_pidfile(line, sample, store, monkeypatch):
    monkeypatch.chdir(sample)
    Path(pidfile.key_file()).write_text("k" * 32)
    with open(pidfile.pid_file(7317), "w") as file:
        print(json.dumps({"app": pidfile.APP, "pid": os.getpid()}), file=file, flush=True)
        assert pidfile.take_lock(file.fileno())
        assert line().startswith("\x1b]8;;http://127.0.0.1:7317/")
        assert line().endswith(f"\a{SAMPLE_BOARD}\x1b]8;;\a")
        assert line("--no-link") == SAMPLE_BOARD
        monkeypatch.setenv("TMUX", "yes")
        assert line() == SAMPLE_BOARD
        monkeypatch.setenv("FORCE_HYPERLINK", "1")
        assert line() != SAMPLE_BOARD
    assert line() == SAMPLE_BOARD


@pytest.mark.parametrize("words", ["", "--json --project=a=b", "--theme LIGHT --width=9 --width 7", "--project --json"])
def test_the_shortcut_reads_flags_as_click_does(words):
    by_click = command.make_context("status", words.split()).params
    assert parse(words.split()) == {name: value for name, value in by_click.items() if value}


@pytest.mark.parametrize(
    ("words", "said"),
    [("--help", "Usage:"), ("--width 0", "terminal cells"), ("--json=1", "not take a value"), ("--theme", "requires")],
)
def test_anything_unusual_is_left_to_click(spawn, words, said):
    result = spawn("status", *words.split())
    assert said in result.stdout + result.stderr


@pytest.mark.parametrize("flags", [[], ["--verbose"], ["--json"]])
def test_a_warm_run_imports_nothing_heavy(script, sample, store, flags):
    Notebook(sample).add("Café — phase 6", category="blocker", importance="P1")
    shutil.rmtree(settings.cache_folder(), ignore_errors=True)  # Linking the note may have cached the board.
    settle(store)
    time.sleep(0.05)
    argv = [sys.executable, "-X", "importtime", script, "status", *flags]
    options = {"cwd": sample, "input": "", "capture_output": True, "encoding": "utf-8"}
    cold, warm = (subprocess.run(argv, **options) for _ in range(2))
    heavy = {"click", "sqlite3", "dataclasses", "typing", "pickle", "hashlib", "wcwidth", "mistletoe", "yaml", "httpx"}

    def loaded(result):
        return heavy & {row.rpartition("|")[2].strip() for row in result.stderr.splitlines()}

    assert warm.stdout == cold.stdout != ""
    assert {"sqlite3", "mistletoe"} <= loaded(cold)
    assert loaded(warm) == set()
