import re
import shutil
import subprocess

import pytest
import yaml

from docs import generate
from stickies import api
from stickies.dashboard import app
from tests.support import surface
from tests.support.paths import REPOSITORY

PAGES = [REPOSITORY / "README.md", REPOSITORY / "CONTRIBUTING.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
needs_actionlint = pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")


def text(name):
    return (REPOSITORY / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["commands.md", "settings.md", "mcp.md"])
def test_the_generated_pages_are_current(name):
    assert text(f"docs/{name}") == generate.pages()[name], "Run `make docs`."


def test_the_references_name_all_that_was_released():
    facts = {fact for release in surface.released().values() for fact in release}
    for kind, page in (("command .*: (-[\\w-]+) ", "commands"), ("variable (.*)", "settings"), (r"tool (\w+)$", "mcp")):
        names = {found[1] for fact in facts if (found := re.match(kind, fact))} - {"-h", "-V", "--version"}
        assert names and names <= set(re.findall(r"[\w-]+", text(f"docs/{page}.md")))


def test_the_promised_python_is_that_on_offer():
    assert all(f"`{name}" in text("docs/compatibility.md") for name in api.__all__)


def test_every_route_is_listed():
    assert all(re.search(f"`{route}[`?]", text("docs/json.md")) for route in (*app.READS, *app.WRITES))


def test_every_page_is_reached_from_the_readme():
    linked = {REPOSITORY / target for target in re.findall(r"\]\(([^)#]+\.md)", text("README.md"))}
    assert linked == set(PAGES[1:])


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
    section = text("docs/publishing.md").partition("### The Action")[2].partition("\n## ")[0]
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    ours = r"`((?:flowboard|renderers|sticky_links|stickies|tests|benchmarks)/[\w/.-]*)`"
    named = re.findall(ours, page.read_text(encoding="utf-8"))
    assert [path for path in named if not (REPOSITORY / path).exists()] == []
