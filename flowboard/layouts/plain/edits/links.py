"""Writing what a card needs, and keeping the words by which others name it true."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product

from flowboard.checklists.names import slug
from flowboard.checklists.needs import NeedsPlace, is_only_needs, names_in, needs_places
from flowboard.files.encoding import Span
from flowboard.layouts.plain.edits.draft import Draft
from flowboard.layouts.plain.edits.habits import form_of
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.positions import add_field, end_of_words
from flowboard.layouts.plain.edits.shapes import marker_like
from flowboard.layouts.plain.edits.tables import blank_in, write_in_line
from flowboard.markdown.literal import escaped
from flowboard.markdown.tree import Node
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.languages import NOTHING

_SAYS_NOTHING = verbose(rf"[\s*_—–-]* (?: {NOTHING} \b .* )?", re.IGNORECASE)
_NEEDS_MORE_THAN_A_NAME = re.compile(r"[()\[\];,:|…\\*`<]|\. | [—–-] ")
_LINK = verbose(r"\[ (?P<text>[^\[\]]+) \] \( [^()]* \)")
_LONGEST_NAME = 60


class Links:
    """The dependencies of one file."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript, self._facts = manuscript, manuscript.facts
        self._named_by = manuscript.reading.needs.named_by

    def changed(self, card: str, added: Sequence[str], dropped: Sequence[str]) -> Iterator[Draft]:
        """The drafts in which a card needs more or fewer: by their titles and then by ids, in its field and apart."""
        for apart, by_id in product((False, True), repeat=2):
            draft = self._manuscript.draft()
            if added:
                self._add(draft, card, [self._name(other, by_id=by_id) for other in added], apart=apart)
            self._drop(draft, card, dropped)
            yield draft

    def _name(self, card: str, *, by_id: bool = False) -> str:
        """What a person would call a card in a list of needs: by its number, else by a short title, else by its id."""
        facts = self._facts[card]
        name = facts.card.unit.name if facts.card.unit else facts.title
        is_its_own = is_a_name(name) and self._named_by(name, "") == (card,) and self._titles[name.casefold()] < 2
        return name if is_its_own and not by_id else card

    def _add(self, draft: Draft, card: str, names: Sequence[str], *, apart: bool = False) -> None:
        """Name more cards in a card's field or, where it has none, in a new one. `apart`, they are a remark."""
        facts, listed = self._facts[card], ", ".join(names)
        places = [it for node in (facts.card.node, *facts.card.twins) for it in needs_places(node) if not it.tentative]
        if apart or not places:
            self._add_field(draft, facts.card.node, listed, as_remark=apart)
            return
        place = places[0]
        if place.listed:
            last = place.node.children[-1]
            draft.write_below(last.last_line, [marker_like(last, None, None) + name for name in names])
        elif _SAYS_NOTHING.fullmatch(place.text) and not self._named_by(place.text, card):
            gap = " " * (place.node.text[: place.value.start].endswith((":", "*")))
            write_in_line(draft, place.node, [(place.value, gap + listed)])
        else:
            end = place.value.start + len(place.text.rstrip(".*_ "))
            write_in_line(draft, place.node, [(Span(place.node.line, end, end), f", {listed}")])

    def _drop(self, draft: Draft, card: str, dropped: Sequence[str]) -> None:
        """Take cards out of a card's fields. A field that is left empty goes, or says what the others do."""
        facts = self._facts[card]
        for place in (it for node in (facts.card.node, *facts.card.twins) for it in needs_places(node)):
            if place.listed:
                gone = [item for item in place.node.children if set(self._named_by(item.content, card)) & set(dropped)]
                for node in [place.node] if gone == place.node.children else gone:
                    draft.take(node)
            elif not place.tentative and set(self._named_by(place.text, card)) & set(dropped):
                self._set(draft, place, ", ".join(self._kept(place.text, card, dropped)), facts.card.node)

    def follow(self, draft: Draft, card: str, title: str, *, by_id: bool = False) -> None:
        """Give a card's new title wherever it is named by its old one. Its number stays."""
        unit = self._facts[card].card.unit
        new = unit.name if unit else escaped(title)
        if not unit and (by_id or not is_a_name(title)):
            new = slug(title)

        def respelled(text: str, asker: str) -> str | None:
            is_by_number = unit and re.search(
                rf"(?<![\w.]){re.escape(unit.key[1])}\b|{re.escape(unit.name)}", text, re.IGNORECASE
            )
            return new if self._named_by(text, asker) == (card,) and not is_by_number else None

        self._respell(draft, respelled)

    def keep_clear_of(self, draft: Draft, title: str, renamed: str | None = None) -> None:
        """Spell out each name that a card with this title would make ambiguous."""

        first_word = slug(title, 1)
        if not any(slug(facts.title, 1) == first_word for card, facts in self._facts.items() if card != renamed):
            return

        def respelled(text: str, asker: str) -> str | None:
            begins_alike = title.casefold().startswith(words(text).casefold()) or slug(text) == slug(title)
            named = self._named_by(text, asker) if begins_alike else ()
            if len(named) != 1 or named[0] not in self._facts or named[0] == renamed:
                return None
            facts = self._facts[named[0]]
            whole = facts.card.unit.name if facts.card.unit else facts.title
            return whole if is_a_name(whole) and words(text).casefold() != whole.casefold() else None

        self._respell(draft, respelled)

    def naming(self, card: str) -> list[str]:
        """The other cards, parked or not, whose own fields or whose tasks' name a card."""
        askers = (asker for asker, span, node in self._names() if card in self._named_by(_at(node, span), asker))
        return [asker for asker in dict.fromkeys(askers) if asker != card]

    def _respell(self, draft: Draft, respelled: Callable[[str, str], str | None]) -> None:
        for asker, span, node in self._names():
            if new := respelled(_at(node, span), asker):
                write_in_line(draft, node, [(span, new)])

    def _names(self) -> Iterator[tuple[str, Span, Node]]:
        """Each name in each field, with the card that has the field and the node that it stands in."""
        seen: set[Span] = set()
        for asker, place in self._places:
            values = [(item, Span(item.line, item.start, len(item.text))) for item in place.node.children]
            for node, value in values if place.listed else [(place.node, place.value)]:
                if value not in seen:
                    seen.add(value)
                    for start, end in self._parts(_at(node, value), asker):
                        link = _LINK.fullmatch(node.text, value.start + start, value.start + end)
                        span = link.span("text") if link else (value.start + start, value.start + end)
                        yield asker, Span(node.line, *span), node

    def _parts(self, text: str, asker: str) -> list[tuple[int, int]]:
        """A title may hold a comma or an "and", so the whole is tried first."""
        text = text.rstrip(".*_ ")
        named = self._named_by(text, asker)
        is_one_title = (
            len(named) == 1
            and named[0] in self._facts
            and self._facts[named[0]].title.casefold() == words(text).casefold()
        )
        return [(0, len(text))] if is_one_title else names_in(text)

    @cached_property
    def _places(self) -> list[tuple[str, NeedsPlace]]:
        nodes = (
            (card, node) for card, it in self._facts.items() for node in (it.card.node, *it.card.twins, *it.task_nodes)
        )
        return [(card, place) for card, node in nodes for place in needs_places(node)]

    @cached_property
    def _titles(self) -> Counter[str]:
        return Counter(facts.title.casefold() for facts in self._facts.values())

    def _kept(self, text: str, card: str, dropped: Sequence[str]) -> Iterator[str]:
        """The names that stay, as they were written unless they shared a word or a range with one that goes."""
        parts = [text[start:end] for start, end in self._parts(text, card)]
        share_a_word = any(part[0].isdecimal() for part in parts) and not parts[0][0].isdecimal()
        for part in parts:
            named = self._named_by(part, card)
            if not named or (set(named).isdisjoint(dropped) and not share_a_word):
                yield part
            else:
                yield from (self._name(it) if it in self._facts else it for it in named if it not in dropped)

    def _set(self, draft: Draft, place: NeedsPlace, listed: str, card: Node) -> None:
        node, text = place.node, place.node.text
        value = place.value._replace(end=place.value.start + len(place.text.rstrip(".*_ ")))
        if place.whole == place.value:
            column = next(at for at, cell in enumerate(node.cells) if cell.span == place.value)
            write_in_line(draft, node, [(place.value, listed or blank_in(node, column))])
        elif listed:
            write_in_line(draft, node, [(value, listed)])
        elif node is not card and is_only_needs(node.content) and not node.children:
            nothing = (it.text for _, it in self._places if it.text and _SAYS_NOTHING.fullmatch(it.text))
            if usual := next((text for text in nothing if len(text.split()) == 1), None):
                draft.replace(place.value, usual)
            else:
                draft.take(node)
        else:
            _, start, end = place.whole
            opened = text[start : place.value.start]
            is_bracketed = opened.lstrip().startswith(("(", "["))
            if is_bracketed and text[end : end + 1] not in (")", "]"):
                start, end = start + 1 + opened.startswith(" "), end + len(re.split(r"[^;,\s]", text[end:])[0])
            else:
                end += is_bracketed
                start += opened.startswith(".")
            write_in_line(draft, node, [(Span(node.line, start, end), "")])

    def _add_field(self, draft: Draft, node: Node, listed: str, *, as_remark: bool) -> None:
        """In the form that the other cards have, else as a line under a heading or a remark after a title."""
        label = self._manuscript.author.language.also_written.needs
        alike = [place for card, place in self._places if self._facts[card].card.node.kind == node.kind]
        own_lines = (it for it in alike if it.node not in self._manuscript.cards and it.whole.start == it.node.start)
        model = next((it for it in own_lines if not it.listed and it.node.parent in self._manuscript.cards), None)
        if not as_remark and (node.kind in ("heading", "label") or (model and node.kind == "item")):
            status = next((it for it in self._manuscript.cards[node].marks if form_of(it, node) == "line"), None)
            below = next((child for child in node.children if status and child.line == status.line), None)
            opening = model.node.text[: model.value.start] if model else f"**{label}:** "
            if below and not model and (like := re.match(r"(\W*)\w[\w ]*(\W*[:：]\W*? )", below.text)):
                opening = like[1] + label + like[2]
            add_field(draft, node, opening + listed, below if below and below.kind != "label" else None)
            return
        remark = f" (depends on {listed})" if label == "Depends on" else f" ({label.lower()}: {listed})"
        at = end_of_words(node)
        is_a_description = re.search(r"\w", node.text[self._manuscript.title(node).outer_end : at])
        at += bool(is_a_description and node.text.startswith(".", at))
        write_in_line(draft, node, [(Span(node.line, at, at), remark)])


def is_a_name(title: str) -> bool:
    """Whether a title can stand in a list of needs."""
    return 0 < len(title) <= _LONGEST_NAME and not _NEEDS_MORE_THAN_A_NAME.search(title)


def _at(node: Node, span: Span) -> str:
    return node.text[span.start : span.end]
