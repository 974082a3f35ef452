"""`init --github` and `uninstall --github`."""

import shutil

import pytest

from stickies.install.github import address
from tests.support.hosted import ADDRESS, GENERATED, ROADMAP, WORKFLOW, git, write
from tests.support.paths import FIXTURES
from tests.support.specimens import SPECIMENS
from tests.support.workflows import findings, is_started_by, loaded, matches

PLANS = {specimen.layout: specimen.files for specimen in SPECIMENS if specimen.layout != "todotxt"}
GSD = PLANS["gsd"][".planning/ROADMAP.md"]
ODD = "!a+b [1] 'é' #2"


@pytest.fixture
def top(tmp_path, monkeypatch):
    git(tmp_path, "init", "--quiet", "--initial-branch=main", "pots")
    monkeypatch.chdir(tmp_path / "pots")
    monkeypatch.setattr(address, "installed", lambda: None)
    return tmp_path / "pots"


@pytest.fixture
def init(top, run):
    """Write these files, and run `init --github`, which must succeed. Returns the one workflow."""

    def invoke(files, *flags):
        write(top, files)
        result = run("init", "--github", "--action", ADDRESS, *flags)
        assert result.exit_code == 0, result.output
        [file] = top.glob(".github/workflows/stickies-board*")
        return loaded(file) | {"file": file, "said": result.output}

    return invoke


def inputs(workflow, job="refresh"):
    return workflow["jobs"][job]["steps"][1]["with"]


@pytest.mark.parametrize("layout", PLANS)
@pytest.mark.parametrize("folder", ["", f"apps/{ODD}/"])
def test_each_file_of_the_plan_starts_a_run_and_none_that_the_action_writes(init, top, layout, folder):
    plan = {folder + name: text for name, text in PLANS[layout].items()}
    workflow = init({**plan, f"{folder}README.md": "# Boat\n"}, "--project", folder or ".")
    for event in ("push", "pull_request"):
        assert all(is_started_by(workflow, [name], event) for name in plan)
        assert not is_started_by(workflow, [folder + name for name in (*GENERATED, "README.md", "src/x.py")], event)
    assert is_started_by(workflow, [workflow["file"].relative_to(top).as_posix()])
    project = {"project": folder.rstrip("/")} if folder else {}
    assert inputs(workflow) == {"task": "refresh", "readme": f"{folder}README.md", **project}
    assert inputs(workflow, "comment") == {"task": "comment", **project}


def test_it_writes_only_the_workflow_and_says_what_that_will_do(init, top, home):
    said = init({"ROADMAP.md": ROADMAP, "Readme.md": "# Pots\n"}, "--pages")["said"]
    assert git(top, "ls-files", "--others").split() == [WORKFLOW, "ROADMAP.md", "Readme.md"]
    assert (top / "Readme.md").read_text() == "# Pots\n"
    for words in ("end of Readme.md, once", "(BOARD.badge.svg)](BOARD.md)", "enable Pages", "public even if"):
        assert words in said


def test_each_job_has_the_least_rights_and_the_whole_history(init):
    workflow = init({"ROADMAP.md": ROADMAP}, "--pages")
    assert workflow["permissions"] == {}
    assert {name: job["permissions"] for name, job in workflow["jobs"].items()} == {
        "refresh": {"contents": "write"},
        "comment": {"contents": "read", "pull-requests": "write"},
        "site": {"contents": "read"},
        "deploy": {"pages": "write", "id-token": "write"},
    }
    for name in ("refresh", "comment", "site"):
        assert workflow["jobs"][name]["steps"][0]["with"] == {"fetch-depth": 0, "persist-credentials": False}


