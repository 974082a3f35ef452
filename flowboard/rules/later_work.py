"""Whether later work seems to have settled something that still waits. It is told, and closes nothing."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from flowboard.ids import canonical, plain_id
from flowboard.items import OpenItem
from flowboard.model import Board, Phase

_WORK = re.compile(r"(?!(?:docs?|test|wip|chore|revert|plan)\b)(?:(?P<type>\w+)(?:\((?P<scope>[^)]*)\))?!?: )?", re.I)
_FEWEST_SHARED = 3


class Commit(NamedTuple):
    when: int
    name: str
    subject: str


def by_phases(board: Board, item: OpenItem, since: int, begun: Callable[[Phase], int]) -> str:
    """That the phases it is about are done. A concern may be what a phase left behind, so it must come before them."""
    phases = [phase for phase in board.phases if phase.id in item.about and phase.column == "done"]
    if not phases or len(phases) < len(item.about):
        return ""
    if item.kind == "concern" and any(begun(phase) <= since for phase in phases):
        return ""
    return f"it was for {' and '.join(phase.label for phase in phases)}, which {'are' if phases[1:] else 'is'} done"


def by_commits(item: OpenItem, since: int, commits: Sequence[Commit]) -> str:
    """The first later commit of real work that names it, or that mends what it says. No commit passes a check."""
    if item.kind not in ("gap", "todo", "debug", "quick", "deferred"):
        return ""
    terms = _terms(f"{item.text} {item.detail if item.kind == 'gap' else ''}")
    for commit in reversed(commits):
        work = _WORK.match(commit.subject) if commit.when > since else None
        if work and (_names(commit.subject, item) or _mends(work, item, terms)):
            return f"commit {commit.name} says “{commit.subject}”"
    return ""


def _names(subject: str, item: OpenItem) -> bool:
    return "-" in item.name and item.name in subject and bool(re.search(rf"\b{re.escape(item.name)}\b", subject))


def _mends(work: re.Match[str], item: OpenItem, terms: set[str]) -> bool:
    """Whether most of a commit's words are the item's. For a gap, a fix to its phase needs fewer."""
    said = _terms(work.string[work.end() :])
    shared, scope = len(said & terms), (work["scope"] or "").partition("-")[0]
    if item.kind == "gap" and item.phase and work["type"] == "fix" and canonical(scope) == plain_id(item.phase):
        return shared >= _FEWEST_SHARED - 1 or bool(said & {"gap", "uat"})
    return shared >= _FEWEST_SHARED and 2 * shared > len(said)


def _terms(text: str) -> set[str]:
    found = (term.removesuffix("s")[:6] for term in re.findall(r"[^\W\d_]{3,}", text.casefold()))
    return set(found) - {"the", "and", "for", "with", "not", "add", "fix", "from", "when", "that", "test", "phase"}
