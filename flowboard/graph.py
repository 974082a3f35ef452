"""Dependency graphs: cycles, waves, what is ready, the longest remaining chain, and implied edges."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from flowboard.memo import Answer, Memo, no_memo
from flowboard.model import Board, Phase

if TYPE_CHECKING:
    import networkx

# Each node with the nodes that it needs. Needs that are not nodes are ignored.
Needs = Mapping[str, Sequence[str]]


def phase_needs(phases: Iterable[Phase]) -> dict[str, tuple[str, ...]]:
    """What each phase needs: the phases that it names, and those whose plans it is waiting for."""
    return {phase.id: tuple(dict.fromkeys(phase.depends_on + phase.waiting_on)) for phase in phases}


def cycles(needs: Needs, memo: Memo = no_memo) -> list[list[str]]:
    """Each group of nodes that need one another, in the order of `needs`."""
    if _is_in_order(needs):
        return []

    def find() -> list[list[str]]:
        import networkx

        graph = _graph(needs)
        position = {node: index for index, node in enumerate(needs)}
        groups = [sorted(group, key=position.__getitem__) for group in networkx.strongly_connected_components(graph)]
        looped = [group for group in groups if len(group) > 1 or graph.has_edge(group[0], group[0])]
        return sorted(looped, key=lambda group: position[group[0]])

    return _by_shape(memo, "cycles", needs, find)


def edges_in_cycles(needs: Needs, memo: Memo = no_memo) -> set[tuple[str, str]]:
    """The edges (need, node) that lie on a cycle."""
    group_of = {node: index for index, group in enumerate(cycles(needs, memo)) for node in group}
    return {(need, node) for node in group_of for need in needs[node] if group_of.get(need) == group_of[node]}


def waves(needs: Needs, declared: Mapping[str, int | None], memo: Memo = no_memo) -> dict[str, int]:
    """Each node's wave: the declared one, unless it needs something in that wave or a later one."""
    found: dict[str, int] = {}
    for node, wanted in _acyclic(needs, memo).items():
        wave = declared[node]
        found[node] = max([1 if wave is None else wave, *[found[need] + 1 for need in wanted]])
    return found


def direct_edges(needs: Needs, memo: Memo = no_memo) -> list[tuple[str, str]]:
    """The edges (need, node) that no longer path implies, and those of cycles.

    networkx's transitive_reduction is quadratic on a chain, so ancestors are kept as bits.
    """
    acyclic = _acyclic(needs, memo)
    bit = {node: 1 << index for index, node in enumerate(needs)}
    ancestors: dict[str, int] = {}
    kept = edges_in_cycles(needs, memo)
    for node in acyclic:
        implied = 0
        for need in acyclic[node]:
            implied |= ancestors[need]
        kept.update((need, node) for need in acyclic[node] if not implied & bit[need])
        ancestors[node] = implied | sum(bit[need] for need in set(acyclic[node]))
    return [(need, node) for node in needs for need in dict.fromkeys(needs[node]) if (need, node) in kept]


def longest_chain(needs: Needs, memo: Memo = no_memo) -> list[str]:
    """The longest run of nodes that must follow one another; empty unless it has at least two."""
    acyclic = _acyclic(needs, memo)
    if not any(acyclic.values()):
        return []

    def find() -> list[str]:
        import networkx

        return list(networkx.dag_longest_path(_graph(acyclic), topo_order=list(acyclic)))

    return _by_shape(memo, "longest chain", acyclic, find)


def remaining_chain(board: Board, memo: Memo = no_memo) -> list[Phase]:
    """The longest chain of unfinished phases."""
    unfinished = {phase.id: phase for phase in board.current if phase.column != "done"}
    return [unfinished[node] for node in longest_chain(phase_needs(unfinished.values()), memo)]


def chain(needs: Needs, start: str, end: str) -> list[str]:
    """The shortest run from `start` to `end` in which each node needs the next, if there is one."""
    if start == end:
        return [start]
    if not needs[start] or all(end not in wanted for wanted in needs.values()):
        return []
    import networkx

    try:
        return list(networkx.shortest_path(_graph(needs), end, start))[::-1]
    except networkx.NetworkXNoPath:
        return []


def is_ready(phase: Phase) -> bool:
    """Whether a phase that has not begun could begin now."""
    return phase.column == "todo" and not phase.blocked


def _by_shape(memo: Memo, question: str, needs: Needs, ask: Callable[[], Answer]) -> Answer:
    """Ask networkx once for each shape of graph, which few edits change. A graph goes by the name of its first node."""
    shape = [(node, list(needs[node])) for node in needs]
    return memo(f"{question} from {shape[0][0]}", shape, ask)


def _graph(needs: Needs) -> networkx.DiGraph[str]:
    import networkx  # It takes longer to load than a board takes to read, so only real graph work pays for it.

    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(needs)
    graph.add_edges_from((need, node) for node in needs for need in needs[node] if need in needs)
    return graph


def _is_in_order(needs: Needs) -> bool:
    """Whether everything needs only what comes before it, as in nearly every roadmap."""
    seen: set[str] = set()
    for node, wanted in needs.items():
        for need in wanted:
            if need not in seen and need in needs:
                return False
        seen.add(node)
    return True


def _acyclic(needs: Needs, memo: Memo) -> dict[str, list[str]]:
    """The graph without its cycles' edges and without unknown needs, each node after everything that it needs."""
    looped = edges_in_cycles(needs, memo)
    kept = {node: [n for n in wanted if n in needs and (n, node) not in looped] for node, wanted in needs.items()}
    if _is_in_order(kept):
        return kept

    def sort() -> list[str]:
        import networkx

        return list(networkx.topological_sort(_graph(kept)))

    return {node: kept[node] for node in _by_shape(memo, "order", kept, sort)}
