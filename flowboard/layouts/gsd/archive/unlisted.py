"""Phase folders that no roadmap names: the phase that each stands for, and the milestone that it lies in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.ids import Order, canonical, is_backlog, order, plain_id
from flowboard.layouts.gsd.archive.entries import ArchiveEntry
from flowboard.layouts.gsd.archive.outline import CurrentRoadmap
from flowboard.layouts.gsd.archive.releases import Releases
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, readings
from flowboard.text import alike

# Each named phase's place in the order, its milestone, and whether it has shipped.
_Known = list[tuple[Order, str | None, bool]]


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
    places = {path.rpartition("/")[2]: path.lower().startswith("phases/") for path in taken}
    known: _Known = [(order(entry.number), entry.milestone, True) for entry in entries if not entry.twin]
    known += [(order(phase.number), phase.milestone, phase.shipped) for phase in outline.phases]
    numbers = {key for key, _, _ in known}
    housed = {(phase.milestone, phase.number): phase.title for phase in outline.phases if phase.folder}
    housed |= {(entry.milestone, entry.number): entry.title for entry in entries if entry.folder}
    for folder in (folder for folder in free if folder.path not in taken):
        number, title = _number_and_title(folder)
        has_work = any(re.search("PLAN|SUMMARY", name.upper()) for name in folder.files)
        is_copy = folder.name in places and (places[folder.name] or not folder.archive)
        is_parked = any(plain_id(name) == number and alike(title, called) for name, called in outline.parked)
        is_a_phase = has_work or (number[:1].isdecimal() and order(number) not in numbers)
        if is_a_phase and number and not (is_copy or is_parked or is_backlog(number)):
            places[folder.name] = not folder.archive
            milestone, shipped = _place(folder, number, known, outline, releases)
            # That milestone's phase has another folder and another title, so this one began later.
            if not folder.archive and not alike(title, housed.get((milestone, number), title)):
                milestone, shipped = outline.current, False
            yield Unlisted(folder, number, title, milestone, shipped)


def _number_and_title(folder: PhaseFolder) -> tuple[str, str]:
    """`02-01-sync` is phase 2-01 only if its plans are numbered like `02-01-03`."""
    found = list(readings(folder.name))
    numbered = [reading for reading in found if reading[0][:1].isdecimal()] or found[-1:]
    is_hyphenated = any(re.match(r"\d+-\d+-\d+-(?:PLAN|SUMMARY)", name) for name in folder.files)
    number, slug = numbered[0 if is_hyphenated else -1] if numbered else (canonical(folder.name), "")
    title = " ".join(slug.replace("-", " ").split())
    return number, title[:1].upper() + title[1:]


def _place(
    folder: PhaseFolder, number: str, known: _Known, outline: CurrentRoadmap, releases: Releases
) -> tuple[str | None, bool]:
    """The milestone, and whether the phase has shipped. The first archive of folders may hold older milestones' too."""
    spanning, key = releases.spanning(number), order(number)
    if said := releases.leading(folder.name):
        return said, releases.is_shipped(said)
    if folder.archive:
        earlier = [name for name in spanning if releases.rank[name] <= releases.rank[folder.archive]]
        name = earlier[-1] if earlier and releases.has_range(folder.archive) else folder.archive
        return name, releases.is_shipped(name)
    if spanning:
        # Where numbering has started again, a folder beside that of the current phase is the older phase's.
        is_taken = any(phase.number == number and not phase.shipped for phase in outline.phases)
        name = next((name for name in reversed(spanning) if is_taken and releases.is_shipped(name)), spanning[-1])
        return name, releases.is_shipped(name)
    if parents := [(milestone, shipped) for other, milestone, shipped in known if other[:1] == key[:1]]:
        return parents[-1]
    open_numbers = [other for other, _, shipped in known if not shipped]
    shipped_ones = [name for name in releases.by_id if releases.is_shipped(name)]
    has_a_past = shipped_ones or min(open_numbers, default=()) >= order("3")
    if has_a_past and any(key < other for other, _, _ in known) and all(key < other for other in open_numbers):
        vague = [name for name in shipped_ones if not releases.has_range(name)]
        return vague[0] if len(vague) == 1 else None, True
    if not known and len(shipped_ones) == 1 and not outline.current and not releases.has_range(shipped_ones[0]):
        return shipped_ones[0], True
    return outline.current, False
