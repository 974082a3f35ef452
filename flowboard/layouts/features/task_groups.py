"""Where each task stands in its list: its wave, the group that it lies in, and what can be done beside it."""

import json
import re
from itertools import accumulate, groupby
from typing import NamedTuple

from flowboard.checklists.marks import Marks
from flowboard.checklists.titles import title_of
from flowboard.markdown.tree import Node, Tree
from flowboard.patterns import verbose

_WAVES = verbose(r"""\{ \s* "waves" \s* :""")
_IS_PARALLEL = verbose(r"\\?\[P\\?\] | ^[^(]{0,16} \(P\)")


class Standing(NamedTuple):
    """The fields of a `Plan` that place it. Waves and batches count from 1."""

    wave: int
    wave_name: str
    group: str | None
    batch: int | None


def standings(tree: Tree, marks: Marks, nodes: list[Node], names: list[str]) -> list[Standing]:
    """Each task's standing: by the waves that the file declares, or else by its groups."""
    holders = [_holder(node, tree) for node in nodes]
    titles = {holder: title_of(holder, marks.of(holder)) for holder in set(holders) if holder}
    groups = [titles[holder] if holder else None for holder in holders]
    declared = _declared_waves("\n".join(tree.lines))
    batches = [_wave_of(name, declared) for name in names]
    if any(batches):
        # A task in no wave, as a checkpoint is, follows all that stand above it.
        latest = accumulate((batch or 1 for batch in batches), max)
        return [
            Standing(own or above, "", group, own) for own, above, group in zip(batches, latest, groups, strict=True)
        ]
    tops = [_top(node) for node in nodes]
    waves = {
        top: (number, title_of(top, marks.of(top)) if top else "") for number, top in enumerate(dict.fromkeys(tops), 1)
    }
    return [Standing(*waves[top], group, batch) for top, group, batch in zip(tops, groups, _runs(nodes), strict=True)]


def _holder(node: Node, tree: Tree) -> Node | None:
    """The innermost heading or task that a task lies under, the file's title aside."""
    holder = next((above for above in node.above() if above.box or above.kind == "heading"), None)
    return None if holder is tree.title else holder


def _top(node: Node) -> Node | None:
    """A task's phase heading or, in a list that is numbered like Kiro's, its top-level task."""
    chain = [*reversed(list(node.above())), node]
    top = next((above for above in chain if above.box), node)
    # Without its dot, a number is more often the first word of a sentence.
    dot = r"\\?\." if top is node else r"\\?\.?"
    if re.match(rf"\d+[a-z]?{dot} ", top.content.lstrip("*")) and top.kind == "item":
        return top
    headings = [above for above in chain[:-1] if above.kind == "heading" and above.level > 1]
    return next((above for above in headings if re.search(r"\d", above.content)), headings[0] if headings else None)


def _runs(nodes: list[Node]) -> list[int | None]:
    """A number for each unbroken run of tasks that are tagged `[P]` under one heading, and None for the others."""
    runs = groupby(nodes, lambda node: node.parent if _IS_PARALLEL.search(node.content) else None)
    return [number if parent else None for number, (parent, run) in enumerate(runs, 1) for _ in run]


def _wave_of(name: str, declared: dict[str, int]) -> int | None:
    """The wave that names a task, or else the task that it is a part of."""
    while name and name not in declared:
        name = name.rpartition(".")[0]
    return declared.get(name)


def _declared_waves(text: str) -> dict[str, int]:
    """The waves that Kiro writes as JSON, counted from 1. Anything else there leaves the groups as the waves."""
    if not (found := _WAVES.search(text)):
        return {}
    try:
        waves = json.JSONDecoder().raw_decode(text, found.start())[0]["waves"]
        return {str(name): number for number, wave in enumerate(waves, 1) for name in wave["tasks"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        return {}
