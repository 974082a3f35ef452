"""Starting the dashboard in the background, and stopping it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from flowboard.errors import StickiesError
from flowboard.files.safe_write import make_folder
from stickies import settings
from stickies.dashboard import pidfile

START_SECONDS = 30.0
STOP_SECONDS = 10.0
HEALTH_SECONDS = 1.0


def configured_port() -> int:
    """The port from the settings, else the usual one."""
    typed = settings.DASHBOARD_PORT.text() or str(pidfile.USUAL_PORT)
    if not (typed.isdecimal() and len(typed) <= 5 and 0 < int(typed) < 65536):
        raise StickiesError(f"{settings.DASHBOARD_PORT.name} is {typed!r}.", "Set it to a port from 1 to 65535.")
    return int(typed)


def own_python(module: str) -> list[str]:
    """The command that runs one of our modules. `-P` keeps a project's own `renderers.py` from shadowing ours."""
    return [sys.executable, "-P", "-m", module]


def start_detached(root: str) -> None:
    """Start the dashboard unless it runs, and return at once. If it then fails, its log says why."""
    if not pidfile.running() and not node_dashboard(configured_port()):
        _spawn(root, configured_port(), writeback=False)


def start_and_wait(root: str, port: int, *, writeback: bool) -> None:
    """Start the dashboard in the background, and return once it takes connections."""
    process = _spawn(root, port, writeback=writeback)
    deadline = time.monotonic() + START_SECONDS
    while not pidfile.running(port):
        if process.poll() is not None and not pidfile.running(port):
            said = _log(port).read_text(encoding="utf-8", errors="replace").strip().removeprefix("Error: ")
            if said:
                raise StickiesError(said[-2000:])
            raise StickiesError("The dashboard ended at once.", "Run it without --detach to see why.")
        if time.monotonic() > deadline:
            process.terminate()
            raise StickiesError(f"The dashboard did not start in {START_SECONDS:g} s.", "Run it without --detach.")
        time.sleep(0.03)


def node_dashboard(port: int) -> dict[str, object]:
    """The pidfile of the Node program's dashboard, if that runs on a port. It holds no lock, so it is asked."""
    try:
        record = json.loads(Path(pidfile.pid_file(port)).read_bytes())
        if "app" in record or "nonce" not in record:
            return {}
        health = json.loads(_ask(port, "GET", "/api/health", {}, HEALTH_SECONDS)[1])
        return dict(record) if (health["app"], health["pid"]) == (pidfile.APP, record["pid"]) else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def stop(port: int) -> None:
    """Ask our server or the Node program's to end, with the nonce from its pidfile. No process is ever signalled."""
    record = pidfile.record(port) or node_dashboard(port)
    by_hand = f"End process {record.get('pid')} yourself."
    try:
        status, _ = _ask(port, "POST", "/api/stop", {"x-stickies-owner": str(record.get("nonce"))}, STOP_SECONDS)
    except OSError as error:
        raise StickiesError(f"The dashboard on port {port} does not answer: {error}.", by_hand) from error
    deadline = time.monotonic() + STOP_SECONDS
    while pidfile.running(port) or node_dashboard(port):
        if status != 200 or time.monotonic() > deadline:
            raise StickiesError(f"The dashboard on port {port} did not stop.", by_hand)
        time.sleep(0.03)


def _ask(port: int, method: str, path: str, headers: dict[str, str], seconds: float) -> tuple[int, bytes]:
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection(pidfile.HOST, port, timeout=seconds)
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(65536)
    except HTTPException as error:
        raise OSError(error) from error
    finally:
        connection.close()


def _log(port: int) -> Path:
    return Path(settings.state_folder(), f"dashboard-{port}.log").absolute()


def _spawn(root: str, port: int, *, writeback: bool) -> subprocess.Popen[bytes]:
    make_folder(_log(port).parent, private=True)
    argv = [*own_python("stickies"), "dashboard", "--port", str(port), "--project", os.path.realpath(root)]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with open(_log(port), "wb", opener=lambda name, mode: os.open(name, mode, 0o600)) as log:
        return subprocess.Popen(
            [*argv, *(["--writeback"] if writeback else [])],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
            creationflags=flags,
        )
