"""The source for STATE.md: the milestone, and where GSD says that the work stands."""

from __future__ import annotations

import re

from flowboard.files.listing import Files
from flowboard.ids import PHASE_ID, VERSION, canonical
from flowboard.layouts.gsd.documents.headers import Header, read_header
from flowboard.layouts.gsd.documents.reports import document_lines, section
from flowboard.layouts.gsd.facts.project import ProjectFacts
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
    header, file = read_header(files, names[0]), f"{files.base}/{names[0]}"
    for line, message in header.problems:
        project.problems.append(Problem(file=file, line=line, message=message, fix="Repair the file."))
    if version := re.match(VERSION, "v" + header.first("milestone").lower().removeprefix("v")):
        title = header.first("milestone_name")
        name = "" if title == "milestone" else title[:120]  # GSD's placeholder.
        project.stated_milestone = Milestone(id=version[0], name=name)
    project.position = _position(header, document_lines(files, names[0]), file)


def _position(header: Header, lines: list[str], file: str) -> Position:
    """The body comes first: the front matter is derived from it, and says `executing` as soon as a phase is planned."""
    body = header.text.count("\n") + 1 if header.text else 0
    everywhere = _fields(lines[body:], body + 1)
    here = section(lines, "current position")
    fields = _fields(*here) if here else everywhere

    def said(key: str, among: dict[str, tuple[str, int]] = fields) -> str:
        entry = header.entry(key.replace(" ", "_")) or header.entry(f"current_{key}")
        text = among[key][0] if key in among else words(entry.text.strip().strip("\"'")) if entry else ""
        return "" if text.lower().strip(".-— ") in ("", "none", "null", "n/a") else text[:300]

    named = _PHASE.match(said("phase"))
    phase = canonical(named["id"]) if named else None
    running = _EXECUTING.match(fields["status"][0]) if "status" in fields else None
    if running and running["id"]:
        phase = canonical(running["id"])
    is_marked = "status" not in fields and "phase" in fields and fields["phase"][0].upper().endswith("EXECUTING")
    date = DATE.search(said("last activity"))
    return Position(
        file=file,
        line=fields.get("phase", ("", header.line_of("current_phase")))[1],
        phase=phase,
        status=said("status"),
        executing=bool(phase and (running or is_marked)),
        stopped_at=said("stopped at", everywhere),
        last_activity=date[0] if date else None,
    )


def _fields(lines: list[str], first_line: int) -> dict[str, tuple[str, int]]:
    """The first value of each field, with its line."""
    fields: dict[str, tuple[str, int]] = {}
    for number, line in enumerate(lines, first_line):
        if found := _FIELD.match(line[:1000]):
            fields.setdefault(found["key"].lower(), (words(found["value"]), number))
    return fields
