import json

import pytest

from stickies.services.notes import apple

pytestmark = pytest.mark.usefixtures("notes")


def as_json(run, *args):
    result = run("apple", *args, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_list_is_newest_first(run):
    titles = [line.split("  ")[2] for line in run("apple", "list").stdout.splitlines()]
    assert titles == ["Harbour visit", "Buoy sketch", "潮汐表", "Marina wifi", "(empty)"]
    listing = as_json(run, "list", "--limit", 2)
    assert (listing["count"], listing["more"]) == (2, True)


def test_the_default_folder_is_the_apps(run, home, notes, monkeypatch):
    monkeypatch.delenv("STICKIES_APPLE_DIR")
    assert not apple.is_available()
    assert "set STICKIES_APPLE_DIR" in run("apple", "list").stderr
    library = home / "Library/Containers/com.apple.Stickies/Data/Library"
    library.mkdir(parents=True)
    notes.rename(library / "Stickies")
    assert apple.is_available()
    assert as_json(run, "list")["count"] == 5


def test_faulty_notes_are_named_and_the_rest_listed(run, notes, add_note):
    add_note("torn", "{")
    add_note("huge", "a" * 1_000_000)
    (notes / "flat.rtfd").write_text("rtfd")
    (notes / "link.rtfd").symlink_to(apple.find("1").package)
    (notes / ".SavedStickiesState").write_text("")
    result = run("apple", "list")
    assert len(result.stdout.splitlines()) == 5
    for fault in ("torn is cut short", "huge has over", "flat has no TXT.rtf", "link is a symbolic link"):
        assert fault in result.stderr


def test_ids(run, add_note):
    add_note("1F", "Second")
    assert as_json(run, "get", "apple:1a")["title"] == "Harbour visit"
    assert "2 Apple notes start with '1'" in run("apple", "get", "1").stderr
    for typed in ("", "9", "../Apple notes/1F"):
        assert "No Apple note has the id" in run("apple", "get", typed).stderr


def test_search_ranks_title_then_phrase_then_words(run, add_note):
    add_note("A", "Lights\\\nport, then the red one")
    add_note("B", "RED\\\nnothing else")
    add_note("C", "Red  to PORT")
    add_note("D", "Colours\\\n" + "padding " * 50 + "port to red")
    found = as_json(run, "search", "ｒｅｄ", "to", "port")["notes"]
    assert [(note["id"][0], note["score"]) for note in found] == [("C", 3), ("2", 2), ("D", 1)]
    assert found[2]["snippet"].startswith("…") and found[2]["snippet"].endswith("port to red")


def test_no_secret_is_shown_or_can_be_searched_for(run):
    for args in (["list"], ["get", "4"], ["search", "wifi"], ["import", "4"]):
        output = run("apple", *args, "--json").output
        assert "[REDACTED]" in output and "low-tide" not in output
    assert as_json(run, "search", "low-tide")["count"] == 0


def test_get_edit_update_undo(spawn):
    before = apple.find("1").data
    got = spawn("apple", "get", "1")
    version = got.stderr.split()[1]
    done = spawn("apple", "update", "1", "--expected-version", version, input=got.stdout.replace("visit", "trip"))
    assert apple.find("1").data == before.replace(b"visit", b"trip")
    assert spawn(*done.stdout.split()[-3:]).returncode == 0
    assert apple.find("1").data == before


def test_a_write_needs_a_version_and_text(run):
    version = apple.find("1").version
    assert "--expected-version" in run("apple", "append", "1", "Fenders").stderr
    assert "There is no text" in run("apple", "update", "1", "--expected-version", version, input="\n").stderr
    assert apple.find("1").version == version


def test_the_running_app_is_the_reason_given(run, start_app):
    start_app()
    note = as_json(run, "get", "1")
    result = run("apple", "append", "1", "Fenders", "--expected-version", note["version"])
    assert note["app_running"] is True
    assert result.exit_code == 1 and "Quit Stickies" in result.stderr


def test_import_copies_once_and_links(run, sample):
    copy = as_json(run, "import", "2", "-p", sample, "-c", "todo", "--phase", "8")
    assert copy["content"] == "Buoy sketch [attachment: Pasted Graphic.png] Red to port"
    assert (copy["category"], copy["tags"][:2]) == ("todo", ["apple-stickies", "phase-8"])
    assert run("apple", "import", "2", "-p", sample).stdout == f"Already imported as sticky {copy['id']}\n"


def test_import_never_cuts(run, add_note):
    add_note("7", "Short\\\n" + "long " * 200)
    assert "the limit is 500. Choose among its lines, 1-2, with --lines." in run("apple", "import", "7").stderr
    assert run("apple", "import", "7", "--lines", "2-1").exit_code == 1
    assert as_json(run, "import", "7", "--lines", "1")["content"] == "Short"
