"""The cards of a board that a pin means, where nothing else is known of the board as it was."""

from __future__ import annotations

from collections.abc import Sequence

from flowboard.card_names import holding, known_formerly
from flowboard.checklists.names import MOST_WORDS
from flowboard.checklists.names import slug as id_from
from flowboard.identity.matching import matches
from flowboard.identity.sketches import Item, Sketch, card_item
from flowboard.identity.titles import is_within, name_of, says_the_same, share_kept
from flowboard.ids import plain_id
from flowboard.model import Board, Phase
from flowboard.text import alike
from sticky_links.pins import A_TWIN, ALONE, Card, Pin, cards_of, mark, sign, slug


def namesakes(board: Board, pin: Pin) -> list[Card]:
    """The cards, parked or not, that have the pinned title. One that has its id too comes first."""
    return sorted(filter(pin.fits, cards_of(board)), key=lambda card: card.id != pin.id)


def pinned_cards(board: Board, pin: Pin) -> Sequence[Card]:
    """One card, or none. Only a section that an earlier release took for a card gives several."""
    if pin.is_gone:
        return []
    if not board.traits.has_word_ids:
        return _by_number(board, pin)
    if not pin.slug:  # The id is all that the card is called, as with v1.0, or so long that it left no room.
        found = [card for card in cards_of(board) if card.id == pin.id]
        return [card for card in found if pin.fits(card) or not pin.has_a_sign]
    if found := namesakes(board, pin):
        return _among_namesakes(pin, found)
    if pin.has_a_sign:
        if stamped := [card for card in _read_otherwise(board, pin) if card.folder]:  # A stamp was in its title.
            return stamped
        return _reworded(board, pin) if pin.milestone == ALONE and pin.has_whole_title else []
    return _with_its_id(board, pin) or _read_otherwise(board, pin)


def formerly(board: Board, name: str) -> list[Phase]:
    """The cards that an id once named, or else the one that holds the item which it named."""
    phases, name = board.phases, name.casefold()
    return known_formerly(phases, name) or list(filter(None, [holding(phases, name)]))


def _among_namesakes(pin: Pin, found: list[Card]) -> list[Card]:
    if not pin.has_a_sign:
        with_its_id = [card for card in found if pin.id in (*card.former_ids[:1], card.id)]
        return found if len(found) == 1 else with_its_id[:1]
    if len(found) > 1 or pin.milestone == A_TWIN:
        found = [card for card in found if sign(card) == pin.after]
    return found if len(found) == 1 else []


def _reworded(board: Board, pin: Pin) -> list[Phase]:
    """The only card whose title is the pinned one with a few words more or less. No card had such a title before."""
    found = [card for card in board.phases if is_within(pin.words, name_of(card.title))]
    if len(found) != 1:
        return []
    name = name_of(found[0].title)
    return found if says_the_same(pin.words, name) or share_kept(pin.words, name) > 0.5 else []


def _with_its_id(board: Board, pin: Pin) -> list[Phase]:
    """The card that has the pinned id under another title, if that is its own number or the title has only grown."""
    card = next((card for card in board.phases if card.id == pin.id), None)
    if not card or mark(card) == pin.after:
        return []
    if card_item(card).number:
        is_another_folder = card.documents and not alike(pin.words, card.title)
        return [] if is_another_folder else [card]
    return [card] if pin.has_whole_title and is_within(pin.words, name_of(card.title)) else []


def _read_otherwise(board: Board, pin: Pin) -> list[Phase]:
    """The cards of a line that an earlier release gave another title. The pinned title's last word may be cut."""
    start = id_from(pin.slug if pin.has_whole_title else pin.slug.rpartition("-")[0] or pin.slug, MOST_WORDS)

    def may_be_meant(card: Phase) -> bool:
        own = id_from(card.title, MOST_WORDS)
        names = (name for name in (*card.former_ids, *card.inner_ids) if not own.startswith(name))
        is_in_its_line = card.former_title != card.title and pin.slug in slug(card.former_title)
        return is_in_its_line or any(name.startswith(start) for name in names)

    return list(filter(may_be_meant, formerly(board, pin.id)))


def _by_number(board: Board, pin: Pin) -> Sequence[Card]:
    same_title = namesakes(board, pin)
    listed = [card for card in same_title if isinstance(card, Phase)]
    if same_title and not listed:
        return same_title[:1]
    title, milestone = listed[0].title if listed else pin.words, pin.milestone or None
    then = Item(pin.id, title, name_of(title), "todo", plain_id(pin.id), milestone=milestone)
    own = [phase for phase in board.phases if not milestone or phase.milestone in (milestone, None)]
    is_archived = any((old.milestone, old.id) == (milestone, then.number) for old in board.archived)
    # An open phase may have been put off to a later milestone, but a number there means other work.
    is_own = any(phase.milestone == milestone for phase in listed)
    among = own if is_archived or is_own else [*listed, *own]
    sure = matches(Sketch((then,), is_numbered=True), Sketch(tuple(map(card_item, among)), is_numbered=True)).sure
    return [among[at] for at in sure if listed or mark(among[at]) != pin.after]
