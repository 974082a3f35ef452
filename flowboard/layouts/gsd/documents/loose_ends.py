"""The free-form lists of open work: STATE.md's concerns, deferred items, and what a pause says to do next."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowboard.layouts.gsd.documents.reports import LONGEST_TEXT, ReportSection, section, table_records
from flowboard.patterns import verbose
from flowboard.text import words

MOST_RECORDS = 500

_CLOSED = "resolved|fixed|done|closed|completed?|cleared|acknowledged|superseded|obsolete|cancell?ed|wont.?fix"
_BULLET = verbose(r"[ ]? (?:[-*+]|\d{1,3}[.)]) [ \t]+ (?:\[[ ]\][ ])? (?P<text>\S.*)  # - The kiln is cold")
_NOTHING = verbose(
    r"""\W* (?: none\b (?![ ]of\b) | n/a\b | nothing\W*$                         # None yet.
    | no[ ] (?:\w+[ ]){0,2} (?:blockers?|concerns?)\b | issues[ ]that[ ]affect )  # No open blockers
    """,
    re.IGNORECASE,
)
_REFERENCE = r"(?: (?:phases?|plans?|wave|quick|task|commit|PR)[ -]\#?\w*\d | v\d | \d+[-.]\d | \d+\W*$ | \d+[):] )"
# A word such as "fixed" is a verdict only where it is set apart, and is no part of the sentence.
_VERDICT = rf"""(?i: (?:resolved|superseded) [*_]* [ ] (?:in|by|via|with|during|at|on|for|as)[ ]  # resolved by a retry
    | (?:{_CLOSED}) [*_ ]* (?: $ | [:\])(—–,;✅✓] | \.(?!\w) | -+[ ] | upstream\b                # Fixed: …
        | (?:(?:in|by|on|via|during|as[ ]of)[ ])? {_REFERENCE}                                  # fixed in phase 3
        | (?:items|issues|concerns|blockers)\W*$ ) )                                            # Closed items
"""
_STRUCK = verbose(
    rf"""^ (?: ~~ | \[[xX]\] | ✅ | ✓ | \W* {_VERDICT} )
    | [(\[] (?i: (?:phase[ ]|plan[ ]|v)? \d[\w.-]* [ ,:—–-]+ | now[ ] )? [*_]* {_VERDICT}       # [Phase 2 resolved]
    | (?: [:.\])—–→✅✓] | [ ]-+ | \*\* | ~~ ) [*_ ]* (?=FIXED|CLOSED) {_VERDICT}                # … — FIXED
    | (?<!NOT[ ]) (?<!not[ ]) (?<!be[ ]) \b (?: RESOLVED\b | (?:FIXED|CLOSED)[ ]in[ ](?i:{_REFERENCE}) )
    """
)
_CLOSED_STATUS = verbose(rf"[\s*_-]* status [*_]* : \W* (?:{_CLOSED}) \b  # **Status:** resolved", re.IGNORECASE)
_STATUS_BULLET = verbose(
    r"[-*+] [ ]+ [*_]* status [*_]* :  # - Status: open, which is about the item above", re.IGNORECASE
)
_LABEL = verbose(r"\*\* [^*]{1,40} (?: :\*\* | \*\*: )  # **Found during:**")


class Listed(NamedTuple):
    """An entry of a list, from `line` to `end`."""

    line: int
    end: int
    text: str


def is_closed(status: str) -> bool:
    """Whether a status says that nothing more is to be done."""
    return bool(re.match(rf"\W*(?:{_CLOSED}|solved|shipped|verified)(?![a-z])", status, re.IGNORECASE))


def concerns_section(lines: list[str]) -> ReportSection | None:
    """Where STATE.md lists its blockers and concerns."""
    return section(lines, r"(?:(?:open|active|known|current)[ ])?(?:blockers?|concerns?)\b(?!.*resolved)")


def bullets(lines: list[str], first_line: int) -> Iterator[Listed]:
    """Each top-level item, with the lines below it."""
    starts = [(index, found["text"]) for index, line in enumerate(lines) if (found := _BULLET.match(line))]
    for index, text in starts[:MOST_RECORDS]:
        if index > starts[0][0] and _STATUS_BULLET.match(lines[index]):
            continue
        below = _hanging(lines[index + 1 : index + 200])
        yield Listed(first_line + index, first_line + index + len(below), " ".join([text, *below])[:LONGEST_TEXT])


def _hanging(lines: list[str]) -> list[str]:
    """Those of the lines after a bullet that belong to it: indented ones, its status, and a sentence that runs on."""
    count = 0
    for at, line in enumerate(lines):
        runs_on = at == count and line[:1].islower() and ":" not in line
        if line.startswith(("  ", "\t")) or runs_on or (at == count and _STATUS_BULLET.match(line)):
            count = at + 1
        elif line:
            break
    return [line.strip() for line in lines[:count]]


def open_bullets(lines: list[str], first_line: int) -> Iterator[Listed]:
    """Those that are neither a placeholder nor marked as dealt with."""
    for entry in bullets(lines, first_line):
        below = lines[entry.line - first_line + 1 : entry.end - first_line + 1]
        if not (_NOTHING.match(entry.text) or _STRUCK.search(entry.text) or any(map(_CLOSED_STATUS.match, below))):
            yield entry


def deferred_entries(lines: list[str]) -> Iterator[Listed]:
    """Each innermost heading is one entry, unless it has only bare items. Without one, each item or row is."""
    heads = [index for index, line in enumerate(lines) if re.match(r"#{2,4}[ \t]", line)][:MOST_RECORDS]
    if not heads:
        yield from open_bullets(lines, 1)
        for row in table_records(lines, every_table=True)[:MOST_RECORDS]:
            if not any(is_closed(cell) for cell in lines[row.line - 1].split("|") if len(cell.split()) == 1):
                yield Listed(row.line, row.line, row.title)
    for start, end in zip(heads, [*heads[1:], len(lines)], strict=False):
        filled = [index for index in range(start + 1, end) if lines[index].strip("- ")]
        title, body = lines[start].lstrip("# \t"), [lines[index] for index in filled]
        if not body or _STRUCK.search(title):
            continue
        items = [found["text"] for line in body if (found := _BULLET.match(line))]
        is_list = _BULLET.match(body[0]) and not any(map(_LABEL.match, items))
        if any(_CLOSED_STATUS.match(line) for line in body if not (is_list and line[0].isspace())):
            continue
        if is_list:
            yield from open_bullets(lines[start + 1 : end], start + 2)
        elif not _NOTHING.match(body[0]):
            yield Listed(start + 1, filled[-1] + 1, title)


def next_action(lines: list[str]) -> str:
    """The first paragraph under a pause's `<next_action>` tag or heading."""
    after = "\n".join(lines).partition("<next_action>")[2].partition("</next_action>")[0]
    found = section(lines, "next (?:action|step)")
    text = after or "\n".join(found.lines if found else ())
    return words(text.strip().partition("\n\n")[0][:LONGEST_TEXT])
