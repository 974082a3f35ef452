"""Giving a phase another title, in every line that names it. Its folder keeps its name: GSD finds it by number."""

from collections.abc import Iterator
from dataclasses import replace

from flowboard.edit.changes import ChangeSet
from flowboard.edit.outcomes import Card
from flowboard.edit.patch import Patch, unpaired
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Span
from flowboard.layouts.gsd.edits.fields import add_field
from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.likeness import Likeness
from flowboard.layouts.gsd.edits.neighbours import Neighbours
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.edits.titles import spelled_in, text_from, title_span
from flowboard.layouts.gsd.facts.folder_claims import title_match
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.text import alike


def rename(plan: OpenPlan, card: Card, title: str) -> Iterator[ChangeSet]:
    """Where its folder would then seem to be another phase's, a Folder field says that it is not."""
    facts = plan.facts_of(card)
    patch = _retitled(plan, facts, card, title)
    folder = facts.work.folder or next(plan.folders_of(facts), None)
    holder = next(iter([*of_kind(facts, "heading"), *of_kind(facts, "checklist")]), None)
    if not (folder and holder) or facts.entry.field("folder"):
        yield patch.changes()
        return
    renamed = replace(facts.entry, mentions=[replace(mention, title=title) for mention in facts.entry.mentions])
    if facts.entry.says_done or facts.shipped or facts.work.doubtful_folder or title_match(renamed, folder) > 0.5:
        yield patch.changes()
    label = Likeness(plan, Neighbours(plan, [facts], facts.entry.number)).label("folder")
    add_field(plan, patch, holder, f"{label}`{folder.name}`")
    yield patch.changes()


def _retitled(plan: OpenPlan, facts: PhaseFacts, card: Card, title: str) -> Patch:
    """A line that has only the phase's number stays so, unless no line has a title."""
    patch = plan.patch()
    for mention in facts.entry.mentions:
        if not mention.title or (mention.weak and not alike(mention.title, card.title)):
            continue
        span = title_span(plan, mention, card.title)
        if not span:
            raise MoveRefused(
                f"It is not clear where the title of phase {card.label} ends in {plan.where(mention.line)}.",
                "Edit that line by hand.",
            )
        _retitle(plan, patch, mention, span, title)
    if not card.title:
        _give_a_first_title(plan, patch, facts, title)
    return patch


def _retitle(plan: OpenPlan, patch: Patch, mention: Mention, span: Span, title: str, lead: str = "") -> None:
    text = text_from(plan, span.line)
    before, after = text[: span.start] + lead, text[span.end :].partition("\n")[0]
    kept = unpaired(text[span.start : span.end])
    # What opened within the old title now opens before the new one.
    is_open = kept and not unpaired(before)
    start, end = (kept, "") if is_open else ("", kept)
    grid = Grid(plan, mention.line) if mention.kind == "row" else None
    header = grid.header if grid else ""
    spelled = spelled_in(mention.kind, title, lambda way: f"{before}{start}{way}{end}{after}", header)
    new = f"{lead}{start}{spelled}{end}"
    if grid:
        patch.rewrite(span.line, grid.edited(span.line, [(span, new)]))
    else:
        patch.replace(span, new)


def _give_a_first_title(plan: OpenPlan, patch: Patch, facts: PhaseFacts, title: str) -> None:
    for mention in facts.entry.mentions:
        if (at := mention.number_at) and (mention.kind != "row" or mention is facts.entry.main):
            end = at.end + plan.line(at.line).startswith((":", "."), at.end)
            _retitle(plan, patch, mention, Span(at.line, at.end, end), title, ". " if mention.kind == "row" else ": ")
