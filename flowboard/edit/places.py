"""Where a project keeps what a write leaves behind. Every command loads this, so it imports next to nothing."""

import os

FOLDER = ".flow/roadmap-backups"
# It is there only during a write, and holds the operation's number, its count of files and the folder's inode.
UNFINISHED = "unfinished"


def marker_for(root: str, number: int, files: int) -> bytes:
    """What `UNFINISHED` holds while an operation changes this many files."""
    return b"%d %d %d" % (number, files, os.stat(os.path.join(root, FOLDER)).st_ino)


def unfinished_write(root: str) -> "tuple[int, int] | None":
    """The number of the operation that is under way or was cut short, and how many files it changes.

    A marker that came with a clone was not made in this folder, and must not get its files rewritten.
    """
    path = os.path.join(root, FOLDER, UNFINISHED)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            number, files, inode = map(int, file.read(100).split())
        return (number, files) if inode == os.stat(os.path.join(root, FOLDER)).st_ino else None
    except (OSError, ValueError):
        return None


def may_be_half_written(root: str) -> bool:
    """Whether a change to several files is unfinished. One file is always whole, so its readers need not wait."""
    unfinished = unfinished_write(root)
    return unfinished is not None and unfinished[1] > 1