@pytest.mark.parametrize("linter", [("actionlint",), ("zizmor", "--offline")], ids=lambda linter: linter[0])
def test_the_linters_find_nothing_in_any_variant(top, run, linter):
    git(top, "checkout", "-b", "release/1+2!\"'")
    variants = {"": PLANS["gsd"], ODD: PLANS["openspec"], "named": {"PLAN.md": ROADMAP}}
    for folder, files in variants.items():
        write(top / folder, files)
    write(top, {"README.md": "", "named/.specify/x": "", "named/specs/001-a/tasks.md": "- [ ] T001 Do\n"})
    for pages in ("--no-pages", "--pages"):
        for flags in ((), ("--project", ODD), ("--project", "named", "--roadmap", "PLAN.md")):
            assert run("init", "--github", "--action", ADDRESS, pages, *flags).exit_code == 0
        files = list(top.glob(".github/workflows/*"))
        assert len(files) == 3
        assert findings(*linter, *files) == ""


def test_openspecs_schemas_the_recorded_choice_and_committed_notes_are_watched(init, top, run):
    write(top, PLANS["openspec"])
    run("use", "openspec/changes")
    run("init-repo")
    workflow = init({})
    for name in (
        "openspec/config.yaml",
        "openspec/schemas/a/schema.yaml",
        ".flow/roadmap.json",
        ".stickies/notes.json",
    ):
        assert is_started_by(workflow, [name]), name
    assert "roadmap" not in inputs(workflow)


@pytest.mark.parametrize(
    ("files", "flags", "roadmap"),
    [
        ({"ROADMAP.md": ROADMAP, "docs/PLAN.md": ROADMAP}, ("--roadmap", "docs/PLAN.md"), "docs/PLAN.md"),
        ({"docs/PLAN.md": ROADMAP}, ("--roadmap", "docs/PLAN.md"), "docs/PLAN.md"),
        (
            {".planning/workstreams/a/ROADMAP.md": GSD, ".planning/workstreams/b/ROADMAP.md": GSD},
            ("--workstream", "b"),
            ".planning/workstreams/b",
        ),
        (
            {"PLAN.md": ROADMAP, ".gitignore": ".flow/", ".flow/roadmap.json": '{"version": 1, "roadmap": "PLAN.md"}'},
            (),
            "PLAN.md",
        ),
    ],
)
def test_a_roadmap_that_a_clone_would_not_find_is_named_and_kept(init, run, files, flags, roadmap):
    workflow = init(files, *flags)
    assert inputs(workflow)["roadmap"] == inputs(workflow, "comment")["roadmap"] == roadmap
    assert run("init", "--github").stdout == f"{WORKFLOW} is up to date.\n"


def test_an_ignored_plan_needs_its_snapshot(init, top, run):
    write(top, {**PLANS["gsd"], ".gitignore": ".planning/\n"})
    assert "stickies board --snapshot" in run("init", "--github", "--action", ADDRESS).output
    run("board", "--snapshot")
    workflow = init({})
    assert is_started_by(workflow, [".flow/snapshot.json"])
    assert inputs(workflow) == {"task": "refresh"}


@pytest.mark.parametrize(
    ("files", "flags", "readme"),
    [
        ({"README.md": "", ".github/README.md": ""}, (), ".github/README.md"),
        ({"docs/readme.markdown": ""}, (), "docs/readme.markdown"),
        ({"README.rst": "", "docs/README.md": ""}, (), None),
        ({"README.md": ROADMAP}, ("--roadmap", "README.md"), None),
    ],
)
def test_the_readme_is_the_one_that_github_shows_unless_it_is_the_plan(init, files, flags, readme):
    assert inputs(init({"ROADMAP.md": ROADMAP, **files}, *flags)).get("readme") == readme


