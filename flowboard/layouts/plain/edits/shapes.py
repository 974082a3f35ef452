"""The lines of a new card or task, in the shape of a neighbour: its marker, number, emphasis, marks and cells."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flowboard.layouts.plain.edits.habits import Form, Habits
from flowboard.layouts.plain.edits.numbering import number_after
from flowboard.layouts.plain.edits.tables import blank_in, row_like, rows_beside
from flowboard.layouts.plain.edits.title_places import TitlePlace
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.languages import field_name

MARKER = verbose(r"(?P<indent>[\s>]*+) (?: (?: (?P<number>\d{1,9}) [.)] | [-+•] | \*(?!\*) ) [ \t]* )?")
_OWN_NUMBER = verbose(
    r"""(?<!\w) (?![QH]\d) (?P<stem> (?:Task[ ])? \[? [A-Z]{0,4} -? (?:\d+\.)* ) \d+    # T014, 2.3, 7
    (?P<after> [a-z]? [\].):*]* (?:[ ]+[—–-])? [ ]+ )"""
)
_NUMBER_CELL = verbose(r"[*`]* \#? [A-Za-z]{0,6} -? \d+ (?:\.\d+)* \.? [*`]*")
_NOT_A_SEPARATOR = verbose(r"\([^()]*\) | \]\([^()]*\) | [^\s*:：.、—–·|/)-]")
_BEFORE_REMARK = verbose(r"(?: [ ][—–-][ ] | [:：.][ ] | [ ] ) (?=\S)")
_TELLS_MORE = ("description", "notes", "goal", "details", "summary", "scope")


class Content(NamedTuple):
    """What a card says, as Markdown: its number's `name`, its title, a `remark` of one line, and the lines under it.

    `cells` are those that it had as a row, by their headers.
    """

    title: str
    name: str = ""
    remark: str = ""
    body: Sequence[str] = ()
    cells: Mapping[str, str] = {}


class Shape:
    """Writes lines like the `model`'s. `others` are the titles of its kind, whose numbers are taken."""

    def __init__(self, model: TitlePlace, others: Sequence[TitlePlace], habits: Habits, lines: list[str]) -> None:
        self._model, self._node = model, model.node
        self._others, self._habits, self._lines = others, habits, lines

    @property
    def is_bold(self) -> bool:
        """Whether most titles beside the model's are."""
        beside = (other for other in self._others if other.node.parent is self._node.parent and other.signs)
        bold = list(map(_is_in_bold, beside))
        return self._node.kind == "text" or sum(bold) * 2 > len(bold)

    def lines(self, content: Content, place: Place, ordinal: int | None = None, extra: Form | None = None) -> list[str]:
        """`ordinal` is an item's number in its list. It gets the marks that are usual there, and an `extra` one."""
        node, habits = self._node, self._habits
        marks: dict[str, str] = {"lead": "", "tail": "", "line": ""}
        forms: tuple[Form, ...] = ("lead", "tail", "line")
        for form in forms:
            if form == extra or (place != "parked" and habits.is_usual(form, place)):
                marks[form] = habits.written(form, place)
        title = marks["lead"] + self._title(content) + marks["tail"]
        status = list(filter(None, [marks["line"]]))
        if node.kind == "row":
            return [self._row(content, title, place)]
        if node.kind == "item":
            marker = marker_like(node, ordinal, habits.author.sign(place) if node.box else None)
            indent = " " * indent_under(marker)
            return [marker + self._with_remark(title, content.remark), *status, *_indented(content.body, indent)]
        if node.kind == "text":
            return [self._with_remark(title, content.remark or habits.author.words(place)), *_parted([content.body])]
        return self._section(
            title, [status, [self._goal_label() + content.remark] * bool(content.remark), content.body], place
        )

    def _section(self, title: str, parts: list[Sequence[str]], place: Place) -> list[str]:
        node = self._node
        first = [title, self._lines[node.line].strip()[0] * len(title)] if node.underlined else [title]
        if node.kind == "heading" and not node.underlined:
            box = f"[{self._habits.author.sign(place)}] " if node.box else ""
            first = [f"{'#' * node.level} {box}{title}"]
        body = _parted(parts)
        is_tight = bool(node.children) and node.children[0].line == node.line + node.underlined + 1
        return [*first, *body[is_tight:]]

    def _title(self, content: Content) -> str:
        """The number and the title, with the model's emphasis and what it has between the two."""
        model, text = self._model, self._node.text
        name, between = content.name, ""
        if model.name and self._node.kind == "row" and text[model.name[0]].isdecimal():
            name = name.rpartition(" ")[2]
        if name and (model.name or self._node.kind != "row"):
            between = self._between()
        elif not content.name:
            name, between = self._own_number()
        else:
            name = ""
        start = model.name[0] if model.name else model.start - len(name + between)
        opens = "**" * (text.count("**", 0, max(start, 0)) % 2) if name else "**" * self.is_bold
        said = opens + name + between + content.title
        return said + "**" * ((opens + between).count("**") % 2)

    def _between(self) -> str:
        for other in (self._model, *reversed(self._others[-20:])):
            if other.name and other.signs:
                return (
                    re.sub(r"\s+", " ", _NOT_A_SEPARATOR.sub("", other.node.text[other.name[1] : other.start])) or " "
                )
        return " — "

    def _own_number(self) -> tuple[str, str]:
        """The next of the numbers that stand before the titles, as in `7.` and `T014`, and what follows it."""
        own = _number_before(self._model)
        if not own or self._model.name:
            return "", ""
        numbers = (own, *map(_number_before, self._others))
        taken = {found[0].removesuffix(found["after"]) for found in numbers if found and found["stem"] == own["stem"]}
        highest = max(taken, key=lambda number: (len(number), number))
        return number_after(highest, taken), own["after"].lstrip("abcdefghijklmnopqrstuvwxyz")

    def _with_remark(self, title: str, remark: str) -> str:
        if not remark:
            return title
        for other in (self._model, *reversed(self._others[-20:])) if self.is_bold and title.endswith("**") else ():
            inside = other.node.text[other.end : other.outer_end]
            if (gap := _BEFORE_REMARK.match(other.node.text, other.outer_end)) and (
                gap[0].strip() or inside[:1] in ".:"
            ):
                return f"{title[:-2]}{inside[:1].strip('*]')}**{gap[0]}{remark}"
        return f"{title} — {remark}"

    def _goal_label(self) -> str:
        for child in self._node.children[:3]:
            label = re.match(r"[*_]*([^*_:]{1,20})[*_]*:[*_]* ", child.text)
            if label and field_name(label[1]) in ("goal", "description"):
                return label[0]
        return ""

    def _row(self, content: Content, title: str, place: Place) -> str:
        model = self._node
        own = next(at for at, cell in enumerate(model.cells) if cell.span == title_span(model))
        cells = [self._cell(at, header, content, place) for at, header in enumerate(model.headers)]
        left = [f"{header}: {text}" for header, text in content.cells.items() if header not in model.headers]
        remark = "; ".join(filter(None, [content.remark, *left]))
        more = (at for at, header in enumerate(model.headers) if field_name(header) in _TELLS_MORE and at != own)
        if remark and (at := next(more, None)) is not None:
            cells[at], remark = "; ".join(filter(None, [cells[at].strip("-—–"), remark])), ""
        if content.name and self._model.name and not self._model.signs:
            title = self._apart_from_its_name(cells, own, content)
        cells[own : own + 1] = [f"{title} — {remark}" if remark else title]
        return row_like(model, cells, self._lines)

    def _apart_from_its_name(self, cells: list[str], own: int, content: Content) -> str:
        """Where a cell has only the number, the title goes in the next that may hold one. Returns the first cell."""
        assert self._model.name
        if (
            at := next((at for at in self._node.title_columns if at > own and not cells[at].strip("-—–")), None)
        ) is not None:
            cells[at] = content.title
        number = re.sub(r"^\D+(?=\d)", "", content.name)
        return re.sub(r"\d[\w.]*", lambda _: number, words(self._node.cells[own].text), count=1)

    def _cell(self, at: int, header: str, content: Content, place: Place) -> str:
        model = self._node
        if status := self._habits.cell(at, place):
            return status
        if header in content.cells:
            return content.cells[header]
        texts = [row.cells[at].text for row in rows_beside(model) if at < len(row.cells)]
        own = model.cells[at].text if at < len(model.cells) else ""
        number = re.search(r"[\dA-Z][\w.]*$", content.name)
        is_of_numbers = at < 2 and not self._model.name and re.fullmatch(r"\W*(\w+ )?v?[\dA-Z][\w.]*\W*", words(own))
        if number and is_of_numbers and re.search(r"\d|^[A-Z]{1,4}$", words(own)):
            bold = "**" * own.startswith("**")
            return bold + (number[0] if words(own)[0].isdecimal() else content.name) + bold
        if at == 0 and not content.name and all(map(_NUMBER_CELL.fullmatch, texts)) and len(set(texts)) == len(texts):
            taken = {other.node.cells[0].text for other in self._others} | set(texts)
            return (
                number_after(own.rstrip("*`."), {text.rstrip("*`.") for text in taken}) + own[len(own.rstrip("*`.")) :]
            )
        return blank_in(model, at)


