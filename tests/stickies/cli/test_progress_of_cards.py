"""What the past and the latest work say of a plain roadmap and of feature folders."""

import json
import re

import pytest

from tests.support.folders import commit, write


def roadmap(cards_done, tasks_done):
    def box(is_done):
        return "- [x]" if is_done else "- [ ]"

    cards = [f"{box(at < cards_done)} {title}\n" for at, title in enumerate(("Clay", "Glaze", "Shelves"))]
    tasks = [f"  {box(at < tasks_done)} {title}\n" for at, title in enumerate(("Hinge", "Latch"))]
    return "".join(["# Kiln\n\n", *cards, "- [ ] Door\n", *tasks])


@pytest.fixture
def kiln(repo):
    (repo.root / ".planning").rmdir()
    for day, counts in ((2, (1, 0)), (3, (2, 0)), (10, (2, 1)), (17, (3, 1))):
        write(repo.root, {"ROADMAP.md": roadmap(*counts)})
        repo.commit(day)
    return repo


def test_the_burn_up_follows_the_header_where_only_some_cards_have_tasks(kiln, run):
    points = json.loads(run("history", "--format", "json").stdout)["points"]
    assert [point["shares_done"] for point in points] == [1, 2, 2.5, 3.5]
    assert json.loads(run("board", "--json").stdout)["progress"]["percent"] == int(100 * 3.5 / 4)
    chart = run("history", "--format", "svg", "-o", "-").stdout
    assert (">3 done<" in chart, ">4 cards<" in chart) == (True, True)
    assert re.findall(r"V([\d.]+)", re.search(r'class="done" d="([^"]+)"', chart)[1]) == ["160.0", "135.0", "85.0"]


def test_the_pace_counts_cards_too(kiln, run):
    weeks = json.loads(run("history", "--format", "json").stdout)["weeks"]
    assert [(week["phases"], week["plans"]) for week in weeks] == [(1, 0), (0, 1), (1, 0)]
    assert "Cards finished per week\n2026-03-02    1" in run("history").stdout


def test_a_finished_card_without_tasks_stays_counted_once_it_is_deleted(kiln, run):
    write(kiln.root, {"ROADMAP.md": roadmap(3, 1).replace("- [x] Clay\n", "")})
    kiln.commit(18)
    assert "3 of 4 cards" in run("history").stdout


def test_a_card_in_doing_is_no_evidence_that_you_were_on_it(kiln, run):
    answer = run("next").stdout
    assert "In progress: Door, with 1/2 tasks done." in answer
    assert "You were on" not in answer + run("board", "--html", "--owner", "-o", "-").stdout


def test_a_saved_feature_is(tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commit(write(tmp_path, {f"specs/00{n}-part/tasks.md": "- [x] T1 Cut\n- [ ] T2 Fit\n" for n in (1, 2, 3)}))
    assert "In progress: 1 Part" in run("next").stdout
    write(tmp_path, {"specs/002-part/tasks.md": "- [x] T1 Cut\n- [ ] T2 Fit it\n"})
    assert "You were on 2 Part" in run("next").stdout
