"""Phase folders, current and archived, and which phase each belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from flowboard.ids import canonical
from flowboard.layouts.gsd.facts.milestones import Milestones
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.patterns import verbose
from flowboard.text import likeness

_MOST_CLAIMANTS = 50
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
    """The phase folders that these paths lie in, each with its files."""
    folders: dict[str, PhaseFolder] = {}
    for name in names:
        if found := _split(name):
            path, archive, folder_name, file = found.groups()
            if path not in folders:
                folders[path] = PhaseFolder(path, folder_name, archive.lower() if archive else None, [])
            folders[path].files.append(file)
    return list(folders.values())


_split = lru_cache(maxsize=16384)(_PATH.fullmatch)


@lru_cache(maxsize=4096)
def readings(name: str) -> tuple[tuple[str, str], ...]:
    """Each way to split a name into an id and the rest, longest id first: `03-10-day` may be phase 3-10 or 3."""
    return tuple(_readings(name))


def _readings(name: str) -> Iterator[tuple[str, str]]:
    spellings = [name]
    if not name[:1].isdecimal() and (prefix := _PREFIX.match(name)):
        spellings.append(name[prefix.end() :])
    for text in spellings:
        parts = text.replace("_", "-").replace(" ", "-").split("-")
        for length in range(_most_id_parts(parts), 0, -1):
            yield canonical("-".join(parts[:length])), "-".join(parts[length:])


def _most_id_parts(parts: list[str]) -> int:
    """How many of a name's parts can belong to its id: three of words, two of numbers, or else one."""
    if not parts[0][:1].isdecimal():
        return min(3, len(parts))
    return 2 if len(parts) > 1 and parts[1][:1].isdecimal() else 1


def plan_readings(name: str) -> Iterable[tuple[str, str]]:
    """Each way to split a plan's name into its phase and the rest. Nearly all are a plain `03-01`."""
    if plain := _PLAIN_PLAN.fullmatch(name):
        return ((canonical(plain[1]), plain[2]),)
    return [(number, rest) for number, rest in readings(name) if rest]


def match_folders(
    entries: list[PhaseMentions], folders: list[PhaseFolder], milestones: Milestones
) -> tuple[dict[PhaseMentions, PhaseFolder], list[PhaseFolder]]:
    """Each phase's folder, and the folders that no phase claims. The best fits are matched first."""
    matched: dict[PhaseMentions, PhaseFolder] = {}
    claimed: set[str] = set()
    candidates = _candidates(_by_number(entries), folders, milestones)
    for _, entry, folder in sorted(candidates, key=lambda candidate: candidate[0], reverse=True):
        if entry not in matched and folder.path not in claimed:
            matched[entry] = folder
            claimed.add(folder.path)
    return matched, [folder for folder in folders if folder.path not in claimed]


def _by_number(entries: list[PhaseMentions]) -> dict[str, list[PhaseMentions]]:
    """The phases under each number that their folders may have: `ABC-7` is also under `7`."""
    by_number: dict[str, list[PhaseMentions]] = defaultdict(list)
    for entry in entries:
        by_number[entry.number].append(entry)
        if found := re.fullmatch(r"[A-Z]+-(\d.*)", entry.number):
            by_number[found[1]].append(entry)
    return by_number


def _candidates(
    by_number: dict[str, list[PhaseMentions]], folders: list[PhaseFolder], milestones: Milestones
) -> Iterator[tuple[tuple[float, ...], PhaseMentions, PhaseFolder]]:
    """Each phase and folder that may belong together, after how well they fit."""
    names = [_number_and_slug(folder, by_number) for folder in folders]
    folder_count = Counter(number for number, _ in names)
    for folder, (number, slug) in zip(folders, names, strict=True):
        claimants = by_number.get(number, [])[-_MOST_CLAIMANTS:]
        is_uncontested = len(claimants) == folder_count[number] == 1 and not folder.archive
        is_reused = is_uncontested and milestones.has_shipped_number(number)
        for entry in claimants:
            shipped = milestones.is_shipped(entry.milestone)
            is_in_doubt = is_reused and not shipped and not entry.names_folder(folder.name)
            if is_in_doubt and entry.title.isascii() and not likeness(entry.title, slug):
                continue  # The folder of the shipped phase that had this number, never archived.
            fit = (0.0,) if is_uncontested else _fit(entry, folder, slug, shipped)
            if fit:
                yield fit, entry, folder


def _number_and_slug(folder: PhaseFolder, numbers: Container[str]) -> tuple[str, str]:
    for number, slug in readings(folder.name):
        if number in numbers:
            return number, slug
    return "", ""


def _fit(entry: PhaseMentions, folder: PhaseFolder, slug: str, shipped: bool) -> tuple[float, ...] | None:
    """How well a folder suits a phase with its number. An archive says nothing of another milestone's phase."""
    similarity = 1.0 if entry.names_folder(folder.name) else likeness(entry.title, slug)
    is_own_archive = folder.archive is not None and folder.archive == entry.milestone
    if folder.archive and not is_own_archive and not (similarity >= 0.5 and (entry.says_done or shipped)):
        return None
    has_work = any(name.upper().endswith(("PLAN.MD", "SUMMARY.MD")) for name in folder.files)
    return (is_own_archive and shipped, similarity >= 0.5, has_work, folder.archive is None, similarity, not shipped)
