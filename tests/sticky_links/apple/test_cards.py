import json

import pytest

from stickies.services.notes import apple


@pytest.fixture(autouse=True)
def linked(notes, sample, monkeypatch):
    monkeypatch.setenv("STICKIES_APPLE_LINKS", "1")
    monkeypatch.chdir(sample)


def on_cards(run):
    phases = json.loads(run("board", "--json", "--notes", "text").stdout)["phases"]
    return {p["id"]: [(n["id"][:7], n["category"], n["content"]) for n in p["notes"]] for p in phases if p["notes"]}


def test_each_card_quotes_the_lines_that_name_it(run):
    assert on_cards(run) == {
        "5": [("apple:4", "apple", "Needed for phase 5, token=[REDACTED]")],
        "6": [("apple:1", "apple", "Phase 6: ask for the paper charts at the café 🛒")],
        "7": [("apple:1", "apple", "flares for 07-02")],
    }
    for args in (["show"], ["why", "6"], ["next"]):
        assert "paper charts" in run(*args).stdout


def test_stored_notes_come_first(run):
    run("add", "Buy tiles", "--phase", "6")
    assert [category for _, category, _ in on_cards(run)["6"]] == ["context", "apple"]


def test_only_on_request(run, monkeypatch):
    monkeypatch.delenv("STICKIES_APPLE_LINKS")
    assert on_cards(run) == {}
    assert apple.fingerprint() is None


def test_files_tell_of_them_only_when_asked(run, sample):
    def written(*args):
        assert run("board", "--snapshot", *args).exit_code == 0
        assert "paper charts" not in (sample / ".flow" / "snapshot.json").read_text("utf-8")
        return (sample / "BOARD.md").read_text("utf-8")

    assert "🟨" not in written()
    counts = written("--notes", "counts")
    assert "1 note" in counts and "paper charts" not in counts
    assert "paper charts" in written("--notes", "text")


def test_an_edit_reaches_the_card_and_the_fingerprint(run):
    before = apple.fingerprint()
    assert "radar" not in run("board", "-o", "-", "--notes", "text").stdout
    apple.writer().append("5", "Phase 8 needs radar", apple.find("5").version)
    assert "radar" in run("board", "-o", "-", "--notes", "text").stdout
    assert apple.fingerprint() != before


def test_faults_only_warn(run, add_note, monkeypatch, tmp_path):
    file = add_note("torn", "{")
    result = run("show")
    assert "torn is cut short" in result.stderr and "paper charts" in result.stdout
    for folder in (tmp_path / "absent", file):
        monkeypatch.setenv("STICKIES_APPLE_DIR", str(folder))
        result = run("show")
        assert result.exit_code == 0 and "Offline charts" in result.stdout
        assert "Apple notes are not shown" in result.stderr
