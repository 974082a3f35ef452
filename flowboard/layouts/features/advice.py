"""What the layouts of feature folders answer when asked what to do next. The statusline loads this."""

from __future__ import annotations

import os

from flowboard.layouts.protocol import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.layouts.host import Host
    from flowboard.model import Board, OpenItem, Phase

_INSTALLED = {
    "speckit": (
        (".claude/commands/speckit.plan.md", "/speckit."),
        (".claude/skills/speckit-plan", "/speckit-"),
        (".agents/skills/speckit-plan", "$speckit-"),
    ),
    "openspec": (
        (".claude/commands/opsx", "/opsx:"),
        (".cursor/commands/opsx-apply.md", "/opsx-"),
        (".github/prompts/opsx-apply.prompt.md", "/opsx-"),
    ),
}


class Advice(Layout):
    def command_prefix(self, root: str, host: Host) -> str | None:
        known = _INSTALLED.get(self.name, ())
        return next((prefix for file, prefix in known if os.path.exists(os.path.join(root, file))), None)

    def command(self, board: Board, subject: Phase | OpenItem | None, prefix: str | None) -> str | None:
        from flowboard.layouts.features.commands import next_command
        from flowboard.model import OpenItem

        return None if isinstance(subject, OpenItem) else next_command(board, subject, prefix)
