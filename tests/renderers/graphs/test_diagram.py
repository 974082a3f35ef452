from xml.etree import ElementTree

import pytest

from flowboard.model import Plan, Verdict
from renderers.graphs.diagram import phase_diagram, plan_diagram
from renderers.graphs.images import svg
from renderers.view import View
from sticky_links.portable.note import Note
from tests.support.boards import gsd_board, gsd_phase


def test_phases_that_share_a_number_keep_their_own_plans():
    def phase(name, milestone, *plans):
        verdict = Verdict(column="todo", rule=6, reason="")
        return gsd_phase(id=name, title="Work", verdict=verdict, milestone=milestone, plans=plans)

    first = Plan(id="01-01"), Plan(id="01-02", depends_on=("01-01",))
    later = phase("v1/2", "v1", Plan(id="02-01", depends_on=("01-02",)))
    view = View(gsd_board(title="Kiln", phases=(phase("v1/1", "v1", *first), later, phase("1", "v2", *first))))
    assert {(arrow.need, arrow.node) for arrow in plan_diagram(view).arrows} == {
        ("v1/1:01-01", "v1/1:01-02"),
        ("v1/1:01-02", "v1/2:02-01"),
        ("1:01-01", "1:01-02"),
    }


def card(name, column="todo", **fields):
    return gsd_phase(id=str(name), title="Work", verdict=Verdict(column=column, rule=6, reason=""), **fields)


def test_a_fold_never_spans_an_unfinished_phase():
    phases = tuple(card(number, "doing" if number == 4 else "done") for number in range(1, 8))
    fold = phase_diagram(View(gsd_board(title="Kiln", phases=phases))).nodes[0]
    assert (fold.lines, fold.holds) == (("Phases 1 to 3, 5 and 6",), ("1", "2", "3", "5", "6"))


@pytest.mark.parametrize(
    ("ids", "title", "name"),
    [
        ("1 2 3 3.1 4", "Phases 1 to 4", "5 phases done: 1 to 4"),
        ("3 1 2", "Phases 1 to 3", "3 phases done: 1 to 3"),
        ("1 2 3 7 8 9", "Phases 1 to 3 and 7 to 9", "6 phases done: 1 to 3 and 7 to 9"),
        ("M1 M2 M3 Q4", "Phases M1 to M3 and Q4", "4 phases done: M1 to M3 and Q4"),
        ("v1/1 v1/2 v1/3 1 2", "5 finished phases", "5 phases done: v1: 1 to 3; v2: 1 and 2"),
    ],
)
def test_a_fold_names_only_the_numbers_that_it_holds(ids, title, name):
    phases = tuple(card(each, "done", milestone="v1" if "/" in each else "v2") for each in (*ids.split(), "50"))
    fold = phase_diagram(View(gsd_board(title="Kiln", phases=phases))).nodes[0]
    assert (fold.lines, fold.name) == ((title,), name)


def test_a_phase_with_a_blocker_note_is_not_ready():
    blocker = Note(id="a", content="No clay", category="blocker")
    view = View(gsd_board(title="Kiln", phases=(card(1), card(2))), {"1": [blocker]})
    assert [node.state for node in phase_diagram(view).nodes] == ["blocked", "ready"]


@pytest.mark.parametrize("needs", [(), ("01", "02", "03")])
def test_plans_in_a_row_run_from_left_to_right(needs):
    plans = [Plan(id=f"0{n}", wave=1 + (n > 3), depends_on=needs if n > 3 else ()) for n in range(1, 6)]
    drawing = ElementTree.fromstring(svg(plan_diagram(View(gsd_board(title="Kiln", phases=(card(1, plans=plans),))))))
    texts = {node.get("data-key"): node.find("{*}text") for node in drawing.iterfind(".//*[@data-key]")}
    places = {key: (float(text.get("y")), float(text.get("x"))) for key, text in texts.items()}
    assert sorted(places, key=places.get) == [f"1:{plan.id}" for plan in plans]
