"""What `diff` and `history` make of namesakes, and of cards that our own edits removed and added."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.linked import Linked

PHASES = "## Phase 1: Clay\n\n- [x] dig\n\n## Phase 2: Fire\n\n- [ ] heat\n"
EXPORTS = "- [ ] Export to CSV\n- [ ] Export to PDF\n"


@pytest.fixture
def commit(repo, run):
    """Commit a plain roadmap, on a day in the past or some hours from now."""
    (repo.root / ".planning").rmdir()

    def commit_at(text=None, hours=0):
        if text:
            Linked(run).save(text)
        repo.commit((datetime.now(UTC) + timedelta(hours=hours)).isoformat(timespec="seconds") if hours else 2)

    return commit_at


def told(run, *refs):
    changes = json.loads(run("diff", *refs, "--format", "json").stdout)["changes"]
    return sorted((change["kind"], change["title"]) for change in changes)


def cards_done(run):
    last = json.loads(run("history", "--format", "json").stdout)["points"][-1]
    return last["phases_done"], last["phases_total"]


def test_a_card_that_joins_its_namesake_is_finished_once(run, commit):
    commit("# R\n\n## Planned\n\n- Update docs\n- Maps\n\n## Done\n\n- Update docs\n")
    run("move", "update-docs", "done")
    assert told(run) == [("moved", "Update docs")]
    commit(hours=1)
    assert cards_done(run) == (2, 3)
    phases = json.loads(run("history", "--format", "json").stdout)["phases"]
    assert sorted(card["finished"]["exact"] for card in phases if card["finished"]) == [False, True]


def test_one_more_or_fewer_of_some_twins_is_one_change(run, commit):
    commit("- [ ] Docs\n- [ ] Docs\n- [ ] Docs\n")
    Linked(run).save("- [ ] Docs\n- [ ] Docs\n")
    assert told(run) == [("removed", "Docs")]


def test_a_card_that_gets_the_number_of_a_removed_one_is_new(run, commit):
    commit(PHASES)
    run("card", "remove", "2")
    run("card", "add", "Shop")
    run("card", "rename", "2", "Sell")
    assert told(run) == [("added", "Sell"), ("removed", "Fire")]
    commit(hours=1)
    assert told(run, "HEAD~1", "HEAD") == [("added", "Sell"), ("removed", "Fire")]


def test_a_card_that_gets_the_title_of_a_removed_one_is_renamed(run, commit):
    commit(EXPORTS.replace("[ ]", "[x]", 1))
    run("card", "remove", "Export to CSV")
    run("card", "rename", "Export to PDF", "Export to CSV")
    assert told(run) == [("archived", "Export to CSV"), ("renamed", "Export to CSV")]
    commit(hours=1)
    assert cards_done(run) == (1, 2)


def test_an_edit_says_nothing_of_a_later_period(run, commit):
    commit(EXPORTS)
    run("card", "remove", "Export to CSV")
    run("card", "rename", "Export to PDF", "Export to CSV")
    commit(EXPORTS, hours=1)
    Linked(run).save("- [ ] Export to CSV\n")
    assert told(run) == [("removed", "Export to PDF")]


def test_an_edit_that_was_taken_back_by_hand_says_nothing(run, commit):
    commit(PHASES)
    run("card", "remove", "2")
    Linked(run).save(f"{PHASES}\n## Phase 3: Sell\n")
    assert told(run) == [("added", "Sell")]
