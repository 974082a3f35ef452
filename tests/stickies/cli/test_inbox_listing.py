"""What the inbox lists: ages, old and settled items, snoozes, notes, and where it gives no all-clear."""

import json
import os
import shutil
import time
from datetime import date, datetime, timedelta

import pytest

from stickies.services.project.snoozes import snoozes_of
from tests.support.inboxes import FOLDER, HUMAN_NEEDED, LOOSE_ENDS, ROADMAP, RUN, TESTING, UAT, VERIFICATION, Desk
from tests.support.paths import REPOSITORY

TODO = "todos/pending/2026-03-01-buy-cones.md"
CONCERNS = "### Blockers/Concerns\n\n"


def position(*lines):
    return {"STATE.md": "\n".join(["## Current Position", "", "Phase: 1 (Clay)", *lines, ""])}


def needs(inbox):
    return [item["text"] for item in json.loads(inbox.ok("next", "--json"))["needs_you"]]


@pytest.fixture
def kept(repo, run):
    """The inbox of a project in git."""
    for name, text in RUN.items():
        repo.write(text, name)
    repo.commit(1, ROADMAP)
    return Desk(repo.root, run)


def test_an_item_is_as_old_as_its_own_line(repo, kept):
    kept.write("STATE.md", f"{CONCERNS}- The flue leaks\n")
    repo.commit(2)
    name = kept.item("flue")["id"]
    kept.write("STATE.md", f"{CONCERNS}- The door sags\n- The flue leaks\n")
    repo.commit(9)
    assert [item["since"][:10] for item in kept.items()] == ["2026-03-09", "2026-03-02"]
    assert f"{name} · " in kept.ok("inbox") and " months old · .planning/STATE.md:4" in kept.ok("inbox")


@pytest.mark.parametrize(
    ("created", "since"),
    [
        ("2026-03-03", "2026-03-03"),
        ("2025-03-09", "2026-03-09"),
        ("2099-01-01", "2026-03-09"),
        ("2026-13-45", "2026-03-09"),
    ],
)
def test_a_files_own_date_counts_where_it_can_be_true(repo, kept, created, since):
    kept.write("todos/pending/a.md", f"---\ncreated: {created}\ntitle: Buy cones\n---\n")
    repo.commit(9)
    assert kept.item("cones")["since"][:10] == since


def test_without_git_the_files_date_or_time_counts(desk):
    inbox = desk(LOOSE_ENDS)
    assert inbox.item("cones")["since"][:10] == "2026-03-01"
    assert time.time() - datetime.fromisoformat(inbox.item("flue")["since"]).timestamp() < 600


def test_old_items_fold_unless_they_are_pressing(desk):
    inbox = desk(LOOSE_ENDS | {UAT: TESTING})
    for name in ("STATE.md", UAT):
        os.utime(inbox.path(name), (1e9, 1e9))
    listed = inbox.ok("inbox")
    assert "4 older than 30 days: 2 concerns, 1 todo, 1 quick task." in listed
    assert "flue" not in listed and "Wedge" in listed and "Sweep" in listed
    assert "flue" in inbox.ok("inbox", "--all") and "The shelves are warped" in inbox.texts()
    assert " months old)" in inbox.ok("next")


