"""Commands are spelled for the host that asks, else for the one that they are installed for.

The files are those that Spec Kit 1.2.3, OpenSpec 1.13.2 and GSD 1.14.0 install, and the commands those that they print.
"""

import json

import pytest

from tests.support.folders import write

PLANS = {
    "gsd": {".planning/ROADMAP.md": "### Phase 1: Clay\n"},
    "speckit": {"specs/001-kiln/tasks.md": "- [ ] T001 Lay bricks\n"},
    "openspec": {"openspec/changes/kiln/tasks.md": "- [ ] 1.1 Lay bricks\n"},
}


@pytest.fixture
def typed(tmp_path, home, run):
    """The command's name for a tool's plan with these other files, of which those under `~/` are the user's."""

    def ask(tool, files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "")
        write(home, {name[2:]: text for name, text in files.items() if name.startswith("~/")})
        write(tmp_path, PLANS[tool] | {name: text for name, text in files.items() if not name.startswith("~/")})
        return json.loads(run("next", "--json", "--project", tmp_path).stdout)["command"].split()[0]

    return ask


def integration(*hosts):
    settings = {host: {"invoke_separator": separator} for host, separator in hosts}
    record = {"default_integration": hosts[0][0], "integration_settings": settings}
    return {".specify/integration.json": json.dumps(record)}


@pytest.mark.parametrize(
    ("tool", "file", "command"),
    [
        ("gsd", "~/.agents/skills/gsd-help/SKILL.md", "$gsd-discuss-phase"),
        ("gsd", ".codex/skills/gsd-help/SKILL.md", "$gsd-discuss-phase"),
        ("gsd", "~/.claude/skills/gsd-core/.claude-plugin/plugin.json", "/gsd-core:discuss-phase"),
        ("gsd", "~/.claude/plugins/cache/market/gsd-core/1.14.0/README.md", "/gsd-core:discuss-phase"),
        ("gsd", "~/.agents/skills/gsd-of-my-own/SKILL.md", "/gsd-discuss-phase"),
        ("gsd", ".opencode/command/gsd-help.md", "/gsd-discuss-phase"),
        ("speckit", ".claude/commands/speckit.plan.md", "/speckit.implement"),
        ("speckit", ".github/skills/speckit-implement/SKILL.md", "/speckit-implement"),
        ("speckit", ".github/prompts/speckit.plan.prompt.md", "/speckit.implement"),
        ("speckit", ".agents/skills/speckit-plan/SKILL.md", "$speckit-implement"),
        ("speckit", ".agents/commands/speckit.plan.md", "/speckit.implement"),
        ("speckit", ".gemini/commands/speckit.plan.toml", "/speckit.implement"),
        ("speckit", ".kimi-code/skills/speckit-plan/SKILL.md", "/skill:speckit-implement"),
        ("speckit", ".a-new-host/commands/speckit-plan.md", "/speckit-implement"),
        ("openspec", ".gemini/commands/opsx/apply.toml", "/opsx:apply"),
        ("openspec", ".kilo/command/opsx-apply.md", "/opsx-apply"),
        ("openspec", ".amazonq/prompts/opsx-apply.md", "@opsx-apply"),
        ("openspec", ".agents/workflows/opsx-apply.md", "/opsx-apply"),
        ("openspec", ".agents/skills/openspec-propose/SKILL.md", "$openspec-apply-change"),
        ("openspec", ".claude/skills/openspec-apply-change/SKILL.md", "/openspec-apply-change"),
        ("openspec", ".claude/commands/openspec/apply.md", "/openspec:apply"),
        ("openspec", ".cursor/commands/openspec-apply.md", "/openspec-apply"),
    ],
)
def test_the_installed_file_names_the_command(typed, tool, file, command):
    assert typed(tool, [file]) == command


