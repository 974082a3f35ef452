"""`notify`, the posts after a write, and the session's report."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from stickies.services.notes.notebook import Notebook
from stickies.services.publish.discord import session_report as session


@pytest.fixture
def events(discord, monkeypatch, plan):
    plan()
    monkeypatch.setenv("STICKIES_NOTIFY_EVENTS", "1")
    monkeypatch.setattr("stickies.services.publish.discord.posts.EVENT_SECONDS", 30)
    monkeypatch.setattr(session, "REPORT_SECONDS", 30)


def lists(payload):
    return {embed["title"]: embed["description"] for embed in payload["embeds"]}


def test_notify_posts_this_projects_open_notes(run, plan, discord, tmp_path):
    project = plan()
    run("add", f"Fix {project}/cart.py", "-i", "P1", "-c", "todo", "-t", "ui", "-d", "2001-01-01T00:00Z")
    run("add", "Use tabs", "-p", "global")
    Notebook(tmp_path).add("Elsewhere", importance="P3")
    assert run("notify").output == "Posted the open notes to Discord.\n"
    assert discord.last["content"] == "🟨 **shop** · 2 open notes"
    assert lists(discord.last) == {
        "P1 (1)": "**todo** Fix ./cart.py (ui) · ⏰ was due <t:978307200:R>",
        "P2 (1)": "**context** Use tabs · global",
    }
    assert [embed["color"] for embed in discord.last["embeds"]] == [0xE5534B, 0xD9A441]
    everything = run("notify", "--all", "--dry-run").stdout
    assert "Elsewhere" in lists(json.loads(everything))["P3 (1)"]
    assert str(tmp_path) not in everything
    assert len(discord.requests) == 1


def test_a_damaged_store_is_not_posted_as_an_empty_one(run, discord, home):
    (home / ".stickies").mkdir()
    (home / ".stickies" / "stickies.db").write_text("not a database" * 100)
    result = run("notify")
    assert (result.exit_code, discord.requests) == (1, [])
    assert str(home) not in result.output


def test_a_webhook_alone_posts_nothing(plan, discord):
    book = Notebook(plan())
    book.dismiss(book.add("Quiet", session_id="s").id)
    session.report(book, "s", None)
    assert (discord.requests, book.problems) == ([], [])


def test_additions_and_dismissals_are_posted(events, discord):
    book = Notebook(".", auto_sync=False)
    note = book.add("Ask the bank", category="todo")
    book.edit(note.id, importance="P1")
    book.dismiss(note.id, "they called")
    assert [lists(request.payload) for request in discord.requests] == [
        {"Added · P2 todo · shop": "Ask the bank"},
        {"Dismissed · P1 todo · shop": "Ask the bank\nReason: they called"},
    ]


def test_a_deleted_webhook_loses_no_note_and_is_not_tried_again(events, run, discord):
    discord.deleted = True
    for text in ("first", "second"):
        result = run("add", text)
        assert (result.exit_code, "The post to Discord failed" in result.stderr) == (0, True)
    assert (len(discord.requests), len(Notebook(".").read())) == (1, 2)
    discord.deleted = False
    run("notify", "--test")
    assert "Discord" not in run("add", "third").stderr


def test_the_report_has_what_this_session_did(events, discord):
    start = datetime.now(UTC)
    earlier, book = Notebook(".", now=start - timedelta(hours=1)), Notebook(".")
    earlier.dismiss(earlier.add("Long gone").id)
    book.dismiss(earlier.add("Old").id)
    book.add("Captured", importance="P1", session_id="s")
    book.add("Typed")
    book.add("Another agent's", session_id="other")
    session.report(book, "s", start)
    assert discord.last["content"] == "🟨 **shop** · session ended"
    assert lists(discord.last) == {
        "Added (2)": "**P1 context** Captured\n**P2 context** Typed",
        "Dismissed (1)": "**P2 context** Old",
    }
    session.report(book, "s", None)
    assert list(lists(discord.last)) == ["Added (1)"]
    discord.requests.clear()
    session.report(book, "idle", None)
    assert discord.requests == []


def test_the_report_gives_up_on_a_silent_server(events, discord, monkeypatch):
    book = Notebook(".")
    book.add("Captured", session_id="s")
    monkeypatch.setattr(session, "REPORT_SECONDS", 0.3)
    discord.script = ["silence"]
    session.report(book, "s", None)
    assert "did not answer in time" in book.problems[0]


def test_a_resumed_session_does_not_report_its_earlier_notes_again(events, discord):
    resumed = datetime.now(UTC)
    earlier, book = Notebook(".", now=resumed - timedelta(hours=1)), Notebook(".")
    earlier.dismiss(earlier.add("Closed before", session_id="s").id)
    earlier.add("Reported before", session_id="s")
    book.add("New", session_id="s")
    session.report(book, "s", resumed)
    assert lists(discord.last) == {"Added (1)": "**P2 context** New"}
