"""The pages in a real browser: what they show, and how they follow changes."""

import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

OTHER_PAGES = ("/graph", "/inbox", "/requirements", "/", "/command")
MARKUP = "<img src=x onerror=alert(1)> [go](javascript:alert(1)) '\"</script>"


def test_a_change_arrives_and_leaves_typing_focus_and_scroll_alone(page, sample, run):
    page.set_viewport_size({"width": 1280, "height": 480})
    page.click("#open-6")
    page.click("#evidence-6 summary")
    page.locator(".drawer .composer textarea").press_sequentially("Half a thou")
    scroll = page.eval_on_selector(".drawer .body", "body => body.scrollTop += 40")
    (sample / ".planning/phases/06-offline-charts/06-03-SUMMARY.md").write_text("# Done\n")
    expect(page.locator(".drawer .fraction")).to_have_text("3/5")
    assert page.eval_on_selector(".drawer .body", "body => body.scrollTop") >= scroll > 0
    run("add", "From the terminal, for phase 6", "-p", sample)
    expect(page.locator(".drawer .sticky")).to_contain_text("From the terminal")
    page.keyboard.type("ght")
    expect(page.locator(".drawer .composer textarea")).to_have_value("Half a thought")
    expect(page.locator("#evidence-6")).to_have_attribute("open", "")


