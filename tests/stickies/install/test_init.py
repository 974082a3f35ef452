import codecs
import json
import os
import shutil
import sys
import tomllib
from datetime import datetime, timedelta

import pytest

from stickies.install import claude, jsonc, programs, wiring
from stickies.install.backups import KEPT, SettingsBackups
from stickies.install.claude_hooks import commands
from stickies.install.hosts import hosts
from stickies.install.parts import Request
from stickies.install.programs import Programs
from tests.support.paths import FIXTURES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The expected paths are those of Linux.")

NOW = datetime(2026, 12, 25)
SETTINGS, CURSOR, CODEX = ".claude/settings.json", ".cursor/mcp.json", ".codex/config.toml"
LIVED_IN = {
    ".claude.json": '{"numStartups":3,"mcpServers":{}}',
    SETTINGS: '{\n    "hooks": {\n        "Stop": [{"hooks": [{"type": "command", "command": "say é"}]}]\n    }\n}',
    CURSOR: "",
    CODEX: '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "o"  # keep\n\n# about tui\n[tui]\nscale = 1.50\n',
    ".codex/AGENTS.md": "# Rules\n\nBe brief.",
    ".config/opencode/opencode.jsonc": '{\n  // mine\n  "theme": "dark", /* too */\n}\n',
    ".config/Code/User/mcp.json": '{\n\t"servers": {\n\t\t// none yet\n\t},\n\t"inputs": []\n}',
    ".config/Claude/claude_desktop_config.json": '{"mcpServers": null}\n',
}


def write(home, files):
    for path, content in files.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        content = json.dumps(content, indent=2) if isinstance(content, dict) else content
        (home / path).write_bytes(content if isinstance(content, bytes) else content.encode())


def tree(home):
    paths = [path for path in home.rglob("*") if ".stickies" not in path.parts]
    return {str(path.relative_to(home)): path.is_file() and path.read_bytes() for path in paths}


def read(home, path):
    return jsonc.read((home / path).read_bytes(), path)


def test_every_host_gets_the_server_in_its_own_shape(run, home, script):
    assert run("init", "--all", "--tools", "Board, notes").exit_code == 0
    server, env = f"{script}-mcp", {"STICKIES_MCP_TOOLS": "notes,board"}
    assert read(home, ".claude.json")["mcpServers"]["stickies"] == {"type": "stdio", "command": server, "env": env}
    for path in (CURSOR, ".config/Claude/claude_desktop_config.json"):
        assert read(home, path) == {"mcpServers": {"stickies": {"command": server, "env": env}}}
    assert read(home, ".config/Code/User/mcp.json")["servers"] == {
        "stickies": {"type": "stdio", "command": server, "env": {"MCP_AGENT_FRAMEWORK": "copilot", **env}}
    }
    assert read(home, ".config/opencode/opencode.json")["mcp"] == {
        "stickies": {"type": "local", "enabled": True, "command": [server], "environment": env}
    }
    codex = tomllib.loads((home / CODEX).read_text())["mcp_servers"]["stickies"]
    assert (codex["command"], codex["env"]) == (server, {"MCP_AGENT_FRAMEWORK": "codex", **env})
    assert {"STICKIES_DB", "STICKIES_ORIGIN", "STICKIES_APPLE_LINKS"} <= set(codex["env_vars"])
    assert "resume_progress" in (home / ".codex/AGENTS.md").read_text()


