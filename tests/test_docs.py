import re
import shutil
import subprocess

import click
import pytest
import yaml

from stickies import api, settings
from stickies.cli.main import cli
from tests.support.paths import REPOSITORY

PAGES = [REPOSITORY / "README.md", REPOSITORY / "CONTRIBUTING.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
needs_actionlint = pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")


def text(name):
    return (REPOSITORY / name).read_text(encoding="utf-8")


def commands(group=cli, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        is_group = isinstance(command, click.Group)
        if not is_group or command.invoke_without_command:
            yield prefix + name, command
        if is_group:
            yield from commands(command, f"{name} ")


def test_every_variable_is_documented_with_its_meaning():
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", text("docs/settings.md"), re.MULTILINE)
    assert rows == [(variable.name, variable.meaning) for variable in settings.ALL]


def test_the_promised_commands_and_flags_are_those_on_offer():
    page = text("docs/compatibility.md").partition("## Commands")[2].partition("\n## ")[0]
    promised = {
        name: set(flags.split()) - {"none"} for name, flags in re.findall(r"^\| `(.+?)` \| `?(.*?)`? \|$", page, re.M)
    }
    offered = {
        name: {
            flag
            for option in command.params
            if isinstance(option, click.Option)
            for flag in option.opts + option.secondary_opts
        }
        for name, command in commands()
    }
    assert promised == offered
    assert all(f"`{name}" in text("docs/compatibility.md") for name in api.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_pre_commit_hooks_run(sample, run, monkeypatch):
    monkeypatch.chdir(sample)
    for hook in yaml.safe_load(text(".pre-commit-hooks.yaml")):
        assert run(*hook["entry"].split()[1:]).exit_code == 0
    assert (sample / "BOARD.md").exists()


def test_the_promised_inputs_are_those_of_the_action():
    inputs = yaml.safe_load(text("action.yml"))["inputs"]
    section = text("docs/publishing.md").partition("## The Action")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| `?(.*?)`? ?\|", section.partition("| Input |")[2], re.MULTILINE)
    assert dict(rows) == {name: about["default"] for name, about in inputs.items()}


@needs_actionlint
def test_our_own_workflow_is_valid_and_covers_three_systems():
    workflow = text(".github/workflows/ci.yml")
    result = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    systems = yaml.safe_load(workflow)["jobs"]["test"]["strategy"]["matrix"]["os"]
    assert {name.partition("-")[0] for name in systems} == {"ubuntu", "macos", "windows"}


def test_pre_commit_runs_the_tools_of_make_lint():
    recipe = text("Makefile").partition("\nlint:")[2].partition("\n\n")[0]
    [local] = yaml.safe_load(text(".pre-commit-config.yaml"))["repos"]
    assert {hook["entry"].split()[0] for hook in local["hooks"]} == set(re.findall(r"\$\(BIN\)/(\S+)", recipe))


def test_the_readmes_roadmap_gives_the_readmes_board(make_project, run, monkeypatch):
    roadmap, board = re.search(r"(?s)```markdown\n(.*?)```.*?```console\n(.*?)```", text("README.md")).groups()
    command, _, shown = board.partition("\n")
    monkeypatch.chdir(make_project(roadmap))
    monkeypatch.setenv("COLUMNS", "100")
    assert len(roadmap.splitlines()) == 10
    assert run(*command.split()[2:]).stdout == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    ours = r"`((?:flowboard|renderers|sticky_links|stickies|tests|benchmarks)/[\w/.-]*)`"
    named = re.findall(ours, page.read_text(encoding="utf-8"))
    assert [path for path in named if not (REPOSITORY / path).exists()] == []
