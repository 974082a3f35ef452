"""The Action's address, OWNER/REPO@REF: as typed, or from where this package was installed."""

from __future__ import annotations

import json
import os
import re
from importlib import metadata
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from flowboard.errors import StickiesError
from flowboard.git.checkout import Checkout
from flowboard.git.config import origins
from flowboard.git.run import run
from sticky_links.remote_keys import remote_keys

DISTRIBUTION = "stickies-flowboard"

_REPOSITORY = r"[A-Za-z0-9][\w-]*/(?!\.+@)[\w.-]+"
_ADDRESS = re.compile(rf"{_REPOSITORY}@(?!.*\.\.)\w[\w.+-]*(?:/[\w.+-]+)*", re.ASCII)
_REF = r"(?:refs/(?:heads|tags)/)?(?P<ref>.+)"
_ARCHIVES = {
    "github.com": rf"/(?P<repository>[^/]+/[^/]+)/archive/{_REF}\.(?:zip|tar\.gz)",
    "codeload.github.com": rf"/(?P<repository>[^/]+/[^/]+)/(?:zip|tar\.gz)/{_REF}",
}


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def checked(typed: str) -> str:
    """An address that a person gave, unless it is none."""
    if not is_address(typed):
        raise StickiesError(
            "--action is not of the form OWNER/REPO@REF.",
            "Name the repository of stickies on GitHub, and after the @ a full commit id or a tag.",
        )
    return typed


def installed() -> str | None:
    """The address of this installation, if it came from GitHub."""
    try:
        record = metadata.distribution(DISTRIBUTION).read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return None
    return address_in(record or "")


def address_in(record: str) -> str | None:
    """The address that an installer's record gives (PEP 610). Nothing else of its URL is kept."""
    try:
        source = json.loads(record)
        address = _address(source["url"], source.get("vcs_info", {}).get("commit_id"))
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    return address if is_address(address) and not source.get("subdirectory") else None


def _address(url: str, commit: str | None) -> str:
    parts = urlsplit(url)
    if parts.scheme == "file":
        return _of_clone(url2pathname(parts.path), commit or "HEAD")
    if commit:
        return f"{_repository_at(url)}@{commit}"
    form = _ARCHIVES.get(parts.hostname or "")
    archive = re.fullmatch(form, unquote(parts.path)) if form else None
    return f"{archive['repository']}@{archive['ref']}" if archive else ""


def _of_clone(folder: str, revision: str) -> str:
    """A local clone stands for its origin, if that has the commit and the commit has the Action."""
    if not os.path.exists(os.path.join(folder, ".git")):
        return ""
    commit = run(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", revision).text
    if not commit or not run(folder, "cat-file", "-e", f"{commit}:action.yml").ok:
        return ""
    is_pushed = run(folder, "for-each-ref", "--count=1", f"--contains={commit}", "refs/remotes/origin").stdout
    urls = origins(Checkout(folder))
    return f"{_repository_at(urls[0])}@{commit}" if is_pushed and urls else ""


def _repository_at(url: str) -> str:
    """OWNER/REPO, for a remote on GitHub. It is taken from the remote's key, which holds no password."""
    host, _, path = remote_keys(url)[0].removeprefix("git:").partition("/")
    return path if host.partition(":")[0] in ("github.com", "ssh.github.com") else ""
