"""What the hooks make of each host's own input and history."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from stickies.hooks.events import HOW_TO_NOTE
from sticky_links.portable.digest import LIMIT
from sticky_links.portable.digest import digest as digest_of
from sticky_links.portable.note import new_note
from sticky_links.portable.rules import units

FAILED_AT = "2026-01-05T10:00:00.000Z"
CLAUDE_LIMIT = {"type": "assistant", "timestamp": FAILED_AT, "error": "rate_limit", "message": {"content": "429"}}
STARTED = {"type": "event_msg", "payload": {"type": "task_started"}}


def message(role, *texts, sources=()):
    about = {"content_item_metadata": [{"provenance": {"type": source}} for source in sources]}
    payload = {"type": "message", "role": role, "content": [{"type": "input_text", "text": text} for text in texts]}
    return {"type": "response_item", "payload": {**payload, "internal_chat_message_metadata_passthrough": about}}


def codex_failure(cause):
    return {"timestamp": FAILED_AT, "payload": {"type": "task_complete", "error": {"codex_error_info": cause}}}


@pytest.fixture
def history(tmp_path):
    def write(name, *records):
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return str(tmp_path / name)

    return write


@pytest.fixture
def stored(run):
    return lambda: json.loads(run("export", "-f", "-").stdout)


@pytest.fixture
def handoffs(stored):
    return lambda: [it["value"]["details"] for it in stored().get("handoff", []) if it["kind"] == "event"]


def test_a_host_that_keeps_sticky_lines_is_told_of_them(digest, hook, tmp_path):
    assert digest(hook_event_name="SessionStart").startswith(f"{HOW_TO_NOTE}\n\n## Stickies")
    assert digest(hook_event_name="SessionStart", cwd=str(tmp_path)) == HOW_TO_NOTE
    assert "!!sticky" not in digest()


def test_the_advice_fits_beside_the_fullest_digest():
    now = datetime(2026, 1, 5, tzinfo=UTC)
    totals = dict.fromkeys(("P1", "P2", "P3"), 999_999)
    late = new_note("Late", now - timedelta(days=2), category="todo", importance="P1", due="1h")
    for length in range(1, 101):
        notes = [late, new_note("x" * length, now, category="todo", importance="P1")]
        notes += [new_note("y", now, category="todo") for _ in range(200)]
        assert units(f"{HOW_TO_NOTE}\n\n{digest_of(notes, now, totals=totals)}") <= LIMIT


def test_codex_keeps_the_lines_of_this_turns_replies(hook, history, stored, sample, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    earlier, typed, said = (f"!!sticky todo :: {text}" for text in ("Earlier", "Typed", 'Said "task_started"'))
    turns = STARTED, message("assistant", earlier), STARTED, message("user", typed), message("assistant", said)
    file = history("rollout-1.jsonl", *turns)
    assert hook("hook", "stop", transcript_path=file, last_assistant_message="!!sticky todo :: Last") == {}
    notes = {it["content"]: it["project_path"] for it in stored()["stickies"]}
    assert notes == dict.fromkeys(('Said "task_started"', "Last"), sample.as_posix())


def test_codexs_preamble_sets_off_no_note(hook, history, run, sample):
    for word in ("rules", "sandbox", "agents", "shell", "future", "typed", "quoted"):
        run("add", f"About {word}", "--when", word, "-p", sample)
    file = history(
        "rollout-1.jsonl",
        {"type": "session_meta", "payload": {"instructions": "rules"}},
        message("developer", "sandbox"),
        message("user", "# AGENTS.md instructions for /w\n\nagents", "<environment_context>shell", "typed"),
        message("user", "future", "<environment_context> is quoted", sources=["harness", "user"]),
    )
    context = hook("hook", "prompt", transcript_path=file, prompt="Go")["hookSpecificOutput"]["additionalContext"]
    assert {line.rpartition(" ")[2] for line in context.splitlines() if "About" in line} == {"typed", "quoted"}


@pytest.mark.parametrize(
    ("name", "records", "is_owed"),
    [
        ("one.jsonl", [CLAUDE_LIMIT, {"type": "cost-state"}], True),
        ("one.jsonl", [CLAUDE_LIMIT, {"type": "assistant"}], False),
        ("one.jsonl", [{**CLAUDE_LIMIT, "isSidechain": True}], False),
        ("one.jsonl", [{**CLAUDE_LIMIT, "error": "overloaded"}], False),
        ("rollout-1.jsonl", [STARTED, codex_failure({"gave_up": {"http_status_code": 429}})], True),
        ("rollout-1.jsonl", [codex_failure("usage_limit_exceeded")], True),
        ("rollout-1.jsonl", [codex_failure("usage_limit_exceeded"), STARTED], False),
        ("rollout-1.jsonl", [codex_failure({"gave_up": {"http_status_code": 500}})], False),
    ],
)
def test_a_session_that_ends_on_a_rate_limit_hands_off_once(hook, history, handoffs, name, records, is_owed):
    for _ in range(2):
        assert hook("hook", "session-end", transcript_path=history(name, *records)) == {}
    assert handoffs() == [{"reason": "rate_limit"}] * is_owed


KILLED_WRITER = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE half (x); INSERT INTO half VALUES (zeroblob(500000))")
os._exit(0)
"""


def test_a_hook_that_was_killed_while_making_the_store_loses_no_handoff(hook, history, handoffs, home):
    (home / ".stickies").mkdir()
    subprocess.run([sys.executable, "-c", KILLED_WRITER, home / ".stickies/stickies.db"], check=True)
    assert (home / ".stickies/stickies.db-journal").exists()
    hook("hook", "session-end", transcript_path=history("one.jsonl", CLAUDE_LIMIT))
    assert handoffs() == [{"reason": "rate_limit"}]


@pytest.mark.parametrize("order", [1, -1])
def test_both_hooks_of_one_failure_log_one_handoff(hook, history, handoffs, order):
    for name in ("stop-failure", "session-end")[::order]:
        hook("hook", name, error="rate_limit", prompt_id="89d0-02", transcript_path=history("one.jsonl", CLAUDE_LIMIT))
    assert handoffs() == [{"reason": "rate_limit"}]
