"""Which folder below `.planning/` is read: the folder itself, a sub-project or a workstream.

The statusline loads this, so what only workstreams need is imported where it is used.
"""

from __future__ import annotations

import os

from flowboard.errors import WhichWorkstream
from flowboard.files.disk import is_inside
from flowboard.layouts.gsd.places import PLANNING, ROADMAP
from flowboard.layouts.host import Host, SessionKeys


def chosen_folder(root: str, asked: str | None, host: Host) -> str:
    """The workstream that was asked for, else GSD's active one, else the only one where there is no other roadmap."""
    base = PLANNING
    if host.subproject and host.subproject in _folders(os.path.join(root, base)):
        base = f"{base}/{host.subproject}"
    known = _folders(os.path.join(root, base, "workstreams"))
    if not (known or asked):
        return base
    wanted = asked or host.workstream or _active(root, base, known, host) or _only_one(root, base, known)
    if wanted and wanted not in known:
        raise WhichWorkstream(f"There is no workstream {wanted!r} in {base}/workstreams.", known)
    return f"{base}/workstreams/{wanted}" if wanted else base


def all_beside(root: str, folder: str) -> list[str]:
    """The folder of each workstream of the plan that this folder is, or is a workstream of."""
    parent = f"{folder.partition('/workstreams/')[0]}/workstreams"
    return [f"{parent}/{name}" for name in _folders(os.path.join(root, parent))]


def _active(root: str, base: str, known: list[str], host: Host) -> str | None:
    """The one that this session's own pointer names, else the one that the checkout's does."""
    own = (session_pointer(root, keys, host.temporary_folder) for keys in host.sessions)
    shared = os.path.join(root, base, "active-workstream")
    pointers = [next((path for path in own if path and os.path.isfile(path)), None)]
    if is_inside(shared, os.path.join(root, PLANNING)):
        pointers.append(shared)
    return next(filter(None, (_named_in(pointer, known) for pointer in pointers)), None)


def _only_one(root: str, base: str, known: list[str]) -> str | None:
    if ROADMAP.lower() in map(str.lower, os.listdir(os.path.join(root, base))):
        return None
    if len(known) > 1:
        raise WhichWorkstream(f"{base} has only workstreams.", known)
    return known[0]


def session_pointer(root: str, keys: SessionKeys, temporary: str) -> str | None:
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
