"""What `diff`, `history` and BOARD.md say where the files and git do not tell the same story."""

import json

import pytest

from renderers.wording.short_names import short_name

OPEN = "# Kiln\n\n## 🚧 v1.0 Pots\n\n- [ ] **Phase 1: Clay**\n"
SHIPPED = "# Kiln\n\n## Milestones\n\n- ✅ **v1.0 Pots** - Phases 1-1 (shipped 2026-03-05)\n"
NEXT = "\n## 🚧 v3.0 Shop\n\n- [ ] **Phase 1: Till**\n"


@pytest.mark.parametrize("words", [("--since", "2026-03-03"), ("HEAD~2",), ("HEAD~2", "HEAD")])
def test_diff_ends_at_the_last_plan_once_it_is_deleted(repo, run, words):
    repo.commit(2, OPEN)
    last = repo.commit(4, OPEN.replace("[ ]", "[x]"))
    repo.git("rm", "-r", "--quiet", ".planning")
    repo.commit(6)
    told = run("diff", *words).stdout
    assert "Finished 1 phase" in told
    assert f"to the last plan before it was deleted ({last[:7]})" in told


@pytest.fixture
def recorded_late(repo):
    repo.commit(2, OPEN)
    repo.write(OPEN.replace("[ ]", "[x]"), "milestones/v1.0-ROADMAP.md")
    repo.commit(20, SHIPPED + "- ✅ **v2.0 Lids** (shipped 2026-03-19)\n" + NEXT)


def test_history_gives_the_stated_date_and_says_what_it_cannot_count(recorded_late, run):
    told = run("history", "--all").stdout
    assert "2026-03-05" in next(line for line in told.splitlines() if line.startswith("v1.0 Pots"))
    assert "so the totals leave them out" in told
    assert "\n1 Clay" in told
    assert json.loads(run("history", "--format", "json").stdout)["milestones"][0]["shipped_on"] == "2026-03-05"


def test_an_update_says_what_was_only_recorded_in_its_period(recorded_late, run):
    told = run("diff", "--since", "2026-03-10").stdout
    assert "Shipped v1.0 Pots (2026-03-05, recorded in this period)\n  1 Clay" in told
    assert "Shipped v2.0 Lids (2026-03-19)\n  No planning file lists its phases" in told
    for flags in (("--format", "markdown"), ("--discord", "--dry-run")):
        assert "No planning file lists its phases" in run("diff", "--since", "2026-03-10", *flags).stdout


def test_the_newest_milestone_comes_first_whether_or_not_its_phases_are_listed(repo, run):
    listed = "\n## ✅ v1.0 Pots (shipped 2026-03-05)\n\n- [x] **Phase 1: Clay**\n"
    repo.write(SHIPPED + "- ✅ **v2.0 Lids** (shipped 2026-03-19)\n" + listed + NEXT.replace("Phase 1", "Phase 5"))
    board = run("board", "-o", "-").stdout
    assert board.index("1 archived milestone, up to v2.0 Lids") < board.index("<summary>v1.0 Pots")


@pytest.mark.parametrize(
    ("label", "under", "expected"),
    [
        ("unplaced/7 Batch", None, "7 Batch"),
        ("unplaced/3-EXPORT Export", None, "3 Export"),
        ("v1.0/2-01+ Sync", "v1.0", "2-01 Sync"),
        ("v1.0/1 Clay", None, "v1.0/1 Clay"),
        ("4 Read/2 write", None, "4 Read/2 write"),
    ],
)
def test_a_name_keeps_its_milestone_only_where_no_heading_gives_it(label, under, expected):
    assert short_name(label, under) == expected


@pytest.mark.parametrize(
    ("stated", "finished"), [("03-05", "by 2026-03-05"), ("03-19", "2026-03-20"), ("01-05", "2026-03-20")]
)
def test_work_that_was_committed_late_finished_by_the_day_that_it_shipped(repo, run, stated, finished):
    repo.commit(2, OPEN)
    repo.commit(20, f"# Kiln\n\n## ✅ v1.0 Pots (shipped 2026-{stated})\n\n- [x] **Phase 1: Clay**\n")
    row = next(line for line in run("history").stdout.splitlines() if line.startswith("1 Clay"))
    assert row.endswith(f"  {finished}")


def test_an_end_between_two_plans_with_no_archive_stands_for_the_earlier(repo, run):
    repo.commit(2, OPEN.replace("[ ]", "[x]"))
    repo.git("rm", "-r", "--quiet", ".planning")
    repo.commit(4)
    repo.commit(6, SHIPPED + NEXT)
    told = run("diff", "HEAD~1").stdout
    assert "From the last plan before it was deleted" in told
    assert "1 Till" in told
