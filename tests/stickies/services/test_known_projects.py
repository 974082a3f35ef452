"""Finding all projects, and opening each whatever state it is in."""

import os
import shutil

import pytest

from flowboard.errors import StickiesError
from stickies.services.notes.notebook import Notebook
from stickies.services.projects import registry
from stickies.services.projects.known import known_roots
from stickies.services.projects.opening import open_root
from tests.support.folders import write

ROADMAP = "# Kiln\n\n- [ ] Phase 1: Clay\n"


def test_projects_in_any_layout_are_found_in_and_just_below_a_folder(tmp_path):
    files = {
        "gsd/.planning/ROADMAP.md": ROADMAP,
        "plain/docs/ROADMAP.md": ROADMAP,
        "kiro/.kiro/specs/door/tasks.md": "- [ ] 1. Fit it\n",
        "none/README.md": "Hello\n",
        "deep/er/ROADMAP.md": ROADMAP,
        ".hidden/ROADMAP.md": ROADMAP,
    }
    write(tmp_path, files)
    assert known_roots([str(tmp_path)]) == [str(tmp_path / name) for name in ("gsd", "kiro", "plain")]
    assert known_roots([str(tmp_path / "plain")]) == [str(tmp_path / "plain")]
    with pytest.raises(StickiesError, match="There is no folder"):
        known_roots([str(tmp_path / "missing")])


def test_the_list_the_notes_and_this_folder_make_a_project_known(make_project, tmp_path, monkeypatch):
    here, noted = make_project(ROADMAP, name="here"), write(tmp_path / "noted", {"README.md": "Hello\n"})
    registry.register(str(tmp_path / "gone"))
    Notebook(noted).add("Order clay")
    monkeypatch.chdir(here / ".planning")
    assert known_roots() == [str(tmp_path / "gone"), str(here), str(noted)]


def test_a_full_list_drops_nothing_for_projects_that_were_only_found(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "MOST_PROJECTS", 2)
    first, second, third = (str(tmp_path / name) for name in "abc")
    registry.register(third)
    assert registry.remember([first, second]) == [second]
    assert registry.listed() == [third, first]


def test_a_broken_or_vanished_project_tells_its_trouble_and_keeps_its_notes(make_project):
    root = make_project("Nothing here yet.\n")
    Notebook(root).add("No clay", category="blocker")
    [broken] = open_root(str(root))
    shutil.rmtree(root)
    [gone] = open_root(str(root))
    assert "ROADMAP.md" in broken.trouble
    assert gone.trouble.startswith(f"The folder {root} is gone.")
    assert [need.why for need in broken.view.needs] == [need.why for need in gone.view.needs] == ["No clay"]


def test_a_plan_further_up_does_not_stand_in(make_project):
    inner = write(make_project(ROADMAP) / "inner", {"README.md": "Hello\n"})
    [opened] = open_root(str(inner))
    assert (opened.project, opened.trouble, opened.view.phases) == (None, None, ())


def test_every_workstream_is_opened_with_the_active_one_first(tmp_path):
    write(tmp_path, {f".planning/workstreams/{name}/ROADMAP.md": ROADMAP for name in ("api", "web")})
    os.utime(tmp_path / ".planning/workstreams/web/ROADMAP.md", (1, 1))
    assert [each.workstream for each in open_root(str(tmp_path))] == ["api", "web"]
    write(tmp_path, {".planning/active-workstream": "web\n"})
    assert [each.workstream for each in open_root(str(tmp_path))] == ["web", "api"]
