"""Reading a feature's files one by one, so that a bad one is a problem and does not take the board with it."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from flowboard.checklists.needs import NeedsField, needs_field
from flowboard.checklists.titles import title_of
from flowboard.errors import StickiesError
from flowboard.files.contents import encoding_problems, file_source, revision_of
from flowboard.files.encoding import decode
from flowboard.files.limits import HEAD_BYTES
from flowboard.files.listing import Files, path_of
from flowboard.layouts.features.folders import FeatureFolder
from flowboard.layouts.features.task_lists import TaskList, read_task_list
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.tree import Tree, read_tree
from flowboard.model import Problem
from flowboard.text import words

# A description's title, goal and dependencies stand at its top.
HEAD_LINES = 40

_TITLE = re.compile(r"(?:feature specification|feature|change proposal|change|proposal): *+(?P<title>.+)", re.I)


class Description(NamedTuple):
    """What the top of a feature's spec or proposal says."""

    title: str = ""
    goal: str = ""
    needs: NeedsField | None = None
    path: str = ""
    # What stands in the place of a title, such as `[FEATURE NAME]`.
    placeholder: str = ""


class Texts:
    """One tool's files, with the `problems` of those read so far and the `revisions` of the task lists among them."""

    def __init__(self, files: Files, tool: Tool) -> None:
        self.files, self._tool = files, tool
        self.problems: list[Problem] = []
        self.revisions: list[str] = []

    def path(self, name: str) -> str:
        """A file's path in the project."""
        return path_of(self.files, name)

    def opening(self, name: str, size: int = HEAD_BYTES) -> str | None:
        """The start of a file, or None where it cannot be read."""
        try:
            return decode(self.files.read(name, size), is_whole=False).readable()
        except (OSError, StickiesError):
            return None

    def task_list(self, name: str, feature: str) -> TaskList | None:
        """A list of tasks, or None where the file cannot be read or a fault in it hides every task."""
        try:
            source = file_source(self.files, name)
            self.revisions += [name, revision_of(source.data)]
            found = read_task_list(source.readable(), source.name, self._tool)
        except StickiesError as error:
            self._report(name, error, feature)
            return None
        faults = [*encoding_problems(source), *(problem.in_file(source.name) for problem in found.problems)]
        self.problems += [replace(fault, phase=feature) for fault in faults]
        return None if faults and not found.tasks else found

    def description(self, folder: FeatureFolder) -> Description:
        """What the best of a feature's descriptions says."""
        name = next((folder.files[name] for name in self._tool.descriptions if name in folder.files), None)
        if name is None:
            return Description()
        try:
            source = file_source(self.files, name)
            found = _described("\n".join(source.readable().split("\n", HEAD_LINES)[:HEAD_LINES]), source.name)
        except StickiesError as error:
            self._report(name, error, None)
            return Description(path=self.path(name))
        self.problems += [fault for fault in encoding_problems(source) if fault.line <= HEAD_LINES]
        return found

    def _report(self, name: str, error: StickiesError, feature: str | None) -> None:
        file, message = self.path(name), error.cause.rstrip(".")
        self.problems.append(
            Problem(file=file, line=1, message=message, fix=error.fix, severity="error", phase=feature)
        )


@lru_cache(maxsize=2048)  # As with task lists, nearly all are the same at the next reading.
def _described(head: str, path: str) -> Description:
    tree = read_tree(head, path)
    named = _TITLE.fullmatch(title_of(tree.title, [])) if tree.title else None
    title = named["title"] if named else ""
    found = Description(title, _goal(tree), needs_field(tree.title or tree.root), path)
    return found._replace(title="", placeholder=title) if title.startswith("[") else found


def _goal(tree: Tree) -> str:
    """The first text under a heading "Why" or "Introduction"."""
    for node in tree.nodes:
        if node.kind == "heading" and node.content.lower() in ("why", "introduction"):
            for child in node.children:
                if child.kind == "text":
                    return words(child.content)[:400]
    return ""
