"""What tells one tool's feature folders from another's. The statusline loads this, so it imports little."""

from __future__ import annotations

import os

from flowboard.layouts.lookalikes import opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from flowboard.model import Phase

TASKS = "tasks.md"
# A feature lies at most this many folders deeper than its tool puts it, and a task list is noticed down to the second.
MOST_DEEPER, MOST_NOTICED = 2, 6


class Tool:
    """A tool that keeps a folder for each feature, with a `tasks.md` in it."""

    name: str
    # What it calls a feature.
    noun = "feature"
    # Where its features usually lie.
    folder: str
    # The files that describe a feature, best first.
    descriptions: tuple[str, ...]
    # Any of these makes a feature of the folder that it lies in.
    markers: tuple[str, ...]
    # The file in which it keeps a feature's settings.
    settings = ""
    inputs: tuple[str, ...] = (
        "*/",
        *("*/" * depth + "*.md" for depth in range(MOST_DEEPER + 2)),
        *("*/" * depth + TASKS for depth in range(MOST_DEEPER + 2, MOST_NOTICED + 2)),
    )
    # What it reads in the folder above its features.
    inputs_above: tuple[str, ...] = ()
    # Any of these shows that it is set up in a project, though that may have no feature yet.
    footprints: tuple[str, ...]
    # Each folder among its features is one, and nothing deeper is, but in the archive.
    is_flat = False
    # A schema says which documents a feature has.
    has_schemas = False
    # Its folders begin with a number, which is the feature's id.
    is_numbered = False
    # What its first task's words come after.
    first_task: str
    # Every line with a box is a task, parents too, and only an x is done.
    counts_every_box = False
    # The boxes that are open, though they mean more in other lists.
    open_boxes: tuple[str, ...] = ("[~]", "[-]", "[/]", "[>]")
    # The boxes that need no legend, beside an empty and a ticked one.
    known_boxes: tuple[str, ...] = ()
    # A subtask's number, and not its margin, says which task it is a part of.
    nests_by_number = False
    # A task whose subtasks are done is done, though its box may still be open.
    leaves_parents_open = False

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """Whether a folder that holds these of its files is one of its features."""
        return True

    def is_archive(self, name: str) -> bool:
        """Whether the features in a folder of this name are history."""
        return name.lower().strip("_.") in ("archive", "archived", "archives")

    def is_of_a_feature(self, name: str) -> bool:
        """Whether an input is no file of its settings, which lie in the folder above."""
        return not (self.inputs_above and name.startswith("../"))

    def current_elsewhere(self, root: str) -> str:
        """The folder of its current feature, where that is in the project but not in the usual place."""
        return ""

    def other_folders(self, root: str) -> list[str]:
        """Where else a project in which it is set up may keep its features."""
        return []

    def is_begun(self, name: str, *, is_empty: bool) -> bool:
        """Whether a folder with none of the `markers` is a feature all the same."""
        return is_empty

    def papers(self, files: Collection[str], settings: str) -> tuple[str, ...]:
        """The documents of a feature that has these files and this text in its `settings`, in order and less `.md`."""
        return self.descriptions[0].removesuffix(".md"), "tasks"

    def is_unfilled(self, file: str, text: str) -> bool:
        """Whether a document with this name and text is still the template that the tool put there."""
        return False


def has_boxes(folder: str, files: list[str]) -> bool:
    """Whether one of these files of a folder is a task list with boxes."""
    lists = (opening(os.path.join(folder, name), 65_536) for name in files if name.lower() == TASKS)
    return any(box in text for text in lists for box in (b"[ ]", b"[x]", b"[X]"))


def folder_of(feature: Phase) -> str:
    """The path of a feature's folder in the project."""
    return feature.folder


def name_of(feature: Phase) -> str:
    """The name of a feature's folder."""
    return folder_of(feature).rpartition("/")[2]
