import random
from dataclasses import replace

from renderers.graphs.diagram import phase_diagram, plan_diagram
from renderers.graphs.dot import node_ids
from renderers.graphs.mermaid import mermaid as flowchart
from renderers.view import View
from tests.support.roadmaps import board, two

WORDS = [
    *(
        "direction TBD",
        "direction LR",
        "direction\u2003RL",
        "direction\xa0BT",
        "end",
        "click n0",
        "%%",
        "%%{init: {}}%%",
    ),
    *("style a:#f;", "classDef a:#b;", "class", "subgraph", "linkStyle 0", "accTitle: x", "accDescr {", "graph", "---"),
    *('"', "'", "`", '"`a`"', "#", "#35;", "&amp;", "<", "<b>", "<br>", "-->", ":::", "@{", ")", "]", "|", ";", "\\"),
    *("$$x$$", "fa:fa-car", "**a**", "_a_", "www.example.org", "ﬂ°°35¶ß", "日本語", "🎉"),
]


def titled(title):
    clean = board(two(1, 0))
    phases = [
        replace(p, title=title, plans=tuple(replace(plan, title=title) for plan in p.plans)) for p in clean.phases
    ]
    return View(replace(clean, phases=tuple(phases)))


def test_no_title_is_mermaid_syntax(mermaid):
    chance = random.Random(1)
    titles = WORDS + [chance.choice(["", " "]).join(chance.sample(WORDS, 3)) for _ in range(60)]
    diagrams = [draw(titled(title)) for title in titles for draw in (phase_diagram, plan_diagram)]
    for diagram, parsed in zip(diagrams, mermaid(*map(flowchart, diagrams)), strict=True):
        ids, groups = node_ids(diagram), {}
        for node in diagram.nodes:
            if node.group:
                groups.setdefault(node.group, []).append(ids[node.key])
        assert "error" not in parsed, flowchart(diagram)
        labels = {ids[node.key]: "\n".join([*node.lines, node.detail]) for node in diagram.nodes}
        assert {key: text for key, text in parsed["nodes"].items() if not key.startswith("g")} == labels
        assert parsed["edges"] == [[ids[arrow.need], ids[arrow.node]] for arrow in diagram.arrows]
        assert (parsed["direction"], dict(parsed["groups"])) == ("TB", groups)


def test_the_parser_does_trip_over_a_bare_direction(mermaid):
    [parsed] = mermaid('flowchart TB\n  n0("Art direction TBD")\n')
    assert "n0" not in parsed.get("nodes", {})