def test_the_branch_is_origins_default_else_the_earlier_else_a_usual_one(init, top):
    def branch():
        [pattern] = init({"ROADMAP.md": ROADMAP})["on"]["push"]["branches"]
        return pattern

    git(top, "commit", "--allow-empty", "--message", "Start")
    git(top, "checkout", "-b", "feature")
    assert branch() == "main"
    git(top, "update-ref", "refs/remotes/origin/c++/'next'", "HEAD")
    git(top, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/c++/'next'")
    assert matches(branch(), "c++/'next'")
    git(top, "symbolic-ref", "--delete", "refs/remotes/origin/HEAD")
    assert matches(branch(), "c++/'next'")


@pytest.mark.parametrize("was_cloned", [False, True])
def test_a_renamed_default_branch_is_followed(init, top, was_cloned):
    git(top, "commit", "--allow-empty", "--message", "Start")
    git(top, "branch", "--move", "master")
    if was_cloned:
        git(top, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/master")
    assert init({"ROADMAP.md": ROADMAP})["on"]["push"]["branches"] == ["master"]
    git(top, "branch", "--move", "main")
    assert init({})["on"]["push"]["branches"] == ["main"]


def test_a_feature_outside_specs_is_watched_as_it_is_spelled(init):
    tasks = "Docs/Features/002-Lid/tasks.md"
    current = {".specify/feature.json": '{"feature_directory": "Docs/Features/002-Lid"}', tasks: "- [ ] T001 Trim\n"}
    assert is_started_by(init({"specs/001-pot/tasks.md": "- [ ] T001 Throw\n", **current}), [tasks])


def test_it_names_what_is_not_committed_and_what_would_go_stale(init, top, run):
    write(top, {"ROADMAP.md": ROADMAP})
    run("board", "--html")
    run("board")
    said = init({})["said"]
    for words in ("not track ROADMAP.md yet", "not track BOARD.md.", "will not refresh BOARD.html."):
        assert words in said
    (top / "BOARD.html").unlink()
    git(top, "add", "--all")
    assert "Warning" not in init({})["said"]


def test_uninstall_names_the_workflows_of_other_projects(init, run):
    init({"app/ROADMAP.md": ROADMAP}, "--project", "app")
    assert "For stickies-board-app.yml, name its project" in run("uninstall", "--github").output


@pytest.mark.parametrize(
    ("files", "flags", "said"),
    [
        ({}, ("--action", ADDRESS), "No roadmap"),
        ({".specify/x": ""}, ("--action", ADDRESS), "There is no specs yet"),
        ({"ROADMAP.md": ROADMAP, ".gitignore": "*.md"}, ("--action", ADDRESS), "Git ignores ROADMAP.md"),
        ({"ROADMAP.md": ROADMAP}, (), "--action OWNER/REPO@REF"),
        ({"ROADMAP.md": ROADMAP}, ("--action", "a/b@v1\n      - run: x"), "not of the form"),
        ({"ROADMAP.md": ROADMAP}, ("--action", ADDRESS, "--project", ".."), "not in a git repository"),
        ({"${{ x }}/ROADMAP.md": ROADMAP}, ("--action", ADDRESS, "--project", "${{ x }}"), "cannot be written"),
        ({"ROADMAP.md": ROADMAP}, ("--action", ADDRESS, "--writeback"), "Nothing was named to set up"),
    ],
)
def test_what_cannot_work_is_refused(top, run, files, flags, said):
    write(top, files)
    result = run("init", "--github", *flags)
    assert result.exit_code == 1
    assert said in result.output
    assert not (top / ".github").exists()


@pytest.mark.parametrize(
    "files", [{"BOARD.md": "# Our directors\n"}, {".gitignore": "BOARD.md\n"}, {".gitattributes": "*.svg filter=lfs\n"}]
)
def test_it_warns_of_a_run_that_would_fail(init, files):
    assert "the run will fail" in init({"ROADMAP.md": ROADMAP, **files})["said"]


def test_a_dry_run_prints_the_file(init, top, run):
    write(top, {"ROADMAP.md": ROADMAP})
    printed = run("init", "--github", "--action", ADDRESS, "--dry-run").output
    assert not (top / ".github").exists()
    assert printed.startswith(init({})["file"].read_text(encoding="utf-8"))


def test_a_second_run_keeps_the_choices_in_any_clone(init, top, run, monkeypatch):
    file = init({"ROADMAP.md": ROADMAP}, "--pages")["file"]
    file.write_bytes(on_windows := file.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(address, "installed", lambda: "another/stickies@v2")
    assert run("init", "--github").stdout == f"{WORKFLOW} is up to date.\n"
    assert file.read_bytes() == on_windows
    run("init", "--github", "--no-pages")
    assert list(loaded(file)["jobs"]) == ["refresh", "comment"]
    assert f"uses: {ADDRESS}\r\n".encode() in file.read_bytes()


def test_the_address_is_that_of_the_installation(top, run, monkeypatch):
    monkeypatch.setattr(address, "installed", lambda: "another/stickies@v2")
    write(top, {"ROADMAP.md": ROADMAP})
    run("init", "--github")
    assert loaded(top / WORKFLOW)["jobs"]["refresh"]["steps"][1]["uses"] == "another/stickies@v2"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text.replace(b"ubuntu-latest", b"self-hosted"), "has been edited"),
        (lambda text: text.replace(b"stickies-workflow 1", b"stickies-workflow 2"), "a newer stickies"),
        (lambda text: b"\xff: [", "not written by stickies"),
        (lambda text: b"", "not written by stickies"),
    ],
)
def test_a_file_that_is_not_as_we_wrote_it_is_left_alone(init, run, change, said):
    file = init({"ROADMAP.md": ROADMAP})["file"]
    file.write_bytes(changed := change(file.read_bytes()))
    for command in (("init", "--pages"), ("init", "--action", ADDRESS), ("uninstall",)):
        result = run(*command, "--github")
        assert result.exit_code == 1
        assert said in result.output
        assert file.read_bytes() == changed


