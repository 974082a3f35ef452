"""`inbox close`, and what GSD's own audits say after each way to settle."""

import json
import os
from datetime import date

import pytest

from tests.support.beside_gsd import BesideGsd
from tests.support.inboxes import FOLDER, HUMAN_NEEDED, LOOSE_ENDS, STATE, TESTING, UAT, VERIFICATION

DEFERRED = f"{FOLDER}/deferred-items.md"
TODO = "todos/pending/2026-03-01-buy-cones.md"
PASSED = "---\nstatus: passed\n---\n"


def test_everything_closes_in_one_step_that_undo_takes_back(desk):
    inbox = desk(LOOSE_ENDS)
    before = inbox.files()
    assert "Closed 7 items" in inbox.ok("inbox", "close", *(item["id"] for item in inbox.items()))
    assert "Nothing is waiting for you." in inbox.ok("inbox")
    assert inbox.read("STATE.md").count("\n\nNone") == 2
    inbox.ok("undo")
    assert inbox.files() == before and not inbox.path("todos/completed").exists()


def test_a_todo_moves_with_its_date(desk):
    inbox = desk(LOOSE_ENDS)
    said = inbox.settle("close", "cones")
    assert not inbox.path(TODO).exists() and "None left" not in said
    expected = LOOSE_ENDS[TODO].replace("cones\n", f"cones\ncompleted: {date.today()}\nstatus: completed\n")
    assert inbox.read(TODO.replace("pending", "completed")) == expected


def test_a_namesake_is_not_overwritten(desk):
    inbox = desk(LOOSE_ENDS | {"debug/resolved/cold-spot.md": "The first time"})
    inbox.settle("close", "cold")
    assert inbox.read("debug/resolved/cold-spot.md") == "The first time"
    assert "status: resolved" in inbox.read("debug/resolved/cold-spot-2.md")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_a_file_that_moves_keeps_its_mode(desk):
    inbox = desk(LOOSE_ENDS)
    inbox.path(TODO).chmod(0o600)
    inbox.settle("close", "cones")
    assert inbox.path(TODO.replace("pending", "completed")).stat().st_mode & 0o777 == 0o600


def test_a_line_about_several_todos_stays(desk):
    state = "### Pending Todos\n\n- Two are pending:\n  - 2026-03-01-buy-cones.md\n  - Ring the works\n"
    inbox = desk(LOOSE_ENDS | {"STATE.md": state})
    inbox.settle("close", "cones")
    assert inbox.read("STATE.md") == state


def test_a_concern_goes_whole(desk):
    inbox = desk({"STATE.md": "### Blockers\n\n- The flue leaks\nwhen it rains\n\n  And more.\n- The door sags\n"})
    inbox.settle("close", "flue")
    assert inbox.read("STATE.md") == "### Blockers\n\n- The door sags\n"


def test_an_id_never_passes_to_a_namesake(desk):
    inbox = desk({DEFERRED: "## Lint\n\nIn a.py\n\n## Lint\n\nIn b.py\n"})
    first, second = (item["id"] for item in inbox.items())
    inbox.ok("inbox", "close", first)
    assert [item["id"] for item in inbox.items()] == [second]


def test_a_concern_goes_with_its_lines_and_the_others_keep_their_ids(desk):
    inbox = desk(LOOSE_ENDS)
    other = inbox.item("warped")["id"]
    inbox.settle("close", "flue")
    assert inbox.read("STATE.md") == STATE.replace("- The flue leaks\n  when it rains\n", "")
    assert inbox.item("warped")["id"] == other


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "|Item|Status|\n|-|-|\n|Sweep|open|\n|Label|open|\n",
            "|Item|Status|\n|-|-|\n|Sweep| resolved |\n|Label|open|\n",
        ),
        ("- Sweep\n  the floor\n- Label\n", "- Sweep\n  the floor\n  status: resolved\n- Label\n"),
        ("## From 01-01\n\n1. Sweep\n2. Label", "## From 01-01\n\n1. Sweep\n   status: resolved\n2. Label"),
        (
            "## Sweep\n\n**Status:** open\n\n## Label\n\nAll.\n",
            "## Sweep\n\n**Status:** resolved\n\n## Label\n\nAll.\n",
        ),
        (
            "## Sweep\n\nSoon.\n\n---\n## Label\n\nAll.\n",
            "## Sweep\n\nSoon.\n  status: resolved\n\n---\n## Label\n\nAll.\n",
        ),
    ],
)
def test_a_deferred_item_gets_a_status_of_its_own(desk, before, after):
    inbox = desk({DEFERRED: before})
    inbox.settle("close", "Sweep")
    assert (inbox.read(DEFERRED), inbox.texts()) == (after, ["Label"])


