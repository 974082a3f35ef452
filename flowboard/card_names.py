"""The cards that a name means, where ids are made of words: by id, title or folder, or as an earlier release had it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from flowboard.ids import typed_phase_id


class Named(Protocol):
    """The names that a card goes by."""

    @property
    def id(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def is_named(self) -> bool: ...
    @property
    def former_ids(self) -> tuple[str, ...]: ...
    @property
    def inner_ids(self) -> tuple[str, ...]: ...


_Card = TypeVar("_Card", bound=Named)


def cards_named(phases: Sequence[_Card], typed: str) -> list[_Card]:
    """The cards with this id, else this title or folder, else this former id, else those whose id begins so."""
    name = typed.strip().strip("/").casefold()
    ids = (typed_phase_id(name), typed_phase_id(f"v{name}"))
    if by_id := [phase for phase in phases if typed_phase_id(phase.id) in ids]:
        return by_id
    by_name = [phase for phase in phases if name == phase.title.casefold() or _lies_in(phase, name)]
    if by_name and not any(typed in phase.former_ids[:1] for phase in phases if phase not in by_name):
        return by_name
    if formerly := known_formerly(phases, name):
        return formerly
    start = name if len(name) > 2 else f"{name}-"
    return [phase for phase in phases if phase.is_named and phase.id.casefold().startswith(start)]


def known_formerly(phases: Sequence[_Card], name: str) -> list[_Card]:
    """The card that an earlier release most likely gave this id to or, with none such, all that it may have."""
    likeliest = [phase for phase in phases if name in phase.former_ids[:1]]
    return likeliest or [phase for phase in phases if name in phase.former_ids]


def holding(phases: Sequence[_Card], name: str) -> _Card | None:
    """The only card that has an item which an earlier release may have given this id to."""
    start = f"{name}-" if "-" in name else None
    found = [card for card in phases if any(it == name or (start and it.startswith(start)) for it in card.inner_ids)]
    return found[0] if len(found) == 1 else None


def _lies_in(phase: Named, folder: str) -> bool:
    own = f"/{phase.file}".casefold().rpartition("/")[0]
    return own.endswith(f"/{folder}")
