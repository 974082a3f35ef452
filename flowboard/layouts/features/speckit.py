"""Spec Kit: `specs/001-name/`."""

from __future__ import annotations

import os

from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.lookalikes import opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

# The file that names its current feature. Git ignores it.
CURRENT = ".specify/feature.json"


class SpecKit(Tool):
    name = "speckit"
    folder = "specs"
    descriptions = ("spec.md",)
    markers = (*descriptions, TASKS)
    footprints = (".specify",)
    is_numbered = True
    first_task = "- [ ] T001"

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """It is named like `001-login` or has tasks with boxes, which the specs of an API or a format do not."""
        if _has_a_number(os.path.basename(folder)):
            return True
        lists = (opening(os.path.join(folder, name), 65_536) for name in files if name.lower() == TASKS)
        return any(box in text for text in lists for box in (b"[ ]", b"[x]", b"[X]"))

    def other_folders(self, root: str) -> list[str]:
        """The folder around its current feature, and those in which many projects keep their features."""
        return [*_around_current(root, self.folder), ".specify/specs", ".specify/features"]

    def is_begun(self, name: str, *, is_empty: bool) -> bool:
        return _has_a_number(name)

    def papers(self, files: Collection[str], settings: str) -> tuple[str, ...]:
        return "spec", "plan", "tasks"

    def is_unfilled(self, opening: str) -> bool:
        """Its scripts copy a template, and the agent then fills it in. Some agents forget the title alone."""
        return ": [FEATURE" in opening and "[###-feature" in opening


def _has_a_number(name: str) -> bool:
    number, dash, _ = name.partition("-")
    return bool(dash) and number.isdecimal() and len(number) >= 3


def _around_current(root: str, usual: str) -> list[str]:
    """The folder that the current feature lies in, where that is in the project but not in the `usual` one."""
    written = opening(os.path.join(root, CURRENT), 4096)
    if not written or f'"{usual}/'.encode() in written:
        return []
    import json

    try:
        path = os.path.relpath(os.path.join(root, json.loads(written)["feature_directory"]), root)
    except (ValueError, KeyError, TypeError, RecursionError):
        return []
    folder = os.path.dirname(path).replace(os.sep, "/")
    is_elsewhere = folder.isprintable() and folder.partition("/")[0] not in ("", "..", usual)
    return [folder] if is_elsewhere else []
