"""The sample project as a git repository, and its handoffs."""

import subprocess

import pytest

from stickies.services.handoff.store import HandoffStore
from stickies.services.notes.notebook import Notebook


@pytest.fixture
def shell():
    def invoke(folder, command):
        done = subprocess.run(["sh", "-c", command], cwd=folder, check=True, capture_output=True, encoding="utf-8")
        return done.stdout.strip()

    return invoke


@pytest.fixture
def repo(sample, shell, monkeypatch):
    shell(sample, "git init -q -b tiles && git add . && git commit -qm Start")
    monkeypatch.chdir(sample)
    return sample


@pytest.fixture
def handoffs(repo):
    return HandoffStore(Notebook(repo))
