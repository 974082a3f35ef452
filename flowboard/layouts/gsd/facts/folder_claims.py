"""Whether a folder, and each file in it, is the phase's own. Numbers are reused, and files are put in wrong places."""

from __future__ import annotations

import re

from flowboard.ids import canonical
from flowboard.layouts.gsd.facts.phase_folders import PhaseFolder, readings
from flowboard.layouts.gsd.facts.phase_identity import PhaseMentions
from flowboard.layouts.gsd.facts.project import PhaseFiles
from flowboard.text import alike, likeness

# The phase at the start of `04-01-SUMMARY.md` or `04-VERIFICATION.md`. In `01-SUMMARY.md` the number may be a plan's.
_NAMED_PHASE = re.compile(
    r"(\d+[a-z]?(?:\.\d+)*)-(?:\d+\w?-(?:.*-)?(?:PLAN|SUMMARY)|(?:.*-)?(?:VERIFICATION|UAT))\.md", re.I
)


def strays(folder: PhaseFolder, number: str) -> list[str]:
    """The plans, summaries and reports in a folder whose names give them to another phase."""
    if not number[0].isdecimal() or "-" in number:
        return []
    named = {name: canonical(found[1]) for name in folder.files if (found := _NAMED_PHASE.fullmatch(name))}
    plans = [name for name in folder.files if name.upper().endswith("PLAN.MD")]
    of_plans = {named.get(name) or canonical(name.partition("-")[0]) for name in plans}
    # A phase that was renumbered by hand keeps its old number on all its files.
    own = {number} if any(named.get(name) == number for name in plans) else {number, *of_plans}
    return [name for name, phase in named.items() if phase not in own]


def title_match(entry: PhaseMentions, folder: PhaseFolder) -> float:
    """The share of words that the folder's name has in common with the phase. It is 1 where that cannot be told."""
    slug = next((rest for number, rest in readings(folder.name) if number == entry.number), "")
    if entry.names_folder(folder.name) or not (entry.title.isascii() and re.search(r"[a-z]{3}", slug, re.IGNORECASE)):
        return 1.0
    field = entry.field("goal")
    goal = field.text if field else ""
    shared = likeness(entry.title, slug)
    if shared > 0.5 or (goal and likeness(slug, goal) > 0.5):
        return 1.0
    if shared:
        return shared
    is_near = _has_word_of(entry.title, slug) or (goal and alike(slug, goal))
    return 0.5 if is_near else 0.0


def _has_word_of(title: str, slug: str) -> bool:
    """Whether a long word of the slug is in the title, even across its spaces and hyphens."""
    squeezed = re.sub(r"\W", "", title.lower())
    return any(word in squeezed for word in slug.lower().split("-") if len(word) > 3)


def is_vouched_for(entry: PhaseMentions, work: PhaseFiles) -> bool:
    """Whether the roadmap ties the phase to the work in a folder of another title, as it does after a retitling."""
    if entry.says_done or any(count.done for count in entry.counts):
        return True
    requirements = entry.field("requirements")
    for plan in work.plans:
        covered = plan.header.values.get("requirements", ()) if plan.header else ()
        if requirements and any(name in requirements.text for name in covered):
            return True
        title = plan.header.title if plan.header else ""
        if any(row.ticked or (title and row.title and alike(row.title, title)) for row in plan.rows):
            return True
    return False
