"""OpenSpec: `openspec/changes/name/`, and the finished ones in `archive/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import Tool, folder_of, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.model import Board, Phase


class OpenSpec(Tool):
    name = "openspec"
    noun = "change"
    folder = "openspec/changes"
    descriptions = ("proposal.md",)
    inputs = ("*/*.md", "archive/*/*.md")
    usual_prefix = "/opsx:"
    start_command = "propose"
    first_task = "## 1. Tasks\n\n- [ ] 1.1"
    installed = (
        (".claude/commands/opsx", "/opsx:"),
        (".cursor/commands/opsx-apply.md", "/opsx-"),
        (".github/prompts/opsx-apply.prompt.md", "/opsx-"),
    )

    def command(self, board: Board, feature: Phase | None) -> tuple[str, ...]:
        if feature:  # `continue` is not installed by default, and `propose` offers to go on with a change that exists.
            return "apply" if feature.plans else "propose", name_of(feature)
        for change in board.phases:
            if folder_of(change) == f"{board.folder}/{name_of(change)}":
                return "archive", name_of(change)
        return (self.start_command,)
