"""The lines of a plain roadmap that name a unit, such as Phase 2 or v1.4, and which such headings are cards."""

from __future__ import annotations

import re
from collections import Counter

from flowboard.checklists.marks import Marks
from flowboard.checklists.units import BARE, DATE, MILESTONE, STEP, VERSION, Unit, unit_of
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose
from flowboard.text import alike

_VERSION_LIKE = verbose(r"^0\. | \.[0x]\b | \..*\.  # 0.3, 2.0, 1.x, 1.4.2")
_SEPARATED = verbose(r"\W*$ | [ ]?[^\w\s=] | [ ][^a-z]  # Phase 2: Glaze, but not Phase 2 needs a kiln")


def named_units(nodes: list[Node], marks: Marks) -> dict[Node, Unit]:
    """The nodes that name a unit, less section numbers, summaries of several, and weak names with nothing for them."""
    units = {node: unit for node in nodes if (unit := unit_of(node)) and _is_subject(unit, node)}
    units |= {node: dated for node in units if (dated := _in_its_year(node, units))}
    keys = {unit.key for unit in units.values()}
    family_sizes = Counter(family for family, _ in keys)
    firm_headings = [unit.family for node, unit in units.items() if node.kind == "heading" and not unit.weak]
    has_firm_headings = len(firm_headings) > 1
    vouched_for = {*firm_headings, *(unit.family for node, unit in units.items() if marks.of(node) or has_boxes(node))}
    section_numbers = _section_numbers(nodes)
    has_versions = any(map(_looks_like_version, units.values()))
    are_priorities = _are_priorities({node: unit for node, unit in units.items() if unit.family == "p"}, marks)

    def counts(unit: Unit) -> bool:
        family, number = unit.key
        has_company = family_sizes[family] > 1
        if unit.family == BARE:
            return has_company and has_versions and unit.id.partition(".")[0] not in section_numbers
        if family == "p" and are_priorities:
            return False
        if unit.weak:
            return has_company and (family == MILESTONE or family in vouched_for or not has_firm_headings)
        first, _, last = number.partition("-")
        sums_up_others = last[:1].isdecimal() and (family, first) in keys  # Phases 1-3
        return not sums_up_others

    return {node: unit for node, unit in units.items() if counts(unit)}


def card_headings(units: dict[Node, Unit], tree: Tree) -> dict[Node, Unit]:
    """The headings that are cards: not one that merely holds the phases, nor the parts of a card."""
    headings = {node: unit for node, unit in units.items() if node.kind == "heading"}
    inside: dict[Node, list[Unit]] = {}
    for node, unit in headings.items():
        for above in node.above():
            inside.setdefault(above, []).append(unit)
    tops = [node for node in headings if headings.keys().isdisjoint(node.above())]
    cards: dict[Node, Unit] = {}
    for node, unit in headings.items():
        held = inside.get(node, [])
        if node is tree.title:
            only_holds = bool(held) or any(child.kind == "heading" for child in node.children)
        else:
            only_holds = _only_holds(unit, held, is_sole_top=tops == [node])
        outer = next((cards[above] for above in node.above() if above in cards), None)
        if not only_holds and not (outer and _is_part(unit, outer)):
            cards[node] = unit
    return cards


def is_list_of_units(entries: list[Node], units: dict[Node, Unit]) -> bool:
    """Whether at least two entries of a list or table, and at least half of them, name a unit."""
    named = sum(entry in units and not is_doubtful(units[entry]) for entry in entries)
    return named > 1 and named * 2 >= len(entries)


def is_other_work(first: Unit, second: Unit) -> bool:
    """Whether a number is used again for other work, and not for more about the same."""
    return has_title(second) and not alike(first.title, second.title)


def has_title(unit: Unit) -> bool:
    """Whether a unit's name is followed by a separator and words, as in "Phase 2: Glaze"."""
    return bool(re.match(r" ?[:.—–-] ?\w", unit.title))


def has_boxes(node: Node) -> bool:
    """Whether any box lies under a node."""
    return any(below.box for below in node.below())


def is_doubtful(unit: Unit) -> bool:
    """Whether a name such as "Tier 1" may be no unit. `M3` and `1.4` are weak too, but usual in a roadmap."""
    return unit.weak and unit.family not in (MILESTONE, BARE)


def _is_subject(unit: Unit, node: Node) -> bool:
    """Whether the unit is the line's subject, and not the start of a sentence about it."""
    return node.kind in ("heading", "row") or unit.family == VERSION or bool(_SEPARATED.match(unit.title))


def _in_its_year(node: Node, units: dict[Node, Unit]) -> Unit | None:
    """Q3 under a heading for 2027, as the quarter of that year."""
    unit, year = units[node], units.get(node.parent) if node.parent else None
    if not (year and year.family == unit.family == DATE and year.id.isdecimal() and unit.id.isupper()):
        return None
    return unit._replace(id=f"{unit.id.lower()}-{year.id}", name=f"{unit.name} {year.id}", weak=False)


def _are_priorities(units: dict[Node, Unit], marks: Marks) -> bool:
    """Whether P1 and P2 rank work and do not number it: they lie under a status, or one recurs in a section."""
    listed = [(node.parent, node.kind, unit.key) for node, unit in units.items()]
    return len(set(listed)) < len(listed) or all(any(map(marks.of_section, node.above())) for node in units)


def _section_numbers(nodes: list[Node]) -> set[str]:
    """The numbers of headings such as "2. Goals", after which `2.1` is a section and no version."""
    numbered = (re.match(r"\W*(\d+)[.)]? ", node.content) for node in nodes if node.kind == "heading")
    return {found[1] for found in numbered if found}


def _looks_like_version(unit: Unit) -> bool:
    return unit.family == VERSION or (unit.family == BARE and bool(_VERSION_LIKE.search(unit.id)))


def _only_holds(unit: Unit, held: list[Unit], *, is_sole_top: bool) -> bool:
    """Whether a heading only groups the units under it, as "Milestone 1" does its phases."""
    families = [other.family for other in held if not other.weak and other.family != unit.family]
    if not families:
        return unit.family == DATE and any(other.id.endswith(f"-{unit.id}") for other in held)
    if STEP in families or (is_sole_top and len(families) > 1):
        return True
    return unit.family == DATE or is_doubtful(unit)


def _is_part(unit: Unit, outer: Unit) -> bool:
    """Whether a heading inside a card is a part of it, as "Step 1" and "Phase 2.1" are of "Phase 2"."""
    if unit.key == outer.key:
        return not is_other_work(outer, unit)
    family, number = unit.key
    outer_family, outer_number = outer.key
    return family != outer_family or bool(re.match(rf"{re.escape(outer_number)}(?!\d)", number))
