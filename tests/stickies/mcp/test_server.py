"""Which tools are offered, and the rules that every result obeys."""

import json
import subprocess

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stickies.mcp.groups import chosen_groups
from stickies.mcp.results import MAX_BYTES, fitting, size
from stickies.mcp.server import build

LONGEST_DESCRIPTION = 240


def test_apple_is_offered_by_default_only_where_its_folder_exists(monkeypatch, tmp_path):
    assert chosen_groups() == ["notes", "board", "triggers", "handoff"]
    monkeypatch.setenv("STICKIES_APPLE_DIR", str(tmp_path))
    assert chosen_groups() == ["notes", "board", "triggers", "handoff", "apple"]


@pytest.mark.parametrize("typed", ["board,notes", " Notes , BOARD,", "notes board notes"])
def test_groups_may_be_typed_loosely(monkeypatch, typed):
    monkeypatch.setenv("STICKIES_MCP_TOOLS", typed)
    assert chosen_groups() == ["notes", "board"]


def test_only_the_chosen_groups_are_offered(connect, sample):
    tools = connect(sample, tools="board").tools
    assert {name: tool.annotations.read_only_hint for name, tool in tools.items()} == {
        "board_read": True,
        "board_next": True,
        "board_inbox": True,
        "board_why": True,
        "board_tick": False,
        "board_move": False,
    }


def test_every_default_tool_is_briefly_described_and_annotated(connect, sample):
    tools = connect(sample, tools="").tools
    assert {"stickies_write", "board_read", "create_sticky_note", "save_progress"} <= set(tools)
    for tool in tools.values():
        assert 0 < len(tool.description) <= LONGEST_DESCRIPTION, tool.name
        assert tool.annotations.read_only_hint is not None, tool.name


def test_the_default_tools_take_no_more_room_than_those_of_release_2(connect, sample):
    tools = connect(sample, tools="").tools.values()
    assert "board_tick" in {tool.name for tool in tools}
    listed = [{"name": it.name, "description": it.description, "inputSchema": it.input_schema} for it in tools]
    assert sum(len(json.dumps(tool, separators=(",", ":"))) for tool in listed) <= 8548


def test_an_unknown_group_stops_the_server_with_advice(server_script, monkeypatch):
    monkeypatch.setenv("STICKIES_MCP_TOOLS", "notes,bord")
    ended = subprocess.run([server_script], input="", capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert "'bord'" in ended.stderr and "Choose from notes, board" in ended.stderr


def test_a_result_over_the_cap_becomes_an_error():
    server = build([])

    @server.tool()
    def flood() -> dict[str, str]:
        return {"text": "x" * MAX_BYTES}

    result = anyio.run(server.call_tool, "flood", {})
    assert result.is_error
    assert "Ask for less" in json.loads(result.content[0].text)["error"]


@given(st.lists(st.text(max_size=30)), st.integers(2, 200))
def test_fitting_keeps_the_longest_start_that_fits(items, room):
    kept = fitting(items, room)
    assert kept == items[: len(kept)]
    assert size(kept) <= room + 1
    assert kept == items or size(items[: len(kept) + 1]) > room
