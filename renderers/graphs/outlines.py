"""The graph to show. Where the files give few arrows or none, that is an outline: the groups, in their order."""

from __future__ import annotations

from itertools import chain, pairwise, takewhile

from flowboard.model import COLUMN_NAMES, Phase
from flowboard.text import first_few
from renderers.graphs import diagram
from renderers.graphs.diagram import FOLD_FROM, WIDE_CELLS, Band, Diagram, GraphNode, plan_key, wrapped
from renderers.text import counted, fit, plain
from renderers.view import View
from renderers.wording.cards import State, label, papers_text, plan_name
from renderers.wording.groups import Wave, grouped, task_groups, waves

MOST_CARDS = 5
MOST_TASKS = 8
# Beside a band, two tasks make a row.
_ABREAST = 2

_Row = list[GraphNode]


def graph_of_cards(view: View, *, fold: bool = True, most: int = 0) -> Diagram:
    """What needs what or, where nothing does, the columns and the author's groups. A long one is cut to `fold`."""
    if view.has_graph:
        return diagram.phase_diagram(view, fold=fold, most=most)
    nodes: list[GraphNode] = []
    for column in ("done", "doing", "todo"):
        cards = [card for card in view.phases if card.column == column]
        for name, members in grouped(view.board, cards):
            title = fit(plain(name or COLUMN_NAMES[members[0].column]), WIDE_CELLS)
            bands = _card_bands(view, members, f"more {len(nodes)}", fold=fold)
            nodes += [band._replace(group=f"{title} ({len(members)})") for band in bands]
    return _outline(f"{view.title}: {view.nouns.phase}s in order", [[node] for node in nodes], {}, view)


def graph_of_plans(view: View, phase: Phase | None = None) -> Diagram:
    """One card's plans, or all. Where tasks need not state their needs, only those that an arrow touches get a box."""
    if view.traits.states_needs:
        return diagram.plan_diagram(view, phase)
    cards = [phase] if phase else list(view.phases)
    edges = diagram.plan_edges(view, cards)
    joined = {key for key, needs in edges.items() if needs}.union(*edges.values())
    rows = [row for card in cards for row in _task_rows(view, card, joined, is_alone=bool(phase))]
    title = f"{plain(phase.label) if phase else view.title}: {view.nouns.plan}s in order"
    return _outline(title, rows, edges, view)


def _outline(title: str, rows: list[_Row], needs: dict[str, list[str]], view: View) -> Diagram:
    nodes = list(chain.from_iterable(rows))
    edges = {node.key: needs.get(node.key, []) for node in nodes}
    unfinished = {node.key: edges[node.key] for node in nodes if node.state != "done"}
    keys = [[node.key for node in row] for row in rows]
    beside = [pair for row in keys for pair in pairwise(row)]
    return Diagram(title, nodes, diagram.arrows(edges, unfinished, view.memo), diagram.stacked(keys, edges), beside)


def _card_bands(view: View, cards: list[Phase], key: str, *, fold: bool) -> list[GraphNode]:
    """A group's first cards, and one band for the rest. Finished cards are all in that."""
    is_done = cards[0].column == "done"
    kept = 0 if is_done else MOST_CARDS - 1
    if not fold or len(cards) <= (2 if is_done else MOST_CARDS):
        return [_card_band(view, card) for card in cards]
    rest = cards[kept:]
    name = counted(len(rest), f"finished {view.nouns.phase}") if is_done else f"+{len(rest)} more"
    kind: State = "done" if is_done else "later"
    detail = "✓ done" if is_done else fit(", ".join(map(label, rest)), WIDE_CELLS)
    band = Band(key, name, (name,), detail, kind, holds=tuple(card.id for card in rest))
    return [*(_card_band(view, card) for card in cards[:kept]), band]


def _card_band(view: View, card: Phase) -> Band:
    node = diagram.phase_node(view, card)
    detail = papers_text(card) or node.detail
    return Band(*node._replace(lines=wrapped(label(card), WIDE_CELLS), detail=detail))


