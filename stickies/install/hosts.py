"""The programs that Stickies can be wired into, and where each keeps its settings."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from stickies import settings
from stickies.install import claude, codex, opencode
from stickies.install.names import TITLES
from stickies.install.parts import Part
from stickies.install.server import server_part


class HostProgram(NamedTuple):
    """A host, by the name of its flag. Its folder exists once it has been run on this machine."""

    name: str
    folder: Path
    parts: list[Part]

    @property
    def title(self) -> str:
        return TITLES[self.name]


def hosts() -> list[HostProgram]:
    """Every host that `init` can set up."""
    apps = Path(settings.apps_folder())
    cursor, vscode, desktop = Path.home() / ".cursor", apps / "Code" / "User", _desktop_files(apps)
    # An app started from the desktop does not see the shell's variables, and would open another store.
    store = {settings.DB.name: os.path.abspath(settings.store_file())} if settings.DB.path() else {}
    copilot = {settings.AGENT_FRAMEWORK.name: "copilot", **store}
    return [
        HostProgram("claude", claude.folder(), claude.parts()),
        HostProgram("cursor", cursor, [server_part(cursor / "mcp.json", env=store)]),
        HostProgram("codex", codex.folder(), codex.parts()),
        HostProgram("opencode", opencode.folder(), opencode.parts()),
        HostProgram(
            "vscode", vscode, [server_part(vscode / "mcp.json", "servers", fields={"type": "stdio"}, env=copilot)]
        ),
        HostProgram("desktop", desktop[0].parent, [server_part(file, env=store) for file in desktop]),
    ]


def _desktop_files(apps: Path) -> list[Path]:
    """Claude Desktop's settings. Windows gives its MSIX build a private copy of the folder, which hides the usual one.

    Where only the usual file exists, a new private one would hide the user's other servers, so none is made.
    """
    usual = apps / "Claude" / "claude_desktop_config.json"
    if sys.platform != "win32":
        return [usual]
    packages = Path(settings.LOCALAPPDATA.path() or Path.home() / "AppData" / "Local", "Packages")
    private = [it / "LocalCache" / "Roaming" / usual.relative_to(apps) for it in sorted(packages.glob("Claude_*"))]
    return [file for file in (*private, usual) if os.path.exists(file)] or private or [usual]
