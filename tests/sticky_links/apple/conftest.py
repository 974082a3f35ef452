"""A copy of the invented Apple notes, and a stand-in for the running app."""

import os
import shutil
import subprocess

import pytest

from tests.support.paths import FIXTURES


@pytest.fixture(autouse=True)
def own_processes(tmp_path_factory, monkeypatch):
    """The real pgrep, limited to this process's children, so that another test's or the user's Stickies is unseen."""
    if real := shutil.which("pgrep"):
        wrapper = tmp_path_factory.mktemp("bin") / "pgrep"
        wrapper.write_text(f'#!/bin/sh\nexec "{real}" -P {os.getpid()} "$@"\n')
        wrapper.chmod(0o755)
        monkeypatch.setenv("PATH", f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def start_app(tmp_path):
    """Start a real process named Stickies."""
    if not shutil.which("pgrep"):
        pytest.skip("pgrep is not installed")
    program, started = tmp_path / "Stickies", []
    program.symlink_to(shutil.which("sh"))
    yield lambda: started.append(subprocess.Popen([program], stdin=subprocess.PIPE))
    for process in started:
        process.communicate()


@pytest.fixture
def notes(tmp_path, home, monkeypatch):
    """The folder. Its ids start with 1 to 5, and 1 is the newest."""
    folder = shutil.copytree(FIXTURES / "apple-notes", tmp_path / "Apple notes")
    for age, file in enumerate(sorted(folder.glob("*/TXT.rtf"))):
        os.utime(file, (1_780_000_000 - age, 1_780_000_000 - age))
    monkeypatch.setenv("STICKIES_APPLE_DIR", str(folder))
    return folder


@pytest.fixture
def add_note(notes):
    """Write a note from the RTF of its body. Returns its TXT.rtf."""

    def add(name, body):
        file = notes / f"{name}.rtfd" / "TXT.rtf"
        file.parent.mkdir()
        file.write_text(rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl\f0\fswiss\fcharset0 Helvetica;}}\f0\cf0 {body}}}")
        return file

    return add
