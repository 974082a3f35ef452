import json
import os
import shutil

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from stickies.mcp import conversation
from sticky_links.transcripts import claude, codex, copilot, records
from sticky_links.transcripts.conversations import Conversation, read

FILES = ["claude.jsonl", "codex.jsonl", "copilot.json", "copilot.jsonl"]


def texts(file):
    return read(Conversation(file.name.partition(".")[0], "id", str(file)))[0]


def write(file, *lines, age=0):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    os.utime(file, (1e9 - age, 1e9 - age))


def rollout(home, name, folder, age=0, **meta):
    line = {"type": "session_meta", "payload": {"id": name, "cwd": str(folder), **meta}}
    write(home / ".codex/sessions/2026/12/25" / f"rollout-2026-12-25T05-00-00-{name}.jsonl", line, age=age)


def claude_session(folder, name, cwd, age=0):
    lines = {"type": "summary"}, {"type": "user", "sessionId": name, "cwd": str(cwd)}
    write(folder / "projects/any" / f"{name}.jsonl", *lines, age=age)


@pytest.mark.parametrize("name", FILES)
def test_every_agent_gives_prompts_reasoning_commands_and_output(histories, name):
    found = texts(histories / name)
    assert found.count("Migrate the café table") == 1
    assert "first line\nFAILED to lock" in found
    assert all(part in "\n".join(found) for part in ("Weighing a backup", "alembic upgrade head"))
    assert "UNSAID" not in "\n".join(found)


def test_codex_calls_are_read_without_escapes(histories):
    assert {
        'call:shell grep -r "orders"',
        "call:apply_patch *** Update File: tides.py",
        "Patch applied",
        "make tiles\n42 tiles built",
        "Weighing a backup\nThe table is large",
        "Summary so far",
    } <= set(texts(histories / "codex.jsonl"))


def test_copilots_change_log_replays_to_the_same_chat(histories):
    found = texts(histories / "copilot.jsonl")
    assert found == texts(histories / "copilot.json")
    assert {"Tool Call: mcp_db_query\nArguments: select 1", "/home/dev/acme/tides.py", "An old reply"} <= set(found)


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith("l")])
def test_torn_lines_are_skipped(histories, tmp_path, name):
    first, rest = (histories / name).read_bytes().split(b"\n", 1)
    (tmp_path / name).write_bytes(
        first + b'\n{"type": "us\xc3\n[]\n' + b"[" * 99_999 + b"\n" + rest + b'{"kind": 2, "k'
    )
    assert texts(tmp_path / name) == texts(histories / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_a_history_saved_on_windows_reads_the_same(histories, tmp_path, name, encoding):
    (tmp_path / name).write_text((histories / name).read_text("utf-8"), encoding, newline="\r\n")
    assert texts(tmp_path / name) == texts(histories / name)


def test_a_compressed_rollout_is_found_and_read(histories, home):
    (home / ".codex/sessions").mkdir(parents=True)
    packed = zstandard.compress((histories / "codex.jsonl").read_bytes())
    (home / ".codex/sessions/rollout-a.jsonl.zst").write_bytes(packed)
    (home / ".codex/sessions/rollout-damaged.jsonl.zst").write_bytes(b"junk" * 9)
    found = conversation.current(None)
    assert (found.key, read(found)[0]) == ("codex:0199-codex", texts(histories / "codex.jsonl"))


def test_only_the_end_of_a_long_history_is_read(histories, monkeypatch):
    monkeypatch.setattr(records, "MAX_TAIL", 150)
    assert texts(histories / "codex.jsonl") == ["Summary so far"]


KEYS = "type payload message content item kind k v i requests response name output command resultDetails value"
WORDS = "user response_item event_msg item_completed tool_use toolInvocationSerialized requests"
shapes = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(WORDS.split()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6),
)


@settings(max_examples=40)
@given(st.lists(st.dictionaries(st.sampled_from(KEYS.split()), shapes), max_size=4))
def test_records_of_any_shape_give_text(lines):
    entries = [*claude.entries(lines), *codex.entries(lines), *copilot.entries(copilot.replay(lines))]
    entries += copilot.entries({"requests": [*lines, {"response": lines}]})
    assert all(isinstance(entry.text, str) for entry in entries)


def test_the_named_conversation_comes_first_then_the_projects_then_the_newest(home, tmp_path):
    rollout(home, "older", tmp_path / "acme", age=3)
    rollout(home, "ours", tmp_path / "acme" / "src", age=2)
    rollout(home, "newest", tmp_path / "acme-site", age=1)
    rollout(home, "helper", tmp_path / "acme", source={"subagent": "review"})
    assert conversation.current(str(tmp_path / "acme")).id == "ours"
    assert conversation.current(str(tmp_path / "acme"), "codex", "helper").id == "helper"
    assert conversation.current(str(tmp_path / "acme"), "codex", "unknown").id == "ours"
    assert conversation.current(str(tmp_path / "third")).id == "newest"


@pytest.mark.parametrize("name", ["copilot.json", "copilot.jsonl"])
def test_a_copilot_chat_belongs_to_its_windows_folder(home, tmp_path, histories, monkeypatch, name):
    monkeypatch.setattr("sys.platform", "linux")
    user = home / ".config/Code/User"
    write(user / "workspaceStorage/1f/workspace.json", {"folder": (tmp_path / "my acme").as_uri()})
    write(user / "workspaceStorage/1f/chatSessions" / name, age=5)
    shutil.copyfile(histories / name, user / "workspaceStorage/1f/chatSessions" / name)
    os.utime(user / "workspaceStorage/1f/chatSessions" / name, (1, 1))
    write(user / "globalStorage/emptyWindowChatSessions/loose.json", {"requests": []})
    assert conversation.current(str(tmp_path / "my acme")).key == "copilot:copilot"
    assert conversation.current(str(tmp_path / "other")).key == "copilot:loose"


def test_the_agent_is_chosen_or_detected(home, tmp_path, monkeypatch):
    rollout(home, "x", tmp_path)
    claude_session(home / ".claude", "c", tmp_path, age=1)
    assert conversation.current(str(tmp_path)).key == "codex:x"
    assert conversation.current(str(tmp_path), "claude-code").key == "claude:c"
    with pytest.raises(StickiesError, match="not of cursor-vscode"):
        conversation.current(str(tmp_path), "cursor-vscode")
    monkeypatch.setenv("CLAUDECODE", "1")
    assert conversation.current(str(tmp_path)).key == "claude:c"
    monkeypatch.setenv("MCP_AGENT_FRAMEWORK", " Codex ")
    assert conversation.current(str(tmp_path), "claude-code").key == "codex:x"
    for value, advice in (("copilot", "SESSION_HISTORY_DIR"), ("emacs", "claude, codex, copilot")):
        monkeypatch.setenv("MCP_AGENT_FRAMEWORK", value)
        with pytest.raises(StickiesError, match=advice):
            conversation.current(str(tmp_path))


def test_the_history_folder_is_searched_first(home, tmp_path, monkeypatch):
    rollout(home, "usual", tmp_path)
    monkeypatch.setenv("SESSION_HISTORY_DIR", str(tmp_path / "[histories]"))
    assert conversation.current(str(tmp_path)).id == "usual"
    claude_session(tmp_path / "[histories]", "chosen", "/elsewhere", age=9)
    write(tmp_path / "[histories]/settings.json", {"theme": "dark"})
    assert conversation.current(str(tmp_path)).id == "chosen"
