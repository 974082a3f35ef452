"""Taking a phase that has no documents out of the roadmap. The others keep their numbers."""

from flowboard.edit.changes import ChangeSet, FileChange
from flowboard.edit.outcomes import Card, cards_of
from flowboard.errors import MoveRefused
from flowboard.files.contents import file_bytes
from flowboard.files.listing import path_of
from flowboard.layouts.gsd.edits.neighbours import UPCOMING
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.text import first_few

_KEEPER = ".gitkeep"


def remove(plan: OpenPlan, card: Card) -> list[ChangeSet]:
    """Its lines go, and so does a folder that holds only GSD's `.gitkeep`."""
    facts = plan.unshipped(card)
    folders = list(plan.folders_of(facts))
    for folder in folders:
        if documents := [name for name in folder.files if name != _KEEPER]:
            raise MoveRefused(
                f"Phase {card.label} has documents in {path_of(plan.files, folder.path)}: {first_few(documents, 3)}.",
                f"Park it with `stickies card park {card.id} --cancelled`, or run "
                f"{plan.command('phase', '--remove', facts.entry.number)}, which deletes them and renumbers the rest.",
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
