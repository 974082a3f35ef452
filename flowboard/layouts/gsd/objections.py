"""Why a phase may not go to a column: the files that contradict it, and what would make the move legal."""

from __future__ import annotations

from flowboard.layouts.gsd.board.columns import executing
from flowboard.layouts.gsd.board.reader import GsdReading
from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.roadmap.records import Mention
from flowboard.model import Column, EvidenceKind, Phase


def objection(reading: GsdReading, phase: Phase, column: Column) -> str | None:
    """The reason with its evidence, or None where the move is allowed."""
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
    return _against_todo(facts, phase, name) if column == "todo" else None


def _against_todo(facts: PhaseFacts, phase: Phase, name: str) -> str | None:
    if any(plan.blocked for plan in phase.plans):
        return _because(f"{name} cannot be To-Do, as work on it has begun", phase, "open plan") + (
            "Leave it in Doing, or remove its summaries first."
        )
    # With a Status line, Planned can say that ticked plans are written but not yet executed.
    only_written = phase.plans_done == phase.plans_total and any(mark.place == "status" for mark in facts.marks)
    if phase.plans_done and (any(plan.summary for plan in phase.plans) or not only_written):
        return _because(f"{name} cannot be To-Do, as work on it is done", phase, "finished plan") + (
            "Move it to Doing, or first remove those summaries and ticks, and set its count to 0."
        )
    if said := executing(facts):
        where = f"{said.file}:{said.line}"
        return f"{name} cannot be To-Do while {where} says that it is executing. Change the Status there first."
    return None


def _rivals_of_qualified(reading: GsdReading, facts: PhaseFacts) -> list[Mention]:
    """For a phase with an id like `v2.0/7`, the open phase that holds the plain number."""
    holder = reading.facts.get(facts.entry.number)
    return [holder.entry.main] if holder and facts.entry.main in holder.entry.rivals else []


def _how_to_close(facts: PhaseFacts) -> str:
    """What takes each sort of open plan out of the way."""
    waiting = [plan for plan in facts.work.plans if not plan.done]
    _, total = facts.progress
    ways = []
    if any(plan.halted for plan in waiting):
        ways.append("set `status: complete` in the summary of a plan that stopped")
    if any(plan.file for plan in waiting):
        ways.append("set `status: superseded` in a plan's file")
    if any(not plan.file for plan in waiting):
        ways.append("strike out the row of a plan that has no file, as in `- [ ] ~~03-02: Export~~`")
    if total > len(facts.work.plans):
        ways.append("correct the roadmap's count")
    return f"Finish them, or {', or '.join(ways)}. Then move it again."


def _because(claim: str, phase: Phase, telling: EvidenceKind) -> str:
    """A claim, followed by the evidence of one kind that shows it."""
    found = [item for item in phase.verdict.evidence if item.kind in (telling, "count")]
    listed = [f"  {item.file}:{item.line}: {item.says}\n" for item in found[:8]]
    return f"{claim}:\n{''.join(listed)}" + (f"  and {len(found) - 8} more\n" if found[8:] else "")
