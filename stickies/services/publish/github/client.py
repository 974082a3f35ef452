"""Requests to GitHub's API: which failures are waited out, which are tried again, and which are final."""

from __future__ import annotations

import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from flowboard.errors import StickiesError
from stickies.services.publish.github.access import Access
from stickies.services.publish.web import NEVER_SENT, connection, fields_of, first_number, json_in
from stickies.version import VERSION
from sticky_links.portable.redaction import MARK

# How long one run waits for rate limits, in all.
PATIENCE_SECONDS = 120.0
REQUEST_SECONDS = 20.0
# The waits before the second and the third try.
BACKOFF_SECONDS = (2.0, 5.0)
# GitHub asks for a second between writes, and for a minute after a limit that names no time.
PAUSE_SECONDS = 1.0
UNSTATED_LIMIT_SECONDS = 60.0
MOST_PAGES = 100

_CHECK_ADDRESS = "Check GITHUB_API_URL and GITHUB_REPOSITORY."


class Forbidden(StickiesError):
    """The token may not do this. The cause is GitHub's own reason."""


class NotFound(StickiesError):
    """It was deleted, or the token may not see it."""


class NoAnswer(StickiesError):
    """A failure that may pass. The request may have been carried out all the same."""


class Client:
    """One run's requests. No error holds the token, or has a cause attached that might."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._waited = self._limit_ends = self._next_write = 0.0

    def login(self) -> str:
        """Whose token this is. `GET /user` is refused to a workflow's token and an App's, but GraphQL tells all."""
        response = self._repeated("POST", self._access.graphql, {"query": "query { viewer { login } }"})
        match json_in(response):
            case {"data": {"viewer": {"login": str(login)}}}:
                return login
        raise StickiesError("GitHub did not say whose token this is, so no comment was changed.", "Run the job again.")

    def listed(self, path: str) -> Iterator[Any]:
        """The items on every page of one of the repository's lists."""
        url = f"{self._url(path)}?per_page=100"
        for _ in range(MOST_PAGES):
            response = self._repeated("GET", url)
            if not isinstance(items := json_in(response), list):
                raise StickiesError("The answer is not from GitHub's API.", _CHECK_ADDRESS)
            yield from items
            if "next" not in response.links:
                return
            url = response.links["next"]["url"]
            if not self._access.is_own(url):
                raise StickiesError("The list's next page is on another server, so it was not read.", _CHECK_ADDRESS)
        raise StickiesError(f"The list does not end after {MOST_PAGES} pages.", _CHECK_ADDRESS)

    def write(self, method: str, path: str, fields: dict[str, str] | None = None) -> None:
        """Change something in the repository. A POST that got no answer is not repeated: it may have arrived."""
        time.sleep(max(0.0, self._next_write - time.monotonic()))
        send = self._once if method == "POST" else self._repeated
        try:
            send(method, self._url(path), fields)
        finally:
            self._next_write = time.monotonic() + PAUSE_SECONDS

    def _url(self, path: str) -> str:
        return f"{self._access.api}/repos/{self._access.repository}/{path}"

    def _repeated(self, method: str, url: str, fields: dict[str, str] | None = None) -> httpx.Response:
        for pause in BACKOFF_SECONDS:
            try:
                return self._once(method, url, fields)
            except NoAnswer:
                time.sleep(pause)
        return self._once(method, url, fields)

    def _once(self, method: str, url: str, fields: dict[str, str] | None) -> httpx.Response:
        """A request that a rate limit turned away was not carried out, so it is sent again."""
        while True:
            self._await_turn()
            response = self._send(method, url, fields)
            self._limit_ends = time.monotonic() + _seconds_to_wait(response)
            if not _is_limited(response):
                return self._accepted(response)

    def _await_turn(self) -> None:
        wait = max(0.0, self._limit_ends - time.monotonic())
        self._waited += wait
        if self._waited > PATIENCE_SECONDS:
            raise StickiesError(
                f"GitHub is limiting this token's requests for longer than {PATIENCE_SECONDS:g} s.",
                f"Run the job again in {wait // 60 + 1:.0f} min.",
            )
        time.sleep(wait)

    def _send(self, method: str, url: str, fields: dict[str, str] | None) -> httpx.Response:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self._access.token}",
            "User-Agent": f"stickies-flowboard/{VERSION}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        try:
            with connection(is_loopback=self._access.is_loopback) as http:
                return http.request(method, url, json=fields, headers=headers, timeout=REQUEST_SECONDS)
        except NEVER_SENT as error:
            cause = self._quoted(str(error) or "timed out")
            raise NoAnswer(f"Cannot reach GitHub ({cause}).", "Check the connection and GITHUB_API_URL.") from None
        except httpx.TimeoutException:
            raise NoAnswer("GitHub did not answer in time.", "Run the job again.") from None
        except httpx.RequestError:
            raise NoAnswer("The connection to GitHub broke.", "Run the job again.") from None

    def _accepted(self, response: httpx.Response) -> httpx.Response:
        if response.is_success:
            return response
        status = response.status_code
        said = self._quoted(f"HTTP {status} {fields_of(response).get('message', response.reason_phrase)}")
        if response.is_server_error:
            raise NoAnswer(f"GitHub is having trouble ({said}).", "Run the job again later.")
        if response.is_redirect:
            raise StickiesError(f"GitHub says that the repository has moved (HTTP {status}).", _CHECK_ADDRESS)
        if status == 401:
            raise StickiesError(f"GitHub does not accept the token ({said}).", "Set GITHUB_TOKEN to a current one.")
        if status == 403:
            raise Forbidden(said)
        if status in (404, 410):
            raise NotFound(
                f"GitHub does not find the pull request in {self._access.repository} ({said}).",
                "Check GITHUB_REPOSITORY, and that the token may read that repository.",
            )
        raise StickiesError(f"GitHub refused the request ({said}).", "--dry-run shows the comment.")

    def _quoted(self, foreign: str) -> str:
        return foreign.replace(self._access.token, MARK)[:200]


def _is_limited(response: httpx.Response) -> bool:
    """A 403 stands both for a rate limit and for a missing permission."""
    if response.status_code != 403:
        return response.status_code == 429
    says_so = "rate limit" in str(fields_of(response).get("message")).lower()
    return says_so or "retry-after" in response.headers or _is_used_up(response)


def _is_used_up(response: httpx.Response) -> bool:
    return bool(response.headers.get("x-ratelimit-remaining") == "0")


def _seconds_to_wait(response: httpx.Response) -> float:
    """How long GitHub wants us to wait before the next request."""
    headers, unstated = response.headers, UNSTATED_LIMIT_SECONDS
    if "retry-after" in headers:
        return max(PAUSE_SECONDS, first_number(headers["retry-after"], unstated))
    if _is_used_up(response):
        now = _server_time(response)
        return max(PAUSE_SECONDS, first_number(headers.get("x-ratelimit-reset"), now + unstated) - now)
    return unstated if _is_limited(response) else 0.0


def _server_time(response: httpx.Response) -> float:
    """The limit ends by GitHub's clock, which need not agree with ours."""
    try:
        return parsedate_to_datetime(response.headers.get("date", "")).timestamp()
    except ValueError:
        return time.time()
