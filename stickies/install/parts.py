"""What set-up is made of: a request, and for each host the files that carry it out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from stickies.install.programs import Programs

# The one kind of entry that set-up only reports: Claude Code installs and removes it.
MARKETPLACE_PLUGIN = "marketplace plugin"


class Request(NamedTuple):
    """What to wire. Where `tools` or `writeback` is None, a host keeps what it has."""

    programs: Programs
    tools: str | None = None
    writeback: bool | None = None


class WiredPart(NamedTuple):
    """One wired thing: a server, hook, statusline, plugin or instructions, and the program that it starts."""

    kind: str
    detail: str = ""
    program: str | None = None


class Part(NamedTuple):
    """A host's file, with pure functions over its bytes. `unwire` returns None where the file should go."""

    path: Path
    wire: Callable[[bytes, Request], bytes]
    unwire: Callable[[bytes], bytes | None]
    entries: Callable[[bytes], list[WiredPart]]
    advice: Callable[[bytes, Request], Iterable[str]] = lambda data, request: ()

    def only_if(self, wanted: bool) -> Part:
        """This part, or else one that `init` keeps clear because another file does its job."""
        return self if wanted else self._replace(wire=lambda data, request: self.unwire(data) or b"")


def packaged(name: str) -> str:
    """The text of a file that set-up hands to a host."""
    return (files("stickies.install") / "files" / name).read_text(encoding="utf-8")
