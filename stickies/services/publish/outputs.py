"""Writing generated files: never over someone else's, never into the plan, and not at all when nothing changed."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.disk import is_inside
from flowboard.files.encoding import decode
from flowboard.files.safe_write import make_folder, replace_file
from flowboard.layouts.registry import home_locations
from renderers.text import MARK
from stickies.services.project.project import Project

_NODE_BOARD = re.compile(r"\s*# Flow Board\s.{0,200}?^_Derived from ", re.DOTALL | re.MULTILINE)
# At the start of a text file, or just inside the opening of an SVG, an HTML page, a JSON object or a flowchart.
_OUR_MARK = re.compile(
    rf"\s*(?:<svg\b[^>]*>|<!doctype html>|flowchart TB|\{{\s*\"comment\": \")?\s*(?:<!--|//|%%) {MARK}", re.IGNORECASE
)
_SOURCE = re.compile(
    r"""
      <sub>From\ \[?(?P<markdown>.+?)(?:\]\([^()\s]*\))?</sub>      # <sub>From [.planning/ROADMAP.md](…)</sub>
    | <meta\ name="roadmap"\ content="(?P<page>[^"]+)">
    """,
    re.VERBOSE,
)


class Output(NamedTuple):
    """A file's bytes as they are, or None if it does not exist, and as they should be."""

    path: Path
    old: bytes | None
    new: bytes

    @property
    def stale(self) -> bool:
        return self.old != self.new

    def write(self) -> bool:
        """Write the file if it is stale, and say whether it was."""
        if self.stale:
            make_folder(self.path.parent)
            replace_file(self.path, self.new, expect=self.old)
        return self.stale


def existing(project: Project, path: Path) -> bytes | None:
    """What is at an output's path now. A path that would overwrite the plan, or leave by a link, is refused."""
    real = Path(os.path.realpath(path))
    plans = [location.source for location in (*home_locations(), project.location) if not location.layout.is_snapshot]
    is_plan = real.is_file() and any(real.is_relative_to(os.path.realpath(Path(project.root, plan))) for plan in plans)
    if is_plan and not is_ours(real.read_bytes(), or_empty=False):
        raise StickiesError(f"{path} is part of the plan, and is never overwritten.", "Choose another file with -o.")
    if real == Path(os.path.realpath(Path(project.root, project.base, "ROADMAP.md"))):
        raise StickiesError(f"{path} is the roadmap, and is never overwritten.", "Choose another file with -o.")
    if Path(os.path.abspath(path)).is_relative_to(project.root) and not is_inside(str(path), project.root):
        raise StickiesError(
            f"{path} is a link that leads out of the project.", "Remove it, or choose another file with -o."
        )
    if real.exists() and not real.is_file():
        raise StickiesError(
            f"{path} is not an ordinary file.", "Name a file with -o, or use `-o -` for standard output."
        )
    return real.read_bytes() if real.exists() else None


def generated(project: Project, path: Path, new: bytes, *, force: bool = False, hint: str = "") -> Output:
    """A whole file of ours. One with CRLF endings, as git may check it out, keeps them."""
    old = existing(project, path)
    if old and not force and not is_ours(old):
        raise StickiesError(
            f"{path} was not written by stickies, so it was left alone.",
            f"Choose another file with -o, or replace it with --force.{hint}",
        )
    if old and b"\0" not in old and 0 < old.count(b"\r\n") == old.count(b"\n"):
        new = new.replace(b"\n", b"\r\n")
    return Output(path, old, new)


def is_ours(data: bytes, *, or_empty: bool = True) -> bool:
    """Whether the file begins with our mark, is the Node program's BOARD.md, or holds nothing."""
    if data.startswith(b"\x89PNG"):
        return MARK.encode() in data[:100]
    head = decode(data[:1000], is_whole=False).readable()
    return bool(_OUR_MARK.match(head) or _NODE_BOARD.match(head) or (or_empty and not data.strip()))


def source_of(data: bytes) -> str | None:
    """The path of the roadmap that a board of ours was made from."""
    import html

    found = _SOURCE.search(decode(data).readable())
    return html.unescape(found["page"] or re.sub(r"\\(.)", r"\1", found["markdown"])) if found else None


def shown_path(path: Path) -> str:
    """A path as short as it can be from here."""
    try:
        return str(Path(os.path.abspath(path)).relative_to(Path.cwd()))
    except (ValueError, OSError):  # It lies elsewhere, or a checkout has removed the current folder.
        return str(path)
