"""The number of a new phase: one that no phase has, or has had, in the roadmap, the folders or the archives."""

import re
from collections.abc import Iterator
from itertools import count

from flowboard.errors import MoveRefused, StickiesError
from flowboard.files.contents import file_source
from flowboard.files.inputs import Inputs
from flowboard.ids import canonical
from flowboard.layouts.gsd import places
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.facts.phase_folders import readings
from flowboard.layouts.gsd.roadmap.log import read_log
from flowboard.patterns import verbose
from flowboard.words.languages import PHASE

BACKLOG = 999
_IN_A_SERIES = verbose(r"(?P<series> [A-Z]+-? | \d+- )? (?P<whole>\d+) [A-Z]? (?:\.\d+[A-Z]?)*  # 7, 2.1, ABC-7, 2-01")
_ARCHIVED = verbose(rf"^ (?:\#+ | [-*][ ]\[.\]) \W* {PHASE} \s* (\w+ (?:[.-]\d+)*)", re.IGNORECASE | re.MULTILINE)


def number_after_all(plan: OpenPlan, last: str | None) -> str:
    """The next whole number. It is of the series of the `last` phase, where ids are like `ABC-7`, `2-01` or `B`."""
    taken = set(_taken(plan))
    if last and re.fullmatch("[A-Y]", last):
        free = (chr(code) for code in range(ord(last), ord("Z") + 1) if chr(code) not in taken)
        return next(free, None) or _no_series(plan, last)
    found = _IN_A_SERIES.fullmatch(last or "0")
    if not found:
        return _no_series(plan, last)
    series = found["series"] or ""
    alike = (it for it in map(_IN_A_SERIES.fullmatch, taken) if it and (it["series"] or "") == series)
    wholes = {int(it["whole"]) for it in alike}
    # A number from the backlog's on, such as a year in a folder's name, is avoided but not counted on from.
    highest = max([int(found["whole"]), *(whole for whole in wholes if whole < BACKLOG)])
    whole = next(whole for whole in count(highest + 1) if whole not in wholes and whole != BACKLOG)
    return canonical(f"{series}{whole}")


def number_after(plan: OpenPlan, number: str) -> str:
    """The next decimal: 4.1 after 4, or 4.2 if that is taken. After 4.1 it is 4.2, or 4.1.1 if that is taken."""
    taken = set(_taken(plan))
    whole, _, part = number.rpartition(".")
    if whole and part.isdecimal() and not any(_decimal_of(whole, other) > int(part) for other in taken):
        return f"{whole}.{int(part) + 1}"
    return f"{number}.{max((_decimal_of(number, other) for other in taken), default=0) + 1}"


def _decimal_of(whole: str, number: str) -> int:
    found = re.match(rf"{re.escape(whole)}\.(\d+)", number)
    return int(found[1]) if found else 0


def _no_series(plan: OpenPlan, last: str | None) -> str:
    raise MoveRefused(f"No id follows from that of phase {last}.", f"Add the phase with {plan.command('phase')}.")


def _taken(plan: OpenPlan) -> Iterator[str]:
    yield from (facts.entry.number for facts in plan.project.phases)
    yield from (mention.number for mention in plan.mentions if mention.kind != "row")
    milestones = list(plan.project.roadmap.milestones)
    for folder in plan.folders:
        yield from (number for number, _ in readings(folder.name))
    for name in Inputs(*places.ARCHIVES).among(plan.files.names()):
        try:
            text = file_source(plan.files, name).readable()
        except StickiesError as error:
            raise MoveRefused(f"{error.cause} So it is not known which numbers are taken.", error.fix) from error
        yield from map(canonical, _ARCHIVED.findall(text))
        milestones += read_log(text).lines if "/" not in name else ()
    yield from (end for milestone in milestones for ends in milestone.ranges for end in ends)
