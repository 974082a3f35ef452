"""Looking things up on a board."""

import pytest

from tests.support.boards import board_of


@pytest.mark.parametrize(("name", "ids"), [("Doing", ["1"]), ("To-Do", ["2"]), (" to do ", ["2"]), ("later", [])])
def test_a_column_is_found_by_any_spelling_of_its_name(name, ids):
    board = board_of("### Phase 1: Hull (in progress)\n### Phase 2: Mast\n")
    assert [phase.id for phase in board.column(name)] == ids
