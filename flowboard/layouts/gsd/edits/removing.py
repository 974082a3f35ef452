"""Taking a phase that has no documents out of the roadmap. The others keep their numbers."""

import re
from typing import NamedTuple

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.edit.outcomes import Card, cards_of
from flowboard.errors import MoveRefused
from flowboard.files.contents import file_bytes
from flowboard.files.listing import path_of
from flowboard.layouts.gsd.board.dependencies import DependencyResolver
from flowboard.layouts.gsd.commands import gsd_id
from flowboard.layouts.gsd.edits.neighbours import UPCOMING
from flowboard.layouts.gsd.edits.parking import STRUCK_LABEL
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.edits.titles import text_from
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.text import first_few
from flowboard.words.depends_on import read_dependencies
from flowboard.words.references import Dependencies

_KEEPER = ".gitkeep"


class _Field(NamedTuple):
    line: int
    said: Dependencies


def remove(plan: OpenPlan, card: Card) -> list[ChangeSet]:
    """Its lines go, and so does a folder that holds only GSD's `.gitkeep`."""
    facts = plan.unshipped(card)
    _refuse_if_a_parked_phase_needs(plan, card)
    folders = list(plan.folders_of(facts))
    for folder in folders:
        if documents := [name for name in folder.files if name != _KEEPER]:
            advice = f"Park it with `stickies card park {card.id} --cancelled`"
            if number := gsd_id(card.id, folder.path):
                advice += f", or run {plan.command('phase', '--remove', number)}"
                advice += ", which deletes them and renumbers the rest"
            raise MoveRefused(
                f"Phase {card.label} has documents in {path_of(plan.files, folder.path)}: {first_few(documents, 3)}.",
                f"{advice}.",
            )
    if len(cards_of(plan.board)) == 1 and not plan.project.milestones.latest_shipped:
        raise MoveRefused(f"Phase {card.label} is the only one, and a roadmap needs one.", "Add another first.")
    patch = plan.patch()
    extents = [_with_its_rule(plan, it) if it.kind == "heading" else plan.extent(it) for it in facts.entry.mentions]
    for first, last in [*extents, *_emptied_heading(plan, extents)]:
        patch.cut(first, last)
    keepers = [f"{folder.path}/{_KEEPER}" for folder in folders]
    gone = (FileChange(path_of(plan.files, name), file_bytes(plan.files, name), None) for name in keepers)
    return [(*patch.changes(), *gone)]


def _refuse_if_a_parked_phase_needs(plan: OpenPlan, card: Card) -> None:
    """The board holds no needs of parked phases, but they count again once such a phase is back."""
    resolver = DependencyResolver(plan.project.phases, plan.project.was_shipped)
    for parked in plan.board.parked:
        facts = plan.phases[parked.id]
        field = None if parked is card or facts.shipped else _needs_once_back(plan, facts)
        if field and card.id in resolver.of_field(field.said, facts).phases:
            raise MoveRefused(
                f"{card.label} is needed by {parked.label}, which is parked.",
                f"Drop that first, at {plan.where(field.line)}, or remove phase {parked.id} before it.",
            )


def _needs_once_back(plan: OpenPlan, facts: PhaseFacts) -> _Field | None:
    """A parked phase's `Depends on` field, whose label may have been struck out with the phase."""
    if (field := facts.entry.field("depends on")) and field.needs:
        return _Field(field.line, field.needs)
    for first, last in map(plan.extent, of_kind(facts, "heading")):
        for line in range(first, last + 1):
            if label := STRUCK_LABEL.search(plan.line(line)):
                value = text_from(plan, line, last - line + 1)[label.end() :].lstrip(":* ")
                return _Field(line, read_dependencies(re.split(r"\n\s*(?:\n|\*\*)", value)[0]))
    return None


def _with_its_rule(plan: OpenPlan, mention: Mention) -> tuple[int, int]:
    """A section's lines, with the rule that parts it from the one before it or, for the first, the next."""
    first, last = plan.extent(mention)
    above, below = plan.nearest_text(first, -1), plan.nearest_text(last, 1)
    sections = [it for it in plan.mentions if it.kind == "heading" and it is not mention]
    before = [it for it in sections if it.line < first][-1:]
    follows_a_section = any(plan.extent(it)[1] == plan.nearest_text(above, -1) for it in before)
    comes_before_a_section = any(it.line == plan.nearest_text(below, 1) for it in sections)
    if plan.is_rule(above) and plan.is_rule(below):
        return above, last
    if plan.is_rule(below) and comes_before_a_section:
        return first, below
    is_last = not any(it.line == below for it in sections)
    return (above if plan.is_rule(above) and follows_a_section and is_last else first), last


def _emptied_heading(plan: OpenPlan, extents: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The heading that `add` wrote for the phase, if nothing else has come to stand under it."""
    cut = {line for first, last in extents for line in range(first, last + 1)}
    for heading in (it for it in plan.landmarks if plan.line(it.line) == UPCOMING):
        under = {line for line in range(heading.line + 1, plan.end_of_part(heading) + 1) if plan.line(line).strip()}
        if under and under <= cut:
            above = plan.nearest_text(heading.line, -1)
            return [(above if plan.is_rule(above) else heading.line, heading.line)]
    return []
