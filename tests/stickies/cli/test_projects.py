"""`stickies projects`."""

import json
import os
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest
from wcwidth import wcswidth

from stickies.services.notes.notebook import Notebook
from stickies.services.project import snoozes
from stickies.services.projects import overview as service
from stickies.services.projects import registry
from stickies.services.projects.opening import open_root
from stickies.services.projects.overview import overview
from tests.support.folders import commit, write

CHECKED = {
    "phases/01-clay/01-01-PLAN.md": "# Dig\n",
    "phases/01-clay/01-01-SUMMARY.md": "# Dug\n",
    "phases/01-clay/01-VERIFICATION.md": "---\nstatus: human_needed\n---\n",
}


def gsd(title):
    return f"# {title}\n\n- [ ] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"


def aged(root, days):
    for file in root.rglob("*.md"):
        os.utime(file, (time.time() - days * 86400 - 60,) * 2)
    return root


@pytest.fixture
def listed(run):
    def by_folder(*args):
        record = json.loads(run("projects", "--json", *args).stdout)
        return {os.path.basename(project["path"]): project for project in record["projects"]}

    return by_folder


def test_those_that_need_you_come_first_and_then_the_latest(make_project, tmp_path, run):
    aged(make_project(gsd("Harbour"), CHECKED, name="harbour"), 40)
    aged(make_project(gsd("Seed Swap"), name="seeds"), 1)
    aged(write(tmp_path / "kiln", {"ROADMAP.md": "# Kiln\n\n- [x] Lay the bricks\n- [ ] Fit the door\n"}), 3)
    assert run("projects", tmp_path).stdout.splitlines() == [
        "Harbour     50%  👀 1  5 weeks ago  /gsd-verify-work 1",
        "Seed Swap    0%        1 day ago    /gsd-discuss-phase 1",
        "Kiln        50%        3 days ago   Next: Fit the door",
    ]


def test_a_new_user_is_told_how_to_begin(run, tmp_path, listed):
    assert "stickies projects ~/code" in run("projects").stdout
    assert listed() == {}
    assert "There is no plan in" in run("projects", tmp_path).stderr
    missing = run("projects", tmp_path / "missing")
    assert missing.exit_code == 1 and "There is no folder" in missing.stderr


def test_a_folder_is_named_once_until_it_is_forgotten(make_project, tmp_path, run, listed):
    kiln, _ = make_project(gsd("Kiln"), name="kiln"), make_project(gsd("Shop"), name="shop")
    assert listed(tmp_path).keys() == listed().keys() == {"kiln", "shop"}
    shutil.rmtree(kiln)
    assert run("projects", "--forget", kiln).stdout == f"Forgot {kiln}.\n"
    assert listed().keys() == {"shop"}
    assert "The list has no project" in run("projects", "--forget", kiln).stderr
    run("projects", "--forget", tmp_path)
    assert listed() == {}


def test_a_broken_or_vanished_project_is_said_to_be_so_and_hides_no_other(make_project, tmp_path, run, listed):
    gone = make_project(gsd("Gone"), name="gone")
    make_project(gsd("Kiln"), name="kiln")
    make_project(bytes(range(256)) * 8, name="garbled")
    (make_project("", CHECKED, name="bare") / ".planning/ROADMAP.md").unlink()
    listed(tmp_path)
    shutil.rmtree(gone)
    found = listed()
    assert list(found)[-1] == "kiln" and found.pop("kiln")["error"] is None
    assert [(bool(it["error"]), it["needs_you"], it["percent"]) for it in found.values()] == [(True, 1, None)] * 3
    assert run("projects").stdout.count("Broken") == 3


@pytest.mark.parametrize("gone", [".planning", ".planning/ROADMAP.md"])
@pytest.mark.parametrize("beside", [{}, {"TODO.md": "Some thoughts.\n"}])
def test_a_plan_that_has_vanished_gives_no_all_clear(make_project, run, listed, gone, beside):
    root = write(make_project(gsd("Kiln")), beside)
    listed(root)
    (root / gone).rename(root.parent / "away")
    assert "ROADMAP.md is gone" in listed()["project"]["error"]
    assert "ROADMAP.md is gone" in run("inbox", "--all-projects").stdout
    assert "ROADMAP.md is gone" in run("diff", "--since", "7d", "--all-projects").stdout
    (root.parent / "away").rename(root / gone)
    assert listed()["project"]["error"] is None


def test_a_project_that_never_had_a_roadmap_is_not_broken(tmp_path, run, listed):
    registry.register(str(write(tmp_path / "shed", {"README.md": "A shed\n"})))
    new = write(tmp_path / "new", {".planning/PROJECT.md": "# New\n", ".planning/config.json": "{}"})
    assert [(it["error"], it["needs_you"]) for it in listed(new).values()] == [(None, 0)] * 2
    assert run("projects").stdout.count("No roadmap.") == 2
    write(new, {".planning/HANDOFF.json": "{}"})
    assert listed()["new"]["error"] == "There is no .planning/ROADMAP.md. Write one, or put it back."


def test_a_link_that_leads_nowhere_is_a_vanished_plan(tmp_path):
    (tmp_path / ".planning").symlink_to(tmp_path / "away")
    assert open_root(str(tmp_path))[0].trouble.startswith(".planning is gone.")


