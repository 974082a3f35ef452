"""A Markdown file as a tree of headings, labels, items, table rows and text, each with its line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from flowboard.files.encoding import Span
from flowboard.markdown.blocks import Kind, outline
from flowboard.markdown.body import ParseProblem, body_of, unclosed_problems
from flowboard.markdown.inline import Definitions, definition_in
from flowboard.markdown.lines import LONGEST_LINE, Line, Page, leaves_its_list
from flowboard.markdown.normal_forms import plain_spaces_and_colons
from flowboard.markdown.tables import Cell, split_row
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.boxes import BOX
from flowboard.words.headings import STEPS
from flowboard.words.icons import ICON
from flowboard.words.table_headers import title_columns

# Below every real heading: a `<summary>`, a line in bold, and a line that ends in a colon.
_SUMMARY, _BOLD_LINE, _LEAD_IN = 7, 8, 9

_BULLET = r"(?: [-+*•] | \d{1,9}[.)] ) [ \t]+"
_TIGHT_BULLET = r"(?: [-*•](?=\[[ xX]\][ ]) | [-•](?=[^\W\d_]) )"  # -[x] Glaze, -Glaze
_BOX = rf"{BOX} (?P<optional> \\?\*(?=\s) )?"
_ITEM = verbose(rf"(?P<indent>[\s>]*+) (?:{_BULLET}|{_TIGHT_BULLET})? (?:{_BOX})? \s*  # - [x] Glaze")
_HEADING = verbose(rf"\s*+ \#* \s* (?:{_BOX})? \s*  # ## [x] Glaze")
# Markdown takes these for running text, but their author means a list.
_LOOSE_ITEM = verbose(rf"[\s>]*+ (?: (?!\d{{4}}) {_BULLET} \S | \\?\[[ xX]\\?\][ ] | [✅☑✔⬜☐]\ufe0f?[ ] )")
_TIGHT_HEADING = re.compile(r"#{2,6}\w")
_TIGHT_ITEM = verbose(rf"\s*+ {_TIGHT_BULLET} (?P<box>\[)?")
_ALL_BOLD = verbose(
    rf"""[\s>]*+ (?:[^\w\s*]{{1,3}}[ ])? \*\* [^*]{{1,200}} \*\*                # **Phase 2: Glaze**
    (?: [ ]? (?: {ICON} .{{0,30}} | [*_]?\([^()]{{0,60}}\)[*_]? ) )? \s*"""
)
_FIELD = re.compile(r"\W*status\W+\w|.*:\*\*", re.IGNORECASE)
_OPENS_FIELD = re.compile(r"\W*[\w ]{1,20}\W{0,2}:|\W*\*\*")
_STEP_LINE = verbose(
    rf"""(?: (?:{STEPS}|milestone) [ ] | (?-i:M) ) \d{{1,3}} [ ]?[:—–-][ ]      # Phase 2: with no markup
    (?: [^.] | \.(?=\w) ){{1,80}}                                               # and no sentence
    """,
    re.IGNORECASE,
)
_BOLD_LEAD = verbose(
    r"""\s*+ (?:[^\w\s*>]{1,3}[ ])? \*\* [^*]{2,200}
    (?: \.\*\* | \*\* (?:\.|[ ][—–-]) ) [ ]\S                                   # **Export.** Writes a file
    """
)
_SHORT_LEAD_IN = verbose(r"(?![a-z]) \w+ (?:[ -]\w+){0,2} : \s*  # In progress:")
_ORDINAL = verbose(r"[\s>]*+ (?P<number>\d{1,9}) [.)] \s")
_CAPTION = verbose(r"[^<|:>!\[] [^:|]{1,60} (?<![.!?,;。])  # Kiln room")
_SUMMARY_TAG = re.compile(r"<summary\b[^<>]{0,200}>\s*(?P<title>.*?)\s*(?:</summary>|$)", re.IGNORECASE)


class Box(NamedTuple):
    """A task's box. `span` is what stands between its brackets."""

    sign: str
    span: Span
    optional: bool


