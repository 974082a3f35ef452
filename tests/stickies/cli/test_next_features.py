"""`next` names the feature that its own tool is on, and the step that is due."""

import json
import os
import time
from pathlib import Path

import pytest

from tests.support.folders import write

OPEN, BEGUN, DONE = "- [ ] T001 Mix\n", "- [x] T001 Mix\n- [ ] T002 Fire\n", "- [x] T001 Mix\n"
CONVERGE = {f".claude/skills/speckit-{verb}/SKILL.md": "" for verb in ("plan", "converge")}


@pytest.fixture
def ask(run):
    return lambda: json.loads(run("next", "--json").stdout)


def saved(days_ago, files):
    write(Path(), files)
    for name in files:
        os.utime(name, (time.time() - days_ago * 86_400,) * 2)


def on(folder):
    return {".specify/feature.json": json.dumps({"feature_directory": folder})}


@pytest.fixture
def two_features():
    saved(9, {"specs/001-kiln/tasks.md": OPEN})
    saved(1, {"specs/002-glaze/tasks.md": BEGUN})


@pytest.mark.parametrize("folder", ["specs/001-kiln", "./specs/001-kiln/", "specs\\001-kiln", "{root}/specs/001-kiln"])
def test_spec_kits_own_feature_is_current(two_features, ask, run, folder):
    assert ask()["phase"] == "2"
    write(Path(), on(folder.format(root=Path.cwd())))
    found = ask()
    assert (found["phase"], found["command"], found["warnings"]) == ("1", "/speckit.implement", [])
    assert [step["command"] for step in found["doing"]] == [""]  # It would act on the other feature.
    assert json.loads(run("status", "--json").stdout)["board"]["phase"] == "1 Kiln"


def test_the_variable_comes_before_the_file(two_features, ask, monkeypatch):
    write(Path(), on("specs/002-glaze"))
    monkeypatch.setenv("SPECIFY_FEATURE_DIRECTORY", "specs/001-kiln")
    assert ask()["phase"] == "1"


@pytest.mark.parametrize("text", ["", "{", "[]", '{"feature_directory": 1}', '{"feature_directory": " "}'])
def test_a_file_that_names_no_feature_is_reported(two_features, ask, text):
    write(Path(), {".specify/feature.json": text})
    assert ask()["command"] == "/speckit.implement specs/002-glaze"
    assert ask()["warnings"][0].endswith('need it as {"feature_directory": "specs/002-glaze"}.')


def test_a_feature_that_is_gone_is_named_with_what_to_change(two_features, ask):
    write(Path(), on("specs/007-shop"))
    assert ask()["phase"] == "2"
    assert ask()["warnings"] == [
        ".specify/feature.json names specs/007-shop, which is not on this board. If it is there, --roadmap shows it. "
        "Spec Kit's commands act on that, so change it to specs/002-glaze first."
    ]


def test_converge_follows_the_last_task_where_it_is_installed(two_features, ask, run):
    write(Path(), {"specs/001-kiln/tasks.md": DONE} | on("specs/001-kiln"))
    assert ask()["phase"] == "2"
    assert "names specs/001-kiln. Spec Kit's commands act on that" in run("next").stdout
    write(Path(), CONVERGE)
    found, text = ask(), run("next").stdout
    assert (found["phase"], found["task"], found["command"]) == ("1", None, "/speckit-converge")
    assert "You finished 1 Kiln" in text and "2 Glaze" in text and "start one with /speckit-specify" in text
    assert "Next task" not in text


def test_converge_is_not_offered_for_features_that_the_work_has_left(ask):
    saved(9, {"specs/001-kiln/tasks.md": DONE} | CONVERGE)
    saved(1, {"specs/002-glaze/tasks.md": OPEN})
    assert (ask()["phase"], ask()["due"]) == ("2", [])


@pytest.mark.parametrize("folder", ["openspec/changes", ".kiro/specs"])
@pytest.mark.parametrize("older", [OPEN, BEGUN])
def test_the_latest_comes_before_one_that_was_left(ask, folder, older):
    saved(300, {f"{folder}/kiln/tasks.md": older})
    saved(1, {f"{folder}/glaze/tasks.md": OPEN})
    assert ask()["phase"] == "glaze"


