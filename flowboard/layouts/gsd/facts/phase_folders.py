"""Phase folders, current and archived, and which phase each belongs to."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from flowboard.ids import canonical
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.patterns import verbose
from flowboard.text import likeness

_PATH = verbose(
    r"""( (?: milestones/ ([^/]+?) (?:-phases|/phases) | phases ) / ([^/]+) )   # milestones/v1.0-phases/03-export
    / (.+)                                                                      # /03-01-PLAN.md
    """,
    re.IGNORECASE,
)
_PLAIN_PLAN = re.compile(r"([\d.]+)-(\d+)(?:-PLAN)?")
_PREFIX = verbose(r"phase[-_ ]?(?=\d) | [a-z][a-z\d]{0,9} (?:\.\d+)? -(?=\d)  # phase-03, ABC.02-05", re.IGNORECASE)


class PhaseFolder(NamedTuple):
    """A phase's folder. `archive` is the milestone that it was archived with, and `files` are relative to `path`."""

    path: str
    name: str
    archive: str | None
    files: list[str]


def list_folders(names: list[str]) -> list[PhaseFolder]:
    folders: dict[str, PhaseFolder] = {}
    for name in names:
        if found := _split(name):
            if found[1] not in folders:
                folders[found[1]] = PhaseFolder(found[1], found[3], found[2].lower() if found[2] else None, [])
            folders[found[1]].files.append(found[4])
    return list(folders.values())


_split = lru_cache(maxsize=16384)(_PATH.fullmatch)


@lru_cache(maxsize=4096)
def readings(name: str) -> tuple[tuple[str, str], ...]:
    """Each way to split a name into an id and the rest, longest id first: `03-10-day` may be phase 3-10 or 3."""
    return tuple(_readings(name))


def _readings(name: str) -> Iterator[tuple[str, str]]:
    prefix = None if name[:1].isdecimal() else _PREFIX.match(name)
    for text in (name, name[prefix.end() :]) if prefix else (name,):
        parts = text.replace("_", "-").replace(" ", "-").split("-")
        longest = 3 if not text[:1].isdecimal() else 2 if parts[1:] and parts[1][:1].isdecimal() else 1
        for length in range(min(longest, len(parts)), 0, -1):
            yield canonical("-".join(parts[:length])), "-".join(parts[length:])


def plan_readings(name: str) -> Iterable[tuple[str, str]]:
    """Each way to split a plan's name into its phase and the rest. Nearly all are a plain `03-01`."""
    if plain := _PLAIN_PLAN.fullmatch(name):
        return ((canonical(plain[1]), plain[2]),)
    return [(number, rest) for number, rest in readings(name) if rest]


def match_folders(
    entries: list[PhaseMentions], folders: list[PhaseFolder], milestones: Milestones
) -> tuple[dict[PhaseMentions, PhaseFolder], list[PhaseFolder]]:
    """Each phase's folder, and the folders that no phase claims."""
    by_number: dict[str, list[PhaseMentions]] = defaultdict(list)
    for entry in entries:
        by_number[entry.number].append(entry)
        if found := re.fullmatch(r"[A-Z]+-(\d.*)", entry.number):
            by_number[found[1]].append(entry)
    named = [next((found for found in readings(f.name) if found[0] in by_number), ("", "")) for f in folders]
    folder_count = Counter(number for number, _ in named)
    offers: list[tuple[tuple[float, ...], PhaseMentions, PhaseFolder]] = []
    for folder, (number, slug) in zip(folders, named, strict=True):
        rivalry = by_number.get(number, [])[-50:]
        is_uncontested = len(rivalry) == folder_count[number] == 1 and not folder.archive
        is_reused = is_uncontested and milestones.has_shipped_number(number)
        for entry in rivalry:
            shipped = milestones.is_shipped(entry.milestone)
            if is_reused and not shipped and entry.title.isascii() and not likeness(entry.title, slug):
                continue  # The folder of the shipped phase that had this number, never archived.
            if fit := (0.0,) if is_uncontested else _fit(entry, folder, slug, shipped):
                offers.append((fit, entry, folder))
    matched: dict[PhaseMentions, PhaseFolder] = {}
    claimed: set[str] = set()
    for _, entry, folder in sorted(offers, key=lambda offer: offer[0], reverse=True):
        if entry not in matched and folder.path not in claimed:
            matched[entry] = folder
            claimed.add(folder.path)
    return matched, [folder for folder in folders if folder.path not in claimed]


def _fit(entry: PhaseMentions, folder: PhaseFolder, slug: str, shipped: bool) -> tuple[float, ...] | None:
    """How well a folder suits a phase with its number. An archive says nothing of another milestone's phase."""
    similarity = likeness(entry.title, slug)
    is_own_archive = folder.archive is not None and folder.archive == entry.milestone
    if folder.archive and not is_own_archive and not (similarity >= 0.5 and (entry.says_done or shipped)):
        return None
    has_work = any(name.upper().endswith(("PLAN.MD", "SUMMARY.MD")) for name in folder.files)
    return (is_own_archive and shipped, similarity >= 0.5, has_work, folder.archive is None, similarity, not shipped)
