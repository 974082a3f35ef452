"""A task's notes, and the groups of tasks, in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.folders import write
from tests.support.roadmaps import IN_GROUPS

TASKS = "specs/001-basket/tasks.md"


@pytest.fixture
def shop(tmp_path):
    return write(tmp_path / "shop", IN_GROUPS | {".git/HEAD": "ref: refs/heads/main\n"})


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (390, "dark")])
def test_a_blocker_is_put_on_a_task_and_stays_with_it(visit, server, shop, run, width, theme):
    page = visit(server.link(shop) + "&phase=1", viewport={"width": width, "height": 800}, color_scheme=theme)
    expect(page.locator(".drawer .wave")).to_contain_text(["Phase 1: Setup 2/2", 'Totals & "tax" < 5 1/3', "Polish"])
    page.get_by_role("button", name="Add a note to T004").click()
    page.locator("#annotator select[name=category]").select_option("blocker")
    page.locator("#annotator textarea").fill("No <b>rates</b> yet")
    page.keyboard.press("Enter")
    expect(page.locator("[id='task-notes-1/T004'] .text")).to_have_text("No <b>rates</b> yet")
    expect(page.locator("#card-1")).to_contain_text("1 task blocked")
    expect(page.locator("#strip .needs")).to_contain_text("task T004: No <b>rates</b> yet")
    expect(page.locator("#strip .next")).to_contain_text("T005 Try an empty basket")
    assert page.evaluate(Path(__file__).with_name("faint_text.js").read_text()) == []
    assert page.evaluate("document.querySelector('.drawer .body').scrollWidth") <= width

    write(shop, {TASKS: IN_GROUPS[TASKS].replace("T004", "T009")})
    page.locator("[id='task-notes-1/T009'] [data-dismiss]").click()
    expect(page.locator(".task-notes")).to_have_count(0)
    assert json.loads(run("list", "--json", "-p", shop).stdout)["count"] == 0


def test_escape_closes_the_form_and_leaves_the_drawer(visit, server, shop):
    page = visit(server.link(shop) + "&phase=1")
    page.get_by_role("button", name="Add a note to T006").click()
    expect(page.locator("#annotator .subject")).to_have_text("T006 Write the manual")
    page.keyboard.press("Escape")
    expect(page.locator("#annotator")).to_be_hidden()
    page.get_by_role("button", name="Add a note to T005").click()
    expect(page.locator("#annotator .subject")).to_have_text("T005 Try an empty basket")


def test_the_graph_shows_groups_and_the_route_still_lists_every_task(visit, server, shop, follow):
    page = visit(server.link(shop) + "&phase=1")
    follow(page, "As a graph")
    expect(page.locator("#canvas .node")).to_contain_text(["Phase 1: Setup", "Phase 2: Totals", "Phase 3: Polish"])
    page.locator("#canvas .node.doing").click()
    expect(page.locator("#selection .holds li")).to_contain_text(["T003 Sum up prices", "T004 Round to cents"])
    with server.admitted(shop) as client:
        assert len(client.get("/api/plan-graph", params={**client.params, "phase": "1"}).json()["nodes"]) == 6
