import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowboard.edit.operations import Move, Repair
from flowboard.errors import MoveRefused
from flowboard.model import COLUMNS
from stickies.api import read_board
from stickies.services import editing
from stickies.services.project.project import find_project
from tests.support.boards import bytes_after, files_of, folder
from tests.support.strategies import projects, saved

TABLE = "| Phase | Completed | Status |\n|-|-|-|\n"


def after(roadmap, column, files=None, phase="1"):
    data = bytes_after("gsd", files_of(roadmap, files), Move(phase, column))
    return data if isinstance(roadmap, bytes) else data.decode()


@pytest.mark.parametrize(
    ("before", "column", "expected"),
    [
        ("- [ ] Phase 1: A", "done", "- [x] Phase 1: A"),
        ("- [ ] Phase 1: A  \n", "doing", "- [ ] Phase 1: A (in progress)  \n"),
        ("- [ ] Phase 1: A (in progress)", "todo", "- [ ] Phase 1: A"),
        ("- [ ] Phase 1: A (in progress)", "done", "- [x] Phase 1: A"),
        ("- [x] Phase 1: A (completed 2026-01-02)", "doing", "- [ ] Phase 1: A (in progress)"),
        ("- ✅ Phase 1: A", "todo", "- 📋 Phase 1: A"),
        ("## Phase 1: A ✓ Complete (2026-01-02)", "doing", "## Phase 1: A 🚧 In progress"),
        ("## Phase 1: A (IN PROGRESS)", "done", "## Phase 1: A (COMPLETE)"),
        ("## Phase 1: A", "doing", "## Phase 1: A\n**Status:** In progress"),
        ("## Phase 1: A\n\n**Goal**: B\n", "done", "## Phase 1: A\n\n**Status**: Complete\n**Goal**: B\n"),
        ("## Phase 1: A\n**Status**: `pending` (keys)", "done", "## Phase 1: A\n**Status**: `complete` (keys)"),
        ("## Phase 1: A\n**Status:** Ask the club", "doing", "## Phase 1: A\n**Status:** In progress — Ask the club"),
        (
            "## Phase 1: A\n**Status:** Blocked on keys",
            "doing",
            "## Phase 1: A\n**Status:** In progress — Blocked on keys",
        ),
        (TABLE + "| 1. A |  | Not started  |", "done", TABLE + "| 1. A | 2026-03-04 | Complete  |"),
        (TABLE + "|1. A|2026-01-02|✅ Done, mostly|", "todo", TABLE + "|1. A|-|📋 Not started, mostly|"),
        ("- [x] Phase 1: A", "done", "- [x] Phase 1: A"),
        (
            "<details><summary><b>Phase 1: A</b> ✅</summary>",
            "doing",
            "<details><summary><b>Phase 1: A</b> 🚧</summary>",
        ),
        ("## Phase 1: A\n**Status:** Ready for Ana", "done", "## Phase 1: A\n**Status:** Complete — Ready for Ana"),
        ("## Phase 1: A\n**Status:** Not started yet", "done", "## Phase 1: A\n**Status:** Complete"),
        ("## Phase 1: A\n**Status:**\n\n**Goal:** B", "done", "## Phase 1: A\n**Status:** Complete\n\n**Goal:** B"),
        ("- [ ] Phase 1: A (blocked on keys)", "done", "- [x] Phase 1: A (Complete — blocked on keys)"),
        (
            "- [x] **Phase 1: A** - draft - in progress - done",
            "todo",
            "- [ ] **Phase 1: A** - draft - in progress - done",
        ),
        ("- [x] **Phase 1: A** - Done: a list", "todo", "- [ ] **Phase 1: A** - Done: a list"),
        ("- [x] Phase 1: A - b. ✅ COMPLETE: 9 tests", "doing", "- [ ] Phase 1: A - b. 🚧 IN PROGRESS: 9 tests"),
    ],
)
def test_a_move_rewrites_the_marks_and_nothing_else(before, column, expected):
    assert after(before, column) == expected


def test_every_mark_follows():
    roadmap = f"- [ ] Phase 1: A\n### Phase 1: A 🚧\n**Status:** WIP — nearly\n## Progress\n{TABLE}| 1 | - | Planned |"
    assert after(roadmap, "done") == (
        f"- [x] Phase 1: A\n### Phase 1: A ✅\n**Status:** Complete — nearly\n## Progress\n{TABLE}"
        "| 1 | 2026-03-04 | Complete |"
    )


@pytest.mark.parametrize("remark", ["— café".encode("cp1252"), "— café ".encode() + b"\x92"])
def test_bytes_that_are_not_utf8_stay(remark):
    before = b"## Phase 1: A\r\n**Status:** Planned " + remark + b"\n"
    assert after(before, "doing") == before.replace(b"Planned", b"In progress")


SHIPPED = "## v1.0 (shipped)\n- [x] Phase 1: Old\n"


