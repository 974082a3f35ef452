"""The last and the current phase, by the order in which documents were saved."""

import pytest

from flowboard.agenda import agenda
from flowboard.model import Activity
from renderers.briefing import where_you_were
from renderers.view import View
from tests.support.boards import board_of, header

FIX = header(gap_closure="true")
FAILED = "### 1. Dip it\nresult: issue\n"
PASSED = header(status="passed")


def path(name):
    return f"phases/{name[:2]}-pot/{name}.md"


def view_after(ticks, *saves, files=None):
    """A view of phases ticked as in `"xx "`, after these saves, oldest first. A save maps documents to texts."""
    roadmap = "".join(f"- [{tick}] Phase {n}: Pot\n" for n, tick in enumerate(ticks, 1))
    written = {path(name): text for save in saves for name, text in save.items()}
    history = tuple((when, tuple(map(path, save))) for when, save in enumerate(saves))
    return View(board_of(roadmap, written | (files or {})), activity=Activity(saves=history[::-1]))


def run(number):
    return {f"0{number}-01-PLAN": "", f"0{number}-01-SUMMARY": "", f"0{number}-VERIFICATION": PASSED}


@pytest.mark.parametrize(
    ("latest", "command"),
    [
        ({"01-UAT": FAILED, "01-02-PLAN": FIX}, "execute-phase 1 --gaps-only"),
        ({"01-02-PLAN": FIX}, "execute-phase 1 --gaps-only"),
        ({"01-UAT": FAILED, "01-02-PLAN": ""}, "execute-phase 1"),
        ({"01-02-PLAN": FIX, "03-CONTEXT": ""}, "execute-phase 1 --gaps-only"),
    ],
)
@pytest.mark.parametrize("ticks", ["xx ", "x  ", "xxx"])
def test_a_fix_that_was_just_planned_for_a_ticked_phase_is_next(ticks, latest, command):
    moved_on = {"STATE.md": "Phase: 3\nStatus: Ready to plan\n"}
    view = view_after(ticks, run(1), run(2), latest, files=moved_on)
    assert view.agenda.command == f"/gsd-{command}"
    assert where_you_were(view) == ["You were on 1 Pot, marked done, with 1 plan still to run."]


def test_the_files_alone_show_a_fix_in_the_furthest_phase():
    assert agenda(view_after("x ", run(1), {"01-02-PLAN": FIX}).board).command == "/gsd-execute-phase 1 --gaps-only"


def test_a_fix_stays_next_until_its_last_plan_has_run():
    saves = [run(1), {"01-02-PLAN": FIX, "01-03-PLAN": FIX}, {"01-02-SUMMARY": ""}]
    assert view_after("x ", *saves).agenda.current.id == "1"
    assert view_after("x ", *saves, {"01-03-SUMMARY": ""}).agenda.current.id == "2"


def test_a_plan_that_was_skipped_before_the_tick_is_not_gone_back_to():
    assert view_after("x ", {"01-01-PLAN": "", "01-02-PLAN": ""}, run(1)).agenda.current.id == "2"


@pytest.mark.parametrize("late", ["01-UAT", "01-VALIDATION", "01-CONTEXT", "01-01-SUMMARY", "01-01-PLAN"])
@pytest.mark.parametrize("earlier", [[run(1), run(2), run(3)], [run(1) | run(2) | run(3)]])
def test_a_late_document_for_an_old_phase_is_not_where_you_were(earlier, late):
    assert where_you_were(view_after("xxx ", *earlier, {late: ""}))[0] == "You finished 3 Pot."


@pytest.mark.parametrize("late", ["01-UAT", "01-TEST-PLAN"])
def test_a_late_document_leaves_the_phase_under_way_current(late):
    view = view_after("x  ", run(1), {"03-01-PLAN": "", "03-02-PLAN": ""}, {"03-01-SUMMARY": ""}, {late: ""})
    assert (view.agenda.last.id, view.agenda.command) == ("3", "/gsd-execute-phase 3")


def test_phases_that_are_run_out_of_order_are_still_finished():
    assert where_you_were(view_after("x x", run(3), run(1), {"01-UAT": ""}))[0] == "You finished 1 Pot."


@pytest.mark.parametrize(("result", "current"), [("pass", "3"), ("[pending]", "2"), ("issue", "2"), ("hmm", "2")])
def test_the_work_goes_on_from_a_phase_that_has_passed_its_acceptance_test(result, current):
    tested = {"02-01-PLAN": "", "02-01-SUMMARY": "", "02-UAT": f"### 1. Dip it\nresult: {result}\n"}
    view = view_after("x  ", run(1), tested)
    assert view.agenda.current.id == current
