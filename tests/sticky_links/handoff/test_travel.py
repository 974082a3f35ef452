import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stickies import settings
from stickies.hooks import handoff
from stickies.hooks.prompt import for_prompt
from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.notebook import Notebook
from sticky_links import export_format, schema
from sticky_links.handoff import records
from tests.support.paths import FIXTURES

FROZEN = FIXTURES / "triggers-handoff-1"
ACME = "/home/dev/acme"

times = st.sampled_from([f"2027-01-0{day}T00:00:00.000Z" for day in (1, 2, 3)])
handoff_records = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["memory", "event", "later-kind"]),
        "project_key": st.just("git:acme"),
        "name": st.sampled_from("abcd"),
        "project_path": st.sampled_from(["/a", "/b"]),
        "updated_at": times,
        "value": st.sampled_from([None, "x", "y", {"password": "hunter22"}]),
    }
)
triggered_records = st.fixed_dictionaries(
    {
        **{name: st.sampled_from("ab") for name in ("id", "content", "context_regex")},
        "category": st.just("context"),
        "importance": st.just("P2"),
        "status": st.sampled_from(["active", "dismissed"]),
        "updated_at": times,
    }
)
documents = st.fixed_dictionaries(
    {"handoff": st.lists(handoff_records, max_size=6), "triggered_notes": st.lists(triggered_records, max_size=3)}
)


def merged(*documents):
    with closing(sqlite3.connect(":memory:")) as db:
        schema.upgrade(db)
        for document in documents:
            export_format.merge(db, document, export_format.Tally())
        return export_format.export(db)


@given(st.lists(documents, min_size=1, max_size=4), st.data())
def test_merging_is_independent_of_order_grouping_and_repeats(found, data):
    with patch.dict(records.KEPT, event=2):
        shuffled = data.draw(st.permutations(found + found[:1]))
        assert merged(*found) == merged(*shuffled) == merged(merged(*shuffled[:2]), merged(*shuffled[2:]))


@pytest.fixture
def on(tmp_path, shell, monkeypatch):
    """Switch to a machine, which has its own store and its own clone of the notes repository."""
    shell(tmp_path, "git init -q --bare -b main remote.git")
    monkeypatch.setenv("STICKIES_SYNC_PUSH", "1")

    def switch(name):
        if not (tmp_path / name).exists():
            shell(tmp_path, f"git clone -q remote.git {name}")
        monkeypatch.setenv("STICKIES_DB", str(tmp_path / f"{name}.db"))
        monkeypatch.setenv("STICKIES_SYNC_REPO", str(tmp_path / name))
        return HandoffStore(Notebook(ACME))

    return switch


@pytest.fixture
def sync(on, run):
    def in_turn(*names):
        for name in names:
            on(name)
            result = run("sync")
            assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    return in_turn


def test_what_was_forgotten_or_dismissed_does_not_come_back(on, sync):
    on("laptop").remember("queue", "Redis")
    note = on("laptop").book.add_triggered("Back up", "alembic")
    sync("laptop", "desktop")
    assert on("desktop").forget("queue")
    on("desktop").book.dismiss(note.id)
    on("laptop").log("meanwhile")
    sync("laptop", "desktop", "laptop")
    for name in ("laptop", "desktop"):
        machine = on(name)
        assert (machine.memories(), machine.book.triggered(), len(machine.events())) == ([], [], 1)
    assert "nothing to commit" in sync("desktop")


def test_a_later_checkpoint_or_handoff_elsewhere_does_not_replace_richer_progress(on, sync):
    on("laptop").save_progress("Poor", "Next")
    sync("laptop", "desktop")
    on("laptop").save_progress("Rich", "Next", decisions=["Use SQLite"])
    on("desktop")
    handoff.checkpoint(ACME, "session_end")
    on("third")
    handoff.on_stop_failure({"error": "rate_limit"}, ACME)
    sync("laptop", "desktop", "third")
    found = on("third").progress()
    assert (found["task"], found["decisions"], found["checkpoint_reason"]) == ("Rich", ["Use SQLite"], "rate_limit")


def test_the_node_program_dropping_our_keys_loses_nothing(on, sync, shell, tmp_path):
    sync("desktop")
    on("laptop").remember("queue", "Redis")
    on("laptop").book.add_triggered("Back up", "alembic")
    sync("laptop")
    on("node")
    file = tmp_path / "node" / "stickies.json"
    document = json.loads(file.read_bytes())
    assert (document["meta"]["schema_version"], document["stickies"]) == (1, [])
    file.write_text(json.dumps({key: document[key] for key in ("meta", "stickies")}))
    shell(file.parent, "git commit -qam 'stickies: sync' && git push -q")
    on("new")
    for name in ("desktop", "new", "laptop"):
        sync(name)
        assert (on(name).recall("queue").value, len(on(name).book.triggered())) == ("Redis", 1)
        assert set(export_format.OUR_KEYS) < set(json.loads((tmp_path / name / "stickies.json").read_bytes()))


@pytest.mark.parametrize("source", ["stickies.sql", "export.json"])
def test_the_frozen_first_version_opens(run, home, source):
    if source == "export.json":
        assert "0 skipped" in run("import", "-f", FROZEN / source).stdout
    else:
        (home / ".stickies").mkdir()
        with closing(sqlite3.connect(settings.store_file())) as db:
            db.executescript((FROZEN / source).read_text("utf-8"))
    handoffs = HandoffStore(Notebook(ACME))
    assert (handoffs.progress()["task"], handoffs.progress()["handoff_note"]) == ("Migrate orders", "Staging is down")
    assert [(record.name, record.value) for record in handoffs.memories()] == [("database", "Postgres 17")]
    assert bool(for_prompt({"session_id": "first", "prompt": "alembic upgrade"}, ACME)) == (source == "export.json")
    assert json.loads(run("export", "-f", "-").stdout) == json.loads((FROZEN / "export.json").read_bytes())


def test_bad_records_are_skipped_and_odd_values_do_no_harm(run):
    good = {"kind": "progress", "project_key": "k", "name": "saved", "project_path": ACME, "updated_at": "2026-12-25"}
    found = [{**good, "value": {"task": 7, "decisions": [1, "One"]}}, good, {**good, "value": 1, "updated_at": 0}, 7]
    result = run("import", "-f", "-", input=json.dumps({"stickies": [], "handoff": found}))
    assert "1 added, 0 updated, 0 unchanged, 3 skipped" in result.stdout
    assert "record 2 of handoff: It has no value" in result.stderr
    assert HandoffStore(Notebook(ACME)).progress()["decisions"] == ["One"]
