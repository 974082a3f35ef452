"""Kiro: `.kiro/specs/name/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import Tool, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.model import Board, Phase


class Kiro(Tool):
    name = "kiro"
    folder = ".kiro/specs"
    descriptions = ("requirements.md", "bugfix.md")
    usual_prefix = "/"
    start_command = "spec"
    first_task = "- [ ] 1."

    def command(self, board: Board, feature: Phase | None) -> tuple[str, ...] | None:
        if not feature:
            return None
        return ("spec", "run", name_of(feature)) if feature.plans else ("spec", name_of(feature))
