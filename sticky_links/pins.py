"""A tag that says which card a note meant by a name. It goes wherever the note goes, and needs no earlier board."""

from __future__ import annotations

import re
from binascii import crc32
from functools import lru_cache
from typing import NamedTuple

from flowboard.ids import PhaseId, plain_id, typed_phase_id
from flowboard.model import Board, ParkedPhase, Phase
from sticky_links.portable.lookup import folded
from sticky_links.portable.rules import MAX_TAG, PIN, units

Card = Phase | ParkedPhase

_GONE = "-"  # No title has this slug.
# In place of the milestone of a card that goes by its title: how like that title any other on its board was.
ALONE, AMONG_OTHERS, A_TWIN = "+", "~", "="


class Pin(NamedTuple):
    """The card that a note meant by a name, as it is stored in a tag.

    A tag is short, so `slug` is the start of the title and `mark` a checksum of all of it. Of a numbered phase, `after`
    is the mark of the one that would get the number if it were removed. Of any other card it is its `sign`.
    """

    id: PhaseId
    milestone: str
    mark: str
    after: str
    slug: str

    @property
    def tag(self) -> str | None:
        """None where the id and milestone are too long for a tag."""
        head = f"pin:{self.id}:{self.milestone}:{self.mark}{self.after}:"
        text = head + self.slug
        while units(text) > MAX_TAG:
            text = text[:-1]
        return text if re.fullmatch(PIN, text) else None

    @property
    def is_gone(self) -> bool:
        """Whether it says that the name means no card."""
        return self.slug == _GONE

    @property
    def has_a_sign(self) -> bool:
        return self.milestone in (ALONE, AMONG_OTHERS, A_TWIN)

    @property
    def has_whole_title(self) -> bool:
        return checksum(self.slug) == self.mark

    @property
    def words(self) -> str:
        """What it has of the title."""
        return self.slug.replace("-", " ")

    def fits(self, card: Card) -> bool:
        """Whether a card has the pinned title or, for a pin of an earlier release, had it as that one read it."""
        titles = [card.title]
        if not self.has_a_sign:
            titles.append(card.former_title or f"{card.title} INSERTED")
        return any(said.startswith(self.slug) and checksum(said) == self.mark for said in map(slug, titles))


def pin(number: PhaseId, phase: Phase, after: Phase | None) -> Pin:
    """The pin by which `number` means `phase`, and never `after`."""
    return Pin(number, phase.milestone or "", mark(phase), mark(after or phase), slug(phase.title))


def gone(name: PhaseId) -> Pin:
    """The pin by which a name means no card."""
    return Pin(name, "", "000", "000", _GONE)


def pin_on(board: Board, phase: Phase) -> Pin:
    """The pin for a phase of this board."""
    if phase.is_named:
        return Pin(phase.id, _company(board, phase), mark(phase), sign(phase), slug(phase.title))
    later = board.phases[board.phases.index(phase) + 1 :]
    depth = plain_id(phase.id).count(".")
    return pin(phase.id, phase, next((other for other in later if plain_id(other.id).count(".") == depth), None))


def pins_in(tags: tuple[str, ...]) -> dict[PhaseId, Pin]:
    """The pins among some tags, by the name that each explains. Of two for one name, the later holds."""
    found = (Pin(*match.groups()) for tag in tags if (match := re.fullmatch(PIN, tag)))
    return {typed_phase_id(pin.id): pin for pin in found}


def short_tag(tag: str) -> str:
    """A tag that is too long is cut, and ends in a checksum of what follows its first word."""
    if units(tag) <= MAX_TAG:
        return tag
    ending = f"-{crc32(tag.partition('-')[2].encode('utf-8', 'replace')) & 0xFFFFFF:06x}"
    while units(tag + ending) > MAX_TAG:
        tag = tag[:-1]
    return tag.rstrip("-") + ending


def cards_of(board: Board) -> list[Card]:
    """Those in the columns, and then those that are parked."""
    return [*board.phases, *board.parked]


@lru_cache(maxsize=16384)
def slug(title: str) -> str:
    """Lower-case words joined by hyphens, without accents. A number alone is an id and never a slug."""
    return "-".join(re.findall(r"[^\W_]+", folded(title))) if any(map(str.isalpha, title)) else ""


def mark(card: Card) -> str:
    """The checksum of a card's title."""
    return checksum(slug(card.title))


def sign(card: Card) -> str:
    """The checksum of what tells a card from a namesake: the first thing under it, or else its section."""
    tasks, group = (card.plans, card.group) if isinstance(card, Phase) else ((), None)
    said = (card.description.partition("\n")[0], *(task.title for task in tasks[:1]), group)
    return checksum(slug(next(filter(None, said), "")))


def _company(board: Board, phase: Phase) -> str:
    from flowboard.identity.titles import is_within, name_of

    name = name_of(phase.title)
    others = [name_of(card.title) for card in cards_of(board) if card.id != phase.id]
    if name in others:
        return A_TWIN
    return AMONG_OTHERS if any(is_within(name, other) for other in others) else ALONE


def checksum(text: str) -> str:
    """Three hexadecimal digits."""
    return f"{crc32(text.encode('utf-8', 'replace')) & 0xFFF:03x}"
