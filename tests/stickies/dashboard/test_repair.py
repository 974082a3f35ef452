"""Marks that lag behind are one line in a drawer, and one request repairs them all."""

import pytest
from playwright.sync_api import expect

from tests.support.roadmaps import phase, roadmap


@pytest.fixture
def lagging(make_project):
    """Eleven finished plans that are not ticked in one phase, and one in another."""
    plans = [*(f"01-clay/01-{number:02}" for number in range(1, 12)), "02-glaze/02-01"]
    files = {f"phases/{name}-{kind}.md": "# Work\n" for name in plans for kind in ("PLAN", "SUMMARY")}
    return make_project(roadmap(phase(1, "Clay", 0, 12), phase(2, "Glaze", 0, 2)), files)


def text_of(project):
    return (project / ".planning/ROADMAP.md").read_text()


def test_one_button_repairs_the_whole_roadmap_and_says_so(visit, server, lagging):
    before = text_of(lagging)
    page = visit(server.link(lagging) + "&phase=1")
    expect(page.locator(".drawer .stale summary")).to_have_text("11 marks in the roadmap lag behind the work")
    expect(page.locator(".drawer")).not_to_contain_text("check --fix")
    page.locator(".drawer").get_by_role("button", name="Repair all 12 in the roadmap").click()
    expect(page.locator(".drawer .stale")).to_have_count(0)
    assert text_of(lagging).count("[x]") == 12
    page.click(".toast .undo")
    expect(page.locator(".drawer .stale")).to_be_visible()
    assert text_of(lagging) == before


def test_a_repair_does_not_hand_the_focus_to_a_move(visit, server, lagging):
    page = visit(server.link(lagging) + "&phase=1")
    page.locator(".drawer .stale button").press("Enter")
    expect(page.locator(".drawer .stale")).to_have_count(0)
    expect(page.locator(".drawer .body")).to_be_focused()


def test_without_writeback_there_is_one_folded_line_and_no_repair(visit, start, lagging):
    before, server = text_of(lagging), start("--project", lagging)
    page = visit(server.link(lagging) + "&phase=1")
    expect(page.locator(".drawer .stale button")).to_have_count(0)
    page.click(".drawer .stale summary")
    expect(page.locator(".drawer").get_by_text("stickies check --fix")).to_be_visible()
    with server.admitted(lagging) as client:
        assert client.post("/api/board/repair").status_code == 403
    assert text_of(lagging) == before


def test_a_repair_of_a_plan_that_has_changed_is_refused(server, lagging):
    before = text_of(lagging)
    with server.admitted(lagging) as client:
        assert client.post("/api/board/repair", json={"revision": "older"}).status_code == 409
        assert text_of(lagging) == before
        revision = client.get("/api/board").json()["revision"]
        assert client.post("/api/board/repair", json={"revision": revision}).json()["summary"].startswith("12 ")


def test_the_boards_list_of_problems_has_the_same_button(visit, server, lagging):
    page = visit(server.link(lagging))
    page.click("#problems > summary")
    page.get_by_role("button", name="Repair them").click()
    expect(page.locator(".toast")).to_contain_text("12 stale marks repaired")
