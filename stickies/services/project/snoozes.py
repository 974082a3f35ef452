"""The items that a person has put off. They are kept in the state folder, and never in a project.

The statusline and the hooks load this.

`snoozes.json` has `version` and `snoozes`, each with `project`, the item's `id`, its `state`, and `until` in seconds
since the epoch.
"""

from __future__ import annotations

import os
import time

from flowboard.errors import StickiesError
from stickies import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

VERSION = 1
# The project of a note that is for all of them.
EVERY_PROJECT = ""


def snoozes_of(root: str) -> tuple[tuple[str, str, int], ...]:
    """Those that hold now, as `Activity` has them. A file that cannot be read hides nothing."""
    try:
        standing = _standing()
    except StickiesError:
        return ()
    return tuple((name, *kept) for (project, name), kept in standing.items() if project in (root, EVERY_PROJECT))


def keep(snoozes: Iterable[tuple[str, str, str, int | None]]) -> None:
    """Record each project, item, state and time to wake. With no such time, the item's snooze ends."""
    import json
    from pathlib import Path

    from flowboard.files.safe_write import locked, make_folder, replace_file

    file = Path(_file())
    make_folder(file.parent, private=True)
    with locked(file.with_suffix(".lock")):
        standing = _standing()
        for project, name, state, until in snoozes:
            standing.pop((project, name), None)
            if until:
                standing[project, name] = state, until
        records = [
            {"project": project, "id": name, "state": state, "until": until}
            for (project, name), (state, until) in standing.items()
        ]
        replace_file(file, json.dumps({"version": VERSION, "snoozes": records}, indent=2).encode(), mode=0o600)


def _standing() -> dict[tuple[str, str], tuple[str, int]]:
    """The state and the time to wake, by project and item, of the snoozes that have not run out."""
    if not os.path.exists(_file()):
        return {}
    import json

    try:
        with open(_file(), "rb") as file:
            stored: Any = json.load(file)
        if stored["version"] > VERSION:
            raise StickiesError(f"{_file()} has version {stored['version']}, which is too new.", "Upgrade stickies.")
        found = {(str(it["project"]), str(it["id"])): (str(it["state"]), int(it["until"])) for it in stored["snoozes"]}
    except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise StickiesError(
            f"{_file()} cannot be read ({error}).", "Repair it, or remove it to wake everything."
        ) from error
    return {key: kept for key, kept in found.items() if kept[1] > time.time()}


def _file() -> str:
    return os.path.join(settings.state_folder(), "snoozes.json")
