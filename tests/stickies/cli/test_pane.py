"""`show --watch` and `projects --watch`, as real processes on a real terminal."""

import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time

import pytest

from stickies.services.project import snoozes
from stickies.services.projects.opening import open_root
from tests.support.folders import commit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")

ROADMAP = "# Kiln\n\n- [ ] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"
TOP, LEFT = "\x1b[1;1H", "\x1b[?7h\x1b[?25h\x1b[?1049l"


class Terminal:
    def __init__(self, argv):
        self.ours, self.theirs = os.openpty()
        self.resize(60, 30)
        self.modes = self.modes_now()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        # A test run in the background ignores SIGINT, and would pass that on.
        self.process = subprocess.Popen(
            argv, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **streams
        )

    def modes_now(self):
        import termios

        return termios.tcgetattr(self.theirs)

    def resize(self, columns, lines):
        import termios

        termios.tcsetwinsize(self.theirs, (lines, columns))

    def read(self, seconds):
        """What is written within this time, up to the next pause."""
        data = b""
        while select.select([self.ours], [], [], 0.2 if data else seconds)[0]:
            data += os.read(self.ours, 65536)
        return data.decode(errors="replace")

    def shows(self, text, without="\0"):
        """The next screen that has this text."""
        deadline, screen = time.monotonic() + 30, ""
        while time.monotonic() < deadline:
            screen = self.read(1).rpartition(TOP)[2] or screen
            if text in screen and without not in screen:
                return screen
        pytest.fail(f"{text!r} is not on the screen: {screen!r}")


@pytest.fixture
def terminal(script):
    opened = []

    def start(*args):
        opened.append(Terminal([script, *map(str, args), "--watch"]))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.ours)
        os.close(each.theirs)


def test_the_board_follows_the_plan_notes_snoozes_and_size_and_is_idle_otherwise(make_project, terminal, run):
    root = make_project(ROADMAP)
    pane = terminal("show", "--project", root)
    pane.shows("To-Do (2)")
    (root / ".planning/ROADMAP.md").write_text(ROADMAP.replace("[ ]", "[x]", 1))
    pane.shows("To-Do (1)")
    run("add", "No roof", "-c", "blocker", "-p", root)
    pane.shows("Needs you (1)")
    [entry] = open_root(str(root))[0].view.inbox()
    snoozes.keep([(str(root), entry.item.id, entry.item.state, int(time.time()) + 600)])
    pane.shows("Kiln", without="Needs you")
    pane.resize(30, 5)
    screen = pane.shows("more lines")
    assert "\x1b[5;1H" in screen and "\x1b[6;1H" not in screen and "─" * 31 not in screen
    (root / ".planning/ROADMAP.md").touch()
    assert pane.read(2) == ""


def test_the_board_outlives_a_broken_or_vanished_roadmap(make_project, terminal):
    root = make_project(ROADMAP)
    pane = terminal("show", "--project", root)
    pane.shows("Glaze")
    (root / ".planning/ROADMAP.md").write_text("Nothing\n")
    assert "Glaze" not in pane.shows("cannot be read")
    shutil.rmtree(root)
    pane.shows("There is no folder")
    make_project(ROADMAP.replace("Glaze", "Fire"))
    pane.shows("Fire")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_restores_the_terminal(make_project, terminal, name):
    pane = terminal("show", "--project", make_project(ROADMAP))
    pane.shows("Glaze")
    assert pane.modes_now() != pane.modes
    pane.process.send_signal(getattr(signal, name))
    assert pane.shows(LEFT).endswith(LEFT)
    assert (pane.process.wait(30), pane.modes_now()) == (0, pane.modes)


def test_suspending_restores_the_terminal_until_it_goes_on(make_project, terminal):
    pane = terminal("show", "--project", make_project(ROADMAP))
    pane.shows("Glaze")
    pane.process.send_signal(signal.SIGTSTP)
    pane.shows(LEFT)
    os.waitpid(pane.process.pid, os.WUNTRACED)
    assert pane.modes_now() == pane.modes
    pane.process.send_signal(signal.SIGCONT)
    pane.shows("Glaze")


def test_the_projects_follow_git_their_plans_and_the_list(make_project, terminal, run, monkeypatch):
    root = make_project(ROADMAP)
    pane = terminal("projects", root)
    pane.shows("Kiln")
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-03-02T12:00:00+00:00")
    commit(root)
    pane.shows("months ago")
    run("projects", make_project(ROADMAP.replace("Kiln", "Shop"), name="shop"))
    pane.shows("Shop")
    make_project(ROADMAP.replace("Kiln", "Shop").replace("[ ]", "[x]", 1), name="shop")
    assert "Kiln" in pane.shows("50%")


def test_a_pipe_gets_each_new_answer_and_no_escape_sequence(make_project, script):
    argv = [script, "projects", str(make_project(ROADMAP)), "--json", "--watch"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as process:
        try:
            first = json.loads(process.stdout.readline())
            make_project(ROADMAP.replace("[ ]", "[x]", 1))
            percents = (json.loads(line)["projects"][0]["percent"] for line in process.stdout)
            assert (first["projects"][0]["percent"], next(filter(None, percents))) == (0, 50)
        finally:
            process.terminate()


def test_a_past_board_is_not_watched(run):
    assert "either --at or --watch" in run("show", "--watch", "--at", "HEAD").stderr
