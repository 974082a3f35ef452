"""Every test gets a scratch home folder and none of the user's settings."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from stickies import settings
from stickies.cli.main import cli
from tests.support.inboxes import ROADMAP, RUN, Desk
from tests.support.paths import REPOSITORY

pytest_plugins = ["tests.support.node", "tests.support.openspec", "tests.support.repositories", "tests.support.stores"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    for name in [variable.name for variable in settings.ALL] + [n for n in os.environ if n.startswith("GIT_")]:
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))
    return folder


@pytest.fixture
def run():
    """Run `stickies ARGS` in this process. An exception that a user would see as a traceback fails the test."""

    def invoke(*args, **options):
        return CliRunner().invoke(cli, [str(arg) for arg in args], catch_exceptions=False, **options)

    return invoke


@pytest.fixture
def script():
    """The path of the installed `stickies` console script."""
    return shutil.which("stickies", path=Path(sys.executable).parent)


@pytest.fixture
def spawn(script):
    """Run `stickies ARGS` as a real process."""

    def invoke(*args, input="", **options):
        argv = [script, *map(str, args)]
        return subprocess.run(argv, input=input, capture_output=True, encoding="utf-8", timeout=120, **options)

    return invoke


@pytest.fixture
def make_project(tmp_path):
    """Write a roadmap, and other files by their paths below `.planning/`. Returns the project's folder."""

    def make(roadmap, files=None, name="project"):
        for path, content in {"ROADMAP.md": roadmap, **(files or {})}.items():
            file = tmp_path / name / ".planning" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return make


@pytest.fixture
def sample(tmp_path):
    """A copy of the sample project. Its files have one time, so that none counts as the latest work."""
    copy = shutil.copytree(REPOSITORY / "sample_planning" / ".planning", tmp_path / "sample" / ".planning")
    saved = (copy / "ROADMAP.md").stat().st_mtime
    for file in copy.rglob("*"):
        os.utime(file, (saved, saved))
    return tmp_path / "sample"


@pytest.fixture
def desk(make_project, run):
    """The inbox of a project whose first phase has been run, and which has these files too."""
    return lambda files, roadmap=ROADMAP, name="project": Desk(make_project(roadmap, RUN | files, name), run)
