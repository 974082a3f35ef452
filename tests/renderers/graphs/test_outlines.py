"""With few arrows or none, a graph shows the groups in their order."""

import shutil
from xml.etree import ElementTree

import pytest

from renderers.graphs.formats import graph_bytes
from renderers.graphs.outlines import graph_of_cards, graph_of_plans
from renderers.view import View
from stickies.api import read_board
from tests.support.boards import plain_board
from tests.support.folders import write
from tests.support.roadmaps import IN_GROUPS

TASKS = "specs/001-basket/tasks.md"
GROUPS = [
    ("Phase 1: Setup", "✓ done · 2/2"),
    ('Phase 2: Totals & "tax" < 5', "▶ doing · 1/3"),
    ("Phase 3: Polish", "○ later · 0/1"),
]


@pytest.fixture
def viewed(tmp_path):
    return lambda tasks=IN_GROUPS[TASKS]: View(read_board(write(tmp_path, IN_GROUPS | {TASKS: tasks})))


def boxes(diagram):
    return [(node.name, node.detail) for node in diagram.nodes]


def test_each_group_is_one_box(viewed):
    view = viewed()
    assert boxes(graph_of_plans(view, view.phases[0])) == GROUPS
    assert boxes(graph_of_plans(view)) == [*GROUPS, ("2 Till", "✓ spec ✓ plan ☐ tasks")]
    assert graph_of_plans(view).arrows == []


def test_only_the_tasks_that_an_arrow_touches_get_a_box(viewed):
    view = viewed(IN_GROUPS[TASKS].replace("manual", "manual (depends on T004)"))
    diagram = graph_of_plans(view, view.phases[0])
    assert [node.name[:7] for node in diagram.nodes] == ["Phase 1", "Phase 2", "T004 Ro", "Phase 3", "T006 Wr"]
    assert [arrow[:2] for arrow in diagram.arrows] == [("1:1/T004", "1:1/T006")]


def test_a_long_list_with_no_groups_shows_the_tasks_at_hand(viewed):
    view = viewed("".join(f"- [{'x' if number < 31 else ' '}] T{number:03} Step\n" for number in range(1, 62)))
    names = [node.name for node in graph_of_plans(view, view.phases[0]).nodes]
    assert names == ["30 finished tasks", *(f"T0{number} Step" for number in range(31, 39)), "+23 more"]


def test_among_other_cards_a_finished_start_is_folded(viewed):
    view = viewed("".join(f"## Phase {at}: Part\n- [{'x' if at < 6 else ' '}] T00{at} Step\n" for at in range(1, 7)))
    assert boxes(graph_of_plans(view))[:2] == [
        ("The first 5 groups", "✓ done · 5/5"),
        ("Phase 6: Part", "○ next · 0/1"),
    ]
    assert len(graph_of_plans(view, view.phases[0]).nodes) == 6


def test_cards_that_need_nothing_stand_in_their_columns_and_groups():
    later = "".join(f"- Idea {name}\n" for name in "ABCDEFG")
    view = View(plain_board(f"## Now\n- Kiln\n## Next\n- Racks\n## Later\n{later}## Done\n- Roof\n- Door\n- Floor\n"))
    assert [(node.group, node.name) for node in graph_of_cards(view).nodes] == [
        ("Done (3)", "3 finished cards"),
        ("Doing (1)", "Kiln"),
        ("Next (1)", "Racks"),
        *(("Later (7)", name) for name in ("Idea A", "Idea B", "Idea C", "Idea D", "+3 more")),
    ]
    assert len(graph_of_cards(view, fold=False).nodes) == 12


@pytest.mark.skipif(not shutil.which("dot"), reason="It needs Graphviz.")
def test_the_drawing_is_one_narrow_column(viewed):
    drawing = ElementTree.fromstring(graph_bytes(viewed(), "svg", phase="1"))
    titles = [group.find("{*}text") for group in drawing.findall(".//{*}g[@data-key]")]
    assert [title.text for title in sorted(titles, key=lambda it: float(it.get("y")))] == [name for name, _ in GROUPS]
    assert float(drawing.get("viewBox").split()[2]) <= 360


def test_mermaid_keeps_the_order_without_drawing_an_arrow(viewed):
    source = graph_bytes(viewed(), "mermaid", phase="1").decode()
    assert ("n0 ~~~ n1\n  n1 ~~~ n2" in source, "-->" in source, '"tax"' in source) == (True, False, False)
    assert '["1 Basket"]\n    direction TB\n' in source
