"""The real agent hosts. They are network programs, so they run only where there is nothing but loopback.

`make test-hosts` installs them and sets TEST_HOSTS to their `node_modules`. Without it, nothing here is collected.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.hosts.model import PORT
from tests.support.folders import write

MODULES = os.environ.get("TEST_HOSTS")
collect_ignore_glob = [] if MODULES else ["test_*.py"]

_ON = (
    *("DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER", "DISABLE_ERROR_REPORTING"),
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    *(f"OPENCODE_DISABLE_{it}" for it in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE")),
)
_VARIABLES = {
    **dict.fromkeys(_ON, "1"),
    "ANTHROPIC_API_KEY": "dummy",
    "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{PORT}",
    "OPENAI_API_KEY": "dummy",
    "AWS_EC2_METADATA_DISABLED": "true",
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "npm_config_offline": "true",
}
TASKS = "specs/001-lamp/tasks.md"
_LAMP = "## Phase 1: Setup\n\n- [ ] T001 Trim the wick in src/wick.py\n- [ ] T002 Fill the tank in src/tank.py\n"


class Turn(NamedTuple):
    """What a host printed, and each request with tools that it made of the model."""

    status: int
    out: str
    err: str
    requests: list

    def sent(self, index=-1):
        return json.dumps(self.requests[index], ensure_ascii=False)


@pytest.fixture
def project(sample):
    """The sample project as a repository with one commit."""
    for args in ("init -q -b main", "config user.name test", "config user.email test@example.invalid", "add ."):
        subprocess.run(["git", *args.split()], cwd=sample, check=True)
    subprocess.run(["git", "commit", "-qm", "Start"], cwd=sample, check=True)
    return sample


@pytest.fixture
def host(home, project, tmp_path):
    """`host(PROGRAM, *ARGS, steps=…)` runs a program below `node_modules` against the scripted model."""
    ip = shutil.which("ip", path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
    if not ip or not shutil.which("unshare") or subprocess.run(["unshare", "-rn", "true"]).returncode:
        pytest.skip("A host needs a network namespace: `unshare -rn` is refused here, or `ip` is missing.")
    (scratch := tmp_path / "tmp").mkdir()
    folders = [Path(sys.executable).parent, Path(shutil.which("node")).parent, "/usr/bin", "/bin"]
    variables = {**_VARIABLES, "HOME": home, "TMPDIR": scratch, "PATH": ":".join(map(str, folders))}

    def start(program, *args, steps=(), cwd=project):
        job = {"argv": [str(Path(MODULES, program)), *map(str, args)], "steps": steps, "ip": ip}
        emptied = ["env", "-i", *(f"{name}={value}" for name, value in variables.items())]
        argv = ["unshare", "-rn", *emptied, sys.executable, Path(__file__).with_name("namespace.py")]
        ran = subprocess.run(argv, cwd=cwd, input=json.dumps(job), capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, ran.stderr
        turn = Turn(**json.loads(ran.stdout))
        print(turn.out, turn.err)  # pytest shows it when the test fails.
        return turn

    return start


@pytest.fixture
def stickies(spawn, project):
    """Run `stickies` in the project. It must succeed."""

    def invoke(*args):
        ran = spawn(*args, cwd=project)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return invoke


@pytest.fixture
def stored(stickies):
    """The whole store, as text."""
    return lambda: stickies("export", "-f", "-")


@pytest.fixture
def task_list(project):
    """The project as one that has a Spec Kit feature, and no other plan. Returns its tasks.md."""
    shutil.rmtree(project / ".planning")
    write(project, {".specify/memory/constitution.md": "", "specs/001-lamp/spec.md": "# Lamp\n", TASKS: _LAMP})
    return project / TASKS


@pytest.fixture
def worked_the_list(task_list):
    """Check that the model read the first task and its host's own `command`, ticked it, and was given the second."""

    def check(turn, command):
        before, after = turn.sent(-2), turn.sent(-1)
        assert f"1/T001 Trim the wick in src/wick.py ({TASKS}:3)" in before
        assert command in before
        assert f"1/T002 Fill the tank in src/tank.py ({TASKS}:4)" not in before
        assert f"1/T002 Fill the tank in src/tank.py ({TASKS}:4)" in after
        assert task_list.read_text() == _LAMP.replace("[ ] T001", "[x] T001")

    return check
