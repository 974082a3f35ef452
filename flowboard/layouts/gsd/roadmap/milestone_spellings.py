"""One id for each milestone of a roadmap that spells it in several ways, such as `v2.1` and `v2.1.0`."""

from __future__ import annotations

from collections import defaultdict

from flowboard.ids import milestone_id, order
from flowboard.layouts.gsd.roadmap.records import MilestoneLine, ParsedRoadmap
from flowboard.text import alike

MOST_COMPARED = 20


def unify_spellings(roadmap: ParsedRoadmap) -> None:
    """Call each milestone what the roadmap first calls it."""
    lines: dict[str, list[MilestoneLine]] = defaultdict(list)
    for line in roadmap.milestones:
        lines[line.id].append(line)
    firsts: dict[str, str] = {}
    ids: dict[str, str] = {}
    for name in dict.fromkeys([*lines, *filter(None, (mention.milestone for mention in roadmap.mentions))]):
        first = firsts.setdefault(milestone_id(name), name)
        ids[name] = name if first != name and _are_two(lines[first], lines[name]) else first
    roadmap.milestones = [line._replace(id=ids[line.id]) for line in roadmap.milestones]
    roadmap.stray_rows = [(name and ids[name], row) for name, row in roadmap.stray_rows]
    for mention in roadmap.mentions:
        mention.milestone = mention.milestone and ids[mention.milestone]
        mention.after = mention.after and ids[mention.after]


def _are_two(one: list[MilestoneLine], other: list[MilestoneLine]) -> bool:
    """Whether two spellings are different milestones, as `v1.0` and `v1.0.0` are with other names and other phases."""
    pairs = [(a, b) for a in one[:MOST_COMPARED] for b in other[:MOST_COMPARED]]
    names = [alike(a.name, b.name) for a, b in pairs if a.name and b.name]
    overlaps = [
        order(low) <= order(last) and order(first) <= order(high)
        for a, b in pairs
        for low, high in a.ranges
        for first, last in b.ranges
    ]
    return bool(names and overlaps) and not any(names) and not any(overlaps)
