"""What REQUIREMENTS.md says: its requirements, and the phases that its traceability table gives them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from flowboard.ids import canonical
from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT
from flowboard.patterns import verbose
from flowboard.text import words

# AUTH-01, UI-NAV-3b
_FAMILY = r"[A-Z][A-Z\d]{0,15}(?:-[A-Z][A-Z\d]{0,15}){0,2}"
_ID = rf"{_FAMILY}-\d{{1,4}}[a-z]?"
_IDS = verbose(
    rf"""\b (?P<id> (?P<family>{_FAMILY}) - (?P<first>\d{{1,4}}) [a-z]? ) \b
    (?: [ ]? (?:\.{{2,3}}|–|…|~|through|to) [ ]? (?:(?P=family)-)? (?P<last>\d{{1,4}}) \b )?   # AUTH-01..04
    """
)
_DEFINITION = verbose(
    rf"""\s* (?: [-*+][ ]+ (?:\[(?P<box>.)\][ ]+)? | \#{{2,6}}[ ]+ | (?=\*\*) ) [*_`]*
    (?P<id>{_ID}) (?![\w-]|\.\d) (?P<text>.*)                                  # - [x] **AUTH-01**: Sign in
    """
)
_LATER = verbose(
    r"""(?: ^\W* (?:\d+\W+)? | [(\[:—–/,&][ ]* | [ ]-[ ] | \b(?:v\d[\d.+x]*|explicitly|for|to|and|requirements)[ ] )
    (?: future | deferred | out[ ]of[ ]scope | backlog | later | non-goals )       # Future work, but not Watch Later
    (?= [ ]* (?: $ | [^\w -] | -+[ ] | v\d | (?:to|for|from|until|in|and|or|beyond|work|scope)\b
        | (?:requirement|milestone|version|release|phase|feature|idea|item|enhancement|consideration|candidate) ) )
    | \b (?:future|deferred) \b .* \b requirements \b
    """,
    re.IGNORECASE,
)
_MET = verbose(r"\W* (?:completed?|done|satisfied|verified|validated|met|shipped) \b | ✅ | ✓", re.IGNORECASE)
_DROPPED = verbose(r"\W* (?:deferred|dropped|descoped|cancell?ed|removed|superseded) \b", re.IGNORECASE)
_NUMBER = r"\d{1,6}[A-Za-z]?(?:\.\d{1,6})*"
_PHASES = verbose(
    rf"""(?<![\w.]) (?<!\w-) (?!\d{{4}}-\d\d-) (?P<first>{_NUMBER}) (?!\w)        # Phase 2, 3.1, 02-glaze
    (?: [ ]? (?:-|–|\.\.|to|through) [ ]? (?:Phase[ ])? (?P<last>{_NUMBER}) (?!\w) )?  # Phases 1-3
    """
)


@dataclass
class StatedRequirement:
    """One requirement. It is `later` in a section for future work, and `dropped` where it is struck out or deferred."""

    id: str
    line: int
    text: str = ""
    met: bool = False
    boxed: bool = False
    later: bool = False
    dropped: bool = False
    phases: list[str] = field(default_factory=list)


def requirement_ids(text: str) -> tuple[str, ...]:
    """The ids in a text, with ranges spelled out."""
    ids = []
    for found in _IDS.finditer(text):
        first, last = int(found["first"]), int(found["last"] or 0)
        ids.append(found["id"])
        ids += [f"{found['family']}-{n:0{len(found['first'])}}" for n in range(first + 1, min(last, first + 99) + 1)]
    return tuple(dict.fromkeys(ids))


def stated_requirements(lines: list[str]) -> list[StatedRequirement]:
    """Every requirement, in the order of first mention."""
    stated: dict[str, StatedRequirement] = {}
    later_from, version = 0, ""
    columns: list[str] = []
    for number, line in enumerate(lines, 1):
        line = line[: 2 * LONGEST_TEXT].rstrip()
        defined = _DEFINITION.match(line.replace("~~", ""))
        if line.startswith("##") and not defined:
            level = len(line) - len(line.lstrip("#"))
            named = re.match(r"#+ (v\d[\d.]*)\b.*requirements", line.lower())
            version = version or (named[1] if named else "")
            if not later_from or level <= later_from:
                later_from = level if _LATER.search(line) or (named and named[1] != version) else 0
        if not line.lstrip().startswith("|"):
            columns = []
        elif not columns:
            columns = [cell.lower() for cell in _cells(line)]
        else:
            _read_row(dict(zip(columns, _cells(line), strict=False)), number, bool(later_from), stated)
        if defined:
            entry = stated.setdefault(defined["id"], StatedRequirement(defined["id"], number))
            if not entry.text or (defined["box"] and not entry.boxed):
                entry.text = words(defined["text"].lstrip("*_`:：—–-. \t"))[:LONGEST_TEXT]
                entry.line, entry.boxed, entry.later = number, bool(defined["box"]), bool(later_from)
                entry.dropped |= "~~" in line[: line.find(entry.id)]
                entry.met |= defined["box"] in ("x", "X")
    return list(stated.values())


def _cells(line: str) -> list[str]:
    return [words(cell) for cell in line.strip().strip("|").split("|")]


def _phases_in(cell: str) -> list[str]:
    """The phases that a cell names, with ranges spelled out. `02-03` is a plan of phase 2, unless after "Phases"."""
    phases = []
    for found in _PHASES.finditer(re.sub(r"\(.*?\)|(?<=[Pp]hase)-", " ", cell)):
        first, last = canonical(found["first"]), found["last"]
        phases.append(first)
        if not last or (f"-{last}" in found[0] and last.startswith("0") and "phases" not in cell.lower()):
            continue
        if first.isdecimal() and last.isdecimal():
            phases += map(str, range(int(first) + 1, min(int(last), int(first) + 99) + 1))
        else:
            phases.append(canonical(last))
    return phases


def _read_row(row: dict[str, str], line: int, later: bool, stated: dict[str, StatedRequirement]) -> None:
    def under(*titles: str) -> str:
        return next((cell for title, cell in list(row.items())[1:] if any(word in title for word in titles)), "")

    first, phases, status = next(iter(row.values()), ""), under("phase"), under("status")
    for name in requirement_ids(first) if re.match(_ID, first) else ():
        entry = stated.setdefault(name, StatedRequirement(name, line, later=later))
        entry.text = entry.text or under("description", "requirement", "summary")
        entry.phases += _phases_in(phases)
        entry.met |= bool(_MET.match(status))
        entry.dropped |= bool(_DROPPED.match(status) or _DROPPED.match(phases))
