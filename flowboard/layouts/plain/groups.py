"""The author's own sections, such as Next and Later, by the names that the board gives them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from flowboard.checklists.titles import title_of
from flowboard.errors import StickiesError
from flowboard.layouts.plain.arrangement import Arrangement
from flowboard.layouts.plain.sections import Sections
from flowboard.markdown.tree import Node
from flowboard.model import Phase, no_such_column
from flowboard.text import first_few
from flowboard.words.states import State

_BETWEEN = " › "


class Group(NamedTuple):
    """A section that sorts cards. `state` is the status that it gives them, if it has one."""

    name: str
    state: State | None


def path_name(titles: list[str]) -> str | None:
    """`Next › Editor`."""
    return _BETWEEN.join(filter(None, titles)) or None


def named_groups(arrangement: Arrangement, sections: Sections) -> dict[Node, Group]:
    """The groups that hold cards or are statuses, in order. One with all the cards, or a sentence, adds no name."""
    held = Counter(group for card in arrangement.cards for group in card.within.groups)
    titles = {}
    for node in arrangement.groups:
        is_status = sections.kind(node) in ("status", "parked") or sections.comments.of(node).column
        has_all = held[node] == len(arrangement.cards) and not is_status
        if (held[node] or is_status) and not has_all and not sections.is_sentence(node):
            titles[node] = title_of(node, [] if is_status else sections.marks.of(node))
    groups = {}
    for node, within in sorted(arrangement.groups.items(), key=lambda entry: entry[0].line):
        name = path_name([titles.get(group, "") for group in within.groups])
        if name and (held[node] or node in titles):
            groups[node] = Group(name, within.status.state if within.status else None)
    return groups


def open_groups(groups: dict[Node, Group], phases: tuple[Phase, ...]) -> tuple[str, ...]:
    """The names of the groups that have To-Do cards, or that are To-Do sections with no card or group in them."""
    in_use = {phase.group for phase in phases if phase.column == "todo"}
    outer = {group.name.rpartition(_BETWEEN)[0] for group in groups.values()} | {phase.group for phase in phases}
    names = (name for name, state in groups.values() if name in in_use or (state == "todo" and name not in outer))
    return tuple(dict.fromkeys(names))


def group_called(typed: str, groups: Iterable[Group]) -> Group:
    """The group that a person means by its whole name, by its own heading, or by the first words of that."""
    known = {group.name: group for group in groups}
    wanted = _as_typed(typed)
    own = {name: _as_typed(name.rpartition(_BETWEEN)[2]) for name in known}
    meant = (
        [name for name in known if _as_typed(name) == wanted]
        or [name for name in known if own[name] == wanted]
        or [name for name in known if own[name].startswith(f"{wanted} ")]
    )
    meant = [name for name in meant if known[name].state != "parked"] or meant
    if len(meant) == 1:
        return known[meant[0]]
    if meant:
        raise StickiesError(f"{len(meant)} groups are called {typed!r}.", f"Choose one of: {first_few(meant, 20)}.")
    raise no_such_column(typed, list(known))


def _as_typed(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
