"""What people do to a page that is open all day: click twice, type ahead, wander off, and use a phone."""

import re
import shutil

from playwright.sync_api import expect


def click_twice(page, target, done):
    """A double click so slow that the page is redrawn between its halves."""
    target.click()
    done()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_double_click_acts_once(page, sample, run):
    for word in ("one", "two", "three"):
        run("add", f"phase 8 {word}", "-p", sample)
    posts, notes = [], page.locator(".drawer .sticky")
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    click_twice(page, page.locator("#open-8"), lambda: expect(notes).to_have_count(3))
    assert "phase=8" in page.url
    click_twice(page, page.locator("[data-dismiss]").first, lambda: expect(notes).to_have_count(2))
    page.dblclick("#to-doing")
    expect(page.locator(".drawer")).to_contain_text("Why it is in Doing")
    assert len(posts) == 2


def test_the_focus_passes_to_the_next_note(page, sample, run, follow):
    for word in ("one", "two"):
        run("add", word, "-p", sample)
    follow(page, "Notes")
    page.locator("[data-dismiss]").first.press("Enter")
    expect(page.locator(".sticky")).to_have_count(1)
    expect(page.locator("[data-dismiss]")).to_be_focused()


def test_the_next_note_starts_clean_and_keeps_what_was_typed_ahead(page, follow):
    follow(page, "Notes")
    waiting = []
    page.route(re.compile("/api/create"), lambda route: waiting.append(route))
    page.fill("#new [name=tags]", "phase-6")
    with page.expect_request(re.compile("/api/create")):
        page.locator("#text-of-new").press_sequentially("First\nSecond")
    waiting[0].continue_()
    expect(page.locator(".sticky .text")).to_have_text(["First"])
    expect(page.locator("#new [name=tags]")).to_have_value("")
    for name in ("Board", "Notes"):
        follow(page, name)
    expect(page.locator("#text-of-new")).to_have_value("Second")


def test_a_card_carried_by_keys_stays_in_sight(page):
    page.focus("#open-8")
    for key in ("Space", "ArrowRight"):
        page.keyboard.press(key)
    box = page.locator("#card-8").bounding_box()
    on_top = "([x, y]) => document.elementFromPoint(x, y).closest('.card')?.id"
    assert page.evaluate(on_top, [box["x"] + 20, box["y"] + 20]) == "card-8"


def test_undo_finds_its_workstream(visit, server, sample, tmp_path, follow):
    streams = tmp_path / "split/.planning/workstreams"
    for name in ("api", "web"):
        shutil.copytree(sample / ".planning", streams / name)
    page = visit(server.link(tmp_path / "split"))
    follow(page, "api")
    page.locator("#open-8").focus()
    for key in ("Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#column-doing #card-8")).to_be_visible()
    page.select_option("#workstream", label="web")
    page.click(".toast .undo")
    expect(page.locator(".toast")).to_contain_text("Undid")
    assert (streams / "api/ROADMAP.md").read_bytes() == (sample / ".planning/ROADMAP.md").read_bytes()


def test_a_hidden_tab_counts_what_needs_you(page, sample, run):
    page.clock.install()
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    page.reload()
    run("add", "Phase 8 has no data", "-c", "blocker", "-p", sample)
    page.clock.fast_forward("01:01")
    expect(page).to_have_title(re.compile(r"^\(2\)"))


def test_a_phone_shows_the_tab_that_has_the_cards(visit, server, sample):
    page = visit(server.link(sample), viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    assert "Space" not in page.inner_text("#moving")
    page.fill("#filter", "forecast")
    expect(page.locator("#card-8")).to_be_visible()
    page.fill("#filter", "")
    expect(page.locator(".card")).to_have_count(7)
    page.select_option("#milestone", label="v1.0 Berth booking ✓")
    expect(page.locator("#card-1")).to_be_visible()