@pytest.mark.parametrize(
    ("variable", "speckit", "openspec"),
    [
        ("CLAUDECODE", "/speckit-implement", "/opsx:apply"),
        ("CODEX_THREAD_ID", "$speckit-implement", "$openspec-apply-change"),
        ("OPENCODE", "/speckit.implement", "/opsx-apply"),
        ("GEMINI_CLI", "/speckit.implement", "/opsx:apply"),
        ("CURSOR_AGENT", "/speckit-implement", "/opsx-apply"),
    ],
)
@pytest.mark.parametrize("tool", ["speckit", "openspec"])
def test_the_host_that_asks_comes_before_the_one_installed(typed, monkeypatch, tool, variable, speckit, openspec):
    monkeypatch.setenv(variable, "1")
    files = [".kimi-code/skills/speckit-plan/SKILL.md", ".amazonq/prompts/opsx-apply.md"]
    assert typed(tool, files) == (speckit if tool == "speckit" else openspec)


def test_the_host_that_asks_gets_what_is_installed_for_it(typed, monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    files = {".claude/commands/speckit.plan.md": "", ".agents/skills/speckit-plan/SKILL.md": ""}
    assert typed("speckit", files | integration(("codex", "-"))) == "/speckit.implement"


@pytest.mark.parametrize(
    ("hosts", "file", "command"),
    [
        ([("zed", "-")], ".agents/skills/speckit-plan/SKILL.md", "/speckit-implement"),
        ([("agy", "-")], ".agents/skills/speckit-plan/SKILL.md", "/speckit-implement"),
        ([("muse", "-")], ".agents/skills/speckit-plan/SKILL.md", "/speckit-implement"),
        ([("forge", "-")], ".forge/commands/speckit.plan.md", "/speckit-implement"),
        ([("codex", "-"), ("claude", "-")], ".claude/skills/speckit-plan/SKILL.md", "$speckit-implement"),
        ([("gemini", "."), ("claude", "-")], ".claude/skills/speckit-plan/SKILL.md", "/speckit.implement"),
    ],
)
def test_spec_kit_records_its_host(typed, hosts, file, command):
    assert typed("speckit", {file: ""} | integration(*hosts)) == command


def test_openspec_records_whose_the_shared_skills_are(typed):
    files = {".agents/skills/openspec-apply-change/SKILL.md": "", ".agents/skills/.openspec-target": "zed\n"}
    assert typed("openspec", files) == "/openspec-apply-change"


def test_the_project_comes_before_the_users_home(typed):
    assert typed("openspec", ["~/.codex/prompts/opsx-apply.md", ".gemini/commands/opsx/apply.toml"]) == "/opsx:apply"


@pytest.mark.parametrize(("is_on", "command"), [(True, "/gsd-core:discuss-phase"), (False, "/gsd-discuss-phase")])
def test_a_plugin_counts_while_it_is_turned_on(typed, is_on, command):
    settings = json.dumps({"enabledPlugins": {"gsd-core@market": is_on}})
    assert (
        typed("gsd", {"~/.claude/settings.json": settings, "~/.claude/plugins/cache/market/gsd-core/x": ""}) == command
    )


def test_a_project_can_turn_the_plugin_off(typed):
    on, off = (json.dumps({"enabledPlugins": {"gsd-core@market": is_on}}) for is_on in (True, False))
    assert typed("gsd", {"~/.claude/settings.json": on, ".claude/settings.local.json": off}) == "/gsd-discuss-phase"


def test_skills_come_before_the_plugin(typed):
    files = ["~/.claude/skills/gsd-core/.claude-plugin/plugin.json", "~/.claude/skills/gsd-help/SKILL.md"]
    assert typed("gsd", files) == "/gsd-discuss-phase"


@pytest.mark.parametrize(
    "record", ["", "[]", "{", '{"integration": 3, "integration_settings": {"3": {"invoke_separator": []}}}', "[" * 9999]
)
def test_a_record_that_makes_no_sense_says_nothing(typed, record):
    files = {".specify/integration.json": record, ".cursor/skills/speckit-plan/SKILL.md": ""}
    assert typed("speckit", files) == "/speckit-implement"
