"""Whether the Stickies app is running."""

from __future__ import annotations

import subprocess
import sys

from sticky_links.apple.errors import AppleError

_SECONDS = 10


def is_running() -> bool | None:
    """Whether the Stickies app runs. None on a Mac that will not say, as inside some sandboxes."""
    try:
        status = subprocess.run(
            ["pgrep", "-x", "Stickies"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        status = None
    if status in (0, 1):
        return status == 0
    return None if sys.platform == "darwin" else False


def require_closed() -> None:
    """Refuse unless the Stickies app is known not to be running."""
    running = is_running()
    if running is not False:
        cause = "Stickies is running" if running else "`pgrep -x Stickies` failed, so Stickies may be running"
        advice = "Quit Stickies and try again." if running else "Try again from a terminal, outside any sandbox."
        raise AppleError(
            "app_running",
            f"{cause}. It holds its notes in memory and would save over this change, so nothing was written.",
            advice,
        )