def marker_like(model: Node, ordinal: int | None, sign: str | None) -> str:
    """What stands before an item's words: the model's indent and bullet or the next number, and a box with a `sign`."""
    found = MARKER.match(model.text)
    assert found  # Every part is optional.
    marker = found[0]
    if found["number"]:
        numbers = [MARKER.match(item.text) for item in (model.parent.children if model.parent else [model])]
        used = {int(other["number"]) for other in numbers if other and other["number"]}
        is_all_ones = len(used) == 1 and sum(bool(other and other["number"]) for other in numbers) > 1
        marker = marker.replace(found["number"], str(ordinal or max(used) + (not is_all_ones)))
    if sign is None:
        return marker
    slash = "\\" * ("\\[" in model.text[: model.start])
    return f"{marker}{slash}[{sign}{slash}] "


def indent_under(marker: str) -> int:
    """How far in the lines under an item begin."""
    found = MARKER.match(marker)
    return len(found[0].expandtabs(4)) if found and found[0].strip() else len(marker) - len(marker.lstrip()) + 2


def _is_in_bold(title: TitlePlace) -> bool:
    return title.node.text.count("**", 0, title.start) % 2 == 1


def _number_before(title: TitlePlace) -> re.Match[str] | None:
    return _OWN_NUMBER.search(title.node.text, title_span(title.node).start, title.start)


def _indented(lines: Sequence[str], indent: str) -> list[str]:
    return [indent + line if line else line for line in lines]


def _parted(parts: Sequence[Sequence[str]]) -> list[str]:
    """Each part that has lines, after a blank one."""
    return [line for part in parts if part for line in ("", *part)]
