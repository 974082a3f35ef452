"""How far a phase has got on GSD's way from discussion to done, and what it needs of a person."""

from __future__ import annotations

from flowboard.layouts.gsd.facts.project import PhaseFacts
from flowboard.layouts.gsd.sources.verification import AWAITING
from flowboard.model import Column, OpenItem, Stage


def stage(facts: PhaseFacts, column: Column) -> Stage:
    """The step that is to be taken next. Plan rows in the roadmap are only intentions: plan files count."""
    work = facts.work
    if column == "done":
        return "done"
    to_run = [plan for plan in work.plans if plan.file and not plan.done]
    if any(not plan.closes_gaps for plan in to_run):
        return "execute"
    if to_run or any(item.kind == "gap" for item in work.tests) or (work.outcome == "gaps_found" and not work.fixed):
        return "fix"
    done, total = facts.progress
    if 0 < done == total or (work.has_summaries and work.verification):
        return "verify"
    if work.has_summaries and not any(plan.file for plan in work.plans):
        return "execute"  # Some projects keep their summaries and not their plans.
    is_discussed = done or any(document.kind in ("CONTEXT", "RESEARCH") for document in work.documents)
    return "plan" if is_discussed else "discuss"


def open_items(facts: PhaseFacts, column: Column) -> tuple[OpenItem, ...]:
    """Its halted plans, its gaps and failed tests, and its checks by hand."""
    work = facts.work
    halted = [
        OpenItem(
            kind="halted",
            phase=facts.entry.id,
            text=f"Plan {plan.id} stopped: {plan.status}",
            file=plan.summary,
            line=plan.status_line,
        )
        for plan in work.plans
        if plan.summary and plan.halted
    ]
    reported = work.verification.items if work.verification else []
    if work.outcome == "human_needed" and work.accepted and reported:
        # The checks have been made. Until the phase is closed, GSD still wants its report brought up to date.
        text = "The acceptance test is complete, but the verification still says human_needed"
        reported = [] if column == "done" else [_at_the_report(facts, text)]
    elif work.outcome == "human_needed" and any(item.kind == "check" for item in work.tests):
        reported = []  # GSD copies those checks into a UAT file, which then records their results.
    elif work.outcome == "gaps_found" and work.fixed and reported:
        text = "The fixes for its gaps are done, but it has not been verified again"
        reported = [] if column == "done" else [_at_the_report(facts, text)]
    return (*halted, *reported, *work.tests)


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


def _at_the_report(facts: PhaseFacts, text: str) -> OpenItem:
    assert facts.work.verification
    at = facts.work.verification.at
    return OpenItem(kind="check", phase=facts.entry.id, text=text, file=at.file, line=at.line)
