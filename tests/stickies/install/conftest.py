"""A stand-in for an installed program, to see what hosts' commands really start."""

import json
import shlex
import sys
from pathlib import Path

import pytest

RECORDER = Path(__file__).with_name("recorder.py")


@pytest.fixture
def fake(tmp_path):
    """`fake(path)` makes a program that records its runs, and `fake.calls()` lists them."""
    if sys.platform == "win32":
        pytest.skip("The stand-in is a shell script.")
    log = tmp_path / "calls.jsonl"

    def make(path, exit_code=0):
        path.parent.mkdir(parents=True, exist_ok=True)
        words = [sys.executable, "-IS", RECORDER, log, exit_code, path.name]
        path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        path.chmod(0o755)
        return path

    make.calls = lambda: [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    return make
