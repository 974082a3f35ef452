"""The source for STATE.md: the milestone, and where GSD says that the work stands."""

from __future__ import annotations

import re

from flowboard.files.listing import Files
from flowboard.ids import PHASE_ID, VERSION, canonical
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.documents.reports import document_lines, section
from flowboard.layouts.gsd.facts.project import ProjectFacts
from flowboard.layouts.gsd.roadmap.records import Field
from flowboard.model import Milestone, Position, Problem
from flowboard.patterns import verbose
from flowboard.text import DATE, words

_FIELD = verbose(
    r"""[\s*_-]* (?:current[ ])? (?P<key>phase|plan|status|stopped[ ]at|paused[ ]at|last[ ]activity)
    [*_]* [:：] [*_]* \s* (?P<value>.+)                         # **Phase:** 3 of 5 (Export)
    """,
    re.IGNORECASE,
)
_PHASE = verbose(rf"(?:Phase[ ])? (?!v\d) (?P<id>{PHASE_ID})  # 3 of 5 (Export)", re.IGNORECASE)
_EXECUTING = verbose(rf"\W* executing\b (?:[ ]phase[ ](?P<id>{PHASE_ID}))?  # Executing Phase 3", re.IGNORECASE)


def read(files: Files, names: list[str], project: ProjectFacts) -> None:
    """Note the milestone and the position."""
    if not names:
        return
    header = read_header(files, names[0])
    file = f"{files.base}/{names[0]}"
    for line, message in header.problems:
        project.problems.append(Problem(file=file, line=line, message=message, fix="Repair the file."))
    if version := re.match(VERSION, "v" + header.first("milestone").lower().removeprefix("v")):
        title = header.first("milestone_name")
        name = "" if title == "milestone" else title[:120]  # GSD's placeholder.
        project.stated_milestone = Milestone(id=version[0], name=name)
    project.position = _position(header, document_lines(files, names[0]), file)


def _position(header: Header, lines: list[str], file: str) -> Position:
    """Where the work stands.

    The body comes first: the front matter is derived from it, and says `executing` as soon as a phase is planned.
    """
    body = header.text.count("\n") + 1 if header.text else 0
    everywhere = _fields(lines[body:], body + 1)
    current = section(lines, "current position")
    fields = _fields(*current) if current else everywhere
    phase, is_executing = _stated_phase(fields, header)
    date = DATE.search(_value("last activity", fields, header))
    stop, stop_in_header = _value("stopped at", everywhere, header), _value("stopped at", {}, header)
    return Position(
        file=file,
        line=fields["phase"].line if "phase" in fields else header.line_of("current_phase"),
        phase=phase,
        status=_value("status", fields, header),
        executing=bool(phase) and is_executing,
        stopped_at=stop,
        last_activity=date[0] if date else None,
        other_stop="" if stop_in_header == stop else stop_in_header,
    )


def _stated_phase(fields: dict[str, Field], header: Header) -> tuple[str | None, bool]:
    """The current phase, and whether it is said to be executing. "Status: Executing Phase 3" outweighs Phase."""
    named = _PHASE.match(_value("phase", fields, header))
    phase = canonical(named["id"]) if named else None
    if "status" not in fields:
        return phase, "phase" in fields and fields["phase"].text.upper().endswith("EXECUTING")
    executing = _EXECUTING.match(fields["status"].text)
    if executing and executing["id"]:
        phase = canonical(executing["id"])
    return phase, bool(executing)


def _value(key: str, fields: dict[str, Field], header: Header) -> str:
    """A field's text, from the body or else the front matter. A word such as "none" counts as no text."""
    if key in fields:
        text = fields[key].text
    elif entry := header.entry(key.replace(" ", "_")) or header.entry(f"current_{key}"):
        text = words(entry.text.strip().strip("\"'"))
    else:
        return ""
    return "" if text.lower().strip(".-— ") in ("", "none", "null", "n/a") else text[:300]


def _fields(lines: list[str], first_line: int) -> dict[str, Field]:
    """The first value of each field, with its line."""
    fields: dict[str, Field] = {}
    for number, line in enumerate(lines, first_line):
        if found := _FIELD.match(line[:1000]):
            fields.setdefault(found["key"].lower(), Field(words(found["value"]), number))
    return fields
