"""The routes, the gate in front of them, and how a refusal is worded."""

from __future__ import annotations

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from flowboard.errors import MoveRefused, NoRoadmap, StickiesError
from flowboard.files.safe_write import Conflict
from renderers.html.environment import STATIC, Address, render
from stickies.dashboard import api_get, api_post, node_keys, pages
from stickies.dashboard.access import with_safety_headers
from stickies.dashboard.page_answers import is_for_a_person, words_for
from stickies.dashboard.server_state import ServerState, server_of
from stickies.services.projects import registry

PAGES = {
    "/": pages.notes,
    "/board": pages.board,
    "/graph": pages.graph,
    "/inbox": pages.inbox,
    "/requirements": pages.requirements,
    "/command": pages.command,
}
READS = {
    "health": api_get.health,
    "stickies": api_get.stickies,
    "projects": api_get.projects,
    "command": api_get.command,
    "board": api_get.board,
    "plan-graph": api_get.plan_graph,
    "phase-doc": api_get.phase_doc,
    "events": api_get.events,
}
WRITES = {
    "create": api_post.create,
    "edit": api_post.edit,
    "dismiss": api_post.dismiss,
    "dismiss-bulk": api_post.dismiss_bulk,
    "restore": api_post.restore,
    "board/status": api_post.move,
    "board/tick": api_post.tick,
    "board/edit": api_post.edit_plan,
    "board/repair": api_post.repair,
    "board/undo": api_post.undo,
    "inbox/settle": api_post.settle,
    "inbox/snooze": api_post.snooze,
    "inbox/wake": api_post.wake,
    "stop": api_post.stop,
}
_STATUSES = {NoRoadmap: 404, Conflict: 409, MoveRefused: 409, StickiesError: 400, OSError: 500}
_PLAINER = {"Not Found": "The dashboard has nothing at this address. Check the address for a typing mistake."}


def application(server: ServerState) -> Starlette:
    """The web application, with its routes and its guard."""
    routes = [
        *(Route(path, page) for path, page in PAGES.items()),
        *(Route(f"/api/{name}", read) for name, read in READS.items()),
        *(Route(f"/api/{name}", write, methods=["POST"]) for name, write in WRITES.items()),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    handlers = dict.fromkeys((HTTPException, *_STATUSES), refusal)
    app = Starlette(routes=routes, middleware=[Middleware(_Gate)], exception_handlers=handlers)
    app.state.server = server
    return app


def refusal(request: Request, error: Exception) -> Response:
    """JSON for the API, and a page for a person."""
    if isinstance(error, HTTPException):
        status, message = error.status_code, _PLAINER.get(error.detail, error.detail)
    else:
        status, message = next(code for kind, code in _STATUSES.items() if isinstance(error, kind)), str(error)
        if is_for_a_person(request):
            message = words_for(request).error(error)
    if request.scope["path"].startswith("/api/"):
        also = node_keys.refusal(request.scope["path"], status, message, request.query_params.get("project"))
        return api_get.answer(status, ok=False, error=message, **also)
    path = request.scope["path"]
    again = Address(path, dict(request.query_params)).to(k=None) if path in PAGES and _is_led_here(request) else None
    return HTMLResponse(render("refusal", status=status, message=message, again=again), status)


def _is_led_here(request: Request) -> bool:
    """Whether another site's page began this visit. Browsers then hold our cookie back, after a redirect too."""
    return request.headers.get("sec-fetch-site") == "cross-site"


class _Gate:
    """Middleware that checks every request before a route sees it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            response = await _intercepted(request)
        except (HTTPException, StickiesError) as error:
            response = refusal(request, error)
        await (response or self._app)(scope, receive, with_safety_headers(send))


async def _intercepted(request: Request) -> Response | None:
    """The response to give in place of the route's, if any. Raises where the request may not pass.

    A link is answered with a redirect, which keeps it out of the browser's history.
    """
    access, path = server_of(request).access, request.scope["path"]
    access.check_host(request)
    if path == "/api/stop":
        access.check_owner(request)
    elif path in PAGES and "k" in request.query_params:
        address = Address(path, dict(request.query_params))
        if access.is_fresh_link(request):
            root = await run_in_threadpool(_introduce, address.query["project"])
            server_of(request).hub.announce(root)
            onward = address.to(k=None, project=root)
            by_page = _is_led_here(request)
            return access.admit(HTMLResponse(render("onward", to=onward)) if by_page else RedirectResponse(onward, 302))
        access.check_reader(request)
        return RedirectResponse(address.to(k=None), 302)
    elif path != "/api/health" and not path.startswith("/static/"):
        access.check_reader(request)
        if request.method not in ("GET", "HEAD"):
            access.check_writer(request)
    return None


def _introduce(folder: str) -> str:
    root = registry.project_root(folder)
    registry.register(root)
    return root
