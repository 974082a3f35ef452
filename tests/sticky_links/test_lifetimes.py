import json
from datetime import timedelta

import pytest

from stickies.services.notes.notebook import Notebook
from sticky_links.portable import committed
from sticky_links.portable.merge import winner
from sticky_links.portable.note import new_note
from sticky_links.portable.times import stamp


def open_after(days, now):
    book = Notebook("", now=now + timedelta(days=days))
    found = book.read()
    assert book.counts().total == len(found) == sum(n.state(book.now) == "active" for n in book.read(closed=True))
    return found


@pytest.mark.parametrize("way", ["add", "edit", "directive", "another program"])
def test_a_note_is_overdue_for_three_days_before_it_expires(now, sql, way):
    book = Notebook("")
    if way == "directive":
        book.capture(["!!sticky context due:3w :: Renew"])
    else:
        note = book.add("Renew", due="3w" if way == "add" else None)
    if way == "edit":
        book.edit(note.id, due="3w")
    if way == "another program":
        sql("UPDATE stickies SET due_at = ?", stamp(now + timedelta(weeks=3)))
    assert [note.expires_at for note in open_after(23, now)] == [stamp(now + timedelta(days=24))]
    assert open_after(24, now) == []


@pytest.mark.parametrize("tag", ["phase-3", "Phase-02.1"])
def test_a_blocker_on_a_phase_stays_until_it_is_taken_off(now, tag):
    book = Notebook("")
    note = book.add("No keys", category="blocker", tags=[tag])
    book.add("Aside", tags=[tag])
    book.add("No desk", category="blocker", tags=["office", "2027", "phaser"])
    assert open_after(400, now) == [note]
    book.edit(note.id, tags=[])
    assert open_after(15, now) == []


@pytest.mark.parametrize(
    ("flags", "said"),
    [([], "expires in 14 days"), (["-d", "3w"], "expires in 24 days"), (["-c", "todo"], "It stays")],
)
def test_add_says_the_lifetime_beside_its_one_line(run, flags, said):
    result = run("add", "Hello", *flags)
    assert said in result.stderr
    assert len(result.stdout.split()) == 3


def test_an_expiry_that_the_due_date_put_off_undoes_no_dismissal(now):
    note = new_note("Renew", now, due="3w")
    dismissed = note.changed(now + timedelta(days=1), status="dismissed")
    later = now + timedelta(days=29)
    assert winner(note.changed(later, status="stale"), dismissed, later) == dismissed


@pytest.mark.parametrize("future", ["2999-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z"])
@pytest.mark.parametrize("seen_first", [False, True])
def test_a_stamp_in_the_far_future_beats_no_later_edit(run, future, seen_first):
    note = Notebook("").add("First")
    document = json.dumps({"stickies": [note.replace(content="Misdated", updated_at=future).record()]})
    if seen_first:
        assert "1 updated" in run("import", "-f", "-", input=document).stdout
    edited = Notebook("").edit(note.id, content="Later")
    assert f"dated {future[:10]}" in run("import", "-f", "-", input=document).stderr
    assert Notebook("").read() == [edited]
    assert edited.expires_at < "2900"


def test_a_committed_dismissal_in_the_far_future_closes_no_later_note(now):
    misdated = new_note("Again", now).replace(status="dismissed", updated_at="2999-01-01T00:00:00.000Z")
    again = new_note("Again", now + timedelta(days=1))
    assert again in committed.merge([misdated], [again])
