"""A "Stopped at" is shown only until the work has passed it."""

import pytest

from flowboard.agenda import agenda
from flowboard.model import Activity
from tests.support.boards import board_of, folder, header

ROADMAP = "- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n- [ ] Phase 3: Fire\n"
CLAY = folder("01-clay", "01-01-PLAN", "01-01-SUMMARY")
DISCUSSED = CLAY | folder("02-glaze", "02-CONTEXT")
PLANNED = DISCUSSED | {f"phases/02-glaze/02-0{n}-PLAN.md": header(wave=n) for n in (1, 2, 3)}
BEGUN = PLANNED | folder("02-glaze", "02-01-SUMMARY")
FURTHER = BEGUN | folder("02-glaze", "02-02-SUMMARY")
MARCH_THE_SECOND = 1772452800


def stop(files, body="", front="", saves=(), roadmap=ROADMAP):
    state = header(stopped_at=front or "none") + f"## Current Position\nPhase: 2\n## Session\nStopped at: {body}\n"
    history = tuple((MARCH_THE_SECOND, (name,)) for name in reversed(saves))
    return agenda(board_of(roadmap, files | {"STATE.md": state}), Activity(saves=history)).stopped_at


@pytest.mark.parametrize(
    ("text", "then", "later"),
    [
        ("Phase 2 context gathered", DISCUSSED, PLANNED),
        ("Phase 02 UI-SPEC approved", DISCUSSED, BEGUN),
        ("Phase 1 complete, ready to plan Phase 2", DISCUSSED, PLANNED),
        ("Phase 1 complete; Phase 2 not started", DISCUSSED, BEGUN),
        ("Phase 2 planned, ready to execute", PLANNED, BEGUN),
        ("Checkpoint in 02-01-PLAN.md, task 3", BEGUN, FURTHER),
        ("Completed 02-01-PLAN.md (the context menu)", BEGUN, FURTHER),
        ("Completed 02-glaze-01-PLAN.md", BEGUN, FURTHER),
        ("Completed 02-glaze-02-01-PLAN.md", BEGUN, FURTHER),
        ("Phase 2, plan 1 complete", BEGUN, FURTHER),
        ("Phase 2 wave 1 done", BEGUN, FURTHER),
        ("Completed 02-01, next is 02-02", BEGUN, FURTHER | folder("02-glaze", "02-03-SUMMARY")),
        ("Completed 01-01-PLAN.md", CLAY, BEGUN),
    ],
)
@pytest.mark.parametrize("place", ["body", "front"])
def test_a_stop_holds_until_the_files_pass_it(place, text, then, later):
    assert (stop(then, **{place: text}), stop(later, **{place: text})) == (text, None)


@pytest.mark.parametrize("text", ["Roadmap created, ready to plan Phase 2", "v0.9 milestone archived"])
def test_a_stop_from_before_the_milestones_work_is_passed(text):
    assert stop(BEGUN, text) is None


def test_a_new_roadmap_is_where_a_project_without_work_stopped():
    assert stop({}, "Roadmap created", roadmap="- [ ] Phase 1: Clay\n") == "Roadmap created"


@pytest.mark.parametrize("fresh", ["Completed 02-01-PLAN.md", "Test firing handed over"])
def test_either_the_front_matter_or_the_body_can_be_the_stale_one(fresh):
    stale = "Phase 2 context gathered"
    assert stop(BEGUN, stale, fresh) == stop(BEGUN, fresh, stale) == fresh


def test_what_the_files_bear_out_comes_before_what_they_cannot_show():
    assert stop(BEGUN, "Tidied the shed", "Completed 02-01-PLAN.md") == "Completed 02-01-PLAN.md"


def test_other_words_are_passed_by_a_later_run():
    summary, text = "phases/02-glaze/02-01-SUMMARY.md", "Glasur halb fertig"
    assert stop(BEGUN, text, saves=[summary, "STATE.md"]) == text
    assert stop(BEGUN, text, saves=["STATE.md", summary]) is None
    assert stop(BEGUN, "Out of time (2026-02-20)", saves=[summary, "STATE.md"]) is None


def test_plans_that_finish_out_of_order_go_by_the_saves():
    saves = [f"phases/02-glaze/02-0{n}-SUMMARY.md" for n in (2, 1)]
    assert stop(FURTHER, "Completed 02-01-PLAN.md", saves=saves) == "Completed 02-01-PLAN.md"
    assert stop(FURTHER, "Completed 02-02-PLAN.md", saves=saves) is None


@pytest.mark.parametrize(
    "text",
    [
        "Project export written, tests still fail",
        "Roadmap page written, tests still fail",
        "Debugging the React context provider, half done",
        "Phase 2: debugging the React context provider",
        "Next: wire up the webhook",
        "Finished porting to v2 of the API; tests fail",
        "Wrote the planned migration",
    ],
)
def test_a_word_of_gsds_in_an_ordinary_sentence_names_no_step(text):
    summary = "phases/02-glaze/02-01-SUMMARY.md"
    assert stop(BEGUN, text, saves=[summary, "STATE.md"]) == text
    assert stop(BEGUN, text, saves=["STATE.md", summary]) is None


@pytest.mark.parametrize(("version", "holds"), [("v1.0", False), ("v1.1", True)])
def test_a_finished_milestone_is_passed_by_the_next_although_that_is_done_too(version, holds):
    text = f"{version} milestone complete"
    assert bool(stop(BEGUN, text, roadmap="## 🚧 v1.1 Lids\n- [x] Phase 1: Clay\n- [x] Phase 2: Glaze\n")) == holds
