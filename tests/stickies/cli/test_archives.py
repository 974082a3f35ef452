"""Archived phases through `board`, `show`, `graph`, `why` and notes."""

import json

import pytest

from flowboard.layouts.gsd.archive.reader import ArchiveReader
from stickies import api
from tests.support.archives import kiln, work, write_all

TOTALS = "In all: 3 of 4 phases and 7 of 8 plans done · 2 milestones shipped"


@pytest.fixture
def project(repo):
    write_all(repo, kiln())
    return repo


def ids(run, *flags):
    return [phase["id"] for phase in json.loads(run("board", "--json", *flags).stdout)["phases"]]


def test_the_flags_choose_the_phases(project, run):
    assert (ids(run), ids(run, "--all"), ids(run, "--milestone", "1.0")) == (["4"], ["1", "2", "3", "4"], ["1", "2"])
    assert [phase.id for phase in api.read_board(project.root, archives=True).phases] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("command", [("board", "-o", "-"), ("show",), ("graph", "--format", "dot")])
def test_archived_phases_are_shown_only_when_asked_for(project, run, command):
    def has(*flags):
        text = run(*command, *flags).stdout
        return [title for title in ("Clay", "Screw lids", "Till") if title in text]

    assert (has(), has("--all"), has("--milestone", "v1.0")) == (["Till"], ["Clay", "Screw lids", "Till"], ["Clay"])
    assert "Choose one of: v1.0, v1.1, v2.0." in run(*command, "--milestone", "v7").stderr
    assert "either" in run(*command, "--all", "--milestone", "v1.0").stderr


def test_one_milestone_is_printed_and_leaves_the_board_alone(project, run):
    assert "# Kiln · v1.0 Pots" in run("board", "--milestone", "v1.0").stdout
    assert not (project.root / "BOARD.md").exists()


def test_the_totals_follow_the_archives_and_survive_a_snapshot(project, run):
    assert TOTALS in run("board", "-o", "-", "--snapshot").stdout
    write_all(project, work("milestones/v1.0-phases/02-glaze", 2))
    assert "phases and 8 of 9 plans done" in run("board", "-o", "-").stdout
    (project.root / ".planning").rename(project.root / "elsewhere")
    assert TOTALS in run("board", "-o", "-").stdout


def test_daily_work_does_not_read_the_archives_again(project, run, monkeypatch):
    monkeypatch.setattr("flowboard.files.disk.DiskFiles.settled", lambda self: True)
    run("board")
    write_all(project, work("phases/04-till", 1, 3))
    monkeypatch.setattr(ArchiveReader, "read", None)
    assert "phases and 7 of 9 plans done" in run("board", "-o", "-").stdout


def test_a_folder_that_the_roadmap_does_not_name_is_listed_apart(project, run):
    write_all(project, work("phases/05-refunds", 1, 2))
    text = run("board", "-o", "-").stdout
    assert ("## Not in the roadmap (1)\n\n- **5 Refunds** · 1/2" in text, "Doing (1)" in text) == (True, True)
    assert "5 Refunds" in run("show").stdout
    assert "No roadmap names it" in run("why", "5").stdout


def test_why_notes_and_the_shared_page_reach_an_archived_phase(project, run):
    run("add", "It cracked", "--phase", "2")
    text = run("why", "2").stdout
    assert all(part in text for part in ("2 Glaze", "v1.0 Pots", "Make it shine", "1 Clay", "It cracked"))
    assert "phase: 2 Glaze" in run("list").stdout
    assert "Make it shine" in run("board", "--html", "-o", "-").stdout


def test_between_milestones_there_is_still_a_board(project, run):
    (project.root / ".planning/ROADMAP.md").unlink()
    assert "Between milestones" in run("board", "-o", "-").stdout
    assert "Clay" in run("why", "1").stdout