def test_later_work_that_settled_an_item_is_told(repo, kept):
    kept.write("STATE.md", f"{CONCERNS}- Research the oxides before Phase 2\n- Phase 1 left the flue leaking\n")
    kept.write("todos/pending/a.md", "---\ntitle: Sieve the slip\nresolves_phase: 2\n---\n")
    kept.write("todos/pending/b.md", "---\ntitle: Label every glaze bucket\n---\n")
    kept.write("todos/pending/c.md", "---\ntitle: Sweep the glaze room floor\n---\n")
    kept.write("debug/cold-spot.md", "---\ntrigger: One corner lags\n---\n")
    repo.commit(2)
    assert not any(item["settled"] for item in kept.items())
    kept.write("phases/02-glaze/02-01-PLAN.md", "")
    repo.commit(3, ROADMAP.replace("[ ]", "[x]"))
    for subject in ("feat: label the glaze buckets", "fix: even out cold-spot", "docs: sweep the glaze room floor"):
        repo.git("commit", "--allow-empty", "-qm", subject, day=4)
    settled = {item["text"].split()[0]: item["settled"] for item in kept.items()}
    assert settled["Research"] == settled["Sieve"] == "it was for 2 Glaze, which is done"
    assert "feat: label the glaze buckets" in settled["Label"] and "cold-spot" in settled["One"]
    assert settled["Phase"] is settled["Sweep"] is None
    assert "Seems settled: it was for 2 Glaze" in kept.ok("inbox", "--all")


def test_a_snooze_is_private_and_lasts_a_week(desk):
    inbox = desk({VERIFICATION: HUMAN_NEEDED})
    before, board = set(inbox.root.rglob("*")), inbox.ok("board", "-o", "-")
    assert "👀1" in inbox.ok("status")
    inbox.settle("snooze", "dial")
    assert needs(inbox) == ["Lift the tray"]
    inbox.settle("snooze", "tray")
    assert inbox.items() == [] and "All that is pressing is snoozed." in inbox.ok("inbox")
    assert not any("Needs you" in inbox.ok(command) for command in ("next", "show")) and "👀" not in inbox.ok("status")
    assert (set(inbox.root.rglob("*")), inbox.ok("board", "-o", "-")) == (before, board)
    left = datetime.fromisoformat(inbox.item("tray")["snoozed_until"]).timestamp() - time.time()
    assert abs(left - 7 * 86400) < 600
    assert "Woke 2 items" in inbox.ok("inbox", "wake") and len(inbox.items()) == 2


def test_a_snooze_ends_when_its_item_changes_and_not_when_another_does(desk):
    inbox = desk(LOOSE_ENDS | {UAT: TESTING})
    inbox.settle("snooze", "cones", "Wedge", "warped")
    inbox.settle("pass", "Centre")
    inbox.settle("close", "flue")
    assert not {"Buy cones", "Wedge the clay", "The shelves are warped"} & set(inbox.texts())
    inbox.write(TODO, f"{LOOSE_ENDS[TODO]}The shop has shut.\n")
    inbox.write(UAT, inbox.read(UAT).replace("No air", "No lump"))
    assert {"Buy cones", "Wedge the clay"} <= set(inbox.texts())


def test_a_snooze_runs_out(desk, monkeypatch):
    inbox = desk(LOOSE_ENDS)
    inbox.ok("inbox", "snooze", inbox.item("cones")["id"], "--until", "tomorrow")
    wakes = datetime.combine(date.today() + timedelta(days=1), datetime.min.time()).timestamp()
    for moment, is_listed in ((wakes - 1, False), (wakes, True)):
        monkeypatch.setattr(time, "time", lambda moment=moment: moment)
        assert ("Buy cones" in inbox.texts()) == is_listed


@pytest.mark.parametrize(("until", "cause"), [("2020-01-01", "not in the future"), ("soon", "Cannot read the time")])
def test_a_time_that_cannot_be_meant_is_refused(desk, until, cause):
    inbox = desk(LOOSE_ENDS)
    assert cause in inbox.run("inbox", "snooze", inbox.item("cones")["id"], "--until", until).stderr


def test_stored_snoozes_open_and_damaged_ones_hide_nothing(desk, home):
    file = home / ".stickies" / "snoozes.json"
    shutil.copytree(REPOSITORY / "tests/fixtures/snoozes-1", file.parent)
    assert snoozes_of("/projects/kiln") == (("b7k2mq", "x4d9fp", 4102444800), ("r8s3tv", "c5g6hj", 4102444800))
    file.write_text("{")
    inbox = desk(LOOSE_ENDS)
    assert "snoozes.json cannot be read" in inbox.run("inbox", "snooze", inbox.item("cones")["id"]).stderr
    assert file.read_text() == "{" and "Buy cones" in inbox.texts()


