"""Put repo-mode's files into a repository, or bring them up to date."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.marked_block import Block
from flowboard.files.safe_write import make_folder, replace_file
from flowboard.git.run import run
from stickies.install import jsonc
from stickies.install.backups import SettingsBackups
from stickies.install.claude_hooks import Hook, with_hooks
from stickies.install.wiring import backup_folder
from stickies.services.notes.notebook import refusals
from sticky_links import portable
from sticky_links.portable import checkout, committed
from sticky_links.portable.paths import FOLDER, STORE

ENGINE = f"{FOLDER}/engine.py"
NODE_ENGINE = f"{FOLDER}/engine.mjs"
SETTINGS = ".claude/settings.json"
INSTRUCTIONS = "CLAUDE.md"
WORKFLOW = ".github/workflows/stickies-sync.yml"

_FILES = Path(__file__).with_name("files")
_BLOCK = Block("<!-- stickies:repo-start -->", "<!-- stickies:repo-end -->")
# On Windows `python3` may be the Store's stub, so each name is tried. Python exits with 2 when a script is missing,
# and to Claude Code a 2 means "do not stop".
_PYTHON = 'for p in python3 python py; do "$p" -I -S -c "" </dev/null >/dev/null 2>&1 && break; done; "$p"'
_COMMAND = f'{_PYTHON} -I -S "$CLAUDE_PROJECT_DIR/{ENGINE}" {{}} || true'
_HOOKS = (Hook("SessionStart", _COMMAND.format("session-start")), Hook("Stop", _COMMAND.format("stop"), timeout=60))


class WrittenFile(NamedTuple):
    """A file that was written, by its path in the repository, and where its former bytes are kept."""

    name: str
    created: bool
    backup: Path | None


def repository_root(folder: Path) -> Path | None:
    """The top of the git repository around a folder, where GitHub and a cloud session look for these files."""
    found = run(folder, "rev-parse", "--show-toplevel")
    return Path(found.text) if found.ok else None


def install(root: Path, now: datetime) -> list[WrittenFile]:
    """Write whatever is missing or out of date. If any of the user's files cannot be read, nothing is written."""
    root = root.resolve()
    if root == Path.home().resolve():
        raise StickiesError("Your home folder's .stickies holds your private notes.", "Run this in a project instead.")
    wanted = {**_engine(), **_notes(root), WORKFLOW: (_FILES / "stickies-sync.yml").read_bytes()}
    wanted[SETTINGS] = jsonc.edited(_read(root, SETTINGS) or b"", _with_hooks, SETTINGS)
    instructions = (_FILES / "claude-block.md").read_text(encoding="utf-8")
    wanted[INSTRUCTIONS] = _BLOCK.put(_read(root, INSTRUCTIONS) or b"", instructions, INSTRUCTIONS)
    found = {name: _read(root, name) for name in wanted}
    return [_write(root, name, found[name], data, now) for name, data in wanted.items() if _differs(found[name], data)]


def outdated(root: Path) -> list[str]:
    """The engine's files that are missing or are not this release's. `stickies init-repo` renews them."""
    return [name for name, data in _engine().items() if _differs(_read(root, name), data)]


def _engine() -> dict[str, bytes]:
    sources = sorted(Path(portable.__file__).parent.glob("*.py"))
    return {
        ENGINE: (_FILES / "engine.py.txt").read_bytes(),
        **{f"{FOLDER}/portable/{source.name}": source.read_bytes() for source in sources},
        f"{FOLDER}/.gitignore": (_FILES / "gitignore.txt").read_bytes(),
    }


def _notes(root: Path) -> dict[str, bytes]:
    """The file of notes and its mirror. An existing file of notes keeps its bytes."""
    data = _read(root, STORE)
    if data is None:
        data = committed.serialise(committed.Contents([], [], {}))
    with refusals():
        return {STORE: data, committed.MIRROR: checkout.mirror(committed.parse(data).notes).encode()}


def _with_hooks(settings: jsonc.Settings) -> jsonc.Settings:
    return with_hooks(settings, _HOOKS, lambda command: ENGINE in command or NODE_ENGINE in command, SETTINGS)


def _read(root: Path, name: str) -> bytes | None:
    path = root / name
    if not path.resolve().is_relative_to(root.resolve()):
        raise StickiesError(f"{path} is a link that leads out of the repository.", "Replace it with an ordinary file.")
    return path.read_bytes() if path.exists() else None


def _differs(found: bytes | None, wanted: bytes) -> bool:
    """Whether a file has to be written. The other line endings that git gives it on Windows are no change."""
    return found is None or found.replace(b"\r\n", b"\n") != wanted.replace(b"\r\n", b"\n")


def _write(root: Path, name: str, before: bytes | None, after: bytes, now: datetime) -> WrittenFile:
    path = root / name
    backup = SettingsBackups(backup_folder(), path).keep(before, now) if before else None
    make_folder(path.parent)
    replace_file(path, after, expect=before)
    return WrittenFile(name, before is None, backup)
