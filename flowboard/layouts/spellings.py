"""How a tool's commands are typed here: for the host that asks, else for the one that they are installed for.

A command is named after the file that its tool installed, so what is installed comes before what is usual. The hooks
load this, so it imports little.
"""

from __future__ import annotations

import os

from flowboard.layouts.host import Host
from flowboard.layouts.hosts import (
    ANY_SHELF,
    CLAUDE,
    HOSTS,
    OTHER_NAMES,
    SHELVES,
    SKILL_NAMES,
    TOOLS,
    UNKNOWN,
    HostKind,
    kind_of,
)
from flowboard.layouts.tool_files import entries, json_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# How commands begin, and the name of each that is known to be there, by its verb.
Spelling = tuple[str, dict[str, str]]

_GSD_PLUGIN = "gsd-core"


def spelling(tool: str, root: str, host: Host, preferred: str = "", passed: HostKind | None = None) -> Spelling:
    """`preferred` is the host that the tool's own settings name, and `passed` one that they rule out."""
    asking = kind_of(host.name) or kind_of(preferred)
    if tool == "gsd" and asking in (None, CLAUDE) and _is_only_a_plugin(root, host):
        return f"/{_GSD_PLUGIN}:", {}
    own = _first_installed(tool, _folders_of(asking, root, host)) if asking else None
    installed = own or _first_installed(tool, (place for place in _all_folders(root, host) if place[0] is not passed))
    prefix, names = installed or (UNKNOWN.usual[tool], {})
    if asking and not own:  # Only Spec Kit's names are the same on every host.
        prefix, names = asking.usual[tool], names if tool == "speckit" else {}
    return prefix, (SKILL_NAMES if prefix.endswith("openspec-") else {}) | names


def _folders_of(kind: HostKind, root: str, host: Host) -> Iterator[tuple[HostKind, str]]:
    for folder in kind.folders:
        yield kind, os.path.join(root, folder)
    for folder in kind.folders:
        yield kind, host.own_folder(folder)


def _all_folders(root: str, host: Host) -> Iterator[tuple[HostKind, str]]:
    """The usual host's, then the others' in the project, known or not, and last theirs in the user's home."""
    yield from _folders_of(CLAUDE, root, host)
    known = [(kind, folder) for kind in HOSTS for folder in kind.folders]
    listed = entries(root)
    yield from ((kind, os.path.join(root, folder)) for kind, folder in known if folder in listed)
    others = {name for name in listed if name.startswith(".")} - {folder for _, folder in known}
    yield from ((UNKNOWN, os.path.join(root, folder)) for folder in sorted(others))
    yield from ((kind, host.own_folder(folder)) for kind, folder in known)


def _first_installed(tool: str, places: Iterator[tuple[HostKind, str]]) -> Spelling | None:
    return next(filter(None, (_installed(tool, *place) for place in places if os.path.isdir(place[1]))), None)


def _installed(tool: str, kind: HostKind, folder: str) -> Spelling | None:
    """The tool's commands in one of a host's folders, if they are there."""
    starts, verbs = TOOLS[tool]
    signs = {shelf: sign for shelf in SHELVES if (sign := kind.signs.get(shelf, kind.signs.get(ANY_SHELF)))}
    shelves = {shelf: entries(os.path.join(folder, shelf)) for shelf in signs}
    for start in starts:
        for shelf, listed in shelves.items():
            if start.endswith("/") and start[:-1] in listed and shelf != "skills":
                return f"{signs[shelf]}{start[:-1]}:", _names(entries(os.path.join(folder, shelf, start)), "", verbs)
            if names := _names(listed, start, verbs):
                return signs[shelf] + start, names
    return None


def _names(files: list[str], start: str, verbs: tuple[str, ...]) -> dict[str, str]:
    """The name under which each verb is among these files."""
    present = {file.removeprefix(start).partition(".")[0] for file in files if file.startswith(start)}
    return {verb: name for verb in verbs for name in (OTHER_NAMES.get(verb), verb) if name in present}


def _is_only_a_plugin(root: str, host: Host) -> bool:
    """Whether Claude Code has GSD as a plugin, and not under the names that it usually has."""
    folders = [folder for _, folder in _folders_of(CLAUDE, root, host)]
    usual = (_installed("gsd", CLAUDE, folder) for folder in folders)
    return not any(found and found[0] == CLAUDE.usual["gsd"] for found in usual) and _has_plugin(folders, _GSD_PLUGIN)


def _has_plugin(folders: list[str], name: str) -> bool:
    """As the nearest settings say or, where all are silent, by its files."""
    for path in (os.path.join(folder, file) for folder in folders for file in ("settings.local.json", "settings.json")):
        switches = json_object(path).get("enabledPlugins")
        if isinstance(switches, dict) and (said := [on for key, on in switches.items() if key.startswith(f"{name}@")]):
            return any(said)
    cache = os.path.join(folders[-1], "plugins", "cache")
    is_cached = any(name in entries(os.path.join(cache, market)) for market in entries(cache))
    return is_cached or any(os.path.isdir(os.path.join(it, "skills", name, ".claude-plugin")) for it in folders)
