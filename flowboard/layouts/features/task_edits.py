"""Rewording and removing a task of a tasks.md. No other task is renumbered."""

import re
from collections.abc import Iterator

from flowboard.checklists.marks import Marks
from flowboard.checklists.task_texts import TAGS
from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch, unpaired
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Source, Span
from flowboard.layouts.features.task_numbers import NUMBERED
from flowboard.layouts.features.task_trees import task_tree
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.literal import escaped, spelled_out
from flowboard.markdown.tree import Node, Tree, title_span
from flowboard.patterns import verbose
from flowboard.rules.tasks import Task
from flowboard.words.icons import ICON

_TAGS = verbose(r"(?: [\s*]* (?: \\?\[ [\w ,/-]{1,16} \\?\](?![(\[]) | \(P\) ) :? (?:\*\*(?=\s))? )* \s*  # [P] [US2]")
_REMARK = verbose(
    rf"""\s* (?: [*_]* \( [^()]* \b (?:depends|blocked[ ]by) \b                  # (depends on T009)
    | (?: [,;.—–] | (?<=[ ])- ) \s* [*_]* (?:depends(?:[ ]on)?|blocked[ ]by) [*_:]* [ ]+ T?\d
    | [*_]+ Requirements: | \( (?:Reqs?|Requirements?) :?[ ] | <!-- | (?<=[ ]) {ICON} $ )""",
    re.IGNORECASE,
)
_FIELD = verbose(r"[*_]* \w[\w ]{0,20} [*_]* : | \( | <  # file: a.py")
_UNFINISHED = verbose(r"(?: , | [ ](?:an?|and|are|at|by|for|from|in|into|is|of|or|that|the|to|with) ) $")


def renamed(source: Source, task: Task, title: str, tool: Tool) -> Iterator[ChangeSet]:
    """Its number and tags stay before the new words, and its marks and what it depends on after them."""
    tree = task_tree(source.readable(), source.name, tool)
    node = _node_of(tree, task)
    start, end = _own_words(tree, node, title)
    span = Span(node.line, _column_in_file(tree, node, start), _column_in_file(tree, node, end))
    replaced = node.text[start:end]
    if end == len(node.text.rstrip()):
        for tail, words_end in _rest_of_sentence(tree, node, title):
            replaced += tail.text[:words_end]
            span = span._replace(end=_column_in_file(tree, tail, words_end, from_line=node.line))
    kept = unpaired(replaced)
    is_open = kept and not unpaired(node.text[:start])
    for words in spellings(title, in_cell=node.kind == "row"):
        patch = Patch(source)
        gap = " " if start == end and node.text[start - 1 : start].strip() else ""
        patch.replace(span, gap + (kept + words if is_open else words + kept))
        yield patch.changes()


def spellings(title: str, *, in_cell: bool = False) -> list[str]:
    """The ways to write a task's words, the plainest first. Tags such as `[P]` before them are the tool's own."""
    words = TAGS.sub("", title) or title
    tags = title.removesuffix(words)
    return [tags + escaped(words, in_cell=in_cell), tags + spelled_out(words)]


def removed(source: Source, task: Task, tool: Tool) -> ChangeSet:
    """Its line goes, with the details under it."""
    node = _node_of(task_tree(source.readable(), source.name, tool), task)
    if tool.counts_every_box and any(below.box for below in node.below()):
        raise MoveRefused(f"{task.name} holds other tasks, which would go with it.", "Remove those first.")
    patch = Patch(source)
    patch.cut(node.line, node.last_line)
    return patch.changes()


def is_named_elsewhere(source: Source, task: Task) -> bool:
    """Whether another line names a task by its number, in a way that can be told from a requirement's."""
    if not NUMBERED.fullmatch(f"{task.name}."):
        return False
    name = re.escape(task.name)
    pattern = re.compile(rf"\b{name}\b" if task.name[0].isalpha() else rf'"{name}"|\b[Tt]asks? {name}(?!\.?\d)')
    return any(pattern.search(line) for number, line in enumerate(source.lines(), 1) if number != task.line)


def _node_of(tree: Tree, task: Task) -> Node:
    return next(node for node in tree.nodes if node.line == task.line)


def _own_words(tree: Tree, node: Node, new: str) -> tuple[int, int]:
    """The columns of the words that `new` ones replace, in the line as it reads when it is not wrapped.

    Its tags, and its remarks, are among those words where the new ones have their own.
    """
    _, start, end = title_span(node)
    text = node.text[:end].rstrip()
    marks = (mark for mark in Marks(tree).of(node) if mark.line == node.line and mark.place == "title")
    spans = sorted(span for mark in marks for span in (mark.icon, mark.words) if span)
    for span in spans:
        if start <= span.start and not text[start : span.start].strip(" *[("):
            start = len(text) - len(text[span.end :].lstrip(" *])"))
    if numbered := NUMBERED.match(text, start):
        start = numbered.end()
    tags = _TAGS.match(text, start)
    assert tags
    start = tags.end() - len(tags[0].lstrip()) if TAGS.match(new) else tags.end()
    remark = None if _REMARK.search(new) else _REMARK.search(text, start)
    end = remark.start() if remark else len(text)
    if mark := next((span.start for span in spans if start < span.start < end), None):
        end = len(text[:mark].rstrip(" ([*_—–-:|"))
        end += 2 * (text.startswith("**", end) and unpaired(text[start:end]) == "**")
    return start, max(start, end)


def _rest_of_sentence(tree: Tree, node: Node, new: str) -> Iterator[tuple[Node, int]]:
    """The lines on which a task's sentence goes on, each with the column at which its words end."""
    above = node
    for below in tree.nodes[tree.nodes.index(node) + 1 :]:
        last_line = tree.page.locate(Span(above.line, len(above.text), len(above.text))).line
        if below.kind != "text" or below.line != last_line + 1 or not _goes_on(above.content, below.content):
            return
        remark = None if _REMARK.search(new) else _REMARK.search(below.text, below.start)
        yield below, remark.start() if remark else len(below.text.rstrip())
        if remark:
            return
        above = below


def _goes_on(above: str, below: str) -> bool:
    """People also put a field, a path or a new thought on the next line."""
    if above.endswith((".", "!", "?", ":")) or _FIELD.match(below) or _REMARK.match(f", {below}"):
        return False
    opens_with_a_small_word = below[:1].islower() and re.match(r"[\w'’-]+[,.]?(?: |$)", below)
    return bool(opens_with_a_small_word or _UNFINISHED.search(above))


def _column_in_file(tree: Tree, node: Node, column: int, from_line: int | None = None) -> int:
    """A column counted on through the lines that a task is wrapped over, from its own or an earlier one."""
    line, start, _ = tree.page.locate(Span(node.line, column, column))
    return sum(len(text) + 1 for text in tree.lines[(from_line or node.line) - 1 : line - 1]) + start
