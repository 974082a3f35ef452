"""`init --writeback`, in every host and beside the plugin."""

import sys
import tomllib

import pytest

from stickies.install import claude, wiring, writeback
from tests.stickies.install.test_init import CODEX, LIVED_IN, SETTINGS, read, tree, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The expected paths are those of Linux.")

WITH_PLUGIN = {"enabledPlugins": {claude.PLUGIN: True}, "env": {"EDITOR": "ed"}}


def states():
    return [writeback.state(it.entry for it in survey.wired) for survey in wiring.survey()]


def test_writes_stay_as_chosen_until_uninstall(run, home):
    write(home, LIVED_IN)
    original = tree(home)
    run("init", "--all")
    wired = tree(home)
    assert "board writes: on" in run("init", "--all", "--writeback", "--dry-run").stdout
    assert (tree(home), states()) == (wired, [None] * 6)

    assert "`codex exec` refuses" in run("init", "--all", "--writeback").stdout
    assert states() == [True] * 6
    assert (
        tomllib.loads((home / CODEX).read_text())["mcp_servers"]["stickies"]["env"]["STICKIES_BOARD_WRITEBACK"] == "1"
    )
    for again in (["--writeback"], []):
        assert "Everything was already set up" in run("init", "--all", *again).stdout

    run("init", "--codex", "--no-writeback")
    assert states() == [True, True, False, True, True, True]
    run("uninstall")
    assert tree(home) == original


def test_the_plugins_server_gets_the_variable_through_the_session(run, home):
    write(home, {SETTINGS: WITH_PLUGIN})
    original = tree(home)
    run("init", "--claude")
    for flags, value in ((["--writeback"], "1"), ([], "1"), (["--no-writeback"], "0")):
        run("init", "--claude", *flags)
        assert read(home, SETTINGS)["env"] == {"EDITOR": "ed", "STICKIES_BOARD_WRITEBACK": value}
    run("uninstall")
    assert tree(home) == original


def test_a_variable_that_the_user_set_is_left_alone(run, home):
    write(home, {SETTINGS: {"env": {"STICKIES_BOARD_WRITEBACK": "1"}}})
    original = tree(home)
    assert "board writes: on" not in run("init", "--claude", "--no-writeback").stdout
    run("uninstall")
    assert tree(home) == original


def test_the_choice_passes_to_a_plugin_that_takes_the_servers_place(run, home):
    run("init", "--claude", "--writeback")
    assert "env" not in read(home, SETTINGS)
    write(home, {SETTINGS: read(home, SETTINGS) | WITH_PLUGIN})
    run("init", "--claude")
    assert (read(home, ".claude.json"), read(home, SETTINGS)["env"]["STICKIES_BOARD_WRITEBACK"]) == ({}, "1")


def test_writes_without_the_boards_tools_are_pointed_out(run):
    assert "no board tools" in run("init", "--cursor", "--tools", "notes", "--writeback").stdout
    assert "no board tools" not in run("init", "--cursor", "--tools", "notes,board", "--writeback").stdout


def test_with_no_host_the_hint_keeps_the_flag(run, home):
    (home / ".cursor").mkdir()
    assert "stickies init --cursor --writeback" in run("init", "--writeback").output
