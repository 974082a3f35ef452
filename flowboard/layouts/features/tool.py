"""What tells one tool's feature folders from another's. The statusline loads this, so it imports little."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from flowboard.model import Phase

TASKS = "tasks.md"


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
    inputs: tuple[str, ...] = ("*.md", "*/", "*/*.md", "*/*/*.md", "*/*/*/*.md")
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
    open_boxes: tuple[str, ...] = ()
    # A subtask's number, and not its margin, says which task it is a part of.
    nests_by_number = False
    # A task whose subtasks are done is done, though its box may still be open.
    leaves_parents_open = False

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """Whether a folder that holds these of its files is one of its features."""
        return True

    def other_folders(self, root: str) -> list[str]:
        """Where else a project in which it is set up may keep its features."""
        return []

    def is_begun(self, name: str, *, is_empty: bool) -> bool:
        """Whether a folder with none of the `markers` is a feature all the same."""
        return is_empty

    def papers(self, files: Collection[str], settings: str) -> tuple[str, ...]:
        """The documents of a feature that has these files and this text in its `settings`, in order and less `.md`."""
        return self.descriptions[0].removesuffix(".md"), "tasks"

    def is_unfilled(self, opening: str) -> bool:
        """Whether a document that begins so is still the template that the tool put there."""
        return False


def folder_of(feature: Phase) -> str:
    """The path of a feature's folder in the project."""
    return feature.folder


def name_of(feature: Phase) -> str:
    """The name of a feature's folder."""
    return folder_of(feature).rpartition("/")[2]
