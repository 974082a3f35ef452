"""What a newcomer is told: by `stickies` alone, and by the help."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from stickies.cli.main import cli
from tests.support.folders import write

HOOKS = {"hook", "checkpoint", "log-commit"}
BETWEEN_MILESTONES = {
    ".planning/MILESTONES.md": "## v1.0 Pots (Shipped: 2026-03-20)\n",
    ".planning/PROJECT.md": "# Kiln\n",
}


def named_in_help(run):
    return set(re.findall(r"[\w-]+", run("--help").stdout.partition("Start here:")[2]))


def completions():
    return {item.value for item in cli.shell_complete(click.Context(cli), "")}


def options(command=cli):
    yield from (param for param in command.params if isinstance(param, click.Option))
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from options(command.get_command(context, name))


@pytest.mark.parametrize(
    ("files", "first"),
    [
        ({}, "card add"),
        ({"ROADMAP.md": "- [ ] Glaze\n"}, "show"),
        (BETWEEN_MILESTONES, "show"),
    ],
)
def test_with_no_notes_it_says_what_to_try_in_this_folder(run, files, first):
    write(Path.cwd(), files)
    result = run()
    assert (result.exit_code, result.stdout) == (0, "(none)\n")
    assert f"Try:\n  stickies {first} " in result.stderr


def test_nothing_else_gets_that_advice(run):
    assert [run(*args).stderr for args in (["list"], ["--json"], ["-a"])] == ["", "", ""]
    run("add", "Buy clay")
    assert ("Buy clay" in run().stdout, run().stderr) == (True, "")


def test_the_help_leads_with_a_few_commands_and_fits_a_small_window(run):
    text = run("--help").stdout
    assert "\n\nStart here:\n  show " in text.partition("All commands:")[0]
    assert len(text.splitlines()) <= 30


@pytest.mark.parametrize(("platform", "hidden"), [("darwin", HOOKS), ("linux", {*HOOKS, "apple"})])
def test_hidden_commands_are_not_offered_and_still_run(run, monkeypatch, platform, hidden):
    public = set(cli.list_commands(click.Context(cli)))
    assert [run(name, "--help").exit_code for name in public] == [0] * len(public)
    monkeypatch.setattr(sys, "platform", platform)
    assert public - named_in_help(run) == public - completions() == hidden
    assert "Did you mean `checkpoint`" not in run("chekpoint").stderr
    assert ("Did you mean `apple`" in run("aple").stderr) == (platform == "darwin")


def test_the_help_of_every_option_is_one_sentence():
    unfit = [it.opts for it in options() if not re.fullmatch(r"[A-Z]((?!\. ).){5,115}\.", it.help or "")]
    assert unfit == []


def test_a_project_between_milestones_is_not_told_to_create_a_roadmap(run):
    write(Path.cwd(), BETWEEN_MILESTONES)
    assert (run("check").exit_code, run("check").output) == (0, "")
    assert re.search(r"✓ board +Between milestones", run("doctor").stdout)


def test_a_terminal_gets_short_ids_and_times_in_words_and_a_script_the_exact_ones(run, script, tmp_path):
    pty = pytest.importorskip("pty")
    name = run("add", "Order clay", "--due", "3d", "--project", tmp_path).stdout.split()[-1]
    ours, theirs = pty.openpty()
    subprocess.run([script, "list"], cwd=tmp_path, stdout=theirs, timeout=120, check=True)
    shown = click.unstyle(os.read(ours, 4096).decode())
    os.close(ours)
    os.close(theirs)
    assert re.search(rf"id: {name[:8]}  expires in \d+ days  due in 3 days", shown)
    assert re.search(rf"id: {name}  expires: \S+Z  due: \S+Z", run("list", "--project", tmp_path).stdout)


def test_a_title_that_is_cut_short_gets_no_full_stop(run, tmp_path):
    write(tmp_path, {"ROADMAP.md": f"## Phase 1: {'Dig more clay ' * 8}\n- [ ] Dig\n"})
    assert re.search("^First up: .*…$", run("next", "--project", tmp_path).stdout, re.MULTILINE)
