"""The roadmap that a project has chosen, recorded in `.flow/roadmap.json`.

It has `version` and `roadmap`, a path from the project. It is meant to be committed.
"""

from __future__ import annotations

import os

from flowboard.errors import StickiesError

FILE = ".flow/roadmap.json"
FORMAT = 1
LARGEST = 10_000


def is_recorded(root: str) -> bool:
    """Whether this very folder has a choice."""
    return os.path.isfile(os.path.join(root, FILE))


def recorded(root: str) -> str:
    """The chosen path, relative to the project. The file comes with a clone, so it may not lead out of one."""
    import json

    fix = "Choose again with `stickies use PATH`, or run `stickies use --clear`."
    try:
        with open(os.path.join(root, FILE), "rb") as file:
            record = json.loads(file.read(LARGEST))
        if record["version"] > FORMAT:
            raise StickiesError(f"{FILE} has version {record['version']}, which is too new.", "Upgrade stickies.")
        path = str(record["roadmap"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise StickiesError(f"{FILE} cannot be read.", fix) from error
    if os.path.isabs(path) or "\0" in path or ":" in path[:2] or ".." in path.replace("\\", "/").split("/"):
        raise StickiesError(f"{FILE} names a path outside the project.", fix)
    if not os.path.exists(os.path.join(root, path)):
        raise StickiesError(f"{FILE} names {path}, which is not there.", fix)
    return path


def record_of(path: str) -> bytes:
    """The contents of the file that records this choice."""
    import json

    return (json.dumps({"version": FORMAT, "roadmap": path}, indent=2) + "\n").encode()
