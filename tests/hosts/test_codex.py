"""Scripted turns in `codex exec`, after `stickies init --codex`."""

import json

import pytest

from tests.hosts.model import PORT

CONFIG = f"""\
model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.mock]
name = "mock"
base_url = "http://127.0.0.1:{PORT}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
"""
# In place of typing /hooks: the only hooks in the scratch home are those that the test has just wired.
TRUSTED = "--dangerously-bypass-hook-trust"


@pytest.fixture
def codex(host, home, stickies):
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(CONFIG)
    stickies("init", "--codex")
    return lambda *args, **options: host("@openai/codex/bin/codex.js", "exec", "--json", *args, **options)


def tool(name, **arguments):
    return {"namespace": "mcp__stickies", "tool": name, "input": arguments}


def shell(command):
    return {"tool": "exec_command", "input": {"cmd": command}}


def results(turn):
    items = [json.loads(line).get("item", {}) for line in turn.out.splitlines()]
    return [it["result"]["structured_content"] for it in items if it.get("result")]


def test_the_first_request_has_the_tools_and_only_erasing_needs_approval(codex, stored):
    steps = [
        tool("save_progress", task="Cache tiles", next_step="Write the meter"),
        tool("remember", key="port", value="Served on 8080"),
        tool("create_sticky_note", message="Back up first", context_regex="alembic"),
        tool("forget", key="port"),
    ]
    turn = codex("Go on", steps=steps)
    assert "save_progress" in json.dumps(turn.requests[0]["tools"])
    assert len(results(turn)) == 3
    everything = stored()
    assert all(text in everything for text in ("Write the meter", "Served on 8080", "Back up first"))


def test_only_the_conversation_sets_off_triggered_notes(codex, stickies, project):
    (project / "AGENTS.md").write_text("Run each test. Report an error. Never force a git push.\n")
    for word in ("git", "error", "sandbox", "lighthouse", "Report"):
        stickies("add", f"About {word}", "--when", rf"\b{word}\b")
    ask = tool("read_relevant_sticky_notes")
    turn = codex("Paint the lighthouse", steps=[ask, shell("echo an error"), ask])
    shown = [[note["message"] for note in found["result"]] for found in results(turn)]
    assert shown == [["About lighthouse"], ["About error"]]


def test_the_hooks_give_and_keep_notes(codex, stickies, stored):
    stickies("add", "The licence is unsigned", "-i", "P1")
    stickies("add", "Mind the lamp", "--when", "lighthouse")
    stickies("add", "Set off by the digest", "--when", "unsigned")
    steps = [
        {"text": "!!sticky decision :: Tiles live in SQLite", **shell("git commit --allow-empty -m 'Add tiles'")},
        tool("save_progress", task="Cache tiles", next_step="Write the meter"),
        tool("read_relevant_sticky_notes"),
        {"text": "!!sticky todo :: Measure the cache"},
    ]
    # The network namespace and the scratch home confine it. Codex's own sandbox keeps .git read-only.
    turn = codex(TRUSTED, "--sandbox", "danger-full-access", "Paint the lighthouse", steps=steps)
    assert all(text in turn.sent(0) for text in ("The licence is unsigned", "Mind the lamp", "!!sticky decision|"))
    assert results(turn)[-1] == {"result": []}
    assert "clamping" not in turn.out
    everything = stored()
    assert all(text in everything for text in ("Tiles live in SQLite", "Measure the cache", "Add tiles", "session_end"))


def test_the_fullest_digest_arrives_whole(codex, run, project):
    for number in range(30):
        run("add", f"Marée {number} " + "é" * 400, "-i", "P1", "-p", project)
    sent = codex(TRUSTED, "Hello").sent()
    assert "truncated" not in sent[sent.index("!!sticky decision|") : sent.index("Ready: 8 Weather warnings")]


def test_a_tool_that_the_user_approved_runs(codex, home):
    with (home / ".codex/config.toml").open("a") as config:
        config.write('[mcp_servers.stickies.tools.forget]\napproval_mode = "approve"\n')
    assert results(codex("Go on", steps=[tool("forget", key="port")])) == [{"forgotten": False}]


def test_hooks_wait_for_the_users_trust(codex, stickies):
    stickies("add", "The licence is unsigned", "-i", "P1")
    turn = codex("Hello")
    assert "The licence is unsigned" not in turn.sent()
    assert "resume_progress" in json.dumps(turn.requests[0]["input"])


def test_codex_starts_when_stickies_has_gone(codex, home, script):
    config = home / ".codex/config.toml"
    config.write_text(config.read_text().replace(f"{script}-mcp", str(home / "gone/stickies-mcp")))
    assert "Still here" in codex("Hello", steps=[{"text": "Still here"}]).out


def test_a_rate_limit_saves_a_handoff(codex, stored):
    codex(TRUSTED, "Hello", steps=[{"status": 429}])
    assert "rate_limit" in stored()


def test_a_task_is_read_and_ticked_once_writes_are_on(codex, stickies, worked_the_list):
    tick = tool("board_tick", tasks=["1/T001"])
    assert "stickies init --writeback" in codex("Go on", steps=[tick]).sent()
    stickies("init", "--codex", "--writeback")
    worked_the_list(codex("Go on", steps=[tool("board_next"), tick]), "$speckit-implement")
