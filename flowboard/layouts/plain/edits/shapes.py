"""The lines of a new card or task, in the shape of a neighbour: its marker, number, emphasis, marks and cells."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flowboard.layouts.plain.edits.contents import Content
from flowboard.layouts.plain.edits.habits import Form, Habits
from flowboard.layouts.plain.edits.numbering import number_after
from flowboard.layouts.plain.edits.rows import new_row
from flowboard.layouts.plain.edits.title_places import TitlePlace
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.words.languages import field_name

MARKER = verbose(r"(?P<indent>[\s>]*+) (?: (?: (?P<number>\d{1,9}) [.)] | [-+•] | \*(?!\*) ) [ \t]* )?")
_OWN_NUMBER = verbose(
    r"""(?<!\w) (?![QH]\d) (?P<stem> (?:Task[ ])? \[? [A-Z]{0,4} -? (?:\d+\.)* ) \d+    # T014, 2.3, 7
    (?P<after> [a-z]? [\].):*]* (?:[ ]+[—–-])? [ ]+ )"""
)
_NOT_A_SEPARATOR = verbose(r"\([^()]*\) | \]\([^()]*\) | [^\s*:：.、—–·|/)-]")
_BEFORE_REMARK = verbose(r"(?: [ ][—–-][ ] | [:：.][ ] | [ ] ) (?=\S)")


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
            return [new_row(self._model, title, content, place, habits, self._lines)]
        if node.kind == "item":
            marker = marker_like(node, ordinal, habits.author.sign(place) if node.box else None)
            body = [margin_under(marker) + line if line else line for line in content.body]
            return [marker + self._with_remark(title, content.remark), *status, *body]
        if node.kind == "text":
            return [self._with_remark(title, content.remark or habits.author.words(place)), *_parted([content.body])]
        described = [self._goal_label() + content.remark] if content.remark else []
        return self._section(title, [status, described, content.body], place)

    def _section(self, title: str, parts: list[Sequence[str]], place: Place) -> list[str]:
        if self._node.is_a_fold:
            return ["<details>", f"<summary>{title}</summary>", *_parted(parts), "", "</details>"]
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
                between = _NOT_A_SEPARATOR.sub("", other.node.text[other.name[1] : other.start])
                return re.sub(r"\s+", " ", between) or " "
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
        """After a bold title comes what the others have there, such as a colon."""
        if not remark:
            return title
        others = (self._model, *reversed(self._others[-20:])) if self.is_bold and title.endswith("**") else ()
        for other in others:
            stop = other.node.text[other.end : other.outer_end][:1].strip("*]")
            gap = _BEFORE_REMARK.match(other.node.text, other.outer_end)
            if gap and (stop or gap[0].strip()):
                return f"{title[:-2]}{stop}**{gap[0]}{remark}"
        return f"{title} — {remark}"

    def _goal_label(self) -> str:
        for child in self._node.children[:3]:
            label = re.match(r"[*_]*([^*_:]{1,20})[*_]*:[*_]* ", child.text)
            if label and field_name(label[1]) in ("goal", "description"):
                return label[0]
        return ""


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


def margin_under(marker: str) -> str:
    """What a line under an item begins with. In a quotation, that has its `>`."""
    quoted = marker[: marker.rfind(">") + 1]
    return quoted + " " * (indent_under(marker) - len(quoted))


def _is_in_bold(title: TitlePlace) -> bool:
    return title.node.text.count("**", 0, title.start) % 2 == 1


def _number_before(title: TitlePlace) -> re.Match[str] | None:
    return _OWN_NUMBER.search(title.node.text, title_span(title.node).start, title.start)


def _parted(parts: Sequence[Sequence[str]]) -> list[str]:
    """Each part that has lines, after a blank one."""
    return [line for part in parts if part for line in ("", *part)]
