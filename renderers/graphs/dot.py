"""A diagram in Graphviz's DOT language."""

from __future__ import annotations

import html

import graphviz

from renderers.graphs.diagram import CYCLE, LINE, PALETTE, Arrow, Band, Diagram, GraphNode
from renderers.text import MARK, plain

FONT = "Helvetica,Arial,sans-serif"
_BAND_INCHES = "4"


def node_ids(diagram: Diagram) -> dict[str, str]:
    """Each node's name in DOT and Mermaid, and its id in SVG. Keys cannot serve: a colon in one would be a port."""
    return {node.key: f"n{index}" for index, node in enumerate(diagram.nodes)}


def dot(diagram: Diagram) -> str:
    """The diagram in Graphviz's DOT language."""
    ids = node_ids(diagram)
    drawing = graphviz.Digraph(
        "board",
        comment=MARK,
        graph_attr={"bgcolor": "transparent", "fontname": FONT, "nodesep": "0.2", "ranksep": "0.36", "pad": "0.12"},
        node_attr={"shape": "box", "fontname": FONT, "fontsize": "13", "margin": "0.14,0.08", "width": "1.75"},
        edge_attr={"color": LINE, "arrowsize": "0.7", "penwidth": "1.2"},
    )
    if diagram.is_an_outline and not diagram.arrows:
        drawing.graph_attr["ranksep"] = "0.12"
    _add_nodes(drawing, diagram, ids)
    for arrow in diagram.arrows:
        tail, head = ids[arrow.need], ids[arrow.node]
        drawing.edge(tail, head, id=f"{tail}-{head}", **_arrow_style(arrow))
    _add_layout_hints(drawing, diagram, ids)
    return str(drawing.source)


def _add_nodes(drawing: graphviz.Digraph, diagram: Diagram, ids: dict[str, str]) -> None:
    """Each group of nodes gets a titled frame."""
    groups: dict[str, list[GraphNode]] = {}
    for node in diagram.nodes:
        groups.setdefault(node.group, []).append(node)
    for index, (title, nodes) in enumerate(groups.items()):
        part = graphviz.Digraph(f"cluster_{index}") if title else drawing
        for node in nodes:
            _add_node(part, ids[node.key], node)
        if title:
            part.attr(label=f"<{_text(title)}>", labeljust="l", fontsize="12", fontcolor=LINE, margin="10")
            part.attr(color=f"{LINE}66", style="rounded")
            drawing.subgraph(part)


def _arrow_style(arrow: Arrow) -> dict[str, str]:
    if arrow.cycle:
        return {"color": CYCLE, "penwidth": "2.4"}
    return {"penwidth": "3", "weight": "4"} if arrow.bold else {}


def _add_layout_hints(drawing: graphviz.Digraph, diagram: Diagram, ids: dict[str, str]) -> None:
    """Invisible edges, which keep nodes below and beside one another."""
    drawn = {(arrow.need, arrow.node) for arrow in diagram.arrows}
    for upper, lower in diagram.below:
        if (upper, lower) not in drawn:
            drawing.edge(ids[upper], ids[lower], style="invis")
    if diagram.beside:  # Graphviz may set a row from right to left, and its second pass over clusters may shuffle one.
        drawing.graph_attr["remincross"] = "false"
    for left, right in diagram.beside:
        drawing.edge(ids[left], ids[right], style="invis", minlen="0")


def _add_node(drawing: graphviz.Digraph, name: str, node: GraphNode) -> None:
    colours = PALETTE[node.state]
    title = "<br/>".join(map(_text, node.lines))
    title = title if node.state in ("done", "later") else f"<b>{title}</b>"
    rows = f'<tr><td>{title}</td></tr><tr><td><font point-size="11">{_text(node.detail)}</font></td></tr>'
    drawing.node(
        name,
        f'<<table border="0" cellspacing="0" cellpadding="1">{rows}</table>>',
        id=name,
        style="rounded,filled,dashed" if node.state == "later" else "rounded,filled",
        fillcolor=colours.fill,
        color=colours.border,
        fontcolor=colours.text,
        **{"class": node.state},
        **({"width": _BAND_INCHES} if isinstance(node, Band) else {}),
    )


def _text(text: str) -> str:
    """Text for an HTML label. Graphviz expands \\N and its kin even there, and rejects an empty element."""
    return html.escape(plain(text)).replace("\\", "\\\\").replace("]", "&#93;") or " "
