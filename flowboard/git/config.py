"""What a repository's config says of its remote. No git process is started."""

from __future__ import annotations

import os

from flowboard.git.checkout import Checkout, git_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MOST_INCLUDES = 20


def origins(checkout: Checkout) -> list[str]:
    """Every URL of `origin`, the one that git fetches from first."""
    return list(filter(None, _origins(checkout, os.path.join(checkout.common, "config"), [])))


def _origins(checkout: Checkout, file: str, read: list[str]) -> Iterator[str]:
    read.append(file)
    for section, detail, name, value in _settings(git_text(file)):
        if (section, detail, name) == ("remote", "origin", "url"):
            yield value
        elif name == "path" and len(read) <= _MOST_INCLUDES and _includes(checkout, section, detail):
            yield from _origins(checkout, os.path.join(os.path.dirname(file), os.path.expanduser(value)), read)


def _includes(checkout: Checkout, section: str, condition: str) -> bool:
    kind, _, pattern = condition.partition(":")
    if section != "includeif" or kind not in ("gitdir", "gitdir/i"):
        return section == "include"
    from fnmatch import fnmatchcase

    pattern = os.path.expanduser(pattern).replace(os.sep, "/")
    pattern = ("" if os.path.isabs(pattern) else "*/") + pattern + ("*" if pattern.endswith("/") else "")
    folder = checkout.own.replace(os.sep, "/")
    return fnmatchcase(folder, pattern) if kind == "gitdir" else fnmatchcase(folder.lower(), pattern.lower())


def _settings(config: str) -> Iterator[tuple[str, str, str, str]]:
    """Each line's section, subsection, name and value."""
    section = detail = ""
    for raw in config.splitlines():
        line = raw.strip()
        if line.startswith("["):
            header, _, line = line[1:].partition("]")
            section, _, detail = header.partition(" " if " " in header else ".")
        name, _, value = line.partition("=")
        yield section.lower(), detail.strip(' "'), name.strip().lower(), _value(value.strip())


def _value(written: str) -> str:
    value = written[1:].partition('"')[0] if written.startswith('"') else written.partition("#")[0].partition(";")[0]
    return value.replace("\\\\", "\\").strip()
