import json
from dataclasses import replace

import pytest

from flowboard.model import Problem
from renderers.agent.board import board_digest
from renderers.markdown.board import board_markdown
from renderers.terminal.board import board_text
from renderers.view import View
from tests.support.roadmaps import board, phase, second_milestone

BOARD = board(second_milestone(phase(2, "Till", 0, 1), listed="- [x] Phase 1: Clay\n"))
LAGS = Problem(file="f", line=1, message="lags", stale=True, phase="2")
FIXABLE = replace(LAGS, fixable=True)
ODD = Problem(file="f", line=2, message="odd")
BROKEN = Problem(file="f", line=3, message="broken", severity="error")
OLD = replace(BROKEN, message="old", phase="1")


@pytest.fixture
def check(run, sample, monkeypatch):
    def invoke(problems, *flags):
        monkeypatch.setattr(
            "stickies.cli.check.board_even_between_milestones", lambda project: replace(BOARD, problems=tuple(problems))
        )
        return run("check", *flags, "--project", sample)

    return invoke


def test_errors_come_first_and_stale_marks_share_a_line(check):
    problems = [LAGS, FIXABLE, OLD, ODD, BROKEN]
    assert check(problems).stdout.splitlines() == [
        "f:3: error: broken.",
        "f:2: warning: odd.",
        "2 stale marks (lagging behind the work): `stickies check --fix` repairs 1, and `--all` lists them.",
    ]
    listed = [line.split()[-1] for line in check(problems, "--all").stdout.splitlines()]
    assert listed == ["old.", "broken.", "odd.", "lags.", "lags."]
    assert len(json.loads(check(problems, "--json").stdout)["problems"]) == 5


def test_the_exit_code_follows_what_was_shown(check):
    hidden = check([OLD], "--strict")
    assert (hidden.stdout, hidden.exit_code) == ("", 0)
    assert [check([OLD], flag).exit_code for flag in ("--all", "--json")] == [1, 1]
    assert [check([LAGS], *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


def test_the_other_surfaces_count_as_check_does():
    view = View(replace(BOARD, problems=(LAGS, FIXABLE, OLD, ODD)))
    for text in (board_markdown(view), board_text(view, 120), "\n".join(board_digest(view))):
        assert "1 problem and 2 stale marks" in text
