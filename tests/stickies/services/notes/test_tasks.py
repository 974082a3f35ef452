"""A note is on a task, stays with it, and holds up that task alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from stickies import settings
from sticky_links.scope import find_scope
from tests.support.paths import FIXTURES

BASKET, TILL = "specs/002-basket/tasks.md", "specs/003-till/tasks.md"
MODEL, TOTALS, RECEIPT = "Add the basket model in src/basket.py", "Sum up prices with tax", "Print a paper receipt"
LONG = "Reconcile overnight settlements"
ROADMAP = "## Phase 1: Shop\n- [ ] Paint the walls\n- [ ] Hang shelves\n## Phase 2: Studio\n- [ ] Wire the kiln\n"


def numbered(*titles):
    return "".join(f"- [ ] T{number:03} {title}\n" for number, title in enumerate(titles, 1))


@pytest.fixture
def shop(plan):
    Path(".specify").mkdir()
    plan.save("# Feature Specification: Basket\n", "specs/002-basket/spec.md")
    plan.save(numbered(MODEL, TOTALS, RECEIPT), BASKET)
    plan.save(numbered("Open the drawer", "Count the coins"), TILL)
    return plan


@pytest.fixture
def gsd(plan):
    def save(number):
        shutil.rmtree(".planning", ignore_errors=True)
        plans = f"Plans:\n- [ ] 0{number}-01-PLAN.md — Cards\n- [ ] 0{number}-02-PLAN.md — Refunds\n"
        other = f"### Phase {9 - number}: Search\nPlans:\n- [ ] 0{9 - number}-02-PLAN.md — Index\n"
        plan.save(f"# Roadmap\n### Phase {number}: Payments\n{plans}\n{other}", ".planning/ROADMAP.md")

    save(5)
    return save


def blocker(plan, *how):
    return plan.add("No keys", "-c", "blocker", *how)[:8]


def card(plan, name):
    phases = json.loads(plan.run("board", "--json", "--notes", "text").stdout)["phases"]
    return next(phase for phase in phases if phase["id"] == name)


@pytest.mark.parametrize(
    "how",
    [
        *(("--task", name) for name in ("2/T003", "T003", "002-basket/t3", "Basket/T003")),
        *(("--phase", name) for name in ("2/T003", "T003")),
        *(("-t", tag) for tag in ("2/T003", "task-2/T003", "#T003", "phase-2/T003", "002-basket/T003")),
    ],
)
def test_the_ways_to_put_a_note_on_a_task(shop, how):
    added = json.loads(shop.run("add", "No keys", "-c", "blocker", *how, "--json").stdout)
    assert added["tasks"] == [{"id": "2/T003", "title": RECEIPT}]
    assert (added["phases"], added["expires_at"]) == ([{"id": "2", "title": "Basket"}], None)
    assert shop.warnings() == ""


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("task 2/T002 waits", ["2/T002"]),
        ("See 3/T001, and (2/T001).", ["3/T001", "2/T001"]),
        ("T003 waits", ["2/T003"]),
        ("Phase 3: T002 waits", ["3/T002"]),
        ("T002 waits", []),
        ("Phase 3: T003 waits", []),
        ("task 3, 2/3 done, T3, src/T003.py, AT003, T003x", []),
    ],
)
def test_a_text_names_a_task_only_beyond_doubt(shop, text, tasks):
    shop.add(text)
    assert shop.tasks() == {text: tasks}


@pytest.mark.parametrize(
    ("text", "tasks"),
    [("basket/1.2 waits", ["basket/1.2"]), ("task basket/2", ["basket/2"]), ("task 1.2, 1.2 and 2", [])],
)
def test_a_bare_number_is_no_task(plan, text, tasks):
    plan.save("- [ ] 1. Model\n  - [ ] 1.1 Table\n  - [ ] 1.2 Index\n- [ ] 2. Ship it\n", ".kiro/specs/basket/tasks.md")
    plan.add(text, "-t", "1.1")
    assert plan.tasks() == {text: tasks}
    assert "Name those: basket/1.1, basket/1.2" in plan.run("add", "x", "--task", "basket/1").stderr
    assert "has no feature '1.2'" in plan.run("add", "x", "--phase", "1.2").stderr


@pytest.mark.parametrize(
    ("how", "said"),
    [
        (("--task", "T001"), "Choose one of: 2/T001, 3/T001"),
        (("--phase", "2/T009"), "There is no task '2/T009'"),
        (("--task", "9/T001"), "has no feature '9'"),
        (("--task", "2"), "Name those: 2/T001"),
        (("--task", "2/T001", "-p", "global"), "Leave out --task"),
    ],
)
def test_a_task_that_is_not_sure_is_refused(shop, how, said):
    assert said in shop.run("add", "No keys", *how).stderr
    assert shop.tasks() == {}


@pytest.mark.parametrize("how", [("--task", "2/T002"), ("-t", "2/T002"), ("for task 2/T002",)])
@pytest.mark.parametrize(
    ("titles", "now"),
    [
        ((RECEIPT, MODEL, TOTALS), "2/T003"),
        (("Set up the linter", MODEL, "Sum up all prices with tax", RECEIPT), "2/T003"),
        ((TOTALS,), "2/T001"),
    ],
)
def test_a_note_follows_its_task_when_the_list_is_made_anew(shop, how, titles, now):
    shop.add("Keys", *how)
    shop.save(numbered(*titles), BASKET)
    assert (list(shop.tasks().values()), shop.warnings()) == ([[now]], "")


def test_a_note_follows_its_task_to_a_renamed_folder_and_to_another_list(shop):
    blocker(shop, "--task", "2/T002")
    Path("specs/002-basket").rename("specs/007-cart")
    assert (shop.tasks(), shop.cards("id")) == ({"No keys": ["7/T002"]}, {"No keys": ["7"]})
    shop.save(numbered(MODEL, RECEIPT), "specs/007-cart/tasks.md")
    shop.save(numbered("Open the drawer", "Count the coins", TOTALS), TILL)
    assert (shop.tasks(), shop.cards("id")) == ({"No keys": ["3/T003"]}, {"No keys": ["3"]})


def test_a_note_follows_its_task_into_the_archive(plan):
    plan.save("- [x] 1.1 Add a table\n- [ ] 1.2 Add an index\n", "openspec/changes/add-basket/tasks.md")
    plan.add("Slow", "--task", "add-basket/1.2")
    Path("openspec/changes/archive").mkdir()
    Path("openspec/changes/add-basket").rename("openspec/changes/archive/2026-05-02-add-basket")
    plan.save("- [ ] 1.1 Share it\n- [ ] 1.2 Mail it\n", "openspec/changes/add-basket/tasks.md")
    (note,) = json.loads(plan.run("list", "--json").stdout)["stickies"]
    assert [task["title"] for task in note["tasks"]] == ["Add an index"]


def test_a_lost_task_leaves_its_note_on_the_card_until_it_is_linked_again(shop):
    note = blocker(shop, "--task", "2/T002")
    shop.save(numbered(MODEL, "Draw the icons", RECEIPT), BASKET)
    shop.save(numbered(TOTALS), "specs/004-refunds/tasks.md")
    assert (shop.tasks(), shop.cards("id")) == ({"No keys": []}, {"No keys": ["2"]})
    assert f"“{TOTALS}”. Link it again with `stickies edit {note} --task ID`" in shop.warnings()
    shop.run("edit", note, "--task", "2/T002")
    assert (shop.tasks(), shop.warnings()) == ({"No keys": ["2/T002"]}, "")


def test_an_id_that_the_note_has_already_can_mean_a_second_task(shop):
    note = blocker(shop, "--task", "2/T002")
    shop.save(numbered(TOTALS, MODEL, RECEIPT), BASKET)
    shop.run("edit", note, "--task", "2/T002")
    assert sorted(shop.tasks()["No keys"]) == ["2/T001", "2/T002"]


def test_an_id_without_its_card_stays_when_a_second_card_gets_it(shop):
    shop.add("T003 waits")
    shop.save(numbered("Open the drawer", "Count the coins", "Lock up"), TILL)
    assert shop.tasks() == {"T003 waits": ["2/T003"]}


def test_a_pin_serves_on_another_machine(shop, move_machines):
    shop.add("Follows", "--task", "2/T002")
    shop.add("Lost", "--task", "2/T003")
    shop.add("Renamed", "--task", "2/T001")
    shop.run("task", "rename", "2/T001", "Something else entirely")
    move_machines()
    shop.save(numbered(TOTALS, "Something else entirely", "Draw the icons"), BASKET)
    assert shop.tasks() == {"Follows": ["2/T001"], "Renamed": ["2/T002"], "Lost": []}
    assert shop.cards("id")["Lost"] == ["2"]
    assert shop.warnings().count("has lost its link") == 1


def test_git_serves_where_there_is_no_pin(repo, shop, move_machines):
    (repo.root / ".planning").rmdir()
    repo.commit(2)
    shop.add("2/T002 waits")
    move_machines()
    shop.save(numbered(TOTALS, MODEL), BASKET)
    assert shop.tasks() == {"2/T002 waits": ["2/T001"]}


def test_our_own_edits_keep_a_note_on_its_task_exactly(plan):
    plan.save(ROADMAP)
    plan.add("Damp", "--task", "1/hang-shelves")
    plan.run("task", "rename", "1/hang-shelves", "Buy a dresser")
    assert plan.tasks() == {"Damp": ["1/buy-dresser"]}
    plan.run("undo")
    assert plan.tasks() == {"Damp": ["1/hang-shelves"]}
    plan.run("task", "remove", "1/hang-shelves")
    plan.run("undo")
    assert plan.tasks() == {"Damp": ["1/hang-shelves"]}
    plan.run("task", "remove", "1/hang-shelves")
    plan.run("task", "add", "1", "Hang oak shelves")
    assert (plan.tasks(), plan.cards("id")) == ({"Damp": []}, {"Damp": ["1"]})


def test_a_long_id_is_cut_and_still_links(plan, move_machines):
    plan.save(f"## Next\n### {LONG}\n- [ ] Download statements daily\n- [ ] Download statements weekly\n")
    task = "reconcile-overnight/download-statements-weekly"
    (tag,) = json.loads(plan.run("add", "Pinned", "--task", task, "--json").stdout)["tags"]
    plan.add("Tagged", "-t", tag)
    move_machines()
    assert plan.tasks() == {"Pinned": [task], "Tagged": [task]}


def test_a_plan_has_a_note_only_by_a_flag_or_a_tag(plan, gsd):
    for how in (("Flag", "--task", "05-02"), ("Phase", "--phase", "5-2"), ("Tag", "-t", "05-02"), ("See task 05-02",)):
        plan.add(*how)
    assert plan.tasks() == {"Flag": ["05-02"], "Phase": ["05-02"], "Tag": ["05-02"], "See task 05-02": []}
    assert set(map(tuple, plan.cards().values())) == {("Payments",)}


@pytest.mark.parametrize("how", [("--task", "05-02"), ("-t", "05-02")])
def test_a_note_follows_its_plan_when_the_phase_is_renumbered(plan, gsd, how):
    blocker(plan, *how)
    gsd(4)
    assert (plan.tasks(), plan.cards()) == ({"No keys": ["04-02"]}, {"No keys": ["Payments"]})


def test_a_blocker_holds_up_its_task_alone(shop):
    blocker(shop, "--task", "2/T001")
    assert "Next task: 2/T002" in shop.run("next").stdout
    shown = shop.run("show").stdout
    assert "🚩 2 Basket: task T001: No keys" in shown
    assert "🚩 1 task blocked" in shown
    assert "○ ready" in shop.run("graph", "--format", "mermaid", "--notes", "text").stdout.split("Basket")[1][:30]
    assert card(shop, "2")["notes"][0]["tasks"] == ["2/T001"]


def test_a_card_is_blocked_once_no_task_is_free(shop):
    blocker(shop, "--task", "3/T001", "--task", "3/T002")
    assert "🚩 blocker" in shop.run("show").stdout


def test_a_blocker_on_a_finished_task_is_seen_and_holds_nothing_up(shop):
    blocker(shop, "--task", "3/T001")
    shop.run("tick", "3/T001")
    shown = shop.run("show").stdout
    assert "🚩 3 Till: task T001 (done): No keys" in shown
    assert shown.count("🚩") == 1


def test_a_private_note_on_a_task_reaches_no_committed_file(shop):
    blocker(shop, "--task", "2/T001")
    shop.run("board", "--html", "-o", "board.html")
    for text in (shop.run("board", "-o", "-").stdout, Path("board.html").read_text(encoding="utf-8")):
        assert [said for said in ("No keys", "task blocked", "has a blocker") if said in text] == []
    counted = shop.run("board", "-o", "-", "--notes", "counts").stdout
    assert ("task T001: has a blocker note" in counted, "No keys" in counted) == (True, False)


def test_a_handoff_names_the_task_of_a_blocker(shop):
    blocker(shop, "--task", "2/T001")
    said = shop.run("handoff", "-m", "Go on with 2/T002").stdout
    assert "task T001: No keys" in said
    assert f"T001 {MODEL} · has a blocker" in said


def test_the_stored_anchor_of_a_task_is_read(plan):
    Path(settings.store_file()).parent.mkdir()
    with closing(sqlite3.connect(settings.store_file())) as db, db:
        db.executescript((FIXTURES / "task-anchors-1/stickies.sql").read_text())
        db.execute("UPDATE stickies SET project_path = ?", (find_scope(".").root,))
    plan.save(
        "## Phase 3: Shop\n- [ ] Hang oak shelves\n- [ ] Paint the walls\n## Phase 2: Studio\n- [ ] Wire the kiln\n"
    )
    assert plan.tasks() == {"Damp": ["3/hang-oak"]}