@pytest.mark.parametrize(
    ("roadmap", "files", "column", "said"),
    [
        ("- [ ] Phase 1: A", folder("01-a", "01-01-PLAN"), "done", r"01-01-PLAN.md:1: Plan 01-01 is open\nFinish"),
        ("### Phase 1: A\n**Plans:** 1/3 plans", {}, "done", "counts 1 of 3"),
        ("- [x] Phase 1: A", folder("01-a", "PLAN", "SUMMARY"), "todo", "has a summary"),
        ("### Phase 1: A\n- [x] 01-01: X", {}, "todo", "is ticked"),
        (SHIPPED, {}, "doing", "shipped with v1.0"),
        ("### Phase 1: Login\n### Phase 1: Maps", {}, "doing", "Renumber"),
        ("## 🚧 v1.0\n### Phase 1: Login\n## v2.0\n### Phase 1: Maps", {}, "doing", "Renumber"),
        ("| Phase | Name |\n|-|-|\n| 1 | A |", {}, "doing", "nowhere to write"),
    ],
)
def test_refusals_give_the_evidence_and_the_way_out(roadmap, files, column, said):
    with pytest.raises(MoveRefused, match=said):
        after(roadmap, column, files)


def test_a_reused_number_means_the_current_phase():
    assert after(SHIPPED + "## v2.0\n- [ ] Phase 1: New", "done") == SHIPPED + "## v2.0\n- [x] Phase 1: New"


def on_disk(root, roadmap, files):
    for name, data in {"ROADMAP.md": roadmap, **dict.fromkeys(files, b"")}.items():
        (path := Path(root, ".planning", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return Path(root, ".planning", "ROADMAP.md")


def fix(root):
    return editing.apply(find_project(root), Repair()).written


@settings(max_examples=250)
@given(projects(), st.sampled_from("123"), st.sampled_from(COLUMNS), st.data())
def test_a_move_refuses_and_leaves_the_bytes_or_holds_and_undoes_exactly(project, phase, column, data):
    original = data.draw(saved(project[0]))
    with tempfile.TemporaryDirectory() as root:
        roadmap, before = on_disk(root, original, project[1]), read_board(root)
        try:
            written = editing.apply(find_project(root), Move(phase, column)).written
        except MoveRefused:
            assert roadmap.read_bytes() == original
            return
        now = read_board(root)
        assert {p.id: p.column for p in now.phases} == {p.id: p.column for p in before.phases} | {phase: column}
        assert [(p.title, p.plans) for p in now.phases] == [(p.title, p.plans) for p in before.phases]
        if written.operation:
            editing.undo(find_project(root))
        assert roadmap.read_bytes() == original


@settings(max_examples=150)
@given(projects())
def test_fix_keeps_every_column_and_a_second_run_changes_nothing(project):
    with tempfile.TemporaryDirectory() as root:
        on_disk(root, project[0].encode(), project[1])
        before = read_board(root)
        fix(root)
        assert [p.column for p in read_board(root).phases] == [p.column for p in before.phases]
        assert not any(problem.fixable for problem in read_board(root).problems)
        assert fix(root).lines == ()


def test_fix_repairs_stale_marks_as_one_operation_and_leaves_contradictions(make_project, run):
    stale = (
        "- [ ] Phase 1: A\n- [x] Phase 2: B\n### Phase 1: A\n- [ ] 01-01: X\n### Phase 2: B\n- [ ] 02-01: Y\n"
        "## Progress\n| Phase | Plans | Status |\n|-|-|-|\n| 1 | 0/1 | Not started |\n| 2 | 0/1 | Not started |\n"
    )
    passed = {"phases/01-a/01-VERIFICATION.md": "---\nstatus: passed\n---\n"}
    project = make_project(stale, folder("01-a", "01-01-PLAN", "01-01-SUMMARY") | passed)
    roadmap = project / ".planning" / "ROADMAP.md"
    assert "dry run" in run("check", "--fix", "--dry-run", "--project", project).stdout
    assert roadmap.read_text() == stale and not (project / ".flow").exists()
    report = json.loads(run("check", "--fix", "--json", "--project", project).stdout)
    assert [line["after"] for line in report["fixed"]] == [
        "- [x] Phase 1: A",
        "- [x] 01-01: X",
        "| 1 | 1/1 | Complete |",
    ]
    assert {problem["phase"] for problem in report["problems"]} == {"2"}
    run("undo", "--project", project)
    assert roadmap.read_text() == stale


@pytest.mark.parametrize("rest", [" - shows outages (planned)", "\n### Phase 1: A\n**Status:** Not reviewed by legal"])
def test_fix_leaves_descriptions_and_caveats_alone(rest, make_project):
    assert fix(make_project(f"- [x] **Phase 1: A**{rest}")).lines == ()


def test_move_prints_the_lines_and_says_when_gsd_will_disagree(sample, run):
    result = run("move", "phase-05", "Done", "--project", sample)
    assert "+ - [x] **Phase 5: Sync engine**" in result.stdout
    assert "unverified" in result.stderr
