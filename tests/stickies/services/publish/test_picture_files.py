import shutil

import pytest

from tests.support.paths import REPOSITORY

NAMES = ("BOARD.picture.svg", "BOARD.badge.svg")
BOTH = ("board", "--picture", "--badge")


def drawn(project):
    return [(project / name).read_bytes() for name in NAMES]


def test_the_same_board_gives_the_same_bytes_anywhere_and_without_graphviz(spawn, sample, tmp_path, monkeypatch):
    other = shutil.copytree(sample, tmp_path / "elsewhere")
    monkeypatch.setenv("PATH", "")
    for seed, project in enumerate((sample, other)):
        monkeypatch.setenv("PYTHONHASHSEED", str(seed))
        assert spawn(*BOTH, "--project", project).returncode == 0
    assert drawn(sample) == drawn(other)


def test_the_manual_shows_them_as_they_are_drawn_today(run, sample):
    run(*BOTH, "--project", sample)
    shown = [data.replace(b"\r\n", b"\n") for data in drawn(REPOSITORY / "docs" / "images")]
    assert drawn(sample) == shown


def test_check_names_each_that_is_missing_or_stale(run, sample, monkeypatch):
    monkeypatch.chdir(sample)
    run("board")
    assert "BOARD.badge.svg is missing" in run(*BOTH, "--check").stderr
    run(*BOTH)
    assert run(*BOTH, "--check").exit_code == 0
    before = drawn(sample)
    run("card", "add", "Tide alarms")
    result = run(*BOTH, "--check")
    assert result.exit_code == 1
    assert all(f"{name} is stale" in result.stderr for name in NAMES)
    assert drawn(sample) == before


def test_no_note_reaches_them_even_when_the_board_shows_it(run, sample, monkeypatch):
    monkeypatch.chdir(sample)
    run(*BOTH)
    before = drawn(sample)
    run("add", "The bank said no", "-c", "blocker", "--phase", "8")
    run(*BOTH, "--notes", "text")
    assert "The bank said no" in (sample / "BOARD.md").read_text(encoding="utf-8")
    assert drawn(sample) == before


def test_beside_another_file_they_take_its_name(run, sample):
    run(*BOTH, "--project", sample, "-o", sample / "site" / "index.html")
    assert {file.name for file in (sample / "site").iterdir()} == {"index.html", "index.picture.svg", "index.badge.svg"}


def test_someone_elses_file_stops_every_write(run, sample):
    (sample / "BOARD.badge.svg").write_text("<svg/>")
    result = run(*BOTH, "--project", sample)
    assert "was not written by stickies" in result.stderr
    assert [file.name for file in sample.glob("BOARD*")] == ["BOARD.badge.svg"]


@pytest.mark.parametrize("flags", [("--picture", "-o", "-"), ("--badge", "--milestone", "v1.0"), ("--badge", "--json")])
def test_a_board_that_is_only_printed_has_no_file_to_put_them_beside(run, sample, flags):
    assert run("board", "--project", sample, *flags).stderr.count(flags[0]) == 1
    assert not list(sample.glob("BOARD*"))


@pytest.mark.parametrize("flags", [("--html", "--milestone", "v1.0"), ("-o", "BOARD.picture.svg")])
def test_the_present_boards_are_not_replaced_by_mistake(run, sample, monkeypatch, flags):
    monkeypatch.chdir(sample)
    run(*BOTH)
    before = drawn(sample)
    assert "-o" in run(*BOTH, *flags).stderr
    assert drawn(sample) == before


def test_another_workstreams_page_has_its_own(run, make_project):
    files = {f"workstreams/{name}/ROADMAP.md": f"- [{mark}] Phase 1: Clay\n" for name, mark in ("a ", "bx")}
    project = make_project("", files)
    run(*BOTH, "--project", project, "--workstream", "a")
    before = drawn(project)
    run(*BOTH, "--project", project, "--workstream", "b", "--html")
    assert drawn(project) == before
    assert "100%" in (project / "BOARD.b.badge.svg").read_text(encoding="utf-8")
