"""Moving cards in a real browser."""

import re

from playwright.sync_api import expect


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def carry(page, phase, column):
    page.mouse.move(*middle(page, f"#card-{phase}"))
    page.mouse.down()
    page.mouse.move(*middle(page, f"#column-{column}"), steps=4)


def test_a_drag_changes_the_file_shows_the_lines_and_is_undone(page, roadmap):
    before = roadmap.read_bytes()
    carry(page, 8, "doing")
    expect(page.locator("#column-doing")).to_have_attribute("data-ui-drop", "accepts")
    expect(page.locator("#column-done")).to_have_attribute("data-ui-drop", "refuses")
    page.mouse.up()
    expect(page.locator("#column-doing #card-8")).to_be_visible()
    number, _, line = page.locator(".diff ins").first.text_content().partition(" + ")
    assert roadmap.read_text().splitlines()[int(number) - 1] == line
    assert line.encode() not in before and page.locator(".drawer").count() == 0
    page.click(".toast .undo")
    expect(page.locator("#column-todo #card-8")).to_be_visible()
    assert roadmap.read_bytes() == before


def test_a_refused_card_springs_back_with_the_reason(page, roadmap):
    before, home = roadmap.read_bytes(), middle(page, "#card-6")
    carry(page, 6, "done")
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("Finish them")
    expect(page.locator("[data-ui-held]")).to_have_count(0)
    assert (middle(page, "#card-6"), roadmap.read_bytes()) == (home, before)


def test_a_move_from_a_board_that_is_out_of_date_is_refused(page, roadmap):
    carry(page, 8, "doing")
    roadmap.write_text(edited := roadmap.read_text().replace("Weather warnings", "Gale warnings"))
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("has changed since you saw it")
    expect(page.locator("#column-todo #card-8")).to_contain_text("Gale warnings")
    assert roadmap.read_text() == edited


def test_the_next_card_can_be_picked_up_once_the_last_is_seen_to_have_landed(page, roadmap):
    before, redraws = roadmap.read_bytes(), []

    def answer_only_the_first_redraw(route):
        if roadmap.read_bytes() != before:
            redraws.append(route)
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # This asks for one more.
        if len(redraws) < 2:
            route.continue_()

    page.route(re.compile(r"/board\?"), answer_only_the_first_redraw)
    carry(page, 8, "doing")
    page.mouse.up()
    expect(page.locator("#column-doing #card-8")).to_be_visible()
    page.focus("#open-9")
    page.keyboard.press("Space")
    expect(page.locator("#card-9")).to_have_attribute("data-ui-held", "keys")
    page.unroute_all(behavior="ignoreErrors")


def test_the_keyboard_moves_cancels_and_undoes(page, roadmap):
    before = roadmap.read_bytes()
    page.focus("#open-8")
    for key in ("Space", "ArrowRight", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("[data-ui-held]")).to_have_count(0)
    assert roadmap.read_bytes() == before
    for key in ("Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#column-doing #open-8")).to_be_focused()
    assert roadmap.read_bytes() != before
    page.keyboard.press("Control+z")
    expect(page.locator("#column-todo #card-8")).to_be_visible()


def test_a_finger_drags_a_card_onto_a_tab(visit, server, sample):
    page = visit(server.link(sample), viewport={"width": 390, "height": 900}, has_touch=True, is_mobile=True)
    expect(page.locator("#card-6")).to_be_visible()
    expect(page.locator("#card-8")).to_be_hidden()
    page.tap("label[for=tab-todo]")
    screen = page.context.new_cdp_session(page)
    start, end = middle(page, "#card-8 .grip"), middle(page, "label[for=tab-doing]")
    for kind, points in (("Start", [start]), ("Move", [(end[0], start[1])]), ("Move", [end]), ("End", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect(page.locator("#column-doing #card-8")).to_be_visible()


def test_the_drawer_moves_its_card(page):
    page.click("#open-8")
    page.get_by_role("button", name="Move to Doing").click()
    expect(page.locator(".drawer")).to_contain_text("Why it is in Doing")


def test_without_writeback_a_drag_says_how_to_turn_it_on(visit, start, sample):
    page = visit(start().link(sample))
    carry(page, 8, "doing")
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("--writeback")
