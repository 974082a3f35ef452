"""What a card or a node needs and unblocks: all that the files state, whatever a drawing folds or leaves out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flowboard import graph
from flowboard.ids import canonical, plain_id, typed_phase_id
from flowboard.model import Phase, Plan
from renderers.graphs.diagram import GraphNode, owner_meant, plan_key, plan_owners, spans
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.wording.cards import label, plan_label, plan_name

_WIDTH = 60
_LONGEST_WRITTEN = 400
_WORD = re.compile(r"\w+(?:\.\w+)*")
_SAYS_NOTHING = re.compile(r"\W*(?:(?:none|nothing)(?: \([^()\d]*\))?|n/a)?\W*", re.IGNORECASE)
_FILLERS = ("phase", "phases", "and")


class Relation(NamedTuple):
    """One line of the panel, which shows the `summary` where there are too many `names`."""

    title: str
    summary: str
    names: list[str]


class _Name(NamedTuple):
    short: str
    whole: str


def is_a_fold(node: GraphNode) -> bool:
    """Whether it holds cards, and not tasks."""
    return bool(node.holds) and ":" not in node.key


def held_tasks(view: View, node: GraphNode) -> list[str]:
    """The labels of the tasks that a band stands for."""
    card = view.by_id[node.key.partition(":")[0]]
    return [plan_label(task, _WIDTH) for name in node.holds if (task := view.plan(card, name))]


class Relations:
    """The dependencies of a whole board, archives included, in both directions."""

    def __init__(self, view: View) -> None:
        self._view, self._owners = view, plan_owners(view)
        self._phase_needs = graph.phase_needs(view.board.phases)
        # By a node's key, the phases and the plans that need it.
        self._phases_after: dict[str, list[str]] = defaultdict(list)
        self._plans_after: dict[str, list[tuple[Phase, Plan]]] = defaultdict(list)
        for phase in view.board.phases:
            for need in self._phase_needs[phase.id]:
                self._phases_after[need].append(phase.id)
            for plan in phase.plans:
                for key in filter(None, (self._key_of(need, phase) for need in _needs_of(plan))):
                    self._plans_after[key].append((phase, plan))

    def of(self, node: GraphNode) -> list[Relation]:
        view = self._view
        if is_a_fold(node):
            return [self._of_phases("Holds", node.holds)]
        phase, plan = self._at(node.key)
        if plan:
            needs = [self._name_of(need, phase) for need in _needs_of(plan)]
            after = [_plan_named(card, other, phase) for card, other in self._plans_after[node.key]]
            return [_listed("Needs", needs), _listed("Unblocks", after)]
        if node.holds:
            return [Relation("Holds", counted(len(node.holds), view.nouns.plan), held_tasks(view, node))]
        plans = [_plan_named(card, plan, phase) for card, plan in self.plans_unblocked(phase)]
        return [self._of_phases("Needs", self.needs(phase)), self._of_phases("Unblocks", self.unblocks(phase), plans)]

    def needs(self, phase: Phase) -> Sequence[str]:
        """The ids of the cards that it names, and of those whose plans it waits for."""
        return self._phase_needs.get(phase.id, ())

    def unblocks(self, phase: Phase) -> Sequence[str]:
        """The ids of the cards that need it."""
        return self._phases_after[phase.id]

    def plans_unblocked(self, phase: Phase) -> list[tuple[Phase, Plan]]:
        """The plans that need the whole card, where their own cards do not."""
        return [(card, plan) for card, plan in self._plans_after[phase.id] if card.id not in self.unblocks(phase)]

    def as_written(self, key: str) -> str:
        """A card's own words for its needs, where they say more than the numbers of those that were understood."""
        phase = self._view.by_id.get(key)
        if not phase or _SAYS_NOTHING.fullmatch(phase.written_needs):
            return ""
        understood = {*_FILLERS, *(plain_id(need).lower() for need in phase.depends_on)}
        if all(canonical(word).lower() in understood for word in _WORD.findall(phase.written_needs)):
            return ""
        return fit(plain(phase.written_needs), _LONGEST_WRITTEN)

    def _at(self, key: str) -> tuple[Phase, Plan | None]:
        phase_id, _, plan_id = key.partition(":")
        phase = self._view.by_id[phase_id]
        return phase, self._view.plan(phase, plan_id)

    def _key_of(self, need: str, asking: Phase) -> str | None:
        """The plan or else the phase that a plan's need names."""
        if owner := owner_meant(asking, self._owners.get(need, [])):
            return plan_key(owner, need)
        number = typed_phase_id(need)
        names = (need, f"{asking.milestone}/{number}", number)
        return next((name for name in names if name in self._view.by_id), None)

    def _name_of(self, need: str, asking: Phase) -> _Name:
        if not (key := self._key_of(need, asking)):
            return self._absent(need)
        phase, plan = self._at(key)
        if plan:
            return _plan_named(phase, plan, asking)
        return _Name(*(f"{self._view.nouns.phase} {label(phase, width)}" for width in (24, _WIDTH)))

    def _absent(self, need: str) -> _Name:
        name = fit(plain(need), _WIDTH)
        if parked := self._view.board.parked_phase(need):
            return _Name(name, f"{fit(plain(parked.label), _WIDTH)} (parked)")
        return _Name(name, name if name.endswith(")") else f"{name} (not on this board)")

    def _of_phases(self, title: str, ids: Sequence[str], others: Sequence[_Name] = ()) -> Relation:
        view, wanted = self._view, set(ids)
        known = [phase for phase in view.board.phases if phase.id in wanted]
        rest = _listed(title, [*(self._absent(name) for name in ids if name not in view.by_id), *others])
        summary = "; ".join(filter(None, (spans(known, view.board.phases) if known else "", rest.summary)))
        return Relation(title, summary, [*(label(phase, _WIDTH) for phase in known), *rest.names])


def _needs_of(plan: Plan) -> Iterable[str]:
    """What it states, and what it waits for because of its wave or of a plan that has stopped."""
    return dict.fromkeys((*plan.depends_on, *plan.other_needs, *plan.waiting_on))


def _plan_named(phase: Phase, plan: Plan, seen_from: Phase) -> _Name:
    """A task's number does not tell its card, as a plan's does."""
    is_elsewhere = phase.id != seen_from.id and phase.traits.plans_are_boxes
    within = f" (in {label(phase, 40)})" if is_elsewhere else ""
    return _Name(plan_name(phase, plan) + within, plan_label(plan, _WIDTH) + within)


def _listed(title: str, names: Iterable[_Name]) -> Relation:
    once = dict.fromkeys(names)
    return Relation(title, ", ".join(name.short for name in once), [name.whole for name in once])
