"""Kiro: `.kiro/specs/name/`."""

from __future__ import annotations

from flowboard.layouts.features.tool import Tool


class Kiro(Tool):
    name = "kiro"
    folder = ".kiro/specs"
    descriptions = ("requirements.md", "bugfix.md")
    first_task = "- [ ] 1."
