import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowboard.model import Milestone
from renderers.agent.board import board_digest
from renderers.discord.board import board_card
from renderers.graphs.formats import graph_bytes
from renderers.markdown.board import board_markdown
from renderers.terminal.agenda import next_text
from renderers.terminal.board import board_text
from renderers.view import View
from renderers.wording.progress import progress
from tests.support.boards import gsd_board
from tests.support.roadmaps import board, phase, roadmap, two

SURFACES = [
    board_markdown,
    next_text,
    lambda view: board_text(view, 120),
    lambda view: json.dumps(board_card(view)),
    lambda view: "\n".join(board_digest(view)),
]


def progress_of(counts):
    return View(board(roadmap(*(phase(n, "Work", *count) for n, count in enumerate(counts, 1))))).progress


def test_progress_is_the_mean_over_the_phases():
    assert progress_of([(4, 5), (0, 0), (0, 0), (0, 0)]).percent == 20
    assert progress_of([(2, 2), (1, 3), (2, 3)]).percent == 66
    assert progress(gsd_board(title="Kiln", phases=()), []).percent == 0


@given(st.lists(st.integers(0, 4), min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_finishing_a_plan_never_lowers_progress_and_only_the_end_is_100(totals, chance):
    done, before = [0] * len(totals), 0
    order = [at for at, total in enumerate(totals) for _ in range(total)]
    chance.shuffle(order)
    for at in order:
        done[at] += 1
        now = progress_of(zip(done, totals, strict=True))
        assert now.percent >= before
        assert (now.percent == 100) == (now.phases_done == now.phases_total)
        before = now.percent


def test_an_open_phase_with_every_plan_done_is_not_100():
    shown = View(board(roadmap(phase(1, "Clay", 2, 2).replace("\n", "\n**Status:** In progress\n", 1))))
    assert (shown.phases[0].column, shown.progress.percent) == ("doing", 99)


@pytest.mark.parametrize("surface", SURFACES)
def test_a_done_card_has_not_shipped(surface):
    assert "shipped" not in surface(View(board(two(2, 1))))


@pytest.mark.parametrize("surface", SURFACES)
def test_a_milestone_without_phases_says_so_and_has_no_figure(surface):
    shop = Milestone(id="v2.0", name="Shop")
    text = surface(View(gsd_board(title="Kiln", phases=(), milestones=(shop,), milestone=shop)))
    assert "no phases" in text
    assert [word for word in ("%", "0/0", "shipped", "blocked") if word in text] == []


def test_the_graph_of_an_empty_board_is_not_blank():
    assert b"No phases" in graph_bytes(View(gsd_board(title="Kiln", phases=())), "dot")
