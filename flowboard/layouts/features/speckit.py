"""Spec Kit: `specs/001-name/`."""

from __future__ import annotations

import os

from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.lookalikes import opening


class SpecKit(Tool):
    name = "speckit"
    folder = "specs"
    descriptions = ("spec.md",)
    is_numbered = True
    first_task = "- [ ] T001"

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """It is named like `001-login` or has tasks with boxes, which the specs of an API or a format do not."""
        number, dash, _ = os.path.basename(folder).partition("-")
        if dash and number.isdecimal() and len(number) >= 3:
            return True
        lists = (opening(os.path.join(folder, name), 65_536) for name in files if name.lower() == TASKS)
        return any(box in text for text in lists for box in (b"[ ]", b"[x]", b"[X]"))
