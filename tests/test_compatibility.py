"""All that a release offered is still on offer. The fixtures come from the released programs, and are never edited."""

import click
import pytest

from stickies.cli.main import cli
from tests.support import surface

RELEASED = surface.released()


@pytest.fixture(scope="module")
def offered(tmp_path_factory):
    return surface.survey(tmp_path_factory.mktemp("survey"))


def test_all_that_was_released_is_on_offer(offered):
    assert {"released-1", "released-2"} <= RELEASED.keys()
    assert [line for promised in RELEASED.values() for line in surface.breaks(promised, offered)] == []


def test_a_flag_that_is_removed_from_the_code_is_a_break(monkeypatch):
    check = cli.get_command(click.Context(cli), "check")
    monkeypatch.setattr(check, "params", [param for param in check.params if "--strict" not in param.opts])
    promised = {fact for fact in RELEASED["released-1"] if fact.startswith("command ")}
    assert surface.breaks(promised, set(surface.command_line(cli))) == [
        "gone: command stickies check: --strict takes nothing"
    ]


def test_more_may_be_offered_but_no_more_may_be_required():
    promised = {"tool recall", "tool recall: requires key"}
    assert surface.breaks(promised, {"tool recall", "tool count", "tool count: requires key"}) == []
    assert surface.breaks(promised, {*promised, "tool recall: requires day"}) == ["new: tool recall: requires day"]
