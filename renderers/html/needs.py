"""How the strip and the inbox set out what waits for a person, and the news that a page can notify of."""

from collections.abc import Sequence
from typing import NamedTuple

from flowboard.agenda import Step
from flowboard.model import COLUMN_NAMES, Phase
from renderers.html import search
from renderers.html.search import Searchable
from renderers.inbox import InboxLine
from renderers.needs import Need
from renderers.text import fit
from renderers.view import View
from renderers.waiting import NOUNS, Listing, group_of, left_to_do, settled_line, timing
from renderers.wording.cards import item_detail, label


class Batch(NamedTuple):
    """The entries of one kind that share their phase and their command."""

    phase: Phase | None
    command: str | None
    entries: list[InboxLine]


def reason(need: Need) -> str:
    """Why it needs a person. A page has one line for that, so a phase's checks are counted and the first is quoted."""
    phase = need.checks
    items = [entry.item for entry in need.entries]
    if not (phase and items) or items[0].text == phase.needs_you:
        return need.why
    return f"{left_to_do(phase, need.entries)}: {items[0].text}"


def next_steps(view: View) -> list[Step]:
    """The current phase, then the others that can be worked on and have not been left behind."""
    agenda = view.agenda
    current = [
        step for step in agenda.needs_you + agenda.doing + agenda.ready + agenda.due if step.phase is agenda.current
    ]
    if agenda.current and agenda.command and not current:  # It is marked as done, and has yet to be checked.
        current = [Step(agenda.current, agenda.command, ())]
    others = (step for step in agenda.doing + agenda.ready if step.phase is not agenda.current)
    return [*current, *(step for step in others if step.phase not in agenda.left_behind)]


def sought(view: View, listed: Listing, query: str) -> Listing:
    """The entries that a search finds by what is printed on them and above them, or by their id."""

    def searchable(entry: InboxLine) -> Searchable:
        item, phase = entry.item, _phase(view, entry)
        printed = [item_detail(item), settled_line(entry), timing(view, entry), NOUNS[group_of(entry)][1]]
        printed += [f"phase {phase.label}" if phase else "", "" if entry.note else entry.command or ""]
        inside = [item.kind, f"{item.file}:{item.line}" if item.file else ""]
        return Searchable(item.text, printed, inside, [item.phase] if item.phase else [], item.id)

    return Listing(*(search.found(part, query, searchable) for part in listed))


def by_kind(view: View, entries: Sequence[InboxLine]) -> dict[str, list[Batch]]:
    """The inbox's sections, the most pressing first."""
    batches: dict[tuple[str, str | None, str | None], Batch] = {}
    for entry in entries:
        command = None if entry.note else entry.command
        key = group_of(entry), entry.item.phase, command
        batches.setdefault(key, Batch(_phase(view, entry), command, [])).entries.append(entry)
    found = {kind: [batch for key, batch in batches.items() if key[0] == kind] for kind in NOUNS}
    return {kind: own for kind, own in found.items() if own}


def news(view: View) -> dict[str, str]:
    """A sentence for each fact that is worth a notification when it first appears, by a key that stays with it."""
    found = {f"{it.id} {it.column}": f"{label(it, 60)} is in {COLUMN_NAMES[it.column]}" for it in view.phases}
    for need in view.needs:
        key = need.note.id if need.note else f"{need.phase and need.phase.id} {need.kind}"
        found[key] = f"{label(need.phase, 60) if need.phase else 'The project'} needs you: {fit(reason(need), 120)}"
    return found


def _phase(view: View, entry: InboxLine) -> Phase | None:
    return view.by_id.get(entry.item.phase or "")
