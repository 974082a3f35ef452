"""Set-ups that earlier releases made, with their receipts, and the parts of Codex's that came later."""

import json
import shutil
import tomllib

import pytest

from stickies.install import wiring
from stickies.install.backups import SettingsBackups
from tests.support.paths import FIXTURES

RELEASED = FIXTURES / "setup-released-1"
FILES = (".claude/settings.json", ".codex/config.toml", ".codex/AGENTS.md")
WAIT = "mcp_optional_startup_grace_ms"


def set_up(home, fixture):
    files = [home / name for name in FILES]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        shutil.copyfile(fixture / file.name / "wired", file)
        shutil.copytree(fixture / file.name, SettingsBackups(wiring.backup_folder(), file).folder)
    return files


@pytest.fixture
def released(home):
    return set_up(home, RELEASED)


@pytest.mark.parametrize("fixture", [RELEASED, FIXTURES / "setup-released-2"], ids=lambda path: path.name)
@pytest.mark.parametrize("upgrades", [0, 1, 2])
def test_uninstall_gives_back_every_byte(run, home, fixture, upgrades):
    released = set_up(home, fixture)
    for flags in ([], ["--writeback"])[:upgrades]:
        assert run("init", "--claude", "--codex", *flags).exit_code == 0
    assert run("uninstall").exit_code == 0
    assert [it.read_bytes() for it in released] == [(fixture / it.name / "original").read_bytes() for it in released]
    assert not (home / ".codex/hooks.json").exists()


def test_an_upgrade_adds_what_is_new_and_keeps_the_users_timeout(run, home, released):
    settings, config, _ = released
    settings.write_text(settings.read_text().replace('"timeout": 10', '"timeout": 7'))
    assert "type /hooks" in run("init", "--claude", "--codex").stdout
    [group] = json.loads(settings.read_text())["hooks"]["PostToolUse"]
    assert (group["matcher"], group["hooks"][0]["timeout"]) == ("Bash|PowerShell", 7)
    assert tomllib.loads(config.read_text())[WAIT] == 10_000
    hooks = json.loads((home / ".codex/hooks.json").read_text())["hooks"]
    assert list(hooks) == ["SessionStart", "UserPromptSubmit", "PostToolUse", "PreCompact", "Stop", "SessionEnd"]


@pytest.mark.parametrize("text", [f"{WAIT} = 0\n", f"{WAIT} = 10000\n"])
def test_the_users_own_wait_stays(run, home, text):
    (config := home / ".codex/config.toml").parent.mkdir()
    config.write_text(text)
    run("init", "--codex")
    assert config.read_text().count(WAIT) == 1
    config.write_text("# later\n" + config.read_text())
    run("uninstall")
    assert config.read_text().strip() == f"# later\n{text}".strip()


def test_a_schema_line_stays_first(run, home):
    (config := home / ".codex/config.toml").parent.mkdir()
    config.write_text("#:schema config.json\n[tui]\n")
    run("init", "--codex")
    assert config.read_text().startswith(f"#:schema config.json\n{WAIT}")
