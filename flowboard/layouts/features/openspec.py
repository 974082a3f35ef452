"""OpenSpec: `openspec/changes/name/`, and the finished ones in `archive/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import Tool


class OpenSpec(Tool):
    name = "openspec"
    noun = "change"
    folder = "openspec/changes"
    descriptions = ("proposal.md",)
    inputs = ("*/*.md", "archive/*/*.md")
    first_task = "## 1. Tasks\n\n- [ ] 1.1"
