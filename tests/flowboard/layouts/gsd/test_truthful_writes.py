"""A write says only what the files prove, and what it tells the user holds."""

import json
import os
import threading

import pytest

from stickies.api import MoveRefused, StickiesError, move_phase, read_board
from stickies.cli import board_options
from tests.support.boards import folder, header

RUN = folder("01-hull", "01-01-PLAN", "01-01-SUMMARY")
PASSED = RUN | {"phases/01-hull/01-VERIFICATION.md": header(status="passed")}


def table(row, box=" "):
    return f"- [{box}] Phase 1: Hull\n\n| Phase | Plans | Status |\n|---|---|---|\n| 1. Hull | {row} |\n"


@pytest.fixture
def fixed(make_project, run):
    def fix(roadmap, files=None):
        project = make_project(roadmap, files)
        run("check", "--fix", "--project", project)
        return (project / ".planning/ROADMAP.md").read_text(encoding="utf-8")

    return fix


@pytest.mark.parametrize("files", [PASSED, RUN | {"config.json": '{"workflow": {"verifier": false}}'}])
@pytest.mark.parametrize("count", ["0/1", "0/?", "0/TBD"])
def test_a_proven_phase_is_ticked_and_its_count_filled_in(fixed, files, count):
    assert fixed(table(f"{count} | Not started"), files) == table("1/1 | Complete", "x")


@pytest.mark.parametrize(
    ("roadmap", "files"),
    [
        (table("1/1 | Not started"), RUN),
        (table("1/1 | 等待现场测试"), PASSED),
        (table("1/1 | On hold"), PASSED),
        (table("1/1 | Complete"), RUN | {"milestones/v1-phases/00-keel/00-VERIFICATION.md": header(status="passed")}),
        (table("1/1 | Not started"), PASSED | {"phases/01-hull/01-UAT.md": "### 1. Launch\nresult: hmm\n"}),
        (table("1/1 | Complete (pending UAT)"), RUN),
        (table("- | 🟢 On schedule"), {}),
        (
            table("2/2 | Not started"),
            RUN
            | folder("01-hull", "01-02-PLAN", "01-02-SUMMARY")
            | {"phases/01-hull/01-01-VERIFICATION.md": header(status="passed")},
        ),
        (table("1/1 | Pending the harbour master"), PASSED),
        (table("0/? | Not started", "x"), {}),
        (table("0/0 | Not started", "x"), {}),
        (table("1/1 | Complete"), RUN | {"phases/01-hull/01-VERIFICATION.md": header(status="gaps_found")}),
        (table("0/1 | Not started"), PASSED | {"phases/01-hull/01-01-SUMMARY.md": header(status="so-so")}),
        (table("1/1 | Not started"), {name.replace("hull", "login"): text for name, text in PASSED.items()}),
        (table("1/2 | Complete", "x"), PASSED | {"phases/01-hull/01-02-PLAN.md": header(status="superseded")}),
    ],
)
def test_what_is_not_proven_is_left_as_it_is(fixed, roadmap, files):
    assert fixed(roadmap, files) == roadmap


@pytest.mark.parametrize(("files", "count"), [({}, "-"), (PASSED, "1/1")])
def test_a_move_to_done_leaves_no_open_count_in_the_row(make_project, files, count):
    project = make_project(table("0/? | In progress"), files)
    move_phase(project, "1", "done")
    assert (project / ".planning/ROADMAP.md").read_text() == table(f"{count} | Complete", "x")


def test_a_roadmap_in_a_merge_conflict_is_never_written(make_project, run):
    roadmap = table("1/1 | Not started") + "<<<<<<< ours\nOne\n=======\nTwo\n>>>>>>> theirs\n"
    project = make_project(roadmap, PASSED)
    for command in (["check", "--fix"], ["move", "1", "doing"]):
        result = run(*command, "--project", project)
        assert (result.exit_code, "ROADMAP.md:6 is in a merge conflict" in result.stderr) == (1, True)
    assert (project / ".planning/ROADMAP.md").read_text() == roadmap


