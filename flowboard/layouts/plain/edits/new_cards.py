"""Adding a card to a plain roadmap, and to the overview and the table of contents that list the others."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from flowboard.checklists.units import unit_in
from flowboard.edit.changes import ChangeSet
from flowboard.edit.editor import NewCard
from flowboard.errors import MoveRefused
from flowboard.layouts.plain.cards import CardLine
from flowboard.layouts.plain.edits.carrying import shape_of
from flowboard.layouts.plain.edits.contents import Content
from flowboard.layouts.plain.edits.draft import Draft, Spot, anchor_of
from flowboard.layouts.plain.edits.habits import Form, Marked
from flowboard.layouts.plain.edits.links import Links
from flowboard.layouts.plain.edits.manuscript import Manuscript
from flowboard.layouts.plain.edits.numbering import name_after
from flowboard.layouts.plain.edits.shapes import Shape, marker_like
from flowboard.layouts.plain.edits.tables import head_of
from flowboard.layouts.plain.edits.title_places import as_prose, spelling
from flowboard.markdown.tree import Node
from flowboard.model import COLUMN_NAMES, Column
from flowboard.words.states import column_of

_MOST_SPOTS = 4


class Addition:
    """The ways to write one new card."""

    def __init__(self, manuscript: Manuscript, new: NewCard) -> None:
        self._manuscript, self._new = manuscript, new
        self._column: Column = "todo" if new.place == "parked" else new.place
        self._cards = {facts.card.node: facts.card for facts in manuscript.facts.values()}

    def ways(self) -> Iterator[ChangeSet]:
        """At each spot as its neighbours are and then with a mark, and last in a section of its own."""
        spots = list(islice(dict.fromkeys(self._spots()), _MOST_SPOTS))
        yield from self._manuscript.ways(lambda: self._drafts(spots), spots[0].neighbour if spots else None)
        if not (self._new.after or self._new.group):
            yield self._written(self._manuscript.destinations.at_the_end(self._column), None, None).changes()

    def _drafts(self, spots: list[Spot]) -> Iterator[Draft]:
        for spot in spots:
            model = spot.neighbour or self._nearest(spot)
            is_section = model is not None and model.kind in ("heading", "label")
            yield self._written(spot, model, None)
            yield self._written(spot, model, "line" if is_section else "tail")

    def _spots(self) -> Iterator[Spot]:
        new, manuscript = self._new, self._manuscript
        if new.after:
            card = manuscript.facts[new.after.id].card
            self._check_section(card)
            yield Spot(card.node.parent, card.node)
        elif new.group:
            section = next(node for node, group in manuscript.reading.groups.items() if group.name == new.group)
            yield from manuscript.destinations.in_section(section, None, self._column)
        else:
            yield from manuscript.destinations.for_new_card(self._column)

    def _check_section(self, card: CardLine) -> None:
        status, after = card.within.status, self._new.after
        if after and status and (column := column_of(status.state)) != self._column:
            raise MoveRefused(
                f"{after.label} lies under “{status.text}”, so a card after it would be in {COLUMN_NAMES[column]}.",
                f"Add it to {column} if you mean that, or else after a card that is in {COLUMN_NAMES[self._column]}.",
            )

    def _nearest(self, spot: Spot) -> Node | None:
        """The card to take after where there is no neighbour. A table of releases has no room for a title."""
        cards = (node for node, card in self._cards.items() if not (card.unit and node.kind == "row"))
        return min(cards, key=lambda node: abs(node.line - spot.line), default=None)

    def _written(self, spot: Spot, model: Node | None, extra: Form | None) -> Draft:
        manuscript, new = self._manuscript, self._new
        draft = manuscript.draft()
        Links(manuscript).keep_clear_of(draft, new.title)
        if model is None:
            content = self._content("item", None, is_bold=False)
            line = " — ".join(filter(None, [f"- [ ] {content.title}", content.remark]))
            draft.put(spot, [line, *(f"  {more}" for more in content.body)], "item")
            return draft
        shape = shape_of(manuscript, model)
        content = self._content(model.kind, self._cards[model], is_bold=shape.is_bold)
        block = shape.lines(content, new.place, draft.ordinal_at(spot) if spot.neighbour else 1, extra)
        if model.kind == "row" and not spot.neighbour:
            block = [*head_of(model, draft.lines), *block]
        draft.put(spot, block, model.kind)
        if spot.neighbour:
            self._echo(draft, self._cards[model], content, block[0], spot.is_before)
        return draft

    def _content(self, kind: str, model: CardLine | None, *, is_bold: bool) -> Content:
        new = self._new
        paragraphs = [as_prose(line, in_cell=kind == "row") for line in new.description.splitlines()]
        remark, more = "".join(paragraphs[:1]), paragraphs[1:]
        body = [line for paragraph in more for line in ("", paragraph)][1:]
        if kind == "row":
            remark, body = " ".join(paragraphs), []
        elif kind == "item":
            body = [f"- {paragraph}" for paragraph in more]
        name = self._name(model) if model else ""
        title = spelling(new.title, "heading" if kind == "label" else kind, is_bold=is_bold)
        return Content(title, name, remark, body)

    def _name(self, model: CardLine) -> str:
        """Its number, where its neighbours have one and its title brings none."""
        destinations = self._manuscript.destinations
        highest, typed = destinations.highest(), unit_in(self._new.title)
        if not (highest and highest.unit and model.unit in destinations.units):
            return ""
        if typed and typed.key[0] == highest.unit.key[0] and typed.title[:2].strip() in (":", ".", "—", "–", "-"):
            return ""
        follows = model if self._new.after else highest
        assert follows.unit
        return name_after(follows.unit, destinations.units, is_last=follows is highest) or ""

    def _echo(self, draft: Draft, model: CardLine, content: Content, first_line: str, is_before: bool) -> None:
        """A line wherever most cards are listed again."""
        manuscript = self._manuscript
        for entry in manuscript.contents_entries(model.node):
            if entry not in model.twins:
                link = f"[{first_line.strip('# ')}](#{anchor_of(first_line)})"
                spot = Spot(entry.parent, entry, is_before)
                draft.put(spot, [marker_like(entry, draft.ordinal_at(spot), None) + link], "item")
        numbered = [card for card in self._cards.values() if card.unit]
        for twin in (twin for twin in model.twins if twin.kind in ("row", "item") and content.name):
            listed = {
                it: card for card in numbered for it in card.twins if (it.parent, it.kind) == (twin.parent, twin.kind)
            }
            if len(set(listed.values())) * 2 <= len(numbered) or list(listed.values()).count(model) > 1:
                continue
            marks = manuscript.sections.marks
            peers = [Marked(it, marks.of(it), manuscript.cards[card.node].place) for it, card in listed.items()]
            titles = [manuscript.own_title(it) for it in listed]
            shape = Shape(manuscript.own_title(twin), titles, manuscript.habits(twin, peers), manuscript.tree.lines)
            title = spelling(self._new.title, twin.kind, is_bold=shape.is_bold)
            spot = Spot(twin.parent, twin, is_before)
            draft.put(
                spot, shape.lines(Content(title, content.name), self._new.place, draft.ordinal_at(spot)), twin.kind
            )
