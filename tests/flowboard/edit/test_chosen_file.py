"""A write, and the undo that it offers, reach the very file that was named."""

import shlex
from pathlib import Path

import pytest

OPEN, TICKED = "- [ ] Wedge clay\n", "- [x] Wedge clay\n"


def test_the_undo_that_is_offered_is_for_the_same_file(run):
    for name in ("ROADMAP.md", "My list.md"):
        Path(name).write_text(OPEN)
    run("move", "wedge-clay", "done")
    offered = run("move", "wedge-clay", "done", "--roadmap", "My list.md").stdout.split("`")[1]
    run(*shlex.split(offered)[1:])
    assert (Path("ROADMAP.md").read_text(), Path("My list.md").read_text()) == (TICKED, OPEN)


def test_a_file_whose_name_differs_only_in_letter_case_is_left_alone(run):
    Path("TODO.md").write_text(OPEN)
    if Path("todo.md").exists():
        pytest.skip("This file system ignores letter case.")
    Path("todo.md").write_text(OPEN)
    run("move", "wedge-clay", "done", "--roadmap", "todo.md")
    assert (Path("TODO.md").read_text(), Path("todo.md").read_text()) == (OPEN, TICKED)


def test_utf_16_that_could_not_be_written_back_as_it_is_is_refused(run):
    Path("ROADMAP.md").write_bytes(data := OPEN.encode("utf-16") + b"\x80\xdc")
    assert ("is not text" in run("move", "wedge-clay", "done").stderr, Path("ROADMAP.md").read_bytes()) == (True, data)
