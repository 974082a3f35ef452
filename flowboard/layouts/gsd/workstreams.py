"""Which folder below `.planning/` is read: the folder itself, a sub-project or a workstream."""

from __future__ import annotations

import os

from flowboard.errors import StickiesError
from flowboard.files.disk import is_inside
from flowboard.layouts.gsd.layout import PLANNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class WhichWorkstream(StickiesError):
    """The workstream is not clear. Each door asks for one of the `known` ones by the name of its own `option`."""

    def __init__(self, cause: str, known: list[str], option: str = "--workstream") -> None:
        super().__init__(cause, f"Choose one with {option}: {', '.join(known)}." if known else f"Leave out {option}.")
        self.known = known


def chosen_base(
    root: str, asked: str | None, *, preset: str | None, subproject: str | None, session: Callable[[], str | None]
) -> str:
    """The workstream that was asked for, else GSD's active one, else the only one where there is no other roadmap.

    `preset` and `subproject` are what GSD's variables say, and `session` finds this session's own pointer.
    """
    base = PLANNING
    if subproject and subproject in _folders(os.path.join(root, base)):
        base = f"{base}/{subproject}"
    folder = os.path.join(root, base)
    known = _folders(os.path.join(folder, "workstreams"))
    wanted = asked or (preset if known else None)
    if wanted and wanted not in known:
        raise WhichWorkstream(f"There is no workstream {wanted!r} in {base}/workstreams.", known)
    if known and not wanted:
        shared = os.path.join(folder, "active-workstream")
        pointers = (session(), shared if is_inside(shared, os.path.join(root, PLANNING)) else None)
        wanted = next(filter(None, (_named_in(pointer, known) for pointer in pointers)), None)
    if known and not wanted and "roadmap.md" not in map(str.lower, os.listdir(folder)):
        if len(known) > 1:
            raise WhichWorkstream(f"{base} has only workstreams.", known)
        wanted = known[0]
    return f"{base}/workstreams/{wanted}" if wanted else base


def other_workstreams(root: str, base: str) -> list[tuple[str, str]]:
    """The name and the folder of each workstream but the one at `base`."""
    parent = f"{base.partition('/workstreams/')[0]}/workstreams"
    return [(name, f"{parent}/{name}") for name in _folders(os.path.join(root, parent)) if f"{parent}/{name}" != base]


def session_pointer(root: str, keys: list[tuple[str, str | None]], temporary: str) -> str | None:
    """The file in which GSD keeps this session's workstream. `keys` are its session variables, best first."""
    import re
    from hashlib import sha1

    for name, value in keys:
        if token := re.sub(r"[^a-zA-Z0-9._-]+", "_", value or "").strip("_")[:160]:
            is_terminal = name.endswith("TTY")
            key = f"tty-{token.removeprefix('dev_')}" if is_terminal else f"{name.lower().replace('_', '-')}-{token}"
            project = sha1(os.fsencode(os.path.realpath(os.path.join(root, PLANNING))), usedforsecurity=False)
            return os.path.join(temporary, "gsd-workstream-sessions", project.hexdigest()[:16], key)
    return None


def _named_in(pointer: str | None, known: list[str]) -> str | None:
    if not (pointer and os.path.isfile(pointer) and os.access(pointer, os.R_OK)):
        return None
    from flowboard.files.encoding import decode

    with open(pointer, "rb") as file:
        name = decode(file.read(1000), pointer).readable().strip()
    return name if name in known else None


def _folders(path: str) -> list[str]:
    return sorted(entry.name for entry in os.scandir(path) if entry.is_dir()) if os.path.isdir(path) else []