def test_a_checkout_does_not_say_which_change_is_the_latest_but_its_commits_do(make_repo, ask, monkeypatch):
    repo = make_repo()
    (repo.root / ".planning").rmdir()
    monkeypatch.chdir(repo.root)
    for day, name in enumerate(("kiln", "clay", "glaze"), 1):
        write(repo.root, {f"openspec/changes/{name}/tasks.md": BEGUN if name == "clay" else OPEN})
        repo.commit(day)
    saved(0, {f"openspec/changes/{name}/tasks.md": BEGUN if name == "clay" else OPEN for name in ("glaze", "clay")})
    assert ask()["phase"] == "glaze"


def test_every_finished_change_is_offered_for_the_archive(ask, run):
    saved(9, {"openspec/changes/kiln/tasks.md": DONE, "openspec/changes/archive/2026-01-02-clay/tasks.md": DONE})
    saved(1, {"openspec/changes/glaze/tasks.md": OPEN})
    found = ask()
    assert found["command"] == "/opsx:apply glaze"
    assert [step["command"] for step in found["due"]] == ["/opsx:archive kiln"]
    assert "Kiln is finished, and waits for /opsx:archive kiln" in run("next").stdout
    saved(0, {"openspec/changes/kiln/tasks.md": DONE})
    assert (ask()["phase"], ask()["task"], ask()["command"]) == ("kiln", None, "/opsx:archive kiln")


def test_archiving_a_change_leaves_the_latest_of_the_others(ask):
    saved(9, {"openspec/changes/clay/tasks.md": BEGUN})
    saved(5, {"openspec/changes/glaze/tasks.md": OPEN})
    saved(1, {"openspec/changes/archive/2026-01-02-kiln/tasks.md": DONE})
    assert ask()["command"] == "/opsx:apply glaze"


@pytest.mark.parametrize(
    ("installed", "command"),
    [
        (".claude/commands/opsx/apply.md", "/opsx:propose kiln"),
        (".claude/commands/opsx/continue.md", "/opsx:continue kiln"),
        (".claude/commands/openspec/proposal.md", "/openspec:proposal kiln"),
        (".agents/skills/openspec-continue-change/SKILL.md", "$openspec-continue-change kiln"),
    ],
)
def test_a_change_without_tasks_gets_the_command_that_is_there(ask, installed, command):
    write(Path(), {"openspec/changes/kiln/proposal.md": "## Why\nHeat.\n", installed: ""})
    assert (ask()["command"], ask()["task"]) == (command, None)


def test_a_spec_that_is_still_to_be_written_keeps_its_folder(ask):
    write(Path(), {"specs/001-kiln/spec.md": "# Feature Specification: [FEATURE NAME]\n\n`[###-feature-name]`\n"})
    assert ask()["command"] == "/speckit.specify SPECIFY_FEATURE_DIRECTORY=specs/001-kiln"


def test_a_feature_with_an_open_parent_box_is_not_closed(ask, run):
    write(Path(), {"specs/001-kiln/tasks.md": "- [ ] T001 Build it\n  - [x] Lay bricks\n"} | CONVERGE)
    assert (ask()["command"], ask()["due"]) == ("/speckit-implement specs/001-kiln", [])
    assert "finished" not in run("next").stdout


def test_a_feature_outside_specs_is_current(ask):
    write(Path(), {"docs/plans/kiln/spec.md": "", "docs/plans/kiln/tasks.md": OPEN} | on("docs/plans/kiln"))
    assert (ask()["phase"], ask()["command"]) == ("kiln", "/speckit.implement")


def test_a_refusal_names_the_command_that_is_installed(run):
    write(Path(), {"openspec/changes/kiln/tasks.md": OPEN, ".claude/commands/openspec/proposal.md": ""})
    assert "Start one with /openspec:proposal." in run("card", "add", "Glaze").stderr


