"""Running the dashboard: its socket, its pidfile and uvicorn."""

from __future__ import annotations

import errno
import gc
import json
import os
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import anyio.to_thread
import uvicorn

from flowboard.errors import StickiesError
from flowboard.files.safe_write import replace_file
from stickies import settings
from stickies.dashboard import pidfile
from stickies.dashboard.access import Access, own_key
from stickies.dashboard.app import application
from stickies.dashboard.server_state import ServerState

PID_FILE_VERSION = 1
_TICKS_BETWEEN_SWEEPS = 100
# Commands hardly collect garbage, to start faster. A process that runs all day must.
_OBJECTS_PER_COLLECTION = 700
# Drawing pages is bound by the processor, so more threads would only hold more memory.
_THREADS = 8


class _HttpServer(uvicorn.Server):
    def __init__(self, root: str, access: Access, writeback: bool) -> None:
        self._site = ServerState(root, access, writeback=writeback, stop=self._stop)
        app = application(self._site)
        super().__init__(
            uvicorn.Config(
                app, log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_SWEEPS == 0:
            self._site.hub.forget()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.close()  # Uvicorn waits for open responses, and an event stream never ends by itself.
        await super().shutdown(sockets)

    def _stop(self) -> None:
        self.should_exit = True


def serve(root: str, port: int, *, writeback: bool, ready: Callable[[], object]) -> None:
    """Serve until stopped. `ready` is called once connections are taken."""
    with _listening(port) as listener:
        access = Access(own_key(), port, open_reads=not settings.DASHBOARD_AUTH.on(default=True))
        server = _HttpServer(root, access, writeback)
        for number in (signal.SIGINT, signal.SIGTERM):  # Uvicorn passes these on when it ends, with the pidfile held.
            signal.signal(number, server.handle_exit)
        with _announced(port, access.nonce, writeback=writeback):
            gc.set_threshold(_OBJECTS_PER_COLLECTION)
            ready()
            server.run([listener])


@contextmanager
def _announced(port: int, nonce: str, *, writeback: bool) -> Iterator[None]:
    """Keep the pidfile, locked: `pidfile` takes the lock as the sign of life."""
    path = Path(pidfile.pid_file(port))
    record = {"version": PID_FILE_VERSION, "app": pidfile.APP, "pid": os.getpid(), "port": port, "nonce": nonce}
    data = json.dumps(record | {"writeback": writeback}).encode()
    replace_file(path, data, mode=0o600)
    try:
        with open(path, "r+b", buffering=0) as file:
            while not pidfile.take_lock(file.fileno()):  # A statusline is looking at it just now.
                time.sleep(0.005)
            yield
    finally:
        with suppress(OSError):  # Unlocked, it means nothing. It may be the next server's already.
            if path.read_bytes() == data:
                path.unlink()


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server((pidfile.HOST, port))
    except OSError as error:
        other = f"Choose another with --port or {settings.DASHBOARD_PORT.name}"
        if error.errno == errno.EADDRINUSE:
            raise StickiesError(
                f"Port {port} is taken by another program.", f"{other}, or end that program."
            ) from error
        raise StickiesError(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.", f"{other}.") from error
    # Connections inherit this. Without it, each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
