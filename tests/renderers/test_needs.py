"""What every surface lists under "Needs you"."""

from stickies.services.notes.notebook import Notebook
from stickies.services.project.project import find_project, load_board
from stickies.services.views import live_view


def view_with_blockers(sample, *texts):
    book, project = Notebook(sample), find_project(sample)
    for text in texts:
        book.add(text, category="blocker")
    return live_view(project, load_board(project), book)


def test_each_need_is_listed_once_with_its_note_or_its_command(sample):
    (sample / ".planning/phases/06-offline-charts/.continue-here.md").write_text("# Paused\n\nHalf way through\n")
    view = view_with_blockers(sample, "No signing key", "Phases 7 and 8 have no data", "Phase 2 broke again")
    assert sorted(need.kind for need in view.needs) == ["blocker", "blocker", "blocker", "needs-you", "paused"]
    assert {need.note.content: need.phase and need.phase.id for need in view.needs if need.note} == {
        "No signing key": None,
        "Phases 7 and 8 have no data": "7",
        "Phase 2 broke again": "2",
    }
    assert all(need.command.startswith("/gsd") for need in view.needs if not need.note)


def test_a_blocker_counts_for_each_card_that_it_names(sample):
    view = view_with_blockers(sample, "No signing key", "Phases 7 and 8 have no data", "Phase 2 broke again")
    assert [item.phase.id for item in view.needs_you if item.note] == ["7", "8"]
