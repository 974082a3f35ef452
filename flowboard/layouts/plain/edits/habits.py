"""Where and how an author marks a line that is in a column, going by the lines like it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from flowboard.checklists.marks import CardMark
from flowboard.files.encoding import Span
from flowboard.markdown.tree import Node, title_span
from flowboard.model import Place
from flowboard.patterns import verbose
from flowboard.words.author import Author, in_case_of, lowered
from flowboard.words.headings import HORIZONS

# A mark before the title, one after it, a Status line, and a line through the title.
Form = Literal["lead", "tail", "line", "strike"]
FORMS: tuple[Form, ...] = ("lead", "tail", "line", "strike")

_NEAREST = 60
_HORIZON = verbose(HORIZONS, re.IGNORECASE)
_OPENING = verbose(r"(?P<gap> [ ]?[—–|·][ ]? | [ ](?:--?|/)[ ] | [ ] )? (?P<signs> [*_`]* [(\[（【]? [*_`]* ) $")
_AFTER_LEAD = verbose(r"[*_`]* [)\]）】]? [*_`]* (?P<gap> :[ ] | [ ][—–-][ ] | [ ]? )")
_LABEL = verbose(r"\s* (?:[-*+>][ ])? [*_]* [^\W\d][\w ]{0,20} [*_]* [ ]?[:：] [*_]* [ ]?")
_CLOSERS = str.maketrans("([（【", ")]）】")


class Marked(NamedTuple):
    """A card or a task: its line, its marks, and where it is. With `has_needs`, "blocked by" may name a card."""

    node: Node
    marks: list[CardMark]
    place: Place
    has_needs: bool = True


def is_horizon(mark: CardMark) -> bool:
    """Whether it only says how far off the work was, which stays true."""
    return mark.soft and mark.place == "title" and bool(_HORIZON.fullmatch(mark.text))


def whole_span(mark: CardMark) -> Span:
    """From its icon to its words."""
    spans = sorted(span for span in (mark.icon, mark.words) if span)
    return Span(mark.line, spans[0].start, spans[-1].end)


def form_of(mark: CardMark, node: Node) -> Form | None:
    """None for a box, a cell or a comment, and for a mark on a line that only names the card again."""
    if mark.place == "Status line":
        return "line" if node.line <= mark.line <= node.last_line else None
    if mark.line != node.line or is_horizon(mark):
        return None
    if mark.place == "title":
        return "tail" if re.search(r"\w", node.text[title_span(node).start : whole_span(mark).start]) else "lead"
    return "strike" if mark.place == "strike" else None


def surroundings(mark: CardMark, text: str) -> tuple[str, str]:
    """What sets off a mark in a title: the gap before it, and the brackets and emphasis that open there."""
    found = _OPENING.search(text[: whole_span(mark).start][-12:])
    assert found  # It matches at the very end.
    is_closed_there = not found["gap"] and found["signs"].startswith(("*", "_", "`"))
    return found["gap"] or "", found["signs"].lstrip("*_`") if is_closed_there else found["signs"]


def closing(signs: str) -> str:
    """What closes these brackets and emphasis."""
    return signs[::-1].translate(_CLOSERS)


class Habits:
    """How the lines of one kind are marked, near one of them."""

    def __init__(self, others: Iterable[Marked], near: Node, author: Author, lines: list[str]) -> None:
        alike = (other for other in others if other.node.kind == near.kind)
        self._peers = sorted(alike, key=lambda other: abs(other.node.line - near.line))[:_NEAREST]
        self._kind, self.author, self._lines = near.kind, author, lines

    def is_usual(self, form: Form, place: Place) -> bool:
        """Whether most lines in that place have it. With none there, it must be one that every line needs."""
        there = [peer for peer in self._peers if peer.place == place]
        is_of_every_line = form == "line" or (form == "lead" and self._kind == "item")
        peers = there or (self._peers if is_of_every_line else [])
        firm = [peer for peer, mark in self._marks(form, peers) if form == "line" or not mark.soft]
        return len({peer.node for peer in firm}) * 2 > len(peers)

    def is_spare(self, form: Form, place: Place, *, is_implied: bool) -> bool:
        """Whether the author would leave it out there. A place `is_implied` by a section or a box that says it."""
        there = [peer for peer in self._peers if peer.place == place]
        if there:
            return not self._marks(form, there)
        return (is_implied or (place == "todo" and bool(self._peers or form != "line"))) and not self.is_usual(
            form, place
        )

    def ends_lines_with_marks(self) -> bool:
        """Whether most marks after a title stand after its description too."""
        rests = [peer.node.text[whole_span(mark).end :] for peer, mark in self._marks("tail", self._peers)]
        return sum(len(rest.split()) < 4 for rest in rests) * 2 > len(rests)

    def forms(self) -> list[Form]:
        """The forms in use, the commonest first."""
        uses = Counter(form for form in FORMS if form != "strike" for _ in self._marks(form, self._peers))
        return [form for form, _ in uses.most_common()]

    def written(self, form: Form, place: Place) -> str:
        """The mark for a place, with what sets it off. A Status line has its label."""
        there = [found for found in self._marks(form, self._peers) if found[0].place == place == found[1].state]
        examples = (there or self._marks(form, self._peers))[:20]
        texts = Counter(self._like(form, peer.node, mark, place) for peer, mark in examples)
        texts.pop("", None)
        if texts:
            return texts.most_common(1)[0][0]
        words = self.author.words(place)
        if form == "line":
            return f"**{self.author.language.written.label}:** {words}"
        return f"{self.author.icon(place)} " if form == "lead" else f" ({lowered(words)})"

    def cell(self, column: int, place: Place) -> str | None:
        """What a row in that place has in a column, if that is one of statuses."""
        found = []
        for peer in (peer for peer in self._peers if column < len(peer.node.cells)):
            _, start, end = peer.node.cells[column].span
            marks = (mark for mark in peer.marks if mark.line == peer.node.line and mark.place in ("cell", "box"))
            found += [(peer, mark) for mark in marks if start <= whole_span(mark).start <= end]
        known = [(peer, mark) for peer, mark in found if mark.state not in ("unknown", "blocked")]
        if not known:
            return self.author.words(place) if any(mark.text.strip("-—– ") for _, mark in found) else None
        peer, mark = next((pair for pair in known if pair[1].state == place and not pair[1].soft), known[0])
        if mark.place == "box":
            return f"[{self.author.sign(place)}]"
        signs = surroundings(mark, peer.node.text)[1].strip("([")
        return signs + self._reworded(mark, peer.node.text, place) + closing(signs)

    def _marks(self, form: Form, peers: list[Marked]) -> list[tuple[Marked, CardMark]]:
        marks = ((peer, mark) for peer in peers for mark in peer.marks if mark.state != "blocked")
        return [(peer, mark) for peer, mark in marks if form_of(mark, peer.node) == form]

    def _like(self, form: Form, node: Node, mark: CardMark, place: Place) -> str:
        text = self._lines[mark.line - 1] if form == "line" else node.text
        span = whole_span(mark)
        said = self._reworded(mark, text, place)
        gap, signs = surroundings(mark, text)
        if form == "tail":
            stands_apart = signs or mark.icon or gap.strip(" /") or (said.isupper() and gap == " ")
            gap = gap.replace("/", "—") or " " * (signs + said).isascii()
            return f"{gap}{signs}{said}{closing(signs)}" if said and stands_apart else ""
        if form == "lead":
            after = _AFTER_LEAD.match(text, span.end)
            signs = signs if after and after[0].startswith(closing(signs)) else ""
            return f"{signs}{said}{closing(signs)}{after['gap'] if after else ' '}" if said else ""
        label = _LABEL.match(text)
        is_alone = label and mark.line != node.line and not text[label.end() : span.start].strip("*_`")
        if not (label and is_alone):
            return ""
        opened = text[label.end() : span.start] or "**" * (label[0].count("**") % 2)
        return f"{text[: span.start]}{said or self.author.words(place)}{closing(opened)}"

    def _reworded(self, mark: CardMark, text: str, place: Place) -> str:
        """A mark's icon and words, as they would be for a place."""
        parts = []
        if mark.icon:
            parts.append((mark.icon.start, self.author.icon(place)))
        if mark.words:
            old = text[mark.words.start : mark.words.end]
            is_fit = mark.state == place and not mark.soft and "%" not in old
            parts.append((mark.words.start, old if is_fit else in_case_of(old, self.author.words(place, old))))
        return " ".join(filter(None, (part for _, part in sorted(parts))))
