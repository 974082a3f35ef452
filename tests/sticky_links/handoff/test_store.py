import json
from datetime import timedelta
from pathlib import Path

import pytest

from flowboard.errors import StickiesError
from stickies import settings
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.notebook import Notebook
from sticky_links.handoff import records


def names(found):
    return [record.name for record in found]


def test_memories_are_kept_found_and_forgotten(handoffs):
    handoffs.remember("db-host", "first")
    handoffs.remember("db-host", "The café cluster\n  port 5433")
    handoffs.remember("cafe", "menu")
    assert handoffs.recall(" db-host ").value == "The café cluster\n  port 5433"
    assert (names(handoffs.memories()), names(handoffs.memories("db"))) == (["cafe", "db-host"], ["db-host"])
    assert names(handoffs.find_memories("CAFÉ")) == ["cafe", "db-host"]
    assert (handoffs.forget("db-host"), handoffs.forget("db-host"), handoffs.recall("db-host")) == (True, False, None)
    assert handoffs.remember("db-host", "again").value == handoffs.recall("db-host").value


def test_a_project_shares_with_its_subfolders_and_clones_only(handoffs, repo, shell, tmp_path):
    handoffs.remember("before", "it had an origin")
    shell(repo, "git remote add origin git@example.invalid:acme.git && mkdir src")
    HandoffStore(Notebook(repo / "src")).remember("after", "yes")
    shell(tmp_path, "git init -q clone && git -C clone remote add origin git@example.invalid:acme.git")
    assert names(HandoffStore(Notebook(repo)).memories()) == ["after", "before"]
    assert names(HandoffStore(Notebook(tmp_path / "clone")).memories()) == ["after"]
    assert HandoffStore(Notebook(tmp_path)).memories() == []


def test_forgetting_erases_the_value_under_an_earlier_project_key_too(handoffs, repo, shell, run):
    handoffs.remember("plan", "ERASE ME")
    shell(repo, "git remote add origin git@example.invalid:acme.git")
    HandoffStore(Notebook(repo)).forget("plan")
    assert "ERASE ME" not in run("export", "-f", "-").stdout


def test_a_later_write_wins_on_a_slow_clock(handoffs, repo):
    handoffs.remember("port", "1")
    HandoffStore(Notebook(repo, now=handoffs.book.now - timedelta(days=1))).remember("port", "2")
    assert handoffs.recall("port").value == "2"


def test_no_secret_reaches_the_store(handoffs):
    handoffs.save_progress("Set password=hunter22", "next", decisions=["https://dev:hunter22@host/"])
    handoffs.remember("db_password", "hunter22")
    handoffs.remember("config", '{\n  "apiKey": "hunter22"\n}')
    handoffs.log("login token=hunter22", {"nested": [{"secret": "hunter22"}], "tokens_used": 7})
    assert handoffs.remember("token-refresh", "Runs every hour").value == "Runs every hour"
    assert handoffs.events()[0].value["details"] == {"nested": [{"secret": "[REDACTED]"}], "tokens_used": 7}
    assert not any(b"hunter22" in file.read_bytes() for file in Path(settings.store_file()).parent.glob("*.db*"))


def test_the_log_keeps_its_newest_events_in_order(handoffs, monkeypatch):
    monkeypatch.setitem(records.KEPT, "event", 3)
    for number in range(5):
        handoffs.log("step", number)
    assert [record.value["details"] for record in handoffs.events()] == [4, 3, 2]


@pytest.mark.parametrize(
    ("method", "arguments", "reason"),
    [
        ("save_progress", (" ", "next"), "task is empty"),
        ("save_progress", ("é" * 16_000, "next"), "limit is 30,000"),
        ("remember", ("k" * 129, "value"), "1 to 128"),
        ("remember", ("key", ""), "value is empty"),
        ("log", ("", None), "event must be"),
        ("log", ("event", {"ratio": float("nan")}), "NaN"),
        ("log", ("event", json.loads("[" * 30 + "]" * 30)), "nested"),
    ],
    ids=range(7),
)
def test_bad_input_is_refused_and_changes_nothing(handoffs, run, method, arguments, reason):
    handoffs.save_progress("Task", "Next")
    before = run("export", "-f", "-").stdout
    with pytest.raises(StickiesError, match=reason):
        getattr(handoffs, method)(*arguments)
    assert run("export", "-f", "-").stdout == before


def test_a_record_from_the_far_future_loses_to_an_edit_made_now():
    def record(stamp):
        return records.Record("memory", "path:/p", "port", "/p", stamp, stamp)

    assert record("2999-01-01T00:00:00.000Z").rank < record("2026-01-01T00:00:00.000Z").rank
