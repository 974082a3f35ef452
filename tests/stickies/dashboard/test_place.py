"""A page keeps your place, and always leaves a way back."""

import json
import os
import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


def by_keys(page, phase, *keys):
    page.focus(f"#open-{phase}")
    for key in ("Space", *keys, "Space"):
        page.keyboard.press(key)


def long_roadmap(done, last=""):
    """Phases that each need the one before. The first `done` are finished, and one more is open."""
    needs = {n: f"Phase {n - 1}" if n > 1 else "Nothing" for n in range(1, done + 1)}
    sections = [f"### Phase {n}: Step {n}\n**Status**: Complete\n**Depends on**: {need}\n" for n, need in needs.items()]
    return "".join(sections) + f"### Phase {done + 1}: Last\n{last}\n"


def test_another_projects_notes_are_dismissed_once_and_come_back(visit, server, sample, make_project, run):
    other = make_project("### Phase 1: Begin\n")
    for word in ("one", "two", "three"):
        run("add", f"Borrowed {word}", "-p", other)
    page = visit(server.link(sample))
    page.goto(f"{server.url}/?project={other}")
    page.check("#pick-all")
    page.dblclick("#dismiss-picked")
    expect(page.locator(".sticky")).to_have_count(0)
    page.locator(".toast .undo").click()
    expect(page.locator(".sticky")).to_have_count(3)
    page.goto(f"{server.url}/?project={sample}&show=all&q=borrowed")
    page.check("#pick-all")
    page.click("#dismiss-picked")
    expect(page.locator(".sticky")).to_have_count(0)
    page.goto(f"{server.url}/?project={sample}&show=closed&q=borrowed")
    page.check("#pick-all")
    page.get_by_role("button", name="Restore 3 notes").click()
    expect(page.locator(".toast")).to_contain_text("Restored 3 notes")


def test_a_refusal_redraws_a_board_that_no_event_reached(page, roadmap):
    page.route("**/api/events", lambda route: None)
    page.reload(wait_until="load")
    with page.expect_response(re.compile("/board")):
        page.get_by_role("link", name="Board", exact=True).click()
    roadmap.write_text(roadmap.read_text().replace("Weather warnings", "Gale warnings"))
    by_keys(page, 8, "ArrowRight")
    expect(page.locator(".toast")).to_contain_text("has changed since you saw it")
    expect(page.locator("#card-8")).to_contain_text("Gale warnings")


def test_a_move_is_made_once_and_can_be_undone_after_a_reload(page, roadmap):
    before = roadmap.read_bytes()
    page.click("#open-8")
    page.press("#to-doing", "Enter")
    expect(page.locator(".drawer")).to_contain_text("Why it is in Doing")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".drawer")).to_have_count(0)
    page.reload()
    expect(page.locator("#edits li")).to_have_text([re.compile("8 Weather warnings: To-Do → Doing")])
    page.click("#edits button")
    expect(page.locator("#edits")).to_contain_text("undone")
    assert roadmap.read_bytes() == before


def test_a_drop_says_that_it_waits_and_its_card_stays_in_sight(visit, server, make_project):
    project = make_project("### Phase 0: Early\n**Status**: In progress\n" + long_roadmap(6))
    page = visit(server.link(project))
    (project / ".planning/.lock").write_text(json.dumps({"pid": os.getpid()}))
    by_keys(page, 0, "ArrowRight")
    expect(page.locator(".toast")).to_contain_text("for its lock")
    (project / ".planning/.lock").unlink()
    expect(page.locator("#earlier #open-0")).to_be_focused()
    expect(page.locator("#card-0")).to_be_in_viewport()


def test_keys_scroll_the_drawer_and_its_place_is_kept(page, sample):
    (sample / ".planning/phases/06-offline-charts/06-RESEARCH.md").write_text("A line\n\n" * 200)
    page.click("#open-6")
    page.get_by_role("link", name="06-RESEARCH.md").click()
    last = page.locator(".document p").last
    expect(last).to_have_text("A line")
    page.keyboard.press("End")
    expect(last).to_be_in_viewport(ratio=1)
    page.reload()
    expect(last).to_be_in_viewport()
    expect(page.get_by_role("link", name="Card", exact=True)).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("link", name="06-RESEARCH.md")).to_be_in_viewport()


