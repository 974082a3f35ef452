"""The board as a stranger is told it: where the work stands, and nothing that its owner has to do."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from flowboard.model import Milestone, Phase, Plan
from flowboard.text import first_few
from flowboard.waiting import open_items
from renderers.graphs.diagram import Diagram, GraphNode
from renderers.view import View
from renderers.wording.cards import GLYPHS, State, fraction, is_marked_blocked, plan_name
from renderers.wording.progress import Progress, progress


class PublicView(View):
    """A view in which nothing needs the reader. `ready` is all that has not begun."""

    STATES: Mapping[State, str] = {"done": "done", "doing": "doing", "ready": "to do", "blocked": "blocked"}

    def __init__(self, owners: View) -> None:
        board = owners.board
        notes = {phase.id: owners.notes(phase) for phase in board.phases}
        awaited = {item.phase for item in open_items(board, owners.activity) if item.kind == "halted"}
        public = replace(
            board,
            phases=tuple(_public_phase(phase, is_awaited=phase.id in awaited) for phase in board.phases),
            unlisted=tuple(_public_phase(phase, is_awaited=phase.id in awaited) for phase in board.unlisted),
            problems=tuple(owners.guesses),
        )
        super().__init__(
            public,
            notes,
            [note.id for own in notes.values() for note in own if owners.quote(note) is not None],
            task_notes={task.id: owners.notes_on(task) for phase in board.phases for task in phase.plans},
            memo=owners.memo,
        )

    @cached_property
    def progress(self) -> Progress:
        return progress(self.board, self.phases, self.card_noun, unverified(self.phases))

    @property
    def card_noun(self) -> str:
        return "item" if self.nouns.phase == "card" else self.nouns.phase

    @property
    def standing(self) -> str:
        """How far the work is, or why there is none."""
        return self.why_empty or self.progress.text

    def latest_first(self, finished: Sequence[Phase]) -> list[Phase]:
        """By their numbers, or else their dates. Where they have neither, the author's order stays."""
        if 2 * sum(phase.shows_id for phase in finished) >= len(finished):
            return super().latest_first(finished)
        return sorted(finished, key=lambda phase: phase.completed or "", reverse=True)

    def state(self, phase: Phase) -> State:
        if phase.column == "done":
            return "done"
        if is_marked_blocked(phase) or self.blockers(phase):
            return "blocked"
        return "doing" if phase.column == "doing" else "ready"

    def milestone_name(self, phase: Phase) -> str:
        """`v1.1`, or `Milestone 2` for the id that we made of that."""
        return Milestone(id=phase.milestone or "").label

    def plan_state(self, phase: Phase, plan: Plan) -> State:
        if plan.done:
            return "done"
        if plan.blocked or self.is_held(plan):
            return "blocked"
        return "doing" if plan.started and phase.column != "done" else "ready"

    def plan_status(self, phase: Phase, plan: Plan) -> str:
        """What its symbol does not say plainly enough."""
        state = self.plan_state(phase, plan)
        if state in ("doing", "blocked"):
            return "in progress" if state == "doing" else "blocked"
        before = [plan_name(phase, other) for name in plan.waiting_on if (other := self.plan(phase, name))]
        return f"after {first_few(before, 3)}" if before and not plan.done else ""

    def reworded(self, diagram: Diagram) -> Diagram:
        """A graph of its cards, in the words of the cards."""
        return diagram._replace(nodes=[self._node(node) for node in diagram.nodes])

    def _node(self, node: GraphNode) -> GraphNode:
        if node.holds:
            count = unverified(self.by_id[name] for name in node.holds)
            return node._replace(detail=f"✓ done · {count} unverified" if count else "✓ done")
        phase = self.by_id[node.key]
        glyph = "⛔" if node.state == "blocked" else GLYPHS[node.state]
        facts = [f"{glyph} {self.STATES[node.state]}"]
        if phase.plans_total:
            facts.append(fraction(phase))
        if phase.needs_you:
            facts.append("unverified")
        return node._replace(detail=" · ".join(facts))


def unverified(phases: Iterable[Phase]) -> int:
    """How many are marked done, and still have something to be checked or fixed."""
    return sum(phase.column == "done" and bool(phase.needs_you) for phase in phases)


def _public_phase(phase: Phase, *, is_awaited: bool) -> Phase:
    """It has no stage, numbered waves, checks or requirement ids. To a stranger, "not planned" would mean "never"."""
    return replace(
        phase,
        traits=phase.traits._replace(expects_plans=False),
        plans=tuple(plan if plan.wave_name else replace(plan, wave=None) for plan in phase.plans),
        needs_you=_reservation(phase, is_awaited=is_awaited),
        stage=None,
        open_items=(),
        requirements=(),
        inserted=False,
    )


def _reservation(phase: Phase, *, is_awaited: bool) -> str | None:
    """Why it is less finished than its column or its fraction suggests. A person `is_awaited` at a checkpoint."""
    kinds = {item.kind for item in phase.open_items if phase.needs_you}
    if "halted" in kinds:
        return "stopped part-way"
    if "gap" in kinds or phase.stage == "fix":
        return "verification found gaps"
    if phase.needs_you or phase.stage == "verify" or (is_awaited and phase.column == "done"):
        return "awaiting verification"
    return None