def test_a_roadmap_that_gsd_is_writing_is_read_only_once_it_is_whole(make_project):
    planning = make_project("", {".lock": json.dumps({"pid": os.getpid()})}) / ".planning"

    def finish():
        (planning / "ROADMAP.md").write_text("### Phase 1: Hull\n")
        (planning / ".lock").unlink()

    threading.Timer(0.2, finish).start()
    assert move_phase(planning.parent, "1", "doing").operation == 1


def test_a_move_that_was_written_succeeds_whatever_happens_next(make_project, run, monkeypatch):
    def vanish(*args):
        raise StickiesError("The roadmap is gone.")

    monkeypatch.setattr(board_options, "open_view", vanish)
    result = run("move", "1", "done", "--project", make_project("- [ ] Phase 1: Hull\n"))
    assert (result.exit_code, "was written" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("row", "files", "column", "said"),
    [
        ("1/1 | In progress", PASSED, "done", None),
        ("1/1 | In progress", RUN, "done", "unverified: it has no VERIFICATION.md. Run /gsd-execute-phase 1."),
        ("1/1 | Complete", PASSED, "doing", "complete: its verification passed. Run /gsd-plan-phase 1 --force"),
        ("- | Not started", {}, "doing", "not started: no plan of it has been run. Run /gsd-discuss-phase 1."),
        ("- | Not started", {}, "done", "unfinished: no plan of it has a summary. Run /gsd-discuss-phase 1."),
        ("- | In progress", {}, "todo", None),
    ],
)
def test_a_move_says_where_gsd_will_not_agree(make_project, row, files, column, said):
    warnings = move_phase(make_project(table(row), files), "1", column).warnings
    assert [said in warning for warning in warnings] == ([True] if said else [])


ROWS = "### Phase 1: Hull\nPlans:\n- [x] 01-01: Keel\n- [ ] 01-02: Ribs\n"
SECOND = "phases/01-hull/01-02-"


@pytest.mark.parametrize(
    ("files", "advice", "followed"),
    [
        ({}, "strike out the row", {"ROADMAP.md": ROWS.replace("01-02: Ribs", "~~01-02: Ribs~~")}),
        ({f"{SECOND}PLAN.md": ""}, "`status: superseded`", {f"{SECOND}PLAN.md": header(status="superseded")}),
        (
            {f"{SECOND}SUMMARY.md": header(status="partial")},
            "`status: complete`",
            {f"{SECOND}SUMMARY.md": header(status="complete")},
        ),
    ],
)
def test_the_advice_of_a_refusal_works(make_project, files, advice, followed):
    project = make_project(ROWS, files)
    with pytest.raises(MoveRefused, match=advice) as refusal:
        move_phase(project, "1", "done")
    assert ("superseded" in str(refusal.value)) == ("superseded" in advice)
    make_project(ROWS, followed)
    move_phase(project, "1", "done")
    assert read_board(project).phase("1").column == "done"


def test_an_undo_refuses_where_the_change_is_absent_and_an_earlier_one_can_still_be_undone(make_project, run):
    original = "- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast\n"
    roadmap = make_project(original) / ".planning/ROADMAP.md"
    move_phase(roadmap.parent, "1", "done")
    first = roadmap.read_bytes()
    move_phase(roadmap.parent, "2", "done")
    roadmap.write_bytes(first)
    result = run("undo", "2", "--project", roadmap.parent)
    assert (result.exit_code, "does not hold operation 2" in result.stderr) == (1, True)
    assert run("undo", "1", "--project", roadmap.parent).exit_code == 0
    assert roadmap.read_text() == original


def test_a_planning_link_is_followed_until_git_tracks_it(make_project, tmp_path, git):
    store, project = make_project("- [ ] Phase 1: Hull\n", name="store") / ".planning", tmp_path / "code"
    project.mkdir()
    git(project, "init")
    (project / ".planning").symlink_to(store)
    move_phase(project, "1", "done")
    assert (store / "ROADMAP.md").read_text() == "- [x] Phase 1: Hull\n"
    git(project, "add", ".planning")
    with pytest.raises(StickiesError, match="git rm --cached"):
        read_board(project)