@dataclass(eq=False)
class Node:
    """`text` is the whole line, and its words begin at `start`. `level` is a heading's level or an item's indent.

    It begins on `line`, and all that belongs to it, code and comments included, ends on `last_line`. The rows of one
    table share their `headers`, and the `title_columns` in which a title is looked for.
    """

    kind: Literal["root", "heading", "label", "item", "row", "text"]
    line: int
    text: str = ""
    start: int = 0
    level: int = 0
    box: Box | None = None
    cells: list[Cell] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    title_columns: tuple[int, ...] = ()
    underlined: bool = False
    last_line: int = 0
    parent: Node | None = field(default=None, repr=False)
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def content(self) -> str:
        """What it says, without its marker and box."""
        return self.text[self.start :].rstrip()

    @property
    def has_bold_lead(self) -> bool:
        """Whether it is a paragraph that opens with a name in bold, and so reads as an item does."""
        return self.kind == "text" and bool(_BOLD_LEAD.match(self.text))

    @property
    def ordinal(self) -> int | None:
        """The number of an item in a numbered list."""
        found = _ORDINAL.match(self.text) if self.kind == "item" else None
        return int(found["number"]) if found else None

    @property
    def is_a_fold(self) -> bool:
        """Whether it is the `<summary>` of a `<details>`."""
        return self.kind == "label" and self.level == _SUMMARY

    def below(self) -> Iterator[Node]:
        """Everything under it, in the file's order."""
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    def above(self) -> Iterator[Node]:
        """What it lies under, nearest first."""
        node = self.parent
        while node:
            yield node
            node = node.parent


class Tree(NamedTuple):
    """A file's nodes in order, its lines with the kind of each, and the faults in its Markdown.

    `title` is the heading at the top, if no other has its level. `code` holds the numbers of the lines that are code,
    and `unclosed` those on which a fence or comment begins that never ends.
    """

    root: Node
    nodes: list[Node]
    lines: list[str]
    kinds: list[Kind]
    page: Page
    problems: list[ParseProblem]
    title: Node | None
    code: set[int]
    definitions: Definitions
    unclosed: list[int]

    def trimmed(self, first: int, last: int) -> int:
        """`last`, moved up past the blank lines and rules that part one section from the next."""
        while last > first and (not self.lines[last - 1].strip() or self.kinds[last - 1] == "rule"):
            last -= 1
        return last


def read_tree(text: str, name: str, items: re.Pattern[str] | None = None) -> Tree:
    """The tree of a file's text. `name` is for error messages. Lines that match `items` are items, even in code."""
    text = body_of(text, name)
    lines = [line[:LONGEST_LINE] for line in plain_spaces_and_colons(text).split("\n")]
    kinds, unclosed, fenced = outline(lines, name)
    _find_loose_items(lines, kinds)
    definitions = _find_definitions(lines, kinds)
    code = fenced | {number for number, kind in enumerate(kinds, 1) if kind == "indented"}
    if items:
        kinds = ["item" if items.match(line) else kind for line, kind in zip(lines, kinds, strict=True)]
    page, builder = Page(lines, kinds), _Builder()
    for line, following in pairwise([*page.lines(), None]):
        assert line
        builder.add(line, is_above_list=bool(following and following.kind == "item"))
    problems = unclosed_problems(unclosed)
    conflicts = (number for number, line in enumerate(lines, 1) if line.startswith("<<<<<<< "))
    problems += [ParseProblem(number, "A merge conflict begins here", "Resolve it.", True) for number in conflicts]
    tops = [node for node in builder.root.children if node.kind == "heading"]
    title = tops[0] if len(tops) == 1 and tops[0].level == 1 else None
    never_closed = [number for number, _ in unclosed]
    tree = Tree(
        builder.root, list(builder.root.below()), lines, kinds, page, problems, title, code, definitions, never_closed
    )
    _find_last_lines(tree)
    for rows in builder.tables:
        columns = title_columns(rows[0].headers, [[cell.text for cell in row.cells] for row in rows]) if rows else ()
        for row in rows:
            row.title_columns = columns
    return tree


