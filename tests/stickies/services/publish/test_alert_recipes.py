"""Each `watch --run` recipe of the docs, typed into a shell as it is written."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue

import pytest

from tests.support.node import give_up
from tests.support.paths import REPOSITORY

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The recipes are for a POSIX shell.")

DOCS = "\n".join(page.read_text(encoding="utf-8") for page in (REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")))
RECIPES = dict(re.findall(r"^# (.+)\n(stickies watch --run '[^']+')$", DOCS, re.MULTILINE))
CARD = r"""R&D <!channel> 1 < 2 "it's" $(exit) C:\new 釉"""
ESCAPED = r"""R&amp;D &lt;!channel&gt; 1 &lt; 2 "it's" $(exit) C:\new 釉"""
# The text begins with the title, which a careless recipe would take for a file or an option.
TITLES = ["@secret.txt", "--help"]


class Service(HTTPServer):
    """Stands in for Slack and for ntfy. Whatever a redirect leads to is a page that exists."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.posts = 200, Queue()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.put((self.headers["Content-Type"], body.decode()))
        self._reply(self.server.status)

    def do_GET(self):
        self._reply(200)

    def _reply(self, status):
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def service(monkeypatch):
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name in ("SLACK_WEBHOOK", "NTFY_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}/topic")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def alert(script, make_project, tmp_path):
    """Start a recipe and finish a phase. Returns a function that waits for a line of the output."""
    if missing := [tool for tool in ("jq", "curl") if not shutil.which(tool)]:
        give_up(f"This needs {' and '.join(missing)}.")
    notifier = tmp_path / "notify-send"
    notifier.write_text("""#!/bin/sh\njq -cn --arg a "$1" --arg b "$2" --arg c "$3" '{argv: [$a, $b, $c]}'\n""")
    notifier.chmod(0o755)
    path = os.pathsep.join([str(tmp_path), str(Path(script).parent), os.environ["PATH"]])
    started, lines = [], Queue()

    def line_with(words):
        while words not in (line := lines.get(timeout=30)):
            pass
        return line

    def start(name, title="Kiln"):
        roadmap = f"# Roadmap: {title}\n\n- [ ] Phase 1: `{CARD}`\n"
        root = make_project(roadmap)
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        watch = subprocess.Popen(
            f"exec {RECIPES[name]}", shell=True, cwd=root, env=os.environ | {"PATH": path}, **output
        )
        started.append(watch)
        threading.Thread(target=lambda: list(map(lines.put, watch.stdout)), daemon=True).start()
        line_with("Watching")
        make_project(roadmap.replace("[ ]", "[x]"))
        return line_with

    yield start
    for watch in started:
        watch.send_signal(signal.SIGTERM)
        watch.wait(30)


def test_every_recipe_in_the_docs_is_one_of_those_below():
    assert list(RECIPES) == ["Slack", "ntfy", "A Linux desktop"]
    assert len(re.findall(r"--run ['\"]", DOCS)) == len(RECIPES)


@pytest.mark.parametrize("title", TITLES)
def test_slack_gets_json_with_its_three_characters_escaped(service, alert, title):
    alert("Slack", title)
    kind, body = service.posts.get(timeout=30)
    assert (kind, json.loads(body)) == ("application/json", {"text": f"{title}\n1 {ESCAPED}: To-Do → Done"})


@pytest.mark.parametrize("title", TITLES)
def test_ntfy_gets_the_text_as_it_is(service, alert, title):
    alert("ntfy", title)
    assert service.posts.get(timeout=30)[1] == f"{title}\n1 {CARD}: To-Do → Done"


@pytest.mark.parametrize("title", TITLES)
def test_the_desktop_gets_no_option_markup_or_escape_sequence(alert, title):
    argv = json.loads(alert("A Linux desktop", title)('"argv"'))["argv"]
    assert argv == ["--", "Stickies", f"{title}\n1 {ESCAPED}: To-Do → Done".replace("\\", "\\\\")]


@pytest.mark.parametrize("name", ["Slack", "ntfy"])
@pytest.mark.parametrize(("status", "reason"), [(404, "404"), (302, "redirects")])
def test_a_post_that_did_not_arrive_is_reported(service, alert, name, status, reason):
    service.status = status
    line_with = alert(name)
    assert reason in line_with("curl:")
    assert "exit code" in line_with("The command failed")