def test_uninstall_removes_it_only_when_asked_by_name(init, top, run):
    write(top, {"ROADMAP.md": ROADMAP})
    run("init", "--all")
    assert not (top / ".github").exists()
    file = init({})["file"]
    assert "Would delete" in run("uninstall", "--github", "--dry-run").output
    assert "was taken out" in run("uninstall", "--all").output
    run("uninstall")
    assert file.exists()
    run("init", "--cursor")
    assert run("uninstall", "--github").exit_code == 0
    assert not (top / ".github").exists()
    assert "There is no" in run("uninstall", "--github").output
    assert "was taken out" in run("uninstall").output


def test_each_project_of_a_repository_has_its_own(top, run):
    folders = (".", "a/b", "a-b", "窯")
    for folder in folders:
        write(top / folder, {"ROADMAP.md": ROADMAP})
        run("init", "--github", "--action", ADDRESS, "--project", folder)
    assert len({loaded(file)["concurrency"] for file in top.glob(".github/workflows/*")}) == len(folders)
    (top / "窯/ROADMAP.md").unlink()
    for folder in ("窯", "a/b", "a/b", "a-b"):
        run("uninstall", "--github", "--project", folder)
    assert list(top.glob(".github/workflows/*")) == [top / WORKFLOW]


@pytest.mark.parametrize("command", [("init", "--claude", "--pages"), ("uninstall", "--project", ".")])
def test_the_flags_of_the_workflow_need_github(run, command):
    assert "--github." in run(*command).output


def test_a_workflow_of_format_1_is_still_ours(top, run):
    shutil.copytree(FIXTURES / "workflow-1", top, dirs_exist_ok=True)
    assert run("init", "--github").exit_code == 0
    workflow = loaded(top / WORKFLOW)
    assert workflow["on"]["push"]["branches"] == ["trunk"]
    assert workflow["jobs"]["site"]["steps"][1] == {"uses": ADDRESS, "with": {"task": "site", "roadmap": "PLAN.md"}}
    shutil.copytree(FIXTURES / "workflow-1", top, dirs_exist_ok=True)
    assert "Deleted" in run("uninstall", "--github").output
