"""The dependencies that a card states, and what each card is then waiting for. None is inferred from the order."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from flowboard import graph
from flowboard.layouts.gsd.roadmap.records import Field
from flowboard.markdown.tree import Node
from flowboard.model import Phase, Problem
from flowboard.patterns import verbose
from flowboard.text import words
from flowboard.words.depends_on import read_dependencies
from flowboard.words.languages import NAMES, field_name

_FIELD = verbose(
    rf"""(?: ^\W{{0,6}} | (?<=[|·•.;])[ ][*_]{{0,2}} | [ ]\*\* )                # at the start, or after another field
    {NAMES["depends on"]} [*_]{{0,2}} [ ]? [:：] [*_]{{0,2}} (?P<value> (?: (?![ ]\*\*[^*]{{1,30}}:|[ ][|·]) . )* )
    | (?: ^\W{{0,3}} | \( | [—–][ ] ) (?:depends[ ]on|blocked[ ]by) [ ] (?P<remark>[^()]*)     # (depends on M1)
    """,
    re.IGNORECASE,
)
_STAND_IN = 900_000  # Above any number that a roadmap gives to a unit.
_NAME = verbose(r"(?<![\w.-]) (?: [^\W\d_]+ [ ] (?=[\dA-Z]) )? \w+ (?:[.-]\w+)*  # Stage 2, M3, v1.4, add-basket")


def stated_needs(node: Node) -> Field | None:
    """A card's `Depends on` field, cell or remark."""
    if node.kind == "row":
        cells = (cell for cell, name in zip(node.cells, node.headers, strict=False) if field_name(name) == "depends on")
        return next((Field(cell.text, node.line) for cell in cells), None)
    for child in (node, *(child for child in node.children if not child.box and child.kind != "row")):
        listed = "\n".join(item.content for item in child.children if child is not node)
        if found := _FIELD.search(child.content[:2000]):
            return Field((found["value"] or found["remark"] or "").strip() or listed, child.line)
        if listed and field_name(words(child.content)[:40]) == "depends on":
            return Field(listed, child.line)
    return None


class Resolver:
    """Turns a field's words into cards. `names` leads from each way to name a card, in lower case, to its id."""

    def __init__(self, ids: list[str], names: dict[str, str]) -> None:
        self._ids, self._names = ids, names
        self._place = {name: index for index, name in enumerate(ids)}

    def resolve(self, text: str, own: str) -> tuple[tuple[str, ...], bool]:
        """The cards that it needs, and whether it seems to name one that could not be told."""
        text = "\n".join(words(line) for line in text[:2000].split("\n"))
        whole = [self._names.get(part.strip(" .").casefold()) for part in re.split(r"[,\n]", text)]
        if all(whole):
            return tuple(dict.fromkeys(name for name in whole if name and name != own)), False
        said = read_dependencies(_NAME.sub(self._as_phase, text))
        earlier = self._ids[: self._place[own]]
        found = earlier if said.all_previous else earlier[-1:] if said.previous else []
        is_unread = said.unread
        for reference in said.references:
            first, last = self._index(reference.first), self._index(reference.last or reference.first)
            if first is not None and last is not None:
                found = found + self._ids[first : last + 1]
            else:
                is_unread |= not reference.tentative
        excluded = {self._index(reference.first) for reference in said.excluded}
        return tuple(n for n in dict.fromkeys(found) if n != own and self._place[n] not in excluded), is_unread

    def _as_phase(self, found: re.Match[str]) -> str:
        """A card's name in the one form that the shared reader of dependencies knows."""
        word, _, last = found[0].rpartition(" ")
        for kept, name in (("", found[0]), (word, last)):
            is_distinct = (re.search(r"\d", name) and not re.fullmatch(r"[\d.-]+", name)) or "-" in name.strip(
                "-0123456789"
            )
            if is_distinct and (card := self._names.get(name.casefold())):
                return f"{kept} Phase {_STAND_IN + self._place[card]}".lstrip()
        return found[0]

    def _index(self, number: str) -> int | None:
        if number.isdecimal() and _STAND_IN <= int(number) < _STAND_IN + len(self._ids):
            return int(number) - _STAND_IN
        return self._place.get(self._names.get(number.casefold(), ""))


def connected(
    phases: list[Phase], fields: dict[str, tuple[str, Field]], names: dict[str, str]
) -> tuple[tuple[Phase, ...], list[Problem]]:
    """The cards with what they need and wait for. `fields` has the file and field of those that state a need."""
    resolver = Resolver([phase.id for phase in phases], names)
    unfinished = {phase.id: index for index, phase in enumerate(phases) if phase.column != "done"}
    built, problems = [], []
    for index, phase in enumerate(phases):
        if phase.id in fields:
            file, field = fields[phase.id]
            needs, is_unread = resolver.resolve(field.text, phase.id)
            # Once its owner has gone ahead, what comes before it no longer holds it up.
            waits = [n for n in needs if n in unfinished and not (phase.plans_done and unfinished[n] < index)]
            waiting_on = tuple(waits) if phase.id in unfinished else ()
            phase = replace(phase, depends_on=needs, waiting_on=waiting_on, blocked=phase.blocked or bool(waiting_on))
            if is_unread and phase.id in unfinished:
                message = (
                    f"{phase.label} depends on “{words(field.text)[:60]}”, which is not clearly a card on the board"
                )
                problems.append(
                    Problem(
                        file=file, line=field.line, message=message, fix="Name each card by its id.", phase=phase.id
                    )
                )
        built.append(phase)
    return tuple(built), [*problems, *_cycles(built, fields)]


def _cycles(phases: list[Phase], fields: dict[str, tuple[str, Field]]) -> Iterator[Problem]:
    for group in graph.cycles(graph.phase_needs(phases)):
        file, field = fields[group[0]]
        message = f"These depend on one another: {', '.join(group)}"
        yield Problem(
            file=file, line=field.line, message=message, severity="error", fix="Remove one dependency.", phase=group[0]
        )
