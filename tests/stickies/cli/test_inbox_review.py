"""`inbox review`, at a real terminal."""

import os
import select
import subprocess

import pytest

from tests.support.inboxes import LOOSE_ENDS, TESTING, UAT

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")


def reviewed(script, inbox, *steps):
    """Type each step's keys once its words are on the screen, and give all that was shown."""
    ours, theirs = pty.openpty()
    argv = [script, "inbox", "review", "--project", inbox.root]
    shown, seen = "", 0
    with subprocess.Popen(
        argv, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | {"NO_COLOR": "1"}
    ) as review:
        try:
            for words, keys in steps:
                while words not in shown[seen:]:
                    assert select.select([ours], [], [], 60)[0], shown
                    shown += os.read(ours, 65536).decode(errors="replace")
                seen = shown.index(words, seen) + len(words)
                # Keys that come before the terminal is raw are thrown away.
                while len(keys) == 1 and termios.tcgetattr(theirs)[3] & termios.ICANON and review.poll() is None:
                    select.select([], [], [], 0.01)
                os.write(ours, keys.encode())
            assert review.wait(60) == 0
        finally:
            review.kill()
            os.close(ours)
            os.close(theirs)
    return shown


def test_each_key_does_its_job(desk, script):
    inbox = desk(LOOSE_ENDS | {UAT: TESTING})
    shown = reviewed(
        script,
        inbox,
        *[("1/9", "p"), ("2/9", "u"), ("1/9", "f"), ("What happened instead?", "It is full of air\n")],
        *[("2/9", "\r"), ("3/9", "c"), ("4/9", "z"), ("5/9", "q"), ("Left: 1 gap, 1 check, 1 todo", "")],
    )
    assert "p pass  f fail  s skip  z snooze" in shown and "c close  z snooze" in shown
    assert inbox.item("Wedge")["detail"] == "It is full of air"
    assert "flue" not in inbox.read("STATE.md") and inbox.item("warped")["snoozed_until"]


def test_ctrl_c_leaves_with_what_was_done(desk, script):
    inbox = desk({UAT: TESTING})
    reviewed(script, inbox, ("1/2", "p"), ("2/2", "\x03"), ("Left: 1 check", ""))
    assert len(inbox.items()) == 1


def test_it_needs_a_terminal(desk, spawn):
    inbox = desk({UAT: TESTING})
    assert "needs a terminal" in spawn("inbox", "review", "--project", inbox.root, input="pp").stderr
    assert inbox.read(UAT) == TESTING
