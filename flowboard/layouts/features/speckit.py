"""Spec Kit: `specs/001-name/`."""

from __future__ import annotations

import os

from flowboard.layouts.features.tool import TASKS, Tool, has_boxes
from flowboard.layouts.lookalikes import opening
from flowboard.layouts.tool_files import json_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

# What names its current feature. Git ignores the file.
FEATURE_FILE = ".specify/feature.json"
FEATURE_VARIABLE = "SPECIFY_FEATURE_DIRECTORY"
# Placeholders in the body of each template, which whoever writes the document replaces.
_PLACEHOLDERS = {
    "spec.md": ("[initial state]", "[specific capability"),
    "plan.md": ("[Extract from feature spec", "[e.g., Python"),
    TASKS: ("[language]", "[Entity1]"),
}


class SpecKit(Tool):
    name = "speckit"
    folder = "specs"
    descriptions = ("spec.md",)
    markers = (*descriptions, TASKS)
    footprints = (".specify",)
    is_numbered = True
    first_task = "- [ ] T001"
    known_boxes = ("[!]",)

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """It is named like `001-login` or has tasks with boxes, which the specs of an API or a format do not."""
        return _has_a_number(os.path.basename(folder)) or has_boxes(folder, files)

    def current_elsewhere(self, root: str) -> str:
        if f'"{self.folder}/'.encode() in opening(os.path.join(root, FEATURE_FILE), 4096):
            return ""  # This spares the statusline json.
        folder = recorded_feature(root)
        is_inside = folder.isprintable() and not os.path.isabs(folder)
        return folder if is_inside and folder.partition("/")[0] not in ("..", self.folder) else ""

    def other_folders(self, root: str) -> list[str]:
        """The folder around its current feature, and those in which many projects keep their features."""
        around = self.current_elsewhere(root).rpartition("/")[0]
        return [*filter(None, [around]), ".specify/specs", ".specify/features"]

    def is_begun(self, name: str, *, is_empty: bool) -> bool:
        return _has_a_number(name)

    def papers(self, files: Collection[str], settings: str) -> tuple[str, ...]:
        return "spec", "plan", "tasks"

    def is_unfilled(self, file: str, text: str) -> bool:
        """Its scripts copy a template, and the agent then fills it in. Some agents leave the header as it is."""
        if ": [FEATURE" not in text:
            return False
        is_only_a_header = all("[FEATURE" in line or "[###-" in line for line in text.splitlines() if line.strip())
        return is_only_a_header or all(placeholder in text for placeholder in _PLACEHOLDERS[file])


def _has_a_number(name: str) -> bool:
    number, dash, _ = name.partition("-")
    return bool(dash) and number.isdecimal() and len(number) >= 3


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
