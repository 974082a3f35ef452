"""Work is finished once, however it is reworded, renumbered or moved afterwards."""

import json
import shutil

import pytest

CARDS = "- [x] Offline maps\n- [ ] Dark mode\n- [x] Kiln\n"
TASKS = "## Maps\n- [x] 1.1 Draw the tiles\n- [ ] 1.2 Pins\n## Shop\n- [x] 2.1 Till\n- [ ] 2.2 Bags\n"


@pytest.fixture
def commit(repo):
    (repo.root / ".planning").rmdir()

    def make(day, files):
        for path, text in ({"ROADMAP.md": files} if isinstance(files, str) else files).items():
            if text is None:
                shutil.rmtree(repo.root / path)
            else:
                (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
                (repo.root / path).write_text(text)
        repo.commit(day)

    return make


def diff(run):
    return json.loads(run("diff", "HEAD~1", "--format", "json").stdout)


def history(run):
    return json.loads(run("history", "--format", "json").stdout)


def finished(run):
    """The tasks and cards that the last commit finished, by `diff` and by `history`."""
    totals, week = diff(run)["totals"], history(run)["weeks"][-1]
    assert (totals["plans"], totals["phases"]) == (week["plans"], week["phases"])
    return totals["plans"], totals["phases"]


@pytest.mark.parametrize(
    ("before", "after", "done"),
    [
        (CARDS, CARDS.replace("Offline maps", "Offline map support"), (0, 2)),
        (CARDS, CARDS.replace("Offline maps", "Charts without a signal"), (0, 2)),
        (CARDS, "- [ ] Dark mode\n- [x] Kiln\n- [x] Offline charts\n", (0, 2)),
        (TASKS, TASKS.replace("Draw the tiles", "Paint a background"), (2, 0)),
        (TASKS, TASKS.replace("- [x] 1.1", "- [ ] 1.1 Choose a source\n- [x] 1.3"), (2, 0)),
        (TASKS, TASKS.replace("- [x] 2.1 Till\n", "").replace("## Shop", "- [x] 1.3 Till\n## Shop"), (2, 0)),
        (TASKS, TASKS.replace("- [x] 2.1 Till\n", "") + "## Money\n- [x] Till\n", (2, 1)),
        (TASKS + "## Racks\n- [x] Weld\n", TASKS + "- [x] 2.3 Weld\n", (3, 0)),
        (CARDS, "## Outdoors\n- [x] Offline maps\n- [ ] Dark mode\n## Studio\n- [x] Kiln\n- [ ] Racks\n", (2, 0)),
    ],
)
def test_rearranged_work_is_not_finished_again(commit, run, before, after, done):
    commit(2, before)
    commit(17, after)
    last = history(run)["points"][-1]
    assert finished(run) == (0, 0)
    assert (last["plans_done"], last["phases_done"]) == done


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (CARDS, CARDS.replace("[ ] Dark mode", "[x] Dark mode for the editor"), (0, 1)),
        (CARDS, "- [x] Dark theme\n- [x] Kiln\n", (0, 1)),
        (CARDS, CARDS + "- [x] Racks\n", (0, 1)),
        (TASKS, TASKS.replace("[ ] 2.2 Bags", "[x] 2.2 Paper bags\n- [ ] 2.3 Boxes"), (1, 0)),
        ("## v1.0\n- [x] Till\n## v3.0\n- [ ] Bags\n", "## v2.0\n- [x] Maps\n## v3.0\n- [ ] Bags\n", (1, 1)),
    ],
)
def test_new_work_is_still_finished(commit, run, before, after, expected):
    commit(2, before)
    commit(17, after)
    assert finished(run) == expected


def test_a_task_that_takes_the_number_of_a_finished_one_is_named_when_it_is_finished(commit, run):
    commit(2, {"specs/001-shop/tasks.md": "- [x] T001 Till\n- [ ] T002 Bags\n- [ ] T003 Boxes\n"})
    commit(3, {"specs/001-shop/tasks.md": "- [x] T001 Bags\n- [x] T002 Till\n- [ ] T003 Boxes\n"})
    assert [task["title"] for change in diff(run)["changes"] for task in change["plans"]] == ["Bags"]


def test_a_guess_is_not_told_as_a_fact(commit, run):
    commit(2, CARDS)
    commit(3, CARDS.replace("Offline maps", "Charts").replace("Dark mode", "Dark mode now"))
    told = run("diff", "HEAD~1").stdout
    assert "Charts: in place of Offline maps" in told
    assert "Dark mode now: was Dark mode" in told


def test_a_feature_keeps_to_its_folder_and_its_tasks(commit, run):
    commit(2, {"specs/001-login/tasks.md": "- [ ] T001 Form\n", "specs/002-export/tasks.md": "- [ ] T001 Write\n"})
    commit(3, {"specs/002-billing/tasks.md": "- [ ] T001 Pay\n"})
    assert [(it["kind"], it["title"]) for it in diff(run)["changes"]] == [("added", "Billing")]
    commit(4, {"specs/002-export": None, "specs/003-ledgers/tasks.md": "- [ ] T001 Count\n"})
    assert [(it["kind"], it["title"]) for it in diff(run)["changes"]] == [("added", "Ledgers"), ("removed", "Export")]


def test_a_change_named_like_an_archived_one_is_new(commit, run):
    commit(2, {"openspec/changes/archive/2026-01-05-add-login/tasks.md": "- [x] 1.1 First\n"})
    commit(17, {"openspec/changes/add-login/tasks.md": "- [ ] 1.1 Again\n"})
    assert [(it["kind"], it["phase"]) for it in diff(run)["changes"]] == [("added", "add-login")]
