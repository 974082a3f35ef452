"""What REQUIREMENTS.md says: its requirements, and the phases that its traceability table gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from typing import NamedTuple

from flowboard.ids import VERSION, canonical
from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.icons import ICON, icon_state

# Between an id and its text. A mark between a space and a word opens the text, and so stays.
_SEPARATORS = re.compile(r"\A(?:[:：—–\-. \t]|(?<![ \t])[*_`]|[*_`]{1,3}(?=[:：\s]))*")
_MOST_LINES = 12

# AUTH-01, UI-NAV-3b, SYNC-R01
_FAMILY = r"[A-Z][A-Z\d]{0,15}(?:-[A-Z][A-Z\d]{0,15}){0,2}"
_ID = rf"{_FAMILY}-(?:\d{{1,4}}|[A-Z]\d{{2,3}})[a-z]?"
_IDS = verbose(
    rf"""\b (?P<id> (?P<family> {_FAMILY} - (?:[A-Z](?=\d\d))? ) (?P<first>\d{{1,4}}) [a-z]? ) \b
    (?: [ ]? (?:\.{{2,3}}|–|…|~|through|to) [ ]? (?P=family)?  (?P<last>\d{{1,4}}) \b )?   # AUTH-01..04
    """
)
_DEFINITION = verbose(
    rf"""\s* (?P<lead> (?:[-*+]|\d{{1,3}}[.)]) [ ]+ | \#{{2,6}}[ ]+ | (?=\*\*) | (?={_ID}[:：]) )
    (?: \[(?P<box>.)\][ ]+ )? (?: (?P<icon>{ICON})[ ]* )? [*_`]* (?P<bracket>\[)?
    (?P<id>{_ID}) (?![\w-]|\.\d) (?(bracket)\](?!\()) (?P<text>.*)             # - [x] **AUTH-01**: Sign in
    """
)
_TEXT_IN_CELL = verbose(rf"{_ID} (?: [:：] | [ ][—–-] ) [ ] (?P<text>.+)  # AUTH-01: Sign in")
_NEW_BLOCK = verbose(r"\s* (?: (?:[-*+]|\d{1,3}[.)])[ ] | [#|>] | -{3} | \*\*[^*:]+ (?::\*\*|\*\*:) )")
_MILESTONE = verbose(
    rf"""^\W* (?:milestone[ ])? (?P<first>{VERSION})                              # v1.2 Requirements
    | \b (?:requirements|milestone) \b .*? \b (?P<after>{VERSION})                 # Requirements: Kiln v1.2
    | \b milestone[ ] (?P<number>\d+(?:\.\d+)*)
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


class Heading(NamedTuple):
    """The nearest heading above a line, with the milestone that it lies under and whether that is for `later`."""

    line: int = 0
    level: int = 0
    milestone: str = ""
    later: bool = False


@dataclass
class RequirementLine:
    """An entry that defines a requirement, or a table's row about one. It is `dropped` if struck out or deferred."""

    id: str
    line: int
    under: Heading
    text: str = ""
    met: bool = False
    boxed: bool = False
    dropped: bool = False
    is_row: bool = False
    phases: list[str] = field(default_factory=list)


def requirement_ids(text: str) -> tuple[str, ...]:
    """The ids in a text, with ranges spelled out."""
    ids = []
    for found in _IDS.finditer(text):
        first, last = int(found["first"]), int(found["last"] or 0)
        ids.append(found["id"])
        ids += [f"{found['family']}{n:0{len(found['first'])}}" for n in range(first + 1, min(last, first + 99) + 1)]
    return tuple(dict.fromkeys(ids))


def requirement_lines(lines: list[str]) -> list[RequirementLine]:
    """Every entry and row, in the file's order."""
    lines = [line[: 2 * LONGEST_TEXT].rstrip() for line in lines]
    found: list[RequirementLine] = []
    headings = [Heading()]
    columns: list[str] = []
    for number, line in enumerate(lines, 1):
        if defined := _DEFINITION.match(line.replace("~~", "")):
            found.append(_entry(defined, lines, number, headings[-1]))
        elif line.startswith("#"):
            level = len(line) - len(line.lstrip("#"))
            is_title = level == 1 and not headings[-1].line
            headings = [heading for heading in headings if heading.level < level]
            headings.append(_heading(line, number, level, headings[-1], is_title=is_title))
        if not line.lstrip().startswith("|"):
            columns = []
        elif not columns:
            columns = [cell.lower() for cell in _cells(line)]
        else:
            found += _rows(dict(zip(columns, _cells(line), strict=False)), number, headings[-1])
    return found


def title_milestone(lines: list[str]) -> str:
    """The milestone that the file's title names, if it names one."""
    title = next((line for line in lines if line.startswith("#")), "")[:LONGEST_TEXT]
    named = re.search(rf"\b{VERSION}", title.lower()) if title.startswith("# ") else None
    return named[0] if named else ""


def _heading(line: str, number: int, level: int, above: Heading, *, is_title: bool) -> Heading:
    """Below a milestone's heading, a version is only a topic unless the heading says that it has requirements."""
    title = line.lstrip("# ").lower()
    named = _MILESTONE.search(title)
    is_topic = above.milestone and not re.search("requirements|milestone", title)
    milestone = above.milestone
    if named and not is_topic and not is_title:
        milestone = named["first"] or named["after"] or f"m{named['number']}"
    return Heading(number, level, milestone, above.later or (not is_title and bool(_LATER.search(line))))


def _entry(defined: re.Match[str], lines: list[str], number: int, under: Heading) -> RequirementLine:
    line, name = lines[number - 1], defined["id"]
    text = _SEPARATORS.sub("", defined["text"])
    below = lines[number : number + _MOST_LINES]
    if not text:
        below = list(dropwhile(lambda line: not line, below))
    if not (text and defined["lead"].startswith("#")):
        text = _SEPARATORS.sub("", " ".join([defined["text"], *map(str.strip, takewhile(_goes_on, below))]))
    return RequirementLine(
        name,
        number,
        under,
        text=words(text)[:LONGEST_TEXT],
        met=defined["box"] in ("x", "X") or (not defined["box"] and icon_state(defined["icon"] or "") == "done"),
        boxed=bool(defined["box"] or defined["icon"]),
        dropped="~~" in line[: line.find(name)],
    )


def _goes_on(line: str) -> bool:
    """Whether a line continues the entry above it."""
    return bool(line) and not _NEW_BLOCK.match(line) and not _DEFINITION.match(line)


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


def _rows(row: dict[str, str], line: int, heading: Heading) -> Iterator[RequirementLine]:
    def under(*titles: str) -> str:
        return next((cell for title, cell in list(row.items())[1:] if any(word in title for word in titles)), "")

    first, phases, status = next(iter(row.values()), ""), under("phase"), under("status")
    beside_its_id = _TEXT_IN_CELL.match(first)
    text = under("description", "requirement", "summary", "text", "title", "name")
    for name in requirement_ids(first) if re.match(_ID, first) else ():
        yield RequirementLine(
            name,
            line,
            heading,
            text=text or (beside_its_id["text"] if beside_its_id else ""),
            met=bool(_MET.match(status)),
            dropped=bool(_DROPPED.match(status) or _DROPPED.match(phases)),
            is_row=True,
            phases=_phases_in(phases),
        )
