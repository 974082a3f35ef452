"""Any of the three graphs in any of the four formats."""

from __future__ import annotations

from copy import copy

from renderers.graphs.diagram import GraphNode
from renderers.graphs.dot import dot
from renderers.graphs.images import png, svg
from renderers.graphs.mermaid import mermaid
from renderers.graphs.outlines import graph_of_cards, graph_of_plans
from renderers.text import MARK
from renderers.view import View


def graph_bytes(view: View, kind: str, *, phase: str | None = None, plans: bool = False) -> bytes:
    """The graph of the phases, of all plans, or of one phase's plans. `kind` is svg, png, dot or mermaid."""
    if view.board.scope == "all":
        view = copy(view)
        view.phases = view.board.phases
    if phase or plans:
        diagram = graph_of_plans(view, view.board.phase(phase) if phase else None)
    else:
        diagram = graph_of_cards(view, fold=view.board.scope == "current")
    if not diagram.nodes and view.why_empty:
        diagram.nodes.append(GraphNode("none", view.why_empty, ("No phases",), "nothing to draw yet", "later"))
    if kind == "png":
        return png(diagram)
    if kind == "mermaid":
        return mermaid(diagram).replace("\n", f"\n  %% {MARK}\n", 1).encode()
    return (svg(diagram) if kind == "svg" else dot(diagram)).encode()
