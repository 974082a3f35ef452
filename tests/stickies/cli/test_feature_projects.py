"""Finding a tool's project, and following the files that it keeps outside its features."""

import json
import threading

import pytest

from stickies import api
from stickies.services.live.watch_board import keep_current
from stickies.services.live.watcher import Watcher
from stickies.services.project.project import find_project
from sticky_links.pinned import pinned_cards
from sticky_links.pins import pins_in
from sticky_links.scope import find_scope
from tests.support.folders import commit, write
from tests.support.openspec import schema

GSD, OPEN, DONE = "# Studio\n\n### Phase 1: Clay\n", "- [ ] 1. Lay\n", "- [x] 1. Lay\n"
SET_UP = {
    "specs": {".specify/memory/constitution.md": ""},
    "openspec/changes": {"openspec/config.yaml": "schema: spec-driven\n"},
    ".kiro/specs": {".kiro/specs/.gitkeep": ""},
}


@pytest.mark.parametrize("source", SET_UP)
def test_a_tool_with_no_feature_yet_has_an_empty_board_and_yields_to_any_plan(tmp_path, run, source):
    commit(write(tmp_path, SET_UP[source]))
    result = run("next", "--project", tmp_path)
    assert (result.exit_code, "There are no " in result.stdout, find_project(tmp_path).source) == (0, True, source)
    assert find_project(write(tmp_path, {"TODO.md": OPEN})).source == "TODO.md"


@pytest.mark.parametrize("source", SET_UP)
@pytest.mark.parametrize(("above", "named"), [(".planning/ROADMAP.md", ".planning"), ("ROADMAP.md", "ROADMAP.md")])
def test_a_member_of_a_monorepo_is_its_own_project(tmp_path, run, source, above, named):
    write(tmp_path, {".git/HEAD": "", above: GSD})
    shop = write(tmp_path / "apps/shop", {**SET_UP[source], f"{source}/001-kiln/tasks.md": OPEN, "src/a.py": ""})
    project = find_project(shop / "src")
    assert (project.root, project.source) == (str(shop), source)
    assert f"Also found: ../../{named}." in run("show", "--project", shop).stderr
    assert find_scope(shop).root == str(tmp_path)
    assert find_project(tmp_path / "apps").source == named


def test_a_note_stays_on_the_card_of_its_own_member(tmp_path, run):
    member = {".specify/a": "", "specs/001-kiln/tasks.md": OPEN}
    folders = [tmp_path, write(tmp_path / "shop", member), write(tmp_path / "till", member)]
    commit(write(tmp_path, {".planning/ROADMAP.md": GSD}))
    for folder in folders:
        run("add", f"For {folder.name}", "--phase", "1", "--project", folder)
    for folder in folders:
        result = run("why", "1", "--project", folder)
        assert [other for other in folders if f"For {other.name}" in result.stdout] == [folder]
        assert "lost" not in result.stderr


def test_a_tools_settings_in_the_home_folder_make_no_project(home, run):
    write(home, {".specify/catalogs.yml": ""})
    assert "No roadmap in" in run("show", "--project", home).stderr


@pytest.mark.parametrize(
    ("current", "found"), [("docs/work/002-kiln", ["docs/work"]), ("../work/002-kiln", []), (3, [])]
)
def test_features_that_spec_kit_was_pointed_to_are_found(tmp_path, current, found):
    write(tmp_path, {"work/002-kiln/tasks.md": OPEN})
    files = {".specify/feature.json": json.dumps({"feature_directory": current}), "docs/work/002-kiln/tasks.md": OPEN}
    root = write(tmp_path / "shop", {".git/HEAD": "", **files})
    assert [find_project(root).source] == (found or ["specs"])
    assert find_project(write(root, {"specs/001-glaze/tasks.md": DONE})).others() == []
    assert find_project(write(root, {"docs/work/003-shop/tasks.md": OPEN})).others() == found


@pytest.fixture
def custom(tmp_path):
    """A change whose schema tracks a finished list, beside an open one."""
    files = {"config.yaml": "schema: own\n", "schemas/own/schema.yaml": schema("a.md")}
    write(tmp_path / "openspec", {**files, "changes/kiln/a.md": DONE, "changes/kiln/b.md": OPEN})
    commit(tmp_path)
    return tmp_path


