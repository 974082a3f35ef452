"""The burn-up chart."""

import re
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from flowboard.history.model import History, Point, Seen, Shipping
from flowboard.traits import Nouns
from renderers.graphs.burn_up import HEIGHT, WIDTH, burn_up
from stickies.services.history.past import history
from tests.support.roadmaps import phase, roadmap, second_milestone, two

START = datetime(2026, 3, 2, 12, tzinfo=UTC)


def of_class(svg, name):
    return [element for element in ElementTree.fromstring(svg).iter() if element.get("class") == name]


def test_the_chart_is_written_with_its_totals_and_milestones(story, run):
    story.commit(18, two(2, 3))
    story.commit(20, second_milestone(phase(3, "Till", 0, 2)))
    assert run("history", "--format", "svg").stdout == "Wrote history.svg\n"
    svg = (story.root / "history.svg").read_text(encoding="utf-8")
    assert run("history", "--format", "svg", "-o", "-").stdout == svg
    assert {"5 done", "7 plans"} <= {label.text for label in of_class(svg, "label")}
    assert [name.text for name in of_class(svg, "milestone-name")] == ["v1.0"]
    heights = [float(y) for y in re.findall(r"V([\d.]+)", of_class(svg, "done")[0].get("d"))]
    assert (len(heights), heights) == (4, sorted(heights, reverse=True))
    assert not re.search("style|script|href", svg)


def test_no_line_crosses_a_gap(story):
    story.commit(18, "# Nothing\n")
    story.commit(25, two(2, 3))
    svg = burn_up(history(story.project))
    (band,), (before, after, _legend) = of_class(svg, "gap"), of_class(svg, "done")
    assert before.get("d").endswith(f"H{band.get('x')}")
    assert after.get("d").startswith(f"M{round(float(band.get('x')) + float(band.get('width')), 1)} ")


def test_phases_are_counted_where_there_are_no_plans(repo):
    repo.commit(2, roadmap("- [x] Phase 1: Clay\n- [ ] Phase 2: Glaze\n"))
    assert {"1 done", "2 phases"} <= {label.text for label in of_class(burn_up(history(repo.project)), "label")}


@given(st.lists(st.tuples(st.integers(0, 10**8), st.integers(0, 30_000)), min_size=1, max_size=8), st.text(max_size=20))
def test_any_history_gives_well_formed_svg_that_stays_in_its_box(steps, name):
    points = tuple(Point("c", START + timedelta(seconds=at), n // 2, n, 0, 1) for at, n in sorted(steps))
    marks = tuple(Shipping(name, name, Seen(point.when, True)) for point in points)
    root = ElementTree.fromstring(
        burn_up(History(nouns=Nouns("phase", "plan"), title=name, points=points, milestones=marks))
    )
    assert {element.tag.partition("}")[2] for element in root.iter()} <= {
        "svg",
        "title",
        "desc",
        "path",
        "text",
        "rect",
        "circle",
    }
    for element in root:
        assert 0 <= float(element.get("x", element.get("cx", 0))) <= WIDTH
        assert 0 <= float(element.get("y", element.get("cy", 0))) <= HEIGHT
