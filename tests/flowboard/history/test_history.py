"""Commits added up into dates, weeks and points."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.errors import StickiesError
from flowboard.git.repository import Commit
from flowboard.history.timeline import Ledger
from flowboard.layouts.gsd.roadmap import parser as parsing
from stickies.services.history.past import history
from tests.support.roadmaps import board, phase, roadmap, second_milestone, two


def totals(found):
    return [(point.plans_done, point.plans_total) for point in found.points]


def test_the_text_tells_the_story(story, run):
    assert run("history").stdout == (
        "Kiln\n"
        "1 of 2 phases and 3 of 5 plans done · 4 commits, 2026-03-02 to 2026-03-17\n\n"
        "Phase    Plans  Started     Finished    Took\n"
        "1 Clay   2/2    2026-03-03  2026-03-10  7 days\n"
        "2 Glaze  1/3    2026-03-17  Doing\n\n"
        "Plans finished per week\n"
        "2026-03-02    1 █\n"
        "2026-03-09    1 █\n"
        "2026-03-16    1 █\n"
    )


def test_the_json(story, run):
    record = json.loads(run("history", "--format", "json").stdout)
    assert list(record) == [
        "schema",
        "title",
        "shallow",
        "phases",
        "milestones",
        "weeks",
        "points",
        "gaps",
        "remembered",
        "may_have_more_work",
    ]
    assert record["phases"][1] == {
        "id": "2",
        "title": "Glaze",
        "milestone": None,
        "column": "doing",
        "archived": False,
        "started": {"when": "2026-03-17T12:00:00+00:00", "exact": True},
        "finished": None,
        "plans_done": 1,
        "plans_total": 3,
    }
    assert record["points"][-1] == {
        "commit": story.git("rev-parse", "HEAD"),
        "when": "2026-03-17T12:00:00+00:00",
        "plans_done": 3,
        "plans_total": 5,
        "phases_done": 1,
        "phases_total": 2,
        "shares_done": 1.3333,
    }


@pytest.mark.parametrize(
    ("listed", "number"),
    [
        ("", 3),
        ("", 1),
        ("- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n", 3),
        ("- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n", 1),
        ("- [x] Phase 1: Clay (2/2 plans)\n- [x] Phase 2: Glaze (3/3 plans)\n", 3),
    ],
)
def test_archiving_is_not_lost_work(story, listed, number):
    story.commit(18, two(2, 3))
    story.commit(20, second_milestone(phase(number, "Till", 0, 2), listed=listed))
    story.commit(24, second_milestone(phase(number, "Till", 1, 2), listed=listed))
    found = history(story.project)
    assert totals(found)[-3:] == [(5, 5), (5, 7), (6, 7)]
    assert [(p.title, p.finished and p.finished.when.day) for p in found.phases] == [
        ("Clay", 10),
        ("Glaze", 18),
        ("Till", None),
    ]
    assert [(milestone.id, milestone.seen.when.day) for milestone in found.milestones] == [("v1.0", 20)]
    assert [week.plans for week in found.weeks] == [1, 1, 3, 1]


def test_a_reverted_archive_counts_nothing_twice(story):
    story.commit(18, two(2, 3))
    story.commit(19, second_milestone(phase(3, "Till", 0, 2)))
    story.commit(20, two(2, 3))
    found = history(story.project)
    assert totals(found)[-1] == (5, 5)
    assert sum(week.plans for week in found.weeks) == 5


def test_removing_an_open_phase_shrinks_the_scope(story):
    story.commit(18, roadmap(phase(1, "Clay", 2, 2)))
    assert totals(history(story.project))[-1] == (2, 2)


def test_work_in_the_first_commit_has_no_week_and_no_exact_date(repo, run):
    repo.commit(2, two(2, 1))
    assert history(repo.project).weeks == ((date(2026, 3, 2), 0, 0),)
    assert "by 2026-03-02" in run("history").stdout


def test_unreadable_commits_are_a_gap(story, run):
    broken = story.commit(18, "# Nothing\n")
    (story.root / ".planning/ROADMAP.md").unlink()
    story.commit(19)
    story.commit(21, two(2, 3))
    story.commit(22, b"\xff\xfe\x00")
    found = history(story.project)
    assert [point.when.day for point in found.points] == [2, 3, 10, 17, 21]
    assert [(gap.when.day, gap.until and gap.until.day, gap.commits) for gap in found.gaps] == [
        (18, 21, 2),
        (22, None, 1),
    ]
    assert not found.phases[1].finished.exact
    assert f"2 commits from {broken[:7]}: .planning/ROADMAP.md names no phase" in run("history").stdout


def test_the_time_before_the_first_roadmap_is_no_gap(repo):
    repo.write("{}", "config.json")
    repo.commit(1)
    with pytest.raises(StickiesError, match="in any commit"):
        history(repo.project)
    repo.commit(2, two(0, 0))
    assert history(repo.project).gaps == ()


def test_no_readable_roadmap_at_all(repo):
    repo.commit(1, "# Nothing\n")
    with pytest.raises(StickiesError, match=r"No commit has a readable roadmap.*names no phase"):
        history(repo.project)


def test_a_branch_counts_on_the_day_of_its_merge(make_repo):
    repo = make_repo("apps/kiln")
    repo.commit(2, two(0, 0))
    repo.git("switch", "-c", "side")
    repo.commit(3, two(0, 1))
    repo.commit(5, two(0, 2))
    repo.git("switch", "main")
    repo.commit(4, two(1, 0))
    (repo.top / "code.py").write_text("")
    repo.commit(6)
    repo.git("merge", "--no-edit", "side", day=9)
    assert [(point.when.day, point.plans_done) for point in history(repo.project).points] == [(2, 0), (4, 1), (9, 3)]


@pytest.mark.parametrize("wrong", ["1999-01-01T00:00:00+00:00", "2090-01-01T00:00:00+00:00"])
def test_a_wrong_clock_moves_no_other_commit(story, wrong):
    story.commit(wrong, two(2, 2))
    story.commit(20, two(2, 3))
    assert [point.when.day for point in history(story.project).points] == [2, 3, 10, 17, 17, 20]


def test_a_wrong_clock_on_the_first_commit_moves_no_other(repo):
    for when, done in (("2090-01-01T00:00:00+00:00", 0), (2, 1), (9, 2)):
        repo.commit(when, two(done, 0))
    assert [point.when.day for point in history(repo.project).points] == [2, 2, 9]


def test_plans_finished_in_the_commit_that_archives_them_are_counted(repo):
    repo.commit(2, "## 🚧 v1.0 First\n### Phase 1: Maps\n- [ ] 01-01: Tiles\n- [ ] 01-02: Pins\n")
    for name in ("01-01-PLAN", "01-01-SUMMARY", "01-02-PLAN", "01-02-SUMMARY"):
        repo.write("", f"milestones/v1.0-phases/01-maps/{name}.md")
    repo.commit(3, "- ✅ v1.0 First - Phase 1 (shipped)\n")
    found = history(repo.project)
    assert ([point.plans_done for point in found.points], found.weeks[0].plans) == ([0, 2], 2)


def test_a_shallow_clone_is_marked_until_it_is_deepened(shallow, run):
    assert "This clone is shallow" in run("history").stdout
    subprocess.run(["git", "fetch", "--quiet", "--unshallow"], check=True)
    found = history(shallow)
    assert (found.shallow, len(found.points)) == (False, 4)


def test_only_new_commits_are_read_and_a_rewritten_past_is_read_again(story):
    def read():
        calls = []
        return totals(history(story.project, lambda *counts: calls.append(counts)))[-1], calls

    assert read() == ((3, 5), [(1, 4), (2, 4), (3, 4), (4, 4)])
    assert read() == ((3, 5), [])
    story.commit(18, two(2, 2))
    assert read() == ((4, 5), [(1, 1)])
    story.git("switch", "--detach", "start")
    assert read() == ((0, 5), [(1, 1)])
    assert len(history(story.project, end="half").points) == 3


def test_one_process_reads_the_objects_and_an_unchanged_roadmap_is_not_parsed_again(story, monkeypatch):
    for day in (18, 19, 20):
        story.write(f"day {day}", "STATE.md")
        story.commit(day, two(2, 1))
    started, parsed = [], []
    popen, parse = subprocess.Popen, parsing.parse_roadmap
    monkeypatch.setattr(subprocess, "Popen", lambda argv, **how: started.append(argv) or popen(argv, **how))
    monkeypatch.setattr(parsing, "parse_roadmap", lambda text, path: parsed.append(text) or parse(text, path))
    assert len(history(story.project).points) == 7
    assert (len(started), sum("cat-file" in argv for argv in started), len(parsed)) == (3, 1, 4)


def test_threads_agree(story):
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(history, [story.project] * 6))) == 1


def test_a_long_run_says_so_on_standard_error(story, run, monkeypatch):
    monkeypatch.setattr("stickies.cli.history.QUIET_SECONDS", 0)
    result = run("history", "--format", "json")
    assert (result.stderr, json.loads(result.stdout)["schema"]) == ("Reading 4 commits…\n", 1)


@pytest.mark.parametrize("name", ["out.svg", "out.json", "out.txt"])
def test_only_our_own_file_is_replaced(story, run, name):
    (story.root / name).write_text("mine")
    assert run("history", "-o", name).exit_code == 1
    assert (story.root / name).read_text() == "mine"
    assert run("history", "-o", name, "--force").stdout == f"Wrote {name}\n"
    story.commit(18, two(2, 2))
    assert run("history", "-o", name).stdout == f"Wrote {name}\n"


@given(st.lists(st.sampled_from(["work", "plan", "ship", "ship and list", "restart", "break"]), max_size=12))
def test_finished_work_is_counted_once_whatever_is_archived(steps):
    ledger, version, number, finished, open_phases, listed = Ledger(), 1, 1, 0, [[1, "Area 0", 0]], ""
    for index, step in enumerate(["begin", *steps], 1):
        unfinished = [entry for entry in open_phases if entry[2] < 2]
        if step == "work" and unfinished:
            unfinished[0][2] += 1
            finished += 1
        elif step.startswith(("ship", "restart")):
            for entry in unfinished:
                finished, entry[2] = finished + 2 - entry[2], 2
            ledger.add(board(_versioned(version, listed, open_phases)))
            listed = "".join(f"- [x] Phase {n}: {title}\n" for n, title, _ in open_phases) if "list" in step else ""
            version, number, open_phases = version + 1, 0 if step == "restart" else number, []
        if step == "plan" or not open_phases:
            number += 1
            open_phases.append([number, f"Area {index}", 0])
        ledger.add("unreadable" if step == "break" else board(_versioned(version, listed, open_phases)))
    found = ledger.history([Commit("c", "t", datetime(2026, 3, 2, tzinfo=UTC))] * ledger.steps, shallow=False)
    done = [point.plans_done for point in found.points]
    assert done == sorted(done)
    assert done[-1] == found.weeks[0].plans == finished


def _versioned(version, listed, phases):
    shipped = "".join(f"## ✅ v{old}.0 Old (Shipped 2026-03-01)\n\n" for old in range(1, version))
    sections = (phase(number, title, done, 2) for number, title, done in phases)
    return roadmap(shipped, listed, f"\n## 🚧 v{version}.0 New (In Progress)\n\n", *sections)
