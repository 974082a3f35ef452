"""Where a project keeps what a write leaves behind. Every command loads this, so it imports next to nothing."""

import os

FOLDER = ".flow/roadmap-backups"
# It is there only while a write is under way, and holds the operation's number.
UNFINISHED = "unfinished"


def has_unfinished_write(root: str) -> bool:
    """Whether a write is under way in a project, or was cut short."""
    return os.path.isfile(os.path.join(root, FOLDER, UNFINISHED))
