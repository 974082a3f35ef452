"""What a run loads: imports are nearly all of its cost."""

import subprocess
import sys
import time

import pytest

REPORT = """
import sys
from stickies.cli.entry import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


def loaded(project, *args):
    time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
    command = [sys.executable, "-c", REPORT, *args]
    return set(subprocess.run(command, cwd=project, input="", capture_output=True, encoding="utf-8").stderr.split())


@pytest.mark.parametrize("command", ["board", "status"])
def test_after_an_edit_to_a_summary_neither_the_parser_nor_the_graph_library_loads(sample, command):
    assert "mistletoe" in loaded(sample, command)
    with min(sample.glob(".planning/phases/*/*-SUMMARY.md")).open("a") as summary:
        summary.write("One more line.\n")
    again = loaded(sample, command)
    assert "flowboard.layouts.gsd.board.reader" in again
    assert not {"mistletoe", "networkx"} & again


def test_the_command_leaves_mistletoe_and_python_as_they_would_be(sample):
    report = "import sys, mistletoe.core_tokens as c; print(sys.maxunicode, sorted(map(ord, c.punctuation)))"
    plain = subprocess.check_output([sys.executable, "-c", report])
    program = f"from stickies.cli.entry import main\ntry: main()\nfinally: {report}"
    assert subprocess.check_output([sys.executable, "-c", program, "check"], cwd=sample) == plain
