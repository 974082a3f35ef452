"""Spec Kit: `specs/001-name/`."""

from __future__ import annotations

import os

from flowboard.layouts.features.tool import TASKS, Tool, folder_of
from flowboard.layouts.lookalikes import opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from flowboard.model import Board, Phase


class SpecKit(Tool):
    name = "speckit"
    folder = "specs"
    descriptions = ("spec.md",)
    is_numbered = True
    usual_prefix = "/speckit."
    start_command = "specify"
    first_task = "- [ ] T001"
    installed = (
        (".claude/commands/speckit.plan.md", "/speckit."),
        (".claude/skills/speckit-plan", "/speckit-"),
        (".agents/skills/speckit-plan", "$speckit-"),
    )

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """It is named like `001-login` or has tasks with boxes, which the specs of an API or a format do not."""
        number, dash, _ = os.path.basename(folder).partition("-")
        if dash and number.isdecimal() and len(number) >= 3:
            return True
        lists = (opening(os.path.join(folder, name), 65_536) for name in files if name.lower() == TASKS)
        return any(box in text for text in lists for box in (b"[ ]", b"[x]", b"[X]"))

    def command(self, board: Board, feature: Phase | None) -> tuple[str, ...]:
        if not feature:
            return (self.start_command,)
        kinds = {document.kind for document in feature.documents}
        if "TASKS" in kinds:
            return "implement", folder_of(feature)
        return "tasks" if "PLAN" in kinds else "plan", folder_of(feature)
