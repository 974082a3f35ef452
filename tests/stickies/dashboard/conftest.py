"""Real dashboard processes, and a real Chromium. Tests share one server, and each brings its own project."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from stickies import settings
from stickies.dashboard import pidfile

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    def __init__(self, port, home, process):
        self.port, self.home, self.process = port, home, process
        self.url = f"http://127.0.0.1:{port}"
        self.key = (home / ".stickies" / "dashboard-auth.key").read_text()

    def link(self, project):
        return pidfile.link(str(project), self.port)

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=60, **options)

    @contextmanager
    def admitted(self, project):
        """A client that holds what a page of the project does: the cookie and the token."""
        with self.client() as client:
            page = client.get(self.link(project), follow_redirects=True).text
            client.headers["x-stickies-token"] = re.search(r'"stickies-token" content="(\w+)"', page)[1]
            client.params = {"project": str(project)}
            yield client


@contextmanager
def serving(home, *flags, port=None, python=(sys.executable, "-m", "stickies"), **variables):
    port, ours = port or free_port(), {variable.name for variable in settings.ALL}
    env = {name: value for name, value in os.environ.items() if name not in ours}
    env |= {"HOME": str(home), "USERPROFILE": str(home), **variables}
    argv = [*python, "dashboard", "--port", str(port), *map(str, flags)]
    log = home / f"stderr-{port}"
    with (
        log.open("w") as errors,
        subprocess.Popen(argv, cwd=home, env=env, stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            assert process.stdout.readline(), log.read_text()
            yield Server(port, home, process)
        finally:
            process.terminate()
    assert log.read_text() == ""


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served"), "--writeback") as running:
        yield running


@pytest.fixture
def server(shared_server, monkeypatch):
    """The shared server, with writeback on. Commands in the test use its home folder."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(shared_server.home))
    (shared_server.home / ".stickies" / "dashboard-projects.json").unlink(missing_ok=True)
    return shared_server


@pytest.fixture
def start(home):
    """Start a server of the test's own."""
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(serving(home, *flags, **options))


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def client(server, sample):
    with server.admitted(sample) as admitted:
        yield admitted


@pytest.fixture
def roadmap(sample):
    return sample / ".planning" / "ROADMAP.md"


@pytest.fixture
def commit(sample):
    """Commit the sample as it is, at a given time."""

    def commit_at(when):
        env = os.environ | {"GIT_AUTHOR_DATE": when.isoformat(), "GIT_COMMITTER_DATE": when.isoformat()}
        for args in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Work"]):
            subprocess.run(["git", *args], cwd=sample, env=env, check=True)

    return commit_at


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other test of this process can start an event loop."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_ALL_TOOLS") == "1" else pytest.skip
        give_up("There is no Chromium on PATH. Install it to run the dashboard's browser tests.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=Path(program))


@pytest.fixture
def visit(browser):
    """Open a URL in a fresh profile. A script error or a breach of the page's policy fails the test."""
    contexts, errors = [], []

    def heard(message):
        # The browser logs each refusal and each lost connection itself, and tests bring those about on purpose.
        if message.type == "error" and not re.search(r"status of 40[019]|net::ERR_", message.text):
            errors.append(message.text)

    def open_page(url, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        contexts.append(context)
        context.on("console", heard)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visit, server, sample):
    return visit(server.link(sample))


@pytest.fixture
def follow():
    """Click a link and wait for the new page's scripts: a key pressed before they load does nothing."""

    def click(page, name):
        with page.expect_navigation(wait_until="load"):
            page.get_by_role("link", name=name, exact=True).click()

    return click
