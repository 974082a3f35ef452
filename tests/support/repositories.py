"""Real repositories whose commits have chosen dates."""

import os
import subprocess
import time

import pytest

from stickies.services.project.project import find_project
from tests.support.roadmaps import two


class Repo:
    """A repository at `top` with a project at `root`."""

    def __init__(self, top, inside=""):
        self.top, self.root = top, top / inside
        (self.root / ".planning").mkdir(parents=True)
        self.git("init", "--quiet", "--initial-branch=main")

    @property
    def project(self):
        return find_project(self.root)

    def git(self, *args, day=1):
        when = f"2026-03-{day:02}T12:00:00+00:00" if isinstance(day, int) else day
        env = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
        done = subprocess.run(["git", *map(str, args)], cwd=self.top, env=env, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def write(self, content, name="ROADMAP.md"):
        path = self.root / ".planning" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, day, roadmap=None):
        """Commit everything at noon on a day of March 2026. The 2nd is a Monday."""
        if roadmap is not None:
            self.write(roadmap)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "-m", f"day {day}", day=day)
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def utc():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        getattr(time, "tzset", lambda: None)()
        yield
    getattr(time, "tzset", lambda: None)()


@pytest.fixture
def make_repo(utc, tmp_path, monkeypatch):
    def make(inside=""):
        made = Repo(tmp_path / "repo", inside)
        monkeypatch.chdir(made.root)
        return made

    return make


@pytest.fixture
def repo(make_repo):
    return make_repo()


@pytest.fixture
def story(repo):
    """Two phases over three weeks, tagged `start` and `half`."""
    repo.commit(2, two(0, 0))
    repo.git("tag", "-a", "-m", "annotated", "start")
    repo.commit(3, two(1, 0))
    repo.commit(10, two(2, 0))
    repo.git("tag", "half")
    repo.commit(17, two(2, 1))
    return repo


@pytest.fixture
def shallow(story, tmp_path, monkeypatch):
    story.git("clone", "--quiet", "--depth=1", story.top.as_uri(), tmp_path / "shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    return find_project(tmp_path / "shallow")
