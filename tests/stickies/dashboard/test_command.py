"""Starting, finding and stopping the dashboard."""

import json
import shutil
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest

from stickies.dashboard import launch, pidfile
from stickies.doctor import services
from stickies.services.projects import registry
from tests.support.paths import FIXTURES

FROZEN = FIXTURES / "dashboard-1"


@pytest.fixture
def own_port(port, monkeypatch):
    monkeypatch.setenv("STICKIES_DASHBOARD_PORT", str(port))
    yield port
    if pidfile.running(port):
        launch.stop(port)


def test_detach_link_and_stop(own_port, run, sample, make_project):
    assert pidfile.link(str(sample)) is None
    assert "No dashboard is running" in run("dashboard", "--link").stderr
    assert run("dashboard", "--detach", "--project", sample).exit_code == 0
    (url,) = run("dashboard", "--link", "--project", make_project("### Phase 1: Second\n")).stdout.splitlines()
    assert "Second" in httpx.get(url, follow_redirects=True, trust_env=False).text
    assert "already running" in run("dashboard", "--project", sample).stdout
    assert "has writeback off" in run("dashboard", "--writeback").stderr
    assert run("dashboard", "--stop").stdout == f"Stopped the dashboard on port {own_port}.\n"
    assert pidfile.running() is None
    again = run("dashboard", "--stop")
    assert (again.exit_code, again.stdout) == (0, "No dashboard is running.\n")


def test_autostart_starts_one_and_the_variable_allows_moves(own_port, sample, monkeypatch):
    monkeypatch.setenv("STICKIES_BOARD_WRITEBACK", "1")
    launch.start_detached(str(sample))
    deadline = time.monotonic() + 60
    while not pidfile.running() and time.monotonic() < deadline:
        time.sleep(0.05)
    monkeypatch.setattr(launch, "_spawn", lambda *_, **__: pytest.fail("A second one was started."))
    launch.start_detached(str(sample))
    assert pidfile.record(own_port)["writeback"] is True


@pytest.mark.parametrize("flags", [(), ("--detach",)])
def test_a_taken_port_is_named_and_its_owner_left_alone(run, flags):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run("dashboard", "--port", port, *flags)
        assert result.exit_code == 1
        assert result.stderr.startswith(f"Error: Port {port} is taken by another program")
        assert run("dashboard", "--port", port, "--stop").stdout == "No dashboard is running.\n"


def test_a_killed_server_is_not_running_and_can_be_replaced(start):
    first = start()
    assert pidfile.running() == (first.port, first.process.pid)
    first.process.kill()
    first.process.wait()
    assert Path(pidfile.pid_file(first.port)).exists() and pidfile.running() is None
    assert start(port=first.port).key == first.key


def test_it_stops_promptly_with_a_page_listening(start, run, sample):
    server = start()
    with server.admitted(sample) as client, client.stream("GET", "/api/events") as events:
        run("dashboard", "--stop")
        assert events.read().startswith(b"retry")
    assert server.process.wait(30) == 0
    assert not Path(pidfile.pid_file(server.port)).exists()


def test_bad_settings_are_explained(run, monkeypatch, own_port):
    assert "There is no folder" in run("dashboard", "--project", "missing").stderr
    monkeypatch.setenv("STICKIES_DASHBOARD_PORT", "http")
    assert "Set it to a port" in run("dashboard").stderr


def test_a_line_can_be_deleted_from_the_list_of_projects(home, sample):
    (home / ".stickies").mkdir()
    (home / ".stickies" / "dashboard-projects.json").write_text(f'{{"projects": [\n{json.dumps(str(sample))},\n]}}')
    assert registry.Registry(str(home)).find(str(sample)) == str(sample)


def test_the_files_of_version_1_are_read(home, sample):
    state = shutil.copytree(FROZEN, home / ".stickies")
    assert pidfile.running() is None
    with open(state / "dashboard-7317.pid", "rb") as file:
        pidfile.take_lock(file.fileno())
        assert pidfile.running() == (7317, 4242)
    registry.register(str(sample))
    listed = json.loads((state / "dashboard-projects.json").read_text())["projects"]
    assert listed == [str(sample), "/home/dev/acme", "/home/dev/harbour"]


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"projects": 3}', b'{"projects": [3]}', b"\xff\x00"])
def test_a_damaged_list_of_projects_is_begun_again(home, sample, damage):
    (home / ".stickies").mkdir()
    (home / ".stickies" / "dashboard-projects.json").write_bytes(damage)
    registry.register(str(sample))
    assert str(sample) in registry.Registry(str(home)).roots()


def test_the_node_programs_dashboard_is_named_and_stopped(run, home, monkeypatch):
    class Node(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"ok": true, "app": "stickies", "pid": 4242}')

        def do_POST(self):
            if self.headers["x-stickies-owner"] == "abc":
                record.unlink()
            self.do_GET()

    with HTTPServer(("127.0.0.1", 0), Node) as node:
        threading.Thread(target=node.serve_forever, daemon=True).start()
        port = node.server_port
        record = Path(pidfile.pid_file(port))
        record.parent.mkdir()
        try:
            record.write_text('{"pid": 17, "nonce": "abc"}')
            assert "taken by another program" in run("dashboard", "--port", port).stderr
            record.write_text('{"pid": 4242, "nonce": "abc"}')
            assert "The Node program's dashboard is running" in run("dashboard", "--port", port).stderr
            monkeypatch.setenv("STICKIES_DASHBOARD_PORT", str(port))
            assert f"dashboard is running on port {port}, as process 4242" in str(next(services.dashboard()))
            assert run("dashboard", "--port", port, "--stop").stdout == f"Stopped the dashboard on port {port}.\n"
        finally:
            node.shutdown()
