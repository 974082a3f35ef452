"""Kiro: `.kiro/specs/name/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import TASKS, Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection


class Kiro(Tool):
    name = "kiro"
    folder = ".kiro/specs"
    descriptions = ("requirements.md", "bugfix.md")
    settings = ".config.kiro"
    markers = (*descriptions, "design.md", TASKS, settings)
    inputs = (*Tool.inputs, f"*/{settings}", f"*/*/{settings}")
    footprints = (folder,)
    first_task = "- [ ] 1."
    open_boxes = ("[~]",)  # It is queued.
    known_boxes = ("[~]", "[-]", "[/]", "[>]", "[!]")
    nests_by_number = True
    leaves_parents_open = True

    def papers(self, files: Collection[str], settings: str) -> tuple[str, ...]:
        """A bug fix has its own first paper, and the design may come before either."""
        is_a_fix = "requirements.md" not in files and ("bugfix.md" in files or '"bugfix"' in settings)
        needs = "bugfix" if is_a_fix else "requirements"
        is_design_first = '"design-first"' in settings or ("design.md" in files and f"{needs}.md" not in files)
        return ("design", needs, "tasks") if is_design_first else (needs, "design", "tasks")
