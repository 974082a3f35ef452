"""Real programs that run under Node: Mermaid's parser and GSD's tools. `.ci/node-tools` installs them.

TEST_NODE is the program, by default the `node` on PATH. TEST_NODE_MODULES lists `node_modules` folders, like PATH.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

OLDEST_NODE = 24


def give_up(reason):
    (pytest.fail if os.environ.get("REQUIRE_ALL_TOOLS") == "1" else pytest.skip)(reason)


def installed(package):
    """Node, and the `node_modules` folder that holds a package."""
    node = os.environ.get("TEST_NODE") or shutil.which("node")
    folders = [Path(folder) for folder in os.environ.get("TEST_NODE_MODULES", "").split(os.pathsep) if folder]
    modules = next((folder for folder in folders if (folder / package).is_dir()), None)
    if not node or not modules:
        give_up(f"This needs Node and {package}. See docs/testing.md for `.ci/node-tools`, which installs them.")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        give_up(f"This needs Node {OLDEST_NODE}, and {node} is {version}. Set TEST_NODE.")
    return node, modules


@pytest.fixture
def mermaid():
    """Parse flowcharts with Mermaid. Each gives its `direction`, `nodes`, `edges` and `groups`, or an `error`."""
    node, modules = installed("mermaid")
    if not json.loads((modules / "mermaid/package.json").read_bytes())["version"].startswith("11."):
        give_up(f"This needs Mermaid 11, and {modules} has another. `.ci/node-tools` installs it.")

    def parse(*sources):
        argv = [node, Path(__file__).with_name("flowcharts.mjs"), modules]
        ran = subprocess.run(argv, input=json.dumps(sources), capture_output=True, encoding="utf-8", timeout=300)
        assert ran.returncode == 0, ran.stderr
        return json.loads(ran.stdout)

    return parse


@pytest.fixture
def gsd_tools(home):
    """Run `gsd-tools ARGS` in a project, with the scratch home and none of our environment."""
    node, modules = installed("@opengsd/gsd-core")
    program = modules / "@opengsd/gsd-core/gsd-core/bin/gsd-tools.cjs"
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "USERPROFILE", "SYSTEMROOT") if name in os.environ}

    def invoke(project, *args):
        argv = [node, program, *map(str, args)]
        return subprocess.run(argv, cwd=project, env=kept, input="", capture_output=True, encoding="utf-8", timeout=120)

    return invoke