def test_more_tabs_than_a_browser_has_connections_all_follow(page, roadmap):
    tabs = [page.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(page.url)
    page.close()
    roadmap.write_text(roadmap.read_text().replace("Harbour", "Marina"))
    for tab in tabs:
        expect(tab.locator("h1")).to_contain_text("Marina")


def test_a_lost_connection_is_told_and_a_restart_picked_up(visit, start, sample, roadmap, run):
    first = start()
    page = visit(first.link(sample))
    run("dashboard", "--stop")
    expect(page.locator("#offline")).to_contain_text("connection is lost")
    roadmap.write_text(roadmap.read_text().replace("Harbour", "Marina"))
    start(port=first.port)
    expect(page.locator("h1")).to_contain_text("Marina")
    expect(page.locator("#offline")).to_be_hidden()


def test_an_empty_project_fills_in_when_it_gets_a_roadmap(visit, server, sample, tmp_path):
    (tmp_path / "new").mkdir()
    page = visit(server.link(tmp_path / "new"))
    expect(page.locator("h1")).to_have_text("No roadmap yet")
    shutil.copytree(sample / ".planning", tmp_path / "new" / ".planning")
    expect(page.locator(".card")).to_have_count(7)


def test_the_drawer_has_its_own_url_documents_and_notes(page):
    page.click("#open-6")
    page.fill(".drawer .composer textarea", "Check the licence")
    page.keyboard.press("Escape")
    expect(page.locator("#open-6")).to_be_focused()
    page.go_back()
    page.press(".drawer .composer textarea", "Enter")
    expect(page.locator("#card-6 .noted")).to_contain_text("1")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#card-6 .noted")).to_have_count(0)
    page.get_by_role("link", name="06-03-PLAN.md").click()
    page.reload()
    expect(page.locator(".document .tag-files")).to_contain_text("app/offline_charts/download_progress.py")


def test_filter_milestones_theme_and_copying(page):
    page.keyboard.type("/forecast")
    expect(page.locator(".card h3")).to_have_text(["8 Weather warnings"])
    page.fill("#filter", "")
    expect(page.locator(".card")).to_have_count(7)
    page.select_option("#milestone", label="v1.0 Berth booking ✓")
    expect(page.locator("#column-done .card")).to_have_count(3)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#strip .command")
    expect(page.locator(".toast")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "/gsd-execute-phase 6"
    page.click("#theme")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_notes_are_added_edited_found_dismissed_and_restored(page, follow):
    follow(page, "Notes")
    expect(page.locator(".empty")).to_contain_text("No notes yet")
    page.fill("#new [name=due]", "someday")
    page.fill("#text-of-new", "Ask about phase 6")
    page.keyboard.press("Enter")
    expect(page.locator("#new .fault")).to_contain_text("someday")
    page.fill("#new [name=due]", "3d")
    page.keyboard.press("Enter")
    expect(page.locator(".sticky .chip")).to_have_text(["due in 3 days", "6 Offline charts"])
    page.get_by_role("button", name="Edit").click()
    page.fill("#editor textarea", "Ask the café")
    page.keyboard.press("Enter")
    expect(page.locator(".sticky .chip")).to_have_text(["due in 3 days"])
    page.fill("#text-of-new", "Another")
    page.keyboard.press("Enter")
    expect(page.locator(".sticky")).to_have_count(2)
    page.check("#pick-all")
    page.get_by_role("button", name="Dismiss 2 notes").click()
    expect(page.locator(".sticky")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".sticky")).to_have_count(2)
    page.fill("#filter", "CAFE")
    expect(page.locator(".sticky .text")).to_have_text(["Ask the café"])


def lit(page, side):
    return page.eval_on_selector_all(f".node[data-ui-light={side}]", "nodes => nodes.map((n) => n.dataset.key).sort()")


def test_the_graph_lights_up_pans_zooms_and_leads_on(page, roadmap, follow):
    follow(page, "Graph")
    node = page.locator("svg [data-key='5']")
    node.click()
    assert (lit(page, "needs"), lit(page, "unblocks"), lit(page, "off")) == (["4", "4.1"], ["7", "9"], ["6", "8"])
    before = node.bounding_box()
    page.mouse.down()
    page.mouse.move(100, 300, steps=3)
    page.mouse.up()
    page.get_by_role("button", name="Zoom in").click()
    assert node.bounding_box()["x"] < before["x"] and node.bounding_box()["width"] > before["width"]
    transform = page.get_attribute(".sheet", "style")
    roadmap.write_text(roadmap.read_text().replace("Conflict screen", "Launch"))
    expect(page.locator("#selection")).to_contain_text("7 Launch")
    assert page.get_attribute(".sheet", "style") == transform
    page.get_by_role("link", name="Its plans").click()
    page.locator("[data-key='5:05-02']").dblclick()
    expect(page.locator(".drawer .path")).to_contain_text("05-02-PLAN.md")


def test_the_graph_is_useful_without_graphviz(visit, start, sample):
    without = "import sys; sys.modules['pygraphviz'] = None; from stickies.cli.entry import main; main()"
    server = start(python=(sys.executable, "-c", without), PATH=str(Path(sys.executable).parent))
    page = visit(server.link(sample).replace("/board", "/graph", 1))
    for remedy in ("apt install graphviz", "svg extra"):
        expect(page.locator("#no-drawing")).to_contain_text(remedy)
    page.click(".levels [data-key='5']")
    assert lit(page, "unblocks") == ["7", "9"]


def test_the_past_arrives_after_the_board(visit, server, sample, commit):
    summaries = sorted((sample / ".planning/phases/06-offline-charts").glob("*SUMMARY.md"))
    commit(datetime.now(UTC) - timedelta(days=9))
    shutil.copy(summaries[0], sample / ".planning/phases/08-weather-warnings/08-01-SUMMARY.md")
    commit(datetime.now(UTC) - timedelta(days=4))
    shutil.copy(summaries[0], summaries[0].with_name("06-03-SUMMARY.md"))
    page = visit(server.link(sample))
    expect(page.locator(".burn-up")).to_be_visible(timeout=60_000)
    expect(page.locator("#changed li")).to_have_text(["6 Offline charts finished 06-03 (3/5)"])
    expect(page.locator("#card-8")).to_contain_text("4 days in Doing")


def test_markup_stays_text(visit, server, make_project, run):
    plan = "phases/01-a/01-01-PLAN.md"
    project = make_project(f"### Phase 1: A &lt;b&gt; 1 < 2\n**Goal**: {MARKUP}\n", {plan: MARKUP}, name="it's & co")
    run("add", f"phase 1 {MARKUP}", "-c", "blocker", "-p", project)
    page = visit(server.link(project))
    board = page.url
    for path, query in (
        ("/board", f"&phase=1&doc=.planning/{plan}"),
        ("/graph", "&phase=1"),
        ("/inbox", ""),
        ("/board", f"&doc=.planning/{plan}&line=1"),
        ("/", ""),
        ("/command", ""),
    ):
        page.goto(board.replace("/board", path, 1) + query)
        assert MARKUP in page.text_content("#page")
        assert page.locator("[onerror], [href^=javascript], body script").count() == 0


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_at_390_pixels_nothing_scrolls_sideways_and_all_text_has_contrast(visit, server, sample, run, theme):
    for category in ("blocker", "decision", "todo", "context", "preference"):
        run("add", "phase 6 " + "w" * 200, "-c", category, "-i", "P1", "-d", "2020-01-01", "-t", "a", "-p", sample)
    page = visit(server.link(sample), viewport={"width": 390, "height": 800}, color_scheme=theme)
    board, faint_text = page.url, Path(__file__).with_name("faint_text.js").read_text()
    for path, query in (("/board", ""), ("/board", "&phase=6"), *((path, "") for path in OTHER_PAGES)):
        page.goto(board.replace("/board", path, 1) + query)
        wide = "boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth).length"
        assert page.eval_on_selector_all("html, .drawer .body", wide) == 0, path
        assert page.evaluate(faint_text) == [], path