def _task_rows(view: View, card: Phase, joined: set[str], *, is_alone: bool) -> list[_Row]:
    """A band for each group, with its `joined` tasks below it. Among other cards, a finished one is a single band."""
    groups = _groups(card)
    has_arrows = any(plan_key(card, task.id) in joined for task in card.plans)
    is_brief = card.column == "done" or not (groups[1:] or has_arrows)
    if not card.plans or (is_brief and not is_alone):
        return [[_card_band(view, card)]]
    if not (groups[1:] or has_arrows):
        rows = [[band] for band in _task_bands(view, card)]
    else:
        groups = groups if is_alone or has_arrows else _with_its_start_folded(groups)
        rows = [row for at, group in enumerate(groups) for row in _group_rows(view, card, group, at, joined)]
    frame = label(card, WIDE_CELLS + 8)
    return [[node._replace(group=frame) for node in row] for row in rows]


def _groups(card: Phase) -> list[Wave]:
    """Its waves or, where it has but one, the headings that its tasks lie under."""
    found = waves(card)
    return found if found[1:] else [Wave(None, plain(name), run) for name, run in task_groups(card.plans)]


def _with_its_start_folded(groups: list[Wave]) -> list[Wave]:
    finished = list(takewhile(lambda group: all(task.done for task in group.plans), groups))
    if len(finished) < FOLD_FROM:
        return groups
    tasks = [task for group in finished for task in group.plans]
    return [Wave(None, f"The first {len(finished)} groups", tasks), *groups[len(finished) :]]


def _group_rows(view: View, card: Phase, group: Wave, at: int, joined: set[str]) -> list[_Row]:
    boxed = [task for task in group.plans if plan_key(card, task.id) in joined]
    name = group.heading or group.name or f"Other {view.nouns.plan}s"
    if not group.plans[0].wave_name and group.number is not None:
        name += f": {first_few([plan_name(card, task) for task in group.plans], 5)}"
    rows: list[_Row] = [[]]
    for task in boxed:
        needed = {plan_key(card, need) for need in task.depends_on}
        if len(rows[-1]) == _ABREAST or any(node.key in needed for node in rows[-1]):
            rows.append([])
        node = diagram.plan_node(view, card, task)
        is_later = node.state == "ready" and _is_later(card, group)
        rows[-1].append(node._replace(state="later", detail="○ later") if is_later else node)
    is_redundant = len(boxed) == len(group.plans) and not group.heading
    band: list[_Row] = [] if is_redundant else [[_band(view, card, f"#{at}", name, group)]]
    return [*band, *filter(None, rows)]


def _task_bands(view: View, card: Phase) -> list[GraphNode]:
    """The tasks of a list with no groups. Of a long one, those at hand stand between the finished and the rest."""
    shown = card.plans if len(card.plans) <= MOST_TASKS + 2 else view.at_hand(card, MOST_TASKS)
    nodes = (diagram.plan_node(view, card, task) for task in shown)
    bands: list[GraphNode] = [Band(*node._replace(lines=wrapped(node.name, WIDE_CELLS))) for node in nodes]
    others = [task for task in card.plans if task not in shown]
    if done := [task for task in others if task.done]:
        name = counted(len(done), f"finished {view.nouns.plan}")
        bands.insert(0, _band(view, card, "#done", name, Wave(None, "", done)))
    if rest := [task for task in others if not task.done]:
        bands.append(_band(view, card, "#more", f"+{len(rest)} more", Wave(None, "", rest)))
    return bands


def _band(view: View, card: Phase, name_in_card: str, name: str, group: Wave) -> Band:
    kind, words = _standing(view, card, group)
    detail = f"{words} · {group.fraction}"
    if held := sum(map(view.is_held, group.plans)):
        detail += f" · {held} with a blocker"
    tasks = tuple(task.id for task in group.plans)
    return Band(plan_key(card, name_in_card), name, wrapped(name, WIDE_CELLS), detail, kind, holds=tasks)


def _standing(view: View, card: Phase, group: Wave) -> tuple[State, str]:
    states = {view.plan_state(card, task) for task in group.plans}
    if states == {"done"}:
        return "done", "✓ done"
    if card.column == "done":
        return "ready", "○ open"
    if states & {"done", "doing"}:
        return "doing", "▶ doing"
    if _is_later(card, group) or states == {"later"}:
        return "later", "○ later"
    if "ready" not in states:
        return "blocked", "⊘ blocked"
    return "ready", "○ open" if group.number is None else "○ next"


def _is_later(card: Phase, group: Wave) -> bool:
    return group.number is not None and group.number != card.wave
