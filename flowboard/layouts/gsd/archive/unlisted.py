"""Phase folders that no roadmap names: the phase that each stands for, and the milestone that it lies in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.ids import Order, canonical, is_backlog, order, plain_id
from flowboard.layouts.gsd.archive.entries import ArchiveEntry
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap
from flowboard.layouts.gsd.archive.releases import Releases
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, readings
from flowboard.text import alike


class _NamedPhase(NamedTuple):
    """A phase that some roadmap names, by its place in the order."""

    key: Order
    milestone: str | None
    shipped: bool


# A milestone, and whether a phase in it has shipped.
_Place = tuple[str | None, bool]


class Unlisted(NamedTuple):
    """A phase that is known only by its folder."""

    folder: PhaseFolder
    number: str
    title: str
    milestone: str | None
    shipped: bool


def unlisted_phases(
    free: list[PhaseFolder], entries: list[ArchiveEntry], outline: CurrentRoadmap, releases: Releases
) -> Iterator[Unlisted]:
    """A phase for each folder that is left, unless it is parked, a copy, or mere notes on a phase that is known."""
    taken = {entry.folder.path for entry in entries if entry.folder} | {p.folder for p in outline.phases if p.folder}
    is_current_by_name = {path.rpartition("/")[2]: path.lower().startswith("phases/") for path in taken}
    known = [_NamedPhase(order(entry.number), entry.milestone, True) for entry in entries if not entry.twin]
    known += [_NamedPhase(order(phase.number), phase.milestone, phase.shipped) for phase in outline.phases]
    numbers = {phase.key for phase in known}
    housed = {(phase.milestone, phase.number): phase.title for phase in outline.phases if phase.folder}
    housed |= {(entry.milestone, entry.number): entry.title for entry in entries if entry.folder}
    for folder in free:
        number, title = _number_and_title(folder)
        if folder.path in taken or _is_copy(folder, is_current_by_name):
            continue
        if not _is_a_phase(folder, number, numbers) or _is_parked(number, title, outline):
            continue
        is_current_by_name[folder.name] = not folder.archive
        milestone, shipped = _place(folder, number, known, outline, releases)
        # That milestone's phase has another folder and another title, so this one began later.
        if not folder.archive and not alike(title, housed.get((milestone, number), title)):
            milestone, shipped = outline.current, False
        yield Unlisted(folder, number, title, milestone, shipped)


def _is_copy(folder: PhaseFolder, is_current_by_name: dict[str, bool]) -> bool:
    """Two folders of one name are two phases only where both lie in archives."""
    return folder.name in is_current_by_name and (is_current_by_name[folder.name] or not folder.archive)


def _is_a_phase(folder: PhaseFolder, number: str, known_numbers: set[Order]) -> bool:
    """It needs a plan or a summary, or else a number that no known phase has."""
    if not number:
        return False
    has_work = any(re.search("PLAN|SUMMARY", name.upper()) for name in folder.files)
    return has_work or (number[0].isdecimal() and order(number) not in known_numbers)


def _is_parked(number: str, title: str, outline: CurrentRoadmap) -> bool:
    is_named = any(plain_id(name) == number and alike(title, called) for name, called in outline.parked)
    return is_named or is_backlog(number)


def _number_and_title(folder: PhaseFolder) -> tuple[str, str]:
    """`02-01-sync` is phase 2-01 only if its plans are numbered like `02-01-03`."""
    found = list(readings(folder.name))
    numbered = [reading for reading in found if reading[0][:1].isdecimal()] or found[-1:]
    is_hyphenated = any(re.match(r"\d+-\d+-\d+-(?:PLAN|SUMMARY)", name) for name in folder.files)
    number, slug = canonical(folder.name), ""
    if numbered:
        number, slug = numbered[0] if is_hyphenated else numbered[-1]
    title = " ".join(slug.replace("-", " ").split())
    return number, title[:1].upper() + title[1:]


def _place(
    folder: PhaseFolder, number: str, known: list[_NamedPhase], outline: CurrentRoadmap, releases: Releases
) -> _Place:
    """The milestone, and whether the phase has shipped."""
    if stated := _stated_milestone(folder, number, outline, releases):
        return stated, releases.is_shipped(stated)
    key = order(number)
    if parents := [phase for phase in known if phase.key[:1] == key[:1]]:
        return parents[-1].milestone, parents[-1].shipped
    return _place_by_order(key, known, outline, releases)


def _stated_milestone(folder: PhaseFolder, number: str, outline: CurrentRoadmap, releases: Releases) -> str | None:
    """The one in the folder's name, else that of its archive, else the one whose range holds its number."""
    if in_name := releases.leading(folder.name):
        return in_name
    spanning = releases.spanning(number)
    if folder.archive:  # The first archive of folders may hold older milestones' too.
        earlier = releases.up_to(folder.archive, spanning)
        return earlier[-1] if earlier and releases.has_range(folder.archive) else folder.archive
    if not spanning:
        return None
    # Where numbering has started again, a folder beside that of the current phase is the older phase's.
    is_taken = any(phase.number == number and not phase.shipped for phase in outline.phases)
    shipped = [name for name in spanning if releases.is_shipped(name)]
    return shipped[-1] if is_taken and shipped else spanning[-1]


def _place_by_order(key: Order, known: list[_NamedPhase], outline: CurrentRoadmap, releases: Releases) -> _Place:
    """A number below those of all open phases is earlier work. Only a milestone with no range can have held it."""
    open_numbers = [phase.key for phase in known if not phase.shipped]
    shipped = [name for name in releases.by_id if releases.is_shipped(name)]
    without_range = [name for name in shipped if not releases.has_range(name)]
    has_a_past = shipped or min(open_numbers, default=()) >= order("3")
    is_earlier = any(key < phase.key for phase in known) and all(key < other for other in open_numbers)
    if has_a_past and is_earlier:
        return without_range[0] if len(without_range) == 1 else None, True
    is_all_there_was = not known and not outline.current and len(shipped) == 1
    if is_all_there_was and without_range:
        return without_range[0], True
    return outline.current, False
