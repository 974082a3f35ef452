"""Bringing a parked phase back, whether the board parked it or a person did."""

import re

from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch, unpaired
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Span
from flowboard.ids import is_backlog
from flowboard.layouts.gsd.dialect import FORMER_STATUS
from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.likeness import Likeness, NewPhase
from flowboard.layouts.gsd.edits.neighbours import Neighbours, open_phases
from flowboard.layouts.gsd.edits.parking import NOTICE, STRUCK_LABEL
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.edits.statuses import not_started
from flowboard.layouts.gsd.edits.titles import text_from
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mention, PhaseMark
from flowboard.model import ParkedPhase

_Edits = list[tuple[Span, str]]


def unpark(plan: OpenPlan, card: ParkedPhase) -> list[ChangeSet]:
    """Take off its strikes and marks and, if a heading such as Deferred parks it too, carry it out from under that."""
    if is_backlog(plan.phases[card.id].entry.number):
        raise MoveRefused(
            f"Phase {card.label} needs a number outside the backlog, and the board renumbers nothing.",
            f"Run {plan.command('review-backlog')} to promote it.",
        )
    facts = plan.unshipped(card)
    patches = [_unmarked(plan, facts)]
    if any(mention.backlog_heading for mention in facts.entry.mentions):
        patches.append(_carried_out(plan, _unmarked(plan, facts), facts))
    return [patch.changes() for patch in patches]


def _unmarked(plan: OpenPlan, facts: PhaseFacts) -> Patch:
    patch = plan.patch()
    for mention in facts.entry.mentions:
        edits = [edit for mark in mention.marks for edit in _without_mark(plan, mention, mark)]
        struck = (edit for edit in _without_strikes(plan, mention) if not any(_overlap(edit[0], it) for it, _ in edits))
        edits = [*edits, *struck]
        if mention.kind == "row":
            patch.rewrite(mention.line, Grid(plan, mention.line).edited(mention.line, edits))
            continue
        for span, text in edits:
            patch.replace(span, text)
        if mention.kind == "heading":
            _without_notices(plan, patch, mention)
    return patch


def _without_mark(plan: OpenPlan, mention: Mention, mark: PhaseMark) -> _Edits:
    """A parked phase is not finished, so the tick that freed others goes too."""
    if mark.place == "box" and mark.state == "done" and mark.text.startswith("["):
        return [(mark.span, "[ ]")]
    if mark.state != "parked":
        return []
    line, start, end = mark.span
    text = plan.line(line)
    if mark.place == "box":
        return [(mark.span, plan.author.icon("todo"))]
    is_whole_cell = text[:start].rstrip().endswith("|") and text[end:].lstrip()[:1] in ("|", "")
    if mark.place == "status" or (mark.place == "cell" and is_whole_cell):
        return [(mark.span, _status(plan, mention, mark))]
    is_before_title = mention.number_at and start < mention.number_at.start
    if is_before_title:
        return [(Span(line, start, len(text) - len(text[end:].lstrip())), "")]
    if not mark.text.rstrip("*_").endswith((")", "]")):  # Its reason runs on, as in "— Deferred to v2".
        reason = re.match(r"(?:(?! (?:[—–]|--?) |\*\*|~~|\s*$|\s*\||</).)*", text[end:])
        end += reason.end() if reason else 0
    return [(Span(line, len(text[:start].rstrip()), end), unpaired(text[start:end]).replace("~~", ""))]


def _status(plan: OpenPlan, mention: Mention, mark: PhaseMark) -> str:
    _, kept, former = mark.text.rpartition(FORMER_STATUS)
    if kept and former.endswith(")"):
        return former[:-1]
    if mention.kind == "row":
        cells = Grid(plan, mention.line).table.cells(plan.line(mention.line), mention.line)[0]
        if all(cells[name].span != mark.span for name in ("status", "progress") if name in cells):
            return "-"
    return not_started(plan, mark.place, mark)


def _without_strikes(plan: OpenPlan, mention: Mention) -> _Edits:
    """The strikes through its name and, in a row, through whole cells. One within a description is the author's."""
    line = mention.number_at.line if mention.number_at else mention.line
    text = text_from(plan, line, 4 if mention.kind == "checklist" else 1)
    edits: _Edits = []
    for found in re.finditer(r"(?<!\\)~~(?:\\.|[^~]|~(?!~))+?~~", text):
        is_whole_cell = mention.kind == "row" and text[: found.start()].rstrip(" *").endswith("|")
        if is_whole_cell or not text[mention.title_at : found.start()].strip(" *_.:"):
            edits += [(Span(line, at, at + 2), "") for at in (found.start(), found.end() - 2)]
    return edits


def _overlap(one: Span, other: Span) -> bool:
    return one.line == other.line and one.start < other.end and other.start < one.end


def _without_notices(plan: OpenPlan, patch: Patch, section: Mention) -> None:
    notice = NOTICE.format(plan.number_as_written(section))
    first, last = plan.extent(section)
    for line in range(first, last + 1):
        if plan.line(line) == notice:
            is_set_off = not plan.line(line - 1).strip()
            patch.cut(line, line if is_set_off or line == last else plan.nearest_text(line, 1) - 1)
        elif label := STRUCK_LABEL.search(plan.line(line)):
            patch.replace(Span(line, *label.span()), label[1])


def _carried_out(plan: OpenPlan, patch: Patch, facts: PhaseFacts) -> Patch:
    entry = facts.entry
    live = {phase.id for phase in plan.board.phases}
    others = [other for other in open_phases(plan, entry.milestone) if other.entry.id in live]
    neighbours = Neighbours(plan, others, entry.number, entry.milestone)
    like, new = Likeness(plan, neighbours), NewPhase(entry.number, entry.title)
    item = neighbours.for_item()
    if item and not of_kind(facts, "checklist"):
        patch.insert(item.line, [*item.before, like.item(new)])
    listed = {Grid(plan, row.line).start for row in of_kind(facts, "row")}
    for grid, after in neighbours.for_rows():
        if grid.start not in listed:
            patch.insert(after, [like.row(new, grid)])
    for mention in (it for it in entry.mentions if it.backlog_heading):
        if mention.kind == "row":
            patch.cut(mention.line, mention.line)
        else:
            spot = item if item and mention.kind == "checklist" else neighbours.for_section()
            patch.move(*plan.extent(mention), spot.line, spot.before)
    return patch