def title_span(node: Node) -> Span:
    """Where its title stands: the rest of its line, or in a row the cell that names the work."""
    if node.kind != "row":
        return Span(node.line, node.start, len(node.text))
    cells = [node.cells[index] for index in node.title_columns if index < len(node.cells)]
    named = (
        cell
        for pattern in (r"[^\W\d]{2}", r"^(?!v\d)\W*[^\W\d]", r"\w")
        for cell in cells
        if re.search(pattern, cell.text)
    )
    return next(named, node.cells[0]).span


def _find_definitions(lines: list[str], kinds: list[Kind]) -> Definitions:
    """What the file's references lead to. The lines that say so are hidden, as they are from its reader."""
    found: dict[str, tuple[str, str]] = {}
    for at, line in enumerate(lines):
        if kinds[at] == "text" and (defined := definition_in(line)):
            kinds[at] = "hidden"
            for label, target in defined.items():
                found.setdefault(label, target)
    return found


def _find_loose_items(lines: list[str], kinds: list[Kind]) -> None:
    in_details = False
    for at, line in enumerate(lines):
        if "details" in line and kinds[at] != "hidden":
            in_details = "</details>" not in line and (in_details or "<details" in line)
        if kinds[at] == "indented" and in_details:
            kinds[at] = "text"
        if kinds[at] == "text" and _TIGHT_HEADING.match(line):
            kinds[at] = "heading"
        if kinds[at] == "text" and _LOOSE_ITEM.match(line):
            kinds[at] = "item"
    tight = {at: found for at, line in enumerate(lines) if kinds[at] == "text" and (found := _TIGHT_ITEM.match(line))}
    is_the_habit = len(tight) > max(kinds.count("item"), 1)
    for at, found in tight.items():
        if found["box"] or is_the_habit:
            kinds[at] = "item"


def _find_last_lines(tree: Tree) -> None:
    """A node ends before the one that follows its last descendant."""
    following = dict(zip(tree.nodes, tree.nodes[1:], strict=False))
    last_below: dict[Node, Node] = {}
    for node in reversed(tree.nodes):
        last = last_below[node] = last_below[node.children[-1]] if node.children else node
        end = following[last].line - 1 if last in following else len(tree.lines)
        if node.kind == "row":
            node.last_line = node.line
        elif node.kind in ("item", "text"):
            node.last_line = _end_of_item(node, last.line, end, tree)
        else:
            end = end if last in following else _before_footer(node, end, tree)
            node.last_line = tree.trimmed(node.line + node.underlined, end)


def _end_of_item(item: Node, last: int, end: int, tree: Tree) -> int:
    """Of the lines after `last` and up to `end`, an item has those that are wrapped or indented under it."""
    for number in range(last + 1, end + 1):
        line = tree.lines[number - 1].expandtabs(4)
        if not line.strip():
            continue
        is_wrapped = number == last + 1 and tree.kinds[number - 1] == "text" and not line.startswith("<")
        is_indented = len(line) - len(line.lstrip()) > item.level
        if (item.box and leaves_its_list(item.text, line)) or not (is_wrapped or is_indented):
            break
        last = number
    return last


def _before_footer(section: Node, end: int, tree: Tree) -> int:
    """A rule with only text below it, at the end of the file, begins a footer that belongs to no section."""
    rule = next((number for number in range(end, section.line + 1, -1) if tree.kinds[number - 1] == "rule"), None)
    if rule is None or any(node.line > rule and node.kind != "text" for node in section.below()):
        return end
    return rule