def test_claude_code_gets_the_hooks_and_the_statusline(spawn, home, script):
    assert "7 hooks, statusline" in spawn("init", "--claude").stdout
    settings = read(home, SETTINGS)
    assert settings["statusLine"] == {"type": "command", "command": f"{script} status"}
    assert {event: (it.get("matcher"), it["hooks"][0]["command"]) for event, [it] in settings["hooks"].items()} == {
        "SessionStart": (None, f"{script} hook session-start"),
        "UserPromptSubmit": (None, f"{script} hook prompt"),
        "PostToolUse": ("Bash|PowerShell", f"{script} log-commit"),
        "PreCompact": (None, f"{script} checkpoint pre_compact"),
        "Stop": (None, f"{script} hook stop"),
        "StopFailure": ("rate_limit", f"{script} hook stop-failure"),
        "SessionEnd": (None, f"{script} hook session-end"),
    }
    assert sorted(tree(home)) == [".claude", ".claude.json", SETTINGS]


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(None, id="empty home"),
        pytest.param(str.encode, id="plain"),
        pytest.param(lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), id="BOM and CRLF"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
    ],
)
def test_both_are_idempotent_and_uninstall_gives_back_every_byte(run, home, save):
    write(home, {path: save(text) for path, text in LIVED_IN.items()} if save else {})
    before = tree(home)
    assert run("init", "--all").exit_code == run("init", "--all", "--tools", "notes").exit_code == 0
    wired = tree(home)
    assert all(survey.wired and not survey.errors for survey in wiring.survey())
    assert "already set up" in run("init", "--all").output
    assert tree(home) == wired
    assert run("uninstall").exit_code == 0
    assert tree(home) == before
    assert run("uninstall").output == "Nothing was set up.\n"


def test_what_the_user_changed_after_init_survives_uninstall(run, home):
    write(home, LIVED_IN)
    run("init", "--all")
    edits = {SETTINGS: ("say", "beep"), CODEX: ('"x"', '"y"'), ".codex/AGENTS.md": ("brief", "kind")}
    edits[".config/opencode/opencode.jsonc"] = ("dark", "light")
    write(home, {path: (home / path).read_text().replace(*edit) for path, edit in edits.items()})
    run("uninstall")
    for path, edit in edits.items():
        assert (home / path).read_text() == LIVED_IN[path].replace(*edit)


@pytest.mark.parametrize(
    "text",
    [
        'mcp_servers = { other = { command = "o" } }\n',
        'mcp_servers.other.command = "o"\nmodel = "x"\n',
        '[mcp_servers.a]\ncommand = "a"\n[tui]\nx = nan\n[mcp_servers.other]\ncommand = "o"',
    ],
)
def test_codex_settings_in_other_styles(run, home, text):
    write(home, {CODEX: text})
    assert run("init", "--codex").exit_code == 0
    assert {"other", "stickies"} <= set(tomllib.loads((home / CODEX).read_text())["mcp_servers"])
    assert run("init", "--codex", "--tools", "notes").exit_code == 0
    run("uninstall")
    assert (home / CODEX).read_text() == text


def test_a_comment_below_the_codex_entry_stays(run, home):
    run("init", "--codex")
    write(home, {CODEX: (home / CODEX).read_text() + "\n# about tui\n[tui]\nx = 1\n"})
    run("uninstall")
    assert (home / CODEX).read_text().strip() == "# about tui\n[tui]\nx = 1"


def test_a_dry_run_writes_nothing(run, home):
    assert "would create ~/.cursor/mcp.json" in run("init", "--all", "--dry-run").output
    assert list(home.iterdir()) == []
    run("init", "--all")
    wired = tree(home)
    assert "would delete ~/.cursor/mcp.json" in run("uninstall", "--dry-run").output
    assert tree(home) == wired


def test_uninstall_touches_only_the_named_host(run):
    run("init", "--cursor", "--codex")
    run("uninstall", "--cursor")
    assert [survey.host.name for survey in wiring.survey() if survey.wired] == ["codex"]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (SETTINGS, '{"model": ', "not valid JSON"),
        (SETTINGS, '{"hooks": 3}', '"hooks"'),
        (CODEX, "model = ", "not valid TOML"),
        (CURSOR, '{"mcpServers": {"stickies": {"command": "node"}}}', "already has a server"),
        (f"{CURSOR}/inner", "", "should be a file"),
        (".cursor", "", "Cannot create"),
        (".codex/AGENTS.md", "<!-- stickies:agents-start -->\nmine\n", "do not pair up"),
        (".config/opencode/plugins/stickies.js", "export default {}", "other plugin"),
    ],
)
def test_a_file_that_cannot_be_changed_is_left_alone_and_the_rest_is_wired(run, home, path, text, cause):
    write(home, {path: text})
    result = run("init", "--all")
    assert (result.exit_code, "left alone" in result.stdout) == (1, True)
    assert cause in result.stderr
    assert "stickies" in read(home, ".config/Code/User/mcp.json")["servers"]
    run("uninstall")
    assert (home / path).read_text() == text


