import json
import os
import shutil
from functools import partial

import anyio
import pytest
from mcp import Client, StdioServerParameters
from mcp.types import Implementation

from stickies.hooks.prompt import for_prompt
from stickies.services.notes.notebook import Notebook
from tests.support.paths import FIXTURES

HISTORIES = FIXTURES / "histories"
READ = "read_relevant_sticky_notes"


@pytest.fixture
def rollout(home, sample):
    def write(name, text):
        file = home / ".codex" / "sessions" / f"rollout-{name}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        payloads = {"session_meta": {"id": name, "cwd": str(sample)}, "compacted": {"message": text}}
        file.write_text("".join(json.dumps({"type": kind, "payload": it}) + "\n" for kind, it in payloads.items()))

    return write


def test_a_note_surfaces_once_in_a_conversation_also_after_a_restart(connect, sample, rollout):
    rollout("first", "run alembic upgrade")
    agent = connect(sample, "triggers")
    created = agent.call("create_sticky_note", message="Ask before phase 6", context_regex="alembic", note_id="1" * 32)
    assert created == {"id": "1" * 32, "trigger_snippets": ["run alembic upgrade"]}
    expected = {**created, "message": "Ask before phase 6", "phases": ["6 Offline charts (Doing)"]}
    assert agent.call(READ) == {"result": [expected]}
    assert agent.call(READ) == {"result": []}

    agent = connect(sample, "triggers,notes")
    assert agent.call(READ) == {"result": []}
    rollout("second", "alembic again")
    rollout("third", "something else")
    named = agent.portal.call(partial(agent.client.call_tool, READ, {}, meta={"threadId": "second"}))
    assert named.structured_content["result"][0]["trigger_snippets"] == ["alembic again"]
    assert agent.call("stickies_read")["count"] == 0
    assert agent.call("stickies_dismiss", id="1111")["sticky"]["status"] == "dismissed"


def test_refusals_and_a_missing_history(connect, sample):
    agent = connect(sample, "triggers")
    assert "not a regular expression" in agent.refused("create_sticky_note", message="x", context_regex="(")
    assert "no text" in agent.refused("create_sticky_note", message="", context_regex="x")
    assert agent.call(READ) == {"result": []}
    created = agent.call("create_sticky_note", message="x", context_regex="x", project_path="global")
    assert (created["trigger_snippets"], "not tried" in created["warnings"][0]) == ([], True)
    assert Notebook(None).triggered()[0].id == created["id"]
    assert "SESSION_HISTORY_DIR" in agent.refused(READ)


def test_the_variables_of_sticky_note_mcp_are_honoured(connect, sample):
    variables = {"STICKY_NOTES_DIR": HISTORIES, "SESSION_HISTORY_DIR": HISTORIES, "MCP_AGENT_FRAMEWORK": "copilot"}
    found = connect(sample, "triggers", **variables).call(READ)["result"]
    assert [note["trigger_snippets"] for note in found] == [
        ["first line\nFAILED to lock"],
        ["Tool Call: run_in_terminal\nArguments: alembic upgrade head"],
    ]


def test_notes_that_do_not_fit_come_with_the_next_call(connect, sample, rollout):
    rollout("first", "tide")
    for _ in range(5):
        Notebook(sample).add_triggered("潮" * 4000, "tide")
    agent = connect(sample, "triggers")
    assert [(len(it["result"]), "more" in it) for it in (agent.call(READ), agent.call(READ))] == [(3, True), (2, False)]


def test_claude_code_is_detected_and_shares_its_conversation_with_the_hook(server_script, sample, home, rollout):
    (home / ".claude/projects/acme").mkdir(parents=True)
    shutil.copyfile(HISTORIES / "claude.jsonl", home / ".claude/projects/acme/one.jsonl")
    rollout("newer", "backup and alembic")
    Notebook(sample).add_triggered("By the hook", "alembic")
    assert for_prompt({"session_id": "one", "prompt": "alembic"}, str(sample))
    Notebook(sample).add_triggered("By the tool", "backup")

    async def read():
        server = StdioServerParameters(command=server_script, cwd=sample, env=dict(os.environ))
        async with Client(server, client_info=Implementation(name="claude-code", version="2")) as client:
            return (await client.call_tool(READ, {})).structured_content["result"]

    assert [(it["message"], it["trigger_snippets"]) for it in anyio.run(read)] == [
        ("By the tool", ["Weighing a backup"])
    ]
    assert for_prompt({"session_id": "one", "prompt": "backup"}, str(sample)) == ""
