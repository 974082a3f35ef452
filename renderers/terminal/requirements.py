"""The answer of `requirements`: a line for each, with its phases and plans."""

from __future__ import annotations

import click
from wcwidth import ljust

from flowboard.model import Requirement, RequirementState
from renderers.terminal.styles import dim, glyph, section
from renderers.text import cells, fit, plain
from renderers.view import View
from renderers.wording.cards import State

_GROUPS: dict[RequirementState, tuple[str, State]] = {
    "unmapped": ("In no phase", "needs-you"),
    "doing": ("Under way", "doing"),
    "planned": ("Planned", "ready"),
    "met": ("Met", "done"),
}


def requirements_text(view: View, width: int) -> str:
    """The requirements by state, those that want attention first."""
    found = view.board.requirements
    if not view.traits.traces_requirements:
        return "Requirements are traced only in a GSD project, from .planning/REQUIREMENTS.md.\n"
    if not found and not view.board.has_roadmap:
        return (
            f"Between milestones: there are no requirements until `{plain(view.agenda.command or '')}` writes them.\n"
        )
    if not found:
        return "There are no requirements to trace. List them in REQUIREMENTS.md as `- [ ] **AUTH-01**: text`.\n"
    lines = [click.style(view.title, bold=True), view.requirements_line]
    id_width = max(len(each.id) for each in found)
    room = max(24, width - id_width - max(cells(_trace(each)) for each in found) - 8)
    room = min(room, max(cells(plain(each.text)) for each in found))
    for name, (title, mark) in _GROUPS.items():
        rows = []
        for it in (it for it in found if it.state == name):
            text = ljust(fit(plain(it.text), room), room)
            rows.append(f"{glyph(mark)} {ljust(plain(it.id), id_width)}  {text}  {dim(_trace(it))}")
        lines += section(f"{title} ({len(rows)})", map(str.rstrip, rows))
    return "\n".join(lines) + "\n"


def _trace(requirement: Requirement) -> str:
    phases = f"phase {_few(requirement.phases)}" if requirement.phases else ""
    unknown = f"the roadmap has no phase {_few(requirement.unknown_phases)}" if requirement.unknown_phases else ""
    return plain(" · ".join(filter(None, (phases, _few(requirement.plans), unknown))))


def _few(names: tuple[str, ...]) -> str:
    return ", ".join(names[:2]) + (f" +{len(names) - 2}" if names[2:] else "")
