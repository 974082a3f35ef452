"""Spec Kit: `specs/001-name/`."""

from __future__ import annotations

import os

from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.layouts.lookalikes import opening
from flowboard.layouts.tool_files import json_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

# What names its current feature. Git ignores the file.
FEATURE_FILE = ".specify/feature.json"
FEATURE_VARIABLE = "SPECIFY_FEATURE_DIRECTORY"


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
    if f'"{usual}/'.encode() in opening(os.path.join(root, FEATURE_FILE), 4096):  # This spares the statusline json.
        return []
    folder = recorded_feature(root).rpartition("/")[0]
    is_elsewhere = folder.isprintable() and not os.path.isabs(folder) and folder.partition("/")[0] not in ("", usual)
    return [folder] if is_elsewhere else []


def recorded_feature(root: str) -> str:
    """The folder that its file names, if it names one."""
    named = json_object(os.path.join(root, FEATURE_FILE)).get("feature_directory")
    return within(root, named) if isinstance(named, str) and named.strip() else ""


def within(root: str, folder: str) -> str:
    """A folder as the project names it, with `/`. One that lies outside has its whole path."""
    named = folder.strip().replace("\\", "/").replace("\0", "").encode(errors="replace").decode()
    path = os.path.join(root, named)
    path = os.path.realpath(path) if os.path.isabs(named) else os.path.normpath(path)
    return path.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
