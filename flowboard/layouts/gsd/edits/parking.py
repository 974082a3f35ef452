"""Setting a phase aside. GSD has no such state, but skips a phase that is struck out, and frees what needs one that is
ticked.
"""

import re

from flowboard.edit.changes import ChangeSet
from flowboard.edit.patch import Patch
from flowboard.errors import MoveRefused
from flowboard.files.encoding import Span
from flowboard.ids import canonical, is_backlog, order
from flowboard.layouts.gsd.dialect import FORMER_STATUS
from flowboard.layouts.gsd.edits.grids import Grid
from flowboard.layouts.gsd.edits.plan import OpenPlan, of_kind
from flowboard.layouts.gsd.edits.statuses import not_started
from flowboard.layouts.gsd.edits.titles import end_of_markup, title_span
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.phase_lines import REASON
from flowboard.layouts.gsd.roadmap.records import Mention, PhaseMark
from flowboard.markdown.literal import escaped, spelled_out
from flowboard.model import Phase
from flowboard.words.languages import PHASE
from flowboard.words.merges import find_merge

# GSD counts this line's number as taken and its phase as no longer awaited, and yet takes it for no phase.
NOTICE = "- [x] Phase {} is set aside. It keeps its number, and nothing waits for it."
STRUCK_LABEL = re.compile(r"(?<=\*\*)(?:~~)?(depends on)(?:~~)?(?=:?\*\*)", re.IGNORECASE)
_LONGEST_REASON = 180
# As GSD's `init manager` has it: the last phase that a ticked line names.
_TICKED = re.compile(r"-\s*\[[ x]\]\s*.*Phase\s+(\d+[A-Z]?(?:\.\d+)*)[:\s]", re.IGNORECASE)


def park(plan: OpenPlan, card: Phase, reason: str, *, cancelled: bool) -> list[ChangeSet]:
    """Strike it out and say so in each of its marks. The reason is given once, where the phase is defined."""
    facts, patch = plan.unshipped(card), plan.patch()
    word, why = "Cancelled" if cancelled else "Deferred", _remark(reason)
    for mention in facts.entry.mentions:
        said = why if mention is facts.entry.main else ""
        if mention.kind == "row":
            _park_row(plan, patch, mention, word, said)
        elif not mention.weak or mention is facts.entry.main:
            _park_line(plan, patch, mention, card.title, f" ({word.upper()}{said})")
            for mark in (mark for mark in mention.marks if mark.place == "status"):
                patch.replace(mark.span, _status(plan, mark, word))
    _tell_gsd(plan, patch, facts)
    return [patch.changes()]


def _remark(reason: str) -> str:
    """A reason as it follows the word for parked. A stray bracket would end the mark, so it is spelled out."""
    text = escaped(reason, in_cell=True)
    if not re.fullmatch(REASON, text) or FORMER_STATUS in text:
        text = re.sub(r"\\?([()])", lambda sign: spelled_out(sign[1]), text)
    if len(text) > _LONGEST_REASON:
        raise MoveRefused("The reason is too long to stand in the phase's heading.", "Say it in a few words.")
    # "Merged into Phase 5" would hand what needs this phase on to that one, and is only meant as a reason.
    if merge := find_merge(text):
        at = len(text) - len(text[merge.start :].lstrip(" ,;:—–-→"))
        text = f"{text[:at]}as {text[at:]}"
    return f": {text}" if text else ""


def _park_line(plan: OpenPlan, patch: Patch, mention: Mention, title: str, remark: str) -> None:
    number = mention.number_at
    span = title_span(plan, mention, title) if mention.title else number
    if not (number and span):
        raise MoveRefused(f"It is not clear what to strike out in {plan.where(mention.line)}.", "Edit it by hand.")
    lead = re.search(rf"(?i)[*_\[]*(?:{PHASE}\s*)?$", plan.line(number.line)[: number.start])
    assert lead
    is_struck = mention.struck
    patch.put(number.line, lead.start(), "" if is_struck else "~~")
    patch.put(span.line, end_of_markup(plan, span), remark if is_struck else f"~~{remark}")
    if box := _empty_box(mention):
        patch.replace(box, "[x]")


def _park_row(plan: OpenPlan, patch: Patch, row: Mention, word: str, said: str) -> None:
    grid = Grid(plan, row.line)
    cells = grid.table.cells(plan.line(row.line), row.line)[0]
    statuses = [mark for mark in row.marks if mark.span != cells["phase"].span and mark.span.start >= row.title_at]
    edits = [(mark.span, _status(plan, mark, word + said)) for mark in statuses]
    # GSD takes a phase from a table with a column of names, unless its first cell is struck.
    if not row.struck and not row.weak and ("name" in cells or not statuses):
        edits.append((cells["phase"].span, f"~~{cells['phase'].text}~~"))
    patch.rewrite(row.line, grid.edited(row.line, edits))


def _status(plan: OpenPlan, mark: PhaseMark, words: str) -> str:
    """The new status, with the old one beside it unless that is the one that a phase comes back with anyway."""
    return words if mark.text == not_started(plan, mark.place, mark) else f"{words}{FORMER_STATUS}{mark.text})"


def _empty_box(mention: Mention) -> Span | None:
    boxes = (mark.span for mark in mention.marks if mark.place == "box" and mark.text == "[ ]")
    return next((box for box in boxes if box.end - box.start == len("[ ]")), None)


def _tell_gsd(plan: OpenPlan, patch: Patch, facts: PhaseFacts) -> None:
    """What GSD needs besides the strike, since it no longer sees the phase at all."""
    section = next(iter(of_kind(facts, "heading")), None)
    if not section:
        return
    if _is_awaited_unticked(plan, facts) or _holds_the_last_number(plan, facts):
        notice = NOTICE.format(plan.number_as_written(section))
        is_spaced = not plan.line(section.line + 1).strip()
        patch.insert(section.line, ["", notice, ""] if is_spaced else [notice, ""])
    # Its fields now lie in the section above, which would take its needs if it states none of its own.
    above = [it for it in plan.mentions if it.kind == "heading" and not it.struck and it.line < section.line]
    needs = section.fields.get("depends on")
    label = STRUCK_LABEL.search(plan.line(needs.line)) if needs else None
    if needs and label and above and "depends on" not in above[-1].fields:
        patch.replace(Span(needs.line, *label.span()), f"~~{label[1]}~~")


def _is_awaited_unticked(plan: OpenPlan, facts: PhaseFacts) -> bool:
    """Whether an open phase needs it, and GSD will not find a tick for it in the checklist."""
    boxed = (plan.line(item.line) for item in of_kind(facts, "checklist") if _empty_box(item) and not item.weak)
    is_ticked = any(canonical(found[1]) == facts.entry.number for found in map(_TICKED.search, boxed) if found)
    return not is_ticked and any(facts.entry.id in it.depends_on and it.column != "done" for it in plan.board.phases)


def _holds_the_last_number(plan: OpenPlan, facts: PhaseFacts) -> bool:
    """Whether GSD's `phase add` would give its number to the next phase."""
    number = facts.entry.number
    others = (it.id for it in plan.board.phases if it.id != facts.entry.id and not it.shipped and not is_backlog(it.id))
    is_last = number.isdecimal() and all(order(other) < order(number) for other in others)
    return is_last and not any(plan.folders_of(facts))
