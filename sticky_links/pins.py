"""A tag that says which phase a note meant by a number, so that the note follows it when GSD renumbers."""

import re
from binascii import crc32
from typing import NamedTuple

from flowboard.ids import PhaseId, plain_id, typed_phase_id
from flowboard.model import Board, Phase
from sticky_links.portable.lookup import folded
from sticky_links.portable.rules import MAX_TAG, PIN, units

_GONE = "-"  # No title has this slug.


class Pin(NamedTuple):
    """The phase that a note meant by a number, as it is stored in a tag.

    A tag is short, so `slug` is the start of the title and `mark` a checksum of all of it.

    `after` is the mark of the phase that would get the number if this one were removed.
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

    def namesakes(self, board: Board) -> list[Phase]:
        """The phases that have the pinned title."""
        return [it for it in board.phases if _mark(it) == self.mark and slug(it.title).startswith(self.slug)]

    def may_have_meant(self, phase: Phase) -> bool:
        """Whether the pinned title gave one of the phase's former ids, or an item's. Its last word may be cut."""
        from flowboard.checklists.names import MOST_WORDS
        from flowboard.checklists.names import slug as id_from

        start = id_from(self.slug.rpartition("-")[0] or self.slug, MOST_WORDS)
        names = (*phase.former_ids, *phase.inner_ids)
        return self.slug != _GONE and any(name.startswith(start) for name in names)

    def phase(self, board: Board) -> Phase | None:
        """The phase now, or None where it has left this board."""
        from flowboard.history.identity import phase_now

        if self.slug == _GONE:
            return None
        if not self.slug and board.traits.has_word_ids:  # Such as v1.0 or 2027, which is all that the card is called.
            return next((phase for phase in board.phases if phase.id == self.id), None)
        namesakes = sorted(self.namesakes(board), key=lambda phase: phase.id != self.id)
        title = next((phase.title for phase in namesakes), None)
        found = phase_now(
            board, self.id, self.slug.replace("-", " ") if title is None else title, self.milestone or None
        )
        return None if found and title is None and _mark(found) == self.after else found


def pin(number: PhaseId, phase: Phase, after: Phase | None) -> Pin:
    """The pin by which `number` means `phase`, and never `after`."""
    return Pin(number, phase.milestone or "", _mark(phase), _mark(after or phase), slug(phase.title))


def gone(number: PhaseId) -> Pin:
    """The pin by which `number` means no phase, since its own was removed."""
    return Pin(number, "", "000", "000", _GONE)


def pin_on(board: Board, phase: Phase) -> Pin:
    """The pin for a phase of this board."""
    later = board.phases[board.phases.index(phase) + 1 :]
    depth = plain_id(phase.id).count(".")
    return pin(phase.id, phase, next((other for other in later if plain_id(other.id).count(".") == depth), None))


def pins_in(tags: tuple[str, ...]) -> dict[PhaseId, Pin]:
    """The pins among some tags, by the id that each explains. Of two for one id, the later holds."""
    found = (Pin(*match.groups()) for tag in tags if (match := re.fullmatch(PIN, tag)))
    return {typed_phase_id(pin.id): pin for pin in found}


def slug(title: str) -> str:
    """Lower-case words joined by hyphens, without accents. A number alone is an id and never a slug."""
    return "-".join(re.findall(r"[^\W_]+", folded(title))) if any(map(str.isalpha, title)) else ""


def _mark(phase: Phase) -> str:
    return f"{crc32(slug(phase.title).encode('utf-8', 'replace')) & 0xFFF:03x}"