def test_uninstall_fails_on_a_file_that_does_not_parse(run, home):
    write(home, {CURSOR: "{"})
    assert run("uninstall").exit_code == 1


@pytest.mark.parametrize("command", ["~/line.sh", "stickies status; date", "stickies status|cut -c-9"])
def test_the_users_statusline_stays(run, home, command):
    line = {"type": "command", "command": command}
    write(home, {SETTINGS: {"statusLine": line}})
    assert "statusline was kept" in run("init", "--claude").output
    assert read(home, SETTINGS)["statusLine"] == line
    run("uninstall")
    assert read(home, SETTINGS) == {"statusLine": line}


def test_a_hook_that_the_user_wrapped_is_not_added_again(run, home):
    stop = [{"hooks": [{"type": "command", "command": "STICKIES_AUTO_SYNC=1 stickies hook stop"}]}]
    write(home, {SETTINGS: {"hooks": {"Stop": stop}}})
    assert "6 hooks" in run("init", "--claude").output
    assert read(home, SETTINGS)["hooks"]["Stop"] == stop


@pytest.mark.parametrize("old", ["/old place/stickies", "C:/Users/Jo Doe/Scripts/stickies.exe"])
def test_a_moved_installation_is_reported_and_init_mends_it(run, home, script, old):
    wiring.install(hosts(), Request(Programs(old, old.replace("stickies", "stickies-mcp"))), NOW)
    write(home, {SETTINGS: (home / SETTINGS).read_text().replace(' status"', ' status --width $COLUMNS"')})
    write(home, {CURSOR: (home / CURSOR).read_text().replace('"command"', '"env": {"A": "1"}, "command"')})

    def gone():
        return [it.entry.kind for survey in wiring.survey() for it in survey.wired if not it.runnable]

    assert sorted(gone()) == ["hook"] * 13 + ["plugin"] + ["server"] * 6 + ["statusline"]
    run("init", "--all")
    assert gone() == []
    assert len(list(commands(read(home, SETTINGS), SETTINGS))) == 7
    assert read(home, SETTINGS)["statusLine"]["command"] == f"{script} status --width $COLUMNS"
    assert read(home, CURSOR)["mcpServers"]["stickies"]["env"] == {"A": "1"}


def test_beside_the_plugin_only_the_statusline_is_wired(run, home):
    run("init", "--claude")
    write(home, {SETTINGS: {**read(home, SETTINGS), "enabledPlugins": {claude.PLUGIN: True}}})
    assert "not wired twice" in run("init", "--claude").output
    assert [it.entry.kind for it in wiring.survey()[0].wired] == ["statusline", "marketplace plugin"]
    assert "stays enabled" in run("uninstall").output
    assert read(home, SETTINGS) == {"enabledPlugins": {claude.PLUGIN: True}}


def test_the_codex_block_moves_to_an_override_file(run, home):
    write(home, {".codex/AGENTS.md": "usual\n"})
    run("init", "--codex")
    write(home, {".codex/AGENTS.override.md": "special\n"})
    run("init", "--codex")
    assert (home / ".codex/AGENTS.md").read_text() == "usual\n"
    assert "save_progress" in (home / ".codex/AGENTS.override.md").read_text()