class _Builder:
    def __init__(self) -> None:
        self.root = Node("root", 0)
        self._sections = [self.root]
        self._items: list[Node] = []
        self._headers: list[str] = []
        self.tables: list[list[Node]] = [[]]

    def add(self, line: Line, *, is_above_list: bool) -> None:
        text, number = line.text, line.number
        is_a_remark = line.kind == "text" and line.follows and self._items and not self._items[-1].box
        if self._items and leaves_its_list(self._items[0].text, text) and not is_a_remark:
            self._items = []
        if line.kind == "heading" and (found := _HEADING.match(text)):
            box = _box(found, number)
            self._open(Node("heading", number, text, found.end(), line.level, box, underlined=line.underlined))
        elif line.kind == "item" and (found := _ITEM.match(text)):
            indent = len(found["indent"].expandtabs(4))
            self._item(Node("item", number, text, found.end(), indent, _box(found, number)))
        elif line.kind == "header":
            self._headers = [words(cell.text) for cell in split_row(text, number)]
            self.tables.append([])
        elif line.kind == "row" and (cells := split_row(text, number)):
            row = Node("row", number, text, cells[0].span.start, cells=cells, headers=self._headers)
            self._attach(row)
            self.tables[-1].append(row)
        elif line.kind == "rule":
            self._close(_BOLD_LINE)
        elif line.kind == "text" and text.strip(" \t>"):
            self._text(line, is_above_list)

    def _text(self, line: Line, is_above_list: bool) -> None:
        text, number = line.text, line.number
        start = len(text) - len(text.lstrip(" \t>"))
        if "<" in text and (summary := _SUMMARY_TAG.search(text)):
            self._open(Node("label", number, text[: summary.end("title")], summary.start("title"), _SUMMARY))
        elif text.lstrip().lower().startswith("</details"):
            self._close(_SUMMARY)
        elif self._items and (start > self._items[0].level or (line.follows and not _is_label(text, is_above_list))):
            self._attach(Node("text", number, text, start), self._items[-1])
        elif text.rstrip("*_ ").endswith((":", "：")):
            self._open(Node("label", number, text, start, _LEAD_IN))
        elif _STEP_LINE.fullmatch(text) or (_ALL_BOLD.fullmatch(text) and not _FIELD.match(text)):
            self._open(Node("label", number, text, start, _BOLD_LINE))
        elif is_above_list and not line.follows and _CAPTION.fullmatch(text.strip()):
            self._open(Node("label", number, text, start, _LEAD_IN))
        elif line.follows and (paragraph := self._led_paragraph()) and not _OPENS_FIELD.match(text):
            self._attach(Node("text", number, text, start), paragraph)
        else:
            self._close(_LEAD_IN)
            self._attach(Node("text", number, text, start))

    def _led_paragraph(self) -> Node | None:
        last = self._sections[-1].children[-1:]
        return last[0] if last and last[0].has_bold_lead else None

    def _item(self, node: Node) -> None:
        if self._items and leaves_its_list(node.text, self._items[0].text):
            self._items = []  # The list above was in a quotation, and this is not.
        while self._items and self._items[-1].level + 2 > node.level:
            self._items.pop()
        self._attach(node, self._items[-1] if self._items else None)
        self._items.append(node)

    def _open(self, node: Node) -> None:
        self._close(node.level)
        self._attach(node)
        self._sections.append(node)

    def _close(self, level: int) -> None:
        self._items = []
        while len(self._sections) > 1 and self._sections[-1].level >= level:
            self._sections.pop()

    def _attach(self, node: Node, parent: Node | None = None) -> None:
        node.parent = parent or self._sections[-1]
        node.parent.children.append(node)


def _is_label(text: str, is_above_list: bool) -> bool:
    """Whether a line that comes straight after an item begins a list of its own, as "Done:" does."""
    return bool(_ALL_BOLD.fullmatch(text) or (is_above_list and _SHORT_LEAD_IN.fullmatch(text)))


def _box(found: re.Match[str], line: int) -> Box | None:
    if found["sign"] is None:
        return None
    return Box(found["sign"], Span(line, *found.span("sign")), bool(found["optional"]))
