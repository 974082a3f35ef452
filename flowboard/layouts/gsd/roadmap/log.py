"""MILESTONES.md, GSD's log of what has shipped: each milestone's name, date and phase numbers."""

import re
from typing import NamedTuple

from flowboard.ids import canonical
from flowboard.layouts.gsd.roadmap.milestone_lines import milestone_line
from flowboard.layouts.gsd.roadmap.records import EARLIER, MilestoneLine
from flowboard.patterns import verbose
from flowboard.text import words

_NUMBER = r"\d{1,6}(?:\.\d{1,4})?"
# A number alone may be a count, as in "Phases completed: 8 phases" and "Phases: 3 | Plans: 9".
_SPAN = verbose(
    rf"""\W* phases (?:[ ]completed)? :[ ] (?:\d+[ ]phases[ ]\()? (?:phases[ ])?    # Phases completed: 2 phases (
    (?P<low>{_NUMBER}) (?: [ ]?[-–—][ ]? (?P<high>{_NUMBER}) | (?=[ ]\() )          # 7-8
    """,
    re.IGNORECASE,
)
_PROJECT = re.compile(r"# +(?:project )?milestones\s*[:—–-]\s*(.+)", re.IGNORECASE)


class MilestoneLog(NamedTuple):
    """The project's name, if the log gives one, and its shipped milestones as they are written."""

    title: str = ""
    lines: tuple[MilestoneLine, ...] = ()


def read_log(text: str) -> MilestoneLog:
    """What the text of MILESTONES.md says."""
    title, is_open, in_code = "", False, False
    found: list[MilestoneLine] = []
    for number, line in enumerate(text.splitlines(), 1):
        in_code ^= line.lstrip().startswith(("```", "~~~"))
        if in_code:
            continue
        if named := _PROJECT.match(line[:300]):
            title = title or words(named[1])
        elif line.startswith(("## ", "### ")):
            entry = milestone_line(line.lstrip("# "), number, expected=True)
            if entry and entry.state == "done" and entry.id != EARLIER:
                found.append(entry)
                is_open = True
            elif line.startswith("## "):
                is_open = False
        elif is_open and not found[-1].ranges and (span := _SPAN.match(words(line[:200]))):
            found[-1] = found[-1]._replace(ranges=((canonical(span["low"]), canonical(span["high"] or span["low"])),))
    return MilestoneLog(title, tuple(found))
