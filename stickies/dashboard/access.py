"""Who may read and write: the checks that every request passes before any route sees it."""

from __future__ import annotations

import hmac
import secrets
import time
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Send

from flowboard.files.safe_write import locked, make_folder, replace_file
from stickies.dashboard import pidfile

COOKIE_SECONDS = 30 * 86400
SAFETY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def own_key() -> str:
    """The key, made on first use and kept private to its owner."""
    file = Path(pidfile.key_file())
    make_folder(file.parent, private=True)
    with locked(file.with_name("dashboard.lock")):
        if key := pidfile.read_key():
            file.chmod(0o600)
            return key
        key = secrets.token_hex(32)
        replace_file(file, key.encode(), mode=0o600)
        return key


class Access:
    """One server's secrets. The cookie and the page's token derive from the key, so open pages outlast a restart."""

    def __init__(self, key: str, port: int, *, open_reads: bool = False) -> None:
        self.port, self.nonce = port, secrets.token_hex(16)
        self.page_token = pidfile.signed(key, f"page {port}")
        self._key, self._open_reads = key, open_reads
        # Browsers send a cookie to every port of a host, so it is not the key itself.
        self._cookie_name, self._cookie = f"stickies_auth_{port}", pidfile.signed(key, f"cookie {port}")
        names = (pidfile.HOST, "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    def check_host(self, request: Request) -> None:
        if request.headers.get("host", "").lower() not in self._hosts:
            raise HTTPException(403, f"The dashboard answers only at http://{pidfile.HOST}:{self.port}/.")

    def check_reader(self, request: Request) -> None:
        cookie, header = request.cookies.get(self._cookie_name), request.headers.get("x-stickies-key")
        if not (
            self._open_reads or _same(cookie, self._cookie) or _same(cookie, self._key) or _same(header, self._key)
        ):
            cause = "This link has expired" if "k" in request.query_params else "This browser has not been let in yet"
            raise HTTPException(401, f"{cause}. Run `stickies dashboard --open`, or `--link` for a link to paste.")

    def check_writer(self, request: Request) -> None:
        own = f"http://{request.headers['host'].lower()}"
        if request.headers.get("origin", own) != own:
            raise HTTPException(403, "Changes are taken only from the dashboard's own pages.")
        if not _same(request.headers.get("x-stickies-token"), self.page_token):
            raise HTTPException(403, "The page's token is missing or out of date. Reload the page.")

    def check_owner(self, request: Request) -> None:
        if not _same(request.headers.get("x-stickies-owner"), self.nonce):
            raise HTTPException(403, "Only the dashboard's owner can stop it. Run `stickies dashboard --stop`.")

    def is_fresh_link(self, request: Request) -> bool:
        token, root, now = request.query_params.get("k"), request.query_params.get("project", ""), time.time()
        moments = (now, now - pidfile.LINK_SECONDS)
        return any(_same(token, pidfile.link_token(self._key, self.port, root, moment)) for moment in moments)

    def admit(self, response: Response) -> Response:
        response.set_cookie(self._cookie_name, self._cookie, COOKIE_SECONDS, httponly=True, samesite="strict")
        return response


def with_safety_headers(send: Send) -> Send:
    """A `send` that adds the security headers to each response."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(SAFETY_HEADERS)
            headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"
        await send(message)

    return sending


def _same(given: str | None, secret: str) -> bool:
    return given is not None and hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode())
