"""OpenSpec: `openspec/changes/name/`, and the finished ones in `archive/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import TASKS, Tool

# A schema can name any file of a change, so all are listed, down to this many folders.
MOST_DEPTH = 7


class OpenSpec(Tool):
    name = "openspec"
    noun = "change"
    folder = "openspec/changes"
    descriptions = ("proposal.md",)
    settings = ".openspec.yaml"
    markers = (*descriptions, "design.md", TASKS, settings)
    inputs = ("*.md", "*/", "*/*/", *("*/" * depth + "*" for depth in range(1, MOST_DEPTH + 1)))
    inputs_above = ("../config.yaml", "../config.yml", "../schemas/*/schema.yaml")
    footprints = (folder, "openspec/config.yaml", "openspec/config.yml", "openspec/project.md")
    is_flat = True
    has_schemas = True
    first_task = "## 1. Tasks\n\n- [ ] 1.1"
    counts_every_box = True
    nests_by_number = True

    def is_archive(self, name: str) -> bool:
        return name == "archive"
