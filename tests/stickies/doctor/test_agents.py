"""The checks of hosts, the plugin and the statusline."""

import json
import os

import pytest

from stickies.install.claude import PLUGIN
from stickies.version import VERSION


def edit(path, **changes):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | changes))


@pytest.fixture
def claude_settings(home):
    return home / ".claude" / "settings.json"


@pytest.fixture
def install_plugin(home):
    def install(version=VERSION):
        copy = {"scope": "user", "installPath": str(home), "version": version}
        edit(home / ".claude" / "plugins" / "installed_plugins.json", version=2, plugins={PLUGIN: [copy]})

    return install


def test_what_init_wires_is_found_in_order(doctor, run, home):
    (home / ".cursor").mkdir()
    assert doctor("agents") == "warn: Not set up: Cursor. → Run `stickies init --cursor`."
    run("init", "--all", "--tools", "notes")
    assert [line[:3] for line in doctor("agents").splitlines()] == ["ok:"] * 6
    assert "ok: In Codex it offers: notes." in doctor("tools")
    assert doctor("statusline").startswith("ok: Wired in ~/.claude/settings.json. It links to the dashboard once")


def test_a_missing_hook_is_named_and_its_fix_works(doctor, run, claude_settings):
    run("init", "--claude")
    hooks = json.loads(claude_settings.read_text())["hooks"]
    edit(claude_settings, hooks={event: groups for event, groups in hooks.items() if event != "Stop"})
    assert doctor("agents") == "warn: Claude Code has no Stop hook. → Run `stickies init --claude`."
    run("init", "--claude")
    assert doctor("agents").startswith("ok: ")
    wrapped = [{"hooks": [{"type": "command", "command": "stickies hook stop; say done"}]}]
    edit(claude_settings, hooks=hooks | {"Stop": wrapped})
    assert doctor("agents").startswith("ok: ")


def test_a_program_that_has_gone_and_a_wrong_tool_group(doctor, home):
    server = {"command": str(home / "old" / "stickies-mcp"), "env": {"STICKIES_MCP_TOOLS": "bord"}}
    edit(home / ".cursor" / "mcp.json", mcpServers={"stickies": server})
    assert "bad: Cursor: the server in ~/.cursor/mcp.json starts ~/old/stickies-mcp, which is gone" in doctor("agents")
    assert "bad: In ~/.cursor/mcp.json, STICKIES_MCP_TOOLS names 'bord'" in doctor("tools")


def test_settings_that_do_not_parse_stop_only_their_own_checks(doctor, run, claude_settings):
    run("init", "--cursor")
    claude_settings.parent.mkdir()
    claude_settings.write_text("{torn")
    assert [line[:3] for line in doctor("agents").splitlines()] == ["war", "ok:"]
    assert doctor("plugin").startswith("unknown: ")


def test_the_node_program_is_recognised(doctor, home, monkeypatch):
    for name in ("stickies", "stickies-mcp"):
        (home / name).write_text("#!/usr/bin/env node\n")
        (home / name).chmod(0o755)
    edit(home / ".cursor" / "mcp.json", mcpServers={"stickies": {"command": "stickies-mcp"}})
    assert doctor("program").startswith("ok: ")
    monkeypatch.setenv("PATH", str(home), prepend=os.pathsep)
    assert "~/stickies, is the Node program" in doctor("program")
    assert "starts the Node program" in doctor("agents")


def test_the_plugins_copy(doctor, claude_settings, install_plugin):
    edit(claude_settings, enabledPlugins={PLUGIN: True})
    assert doctor("plugin").startswith("bad: The plugin is enabled, but its files are missing")
    install_plugin("0.9.0")
    assert doctor("plugin").startswith("warn: The plugin is version 0.9.0")
    install_plugin()
    assert doctor("plugin").startswith("ok: ")
    assert doctor("agents").startswith("ok: Claude Code: the plugin.")
    assert doctor("statusline").startswith("warn: Claude Code has no statusline")
    edit(claude_settings, enabledPlugins={"stickies@other": True})
    assert "may be the Node program's" in doctor("plugin")


def test_the_plugin_beside_a_wired_server_is_a_warning_until_init_runs(doctor, run, claude_settings, install_plugin):
    run("init", "--claude")
    edit(claude_settings, enabledPlugins={PLUGIN: True})
    install_plugin()
    assert "every tool is listed twice. → Run `stickies init --claude`." in doctor("plugin")
    run("init", "--claude")
    assert "warn" not in doctor("plugin") + doctor("agents") + doctor("statusline")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("my-prompt", "ok: ~/.claude/settings.json has a statusline of your own"),
        ("node ~/stickies/src/statusline.js", "runs the Node program's script"),
        ("~/.claude/plugins/cache/a/1.0/bin/stickies status", "pinned to a plugin's copy"),
        ("stickies status --project /srv/app", "pinned to one project"),
        ("my-prompt; stickies status --no-link", "Its link is turned off"),
    ],
)
def test_the_statusline(doctor, claude_settings, command, expected):
    edit(claude_settings, statusLine={"type": "command", "command": command})
    assert expected in doctor("statusline")


def test_a_projects_own_settings_have_the_last_word(doctor, run, sample, monkeypatch):
    run("init", "--claude")
    monkeypatch.setenv("TMUX", "1")
    assert "no link in this terminal" in doctor("statusline", "--project", sample)
    edit(sample / ".claude" / "settings.local.json", statusLine={"command": "my-prompt"}, enabledPlugins={PLUGIN: True})
    assert "settings.local.json has a statusline of your own" in doctor("statusline", "--project", sample)
    assert "listed twice. → Disable it with /plugin." in doctor("plugin", "--project", sample)


def test_hooks_that_claude_code_is_told_not_to_run(doctor, run, claude_settings, tmp_path):
    edit(claude_settings, disableAllHooks=True)
    assert doctor("hooks") == ""
    run("init", "--claude")
    assert doctor("hooks").startswith("warn: ~/.claude/settings.json sets disableAllHooks")
    edit(tmp_path / ".claude" / "settings.local.json", disableAllHooks=False)
    assert doctor("hooks", "--project", tmp_path) == ""


def test_a_named_folder_of_apple_notes_that_is_missing(doctor, home, monkeypatch):
    assert doctor("apple") == ""
    monkeypatch.setenv("STICKIES_APPLE_DIR", str(home / "notes"))
    assert doctor("apple").startswith("warn: There is no folder of Apple notes at ~/notes.")
    (home / "notes").mkdir()
    assert doctor("apple") == ""


def test_each_host_says_whether_board_writes_are_on(doctor, run, monkeypatch):
    run("init", "--cursor", "--vscode")
    run("init", "--cursor", "--writeback")
    assert "ok: Cursor: server. Board writes are on. " in doctor("agents")
    assert "VS Code: server. Board writes are off: `stickies init --vscode --writeback`" in doctor("agents")
    run("init", "--cursor", "--no-writeback")
    monkeypatch.setenv("STICKIES_BOARD_WRITEBACK", "1")
    assert "Cursor: server. Board writes are off" in doctor("agents")
    assert "VS Code: server. Board writes are on only where it is given this shell's" in doctor("agents")