def test_notes_that_are_due_and_global_blockers_need_you(desk, run):
    inbox = desk({})
    for text, due in (("Ring the works", "today"), ("Pay the rent", "2026-01-05"), ("Order clay", "3d")):
        inbox.ok("add", text, "-c", "todo", "-d", due)
    run("add", "The gas is off", "-c", "blocker", "-p", "global")
    assert sorted(needs(inbox)) == ["Pay the rent", "Ring the works", "The gas is off"]
    listed = inbox.ok("inbox")
    assert "days overdue" in listed and "due today" in listed and "for every project" in listed
    assert "⏰ Pay the rent (" in inbox.ok("next")
    assert "gas" not in inbox.ok("board", "-o", "-", "--notes", "text")
    inbox.settle("snooze", "gas")
    assert desk({}, name="other").items() == []


def test_a_project_without_a_roadmap_has_an_inbox_once_it_has_notes(tmp_path, run):
    inbox = Desk(tmp_path, run)
    assert "No roadmap" in inbox.run("inbox").stderr
    inbox.ok("add", "No keys yet", "-c", "blocker")
    assert inbox.texts() == ["No keys yet"] and "only notes are listed" in inbox.ok("inbox")
    inbox.settle("close", "keys")
    assert inbox.items() == []


@pytest.mark.parametrize(
    "line",
    [
        "Status: Waiting for the owner to sign off the firing",
        "**Status:** Checkpoint: human-verify, task 3",
        "Status: Executed, awaiting UAT",
        "Status: Blocked",
        "Status: Blocked: no API key",
        "Status: Waiting for the user to confirm that the tests passed",
        "Status: UAT not yet approved",
        "Status: Awaiting 2FA code from the client",
        "Status: Awaiting verification by the owner",
        "Status: Paused - user must add a key",
        "Status: Needs your review",
        "Status: Waiting for a new key",
        "Status: waiting on the landlord",
        "Plan: 2 of 3 (paused at checkpoint)",
        "Blocked on: the gas meter",
        "Status: Tests pass; visual approval pending",
    ],
)
def test_state_that_waits_for_a_person_needs_you(desk, line):
    inbox = desk(position(line))
    (item,) = inbox.items()
    assert (item["phase"], item["line"], item["pressing"]) == ("1", 4, True)
    assert "STATE.md says “" in inbox.ok("next")


@pytest.mark.parametrize(
    "line",
    [
        "Status: Roadmap complete, awaiting phase planning",
        "Status: awaiting_next_milestone",
        "Status: Complete — awaiting verification",
        "Status: Checkpoint approved",
        "Status: No longer blocked",
        "Status: Phase 2 is blocked by phase 1",
        "Status: User sign-in done, plans 2-3 pending",
        "Blocked by: None",
        "Status: Executing, user profile page remaining",
        "Status: No manual checks pending",
    ],
)
def test_state_that_waits_for_gsd_or_for_nothing_does_not(desk, line):
    assert desk(position(line)).items() == []


def test_a_stop_waits_only_while_it_holds(desk):
    stop = "Checkpoint: human-verify in 01-02-PLAN.md"
    inbox = desk(
        {"STATE.md": f"Phase: 1\n\nStopped at: {stop}\n", f"{FOLDER}/01-02-PLAN.md": "", f"{FOLDER}/01-03-PLAN.md": ""}
    )
    assert [(item["text"], item["line"]) for item in inbox.items()] == [(stop, 3)]
    inbox.write(f"{FOLDER}/01-03-SUMMARY.md", "")
    inbox.write(f"{FOLDER}/01-02-SUMMARY.md", "")
    inbox.write("STATE.md", inbox.read("STATE.md"))
    assert inbox.items() == []


