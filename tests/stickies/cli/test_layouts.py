"""Plain roadmaps and feature folders through the commands: finding, choosing, writeback and the past."""

import json
import re
import shutil
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.edit.operations import Move, Tick
from flowboard.errors import NoRoadmap
from flowboard.model import COLUMNS
from stickies import api
from stickies.services import editing
from stickies.services.live.watch_board import keep_current
from stickies.services.live.watcher import Watcher
from stickies.services.project.project import find_project, load_board
from sticky_links.scope import find_scope
from tests.support.folders import commit, write
from tests.support.paths import FIXTURES

# For each sample: what is read, its next task and its command.
SAMPLES = {
    "plain": ("ROADMAP.md", "2/scale-batch", None),
    "speckit": ("specs", "2/T002", "/speckit.implement specs/002-swap-requests"),
    "openspec": ("openspec/changes", "add-loan-reminders/2.1", "/opsx:apply add-loan-reminders"),
    "kiro": (".kiro/specs", "launch-log/1.2", "/spec run launch-log"),
}
GSD, LIST = "- [ ] Phase 1: Clay\n", "- [ ] Clay\n"


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*.md") if ".flow" not in path.parts}


@pytest.fixture
def sample(tmp_path, monkeypatch):
    def copy(name):
        root = shutil.copytree(FIXTURES / "layouts" / name, tmp_path / name)
        monkeypatch.chdir(root)
        return root

    return copy


@pytest.mark.parametrize(
    ("files", "start", "expected"),
    [
        ({"RoadMap.md": LIST}, "src/deep", "RoadMap.md"),
        ({"docs/roadmap.md": LIST}, "docs", "docs/roadmap.md"),
        ({".github/ROADMAP.md": LIST, "doc/ROADMAP.md": LIST}, ".", "doc/ROADMAP.md"),
        ({"ROADMAP.md": LIST, "specs/001-a/spec.md": ""}, "specs/001-a", "specs"),
        ({"ROADMAP.md": LIST, "specs/models/user_spec.rb": "", "specs/api/spec.md": ""}, ".", "ROADMAP.md"),
        (
            {"openspec/changes/archive/a/proposal.md": "", "openspec/specs/1-a/spec.md": ""},
            "openspec",
            "openspec/changes",
        ),
        ({".planning/ROADMAP.md": GSD, "app/ROADMAP.md": LIST, "app/specs/001-a/tasks.md": LIST}, "app", ".planning"),
        ({".flow/snapshot.json": "{}", "ROADMAP.md": LIST}, ".", ".flow"),
        ({"ROADMAP.md": LIST, "specs/1.0/spec.md": "", "specs/01-wire/spec.md": ""}, ".", "ROADMAP.md"),
        ({"ROADMAP.md": LIST, "specs/api/tasks.md": "GET /tasks lists them.\n"}, ".", "ROADMAP.md"),
        ({"ROADMAP.md": LIST, "specs/_template/tasks.md": LIST}, ".", "ROADMAP.md"),
        ({"ROADMAP.md": LIST, "specs/login/tasks.md": LIST}, ".", "specs"),
    ],
)
def test_which_plan_is_found(tmp_path, files, start, expected):
    (write(tmp_path, {".git/HEAD": "", **files}) / start).mkdir(parents=True, exist_ok=True)
    project = find_project(tmp_path / start)
    assert (project.root, project.source) == (str(tmp_path), expected)


def test_finding_stays_in_the_repository_and_below_the_home_folder(tmp_path, home):
    write(tmp_path, {"ROADMAP.md": LIST, "inner/.git/HEAD": ""})
    write(home, {"ROADMAP.md": LIST, "music/song.txt": ""})
    for folder in (tmp_path / "inner", home / "music"):
        with pytest.raises(NoRoadmap):
            find_project(folder)


def test_a_roadmap_refiles_no_note_and_its_cards_take_links(tmp_path, run):
    app = write(tmp_path, {".git/HEAD": "", "app/ROADMAP.md": "- [ ] Offline maps\n- [ ] Share\n"}) / "app"
    assert find_scope(app).root == str(tmp_path)
    assert run("add", "Ask about tiles", "--phase", "offline", "--project", app).exit_code == 0
    run("add", "Is offline-maps too big?", "--project", app)
    phases = json.loads(run("board", "--json", "--project", app).stdout)["phases"]
    assert [len(phase["notes"]) for phase in phases] == [2, 0]


def test_others_are_named_until_one_is_chosen(sample, run):
    root = write(sample("speckit"), {"ROADMAP.md": LIST, "notes/TODO.md": "- [x] Sweep\n"})
    assert "Reading specs. Also found: ROADMAP.md." in run("show").stderr
    assert "From notes/TODO.md" in run("show", "--roadmap", "notes/TODO.md").stdout
    assert run("use", "notes/TODO.md").exit_code == 0
    assert (root / ".flow/roadmap.json").read_bytes() == (FIXTURES / "layouts/roadmap-choice-1.json").read_bytes()
    assert (api.read_board(root / "specs").roadmap, run("show").stderr) == ("notes/TODO.md", "")
    assert json.loads(run("status", "--json", "--project", root).stdout)["board"]["counts"]["done"] == 1
    run("use", "--clear")
    assert api.read_board(root).layout == "speckit"


