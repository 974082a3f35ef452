"""The owner's last word: comments such as `<!-- stickies: ignore -->`, which GitHub does not show."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from flowboard.checklists.marks import CardMark
from flowboard.files.encoding import Span
from flowboard.markdown.body import ParseProblem
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose
from flowboard.text import shortened
from flowboard.words.states import State

CUTS = ("headings", "items", "rows")
_COLUMNS: dict[str, State] = {"todo": "todo", "to-do": "todo", "doing": "doing", "done": "done", "parked": "parked"}
_ALL = "`ignore`, `cards=headings|items|rows`, `column=todo|doing|done|parked` or `title=HEADER`"

_COMMENT = verbose(
    r"""`[^`\n]{1,300}`
    | <!-- \s*+ stickies (?: \s*+ : (?! board | generated | [a-z-]*(?:start|end)\b ) | (?=\s+(?:ignore|\w+=)) )
      (?P<says> (?:(?!<!--).){0,500}? ) -->""",
    re.IGNORECASE | re.DOTALL,
)
_SETTING = verbose(
    r"""(?P<header>title) \s*=\s* (?P<name> .+? ) (?= [\s,;]+ (?:cards|column) \s*= | [\s,;]+ ignore \s*$ | \s*$ )
    | (?P<key>[^\s,;=]+) (?: \s*=\s* (?P<value>[^\s,;]*) )?""",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Settings:
    """What the comments under one heading, or on one item, ask for. `line` is that of the first."""

    line: int = 0
    ignore: bool = False
    cards: str | None = None
    column: CardMark | None = None
    title: str | None = None


_NONE = Settings()


def comment(setting: str) -> str:
    """A comment as it is written."""
    return f"<!-- stickies: {setting} -->"


class Comments:
    """The comments of one file. Each holds for the item or row on whose line it is, or else for its section."""

    def __init__(self, tree: Tree, usual_cut: str | None = None) -> None:
        """`usual_cut` is what `cards=` says in this kind of file, where no comment does."""
        self._usual_cut = usual_cut
        self.problems: list[ParseProblem] = []
        self._tree = tree
        self._settings: dict[Node, Settings] = {}
        self._starts = [node.line for node in tree.nodes]
        for line, column, says in _comments_in(tree):
            self._read(self._owner(line), line, column, says)
        for node in filter(self.names_work, self._settings):
            if node.parent and (ignored := self.ignored_by(node.parent)):
                message = f"This comment has no effect, since the one on line {self.of(ignored).line} says to ignore it"
                self.problem(node, message, "Move that one to the parts that it is meant for.")

    def of(self, node: Node) -> Settings:
        """What was asked for this very node."""
        return self._settings.get(node, _NONE)

    def ignored_by(self, node: Node) -> Node | None:
        """The node that is to be ignored, if this one is it or lies under it."""
        return (
            next((above for above in (node, *node.above()) if self.of(above).ignore), None) if self._settings else None
        )

    def cut_for(self, node: Node) -> str | None:
        """Which lines are to be the cards at a node, by the nearest comment that says."""
        return next(filter(None, (self.of(above).cards for above in (node, *node.above()))), self._usual_cut)

    def names_work(self, node: Node) -> bool:
        """Whether a comment on this very node says that it is work, or holds some."""
        return bool(self.of(node).cards or self.of(node).column)

    @contextmanager
    def supposing(self, cuts: dict[Node, str | None]) -> Iterator[None]:
        """Act for a while as if the comments of these nodes had this for `cards=`."""
        real = self._settings
        self._settings = real | {node: replace(self.of(node), cards=cut) for node, cut in cuts.items()}
        try:
            yield
        finally:
            self._settings = real

    def problem(self, node: Node, message: str, fix: str) -> None:
        """Report that a node's comment cannot be followed."""
        self.problems.append(ParseProblem(self.of(node).line, message, fix))

    def settings(self) -> dict[Node, Settings]:
        """Every node that has a comment."""
        return self._settings

    def _owner(self, line: int) -> Node:
        at = bisect_right(self._starts, line)
        node = self._tree.nodes[at - 1] if at else self._tree.root
        if node.kind in ("item", "row", "label") and node.line <= line <= _end_of_own_line(node):
            return node
        return next(above for above in (node, *node.above()) if above.kind in ("heading", "root"))

    def _read(self, owner: Node, line: int, column: int, says: str) -> None:
        settings = self._settings.setdefault(owner, Settings(line))
        found = list(_SETTING.finditer(says))
        for setting in found:
            key, value = (setting["key"] or "").lower(), (setting["value"] or "").strip("\"'").lower()
            if setting["header"]:
                settings.title = setting["name"].strip("\"'` ")
            elif key == "ignore" and setting["value"] is None:
                settings.ignore = True
            elif key == "cards" and value in CUTS:
                settings.cards = value
            elif key == "column" and value in _COLUMNS:
                span = _span_in(says, *setting.span("value"), line, column)
                settings.column = CardMark("comment", _COLUMNS[value], span.line, f"column={value}", words=span)
            else:
                self._unknown(line, setting[0])
        if not found:
            self._unknown(line, "")

    def _unknown(self, line: int, written: str) -> None:
        if not self.problems or self.problems[-1].line != line:
            message = f"The comment “stickies: {shortened(' '.join(written.split()), 60)}” is not understood"
            self.problems.append(ParseProblem(line, message, f"Write {_ALL}."))


def _end_of_own_line(node: Node) -> int:
    """A comment just under a lead-in, or indented under an item, is that one's."""
    if node.kind == "label":
        return node.line + 1
    return node.children[0].line - 1 if node.children else node.last_line


def _comments_in(tree: Tree) -> Iterator[tuple[int, int, str]]:
    """Each comment outside code: the line and column at which its words begin, and those words."""
    text = "\n".join("" if number in tree.code else line for number, line in enumerate(tree.lines, 1))
    line, counted = 1, 0
    for found in _COMMENT.finditer(text) if "<!--" in text else ():
        if found["says"] is not None:
            start = found.start("says")
            line, counted = line + text.count("\n", counted, start), start
            yield line, start - text.rfind("\n", 0, start) - 1, found["says"]


def _span_in(says: str, start: int, end: int, line: int, column: int) -> Span:
    """Where a part of a comment's words stands in the file, given where they begin."""
    before = says[:start]
    shift = -before.rindex("\n") - 1 if "\n" in before else column
    return Span(line + before.count("\n"), start + shift, end + shift)
