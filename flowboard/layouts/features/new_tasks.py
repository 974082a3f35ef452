"""Adding a task to a tasks.md: after the last one, written and numbered like it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch, unpaired
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Source
from flowboard.layouts.features.task_edits import spellings
from flowboard.layouts.features.task_lists import ListedTask
from flowboard.layouts.features.task_numbers import NUMBERED, next_number
from flowboard.layouts.features.task_trees import task_tree
from flowboard.layouts.features.tool import Tool
from flowboard.markdown.tree import Node, Tree


def added(source: Source, tasks: list[ListedTask], title: str, tool: Tool) -> Iterator[ChangeSet]:
    """The ways to add a task to the file that has these `tasks`."""
    tree = task_tree(source.readable(), source.name, tool)
    lines = {entry.task.line for entry in tasks if entry.task.state != "parked"}
    lines |= {box.span.line for entry in tasks if entry.task.state != "parked" for box in entry.holders}
    nodes = [node for node in tree.nodes if node.line in lines]
    for words in spellings(title):
        patch = Patch(source)
        if nodes:
            patch.insert(*_after_the_last(tree, nodes, words, source))
        else:
            patch.insert(len(source.lines()), ["", *f"{tool.first_task} {words}".split("\n")])
        yield patch.changes()


def _after_the_last(tree: Tree, nodes: list[Node], words: str, source: Source) -> tuple[int, list[str]]:
    tops = list(dict.fromkeys(map(_outermost, nodes)))
    numbered = [node for node in tops if _number(node)]
    if len(numbered) * 2 < len(tops):
        numbered = []
    last = (numbered or tops)[-1]
    if last.kind not in ("item", "heading"):
        raise MoveRefused(f"The tasks of {source.name} are not a list.", f"Add it by hand, below line {last.line}.")
    # Kiro's 3.1 belongs to task 3 even where it is not indented, and a new task stands beside 3.
    wholes = (node for node in reversed(numbered) if _is_whole_of(node, last))
    model = next(wholes, last)
    line = _open_marker(model) + _with_number(model, tree, words, source.text)
    above = tree.lines[model.line - 2] if model.line > 1 else ""
    siblings = model.parent.children if model.parent else []
    is_loose = not above.strip() and (model is not siblings[0] or _is_spaced(tops, tree))
    if model.kind == "heading":
        is_ticked_below = not model.box and any(node.box for node in model.below())
        return last.last_line, ["", line, "", *[f"- [ ] {words}", ""] * is_ticked_below]
    return last.last_line, ["", line] if is_loose else [line]


def _outermost(node: Node) -> Node:
    """The task itself, or the box or numbered heading that it is a part of."""
    holders = (above for above in node.above() if above.box or (above.kind == "heading" and _is_a_task(above)))
    if node.kind != "heading" and (found := NUMBERED.match(node.content)) and found["series"][:1].isalpha():
        holders = (above for above in holders if _number(above) and above.kind == "item")
    return [node, *holders][-1]


def _is_a_task(heading: Node) -> bool:
    found = _number(heading)
    return bool(found and (found["series"] == "T" or "Task" in found["open"]))


def _number(node: Node) -> re.Match[str] | None:
    return NUMBERED.match(re.sub(r"^(?:[^\w\s*\[]{1,3} )+", "", node.content).replace("~~", ""))


def _is_whole_of(node: Node, part: Node) -> bool:
    whole, own = _number(node), _number(part)
    return bool(whole and own and not whole["series"] and own["series"].startswith(f"{whole['count']}."))


def _is_spaced(tops: list[Node], tree: Tree) -> bool:
    """For the only task of its group: whether a blank line parts the tasks of another."""
    pairs = [(one, other) for one, other in pairwise(tops) if one.parent is other.parent]
    return bool(pairs) and not tree.lines[pairs[-1][1].line - 2].strip()


def _open_marker(model: Node) -> str:
    """What a task's line begins with, its box open and not optional."""
    marker = re.sub(r"\[[^\[\]\\]*(\\?)\](?:\\?\*)?", r"[ \1]", model.text[: model.start])
    marker = re.sub(r"\d+(?=[.)])", lambda number: str(int(number[0]) + 1), marker, count=1)
    return marker.rstrip() + " "


def _with_number(model: Node, tree: Tree, words: str, text: str) -> str:
    last = _number(model)
    if not last:
        return words
    others = [found for node in tree.nodes if (node.box or node.kind == model.kind) and (found := _number(node))]
    close = last["close"]
    if model.kind == "heading" and not close and re.match(r"[^:]{0,30}:", last.string[last.end() :]):
        close = ":"  # It stands after the tags: `T003 [P]: Title`.
    start = last["open"] + next_number(last, others, text) + close
    return f"{start} {words}{unpaired(start)}"
