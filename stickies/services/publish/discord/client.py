"""Requests to a webhook: which failures are waited out, which are tried again, and which are final."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping
from typing import Any

import httpx

from flowboard.errors import StickiesError
from renderers.discord.message import Payload
from stickies import settings
from stickies.services.publish.discord.censor import Censor
from stickies.services.publish.discord.webhook import WHERE_TO_GET_ONE, Webhook, WebhookGone
from stickies.services.publish.web import NEVER_SENT, connection, fields_of, first_number
from stickies.version import VERSION

PATIENCE_SECONDS = 60.0
REQUEST_SECONDS = 10.0
# The waits before the second and the third try.
BACKOFF_SECONDS = (0.5, 2.0)

_SHORTEST_WAIT = 0.05
_UNKNOWN_MESSAGE, _BAD_TOKEN, _ARCHIVED_THREAD, _NEEDS_THREAD = 10008, 50027, 50083, 220001


class MessageGone(StickiesError):
    """The message cannot be edited: it was deleted, or its thread is archived, which a new post reopens."""


class _Passing(StickiesError):
    """A failure after which it is safe to send the same request again."""


class Client:
    """Posts and edits a webhook's messages.

    Each call ends after about `seconds`, waits included. Errors have no cause attached: it would hold the URL.
    """

    def __init__(self, webhook: Webhook, seconds: float = PATIENCE_SECONDS) -> None:
        self._webhook, self._seconds = webhook, seconds
        self._not_before = 0.0

    def post(self, payload: Payload, files: Mapping[str, bytes] | None = None) -> str | None:
        """Send a new message, with PNG files by name. Returns its id."""
        found = fields_of(self._deliver("POST", "", payload, files or {})).get("id")
        return str(found) if str(found).isalnum() and found else None

    def edit(self, message: str, payload: Payload, files: Mapping[str, bytes] | None = None) -> None:
        self._deliver("PATCH", f"/messages/{message}", payload, files or {})

    def _deliver(self, method: str, path: str, payload: Payload, files: Mapping[str, bytes]) -> httpx.Response:
        deadline, backoffs = time.monotonic() + self._seconds, iter(BACKOFF_SECONDS)
        request = self._request(method, path, payload, files)
        while True:
            self._await_turn(deadline)
            try:
                response = self._send(request, deadline)
                self._not_before = time.monotonic() + _pause(response)
                if response.status_code != 429:
                    return _accepted(response)
            except _Passing:
                pause = next(backoffs, None)
                if pause is None or time.monotonic() + pause >= deadline:
                    raise
                time.sleep(pause)

    def _await_turn(self, deadline: float) -> None:
        wait = self._not_before - time.monotonic()
        if wait > 0 and self._not_before >= deadline:
            raise StickiesError("Discord is limiting posts, so nothing was sent.", f"Try again in {wait + 0.5:.0f} s.")
        time.sleep(max(0.0, wait))

    def _request(self, method: str, path: str, payload: Payload, files: Mapping[str, bytes]) -> httpx.Request:
        # Without `wait`, Discord answers before it knows whether the message was saved.
        query = {"wait": "true"} if method == "POST" else {}
        query |= {"thread_id": self._webhook.thread} if self._webhook.thread else {}
        uploads = {f"files[{index}]": (name, data, "image/png") for index, (name, data) in enumerate(files.items())}
        body: dict[str, Any] = {"data": {"payload_json": json.dumps(payload)}, "files": uploads}
        headers = {"User-Agent": f"DiscordBot (stickies-flowboard, {VERSION})"}
        return httpx.Request(
            method, self._webhook.url + path, params=query, headers=headers, **(body if files else {"json": payload})
        )

    def _send(self, request: httpx.Request, deadline: float) -> httpx.Response:
        seconds = max(_SHORTEST_WAIT, min(REQUEST_SECONDS, deadline - time.monotonic()))
        request.extensions["timeout"] = httpx.Timeout(seconds).as_dict()
        try:
            with connection(is_loopback=self._webhook.is_loopback) as http:
                return http.send(request, follow_redirects=False)
        except NEVER_SENT as error:
            cause = _quoted(str(error) or "timed out")
            raise _Passing(f"Cannot reach Discord ({cause}), so nothing was sent.", "Check the connection.") from None
        except httpx.RequestError as error:
            late = isinstance(error, httpx.TimeoutException)
            cause = "Discord did not answer in time" if late else "The connection to Discord broke"
            if request.method == "PATCH":
                raise _Passing(f"{cause}.", "Try again later.") from None
            raise StickiesError(f"{cause}.", "The post may have arrived: look before you send it again.") from None


def _accepted(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    status, body = response.status_code, fields_of(response)
    said = _quoted(f"HTTP {status} {body.get('message', response.reason_phrase)}")
    variable = settings.DISCORD_WEBHOOK.name
    if response.is_server_error:
        raise _Passing(f"Discord is having trouble ({said}).", "Try again later.")
    if body.get("code") == _UNKNOWN_MESSAGE:
        raise MessageGone("The message was deleted.")
    if body.get("code") == _ARCHIVED_THREAD and response.request.method == "PATCH":
        raise MessageGone("The message's thread is archived.")
    if status in (401, 404) or body.get("code") == _BAD_TOKEN:
        raise WebhookGone(
            f"The webhook was deleted, or its token is wrong ({said}). Set {variable} again.", f"{WHERE_TO_GET_ONE}"
        )
    if body.get("code") == _NEEDS_THREAD:
        raise StickiesError("The webhook posts to a forum.", f"Add ?thread_id= and a post's id to {variable}.")
    raise StickiesError(f"Discord refused the post ({said}).", f"Check {variable}; --dry-run shows what was sent.")


def _pause(response: httpx.Response) -> float:
    """How long Discord wants us to wait before the next request."""
    headers = response.headers
    if response.status_code == 429:
        return max(_SHORTEST_WAIT, first_number(fields_of(response).get("retry_after"), headers.get("Retry-After"), 1))
    return first_number(headers.get("X-RateLimit-Reset-After"), 0) if headers.get("X-RateLimit-Remaining") == "0" else 0


def _quoted(foreign: str) -> str:
    return Censor().text(foreign)[:200]
