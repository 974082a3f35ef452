"""A write is read back first, and refused if it would do more than was asked."""

from pathlib import Path

import pytest

from flowboard.edit.operations import Repair
from flowboard.files.encoding import Edit, Span
from flowboard.layouts.gsd.board.marks import MarkRewriter
from flowboard.layouts.gsd.moves import PhaseMove
from stickies.api import MoveRefused, move_phase
from stickies.services import editing
from stickies.services.project.project import find_project

ROADMAP = "- [ ] Phase 1: Hull\n- [ ] Phase 2: Mast\n\n| Phase | Status |\n|---|---|\n| 1. Hull | Not started |\n"
TICK_THE_MAST = Edit(Span(2, 2, 5), "[x]")


def text(project):
    return Path(project, ".planning", "ROADMAP.md").read_text()


def test_a_move_whose_edits_would_move_another_phase_is_refused(make_project, monkeypatch):
    project, real = make_project(ROADMAP), PhaseMove.edits
    monkeypatch.setattr(PhaseMove, "edits", lambda *args: [*real(*args), TICK_THE_MAST])
    with pytest.raises(MoveRefused, match="would also change phase 2"):
        move_phase(project, "1", "done")
    assert text(project) == ROADMAP


def test_a_repair_whose_edits_would_change_a_column_is_refused(make_project, monkeypatch):
    roadmap = ROADMAP.replace("[ ] Phase 1", "[x] Phase 1")
    project = make_project(roadmap)
    monkeypatch.setattr(MarkRewriter, "of_mark", lambda *args: [TICK_THE_MAST])
    with pytest.raises(MoveRefused, match="would also change phase 2"):
        editing.apply(find_project(project), Repair())
    assert text(project) == roadmap
