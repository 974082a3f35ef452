"""Evidence to column: the only place that decides, by the first rule that holds."""

from __future__ import annotations

from flowboard.ids import is_backlog
from flowboard.layouts.gsd.dialect import DIALECT
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.layouts.gsd.roadmap.records import PhaseMark
from flowboard.model import Column, Evidence, EvidenceKind, Verdict
from flowboard.text import words
from flowboard.words.boxes import struck_state

PLACES = {
    "box": "checklist line",
    "remark": "checklist line",
    "cell": "table row",
    "heading": "heading",
    "status": "Status line",
}


def decide(facts: PhaseFacts, roadmap: str) -> Verdict:
    """A phase's column, with the rule that gave it and all the evidence."""
    column, rule, reason = _first_rule(facts)
    return Verdict(column=column, rule=rule, reason=reason, evidence=tuple(_evidence(facts, roadmap)))


def _first_rule(facts: PhaseFacts) -> tuple[Column, int, str]:
    done, total = facts.progress
    partly = 0 < done < total
    halted = next((plan for plan in facts.work.plans if plan.halted), None)
    if mark := facts.mark("done", "box", "cell", "heading"):
        return "done", 1, describe(mark)
    if facts.shipped:
        return "done", 1, facts.shipped.says
    if (mark := facts.mark("done", "status", "remark")) and not partly and not halted:
        return "done", 2, describe(mark)
    if partly:
        return "doing", 3, f"{done} of its {total} plans {'is' if done == 1 else 'are'} done"
    if halted:
        return "doing", 3, f"The summary of plan {halted.id} says {halted.status}"
    if mark := facts.mark("doing"):
        return "doing", 3, describe(mark)
    if said := executing(facts):
        return "doing", 3, said.says
    if (mark := facts.mark("planned", "status")) and not any(plan.summary for plan in facts.work.plans):
        return "todo", 4, f"{describe(mark)}, and no plan has a summary"
    if total and done == total:
        if reason := _still_to_check(facts):
            return "doing", 5, f"All its plans are done, but {reason}"
        return "done", 5, "All its plans are done"
    return "todo", 6, "No plan is done and no mark says that work has begun"


def executing(facts: PhaseFacts) -> Evidence | None:
    """The line of STATE.md that says that this planned phase is executing. A verification outdates it."""
    done, total = facts.progress
    is_planned = any(plan.file for plan in facts.work.plans)
    return facts.executing if is_planned and not (done == total and facts.work.verification) else None


def _still_to_check(facts: PhaseFacts) -> str | None:
    work = facts.work
    if work.verification and work.outcome in ("gaps_found", "human_needed"):
        return f"verification says {work.verification.status}"
    if work.tests:
        return f"an acceptance test {'failed' if any(test.kind == 'gap' for test in work.tests) else 'is pending'}"
    return "it has not been verified yet" if facts.expects_verification else None


def parked_because(facts: PhaseFacts, has_backlog_numbers: bool) -> str | None:
    """Why a phase is set aside, if it is."""
    mentions = facts.entry.mentions
    if is_backlog(facts.entry.number):
        return "backlog"
    if facts.merged_into:  # Ticked or not: the work has moved, and is not finished by that.
        return f"merged into phase {facts.merged_into}"
    mark = facts.mark("parked")
    if mark and not facts.mark("done", "box", "cell"):
        return words(mark.text).strip("()[]—–-|· ").lower()[:80]
    if _is_struck_off(facts):
        return "struck out"
    # GSD appends new phases at the end of the file, so lying below `## Backlog` may be an accident.
    listing = [mention for mention in mentions if mention.kind == "checklist"] or mentions
    backlog_heading = (
        listing[0].backlog_heading
        if all(mention.backlog_heading and not mention.is_new for mention in listing)
        else None
    )
    has_begun = facts.work.plans or facts.mark("done") or facts.mark("doing")
    if backlog_heading and not has_begun and not (has_backlog_numbers and "backlog" in backlog_heading.text.lower()):
        return backlog_heading.text.lower()[:80]
    return None


def _is_struck_off(facts: PhaseFacts) -> bool:
    """Whether a line through its title sets it aside. Words that say done outweigh that, and a tick alone does not."""
    if not any(mention.struck for mention in facts.entry.mentions):
        return False
    box = next((mark.state for mark in facts.marks if mark.place == "box"), None)
    return struck_state(box, DIALECT) == "parked" and not facts.mark("done", "cell", "heading", "status", "remark")


def describe(mark: PhaseMark) -> str:
    """What a mark says, as a sentence about its phase."""
    if mark.place == "box" and mark.state in ("done", "todo"):
        return "It is ticked in the checklist" if mark.state == "done" else "It is not ticked in the checklist"
    text = words(mark.text[:200]).lstrip("—–-|· ")
    return f"Its {PLACES[mark.place]} says “{text[:59] + '…' if len(text) > 60 else text}”"


def _evidence(facts: PhaseFacts, roadmap: str) -> list[Evidence]:
    found = [
        Evidence(file=roadmap, line=mark.span.line, says=describe(mark), kind="mark")
        for mark in facts.marks
        if mark.text
    ]
    if not found:
        found.append(Evidence(file=roadmap, line=facts.entry.main.line, says="It is named here, with no status mark"))
    if facts.shipped:
        found.append(facts.shipped)
    if (count := facts.own_count) and (facts.work.needs_count or facts.progress[1] > len(facts.work.plans)):
        says = f"The roadmap counts {count.done or 0} of {count.total} plans done"
        found.append(Evidence(file=roadmap, line=count.span.line, says=says, kind="count"))
    found += [_plan_evidence(plan, roadmap, "") for plan in facts.work.plans]
    found += [_plan_evidence(plan, roadmap, "is superseded, and not counted") for plan in facts.work.superseded]
    found += [facts.work.verification.at] if facts.work.verification else []
    for test in facts.work.tests:
        says = f"The test “{test.text}” {'failed' if test.kind == 'gap' else 'is pending'}"
        found.append(Evidence(file=test.file, line=test.line, says=says, kind="report"))
    return [*found, facts.executing] if facts.executing else found


def _plan_evidence(plan: PlanFacts, roadmap: str, says: str) -> Evidence:
    kind: EvidenceKind = "dropped plan" if says else "finished plan" if plan.done else "open plan"
    ticked = next((row for row in plan.rows if row.ticked), None)
    if plan.summary and not says:
        file, line = plan.summary, plan.status_line
        says = "has a summary" if plan.done else f"has a summary that says {plan.status}"
    elif ticked and not says:
        file, line, says = roadmap, ticked.line, "is ticked"
    else:
        file, line = (plan.file, 1) if plan.file else (roadmap, plan.rows[0].line if plan.rows else 1)
    return Evidence(file=file, line=line, says=f"Plan {plan.id} {says or 'is open'}", kind=kind)
