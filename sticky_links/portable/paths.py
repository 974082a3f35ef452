"""Where a checkout keeps its notes, and how a folder is spelled. The statusline loads this, so it imports nothing."""

FOLDER = ".stickies"
STORE = f"{FOLDER}/notes.json"


def normal_path(path: str) -> str:
    """A folder as the store spells it: forward slashes, none at the end, and a capital drive letter."""
    path = path.strip().replace("\\", "/").rstrip("/")
    return path[0].upper() + path[1:] if path[1:2] == ":" else path
