"""Scripted turns in `claude -p`, after `stickies init --claude` or with the plugin."""

import json
import re
import shutil

import pytest

from tests.support.paths import REPOSITORY

PROGRAM = "@anthropic-ai/claude-code-linux-x64/claude"
PREFIXES = {"init": "mcp__stickies", "plugin": "mcp__plugin_stickies_stickies"}


@pytest.fixture(params=PREFIXES)
def way(request):
    return request.param


@pytest.fixture
def claude(way, host, home, project, stickies, tmp_path):
    (home / ".claude.json").write_text(json.dumps({"projects": {str(project): {"hasTrustDialogAccepted": True}}}))
    if way == "init":
        stickies("init", "--claude")
    else:
        for name in ("plugin", ".claude-plugin"):
            shutil.copytree(REPOSITORY / name, tmp_path / "market" / name)
        for args in (["validate", tmp_path / "market"], ["marketplace", "add", tmp_path / "market"]):
            assert host(PROGRAM, "plugin", *args).status == 0
        assert host(PROGRAM, "plugin", "install", "stickies@stickies-flowboard").status == 0
    allowed = f"Bash,ToolSearch,{PREFIXES[way]}"
    return lambda *args, **options: host(PROGRAM, "-p", *args, "--allowedTools", allowed, **options)


def calling(way, name, **arguments):
    """The server connects in the background, and its tools must be looked up first."""
    tool = f"{PREFIXES[way]}__{name}"
    return [{"wait": 4, "tool": "ToolSearch", "input": {"query": f"select:{tool}"}}, {"tool": tool, "input": arguments}]


def test_a_session_is_given_notes_and_keeps_notes_commits_and_progress(claude, way, stickies, stored):
    stickies("add", "The licence is unsigned", "-i", "P1")
    stickies("add", "Mind the lamp", "--when", "lighthouse")
    commit = {"tool": "Bash", "input": {"command": "git commit --allow-empty -m 'Add tiles'"}}
    steps = [
        {"text": "!!sticky decision :: Tiles live in SQLite", **commit},
        *calling(way, "save_progress", task="Cache tiles", next_step="Write the meter"),
        {"text": "!!sticky todo :: Measure the cache"},
    ]
    turn = claude("Paint the lighthouse", steps=steps)
    assert all(text in turn.sent(0) for text in ("The licence is unsigned", "Mind the lamp", "!!sticky decision|"))
    everything = stored()
    assert all(text in everything for text in ("Tiles live in SQLite", "Measure the cache", "Add tiles", "session_end"))

    claude("/compact", "--continue", steps=[{"text": "<summary>Tiles</summary>"}])
    assert "pre_compact" in stored()
    assert "Write the meter" in claude("Go on").sent(0)


def test_each_one_shot_run_that_hits_a_rate_limit_hands_off_once(claude, stored):
    for runs in range(1, 6):
        assert claude("Go on", steps=[{"status": 429}]).status != 0
        events = [it["value"] for it in json.loads(stored())["handoff"] if it["kind"] == "event"]
        assert events == [{"event": "handoff", "details": {"reason": "rate_limit"}}] * runs


@pytest.mark.parametrize("way", ["plugin"])
def test_the_documented_commands_reach_the_model(claude):
    commands = re.findall(r"(?m)^\| `(/[\w:]+)", (REPOSITORY / "docs/agents.md").read_text())
    assert len(commands) == len(list((REPOSITORY / "plugin/commands").iterdir()))
    for command in commands:
        sent = claude(f"{command} add oil the lamp").sent(0)
        assert re.search("(Keep this for later|Carry out this request): add oil the lamp", sent)


def test_a_task_is_read_and_ticked_once_writes_are_on(claude, way, stickies, worked_the_list):
    tick = calling(way, "board_tick", tasks=["1/T001"])
    assert "stickies init --writeback" in claude("Go on", steps=tick).sent()
    stickies("init", "--claude", "--writeback")
    look_up, read = calling(way, "board_next")
    worked_the_list(claude("Go on", steps=[tick[0], look_up | {"wait": 0}, read, tick[1]]), "/speckit-implement")
