"""The tasks `check` and `site`, the inputs, and action.yml."""

import shlex
import subprocess
import sys

import pytest
import yaml

from stickies import settings
from tests.support.hosted import ADDRESS, NAME, ROADMAP, Hosted, git, write
from tests.support.paths import REPOSITORY
from tests.support.roadmaps import two
from tests.support.specimens import SPECIMENS
from tests.support.workflows import findings, loaded, program

WORKSTREAMS = {f".planning/workstreams/{name}/ROADMAP.md": two(0, 0) for name in "ab"}


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        *((specimen.files, ()) for specimen in SPECIMENS if specimen.layout in ("speckit", "openspec", "kiro")),
        ({"ROADMAP.md": ROADMAP, "PLAN.md": f"{ROADMAP}- [ ] Sell\n"}, ("--roadmap", "PLAN.md")),
        ({"TODO.md": ROADMAP}, ()),
        (WORKSTREAMS, ("--workstream", "b")),
    ],
)
def test_the_inputs_that_init_writes_give_the_authors_board(tmp_path, refresh, run, monkeypatch, files, flags):
    hosted = Hosted(tmp_path, {f"app/{name}": text for name, text in files.items()})
    monkeypatch.chdir(hosted.author / "app")
    assert run("init", "--github", "--action", ADDRESS, *flags).exit_code == 0
    [workflow] = hosted.author.glob(".github/workflows/*")
    refresh(hosted, **loaded(workflow)["jobs"]["refresh"]["steps"][1]["with"])
    hosted.pull()
    monkeypatch.chdir(hosted.author / "app")
    assert run("board", "--picture", "--badge", "--check", *flags).exit_code == 0


def test_a_snapshot_is_enough(tmp_path, refresh, run):
    hosted = Hosted(tmp_path, {".planning/ROADMAP.md": "- [ ] Phase 1: Throw\n", ".gitignore": ".planning/\n"})
    run("board", "--snapshot", "--project", hosted.author)
    hosted.push({})
    refresh(hosted)
    assert b"Throw" in hosted.read("BOARD.picture.svg")


def test_check_fails_until_the_command_that_it_names_is_run(hosted, action, run):
    write(hosted.author, {"pots/PLAN.md": ROADMAP})
    inputs = {"task": "check", "project": "pots", "roadmap": "PLAN.md", "readme": "README.md"}
    stale = action(hosted.author, **inputs)
    assert stale.exit_code == 1
    assert not list(hosted.author.rglob("BOARD*"))
    run(*shlex.split(stale.output.split("`")[1])[1:])
    assert action(hosted.author, **inputs).exit_code == 0


def test_check_looks_between_a_readmes_markers(hosted, action, run):
    write(hosted.author, {"README.md": "<!-- stickies:board -->\n<!-- /stickies:board -->\n"})
    run("board", "--picture", "--badge", "--project", hosted.author)
    inputs = {"task": "check", "readme": "README.md"}
    stale = action(hosted.author, **inputs)
    assert "Stale or missing: README.md." in stale.output
    run(*shlex.split(stale.output.split("`")[3])[1:])
    assert not list(hosted.author.glob("README.*.svg"))
    assert action(hosted.author, **inputs).exit_code == 0


def test_the_site_links_to_the_files_of_its_commit(tmp_path, action, server):
    hosted = Hosted(tmp_path, {"my pots/ROADMAP.md": f"{ROADMAP}- [ ] Sell, at [these prices](docs/prices.md)\n"})
    assert action(hosted.author, task="site", project="my pots", site="public").exit_code == 0
    site = hosted.author / "public"
    assert sorted(file.name for file in site.iterdir()) == ["index.badge.svg", "index.html", "index.picture.svg"]
    link = f"{server.url}/{NAME}/blob/{git(hosted.author, 'rev-parse', 'HEAD')}/my%20pots/docs/prices.md"
    assert f'href="{link}"' in (site / "index.html").read_text(encoding="utf-8")


def test_no_private_note_is_published_from_a_runner_that_has_some(hosted, action, run, monkeypatch):
    monkeypatch.chdir(hosted.author)
    assert run("add", "Zanzibar clay", "--phase", "glaze").exit_code == 0
    assert "Zanzibar" in run("board", "--notes", "text", "-o", "-").output
    for task in ("site", "refresh"):
        assert action(hosted.author, task=task).exit_code == 0
    written = [*hosted.author.glob("BOARD*"), *hosted.author.glob("_site/*")]
    assert len(written) == 6
    assert not any(b"Zanzibar" in file.read_bytes() for file in written)


@pytest.mark.parametrize(
    ("inputs", "said"),
    [
        ({"task": "deploy"}, "Choose one of refresh, check, comment, site."),
        ({"options": "--notes text"}, "would publish private notes"),
        ({"options": "--notes=counts"}, "would publish private notes"),
        ({"options": "--discord"}, "No such option"),
        ({"options": "--help"}, "No such option"),
        ({"options": "--picture; true"}, "It takes --out"),
        ({"options": "-o 'open"}, "No closing quotation"),
        ({"options": "-o -"}, "writes no file"),
        ({"project": "gone\n::warning::100%0A ##[warning]"}, "::warning::100%250A ## [warning]"),
        ({"project": ".."}, "actions/checkout"),
        ({"task": "comment"}, "pull_request"),
    ],
)
def test_a_bad_input_gives_one_line_of_error(hosted, action, inputs, said):
    result = action(hosted.author, **inputs)
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    assert line.startswith("::error::")
    assert said in line
    assert git(hosted.author, "status", "--short") == ""


def test_the_command_is_not_listed(run):
    assert "Do one task" in run("action", "--help").output
    assert "Do one task" not in run("--help").output


def test_each_input_reaches_the_command_as_a_variable_and_never_a_shell():
    action = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())
    variables = {name: variable.name for name, variable in settings.ACTION_INPUTS.items()}
    variables["token"] = settings.GITHUB_TOKEN.name
    steps = action["runs"]["steps"]
    assert steps[-1]["env"] == {variables[name]: f"${{{{ inputs.{name} }}}}" for name in action["inputs"]}
    assert not any("${{" in step["run"] for step in steps)


def test_zizmor_finds_nothing_in_the_action():
    assert findings("zizmor", "--offline", "--persona=pedantic", REPOSITORY / "action.yml") == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_runner_without_python_is_told_what_to_add(tmp_path):
    install = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())["runs"]["steps"][0]["run"]
    ran = subprocess.run([program("bash"), "-ec", install], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert ran.returncode == 1
    assert "actions/setup-python" in ran.stdout
