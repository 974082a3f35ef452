"""Which documents a tool writes for a feature, how far they have come, and which of them hold its tasks."""

from typing import NamedTuple

from flowboard.layouts.features.folders import FeatureFolder
from flowboard.layouts.features.texts import Texts
from flowboard.layouts.features.tool import TASKS, Tool
from flowboard.model import Paper

_OPENING_BYTES = 16_384  # A whole template is shorter.


class Makeup(NamedTuple):
    """A feature's papers, and its `task_lists` by their paths among the inputs. `awaited` is what those are called."""

    papers: tuple[Paper, ...]
    task_lists: list[str]
    awaited: str = TASKS


def fixed_makeup(folder: FeatureFolder, tool: Tool, texts: Texts) -> Makeup:
    """The makeup of a feature whose tool has one file for each paper."""

    def opening(file: str) -> str:
        return texts.opening(folder.files[file], _OPENING_BYTES) or "" if file in folder.files else ""

    def is_written(file: str) -> bool:
        return file in folder.files and not tool.is_unfilled(file, opening(file))

    papers = tuple(Paper(name, is_written(f"{name}.md")) for name in tool.papers(folder.files, opening(tool.settings)))
    if TASKS not in folder.files:
        return Makeup(papers, [])
    # A template's sample tasks are none, unless somebody works through them.
    has_tasks = is_written(TASKS) or "[x]" in (texts.opening(folder.files[TASKS]) or "").lower()
    return Makeup(papers, [folder.files[TASKS]] if has_tasks else [])
