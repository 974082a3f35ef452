"""The marks of one heading, item or row: its box, a status in its title, a Status line or cell, a line through it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal, NamedTuple

from flowboard.checklists.dialect import DIALECT
from flowboard.checklists.legend import Legend
from flowboard.files.encoding import Span
from flowboard.markdown.tree import Node, Tree, title_span
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words import headings
from flowboard.words.boxes import BOX_AS_VALUE, struck_state
from flowboard.words.fields import PERCENT, field_status, opening_status, share_state
from flowboard.words.icons import ANY_ICON, is_sure
from flowboard.words.languages import NAMES, field_name
from flowboard.words.section_statuses import heading_status
from flowboard.words.states import State, unplanned
from flowboard.words.statuses import Phrase
from flowboard.words.table_headers import column_name

Place = Literal["Status line", "cell", "title", "box", "strike", "section", "comment"]
MOST_PIECES = 30

_STATUS_FIELD = verbose(
    rf"""(?: ^\W{{0,8}} | (?<=[|·•—–.,;(])[ ]?[*_]{{0,2}} | [ ]\*\* )           # at the start, or after another field
    (?:current[ ])? {NAMES["status"]} [*_]{{0,2}} [ ]? [:：] [*_]{{0,2}} [ ]*""",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(r"(?P<code>(?<=\]\()[^()\s]{0,500}|`[^`]{14,300}`|&#\d{2,6};)|<!--.{0,500}?-->")
_PIECE_OF_ITEM = verbose(rf"(?=[(\[（【]) | [—–|·→⟶][ ]* | [ ]--?[ ]+ | (?<=\S)\*\*:?[ ]+ | (?={ANY_ICON})")
_PIECE_OF_HEADING = verbose(
    rf"(?=[(\[（【]) | [—–|·・→⟶:：,;/，][ ]* | [ ]--?[ ]+ | (?={ANY_ICON}) | [ ](?=[*_`]|[A-Z]{{3}}) | (?<=\d)[ ]+"
)
_SUBJECT = verbose(headings.SUBJECTS, re.IGNORECASE)
_SHORT_TITLE = verbose(headings.SHORT_TITLES, re.IGNORECASE)
_IN_TIME = verbose(f"{headings.NOW} | {headings.LATER} | {headings.HORIZONS} | next | future", re.IGNORECASE)
_SENTENCE_GOES_ON = verbose(r"[^()\[\]]{0,200} [)\]] [ ]?,?[ ] [a-z]  # the (done) and open lists")
_LIST_GOES_ON = re.compile(r"[*_]* ?[&+/] ?[^\W\d]|, [a-z]+(?:,| and| or)")  # Done & dusted
_NAME_GOES_ON = re.compile(r"[.'’_]\w|\(\)")  # Next.js, done()
_TELLS_WHEN = re.compile("notes|stage|when|eta|target|time(?:line|frame)|date|due|completed")
_DATED = re.compile(r"\d\.\d|\b20\d\d\b|\bv\d|\[[xX]\]")
_NOT_YET = verbose(r"\( (?:planned|expected|estimated|target) \)  # Shipped in May (planned)", re.IGNORECASE)
_PROGRESS = verbose(rf"\W{{0,4}} {NAMES['progress']} \W{{0,2}} : {PERCENT}", re.IGNORECASE)
_REMARKED_PERCENT = verbose(rf"\( {PERCENT} \)", re.IGNORECASE)
_LAST_BOX = verbose(r"[ ] \[ (?P<sign>[ xX]) \] \s*$")
_STRUCK = verbose(r"[^\w~]{0,6} (?P<open>~~) .{1,2000}? (?P<close>~~)")


class CardMark(NamedTuple):
    """A status as written. A box has its sign in `words`, and a line through a title has its two `~~` in both.

    A `soft` one only places the work in time, as "current" does, and yields to the boxes.
    """

    place: Place
    state: State
    line: int
    text: str
    icon: Span | None = None
    words: Span | None = None
    soft: bool = False


class Marks:
    """Reads the marks in one file."""

    def __init__(self, tree: Tree, signs: Mapping[str, State] | None = None) -> None:
        """`signs` are what icons and boxes mean in this kind of file, unless its legend says otherwise."""
        self.legend = Legend(tree)
        self.defined = set(self.legend.meanings)
        self.legend.meanings = {**(signs or {}), **self.legend.meanings}
        self._known: dict[Node, list[CardMark]] = {}
        self._ticks_in = {node.kind for node in tree.nodes if "✅" in node.text}

    def of(self, node: Node) -> list[CardMark]:
        """Its own marks, the most deliberate first."""
        if node not in self._known:
            is_prose = node.kind in ("root", "text") and not node.has_bold_lead
            is_silent = is_prose or node in self.legend.nodes
            self._known[node] = [] if is_silent else list(self._read(node))
        return self._known[node]

    def state(self, node: Node) -> State:
        """What its marks come to: a mark that says more beats one that was left at To-Do."""
        states = [mark.state for mark in self.of(node) if mark.state != "unknown"]
        return next((state for state in states if state != "todo"), "todo" if states else "unknown")

    def of_section(self, node: Node) -> CardMark | None:
        """The status that a heading or label is as a whole, as "Recently shipped" and "Next" are."""
        if node.kind not in ("heading", "label") or node in self.legend.nodes or len(node.content) > 160:
            return None
        title = words(node.content)
        said = heading_status(title, DIALECT)
        if not said or (said.may_be_a_feature and not any(_DATED.search(below.text) for below in node.below())):
            return None
        return CardMark("section", said.state, node.line, title, soft=said.soft)

    def _read(self, node: Node) -> Iterator[CardMark]:
        if node.kind == "row":
            yield from self._cells(node)
        else:
            if mark := self._status_line(node):
                yield mark
            yield from self._in_title(node, node.start, len(node.text))
        if node.kind == "heading":
            yield from self._figures(node)
        box = self.legend.of_box(node.box.sign) if node.box else None
        if node.box and box:
            yield CardMark("box", box, node.line, f"[{node.box.sign}]", words=node.box.span)
        if (struck := self.strike(node)) and struck.state != box:
            yield struck

    def strike(self, node: Node) -> CardMark | None:
        """The line through its title. It is among its marks only where it says more than its box."""
        struck = _STRUCK.match(node.text, title_span(node).start) if "~~" in node.text else None
        if not struck:
            return None
        state = struck_state(self.legend.of_box(node.box.sign) if node.box else None, DIALECT)
        opening, closing = (Span(node.line, *struck.span(part)) for part in ("open", "close"))
        return CardMark("strike", state, node.line, "struck out", opening, closing)

    def _figures(self, heading: Node) -> Iterator[CardMark]:
        """A share that is done, after the title or in a Progress field, and a box at the title's end."""
        if found := _REMARKED_PERCENT.search(heading.text):
            yield _of_percent("title", heading, found)
        if found := _LAST_BOX.search(heading.text):
            sign = Span(heading.line, *found.span("sign"))
            yield CardMark("box", self.legend.of_box(found["sign"]), heading.line, found[0].strip(), words=sign)
        for child in heading.children[:MOST_PIECES]:
            if not child.box and (found := _PROGRESS.match(child.text, child.start)):
                yield _of_percent("Status line", child, found)

    def _status_line(self, node: Node) -> CardMark | None:
        """The first Status field on a node's own line or just under it, or else a status that stands by itself."""
        if mark := self._inline_status(node):
            return mark
        is_below_a_list = False
        for child in node.children:
            is_of_an_item = is_below_a_list and child.text.startswith(">")  # It remarks on the item above it.
            if not is_of_an_item and (mark := self._child_status(child)):
                return mark
            is_below_a_list = is_of_an_item or (child.kind == "item" and not child.text.startswith(">"))
        return self._lone_word(node) if node.kind in ("heading", "label") and node.children else None

    def _inline_status(self, node: Node) -> CardMark | None:
        """A Status field on the node's own line. After a title, it counts only if it is understood."""
        if not (found := _STATUS_FIELD.search(node.content[:1000])):
            return None
        if not node.content[found.end() :] and node.children:
            return self._value_below(node)
        if found.start() == 0:
            return None
        mark = self._value("Status line", node, node.start + found.end())
        return None if mark.state == "unknown" else mark

    def _child_status(self, child: Node) -> CardMark | None:
        """The status that a line gives to the node above it. A task, a row and a sub-section have their own."""
        if child in self.legend.nodes or child.box or child.kind == "row":
            return None
        if not (found := _STATUS_FIELD.search(child.content[:1000])):
            is_label = child.children and field_name(words(child.content)[:40]) == "status"
            return self._value_below(child) if is_label else None
        if not child.content[found.end() :] and child.children:
            return self._value_below(child)
        is_line_of_fields = child.kind not in ("heading", "item") and not child.children
        if found.start() == 0 or is_line_of_fields:
            return self._value("Status line", child, child.start + found.end())
        return None

    def _value_below(self, label: Node) -> CardMark:
        value = label.children[0]
        return self._value("Status line", value, value.start)

    def _lone_word(self, node: Node) -> CardMark | None:
        """A status that stands by itself just under a heading, unless it is one of several that sort a list."""
        first, *rest = node.children
        if first.kind in ("heading", "row") or first.box or first in self.legend.nodes:
            return None
        if first.kind == "item" and (first.text[: first.start].strip() or any(n.kind == "item" for n in rest[:1])):
            return None
        mark = self._value("Status line", first, first.start)
        said = first.text[mark.words.start : mark.words.end] if mark.words else ""
        if not said or mark.soft or _SUBJECT.fullmatch(said) or any(map(self.of_section, rest)):
            return None
        return mark

    def _cells(self, row: Node) -> Iterator[CardMark]:
        """A row's Status cell, the marks in its title and, with no Status column, any unnamed cell that is a status."""
        names = [column_name(header) for header in row.headers]
        for index, cell in enumerate(row.cells):
            name = names[index] if index < len(names) else ""
            mark = self._value("cell", row, cell.span.start, cell.span.end)
            is_understood = mark.state != "unknown"
            if name == "status":
                yield mark
            elif index == 0 or name in ("name", "phase") or (cell.span == title_span(row) and not is_understood):
                yield from self._in_title(row, cell.span.start, cell.span.end)
            elif is_understood and _may_hold_status(name, names, mark, cell.text):
                yield mark

    def _value(self, place: Place, node: Node, start: int, end: int | None = None) -> CardMark:
        """A field's value, which is meant as a status even where it is not understood."""
        text = node.text[start:end].rstrip()
        if box := BOX_AS_VALUE.match(text):
            sign = Span(node.line, start + box.start("sign"), start + box.end("sign"))
            return CardMark("box", self.legend.of_box(box["sign"]), node.line, f"[{box['sign']}]", words=sign)
        mark = self._mark(place, node, start, text, field_status(text[:300], DIALECT))
        if mark.state == "unknown" or (mark.state == "done" and _NOT_YET.search(text[:300])):
            return CardMark(place, "unknown", node.line, words(text[:200]), words=Span(node.line, start, start))
        return mark._replace(text=words(text[:200]))

    def _mark(self, place: Place, node: Node, start: int, text: str, said: Phrase) -> CardMark:
        icon, name = text[slice(*said.icon)], text[slice(*said.words)]
        defined = None if name else self.legend.of_icon(icon)
        state = defined or unplanned(said.state)

        shown = f"{icon} {name}".strip() if state != "unknown" else words(text[:200])

        def span(left: int, right: int) -> Span | None:
            return Span(node.line, start + left, start + right) if right else None

        soft = bool(_IN_TIME.fullmatch(name))
        return CardMark(place, state, node.line, shown, span(*said.icon), span(*said.words), soft)

    def _in_title(self, node: Node, start: int, end: int) -> Iterator[CardMark]:
        """The statuses in a title, looked for at its start and after each bracket, dash or other separator."""
        text = _NOT_PROSE.sub(lambda found: ("x" if found["code"] else " ") * len(found[0]), node.text[:end])
        pieces = (_PIECE_OF_ITEM if node.kind in ("item", "text") else _PIECE_OF_HEADING).finditer(text, start)
        reached = 0
        for at in (start, *(piece.end() for piece in islice(pieces, MOST_PIECES))):
            if at < reached:
                continue
            rest = text[at : at + 300]
            said = opening_status(rest, DIALECT)
            if said.words[1] and not _is_status(node, text[start:at], rest, said):
                said = opening_status(rest[: said.icon[1]], DIALECT)
            mark = self._mark("title", node, at, rest, said)
            if mark.state != "unknown" and (mark.words or self._is_status_icon(node, text[start:at], rest, said)):
                reached = at + max(said.icon[1], said.words[1])
                yield mark

    def _is_status_icon(self, node: Node, before: str, rest: str, said: Phrase) -> bool:
        """Whether an icon with no words is a status here, and not decoration."""
        icon, after = rest[slice(*said.icon)], rest[said.icon[1] :]
        is_first = not re.search(r"\w", before)
        is_last = not re.match(r"[\s*_]*[^\W\d]", after)
        if node.kind == "item" and not (is_first or is_last or before.rstrip().endswith(("*", "—", "–", "-", "."))):
            return False
        if node.box and said.state == "done":
            return False  # The box is the place for that, and ✅ can end a criterion that is not met.
        if self.legend.of_icon(icon) or is_sure(icon):
            return True
        if said.state == "doing" and not is_first and is_last:
            return True
        return said.state in ("doing", "todo") and node.kind in self._ticks_in and _has_ticked_sibling(node)


def _of_percent(place: Place, node: Node, found: re.Match[str]) -> CardMark:
    state = share_state(int(found["share"]))
    return CardMark(place, state, node.line, found["words"], words=Span(node.line, *found.span("words")))


def _may_hold_status(header: str, headers: list[str], mark: CardMark, text: str) -> bool:
    """Whether a cell outside the Status column is its row's status: "Won't do" is, and so is "Done" among remarks."""
    is_alone = bool(mark.words) and len(words(text)) <= len(mark.text) and not _SUBJECT.fullmatch(mark.text)
    if mark.state == "parked":
        return is_alone
    if "status" in headers:
        return False
    return header in ("", "progress", "done") or (is_alone and bool(_TELLS_WHEN.fullmatch(header)))


def _has_ticked_sibling(node: Node) -> bool:
    siblings = node.parent.children[:MOST_PIECES] if node.parent else []
    return any("✅" in other.text for other in siblings if other.kind == node.kind)


def _is_status(node: Node, before: str, rest: str, said: Phrase) -> bool:
    """Whether words that can be a status are one here, and not part of the title."""
    name = rest[slice(*said.words)]
    after = rest[said.words[1] :]
    if _SUBJECT.fullmatch(name) or _LIST_GOES_ON.match(after) or _NAME_GOES_ON.match(after):
        return False
    arrows = (before.rstrip().endswith("→"), after.lstrip().startswith("→"))
    if all(arrows) or (node.kind == "row" and any(arrows)):
        return False  # Draft → In progress → Done
    if _is_bracketed(before, rest):
        is_mid_sentence = node.kind == "item" and before.strip() and _SENTENCE_GOES_ON.match(after)
        is_of_a_part = node.kind == "text" and re.search(r"\w\W{0,3}\*\*.*\w", before[:300])
        return not (is_mid_sentence or is_of_a_part)
    return bool(said.icon[1]) or _stands_apart(name, before, after)


def _is_bracketed(before: str, rest: str) -> bool:
    return rest.lstrip("*_ ").startswith(("(", "[", "（", "【")) or before.count("(") > before.count(")")


def _stands_apart(name: str, before: str, after: str) -> bool:
    """Whether status words with no bracket or icon stand beside a title, and are not the title or its first words."""
    may_be_the_title = _SHORT_TITLE.fullmatch(name)
    if may_be_the_title and len(re.findall(r"[^\W\d_]{2,}", before)) < 2:
        return False
    runs_on = re.match(r"[*_]* [^\W\d]", after)
    if not before.strip():
        return not runs_on and bool(re.search(r"\w", after))
    is_common_word = may_be_the_title or _IN_TIME.fullmatch(name)
    return not (is_common_word and runs_on)