@pytest.mark.parametrize(
    ("typed", "layout"),
    [
        ("work", "openspec"),
        (".kiro", "kiro"),
        ("docs", "plain"),
        (".planning/ROADMAP.md", "gsd"),
        ("docs/ROADMAP.md", "plain"),
    ],
)
def test_a_named_path_gives_its_layout(tmp_path, typed, layout):
    files = {"work/a/proposal.md": "", ".kiro/specs/a/tasks.md": LIST, "docs/ROADMAP.md": LIST}
    write(tmp_path, {".planning/ROADMAP.md": GSD, **files})
    assert api.read_board(tmp_path, roadmap=typed).layout == layout


def test_a_path_named_from_above_belongs_to_its_own_project(home):
    write(home, {"code/pots/.kiro/specs/a/tasks.md": LIST, "code/kiln/.git/HEAD": "", "code/kiln/x/TODO.md": LIST})
    for start, path, root, source in (
        (home, "code/pots/.kiro/specs", "pots", ".kiro/specs"),
        (home, "code/pots", "pots", ".kiro/specs"),
        (home / "code", "kiln/x/TODO.md", "kiln", "x/TODO.md"),
        (home / "code/pots", ".kiro/specs/a", "pots", ".kiro/specs/a/tasks.md"),
    ):
        project = find_project(start, roadmap=path)
        assert (project.name, project.source) == (root, source)


@pytest.mark.parametrize(
    ("record", "says"),
    [
        ("{", "cannot be read"),
        ('{"version": 2, "roadmap": "ROADMAP.md"}', "too new"),
        ('{"version": 1, "roadmap": "../ROADMAP.md"}', "outside the project"),
        ('{"version": 1, "roadmap": "GONE.md"}', "which is not there"),
    ],
)
def test_a_bad_choice_is_explained_and_can_be_cleared(sample, run, record, says):
    write(sample("plain"), {".flow/roadmap.json": record})
    assert says in run("show").stderr
    assert (run("use", "--clear").exit_code, run("show").exit_code) == (0, 0)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_command_in_the_layouts_own_words(sample, run, name):
    root, (source, task, command) = sample(name), SAMPLES[name]
    commit(root)
    answer = json.loads(run("next", "--json").stdout)
    assert (answer["task"]["id"], answer["command"]) == (task, command)
    assert run("tick", task).exit_code == 0
    assert "Finished 1 task" in run("diff").stdout
    commit(root)
    before, after = (json.loads(run("board", "--json", *at).stdout) for at in (["--at", "HEAD~"], []))
    assert (after["roadmap"], after["progress"]["plans_done"]) == (source, before["progress"]["plans_done"] + 1)
    title, file, line = (answer["task"][key] for key in ("title", "file", "line"))
    assert f"✓ {task} {title}  {file}:{line}\n" in run("why", answer["phase"]).stdout
    for args in (["show"], ["next"], ["board", "-o", "-"], ["history"], ["diff", "HEAD~"], ["check"], ["inbox"]):
        result = run(*args)
        assert result.exit_code == 0
        ours = re.sub(r"Phase \d: |[✓☐] plan ", "", result.stdout).lower()  # Spec Kit's groups and its plan.md.
        assert not any(word in ours for word in ("gsd", "phase", " plan ", " plans")), args
    assert ("```mermaid" in run("board", "-o", "-").stdout) == (name in ("plain", "speckit"))
    assert run("graph", "--format", "dot", "--plans").exit_code == 0


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"specs/001-a/spec.md": ""}, "/speckit.plan specs/001-a"),
        ({"specs/001-a/spec.md": "", "specs/001-a/plan.md": ""}, "/speckit.tasks specs/001-a"),
        ({"specs/001-a/tasks.md": "- [x] a", ".claude/skills/speckit-plan/SKILL.md": ""}, "/speckit-specify"),
        ({"openspec/changes/a/tasks.md": "- [x] a"}, "/opsx:archive a"),
        ({"openspec/changes/archive/a/tasks.md": "- [x] a"}, "/opsx:propose"),
        ({".kiro/specs/a b/requirements.md": ""}, "/spec 'a b'"),
    ],
)
def test_the_next_command(tmp_path, run, files, command):
    assert json.loads(run("next", "--json", "--project", write(tmp_path, files)).stdout)["command"] == command


def test_versions_that_are_listed_newest_first_are_taken_in_order(tmp_path, run):
    write(tmp_path, {"ROADMAP.md": "## v3.0\n## v2.0\n## v1.0 ✅\n"})
    assert json.loads(run("next", "--json", "--project", tmp_path).stdout)["phase"] == "v2.0"


def test_no_status_is_said(tmp_path, run):
    write(tmp_path, {"ROADMAP.md": "## Phase 1: Clay\n## Phase 2: Glaze\n"})
    assert "no status recorded" in run("show", "--project", tmp_path).stdout