def test_the_current_change_is_the_first_in_the_list_of_the_real_openspec(openspec, ask):
    """Whichever file was touched, and whether the change is new, under way or finished."""
    changes = {"clay": BEGUN, "glaze": OPEN, "kiln": DONE}
    for days, (name, tasks) in enumerate(changes.items(), 20):
        saved(days, {f"openspec/changes/{name}/tasks.md": tasks})
    touched = ["glaze/specs/slip/spec.md", "shop/.openspec.yaml", "kiln/notes.txt", "archive/2026-01-02-old/tasks.md"]
    firsts = []
    for days, name in zip((9, 7, 5, 3, 1), [*touched, "clay/design.md"], strict=True):
        saved(days, {f"openspec/changes/{name}": "schema: spec-driven\n"})
        firsts.append(openspec(Path.cwd(), "list")["changes"][0]["name"])
        assert ask()["phase"] == firsts[-1]
    assert firsts == ["glaze", "shop", "kiln", "kiln", "clay"]


def test_a_state_that_a_task_only_mentions_does_not_start_it(ask):
    write(Path(), {"specs/001-kiln/tasks.md": OPEN + "- [ ] T002 Allow pending → in_progress → done for orders\n"})
    assert ask()["task"]["id"] == "1/T001"


def test_groups_are_numbered_tasks_and_not_sentences_that_begin_with_a_number(run):
    tasks = "- [x] 5. Oven\n- [ ] 5e. Door\n  - [ ] 5e.1 Hang it\n\n## Checks\n- [ ] 404 is returned\n- [ ] It shuts\n"
    write(Path(), {".kiro/specs/kiln/tasks.md": tasks})
    plans = json.loads(run("board", "--json").stdout)["phases"][0]["plans"]
    assert [plan["wave_name"] for plan in plans] == ["5. Oven", "5e. Door", "Checks", "Checks"]
    assert (plans[1]["id"], plans[1]["title"]) == ("kiln/5e.1", "Hang it")


def test_a_stamp_does_not_stand_before_a_title(ask, run):
    write(Path(), {"specs/20260301-101500-build-kiln/tasks.md": OPEN})
    assert "You were on Build kiln, " in run("next").stdout
    assert ask()["phase"] == "20260301-101500-build-kiln"


def test_changes_that_arrive_together_come_before_an_old_one(ask):
    saved(300, {"openspec/changes/kiln/tasks.md": BEGUN})
    saved(1, {f"openspec/changes/{name}/tasks.md": OPEN for name in ("clay", "glaze", "shop")})
    assert ask()["phase"] == "clay"


def test_a_change_that_openspec_calls_complete_is_archived_with_a_warning(ask):
    write(Path(), {"openspec/changes/kiln/tasks.md": "- [x] 1.1 Mix\n\n> - [ ] An idea\n"})
    assert ask()["command"] == "/opsx:archive kiln"
    assert "may hold open work" in ask()["warnings"][0]


@pytest.mark.parametrize("plan", [".planning/ROADMAP.md", "ROADMAP.md"])
@pytest.mark.parametrize("footprint", [".specify/a", ".kiro/specs/.keep", "openspec/config.yaml"])
def test_a_tool_with_no_feature_does_not_hide_the_plan_above(run, plan, footprint):
    write(Path(), {".git/HEAD": "", plan: "### Phase 1: Clay\n### Phase 2: Glaze\n", f"web/{footprint}": ""})
    assert "1 Clay" in run("next", "--project", "web").stdout


def test_a_task_of_a_later_group_is_not_drawn_as_ready(run):
    tasks = "## Phase 1: A\n- [ ] T001 Mix\n## Phase 2: B\n- [ ] T002 Dip\n- [ ] T003 Fire (depends on T002)\n"
    write(Path(), {"specs/001-kiln/tasks.md": tasks})
    lines = run("graph", "--phase", "1", "--format", "mermaid").stdout.splitlines()
    assert ["○ later" in line for line in lines if "T002 Dip" in line] == [True]
