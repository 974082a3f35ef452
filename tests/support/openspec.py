"""The real OpenSpec, run with no network, no telemetry and none of our environment. `.ci/node-tools` installs it."""

import json
import shutil
import subprocess

import pytest

from tests.support.node import installed

PACKAGE = "@fission-ai/openspec"


@pytest.fixture
def openspec(tmp_path_factory):
    """Run `openspec ARGS --json` in a project, and give what it prints."""
    node, modules = installed(PACKAGE)
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode:
        pytest.skip("OpenSpec needs a network namespace, and `unshare -rn` is refused here.")
    settings = [f"HOME={tmp_path_factory.mktemp('openspec-home')}", "OPENSPEC_TELEMETRY=0", "DO_NOT_TRACK=1"]
    program = ["unshare", "-rn", "env", "-i", *settings, node, modules / PACKAGE / "bin/openspec.js"]

    def invoke(project, *args):
        argv = [*program, *args, "--json"]
        ran = subprocess.run(argv, cwd=project, input="", capture_output=True, encoding="utf-8", timeout=120)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return json.loads(ran.stdout)

    return invoke


def schema(tracks, generates=None):
    """A valid schema called `own`: a brief, and then the work that is tracked."""
    brief = {"id": "brief", "generates": "brief.md", "description": "Why", "template": "brief.md"}
    work = {**brief, "id": "work", "generates": generates or tracks, "requires": ["brief"]}
    apply = {"requires": ["work"], "tracks": tracks}
    return json.dumps({"name": "own", "version": 1, "artifacts": [work, brief], "apply": apply})