def test_a_schema_is_read_from_a_past_commit_and_is_in_the_caches_key(custom, run, monkeypatch):
    def column(*at):
        return json.loads(run("board", "--json", "--project", custom, *at).stdout)["phases"][0]["column"]

    monkeypatch.setattr("flowboard.files.disk.DiskFiles.settled", lambda files: True)
    assert column() == "done"
    commit(write(custom, {"openspec/schemas/own/schema.yaml": schema("b.md") + "\n"}))
    assert [column(), column("--at", "HEAD~"), column("--at", "2099-01-01")] == ["todo", "done", "todo"]
    assert api.read_board(custom).roadmap == "openspec/changes"


def test_a_schema_is_watched(custom):
    watcher = Watcher(str(custom))
    limit = threading.Timer(30, watcher.stop)
    limit.start()
    updates = []
    rounds = keep_current(watcher, [updates.append])
    next(rounds)
    threading.Timer(1.5, write, (custom, {"openspec/schemas/own/schema.yaml": schema("b.md")})).start()
    changed = next(updates[-1] for _ in rounds if updates[-1].changes)
    rounds.close()
    limit.cancel()
    assert changed.board.phases[0].column == "todo"


def test_check_tells_once_of_a_line_that_is_not_counted(tmp_path, run):
    write(tmp_path, {"specs/001-kiln/tasks.md": DONE + "- [WIP] 2. Fit\n"})
    assert run("check", "--project", tmp_path).stdout.count("tasks.md:2") == 1
    assert "Every feature is done" not in run("next", "--project", tmp_path).stdout


def test_a_first_card_still_starts_a_roadmap_where_a_tool_has_no_feature(tmp_path, run):
    write(tmp_path, {".git/HEAD": "", **SET_UP["specs"]})
    assert run("card", "add", "Clay", "--project", tmp_path).exit_code == 0
    assert [(card.title, card.file) for card in api.read_board(tmp_path).phases] == [("Clay", "ROADMAP.md")]


@pytest.mark.parametrize(
    "pin", ["pin:20260101-120000-user-auth:+:13b828:2", "pin:20260101-120000-user-auth::13b13b:20"]
)
def test_a_pin_on_a_title_that_had_its_stamp_still_holds(tmp_path, pin):
    write(tmp_path, {f"specs/{name}/tasks.md": OPEN for name in ("20260101-120000-user-auth", "20260202-090000-kiln")})
    (read,) = pins_in([pin]).values()
    assert [card.title for card in pinned_cards(api.read_board(tmp_path), read)] == ["User auth"]


LONG_LINE = "Fire the first load of pots in the new kiln behind the old shed, with the door"


@pytest.mark.parametrize(
    ("files", "pin", "title"),
    [
        (
            {"ROADMAP.md": f"## Next\n\n- {LONG_LINE}\n> shut and a cone on every shelf\n\n## Done\n\n- Shed\n"},
            "pin:fire-first::62f055:fire-the-first-lo",
            LONG_LINE,
        ),
        (
            {"specs/kiln/spec.md": "# Feature Specification: [FEATURE NAME]\n", "specs/kiln/tasks.md": OPEN},
            "pin:kiln::2da2da:feature-name",
            "Kiln",
        ),
    ],
)
def test_so_does_one_on_a_title_that_had_a_quotation_or_was_a_placeholder(tmp_path, files, pin, title):
    (read,) = pins_in([pin]).values()
    assert [card.title for card in pinned_cards(api.read_board(write(tmp_path, files)), read)] == [title]


@pytest.mark.parametrize("folder", [".specify/specs", ".specify/features"])
@pytest.mark.parametrize("start", [".", ".specify"])
def test_features_inside_spec_kits_own_folder_are_found(tmp_path, folder, start):
    write(tmp_path, {".git/HEAD": "", f"{folder}/001-kiln/tasks.md": OPEN})
    project = find_project(tmp_path / start)
    assert (project.root, project.source) == (str(tmp_path), folder)
