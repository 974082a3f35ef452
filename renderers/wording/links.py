"""A card's links: what each is called, and where it leads from the place in which the board is shown."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import quote

from flowboard.model import Link
from renderers.text import fit, plain

LONGEST_NAME = 60

_WEB = ("http://", "https://")
# All else is encoded, so that no bracket, quote or space can end the link in Markdown, HTML or Discord.
_KEPT = "%/?#@!$&+,;=~"


def is_web(link: Link) -> bool:
    return link.url.lower().startswith(_WEB)


def repeats(link: Link, title: str) -> bool:
    """Whether its words are those that a card's title was made from."""
    start = title.removesuffix("…")
    return bool(start) and link.text.startswith(start) and len(start) * 2 > min(len(link.text), 80)


def name_of(link: Link, title: str = "") -> str:
    """Its own words or, where those only repeat its address or the card's `title`, the address in short."""
    text = plain(link.text).strip()
    if text and text != link.url and not repeats(link, title):
        return fit(text, LONGEST_NAME)
    if found := re.search(r"/(?:issues|pull|discussions|merge_requests)/(\d{1,9})/?(?:#.*)?$", link.url):
        return f"#{found[1]}"
    return fit(plain(re.sub(r"(?i)^(?:https?://(?:www\.)?|mailto:)", "", link.url).rstrip("/")), 40)


def address(link: Link, file: str, folder: str | None, files_url: str | None = None) -> str | None:
    """The URL for a board that is written to a `folder` of the project. `file` is the one that has the link.

    A relative link leads below `files_url`, if that is the project's folder on the web. Otherwise it has no URL where
    the board is in no folder of the project.
    """
    if _is_absolute(link):
        return _encoded(link.url)
    if link.url.startswith("//") or re.match(r"[^/?#]*:", link.url):
        return None
    path, suffix = _from_the_project(link, file)
    if url := on_the_web(path + suffix, files_url):
        return url
    if folder is None:
        return None
    steps, back = path.split("/"), [step for step in quoted(folder).split("/") if step]
    while back and steps[1:] and steps[0] == back[0]:
        del steps[0], back[0]
    return quote("../" * len(back) + "/".join(steps) + suffix, safe=_KEPT, errors="replace")


def on_the_web(path: str, files_url: str | None) -> str | None:
    """The URL of a quoted path from the project's folder, if that folder has a web address."""
    if not files_url or not files_url.lower().startswith(_WEB):
        return None
    return _encoded(f"{files_url.rstrip('/')}/{path}")


def followable(links: Iterable[Link], file: str, folder: str | None, files_url: str | None = None) -> list[Link]:
    """Those that have an address."""
    return [link for link in links if address(link, file, folder, files_url)]


def place_of(link: Link, file: str) -> str:
    """Where it leads, as text: its URL, or its path from the project's folder."""
    return plain(link.url if _is_absolute(link) else "".join(_from_the_project(link, file)))


def _encoded(url: str) -> str:
    return quote(url, safe=f"{_KEPT}:", errors="replace")


def _is_absolute(link: Link) -> bool:
    return link.url.lower().startswith((*_WEB, "mailto:"))


def _from_the_project(link: Link, file: str) -> tuple[str, str]:
    """A relative link's path, and what follows that. As on GitHub, a leading `/` is the top of the project."""
    path = re.split("[?#]", link.url)[0]
    suffix = link.url[len(path) :]
    if not path:
        return quoted(file), suffix
    whole = posixpath.normpath(posixpath.join(posixpath.dirname(quoted(file)), path).lstrip("/"))
    return whole, f"/{suffix}" if path.endswith("/") else suffix


def quoted(path: str) -> str:
    """A file's path as part of a URL."""
    return quote(path, errors="replace")
