"""Which tool groups the MCP server offers. It loads no SDK, so that `stickies doctor` can ask too."""

from __future__ import annotations

from flowboard.errors import StickiesError
from stickies import settings
from stickies.install.names import TOOL_GROUPS
from stickies.services.notes.apple import is_available


def chosen_groups() -> list[str]:
    """The groups that STICKIES_MCP_TOOLS names. By default all, but Apple Stickies only where its folder exists."""
    if named := named_groups(settings.MCP_TOOLS.text() or ""):
        return named
    return [group for group in TOOL_GROUPS if group != "apple" or is_available()]


def named_groups(text: str, source: str = settings.MCP_TOOLS.name) -> list[str]:
    """The groups in a list such as `notes, Board`, in the server's own order."""
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in TOOL_GROUPS:
            raise StickiesError(
                f"{source} names {name!r}, which is no tool group.",
                f"Choose from {', '.join(TOOL_GROUPS)}, separated by commas.",
            )
    return [group for group in TOOL_GROUPS if group in names]