def test_the_filter_always_says_what_is_filtered(page):
    page.fill("#filter", "forecast")
    expect(page.locator(".card")).to_have_count(1)
    page.get_by_role("link", name="Board", exact=True).click()
    expect(page.locator(".card")).to_have_count(7)
    expect(page.locator("#filter")).to_have_value("")


def test_drafts_ticks_and_new_notes_outlast_a_search(page, sample, run, follow):
    run("add", "Rope", "-t", "#api", "-p", sample)
    run("add", "Sail", "--when", "mast|boom", "-p", sample)
    follow(page, "Notes")
    expect(page.locator(".sticky .tag")).to_have_text("#api")
    expect(page.locator(".sticky .trigger")).to_have_text("when mast|boom")
    page.fill("#text-of-new", "Anchor")
    page.select_option("#new [name=category]", "decision")
    page.fill("#new [name=due]", "3d")
    page.reload()
    page.get_by_label("Select: Rope").check()
    page.fill("#filter", "sail")
    expect(page.locator("#dismiss-picked")).to_have_text("Dismiss 1 note (1 not shown)")
    page.press("#text-of-new", "Enter")
    expect(page.locator(".sticky.decision")).to_contain_text(re.compile("Anchor.*due in 3 days", re.S))
    expect(page.get_by_label("Select: Rope")).to_be_checked()


def test_a_link_on_another_sites_page_opens_the_board(visit, server, sample, tmp_path):
    (tmp_path / "chat.html").write_text(f'<a href="{server.link(sample)}">Board</a>')
    page = visit((tmp_path / "chat.html").as_uri())
    page.click("a")
    expect(page.locator(".card")).to_have_count(7)
    page.reload()
    expect(page.locator(".card")).to_have_count(7)
    (tmp_path / "chat.html").write_text(f'<a href="{page.url}&k=expired">Board</a>')
    page.goto((tmp_path / "chat.html").as_uri())
    page.click("a")
    page.get_by_role("link", name="This browser was let in before").click()
    expect(page.locator(".card")).to_have_count(7)


def test_the_graph_tells_the_real_needs_and_goes_to_what_is_sought(visit, server, make_project):
    project = make_project(long_roadmap(19, "**Depends on**: Phases 7-10, Phase 15, Phase 16"))
    page = visit(server.link(project).replace("/board", "/graph", 1), **PHONE)
    assert page.locator("#filter").bounding_box()["width"] > 300
    page.tap("[data-key='20']")
    page.get_by_text("Needs 7 to 10, 15 and 16").tap()
    expect(page.locator("#selection li").last).to_have_text("16 Step 16")
    for number in (3, 18):
        page.fill("#filter", f"phase {number}")
        node = page.locator(f"[data-key='{number}']:not([data-ui-light])")
        expect(node).to_be_in_viewport(ratio=1)
    page.fill("#filter", "nothing like it")
    expect(page.locator("#no-node")).to_be_visible()
    expect(page.locator("[data-ui-light=off]")).to_have_count(0)


def test_on_a_phone_the_panel_leaves_the_tapped_node_in_sight(visit, server, sample):
    page = visit(server.link(sample).replace("/board", "/graph", 1), **PHONE)
    page.get_by_role("button", name="Fit").tap()
    page.tap("[data-key='9']")
    node, panel = page.locator("[data-key='9']").bounding_box(), page.locator("#selection").bounding_box()
    assert node["y"] + node["height"] <= panel["y"]


def test_a_note_written_on_a_card_follows_it_to_another_number(visit, server, make_project):
    project = make_project("### Phase 1: Clay\n### Phase 2: Glaze\n### Phase 3: Fire\n")
    page = visit(server.link(project))
    page.click("#open-2")
    page.fill(".drawer textarea", "Order cobalt")
    page.keyboard.press("Enter")
    expect(page.locator("#card-2 .noted")).to_contain_text("1")
    (project / ".planning/ROADMAP.md").write_text("### Phase 1: Glaze\n### Phase 2: Fire\n")
    expect(page.locator(".card:has(.noted) h3")).to_have_text("1 Glaze")
