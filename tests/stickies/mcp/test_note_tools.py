"""The note tools, through a real client and process. Starting a server is slow, so each test tells a longer story."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from stickies import settings
from stickies.services.notes.notebook import Notebook
from sticky_links import database, store
from sticky_links.portable.note import FIELDS, new_note
from tests.support.folders import write

TOKEN = "ghp_" + "a1B2" * 9


def contents(result):
    return [note["content"] for note in result["stickies"]]


def test_notes_are_written_read_and_dismissed(connect, sample, tmp_path, run):
    agent = connect(sample, CLAUDECODE=1)
    first = agent.call(
        "stickies_write",
        content=f"Deploy with {TOKEN}",
        category="blocker",
        importance="P1",
        tags=["phase-7", "締切"],
        project_path=str(sample),
        due="2d",
    )
    assert set(first) == {*FIELDS, "redacted", "scope"}
    assert (first["content"], first["redacted"]) == ("Deploy with [REDACTED]", True)
    assert (first["source"], first["origin"], first["tags"]) == ("auto", "terminal", ["phase-7", "締切"])
    assert (first["created_at"] < first["due_at"], first["expires_at"]) == (True, None)
    assert agent.call("stickies_write", content="Everywhere", category="Preference")["project_path"] is None
    agent.call("stickies_write", content="Elsewhere", category="todo", importance="p3", project_path=str(tmp_path))

    assert contents(agent.call("stickies_read")) == [first["content"], "Everywhere", "Elsewhere"]
    assert contents(agent.call("stickies_read", project_path=".")) == [first["content"], "Everywhere"]
    assert contents(agent.call("stickies_read", project_path="global")) == ["Everywhere"]
    assert contents(agent.call("stickies_read", include_global=False, min_importance="P2")) == [first["content"]]
    assert agent.call("stickies_read", limit=1)["more"] is True
    assert set(agent.call("stickies_read", limit=3)) == {"count", "stickies"}
    assert first["id"] in run("list", "-p", sample).output

    closed = agent.call("stickies_dismiss", id=first["id"][:8], reason="Rotated")
    assert (closed["ok"], closed["sticky"]["status"], closed["sticky"]["dismiss_reason"]) == (
        True,
        "dismissed",
        "Rotated",
    )
    assert "already dismissed" in agent.refused("stickies_dismiss", id=first["id"])


def test_bad_calls_say_what_to_change_and_store_nothing(connect):
    agent = connect("/", mode="legacy")

    def write(**changes):
        return agent.refused("stickies_write", **{"content": "A note", "category": "todo", **changes})

    assert "the limit is 500" in write(content="x" * 501)
    assert "no text" in write(content=" \n")
    assert "Choose one of: decision" in write(category="idea")
    assert "2026-02-30" in write(due="2026-02-30")
    assert "absolute path" in write(project_path="app")
    assert "control character" in write(project_path="/a\0b")
    assert write(content=[TOKEN]) == "content: Input should be a valid string."
    assert "500" in agent.refused("stickies_read", limit=501)
    assert "P1, P2, P3" in agent.refused("stickies_read", min_importance="high")
    assert "nope" in agent.refused("stickies_dismiss", id="nope")
    assert agent.call("stickies_read") == {"count": 0, "stickies": []}
    assert agent.call("stickies_write", content="A note", category="todo")["origin"] == "desktop"


def test_a_long_list_is_cut_to_the_cap_with_p1_first(connect, sample):
    now = datetime.now(UTC)
    notes = [new_note(f"{n} " + "語" * 490, now, importance="P1" if n == 7 else "P2") for n in range(500)]
    with database.writing(settings.store_file(), print) as db:
        store.save(db, notes)
    result = connect(sample).call("stickies_read", limit=500)
    assert result["more"] is True
    assert 10 < result["count"] == len(result["stickies"]) < 500
    assert result["stickies"][0]["id"] == notes[7].id


def test_parallel_writes_all_land_without_syncing(connect, sample):
    agent = connect(sample, STICKIES_AUTO_SYNC=1, STICKIES_ORIGIN="Mobile")
    with ThreadPoolExecutor(8) as pool:
        written = list(pool.map(lambda n: agent.call("stickies_write", content=f"N{n}", category="todo"), range(16)))
    assert {note["id"] for note in written} == {note.id for note in Notebook(None).read()}
    assert {note["origin"] for note in written} == {"mobile"}
    assert not any("warnings" in note for note in written), "auto-sync would have complained of its repository"


def test_another_projects_committed_note_is_read_and_dismissed(connect, sample, run, tmp_path):
    notes = json.dumps({"notes": [{"id": "c1", "content": "In git", "category": "todo"}]})
    shed = write(tmp_path / "shed", {"ROADMAP.md": "- [ ] Door\n", ".stickies/notes.json": notes})
    run("projects", shed)
    agent = connect(sample)
    assert contents(agent.call("stickies_read")) == ["In git"]
    assert contents(agent.call("stickies_read", project_path=str(sample))) == []
    agent.call("stickies_dismiss", id="c1")
    assert Notebook(shed).committed() == []


def test_committed_notes_survive_a_damaged_store(connect, sample, home):
    (sample / ".stickies").mkdir()
    record = {
        "id": "c1",
        "content": "In git",
        "category": "todo",
        "importance": "P2",
        "created": "2026-01-01T00:00:00Z",
    }
    (sample / ".stickies" / "notes.json").write_text(json.dumps({"notes": [record]}))
    (home / "notes.db").write_text("not a database" * 100)
    result = connect(sample, STICKIES_DB=home / "notes.db").call("stickies_read")
    assert contents(result) == ["In git"]
    assert "damaged" in result["warnings"][0]