def test_a_wait_is_over_once_a_plan_has_been_run_since(repo, kept):
    kept.write("STATE.md", position("Status: Awaiting human verification")["STATE.md"])
    kept.write(f"{FOLDER}/01-02-PLAN.md", "")
    repo.commit(2)
    assert needs(kept) == ["Awaiting human verification"]
    kept.write(f"{FOLDER}/01-02-SUMMARY.md", "")
    repo.commit(3)
    assert needs(kept) == []


@pytest.mark.parametrize(
    "files",
    [
        {UAT: b"\x00\x01\x02"},
        {UAT: ""},
        {UAT: "### 1. Turn it\nresult: pass\n\n" + "#" * 2**20},
        {VERIFICATION: "---\n<<<<<<< ours\nstatus: passed\n=======\nstatus: human_needed\n>>>>>>> theirs\n---\n"},
        {UAT: "# Try it\n\nTurn the wheel, and see.\n"},
        {UAT: "### 1. Turn it\nresult: hmm\n"},
        {VERIFICATION: "# Report\n"},
        {f"{FOLDER}/01-01-SUMMARY.md": "---\nstatus: sideways\n---\n"},
        {"HANDOFF.json": "{"},
    ],
)
def test_a_file_that_cannot_be_read_gives_no_all_clear(desk, files):
    inbox = desk(files)
    for command in ("inbox", "next", "show"):
        assert "Could not read all of" in inbox.ok(command)
    assert "Nothing is" not in inbox.ok("inbox")
    assert "Could not read all of" in inbox.ok("board", "--html", "--owner", "-o", "-")
    assert "may be incomplete" in inbox.ok("board", "--html", "-o", "-")


def test_checks_in_a_folder_of_no_phase_give_no_all_clear(desk):
    inbox = desk({"phases/01.1-mend/01.1-VERIFICATION.md": HUMAN_NEEDED})
    assert "belongs to no phase" in inbox.ok("inbox") and "Nothing is" not in inbox.ok("inbox")
    assert "2 checks to do by hand: Turn the" in inbox.ok("board", "--html", "--owner", "-o", "-")


def test_notes_that_cannot_be_read_give_no_all_clear(desk, home):
    (home / ".stickies").mkdir()
    (home / ".stickies" / "stickies.db").write_text("Not a database. " * 100)
    listed = desk({}).ok("inbox")
    assert "Could not read all of your notes" in listed and "Nothing is" not in listed


def test_all_projects_are_listed_with_the_pressing_first(desk, run, tmp_path):
    desk(LOOSE_ENDS, name="alder"), desk({UAT: TESTING}, name="birch"), desk({}, "Nothing", name="cedar")
    desk({}, ROADMAP.replace("Kiln", "Quiet"), name="damson")
    run("projects", tmp_path)
    run("add", "The gas is off", "-c", "blocker", "-p", "global")
    record = json.loads(run("inbox", "--all-projects", "--json").stdout)
    projects = [item["project"] and os.path.basename(item["project"]) for item in record["items"]]
    assert projects == [None, *["birch"] * 2, *["alder"] * 7]
    assert "names no phase" in record["warnings"][0]
    listed = run("inbox", "--all-projects").stdout
    assert listed.count("gas is off") == 1 and "names no phase" in listed and "Nothing is waiting in Quiet." in listed


def test_the_files_themselves_may_show_that_an_item_is_settled(desk):
    gap = "- truth: No air\n  status: {}\n  test: 1\n  debug_session: .planning/debug/cold-spot.md\n"
    passed = "### 1. Wedge\nresult: pass\n\n## Gaps\n\n"
    inbox = desk(LOOSE_ENDS | {UAT: passed + gap.format("failed")})
    assert (inbox.item("No air")["settled"], inbox.item("cold")["settled"]) == (
        "test 1, which found it, has passed",
        None,
    )
    assert "(seems settled)" in inbox.ok("next")
    inbox.settle("pass", "No air")
    assert inbox.read(UAT).count(gap.format("resolved")) == 1
    assert inbox.item("cold")["settled"] == "it diagnosed a gap in phase 1, which has been closed"
