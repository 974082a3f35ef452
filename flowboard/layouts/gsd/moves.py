"""Pure: a phase's marks and a column in, the roadmap's new bytes out, or a refusal with its evidence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from flowboard.errors import StickiesError
from flowboard.files.encoding import Edit, Span
from flowboard.files.listing import Files, MemoryFiles
from flowboard.layouts.gsd.board.columns import executing
from flowboard.layouts.gsd.board.marks import disagrees, is_bare, reworded, status_words
from flowboard.layouts.gsd.board.reader import Reading, read
from flowboard.layouts.gsd.board.repairs import open_count
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mark, Mention
from flowboard.model import COLUMN_NAMES, Board, Column, EvidenceKind, Phase
from flowboard.text import DATE


class MoveRefused(StickiesError):
    """The move would make the roadmap say something that its files contradict. Nothing was written."""


class Rewritten(NamedTuple):
    """One file before and after, with the board as it was."""

    board: Board
    path: str
    before: bytes
    after: bytes
    summary: str
    warnings: tuple[str, ...] = ()


def move_summary(phase: Phase, column: Column) -> str:
    """`2 Glaze: To-Do → Doing`."""
    way = f"{COLUMN_NAMES[phase.column]} → " if phase.column != column else "already in "
    return f"{phase.label}: {way}{COLUMN_NAMES[column]}"


def objection(reading: Reading, phase: Phase, column: Column) -> str | None:
    """Why a phase may not go to a column, with the evidence and what would make the move legal."""
    facts, roadmap = reading.facts[phase.id], reading.board.roadmap
    name = f"Phase {phase.label}"
    if facts.shipped:
        return (
            f"{name} shipped with {phase.milestone} ({roadmap}:{facts.shipped.line}), and history does not move. "
            "Add a new phase for more work."
        )
    if rivals := facts.entry.rivals or _rivals_of_qualified(reading, facts):
        lines = ", ".join(f"{roadmap}:{line}" for line in sorted({phase.line, *(rival.line for rival in rivals)}))
        return f"Two open phases have the number {facts.entry.number} ({lines}). Renumber one of them first."
    if column == phase.column:
        return None
    if column == "done" and phase.plans_done < phase.plans_total:
        return _because(f"{name} cannot be Done while plans are open", phase, "open plan") + _how_to_close(facts)
    if column == "todo" and any(plan.blocked for plan in phase.plans):
        return _because(f"{name} cannot be To-Do, as work on it has begun", phase, "open plan") + (
            "Leave it in Doing, or remove its summaries first."
        )
    # With a Status line, Planned can say that ticked plans are written but not yet executed.
    only_written = phase.plans_done == phase.plans_total and any(mark.place == "status" for mark in facts.marks)
    if column == "todo" and phase.plans_done and (any(plan.summary for plan in phase.plans) or not only_written):
        return _because(f"{name} cannot be To-Do, as work on it is done", phase, "finished plan") + (
            "Move it to Doing, or first remove those summaries and ticks, and set its count to 0."
        )
    if (said := executing(facts)) and column == "todo":
        where = f"{said.file}:{said.line}"
        return f"{name} cannot be To-Do while {where} says that it is executing. Change the Status there first."
    return None


def moved(reading: Reading, files: Files, phase: Phase, column: Column, today: date) -> tuple[bytes, Board]:
    """The roadmap with the phase in the column, and the board that those bytes were read back as."""
    if reason := objection(reading, phase, column):
        raise MoveRefused(reason)
    wanted = {other.id: other.column for other in reading.board.phases} | {phase.id: column}
    facts, lines = reading.facts[phase.id], reading.source.lines()
    edits = list(_mark_edits(facts, phase, column, lines, today))
    is_contested = column == "done" and phase.plans_done < phase.plans_total
    if column == phase.column and (is_contested or not edits):
        return reading.source.edited([]), reading.board
    for extra in ([], _new_mark(facts, column, lines)):
        data = reading.source.edited(edits + extra)
        board = read(MemoryFiles({reading.name: data}, files)).board
        found = {other.id: other.column for other in board.phases}
        if found == wanted:
            return data, board
    where = f"{reading.board.roadmap}:{phase.line}"
    if found.get(phase.id) == column:
        others = ", ".join(sorted(name for name in wanted | found if wanted.get(name) != found.get(name)))
        raise MoveRefused(f"Moving phase {phase.label} would also change phase {others}.", f"Edit {where} by hand.")
    raise MoveRefused(
        f"Phase {phase.label} has nowhere to write a mark that puts it in {COLUMN_NAMES[column]} ({where}).",
        f"Give it a `### Phase {facts.entry.number}: …` section, a checklist line or a Status cell.",
    )


def _rivals_of_qualified(reading: Reading, facts: PhaseFacts) -> list[Mention]:
    holder = reading.facts.get(facts.entry.number)
    return [holder.entry.main] if holder and facts.entry.main in holder.entry.rivals else []


def _how_to_close(facts: PhaseFacts) -> str:
    """What takes each sort of open plan out of the way."""
    waiting = [plan for plan in facts.work.plans if not plan.done]
    ways = {
        "set `status: complete` in the summary of a plan that stopped": any(plan.halted for plan in waiting),
        "set `status: superseded` in a plan's file": any(plan.file for plan in waiting),
        "strike out the row of a plan that has no file, as in `- [ ] ~~03-02: Export~~`": any(
            not plan.file for plan in waiting
        ),
        "correct the roadmap's count": facts.progress[1] > len(facts.work.plans),
    }
    return f"Finish them, or {', or '.join(way for way, applies in ways.items() if applies)}. Then move it again."


def _because(claim: str, phase: Phase, telling: EvidenceKind) -> str:
    found = [item for item in phase.verdict.evidence if item.kind in (telling, "count")]
    listed = [f"  {item.file}:{item.line}: {item.says}\n" for item in found[:8]]
    return f"{claim}:\n{''.join(listed)}" + (f"  and {len(found) - 8} more\n" if found[8:] else "")


def _mark_edits(facts: PhaseFacts, phase: Phase, column: Column, lines: list[str], today: date) -> Iterator[Edit]:
    is_moving = column != phase.column
    for mark in facts.marks:
        is_silent = mark.state == "unknown" and mark.place in ("status", "cell")
        if disagrees(mark, column) or (is_moving and (is_silent or (mark.state == "blocked" and column == "doing"))):
            if _is_removable(mark, lines) and any(other.place == "box" for other in facts.marks):
                yield _removal(mark, lines)
            else:
                yield reworded(mark, column, planned=_is_planned(facts, mark))
        elif column == "todo" and is_moving and mark.place == "status" and mark.state != "planned" and phase.plans_done:
            yield reworded(mark, column, planned=True)
    if is_moving and column == "done":
        yield from _count_edits(facts, phase, lines)
    for span, text in (mention.completed for mention in facts.entry.mentions if mention.completed and is_moving):
        if column == "done" and not text.strip("-—– "):
            yield Edit(span, today.isoformat())
        elif column != "done" and DATE.fullmatch(text):
            yield Edit(span, "-")


def _count_edits(facts: PhaseFacts, phase: Phase, lines: list[str]) -> Iterator[Edit]:
    """What keeps a row from reading `0/? | Complete`."""
    count = f"{phase.plans_done}/{phase.plans_total}" if facts.work.plans else "-"
    for line in {mark.span.line for mark in facts.marks if mark.place == "cell"}:
        if span := open_count(lines, line):
            yield Edit(span, count)
        for old in facts.entry.counts:
            if old.span.line == line and old.done is not None and old.done < max(old.total, 1):
                yield Edit(old.span, count)


def _is_planned(facts: PhaseFacts, mark: Mark) -> bool:
    """Whether To-Do is better written as Planned than as Not started."""
    has_plans = facts.work.plans or facts.progress[0]
    return bool(has_plans if mark.place == "status" else any(plan.file for plan in facts.work.plans))


def _is_removable(mark: Mark, lines: list[str]) -> bool:
    """A bare remark beside a box can go if it stands by itself: in brackets, or at the end of its line."""
    stands_alone = mark.text.rstrip("*_").endswith((")", "]")) or not lines[mark.span.line - 1][mark.span.end :].strip()
    is_wrapped = lines[mark.span.line - 1][: mark.span.start].endswith("(")  # Its bracket closes on the next line.
    return mark.place == "remark" and not is_wrapped and stands_alone and is_bare(mark)


def _removal(mark: Mark, lines: list[str]) -> Edit:
    line, start, end = mark.span
    before = lines[line - 1][:start]
    return Edit(Span(line, start - before.endswith(" "), end), "")


def _new_mark(facts: PhaseFacts, column: Column, lines: list[str]) -> list[Edit]:
    """A Status line for a phase with a section, else a remark on its checklist line."""
    by_kind = {mention.kind: mention for mention in reversed(facts.entry.mentions)}
    if (heading := by_kind.get("heading")) and (empty := heading.fields.get("empty status")):
        end = len(lines[empty.line - 1].rstrip())
        return [Edit(Span(empty.line, end, end), f" {status_words(column)}")]
    if heading:
        first = min((field.line for field in heading.fields.values()), default=0)
        colon_outside = bool(first and re.match(r"\s*\*\*[^*:]+\*\*:", lines[first - 1]))
        status = f"{'**Status**:' if colon_outside else '**Status:**'} {status_words(column)}"
        is_spaced = heading.line < len(lines) and not lines[heading.line].strip()
        if is_spaced and first == heading.line + 2:
            return [Edit(Span(first, 0, 0), status + "\n")]
        end = len(lines[heading.line - 1].rstrip("\r\n"))
        return [Edit(Span(heading.line, end, end), ("\n\n" if is_spaced else "\n") + status)]
    if (listed := by_kind.get("checklist")) and column == "doing":
        end = len(lines[listed.line - 1].rstrip())
        return [Edit(Span(listed.line, end, end), " (in progress)")]
    return []
