"""A graph for a page: Graphviz's drawing or, without Graphviz, the same nodes in rows."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from flowboard import graph
from flowboard.errors import StickiesError
from flowboard.model import Phase
from renderers.graphs.diagram import Arrow, Diagram, GraphNode
from renderers.graphs.dot import node_ids
from renderers.graphs.images import TooSlow, svg
from renderers.graphs.outlines import graph_of_cards, graph_of_plans
from renderers.html.board import holds, matches
from renderers.html.relations import Relations, held_tasks, is_a_fold
from renderers.text import fit
from renderers.view import View

_Pairs = tuple[tuple[str, str], ...]
_NODE = re.compile(r'<g id="n\d+"')
_WHOLE_NODE = re.compile(r'<g id="(n\d+)".*?</g>', re.DOTALL)


class Picture(NamedTuple):
    """A graph, drawn for a page.

    `phase` is the one whose plans are drawn. Where there is no `svg`, `trouble` says why.
    """

    diagram: Diagram
    phase: Phase | None
    svg: Markup | None
    trouble: str | None

    @property
    def operable(self) -> Markup:
        """The drawing with nodes that the keyboard can reach."""
        drawing = str(self.svg).replace(' role="img">', ' role="group">', 1)
        return Markup(_NODE.sub(r'\g<0> tabindex="0" role="button"', drawing))

    def linked(self, prefix: str = "") -> Markup:
        """The drawing with nodes that lead to their drawers, for a page with no script. `prefix` begins its ids."""
        keys = {name: key for key, name in self.ids.items()}
        drawing = str(self.svg).replace(' role="img">', ' role="group">', 1)
        drawing = _WHOLE_NODE.sub(lambda node: f'<a href="{self.anchor(keys[node[1]])}">{node[0]}</a>', drawing)
        return Markup(drawing.replace('<g id="', f'<g id="{prefix}'))

    def anchor(self, key: str) -> str:
        """Where a node leads on a page with no script."""
        return "#unfolded" if self.fold and key == self.fold.key else f"#phase-{quote(key)}"

    @property
    def fold(self) -> GraphNode | None:
        return next((node for node in self.diagram.nodes if is_a_fold(node)), None)

    def found(self, view: View, query: str) -> list[str]:
        """The keys of the nodes that a search finds."""
        return [node.key for node in self.diagram.nodes if query and _matches(view, node, query)]

    @property
    def ids(self) -> dict[str, str]:
        return node_ids(self.diagram)

    def rows(self) -> list[list[GraphNode]]:
        """The nodes by level, each below all that it needs."""
        needs: dict[str, list[str]] = {node.key: [] for node in self.diagram.nodes}
        for arrow in self.diagram.arrows:
            needs[arrow.node].append(arrow.need)
        for upper, lower in self.diagram.below if self.diagram.is_an_outline else ():
            needs[lower].append(upper)
        levels, rows = graph.waves(needs, dict.fromkeys(needs)), dict[int, list[GraphNode]]()
        for node in self.diagram.nodes:
            rows.setdefault(levels.get(node.key, 0), []).append(node)
        return [rows[level] for level in sorted(rows)]

    def facts(self, view: View, query: str) -> dict[str, object]:
        """What the page's script needs to light up a node's relations and tell of them, by the ids in the drawing."""
        ids, relations = self.ids, Relations(view)
        nodes = {
            ids[node.key]: {
                "key": node.key,
                "name": fit(node.name.partition("\n")[0], 60),
                "relations": relations.of(node),
                "written": relations.as_written(node.key),
                "links": _links(view, node),
            }
            for node in self.diagram.nodes
        }
        return {
            "nodes": nodes,
            "arrows": [(ids[arrow.need], ids[arrow.node]) for arrow in self.diagram.arrows],
            "query": query,
            "found": [ids[key] for key in self.found(view, query)],
        }


def picture(view: View, plans: str | None = None, *, fold: bool = True, sought: str = "") -> Picture:
    """The phases, or with `plans` those of one phase. Any other value, such as `all`, draws every plan.

    A fold that would hide a phase that is `sought` is opened.
    """
    phase = view.by_id.get(plans or "")
    diagram = graph_of_plans(view, phase) if plans else graph_of_cards(view, fold=fold)
    hidden = (view.by_id[name] for node in diagram.nodes if is_a_fold(node) for name in node.holds)
    if sought and any(matches(view, card, sought) for card in hidden):
        diagram = graph_of_cards(view, fold=False)
    return picture_of(diagram, phase)


def picture_of(diagram: Diagram, phase: Phase | None = None) -> Picture:
    """A diagram with its drawing, or with the reason why it has none."""
    try:
        drawing, trouble = _drawn(
            diagram.title, tuple(diagram.nodes), tuple(diagram.arrows), tuple(diagram.below), tuple(diagram.beside)
        )
    except StickiesError as error:
        return Picture(diagram, phase, None, str(error))
    return Picture(diagram, phase, drawing, trouble)


def _matches(view: View, node: GraphNode, query: str) -> bool:
    phase = view.by_id.get(node.key)
    if phase or is_a_fold(node):
        return bool(phase and matches(view, phase, query))
    return any(holds(text, query) for text in (node.name, *held_tasks(view, node)))


def _links(view: View, node: GraphNode) -> list[tuple[str, dict[str, str]]]:
    """Where a node leads, as changes to the page's query. A double click takes the first."""
    phase_id, _, plan_id = node.key.partition(":")
    if not (phase := view.by_id.get(phase_id)):
        return [("Show them", {"unfold": "1"})]
    plan = view.plan(phase, plan_id)
    card = ("Open the card", {"phase": phase.id})
    if first := plan.id if plan else next(iter(node.holds), None):
        card[1]["task"] = first
    if plan and plan.file:
        place = {"phase": phase.id, "doc": plan.file, "line": str(plan.line or "")}
        return [(f"Read the {view.nouns.plan}", place), card]
    return [card, (f"Its {view.nouns.plan}s", {"plans": phase.id})] if phase.plans and not plan_id else [card]


@lru_cache(maxsize=16)
def _drawn(
    title: str, nodes: tuple[GraphNode, ...], arrows: tuple[Arrow, ...], below: _Pairs, beside: _Pairs
) -> tuple[Markup | None, str | None]:
    """The drawing, or why it took too long: most changes leave the graph as it was, and no page should wait twice."""
    try:
        return Markup(svg(Diagram(title, list(nodes), list(arrows), list(below), beside))), None
    except TooSlow as error:
        return None, str(error)
