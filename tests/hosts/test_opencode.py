"""Scripted turns in `opencode run`, after `stickies init --opencode`."""

import json

import pytest

from tests.hosts.model import PORT

PROVIDER = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": f"http://127.0.0.1:{PORT}/v1", "apiKey": "dummy"},
    "models": {"mock": {"tool_call": True}},
}
CONFIG = {"autoupdate": False, "share": "disabled", "model": "mock/mock", "provider": {"mock": PROVIDER}}


@pytest.fixture
def opencode(host, home, stickies):
    (home / ".config/opencode").mkdir(parents=True)
    (home / ".config/opencode/opencode.json").write_text(json.dumps(CONFIG))
    stickies("init", "--opencode")
    return lambda *args, **options: host("opencode-linux-x64/bin/opencode", "run", "--format", "json", *args, **options)


def test_a_session_is_given_notes_and_keeps_commits_and_progress(opencode, stickies, stored):
    stickies("add", "The licence is unsigned", "-i", "P1")
    steps = [
        {"tool": "bash", "input": {"command": "git commit --allow-empty -m 'Add tiles'", "description": "Commit"}},
        {"tool": "stickies_save_progress", "input": {"task": "Cache tiles", "next_step": "Write the meter"}},
        {"tool": "stickies_board_next", "input": {}},
    ]
    turn = opencode("Go on", steps=steps)
    assert "The licence is unsigned" in turn.sent(0)
    assert "!!sticky" not in turn.sent(0)
    assert "needs_you" in json.dumps(turn.requests[-1]["messages"][-1])
    everything = stored()
    assert all(text in everything for text in ("Add tiles", "Write the meter", "session_end"))


def test_a_task_is_read_and_ticked_once_writes_are_on(opencode, stickies, worked_the_list):
    tick = {"tool": "stickies_board_tick", "input": {"tasks": ["1/T001"]}}
    assert "stickies init --writeback" in opencode("Go on", steps=[tick]).sent()
    stickies("init", "--opencode", "--writeback")
    steps = [{"tool": "stickies_board_next", "input": {}}, tick]
    worked_the_list(opencode("Go on", steps=steps), "/speckit.implement")