def test_a_roadmap_that_is_moved_away_and_back_keeps_its_age(make_project, monkeypatch, listed):
    root = make_project(gsd("Kiln"), CHECKED)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-03-02T12:00:00+00:00")
    commit(root)
    monkeypatch.setenv("GIT_OPTIONAL_LOCKS", "0")
    for old, new in ((".planning/ROADMAP.md", "away"), ("away", ".planning/ROADMAP.md")):
        (root / old).rename(root / new)
        time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
        found = listed(root)
    assert found["project"]["last_activity"] == "2020-03-02T12:00:00+00:00"


def test_each_workstream_goes_by_its_own_title_and_needs(tmp_path, run, listed):
    streams = tmp_path / "split/.planning/workstreams"
    aged(write(streams / "a", {"ROADMAP.md": gsd("Api"), **CHECKED}), 3)
    write(streams / "b", {"ROADMAP.md": gsd("Web")})
    commit(tmp_path / "split")
    assert listed(tmp_path)["split"]["workstreams"] == [{"name": "a", "needs_you": 1}]
    assert "\n  👀 1 in workstream a\n" in run("projects").stdout
    update = run("diff", "--since", "7d", "--all-projects").stdout
    assert "Api · workstream a" in update and "Web · workstream b" in update


def test_a_file_that_cannot_be_read_gives_no_all_clear(make_project, run, listed):
    root = make_project(gsd("Kiln"), {"HANDOFF.json": "{"})
    assert "HANDOFF.json" in listed(root)["project"]["warnings"][0]
    assert "  ?  " in run("projects").stdout


def test_a_note_for_every_project_is_shown_once_and_counted_for_none(make_project, tmp_path, run, listed):
    make_project(gsd("Kiln"), name="kiln")
    run("add", "No roof", "-c", "blocker", "-p", write(tmp_path / "shed", {"README.md": "A shed\n"}))
    run("add", "Renew the passport", "-c", "blocker", "-p", "global")
    assert [(name, it["needs_you"]) for name, it in listed(tmp_path).items()] == [("shed", 1), ("kiln", 0)]
    text = run("projects").stdout
    assert text.startswith("For every project\n  🚩 Renew the passport\n\nshed") and "🚩 No roof" in text


def test_every_workstream_counts_and_their_notes_count_once(tmp_path, run, listed):
    for name in ("api", "web"):
        write(tmp_path / "split/.planning/workstreams" / name, {"ROADMAP.md": gsd("Kiln"), **CHECKED})
    run("add", "No clay", "-c", "blocker", "-p", tmp_path / "split")
    assert listed()["split"]["needs_you"] == 3


def test_namesakes_are_told_apart_by_their_folders(make_project, run):
    roots = [make_project(gsd("Kiln"), name=name) for name in ("work/kiln", "play/kiln")]
    names = {line.partition("  ")[0] for line in run("projects", *roots).stdout.splitlines()}
    assert names == {f"Kiln ({os.path.join(name, 'kiln')})" for name in ("work", "play")}


@pytest.mark.parametrize("width", [20, 30, 45, 60, 80])
def test_it_fits_the_terminal_and_text_stays_text(make_project, tmp_path, run, width):
    make_project(gsd("陶芸の窯" * 12), CHECKED, name="wide")
    make_project(gsd("Bell \a\x1b[2J"), name="loud")
    make_project("", name="empty")
    text = run("projects", tmp_path, env={"COLUMNS": str(width)}).stdout
    assert all(0 <= wcswidth(line) <= width for line in text.splitlines())
    assert "陶芸" in text and "Bell" in text


def test_the_last_activity_is_the_last_commit_and_not_the_checkout(tmp_path, monkeypatch, listed):
    root = write(tmp_path / "kiln", {"ROADMAP.md": "# Kiln\n\n- [ ] Fit the door\n"})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-03-02T12:00:00+00:00")
    commit(root)
    assert listed(root)["kiln"]["last_activity"] == "2020-03-02T12:00:00+00:00"
    write(root, {"ROADMAP.md": "# Kiln\n\n- [x] Fit the door\n"})
    os.utime(root / "ROADMAP.md", (1_700_000_000,) * 2)
    assert listed()["kiln"]["last_activity"] == "2023-11-14T22:13:20+00:00"
    write(root, {"door.py": "pass\n"})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-03-02T12:00:00+00:00")
    commit(root)
    assert listed()["kiln"]["last_activity"] == "2024-03-02T12:00:00+00:00"


def test_the_cache_is_used_and_follows_files_notes_snoozes_and_the_clock(make_project, monkeypatch):
    root, now = str(make_project(gsd("Kiln"), CHECKED)), datetime.now(UTC)

    def needs(days=0):
        time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
        return overview([root], now + timedelta(days=days)).briefs[0].needs_you

    assert needs() == 1
    with monkeypatch.context() as patch:
        patch.delattr(service, "open_root")
        assert needs() == 1
    Notebook(root).add("Pay the rent", category="todo", due="3d")
    assert (needs(), needs(days=4), needs()) == (1, 2, 1)
    Notebook(root).add("No clay", category="blocker")
    assert needs() == 2
    items = [entry.item for entry in open_root(root)[0].view.inbox() if entry.note]
    snoozes.keep((root, item.id, item.state, int(time.time()) + 600) for item in items)
    assert needs() == 1
    os.unlink(f"{root}/.planning/phases/01-clay/01-VERIFICATION.md")
    assert needs() == 0


def test_a_next_card_without_tasks_keeps_its_version(tmp_path, run):
    write(
        tmp_path / "kiln", {"ROADMAP.md": "# Kiln\n\n## v1.0 Spring\nStatus: Done\n\n## v1.1 Autumn\nStatus: Planned\n"}
    )
    assert "Next: v1.1 Autumn" in run("projects", tmp_path).stdout