def test_the_hosts_own_variables_move_their_files(run, home, monkeypatch):
    for name, folder in {"CLAUDE_CONFIG_DIR": "a", "CODEX_HOME": "b", "XDG_CONFIG_HOME": "c"}.items():
        monkeypatch.setenv(name, str(home / folder))
    run("init", "--claude", "--codex", "--opencode")
    assert {"a/.claude.json", "a/settings.json", "b/config.toml", "c/opencode/opencode.json"} <= set(tree(home))


@pytest.mark.parametrize(("system", "apps"), [("darwin", "Library/Application Support"), ("win32", "AppData/Roaming")])
def test_where_desktop_apps_keep_their_settings(home, monkeypatch, system, apps):
    monkeypatch.setattr(sys, "platform", system)
    assert [host.folder for host in hosts()[-2:]] == [home / apps / "Code/User", home / apps / "Claude"]


def test_a_desktop_app_is_told_of_a_moved_store(run, home, monkeypatch):
    monkeypatch.setenv("STICKIES_DB", "~/notes.db")
    run("init", "--cursor")
    assert read(home, CURSOR)["mcpServers"]["stickies"]["env"] == {"STICKIES_DB": str(home / "notes.db")}


def test_a_linked_file_stays_a_link_and_its_backup_is_private(run, home):
    write(home, {"dotfiles/mcp.json": '{"token": 1}'})
    (home / ".cursor").mkdir()
    (home / CURSOR).symlink_to(home / "dotfiles/mcp.json")
    run("init", "--cursor")
    assert "stickies" in read(home, "dotfiles/mcp.json")["mcpServers"]
    [backup] = wiring.backup_folder().rglob("*.bak")
    assert (backup.read_text(), backup.stat().st_mode & 0o077, (home / CURSOR).is_symlink()) == (
        '{"token": 1}',
        0,
        True,
    )


def test_only_the_newest_backups_are_kept(tmp_path):
    backups = SettingsBackups(tmp_path / "root", tmp_path / "file")
    copies = [backups.keep(b"x", NOW + timedelta(seconds=second)) for second in range(KEPT + 2)]
    assert sorted(backups.folder.iterdir()) == copies[2:]


@pytest.mark.parametrize(("torn", "left"), [(False, '{"mcpServers": { }}\n'), (True, "{}\n")])
def test_a_version_1_receipt_is_read_and_a_torn_one_is_done_without(run, home, torn, left):
    folder = SettingsBackups(wiring.backup_folder(), home / CURSOR).folder
    shutil.copytree(FIXTURES / "setup-receipt-1", folder)
    write(home, {CURSOR: '{"mcpServers": {"stickies": {"command": "/bin/stickies-mcp"}}}\n'})
    if torn:
        os.truncate(folder / "receipt.json", 20)
    assert run("uninstall").exit_code == 0
    assert (home / CURSOR).read_text() == left


def test_the_scripts_are_those_that_were_started_links_included(home, fake, monkeypatch):
    for name in ("stickies", "stickies-mcp"):
        (home / name).symlink_to(fake(home / "venv" / name))
    monkeypatch.setattr(sys, "argv", [str(home / "stickies")])
    assert programs.installed() == (str(home / "stickies"), str(home / "stickies-mcp"))


def test_usage_errors_say_what_to_type(run, home):
    (home / ".codex").mkdir()
    bare, unknown = run("init"), run("init", "--all", "--tools", "notes,nope")
    assert (bare.exit_code, unknown.exit_code, list(tree(home))) == (1, 1, [".codex"])
    assert "stickies init --codex\n" in bare.stderr
    assert "notes, board, triggers, handoff, apple" in unknown.stderr


def test_a_host_that_is_left_on_an_earlier_store_is_pointed_out(run, home, monkeypatch):
    monkeypatch.setenv("STICKIES_DB", str(home / "old.db"))
    assert "stays" not in run("init", "--cursor").stdout
    monkeypatch.setenv("STICKIES_DB", str(home / "new.db"))
    assert f"Its STICKIES_DB stays {home / 'old.db'}, and yours is {home / 'new.db'}" in run("init", "--cursor").stdout
