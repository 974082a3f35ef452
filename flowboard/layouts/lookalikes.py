"""What tells a plan from its lookalikes without parsing it. The statusline loads this, so it imports little."""

import os


def is_generated(data: bytes) -> bool:
    """Whether a file is a board that `stickies board` wrote, and so no plan."""
    return data[:100].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<!-- stickies:generated")


def is_template(name: str) -> bool:
    """Whether a folder among the features is only there to be copied."""
    return name.lower().strip("_.-0") == "template" or name.lower() in ("_templates", ".templates")


def opening(path: str, size: int) -> bytes:
    """A regular file's first bytes, or none. Zero bytes are left out, so that ASCII is found in UTF-16 too."""
    if not os.path.isfile(path):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(size).replace(b"\0", b"")
    except OSError:
        return b""
