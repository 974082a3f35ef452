"""How far a phase has got on GSD's way from discussion to done, and what it needs of a person."""

from __future__ import annotations

from dataclasses import replace

from flowboard.items import OpenItem
from flowboard.layouts.gsd.facts.project import PhaseFacts, PhaseFiles
from flowboard.layouts.gsd.sources.verification import AWAITING
from flowboard.model import Column, Stage


def stage(facts: PhaseFacts, column: Column) -> Stage:
    """The step that is to be taken next. Plan rows in the roadmap are only intentions: plan files count."""
    if column == "done":
        return "done"
    work = facts.work
    written = [plan for plan in work.plans if plan.file]
    to_run = [plan for plan in written if not plan.done]
    if any(not plan.closes_gaps for plan in to_run):
        return "execute"
    if to_run or _has_gaps(work):
        return "fix"
    done, total = facts.progress
    if 0 < done == total or (work.has_summaries and work.verification):
        return "verify"
    if work.has_summaries and not written:
        return "execute"  # Some projects keep their summaries and not their plans.
    is_discussed = done or any(document.kind in ("CONTEXT", "RESEARCH", "UI-SPEC") for document in work.documents)
    return "plan" if is_discussed else "discuss"


def _has_gaps(work: PhaseFiles) -> bool:
    """Whether an acceptance test failed, or the verification found gaps that have not been fixed."""
    return any(test.kind == "gap" for test in work.tests) or (work.outcome == "gaps_found" and not work.fixed)


def open_items(facts: PhaseFacts, column: Column) -> tuple[OpenItem, ...]:
    """A phase's halted plans, its gaps and failed tests, and its checks by hand."""
    halted = []
    for plan in facts.work.plans:
        if plan.summary and plan.halted:
            text = f"Plan {plan.id} stopped: {plan.status}"
            halted.append(
                OpenItem(
                    kind="halted",
                    phase=facts.entry.id,
                    text=text,
                    file=plan.summary,
                    line=plan.status_line,
                    key=plan.summary,
                )
            )
    return (*halted, *_left_by_verification(facts, column), *facts.work.tests)


def _left_by_verification(facts: PhaseFacts, column: Column) -> list[OpenItem]:
    """The verification's own items or, where later work has dealt with them, a reminder to bring it up to date."""
    work = facts.work
    if work.outcome == "gaps_found" and work.verification and not work.fixed:
        return work.verification.items
    return work.unchecked or (_reminder(facts) if column != "done" else [])


def _reminder(facts: PhaseFacts) -> list[OpenItem]:
    work, report = facts.work, facts.work.verification
    if not report or not report.items:
        return []
    if work.outcome == "human_needed" and not (work.unchecked or work.tests):
        text = "The acceptance test is complete, but the verification still says human_needed"
    elif work.outcome == "gaps_found" and work.fixed:
        text = "The fixes for its gaps are done, but it has not been verified again"
    else:
        return []
    return [OpenItem(kind="check", phase=facts.entry.id, text=text, file=report.at.file, line=report.at.line)]


def afterthoughts(facts: PhaseFacts, column: Column) -> list[OpenItem]:
    """What can wait of a Done phase: GSD's audit lists its checks until the verification has passed."""
    is_wanted = column == "done" and facts.work.outcome == "human_needed"
    return [replace(item, can_wait=True) for item in _reminder(facts)] if is_wanted else []


def needs_you(facts: PhaseFacts, items: tuple[OpenItem, ...]) -> str | None:
    """In a few words, why a person is needed."""
    kinds = {item.kind for item in items}
    if facts.shipped or not kinds:
        return None
    if "halted" in kinds:
        return "a plan has stopped part-way"
    if "gap" in kinds:
        return AWAITING["gaps_found"] if facts.work.outcome == "gaps_found" else "an acceptance test failed"
    return AWAITING["human_needed"]