@pytest.mark.parametrize("name", [*SAMPLES, "kanban"])
def test_moves_and_ticks_read_back_and_undo_exactly(sample, name):
    root = sample(name)
    project = find_project(root)

    @settings(max_examples=8)
    @given(st.data())
    def check(choices):
        states = []
        for _ in range(3):
            board, before = load_board(project), contents(root)
            tasks = [plan for phase in board.phases for plan in phase.plans]
            if board.layout == "plain" and (not tasks or choices.draw(st.booleans())):
                card, column = choices.draw(st.sampled_from(board.phases)), choices.draw(st.sampled_from(COLUMNS))
                written = editing.apply(project, Move(card.id, column), revision=board.revision).written
                assert load_board(project).phase(card.id).column == column
            else:
                task = choices.draw(st.sampled_from(tasks))
                written = editing.apply(project, Tick(task.id, not task.done), revision=board.revision).written
                now = {plan.id: plan.done for phase in load_board(project).phases for plan in phase.plans}
                assert now == {plan.id: plan.done != (plan is task) for plan in tasks}
            assert written.revision == load_board(project).revision
            states += [before] if written.operation else []
        for state in reversed(states):
            editing.undo(project)
            assert contents(root) == state

    check()


@pytest.mark.parametrize(
    ("name", "files", "args", "says"),
    [
        ("speckit", {}, ["move", "2", "done"], "follows its tasks"),
        ("openspec", {}, ["move", "add-tool-shelf", "todo"], "is archived"),
        ("kiro", {}, ["tick", "launch-log/2", "--revision", "old"], "has changed since"),
        ("plain", {".planning/ROADMAP.md": GSD}, ["tick", "01-01"], "GSD's plans"),
        ("plain", {"ROADMAP.md": "- [ ] A\n<<<<<<< ours\n- [ ] B\n"}, ["tick", "a"], "merge conflict"),
        ("plain", {}, ["board", "--snapshot"], "would hide ROADMAP.md"),
        (
            "plain",
            {"TODO.md": LIST},
            ["board", "--roadmap", "TODO.md", "-o", "TODO.md", "--force"],
            "never overwritten",
        ),
        ("speckit", {}, ["board", "-o", "specs/002-swap-requests/tasks.md", "--force"], "never overwritten"),
    ],
)
def test_refusals_write_nothing(sample, run, name, files, args, says):
    before = contents(root := write(sample(name), files))
    result = run(*args)
    assert (result.exit_code, says in result.stderr) == (1, True)
    assert contents(root) == before
    assert not (root / ".flow").exists()


def test_a_carried_item_is_shown_as_one_line_out_and_one_in(sample):
    written = api.move_phase(sample("kanban"), "share-route", "done")
    assert [(line.before, line.after) for line in written.lines] == [
        ("- Share a route", None),
        (None, "- Share a route"),
    ]


@pytest.mark.parametrize("name", ["plain", "kiro"])
def test_watch_hears_a_tick(sample, name):
    root = sample(name)
    watcher = Watcher(str(root))
    limit = threading.Timer(30, watcher.stop)
    limit.start()
    updates = []
    rounds = keep_current(watcher, [updates.append])
    next(rounds)
    editing.apply(find_project(root), Tick(SAMPLES[name][1]))
    changed = next(updates[-1] for _ in rounds if updates[-1].changes)
    rounds.close()
    limit.cancel()
    assert [plan.id for change in changed.changes for plan in change.plans] == [SAMPLES[name][1]]


def test_a_template_is_no_feature(sample):
    root = write(sample("speckit"), {"specs/000-template/tasks.md": LIST})
    assert [phase.id for phase in api.read_board(root).phases] == ["1", "2", "3"]


def test_a_written_board_is_never_the_roadmap(tmp_path, run, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {".git/HEAD": "", "docs/ROADMAP.md": LIST}))
    assert run("board", "-o", "ROADMAP.md").exit_code == 0
    assert find_project(tmp_path).source == "docs/ROADMAP.md"
    assert "is a board that `stickies board` wrote" in run("use", "ROADMAP.md").stderr


def test_no_choice_is_recorded_above_the_repository(tmp_path, run, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"TODO.md": LIST, "app/.git/HEAD": ""}) / "app")
    assert "outside this repository" in run("use", "../TODO.md").stderr
    assert not (tmp_path / ".flow").exists()


@pytest.mark.parametrize("card", ["002", "002-swap-requests", "Swap requests"])
def test_a_tick_takes_any_name_of_a_card(sample, run, card):
    root = sample("speckit")
    assert run("tick", f"{card}/T002").exit_code == 0
    assert api.read_board(root).phase("2").plans_done == 2


@pytest.mark.parametrize(
    ("name", "options", "is_said"),
    [("kanban", [], True), ("plain", [], False), ("plain", ["--plans"], True), ("speckit", ["--phase", "2"], False)],
)
def test_a_graph_with_no_arrows_says_why(sample, run, name, options, is_said):
    sample(name)
    result = run("graph", "--format", "dot", *options)
    assert ("states no dependency" in result.stderr, "digraph" in result.stdout) == (is_said, True)
