"""Ticking a task that is a heading with no box, in the way that its file marks the others."""

import re
from collections.abc import Iterator

from flowboard.checklists.marks import CardMark, Marks
from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch
from flowboard.errors import StickiesError
from flowboard.files.encoding import Source, Span
from flowboard.layouts.features.task_trees import task_tree
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.tree import Node, Tree, title_span
from flowboard.rules.tasks import Task

_OPENING = re.compile(r"(?: [—–|·-]+)? ?[*_]{0,2}[(\[]?[*_]{0,2}$")
_PARTNERS = str.maketrans("([", ")]")


def ticked(source: Source, task: Task, done: bool, tool: Tool) -> Iterator[ChangeSet]:
    """The ways to mark a heading as done, or as open again: like the nearest such heading, and then with an icon."""
    tree = task_tree(source.readable(), source.name, tool)
    node, marks = next(node for node in tree.nodes if node.line == task.line), Marks(tree)
    if node.kind != "heading":
        fix = f"Change its mark at {source.name}:{task.line} by hand."
        raise StickiesError(f"“{task.title}” has no box to set.", fix)
    own = [mark for mark in marks.of(node) if mark.state != "unknown"]
    for model in (*_nearest(node, tree, marks, done), None):
        patch = Patch(source)
        said = [_rewritten(patch, mark, tree, done, model) for mark in own]
        # With no mark, a heading would give way to the boxes under it.
        needs_one = done or any(below.box for below in node.below()) or (model and model[1].place == "title")
        if needs_one and not any(said):
            _add(patch, node, tree, done, model)
        yield patch.changes()


def _nearest(node: Node, tree: Tree, marks: Marks, done: bool) -> list[tuple[Node, CardMark]]:
    """The nearest heading of its level that is marked as it is to be, with that mark, if there is one."""
    others = (it for it in tree.nodes if it.kind == "heading" and it.level == node.level and it is not node)
    alike = [(it, mark) for it in others for mark in marks.of(it) if mark.state == ("done" if done else "todo")]
    return sorted(alike, key=lambda pair: abs(pair[0].line - node.line))[:1]


def _rewritten(patch: Patch, mark: CardMark, tree: Tree, done: bool, model: tuple[Node, CardMark] | None) -> bool:
    """Set a box or a Status line, and take any other mark away. It says whether the mark is still there."""
    if mark.place == "box":
        patch.replace(_span(mark), "x" if done else " ")
    elif mark.place == "Status line":
        usual = "Done" if done else "Todo"
        patch.replace(_span(mark), _text(_span(model[1]), tree) if model and model[1].place == mark.place else usual)
    elif mark.place == "strike":
        for span in filter(None, (mark.icon, mark.words)):
            patch.replace(span, "")
    else:
        patch.replace(_with_its_signs(mark, tree), "")
    return mark.place in ("box", "Status line")


def _add(patch: Patch, node: Node, tree: Tree, done: bool, model: tuple[Node, CardMark] | None) -> None:
    end = len(node.text[: title_span(node).end].rstrip())
    if not model:
        patch.put(node.line, end, " ✅" if done else " ⬜")
        return
    other, mark = model
    span = _with_its_signs(mark, tree)
    if mark.place == "strike":
        patch.put(node.line, node.start, "~~")
        patch.put(node.line, end, "~~")
    elif mark.line != other.line:
        gap = [""] * (not tree.lines[mark.line - 2].strip())
        patch.insert(node.line + node.underlined, [*gap, _text(span._replace(start=0), tree)])
    elif span.start < other.start:  # It stands before the title, with the space after the heading's signs.
        patch.put(node.line, node.start, _text(span, tree).lstrip() + " ")
    else:
        patch.put(node.line, end, _text(span, tree))


def _span(mark: CardMark) -> Span:
    spans = sorted(filter(None, (mark.icon, mark.words)))
    return spans[0]._replace(end=spans[-1].end)


def _with_its_signs(mark: CardMark, tree: Tree) -> Span:
    """A mark with the space or dash before it, and with the brackets or stars that hold nothing else."""
    span, line = _span(mark), tree.lines[mark.line - 1]
    opening = _OPENING.search(line, 0, span.start)
    assert opening  # It matches at the very end.
    closing = opening[0].lstrip(" —–|·-")[::-1].translate(_PARTNERS)
    return Span(mark.line, opening.start(), span.end + len(closing)) if line.startswith(closing, span.end) else span


def _text(span: Span, tree: Tree) -> str:
    return tree.lines[span.line - 1][span.start : span.end]
