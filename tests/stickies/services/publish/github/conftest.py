"""A pull request in a real repository, with the environment that GitHub Actions gives its job."""

import json

import pytest

from stickies.services.publish.github import client
from tests.support.github import TOKEN, GitHub
from tests.support.roadmaps import two


@pytest.fixture
def github(monkeypatch):
    monkeypatch.setattr(client, "BACKOFF_SECONDS", (0.01, 0.01))
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0.01)
    with GitHub() as server:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_REPOSITORY", "kiln/pots")
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        yield server


class Pull:
    """Pull request 7, from the branch `work` into `main`."""

    def __init__(self, repo, run, event):
        self.repo, self._run, self.event = repo, run, event
        self.base = self.head = None

    def open(self, roadmap=None, files=None):
        self.base = self._commit(roadmap, files)
        self.repo.git("switch", "--quiet", "--create", "work")
        return self

    def push(self, roadmap=None, files=None):
        """Commit GSD's roadmap, and other files by their paths. None deletes one."""
        self.head = self._commit(roadmap, files)
        described = {"number": 7, "base": {"sha": self.base, "ref": "main"}, "head": {"sha": self.head, "ref": "work"}}
        self.event.write_text(json.dumps({"pull_request": described}))
        return self

    def move_base(self, roadmap=None, files=None):
        self.repo.git("switch", "--quiet", "main")
        self._commit(roadmap, files)
        self.repo.git("switch", "--quiet", "work")

    def check_out_merge(self):
        """What actions/checkout leaves."""
        self.repo.git("switch", "--quiet", "--detach", "main")
        self.repo.git("merge", "--quiet", "--no-ff", "--no-edit", "work")

    def comment(self, *args, code=0):
        result = self._run("diff", "--comment", *args)
        assert result.exit_code == code, result.output
        return result

    @property
    def text(self):
        return self.comment("--dry-run").stdout

    def _commit(self, roadmap, files):
        for name, content in (files or {}).items():
            if content is None:
                self.repo.git("rm", "--quiet", "-r", name)
            else:
                (self.repo.top / name).parent.mkdir(parents=True, exist_ok=True)
                (self.repo.top / name).write_text(content, encoding="utf-8")
        return self.repo.commit(2, roadmap)


@pytest.fixture
def unopened(repo, run, github, tmp_path, monkeypatch):
    (repo.top / ".planning").rmdir()
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    return Pull(repo, run, tmp_path / "event.json")


@pytest.fixture
def pull(unopened):
    """One that finishes the first of two phases."""
    return unopened.open(two(1, 0)).push(two(2, 0))
