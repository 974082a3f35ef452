"""The graph's panel tells all that the files state, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import write

ROADMAP = """# Roadmap: Kiln

### Phase 2: Clay
**Depends on**: Nothing (first phase)

### Phase 3: Glaze
**Depends on**: Phase 2, Phase 8, Phase 40

### Phase 4: Fire
**Depends on**: The landlord's <b>consent</b>

### Phase 8: Raku
**Status**: Deferred
"""


def plan(*needs, more=""):
    return f"---\ndepends_on: [{', '.join(needs)}]\n{more}---\n# Work\n"


@pytest.fixture
def kiln(make_project):
    files = {
        "milestones/v1.0-ROADMAP.md": "### Phase 1: Shed\n",
        "milestones/v1.0-phases/01-shed/01-01-PLAN.md": plan(),
        "milestones/v1.0-phases/01-shed/01-01-SUMMARY.md": "# Done\n",
        "phases/02-clay/02-01-PLAN.md": plan(),
        "phases/02-clay/02-02-PLAN.md": plan("02-01"),
        "phases/02-clay/02-03-PLAN.md": plan("02-02"),
        "phases/02-clay/02-04-PLAN.md": plan("02-03"),
        "phases/02-clay/02-05-PLAN.md": plan("02-01", "02-02", "02-03", "02-04"),
        "phases/03-glaze/03-01-PLAN.md": plan("02-01"),
        "phases/03-glaze/03-02-PLAN.md": plan("01-01", "Phase 4", "03-03", "77-01"),
        "phases/03-glaze/03-03-PLAN.md": plan(more="status: superseded\n"),
    }
    return make_project(ROADMAP, files)


def graph(visit, server, project, query=""):
    page = visit(server.link(project).replace("/board", "/graph", 1) + query)
    page.get_by_role("button", name="Fit").click()
    return page


def select(page, key):
    page.locator(f"[data-key='{key}']").press("Enter")
    return page.locator("#selection .needs"), page.locator("#selection .unblocks")


def test_a_plan_tells_the_needs_that_no_arrow_shows(visit, server, kiln):
    page = graph(visit, server, kiln, "&plans=2")
    needs, _ = select(page, "2:02-05")
    expect(needs.locator("li")).to_contain_text(["02-01", "02-02", "02-03", "02-04"], use_inner_text=True)
    _, unblocks = select(page, "2:02-01")
    expect(unblocks.locator("li")).to_contain_text(["02-02", "02-05", "03-01"])


def test_a_plan_tells_its_needs_beyond_its_phase(visit, server, kiln):
    page = graph(visit, server, kiln, "&plans=3")
    expect(select(page, "3:03-01")[0].locator("li")).to_have_text(["02-01 Work"])
    told = ["01-01 Work", "phase 4 Fire", "03-03 (superseded)", "77-01 (not on this board)"]
    expect(select(page, "3:03-02")[0].locator("li")).to_have_text(told)


def test_a_phase_tells_the_needs_that_are_no_cards(visit, server, kiln):
    page = graph(visit, server, kiln)
    expect(select(page, "3")[0].locator("li")).to_contain_text(["2 Clay", "8 Raku (parked)", "40 (not on this board)"])
    needs, unblocks = select(page, "4")
    expect(needs).to_contain_text("The landlord's")
    expect(unblocks.locator("li")).to_have_text(["03-02 Work"])
    expect(select(page, "2")[0]).to_have_text("Needs none stated")


def test_the_drawer_tells_what_the_panel_does(visit, server, kiln):
    page = visit(server.link(kiln) + "&phase=4")
    expect(page.locator("#needs-4")).to_contain_text("As written: “The landlord's")
    page.locator("#unblocks-4").get_by_role("link", name="03-02 Work").click()
    expect(page.locator("[data-ui-sought]")).to_contain_text("03-02 Work")


def test_the_drawer_tells_a_need_that_only_a_plan_states(visit, server, make_project):
    files = {"phases/01-clay/01-01-PLAN.md": plan(), "phases/02-glaze/02-01-PLAN.md": plan("01-01")}
    page = visit(server.link(make_project("### Phase 1: Clay\n### Phase 2: Glaze\n", files)) + "&phase=2")
    expect(page.locator("#needs-2 li")).to_have_text(["1 Clay"])
    expect(page.locator("#needs-2 li button")).to_have_count(0)
    page.locator("#needs-2 li a").click()
    expect(page.locator("#unblocks-1 li")).to_have_text(["2 Glaze"])


def test_a_task_tells_its_needs_in_other_cards(visit, server, tmp_path):
    text = "# Kiln\n\n## Phase 1: Clay\n\n- [ ] Dig\n\n## Phase 2: Glaze\n\n- [ ] Mix\n  - Depends on: Dig\n"
    page = graph(visit, server, write(tmp_path / "plain", {"ROADMAP.md": text}), "&plans=2")
    expect(select(page, "2:2/mix")[0].locator("li")).to_have_text(["Dig (in 1 Clay)"])


def test_a_fold_names_the_numbers_that_it_holds(visit, server, make_project):
    phases = (f"### Phase {number}: Step\n**Status**: Complete\n" for number in (1, 2, 3, 7, 8, 9, 10))
    page = graph(visit, server, make_project("".join(phases)))
    expect(page.locator("[data-key=done] text")).to_have_text(["Phases 1 to 3 and 7 to 9", "✓ done"])


def test_the_selection_and_the_zoom_outlast_a_reload_and_back(visit, server, kiln, follow):
    page = graph(visit, server, kiln)
    select(page, "3")
    page.get_by_role("button", name="Zoom in").click()
    transform = page.get_attribute(".sheet", "style")
    page.reload()
    expect(page.locator("#selection h2")).to_have_text("3 Glaze")
    follow(page, "Notes")
    page.go_back()
    expect(page.locator("#selection h2")).to_have_text("3 Glaze")
    expect(page.locator(".sheet")).to_have_attribute("style", transform)
