"""Evidence to column: the only place that decides, by the first rule that holds."""

from __future__ import annotations

from collections.abc import Iterator

from flowboard.ids import is_backlog
from flowboard.layouts.gsd.dialect import DIALECT, FORMER_STATUS
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.layouts.gsd.roadmap.literal_signs import guarded_words, unguarded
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
    """The column, the rule's number in `traits.RULES`, and the reason."""
    if reason := _why_closed(facts):
        return "done", 1, reason
    part_way = _why_part_way(facts)
    if not part_way and (mark := facts.mark("done", "status", "remark")):
        return "done", 2, describe(mark)
    if reason := part_way or _why_under_way(facts):
        return "doing", 3, reason
    if (mark := facts.mark("planned", "status")) and not facts.work.has_summaries:
        return "todo", 4, f"{describe(mark)}, and no plan has a summary"
    done, total = facts.progress
    if total and done == total:
        if reason := _still_to_check(facts):
            return "doing", 5, f"All its plans are done, but {reason}"
        return "done", 5, "All its plans are done"
    return "todo", 6, "No plan is done and no mark says that work has begun"


def _why_closed(facts: PhaseFacts) -> str | None:
    """What makes a phase Done whatever its plans show."""
    if mark := facts.mark("done", "box", "cell", "heading"):
        return describe(mark)
    return facts.shipped.says if facts.shipped else None


def _why_part_way(facts: PhaseFacts) -> str | None:
    """How its plans show that the work has begun and is not finished."""
    done, total = facts.progress
    if 0 < done < total:
        return f"{done} of its {total} plans {'is' if done == 1 else 'are'} done"
    for plan in facts.work.plans:
        if plan.halted:
            return f"The summary of plan {plan.id} says {plan.status}"
    return None


def _why_under_way(facts: PhaseFacts) -> str | None:
    """Where the roadmap or STATE.md says that it is in progress."""
    if mark := facts.mark("doing"):
        return describe(mark)
    said = executing(facts)
    return said.says if said else None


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
    if is_backlog(facts.entry.number):
        return "backlog"
    if facts.merged_into:  # Ticked or not: the work has moved, and is not finished by that.
        return f"merged into phase {facts.merged_into}"
    mark = facts.mark("parked")
    is_struck_off = _is_struck_off(facts)
    if mark and (is_struck_off or not facts.mark("done", "box", "cell")):
        return _fullest_reason(facts, mark)
    if is_struck_off:
        return "struck out"
    return _parking_heading(facts, has_backlog_numbers)


def _fullest_reason(facts: PhaseFacts, first: PhaseMark) -> str:
    """What the first mark that parks a phase says or, where its heading goes on to say why, that."""
    reason = _reason_in(first)
    heading = facts.mark("parked", "heading")
    return _reason_in(heading) if heading and _reason_in(heading).startswith(reason) else reason


def _reason_in(mark: PhaseMark) -> str:
    reason = guarded_words(mark.text.partition(FORMER_STATUS)[0]).strip("()[]—–-|· ")
    is_left_open = reason.count("(") > reason.count(")")
    return unguarded(reason + ")" * is_left_open).lower()[:80]


def _parking_heading(facts: PhaseFacts, has_backlog_numbers: bool) -> str | None:
    """The heading, such as Backlog, that sets a phase aside.

    GSD appends new phases at the end of the file, so lying below one may be an accident.
    """
    mentions = facts.entry.mentions
    listings = [mention for mention in mentions if mention.kind == "checklist"] or mentions
    heading = listings[0].backlog_heading
    if not heading or any(mention.is_new or not mention.backlog_heading for mention in listings):
        return None
    if facts.work.plans or facts.mark("done") or facts.mark("doing"):
        return None
    title = heading.text.lower()
    if has_backlog_numbers and "backlog" in title:
        return None  # This project's backlog is its 999.x phases.
    return title[:80]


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


def _evidence(facts: PhaseFacts, roadmap: str) -> Iterator[Evidence]:
    yield from _roadmap_evidence(facts, roadmap)
    for plan in facts.work.plans:
        yield _plan_evidence(plan, roadmap)
    for plan in facts.work.superseded:
        file, line = _where_defined(plan, roadmap)
        yield Evidence(file=file, line=line, says=f"Plan {plan.id} is superseded, and not counted", kind="dropped plan")
    if facts.work.verification:
        yield facts.work.verification.at
    for test in facts.work.tests:
        result = "failed" if test.kind == "gap" else "is pending"
        yield Evidence(file=test.file, line=test.line, says=f"The test “{test.text}” {result}", kind="report")
    if facts.executing:
        yield facts.executing


def _roadmap_evidence(facts: PhaseFacts, roadmap: str) -> Iterator[Evidence]:
    marks = [mark for mark in facts.marks if mark.text]
    for mark in marks:
        yield Evidence(file=roadmap, line=mark.span.line, says=describe(mark), kind="mark")
    if not marks:
        yield Evidence(file=roadmap, line=facts.entry.main.line, says="It is named here, with no status mark")
    if facts.shipped:
        yield facts.shipped
    count = facts.own_count
    _, total = facts.progress
    if count and (facts.work.needs_count or total > len(facts.work.plans)):
        says = f"The roadmap counts {count.done or 0} of {count.total} plans done"
        yield Evidence(file=roadmap, line=count.span.line, says=says, kind="count")


def _plan_evidence(plan: PlanFacts, roadmap: str) -> Evidence:
    kind: EvidenceKind = "finished plan" if plan.done else "open plan"
    if plan.summary:
        says = "has a summary" if plan.done else f"has a summary that says {plan.status}"
        return Evidence(file=plan.summary, line=plan.status_line, says=f"Plan {plan.id} {says}", kind=kind)
    for row in plan.rows:
        if row.ticked:
            return Evidence(file=roadmap, line=row.line, says=f"Plan {plan.id} is ticked", kind=kind)
    file, line = _where_defined(plan, roadmap)
    return Evidence(file=file, line=line, says=f"Plan {plan.id} is open", kind=kind)


def _where_defined(plan: PlanFacts, roadmap: str) -> tuple[str, int]:
    """The file and line of a plan: its own file, or else its first row in the roadmap."""
    if plan.file:
        return plan.file, 1
    return roadmap, plan.rows[0].line if plan.rows else 1
