"""What a person should know after a change to a phase: where GSD or another document will not have followed."""

import re
from collections.abc import Iterator

from flowboard.edit.outcomes import Outcome
from flowboard.ids import canonical, plain_id
from flowboard.layouts.gsd.edits.need_lists import NeedList
from flowboard.layouts.gsd.edits.plan import OpenPlan
from flowboard.model import Phase
from flowboard.text import first_few


def cautions(plan: OpenPlan, operation: str, outcome: Outcome) -> Iterator[str]:
    """`plan` is as it was before the operation of this name."""
    was, now = outcome.was, outcome.now
    if operation == "add" and isinstance(now, Phase):
        yield from _outside_the_milestone(plan, now)
    if operation == "needs" and isinstance(now, Phase) and was != now:
        yield from _numbers_in_asides(plan, now)
    if operation == "rename" and isinstance(now, Phase) and now.folder and was and was.title != now.title:
        yield f"Its folder stays {now.folder}, which GSD finds by the number."
    if operation in ("park", "remove") and isinstance(was, Phase):
        yield from _left_behind(plan, was)


def _outside_the_milestone(plan: OpenPlan, phase: Phase) -> Iterator[str]:
    shown = plan.board.milestone
    if shown and (shown.shipped or plan.board.is_closed):
        yield (
            f"{shown.id} is over, and GSD goes by the milestone that STATE.md names, so it may not list phase "
            f"{phase.id}. Run {plan.command('new-milestone')}, and keep the phase in it."
        )


def _numbers_in_asides(plan: OpenPlan, phase: Phase) -> Iterator[str]:
    """GSD's manager takes every number in the line for a dependency."""
    field = plan.phases[phase.id].entry.field("depends on")
    was = plan.board.phase(phase.id)
    added = [name for name in phase.depends_on if name not in was.depends_on]
    needs = NeedList(str, was.depends_on, "")
    text = next(needs.rewritten(field.text, added, set(was.depends_on) - set(phase.depends_on))) if field else ""
    numbers = {canonical(number) for number in re.findall(r"\d+[A-Z]?(?:\.\d+)*", text)}
    strays = numbers - {plain_id(name) for name in (*phase.depends_on, *was.depends_on)}
    if awaited := [it.id for it in plan.board.current if it.id in strays and it.column != "done"]:
        yield (
            f"{plan.command('manager')} takes every number in a Depends on line for a dependency, so it waits for "
            f"{first_few(awaited, 5)} as long as the line names that."
        )


def _left_behind(plan: OpenPlan, phase: Phase) -> Iterator[str]:
    board = plan.board
    alone = [it for it in board.requirements if it.phases == (phase.id,) and it.state != "met"]
    if alone:
        names = first_few([requirement.id for requirement in alone], 10)
        yield f"No other phase has {names}. Give them to one, or to future work, in {alone[0].file}."
    if board.position and board.position.phase == phase.id:
        yield f"{board.position.file}:{board.position.line} still names it as the current phase."
