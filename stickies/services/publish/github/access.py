"""Where GitHub's API is, and the token for it. No message here repeats a value: it may hold a password."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import httpx

from flowboard.errors import StickiesError
from stickies import settings

_USUAL_API = "https://api.github.com"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_REPOSITORY = re.compile(r"[\w-]+/(?!\.+$)[\w.-]+", re.ASCII)
_TOKEN = re.compile(r"[!-~]+")


@dataclass(frozen=True)
class Access:
    """`api` has no final slash, and `repository` is OWNER/NAME."""

    api: str
    repository: str
    token: str = field(repr=False)

    @property
    def is_loopback(self) -> bool:
        return httpx.URL(self.api).host in _LOOPBACK

    @property
    def graphql(self) -> str:
        """GitHub Enterprise Server has it beside /api/v3."""
        return f"{self.api.removesuffix('/v3')}/graphql"

    def is_own(self, url: str) -> bool:
        """Whether an address has the API's own scheme, host and port, so that it may be shown the token."""
        try:
            ours, theirs = httpx.URL(self.api), httpx.URL(url)
        except httpx.InvalidURL:
            return False
        return (ours.scheme, ours.netloc) == (theirs.scheme, theirs.netloc)


def configured_access() -> Access:
    """What the environment says. Raises StickiesError where a part is missing or unusable."""
    return Access(_api(), _repository(), _token())


def _api() -> str:
    typed = (settings.GITHUB_API_URL.text() or _USUAL_API).rstrip("/")
    unusable = StickiesError(
        f"{settings.GITHUB_API_URL.name} is not a plain https address, so nothing was sent.",
        f"Set it to one like {_USUAL_API}.",
    )
    try:
        url = httpx.URL(typed)
        host = url.host
    except (httpx.InvalidURL, UnicodeError):
        raise unusable from None
    is_private = url.scheme == "https" or (url.scheme == "http" and host in _LOOPBACK)
    if not (is_private and host) or url.userinfo or url.query or url.fragment or (url.port or 0) > 65535:
        raise unusable
    return typed


def _repository() -> str:
    name = settings.GITHUB_REPOSITORY.text() or ""
    if not _REPOSITORY.fullmatch(name):
        raise StickiesError(f"{settings.GITHUB_REPOSITORY.name} does not name a repository.", "Set it to OWNER/NAME.")
    return name


def _token() -> str:
    for variable in (settings.GITHUB_TOKEN, settings.GH_TOKEN):
        if token := variable.text():
            if not _TOKEN.fullmatch(token):
                raise StickiesError(
                    f"{variable.name} holds a space, a line break or another character that no token has.",
                    "Set it to the token alone.",
                )
            return token
    raise StickiesError(
        "There is no token to comment with.", "Give the step `GITHUB_TOKEN: ${{ github.token }}` under `env`."
    )