def test_gsd_losing_sight_of_the_other_deferred_items_is_told(desk):
    inbox = desk({DEFERRED: "## From 01-01\n\n- Sweep\n- Label\n"})
    assert "no longer lists the other" in inbox.run("inbox", "close", inbox.item("Sweep")["id"]).stderr
    assert inbox.run("inbox", "close", inbox.item("Label")["id"]).stderr == ""


@pytest.mark.parametrize("summary", ["# Mend\n\n**Status:** BLOCKED\n", b"\x00\x01"])
def test_a_quick_task_is_open_unless_its_summary_can_mean_that_it_is_done(desk, summary):
    assert desk({"quick/7-mend/7-SUMMARY.md": summary}).texts() == ["mend"]


def test_an_unfinished_quick_summary_is_completed(desk):
    summary = "quick/7-mend/7-SUMMARY.md"
    inbox = desk({"quick/7-mend/7-PLAN.md": "", summary: "---\nstatus: incomplete # half\n---\nHalf done.\n"})
    inbox.settle("close", "mend")
    assert inbox.read(summary) == "---\nstatus: complete\n---\nHalf done.\n"


def test_items_close_between_two_milestones(desk):
    inbox = desk(LOOSE_ENDS | {"MILESTONES.md": "# Milestones\n"})
    inbox.path("ROADMAP.md").unlink()
    inbox.settle("close", "cones")
    assert "Buy cones" not in inbox.texts()
    inbox.ok("undo")
    assert "Buy cones" in inbox.texts()


def test_a_note_is_dismissed_by_either_id(desk):
    inbox = desk({})
    notes = [json.loads(inbox.ok("add", text, "-c", "blocker", "--json")) for text in ("No gas", "No clay")]
    assert len(notes) == 2 and "stickies restore" in inbox.settle("close", "No gas")
    inbox.ok("inbox", "close", inbox.item("No clay")["note"][:8])
    assert inbox.items() == []


@pytest.fixture
def audits(gsd_tools, run):
    def of(inbox):
        both = BesideGsd(inbox.root, gsd_tools, run)
        listed = [(item["result"], item["name"]) for file in both.gsd("audit-uat")["results"] for item in file["items"]]
        counts = both.gsd("audit-open", "--json")["counts"]
        passed = both.gsd("phase", "uat-passed", "1")["passed"]
        return listed, {name for name, count in counts.items() if count and name != "total"}, passed

    return of


def test_gsd_finds_nothing_open_after_all_is_closed(desk, audits):
    inbox = desk(LOOSE_ENDS)
    assert audits(inbox)[1] == {"todos", "debug_sessions", "quick_tasks", "deferred_items"}
    inbox.settle("close", "cones", "cold", "hinge", "Sweep")
    assert audits(inbox)[:2] == ([("unresolved", "Label the jars")], {"deferred_items"})
    inbox.settle("close", "jars")
    assert audits(inbox)[:2] == ([], set())


def test_gsd_completes_a_todo_as_we_do(desk, gsd_tools):
    ours, theirs = desk(LOOSE_ENDS), desk(LOOSE_ENDS, name="theirs")
    ours.settle("close", "cones")
    assert gsd_tools(theirs.root, "todo", "complete", TODO.rpartition("/")[2]).returncode == 0
    assert ours.read(TODO.replace("pending", "completed")) == theirs.read(TODO.replace("pending", "completed"))


@pytest.mark.parametrize(
    ("action", "listed"),
    [
        ("pass", []),
        ("skip", [("skipped", "Wedge the clay")]),
        ("fail", [("issue", "Wedge the clay"), ("failed", "No air is left")]),
    ],
)
def test_gsd_reads_each_result(desk, audits, action, listed):
    inbox = desk({UAT: TESTING, VERIFICATION: PASSED})
    assert audits(inbox)[1:] == ({"uat_gaps"}, False)
    inbox.settle("pass", "Centre")
    inbox.settle(action, "Wedge", message="So it is. result: pass")
    assert audits(inbox) == (listed, set(), action == "pass")


def test_gsd_goes_on_with_a_session_that_we_began(desk, audits, gsd_tools):
    inbox = desk({VERIFICATION: HUMAN_NEEDED})
    inbox.settle("pass", "dial")
    assert "Lift the tray" in gsd_tools(inbox.root, "uat", "render-checkpoint", "--file", f".planning/{UAT}").stdout
    inbox.settle("pass", "tray")
    listed, counted, _ = audits(inbox)
    assert ({result for result, _ in listed}, counted) == ({"human_needed"}, {"verification_gaps"})
    inbox.write(VERIFICATION, PASSED)
    assert (audits(inbox), inbox.items()) == (([], set(), True), [])
