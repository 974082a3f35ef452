"""A diagram as a Mermaid flowchart."""

from __future__ import annotations

import re
from itertools import groupby

from renderers.graphs.diagram import CYCLE, LINE, PALETTE, Diagram
from renderers.text import plain

# Mermaid draws nothing past 500 edges or 50,000 characters.
MOST_PHASES = 100
MOST_EDGES = 480

_COMPACT = '  %%{init: {"flowchart": {"wrappingWidth": 220, "nodeSpacing": 16, "rankSpacing": 32, "padding": 8}}}%%'
_SPECIAL = re.compile(
    r"""
      [^\w\ ,./+·…\u0100-\U0010ffff-] | _   # punctuation: "a" <b> `c` %%
    | d(?=irection)                         # Art direction TBD: a statement, even inside quotes
    | (?<=www)\.                            # www.example.org: a link, where labels are read as Markdown
    """,
    re.VERBOSE | re.IGNORECASE,
)


def mermaid(diagram: Diagram) -> str:
    """The flowchart's source, with no more arrows than Mermaid will draw."""
    ids = {node.key: f"n{index}" for index, node in enumerate(diagram.nodes)}
    lines = ["flowchart TB", _COMPACT]
    for index, (title, nodes) in enumerate(groupby(diagram.nodes, key=lambda node: node.group)):
        body = [
            f'  {ids[node.key]}("{"<br>".join(map(_text, (*node.lines, node.detail)))}"):::{_class(node.state)}'
            for node in nodes
        ]
        frame = f"  style g{index} fill:none,stroke:{LINE}"
        lines += (
            [f'  subgraph g{index}["{_text(title)}"]', *(f"  {line}" for line in body), "  end", frame]
            if title
            else body
        )
    arrows = diagram.arrows[:MOST_EDGES]
    drawn = {(arrow.need, arrow.node) for arrow in arrows}
    lines += [f"  {ids[arrow.need]} {'==>' if arrow.bold else '-->'} {ids[arrow.node]}" for arrow in arrows]
    hints = [pair for pair in diagram.below if pair not in drawn][: MOST_EDGES - len(arrows)]
    lines += [f"  {ids[upper]} ~~~ {ids[lower]}" for upper, lower in hints]
    if looped := [str(index) for index, arrow in enumerate(arrows) if arrow.cycle]:
        lines.append(f"  linkStyle {','.join(looped)} stroke:{CYCLE},stroke-width:3px")
    if len(diagram.arrows) > MOST_EDGES:
        lines.append(f'  cut["+{len(diagram.arrows) - MOST_EDGES} arrows not drawn"]')
    used = {node.state for node in diagram.nodes}
    for state, (fill, border, text) in PALETTE.items():
        dashes = ",stroke-dasharray:4 3" if state == "blocked" else ""
        if state in used:
            lines.append(f"  classDef {_class(state)} fill:{fill},stroke:{border},color:{text}{dashes}")
    return "\n".join(lines) + "\n"


def _class(state: str) -> str:
    return state.replace("-", "")


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", plain(text))
