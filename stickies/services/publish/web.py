"""What the clients of Discord and GitHub share: opening a connection, and reading an answer that may be anything."""

from __future__ import annotations

import logging
from typing import Any

import httpx

from flowboard.errors import StickiesError

# After one of these, the request has certainly not arrived.
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)

# httpx logs each URL, a webhook's token and all, and the MCP server's host keeps that log.
logging.getLogger("httpx").setLevel(logging.WARNING)


def connection(*, is_loopback: bool) -> httpx.Client:
    """A client that goes through the user's proxy, unless the server is on this machine."""
    try:
        return httpx.Client(trust_env=not is_loopback)
    except (ValueError, ImportError, OSError, httpx.InvalidURL):
        raise StickiesError(
            "The proxy or certificate settings cannot be used, so nothing was sent.",
            "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE.",
        ) from None


def first_number(*candidates: object) -> float:
    """The first that is a plain number."""
    return next(float(str(it)) for it in candidates if str(it).replace(".", "", 1).isdecimal())


def json_in(response: httpx.Response) -> Any:
    """The answer's JSON, or None."""
    try:
        return response.json()
    except ValueError:  # A proxy in front of the server answers in HTML.
        return None


def fields_of(response: httpx.Response) -> dict[str, Any]:
    """The answer's JSON object, or an empty one."""
    found = json_in(response)
    return found if isinstance(found, dict) else {}
