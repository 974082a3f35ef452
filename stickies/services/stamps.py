"""Telling that a file has changed without reading it. The statusline loads this."""

import os


def file_stamp(path: "str | os.PathLike[str]") -> tuple[int, int, int] | None:
    """A file's time, size and identity. None if it is missing or empty: reading a store leaves an empty log."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return (found.st_mtime_ns, found.st_size, found.st_ino) if found.st_size else None
