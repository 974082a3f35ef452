"""What one running dashboard holds, and how a request names a project in it."""

from __future__ import annotations

from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import Request

from stickies.dashboard.access import Access
from stickies.dashboard.events import Hub
from stickies.dashboard.history_worker import HistoryWorker
from stickies.dashboard.project_state import ProjectState, workstreams
from stickies.services.projects.registry import Registry


class ServerState:
    """What the routes share: the secrets, the known projects, their watchers and their histories."""

    def __init__(self, root: str, access: Access, *, writeback: bool, stop: Callable[[], None]) -> None:
        self.access, self.writeback, self.stop = access, writeback, stop
        self.registry, self.hub = Registry(root), Hub()
        self.history_worker = HistoryWorker(self.hub.announce)
        self._states: dict[tuple[str, str | None], ProjectState] = {}

    def project_state(self, request: Request) -> ProjectState:
        """The project in the query, or the one that the dashboard was started for."""
        root = self.registry.find(request.query_params.get("project"))
        if root is None:
            raise HTTPException(403, "The dashboard does not know this project. Run `stickies dashboard --open` in it.")
        workstream = request.query_params.get("workstream") or None
        if workstream and workstream not in workstreams(root):
            raise HTTPException(404, f"This project has no workstream {workstream!r}. Choose one on its board.")
        return self._state(root, workstream)

    def project_states(self, request: Request, *, gone: bool = False) -> list[ProjectState]:
        """Every project, unless the request names one that is unknown. It has those that are `gone` only if asked."""
        self.project_state(request)
        return [self._state(root, None) for root in (self.registry.all() if gone else self.registry.roots())]

    def close(self) -> None:
        self.history_worker.close()
        self.hub.forget(0)
        self.hub.announce(None)

    def _state(self, root: str, workstream: str | None) -> ProjectState:
        return self._states.setdefault((root, workstream), ProjectState(root, workstream))


def server_of(request: Request) -> ServerState:
    """The state of the server that a request came to."""
    server: ServerState = request.app.state.server
    return server
