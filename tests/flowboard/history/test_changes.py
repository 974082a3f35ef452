"""Two boards compared, and the words for it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.files.listing import MemoryFiles
from flowboard.history.changes import changes
from flowboard.identity.boards import pairs
from flowboard.layouts.gsd.board.reader import read
from flowboard.memo import no_memo
from renderers.wording.changes import change_line
from tests.support.roadmaps import board, phase, roadmap, second_milestone, two

CASES = {
    "a finished phase unblocks the next": (
        two(1, 0),
        two(2, 0),
        ["1 Clay: Doing → Done", "1 Clay: finished 01-02 (2/2)", "2 Glaze: no longer waits"],
    ),
    "a reopened phase blocks it again": (
        two(2, 0),
        two(1, 0),
        ["1 Clay: Done → Doing", "1 Clay: now at 1/2", "2 Glaze: now waits for another phase"],
    ),
    "a removal shifts the later numbers": (
        roadmap(phase(1, "Kiln room"), phase(2, "Kiln door", 1, 3)),
        roadmap(phase(1, "Kiln door", 1, 3)),
        ["1 Kiln door: was 2 Kiln door", "1 Kiln room: removed"],
    ),
    "an insertion shifts them too": (
        roadmap(phase(1, "Glaze")),
        roadmap(phase(1, "Clay"), phase(2, "Glaze")),
        ["1 Clay: added to To-Do", "2 Glaze: was 1 Glaze"],
    ),
    "a new title": (roadmap(phase(1, "Clay", 1, 2)), roadmap(phase(1, "Mud", 1, 2)), ["1 Mud: was 1 Clay"]),
    "planning": (roadmap(phase(1, "Clay")), roadmap(phase(1, "Clay", 0, 3)), ["1 Clay: now at 0/3"]),
    "a phase that arrives begun": (
        roadmap(phase(1, "Clay", 2, 2)),
        two(2, 1),
        ["2 Glaze: added to Doing", "2 Glaze: finished 02-01 (1/3)"],
    ),
    "parking": (two(0, 0), two(0, 0).replace("2: Glaze\n", "2: Glaze\n**Status**: Deferred\n"), ["2 Glaze: parked"]),
    "numbers and even titles start again": (
        two(2, 3),
        second_milestone(phase(1, "Clay", 0, 1)),
        ["1 Clay: added to To-Do", "1 Clay: archived", "2 Glaze: archived"],
    ),
    "a phase ships while still in Doing": (
        two(2, 2),
        second_milestone(phase(3, "Till")),
        ["3 Till: added to To-Do", "1 Clay: archived", "2 Glaze: archived"],
    ),
    "a count becomes a list": (
        roadmap("### Phase 1: Clay\n**Plans**: 1/3 plans complete\n"),
        roadmap(phase(1, "Clay", 2, 3)),
        ["1 Clay: now at 2/3"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_changes_are_told(name):
    before, after, expected = CASES[name]
    assert [change_line(change) for change in changes(board(before), board(after))] == expected


def test_a_verification_that_awaits_a_person_is_a_change():
    files = {
        "ROADMAP.md": two(2, 3).encode(),
        "phases/02-glaze/02-VERIFICATION.md": b"---\nstatus: human_needed\n---\n",
    }
    lines = [
        change_line(change)
        for change in changes(board(two(2, 2)), read(MemoryFiles(".planning", files), no_memo).board)
    ]
    assert lines == ["2 Glaze: waiting for a human check", "2 Glaze: finished 02-03 (3/3)"]


phases = st.lists(st.tuples(st.sampled_from(["Clay", "Wet clay", "Glaze"]), st.integers(0, 2)), min_size=1, max_size=4)
boards = st.builds(
    lambda shape, found: board(shape(*(phase(n, title, done, 2) for n, (title, done) in enumerate(found, 1)))),
    st.sampled_from([roadmap, second_milestone]),
    phases,
)


@given(boards, boards)
def test_every_phase_is_paired_once_and_a_board_equals_itself(before, after):
    found = pairs(before, after)
    assert sorted(old.id for old, *_ in found if old) == sorted(phase.id for phase in before.phases)
    assert [new for _, new, *_ in found if new] == list(after.phases)
    assert changes(after, after) == []


def test_an_open_phase_is_not_paired_with_a_finished_one_that_had_its_title_or_number():
    def read_board(text):
        return board(text)

    before = read_board("- [x] Phase 1: Polish\n")
    for later in ("- [ ] Phase 7: Polish\n", "- [ ] Phase 1: Export\n"):
        assert [(bool(old), bool(new)) for old, new, *_ in pairs(before, read_board(later))] == [
            (False, True),
            (True, False),
        ]
