"""The dashboard with 20 pages open: how fast it answers and follows a save, and its memory over 1,000 edits.

Its pages are HTTP clients that hold the event stream open, not browsers.
"""

from __future__ import annotations

import json
import socket
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import httpx

from benchmarks.generate import generate
from benchmarks.measure import STICKIES, Bench, Result

PAGES = 20
REQUESTS = 200
SAVES = 20
WARM_UP, EDITS = 100, 1000
VISIBLE_DURING_EDITS = 2


class _Page(threading.Thread):
    """Does what a page does: listens and, while it is visible, asks for itself again after each event."""

    def __init__(self, client: httpx.Client) -> None:
        super().__init__(daemon=True)
        self._client, self.html = client, client.get("/board").text
        self.visible = True

    def run(self) -> None:
        with suppress(httpx.TransportError), self._client.stream("GET", "/api/events") as events:  # Until it ends.
            for _ in events.iter_raw():
                if self.visible:
                    self.html = self._client.get("/board").text


def run(bench: Bench) -> Iterator[Result]:
    project = generate(bench.folder / "dashboard")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    argv = [STICKIES, "dashboard", "--writeback", "--port", str(port)]
    with subprocess.Popen(argv, cwd=project, env=bench.env, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline()
            key = {"x-stickies-key": (bench.folder / ".stickies" / "dashboard-auth.key").read_text()}
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=key, timeout=60, trust_env=False) as client:
                yield from _measure(client, project / ".planning" / "ROADMAP.md", server.pid)
        finally:
            server.terminate()


def _measure(client: httpx.Client, roadmap: Path, pid: int) -> Iterator[Result]:
    text, pages = roadmap.read_text(encoding="utf-8"), [_Page(client) for _ in range(PAGES)]
    for page in pages:
        page.start()

    def save(title: str) -> None:
        roadmap.write_text(text.replace("Generated", title), encoding="utf-8")

    def ask() -> tuple[float, str]:
        started = time.perf_counter()
        answer = client.get("/api/board").raise_for_status()
        return 1000 * (time.perf_counter() - started), json.loads(answer.content)["title"]

    time.sleep(2)
    times = sorted(ask()[0] for _ in range(REQUESTS))
    yield Result(f"dashboard, /api/board, {PAGES} pages open, median", statistics.median(times), "ms", 50)
    yield Result(f"dashboard, /api/board, {PAGES} pages open, 95th percentile", times[REQUESTS * 95 // 100], "ms", 50)

    delays = []
    for number in range(SAVES):
        time.sleep(0.7)
        started, title = time.perf_counter(), f"Saved {number} times"
        save(title)
        while any(title not in page.html for page in pages) and time.perf_counter() - started < 10:
            time.sleep(0.005)
        delays.append(1000 * (time.perf_counter() - started))
    yield Result(f"dashboard, save to all {PAGES} pages, slowest of {SAVES}", max(delays), "ms", 1000)

    for page in pages[VISIBLE_DURING_EDITS:]:
        page.visible = False
    sizes = []
    for number in range(1, WARM_UP + EDITS + 1):
        save(f"Edit {number}")
        assert ask()[1] == f"Edit {number}"
        if number in (WARM_UP, WARM_UP + EDITS):
            sizes.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024)
    for page in pages:
        page.visible = False
    yield Result("dashboard, memory", sizes[1], "MB")
    yield Result(f"dashboard, memory growth over {EDITS:,} edits", sizes[1] - sizes[0], "MB", 5)
