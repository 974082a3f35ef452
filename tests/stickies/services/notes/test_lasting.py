"""No blocker expires while its work is open, however it came to be stored."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from stickies.services.notes.notebook import Notebook
from sticky_links.portable.times import stamp

GSD = ".planning/ROADMAP.md"
OPEN = "# Kiln\n\n- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n\n### Phase 2: Glaze\n\nPlans:\n- [ ] 02-01: Mix\n"
PLAIN = "# Roadmap\n\n## M3: Shelves\n\n- [ ] T014 Hang\n- [ ] T015 Paint\n\n## M4: Till\n\n- [ ] T020 Wire it\n"
NAMED = [
    (GSD, OPEN, "No cobalt for phase 2"),
    (GSD, OPEN, "02-01 has no scales"),
    ("ROADMAP.md", PLAIN, "M3 lacks wood"),
    ("ROADMAP.md", PLAIN, "T014 lacks screws"),
]


def later(folder=".", days=40):
    return Notebook(folder, now=datetime.now(UTC) + timedelta(days=days))


def still_open(folder=".", **options):
    """The texts of the open notes in 40 days, on which every way to read them must agree."""
    book = later(folder)
    found = book.read(**options)
    assert book.counts(**options).total == len(found)
    assert [note for note in book.read(closed=True, **options) if note.state(book.now) == "active"] == found
    assert all(book.find(note.id).state(book.now) == "active" for note in found)
    return [note.content for note in found]


def store_with_a_week(sql, status="active"):
    sql("UPDATE stickies SET expires_at = ?, status = ?", stamp(datetime.now(UTC) + timedelta(days=7)), status)


@pytest.mark.parametrize(("path", "roadmap", "text"), NAMED)
@pytest.mark.parametrize("by_hook", [False, True])
def test_a_blocker_that_names_open_work_is_stored_without_an_expiry(plan, path, roadmap, text, by_hook):
    plan.save(roadmap, path)
    book = Notebook(".")
    (note,) = book.capture([f"!!sticky blocker :: {text}"]) if by_hook else [book.add(text, category="blocker")]
    assert (note.expires_at, still_open()) == (None, [text])


@pytest.mark.parametrize(("path", "roadmap", "text"), NAMED)
@pytest.mark.parametrize("status", ["active", "stale"])
def test_a_stored_expiry_waits_for_the_work_and_is_not_rewritten(plan, sql, path, roadmap, text, status):
    plan.save(roadmap, path)
    plan.add(text, "-c", "blocker")
    store_with_a_week(sql, status)
    rows = sql("SELECT * FROM stickies")
    assert still_open() == still_open(None, everywhere=True) == [text]
    assert text in later().digest()
    plan.save(roadmap.replace("[ ]", "[x]"), path)
    assert (still_open(), sql("SELECT * FROM stickies")) == ([], rows)


@pytest.mark.parametrize("text", ["No desk", "A crack from phase 1", "No room for phase 9", "No UTF-8 font"])
def test_any_other_blocker_expires(plan, text):
    plan.save(OPEN, GSD)
    plan.add(text, "-c", "blocker")
    plan.add("Phase 2 is blue", "-c", "context")
    assert still_open() == []


def test_a_blocker_may_be_written_before_its_phase(plan):
    plan.save(OPEN, GSD)
    plan.add("No wood for phase 3", "-c", "blocker")
    plan.save(OPEN + "\n### Phase 3: Fire\n", GSD)
    assert still_open() == ["No wood for phase 3"]


def test_an_imported_blocker_is_open_for_every_command(plan, run):
    plan.save(OPEN, GSD)
    note = Notebook(".", now=datetime.now(UTC) - timedelta(days=30)).add("No desk", category="blocker")
    record = note.replace(id="imported", content="No cobalt for phase 2").record()
    run("import", "-f", "-", input=json.dumps({"stickies": [record]}))
    assert plan.cards() == {"No cobalt for phase 2": ["Glaze"]}
    assert "No cobalt" in run("inbox").stdout
    assert "already open" in run("restore", "imported").stderr
    assert Notebook(".").capture(["!!sticky blocker :: No cobalt for phase 2"]) == []
    run("dismiss", "imported")
    assert plan.cards() == {}


def test_a_roadmap_that_cannot_be_read_hides_no_blocker(plan, sql):
    plan.save(OPEN, GSD)
    plan.add("No cobalt for phase 2", "-c", "blocker")
    store_with_a_week(sql)
    Path(GSD).write_text("# Kiln\n\nTo be rewritten.\n")
    assert still_open() == ["No cobalt for phase 2"]


@pytest.mark.parametrize("project", [".", "global"])
@pytest.mark.parametrize("status", [None, "active", "stale"])
def test_an_overdue_blocker_stays_until_it_is_dismissed(plan, sql, project, status):
    plan.add("Renew the licence", "-c", "blocker", "-d", "2d", "-p", project)
    if status:
        store_with_a_week(sql, status)
    assert (still_open(), later().counts().overdue) == (["Renew the licence"], 1)
