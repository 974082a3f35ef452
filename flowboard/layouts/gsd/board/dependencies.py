"""References in `Depends on` fields and plan headers, resolved to the phases and plans of this roadmap."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from flowboard.ids import PhaseId, canonical, milestone_id, order, plain_id
from flowboard.layouts.gsd.facts.phase_folders import plan_readings, readings
from flowboard.layouts.gsd.facts.plan_names import plan_key
from flowboard.layouts.gsd.facts.project import PhaseFacts, PlanFacts
from flowboard.words.references import Dependencies, Reference

LONGEST_RANGE = 1000
_NEARBY = 50
_PHASE_OF_PLAN = re.compile(r"([\d.]+)-\d")


class PhaseNeeds(NamedTuple):
    """What a phase's field asks for. `plans` narrows a dependency to some plans of that phase.

    `outside` are those of a milestone that the roadmap no longer lists. `unread` is set where the field speaks of a
    phase and it is not clear whether that phase is needed.
    """

    phases: tuple[PhaseId, ...] = ()
    plans: tuple[tuple[PhaseId, PlanFacts], ...] = ()
    outside: tuple[str, ...] = ()
    unread: bool = False


class DependencyResolver:
    """Finds the phases and plans that written dependencies mean.

    `was_shipped` tells the numbers of phases that the roadmap no longer lists. The `parked` phases are not among
    `phases`, and those of them that were merged can still be named.
    """

    def __init__(
        self, phases: list[PhaseFacts], was_shipped: Callable[[str], bool], parked: Sequence[PhaseFacts] = ()
    ) -> None:
        self._phases = phases
        self._was_shipped = was_shipped
        self._merged = {facts.entry.id: facts for facts in parked if facts.merged_into}
        self._parked = {facts.entry.number for facts in parked}
        self._by_id = {facts.entry.id: facts for facts in phases}
        self._in_milestone = {(_milestone_key(facts.entry.milestone), facts.entry.number): facts for facts in phases}
        self._position = {facts.entry.id: index for index, facts in enumerate(phases)}
        self._numbers = sorted({*(facts.entry.number for facts in phases), *map(plain_id, self._merged)}, key=order)
        self._plans: dict[PhaseId, dict[str, PlanFacts]] = {}

    def of_phase(self, facts: PhaseFacts) -> PhaseNeeds:
        """What a phase's `Depends on` field asks for."""
        written = facts.entry.field("depends on")
        if not written or not (said := written.needs):
            return PhaseNeeds()
        return self.of_field(said, facts)

    def of_field(self, said: Dependencies, facts: PhaseFacts) -> PhaseNeeds:
        """What a field that says this asks for, in that phase."""
        phases = self._earlier(facts, said)
        plans: list[tuple[PhaseId, PlanFacts]] = []
        outside: list[str] = []
        for reference in said.references:
            named = self._of_reference(reference, facts)
            phases += named.phases
            plans += named.plans
            outside += named.outside
        excluded = {number for reference in said.excluded for number in self._expand(reference, facts)}
        needed = tuple(name for name in dict.fromkeys(phases) if plain_id(name) not in excluded)
        return PhaseNeeds(needed, tuple(plans), tuple(outside), self._is_unread(said, needed, facts))

    def _of_reference(self, reference: Reference, asker: PhaseFacts) -> PhaseNeeds:
        """What one id or range means. An id that fits both a phase and a plan means the phase."""
        is_phase = self._find(reference.first, asker, reference.milestone) is not None
        if reference.is_plan and not is_phase and (found := self.of_plan(reference.first, asker)):
            owner, plan = found
            if owner is asker:
                return PhaseNeeds()
            return PhaseNeeds(phases=(owner.entry.id,), plans=((owner.entry.id, plan),))
        numbers = [reference.first] if is_phase and not reference.last else self._expand(reference, asker)
        phases, outside = [], []
        for number in numbers:
            if known := self._id_of(number, asker, reference.milestone):
                phases.append(known)
            elif not reference.tentative:
                phases.append(number)
                if reference.milestone:
                    outside.append(number)
        return PhaseNeeds(phases=tuple(phases), outside=tuple(outside))

    def _is_unread(self, said: Dependencies, needed: tuple[PhaseId, ...], asker: PhaseFacts) -> bool:
        """Whether the field may ask for a phase that is not among those found."""
        if not needed:
            return said.unread or self._hints_at_a_phase(said.prose, asker)
        # "Phase Beta" is unclear only until such a phase is found.
        is_found_by_word = bool(said.prose) and all(reference.tentative for reference in said.references)
        return said.unread and not is_found_by_word

    def _earlier(self, facts: PhaseFacts, said: Dependencies) -> list[PhaseId]:
        """The phases meant by "all previous phases" or "the previous phase"."""
        if not (said.all_previous or said.previous):
            return []
        position = self._position[facts.entry.id]
        earlier = self._phases[max(0, position - (LONGEST_RANGE if said.all_previous else 1)) : position]
        here = [other for other in earlier if not other.shipped or other.entry.milestone == facts.entry.milestone]
        return [other.entry.id for other in here or earlier]

    def successors(self) -> dict[PhaseId, PhaseId]:
        """From the id of each merged phase to that of the phase which it names as taking its work over."""
        numbers = {name: facts.merged_into or "" for name, facts in self._merged.items()}
        return {name: self._id_of(number, self._merged[name], None) or number for name, number in numbers.items()}

    def _id_of(self, number: str, asker: PhaseFacts, milestone: str | None) -> PhaseId | None:
        """The id of the phase, merged or not, that a number means."""
        place = milestone or asker.entry.milestone
        if (_milestone_key(place), number) not in self._in_milestone:
            for name in (f"{place}/{number}", number):
                if name in self._merged:
                    return name
        found = self._find(number, asker, milestone)
        return found.entry.id if found else None

    def _hints_at_a_phase(self, prose: str, asker: PhaseFacts) -> bool:
        """Whether words that gave no edge hold another phase's number or title."""
        if not prose:
            return False
        numbers = re.findall(r"(?<![\w.-])P?(\d{1,6}(?:\.\d{1,6})?)(?![\w%-])", prose)
        if any(canonical(number) in self._by_id for number in numbers):
            return True
        position = self._position[asker.entry.id]
        nearby = self._phases[max(0, position - _NEARBY) : position + _NEARBY]
        titles = (_only_words(other.entry.title) for other in nearby if other is not asker and not other.shipped)
        text = f" {_only_words(prose)} "
        return any(f" {title} " in text for title in titles if title)

    def of_plan(self, written: str, facts: PhaseFacts) -> tuple[PhaseFacts, PlanFacts] | None:
        """The plan meant by `03-01`, `03-01-slug`, `01`, `03-slug-01`, `03-slug/01` or `03-01-PLAN.md`."""
        own = self._plans_of(facts)
        if written in own:
            return facts, own[written]
        name = re.sub(r"(?i)^(?:plan|phase)[ -]|(?:-PLAN)?(?:\.md)?$", "", written).replace("/", "-")
        owners = [(owner, rest) for number, rest in plan_readings(name) if (owner := self._find(number, facts, None))]
        if not owners and any(number in self._parked for number, _ in plan_readings(name)):
            return None
        if not owners and _has_another_number(name, facts):
            return None
        for owner, rest in owners or [(facts, name)]:
            plans = self._plans_of(owner)
            for key in (plan_key(rest, ""), plan_key(rest.rpartition("-")[2], "")):
                if key in plans:
                    return owner, plans[key]
        return None

    def is_elsewhere(self, written: str, facts: PhaseFacts) -> bool:
        """Whether a plan's dependency is a whole phase, or lies in one whose plans are not at hand."""
        for number, rest in readings(re.sub(r"(?i)^phase[ -]", "", written)):
            owner = self._find(number, facts, None)
            if not owner:
                if number in self._parked or (number.replace(".", "").isdecimal() and self._was_shipped(number)):
                    return True
            elif owner is not facts and (owner.shipped or not rest or not owner.work.plans):
                return True
        return False

    def _plans_of(self, facts: PhaseFacts) -> dict[str, PlanFacts]:
        if facts.entry.id not in self._plans:
            plans = facts.work.superseded + facts.work.plans
            self._plans[facts.entry.id] = {name: plan for plan in plans for name in (plan.key, plan.id)}
        return self._plans[facts.entry.id]

    def _find(self, number: str, asker: PhaseFacts, milestone: str | None) -> PhaseFacts | None:
        """The phase with a number. A reused one means the phase of the named milestone, else of the asker's own."""
        if found := self._in_milestone.get((_milestone_key(milestone or asker.entry.milestone), number)):
            return found
        found = self._by_id.get(number)
        return None if milestone and found and not found.shipped else found

    def _expand(self, reference: Reference, asker: PhaseFacts) -> list[str]:
        """The numbers in a range, listed or shipped, without the asker's own. What is no range gives its ends."""
        first, last = reference.ends()
        if not last or order(first) > order(last):
            return [reference.first, *filter(None, [reference.last])]
        low = bisect_left(self._numbers, order(first), key=order)
        high = bisect_right(self._numbers, order(last), key=order)
        between = {first, last, *self._numbers[low:high][:LONGEST_RANGE]}
        if first.isdecimal() and last.isdecimal() and int(last) - int(first) <= LONGEST_RANGE:
            between.update(filter(self._was_shipped, map(str, range(int(first), int(last)))))
        return sorted(between - {asker.entry.number}, key=order)


def _has_another_number(name: str, facts: PhaseFacts) -> bool:
    """Whether a plan's name begins with a phase number that none of this phase's own files begins with."""
    if not (numbered := _PHASE_OF_PLAN.match(name)):
        return False
    files = (_PHASE_OF_PLAN.match(plan.file.rpartition("/")[2]) for plan in facts.work.plans if plan.file)
    return canonical(numbered[1]) not in {canonical(found[1]) for found in files if found}


def _milestone_key(milestone: str | None) -> str | None:
    return milestone and milestone_id(milestone)


def _only_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
