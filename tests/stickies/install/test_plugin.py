import json
import re
import shutil
import subprocess
import tomllib
from datetime import datetime

import pytest
import yaml

from stickies import settings
from stickies.install import claude, wiring
from stickies.install.claude_hooks import commands
from stickies.install.hosts import hosts
from stickies.install.parts import Request
from stickies.install.programs import Programs
from stickies.version import VERSION
from tests.support.paths import REPOSITORY

LAUNCH = 'sh "${CLAUDE_PLUGIN_ROOT}/plugin/launch.sh"'


def load(path):
    return json.loads((REPOSITORY / path).read_text(encoding="utf-8"))


def init_claude(cli):
    wiring.install(hosts()[:1], Request(Programs(str(cli), "/bin/stickies-mcp")), datetime(2026, 12, 25))
    return load(claude.folder() / "settings.json")


@pytest.fixture
def shell(home, fake):
    """Run a command as Claude Code would, with nothing on PATH but ~/bin and what the launcher itself needs."""
    (home / "bin").mkdir()
    for name in ("sh", "grep", "mkdir", "touch"):
        (home / "bin" / name).symlink_to(shutil.which(name))
    env = {"HOME": home, "PATH": home / "bin", "CLAUDE_PLUGIN_ROOT": REPOSITORY, "CLAUDE_PLUGIN_DATA": home / "data"}
    return lambda command: subprocess.run(
        command, shell=True, env=env, input='{"cwd": "/project"}', capture_output=True, text=True, timeout=60
    )


def test_the_plugin_has_the_hooks_that_init_installs():
    installed = json.dumps(init_claude("stickies")["hooks"]).replace('"stickies ', json.dumps(f"{LAUNCH} --hook ")[:-1])
    assert load("plugin/hooks.json") == {"hooks": json.loads(installed)}


def test_the_manifests_agree_with_the_package():
    plugin, market, server = (
        load(".claude-plugin/plugin.json"),
        load(".claude-plugin/marketplace.json"),
        load("server.json"),
    )
    [package] = server["packages"]
    assert plugin["version"] == server["version"] == package["version"] == VERSION
    assert f"{plugin['name']}@{market['name']}" == f"{market['plugins'][0]['name']}@{market['name']}" == claude.PLUGIN
    assert package["identifier"] == tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]["name"]
    assert {it["name"] for it in package["environmentVariables"]} <= {variable.name for variable in settings.ALL}
    assert [
        key for key in ("commands", "skills", "hooks", "mcpServers") if not (REPOSITORY / plugin[key]).exists()
    ] == []


@pytest.mark.parametrize("path", ["commands/stickies.md", "commands/btw.md", "skills/flow-board/SKILL.md"])
def test_commands_and_the_skill_describe_themselves(path):
    header = re.match(r"---\n(.*?)\n---\n", (REPOSITORY / "plugin" / path).read_text("utf-8"), re.DOTALL)
    assert yaml.safe_load(header[1])["description"]


def test_the_installed_program_comes_before_uvx_and_gets_the_input(home, fake, shell):
    fake(home / ".local/bin/stickies")
    fake(home / "bin/uvx")
    assert "digest" in shell(f"{LAUNCH} --hook hook session-start").stdout
    assert fake.calls() == [{"argv": ["stickies", "hook", "session-start"], "input": {"cwd": "/project"}}]


def test_uvx_runs_the_plugins_own_copy_in_place_of_the_node_program(home, fake, shell):
    fake(home / "bin/stickies-mcp").write_text("#!/usr/bin/env node\n")
    fake(home / "bin/uvx")
    server = load("plugin/servers.json")["mcpServers"]["stickies"]
    shell(" ".join(f'"{word}"' for word in [server["command"], *server["args"]]))
    assert [call["argv"] for call in fake.calls()] == [["uvx", "--quiet", "--from", str(REPOSITORY), "stickies-mcp"]]


def test_a_failure_reaches_a_command_but_never_blocks_the_agent(home, fake, shell):
    fake(home / "bin/uvx", exit_code=2)
    assert (shell(f"{LAUNCH} sync").returncode, shell(f"{LAUNCH} --hook hook stop").returncode) == (2, 0)


def test_with_nothing_to_run_it_says_once_how_to_install(shell):
    runs = [shell(command) for _ in range(2) for _, command in commands(load("plugin/hooks.json"), "hooks.json")]
    assert {(run.returncode, run.stderr) for run in runs} == {(0, "")}
    assert "pipx install" in json.loads("".join(run.stdout for run in runs))["systemMessage"]


@pytest.mark.parametrize("folder", ["plain", "Jo's $bin (é)"])
def test_each_hook_fires_once_with_both_the_plugin_and_init(home, fake, shell, folder):
    fake(home / "bin/stickies")
    for source in (init_claude(fake(home / folder / "stickies")), load("plugin/hooks.json")):
        for _, command in commands(source, "settings"):
            shell(command)
    assert [" ".join(call["argv"][1:]) for call in fake.calls()] == [hook.command for hook in claude.HOOKS]
