"""A task list's lines as its tool takes them: which are boxes, and which task each is a part of."""

import re

from flowboard.checklists.task_texts import plain
from flowboard.checklists.tasks import number_and_words
from flowboard.files.encoding import Span
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.tree import Box, Node, Tree, read_tree
from flowboard.patterns import verbose

# OpenSpec takes an emoji beyond the first plane for two signs.
BOX_LINE = verbose(
    r"""\s*+ (?: [-*+] | [0-9]{1,9}[.)] ) \s*+
    \[ (?P<sign> \s++ (?=\]) | \s*+ [^\]\s\U00010000-\U0010ffff]? \s*+ (?= \] (?![(\[]) ) ) \]    # but no [A](link)
    (?P<optional> \\?\*(?=\s) )? \s*"""
)


def task_tree(text: str, path: str, tool: Tool) -> Tree:
    """The tree of a task list, in which a box can hold any one sign. `path` is for error messages."""
    tree = read_tree(text, path, BOX_LINE if tool.counts_every_box else None)
    for node in tree.nodes:
        found = BOX_LINE.match(node.text) if node.kind == "item" else None
        if found and (tool.counts_every_box or not (node.box or _is_a_label(found))):
            node.box = Box(found["sign"], Span(node.line, *found.span("sign")), bool(found["optional"]))
            node.start = found.end()
        if node.box and tool.counts_every_box:
            node.box = node.box._replace(optional=False)
    return tree


def _is_a_label(box: re.Match[str]) -> bool:
    """Whether it is the tag `[P]`, or the number of a footnote."""
    return box["sign"] == "P" or (box["sign"].isdecimal() and not number_in(box.string[box.end() :]))


def number_in(markdown: str) -> str | None:
    """The number that a task's words begin with."""
    return number_and_words(plain(markdown[:100]).lstrip("*"))[0]


def nest_by_number(tree: Tree) -> None:
    """Put each task such as 3.1 under the task 3 above it, wherever its margin is."""
    open_tasks: list[tuple[str, Node]] = []
    for node in tree.nodes:
        if not (node.box and node.kind == "item" and (number := number_in(node.content))):
            continue
        while open_tasks and not number.startswith(f"{open_tasks[-1][0]}."):
            open_tasks.pop()
        if open_tasks and open_tasks[-1][1] not in node.above():
            node.parent = open_tasks[-1][1]
        open_tasks.append((number, node))
    for node in (tree.root, *tree.nodes):
        node.children = []
    for node in tree.nodes:
        assert node.parent
        node.parent.children.append(node)
