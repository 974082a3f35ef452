"""act runs a workflow and the real action.yml, with no network and none of our environment.

TEST_WHEELS is a folder with the wheels that the Action installs. `.ci/wheels` fills it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.github import TOKEN
from tests.support.hosted import ADDRESS, NAME, WORKFLOW, git, write
from tests.support.node import give_up
from tests.support.paths import REPOSITORY
from tests.support.workflows import program

# Each run has a loopback interface of its own, so these are always free.
GIT_PORT, API_PORT = 8001, 8002
SERVER = f"http://127.0.0.1:{GIT_PORT}"
PACKAGED = (
    "action.yml",
    "pyproject.toml",
    "README.md",
    "LICENSE",
    "flowboard",
    "renderers",
    "sticky_links",
    "stickies",
)
# Stand-ins for GitHub's two actions for Pages. They pass the site on through folders.
PAGES = {
    "actions/upload-pages-artifact": 'cp -R _site "$HOME/uploaded"',
    "actions/deploy-pages": 'mv "$HOME/uploaded" "$HOME/deployed"',
}


class Run(NamedTuple):
    status: int
    log: str
    requests: list
    comments: list


class Act:
    def __init__(self, folder, wheels):
        self.folder, self.home, self._wheels = folder, folder / "home", wheels
        self._programs = {name: program(name) for name in ("act", "unshare", "ip", "git", "bash")}
        self.home.mkdir()
        for name in PACKAGED:
            if (REPOSITORY / name).is_dir():
                shutil.copytree(REPOSITORY / name, folder / "action" / name, ignore=shutil.ignore_patterns("*.pyc"))
            else:
                write(folder / "action", {name: (REPOSITORY / name).read_bytes()})

    def push(self, hosted, *, rival=None, workflow=WORKFLOW):
        """The run for the branch's last push. The author pushes again just before the Action does, if a `rival`."""
        clone = hosted.checkout(SERVER)
        event = {"ref": f"refs/heads/{hosted.branch}", "after": git(clone, "rev-parse", "HEAD")}
        event["repository"] = {"default_branch": hosted.branch}
        rival_push = None
        if rival:
            hosted.commit(rival)
            rival_push = ["git", "-C", str(hosted.author), "push", "--quiet", "origin", "HEAD"]
        return self._run(hosted, clone, "push", event, workflow, TOKEN, rival_push)

    def pull_request(self, hosted, branch, token=TOKEN):
        """The run for pull request 7, on the commit that merges it."""
        clone = hosted.checkout(SERVER)
        base, head = git(clone, "rev-parse", "HEAD", f"refs/remotes/origin/{branch}").split()
        git(clone, "checkout", "--quiet", "--detach")
        git(clone, "merge", "--quiet", "--no-ff", "--no-edit", head)
        ends = {"base": {"ref": hosted.branch, "sha": base}, "head": {"ref": branch, "sha": head}}
        event = {"number": 7, "pull_request": {"number": 7, **ends}}
        return self._run(hosted, clone, "pull_request", event, WORKFLOW, token, None)

    def _run(self, hosted, clone, name, event, workflow, token, rival):
        state, event_file = self.folder / "api.json", self.folder / "event.json"
        event_file.write_text(json.dumps(event))
        argv = [self._programs["act"], name, "-W", workflow, "-e", str(event_file), "-s", f"GITHUB_TOKEN={token}"]
        argv += ["-P", "ubuntu-latest=-self-hosted", "--action-offline-mode", "--no-cache-server"]
        argv += ["--artifact-server-addr", "127.0.0.1", "--cache-server-addr", "127.0.0.1"]
        argv += [f"--local-repository={address}={folder}" for address, folder in self._actions(clone / workflow)]
        argv += [f"--env=GITHUB_SERVER_URL={SERVER}", f"--env=GITHUB_API_URL=http://127.0.0.1:{API_PORT}"]
        argv += [f"--env=GITHUB_REPOSITORY={NAME}"]
        job = {"argv": argv, "ip": self._programs["ip"], "state": str(state), "served": str(hosted.served)}
        job |= {"git_port": GIT_PORT, "api_port": API_PORT, "rival": rival}
        inside = [sys.executable, "-I", Path(__file__).with_name("namespace.py")]
        ran = subprocess.run(
            [self._programs["unshare"], "-rn", "env", "-i", *self._environment(), *inside],
            cwd=clone,
            input=json.dumps(job),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        api = json.loads(state.read_bytes()) if state.exists() else {}
        return Run(ran.returncode, ran.stdout, api.get("requests"), api.get("comments"))

    def _actions(self, workflow):
        yield ADDRESS, self.folder / "action"
        for name, ref in re.findall(r"uses: (\S+)@(\S+)", workflow.read_text(encoding="utf-8")):
            if name in PAGES:
                runs = {"using": "composite", "steps": [{"shell": "bash", "run": PAGES[name]}]}
                write(self.folder / name, {"action.yml": json.dumps({"name": name, "description": "-", "runs": runs})})
                yield f"{name}@{ref}", self.folder / name

    def _environment(self):
        folders = [Path(sys.base_prefix, "bin"), *(Path(self._programs[name]).parent for name in ("git", "bash"))]
        return [
            f"PATH={os.pathsep.join(map(str, folders))}:/usr/bin:/bin",
            f"HOME={self.home}",
            "GIT_CONFIG_NOSYSTEM=1",
            f"PIP_CONFIG_FILE={os.devnull}",
            "PIP_NO_INDEX=1",
            f"PIP_FIND_LINKS={self._wheels}",
            "ACT_DISABLE_VERSION_CHECK=1",
        ]


@pytest.fixture
def act(tmp_path_factory):
    wheels = os.environ.get("TEST_WHEELS") or give_up("This needs TEST_WHEELS. See `.ci/wheels` in docs/testing.md.")
    made = Act(tmp_path_factory.mktemp("act"), wheels)
    if subprocess.run(["unshare", "-rn", "true"], capture_output=True).returncode:
        pytest.skip("act needs a network namespace, and `unshare -rn` is refused here.")
    return made
