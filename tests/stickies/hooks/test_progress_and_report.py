"""The hooks for triggered notes, saved progress and the session's report."""

import json
import os
import shutil
import subprocess
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from stickies.hooks import sessions
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.notebook import Notebook
from tests.support.paths import FIXTURES

FIXTURE = FIXTURES / "session-start-1"
START = datetime(2026, 12, 25, 5, tzinfo=UTC)


@pytest.fixture
def handoffs(sample):
    handoffs = HandoffStore(Notebook(sample))
    handoffs.save_progress("Cache the tiles", "Write the expiry test")
    return handoffs


@pytest.fixture
def posts(monkeypatch):
    """The bodies that a stand-in for Discord has received."""
    bodies = []

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"id": "1"}')

        def log_message(self, *args):
            """Standard error belongs to the hook under test."""

    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        monkeypatch.setenv("STICKIES_DISCORD_WEBHOOK", f"http://127.0.0.1:{server.server_port}/api/webhooks/1/token")
        monkeypatch.setattr("stickies.services.publish.discord.session_report.REPORT_SECONDS", 30)
        yield bodies
        server.shutdown()


def test_a_prompt_sets_a_note_off_once(hook, digest, run, sample):
    run("add", "Back up first", "--when", "alembic up", "-p", sample)
    assert "Back up first" not in digest()
    assert hook("hook", "prompt", prompt="Hello") == {}
    output = hook("hook", "prompt", prompt="Run alembic upgrade")["hookSpecificOutput"]
    assert output["hookEventName"] == "UserPromptSubmit" and "Back up first" in output["additionalContext"]
    assert hook("hook", "prompt", prompt="Run alembic upgrade") == {}


def test_checkpoints_keep_the_progress_that_the_next_session_is_shown(hook, digest, handoffs):
    assert hook("checkpoint", "pre_compact") == {}
    assert handoffs.progress()["checkpoint_reason"] == "pre_compact"
    assert hook("hook", "session-end") == {}
    assert handoffs.progress()["checkpoint_reason"] == "session_end"
    assert "Write the expiry test" in digest().partition("### Saved progress")[2]


def test_commits_and_rate_limits_are_logged(hook, handoffs, sample):
    subprocess.run("git init -q && git commit -q --allow-empty -m Tiles", shell=True, cwd=sample, check=True)
    assert hook("log-commit", tool_name="Bash", tool_input={"command": "ls"}) == {}
    assert hook("hook", "stop-failure", error="server_error") == {}
    assert handoffs.events() == []
    assert hook("log-commit", tool_name="Bash", tool_input={"command": "git commit -m Tiles"}) == {}
    assert hook("hook", "stop-failure", error="rate_limit") == {}
    assert [record.value["event"] for record in handoffs.events()] == ["handoff", "git_commit"]


def test_a_hook_whose_reply_is_ignored_tells_the_log(hook, handoffs):
    reply = hook("checkpoint", "x" * 5000)
    assert list(reply) == ["stderr"] and "Could not save a checkpoint" in reply["stderr"]


@pytest.mark.parametrize("opted_in", [False, True])
def test_the_report_needs_the_opt_in_and_covers_the_whole_session(run, posts, sample, home, monkeypatch, opted_in):
    event = {"input": json.dumps({"cwd": str(sample), "session_id": "s-1"})}
    events_on = {"STICKIES_NOTIFY_EVENTS": str(opted_in)}
    Notebook(sample, now=datetime.now(UTC) - timedelta(hours=1)).add("Before")
    run("hook", "session-start", env=events_on, **event)
    Notebook(sample).add("During")
    run("hook", "session-start", env=events_on, **event)  # As after a compaction.
    assert run("hook", "session-end", env=events_on, **event).output == ""
    assert [("During" in body, "Before" in body) for body in posts] == [(True, False)] * opted_in
    assert list((home / ".stickies").glob("sessions/*")) == []


def test_a_start_of_format_1_is_read(home):
    shutil.copytree(FIXTURE, home / ".stickies" / "sessions")
    assert (sessions.end("s-1"), sessions.end("s-1")) == (START, None)


def test_starts_stay_in_their_folder_and_abandoned_ones_go(home):
    now, folder = datetime.now(UTC), home / ".stickies" / "sessions"
    sessions.begin("../../" + "x" * 999, now)
    [abandoned] = folder.iterdir()
    os.utime(abandoned, (0, 0))
    sessions.begin("s-2", now)
    [torn] = folder.iterdir()
    torn.write_text("{")
    sessions.begin("s-2", START)
    assert sessions.end("s-2") == START
