"""What tells one tool's feature folders from another's. The statusline loads this, so it imports little."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    inputs: tuple[str, ...] = ("*/*.md",)
    # Its folders begin with a number, which is the feature's id.
    is_numbered = False
    # What its first task's words come after.
    first_task: str

    def is_feature(self, folder: str, files: list[str]) -> bool:
        """Whether a folder that holds these of its files is one of its features."""
        return True


def folder_of(feature: Phase) -> str:
    """The path of a feature's folder in the project."""
    return feature.file.rpartition("/")[0]


def name_of(feature: Phase) -> str:
    """The name of a feature's folder."""
    return folder_of(feature).rpartition("/")[2]
