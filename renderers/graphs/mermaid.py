"""A diagram as a Mermaid flowchart."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from renderers.graphs.diagram import CYCLE, LINE, PALETTE, Diagram, GraphNode
from renderers.text import plain

# Mermaid draws nothing past 500 edges or 50,000 characters.
MOST_PHASES = 100
MOST_EDGES = 480

_COMPACT = '  %%{init: {"flowchart": {"wrappingWidth": 220, "nodeSpacing": 16, "rankSpacing": 32, "padding": 8}}}%%'
# Wider boxes, and room for the title of a frame.
_OUTLINE = _COMPACT.replace("220", "340").replace("32", "52")
_SPECIAL = re.compile(
    r"""
      (?![\w\ ,./+·-]) [\x00-\xff] | _      # punctuation: "a" <b> `c` %%
    | d(?=irection)                         # Art direction TBD: a statement, even inside quotes
    | (?<=www)\.                            # www.example.org: a link, where labels are read as Markdown
    """,
    re.VERBOSE | re.IGNORECASE,
)


def mermaid(diagram: Diagram) -> str:
    """The flowchart's source, with no more arrows than Mermaid will draw."""
    ids = {node.key: f"n{index}" for index, node in enumerate(diagram.nodes)}
    settings = _OUTLINE if diagram.is_an_outline else _COMPACT
    lines = ["flowchart TB", settings, *_node_lines(diagram, ids), *_arrow_lines(diagram, ids), *_class_lines(diagram)]
    return "\n".join(lines) + "\n"


def _node_lines(diagram: Diagram, ids: dict[str, str]) -> Iterator[str]:
    for index, (title, nodes) in enumerate(groupby(diagram.nodes, key=lambda node: node.group)):
        body = [_node_line(ids[node.key], node) for node in nodes]
        if title:
            yield f'  subgraph g{index}["{_text(title)}"]'
            if diagram.is_an_outline:  # Mermaid sets a frame that no edge leaves from left to right.
                yield "    direction TB"
            yield from (f"  {line}" for line in body)
            yield "  end"
            yield f"  style g{index} fill:none,stroke:{LINE}"
        else:
            yield from body


def _node_line(name: str, node: GraphNode) -> str:
    text = "<br>".join(map(_text, (*node.lines, node.detail)))
    return f'  {name}("{text}"):::{_class(node.state)}'


def _arrow_lines(diagram: Diagram, ids: dict[str, str]) -> Iterator[str]:
    """The arrows, and then as many of the invisible edges that shape the layout as there is room for."""
    arrows = diagram.arrows[:MOST_EDGES]
    for arrow in arrows:
        yield f"  {ids[arrow.need]} {'==>' if arrow.bold else '-->'} {ids[arrow.node]}"
    drawn = {(arrow.need, arrow.node) for arrow in arrows}
    hints = [pair for pair in diagram.below if pair not in drawn]
    for upper, lower in hints[: MOST_EDGES - len(arrows)]:
        yield f"  {ids[upper]} ~~~ {ids[lower]}"
    if looped := [str(index) for index, arrow in enumerate(arrows) if arrow.cycle]:
        yield f"  linkStyle {','.join(looped)} stroke:{CYCLE},stroke-width:3px"
    if len(diagram.arrows) > MOST_EDGES:
        yield f'  cut["+{len(diagram.arrows) - MOST_EDGES} arrows not drawn"]'


def _class_lines(diagram: Diagram) -> Iterator[str]:
    used = {node.state for node in diagram.nodes}
    for state, (fill, border, text) in PALETTE.items():
        if state in used:
            dashes = ",stroke-dasharray:4 3" if state == "later" else ""
            yield f"  classDef {_class(state)} fill:{fill},stroke:{border},color:{text}{dashes}"


def _class(state: str) -> str:
    return state.replace("-", "")


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", plain(text))
