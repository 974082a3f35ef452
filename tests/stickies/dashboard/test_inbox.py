"""The inbox's buttons, in a real browser."""

import os

from playwright.sync_api import expect

from tests.support.inboxes import LOOSE_ENDS, TESTING, UAT, Desk


def opened(visit, server, root, **options):
    page = visit(server.link(root), **options)
    page.goto(f"{server.url}/inbox?project={root}")
    return page


def press(page, text, name):
    page.locator(".items > li", has_text=text).get_by_role("button", name=name, exact=True).click()


def test_checks_are_passed_failed_and_taken_back(desk, visit, server):
    inbox = desk({UAT: TESTING})
    page = opened(visit, server, inbox.root)
    press(page, "Wedge", "Pass")
    expect(page.locator("#kind-check .count")).to_have_text("1")
    page.click(".toast .undo")
    expect(page.locator("#kind-check .count")).to_have_text("2")
    assert inbox.read(UAT) == TESTING
    press(page, "Wedge", "Fail")
    page.keyboard.type("It is <b>full</b> of air\n")
    expect(page.locator("#kind-gap")).to_contain_text("Wedge the clay")
    expect(page.locator(".toast")).to_contain_text("/gsd-plan-phase 1 --gaps")
    press(page, "Centre", "Skip")
    page.keyboard.type("No wheel\n")
    expect(page.locator("#kind-check")).to_have_count(0)
    assert 'reported: "It is <b>full</b> of air"' in inbox.read(UAT) and 'reason: "No wheel"' in inbox.read(UAT)


def test_a_slow_double_click_settles_one_item(desk, visit, server):
    inbox = desk({UAT: "- [ ] It turns\n- [ ] It slows\n- [ ] It stops\n"})
    page = opened(visit, server, inbox.root)
    press(page, "turns", "Pass")
    expect(page.locator("#kind-check .count")).to_have_text("2")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "stops", "Snooze")
    expect(page.locator("#snoozed-items")).to_be_visible()
    assert inbox.texts() == ["It slows"]


def test_old_and_snoozed_items_are_folded_on_a_phone(desk, visit, server):
    inbox = desk(LOOSE_ENDS)
    os.utime(inbox.path("STATE.md"), (1e9, 1e9))
    page = opened(visit, server, inbox.root, viewport={"width": 390, "height": 800})
    expect(page.get_by_text("The flue leaks")).to_be_hidden()
    page.click("#old-items > summary")
    press(page, "hinge", "Close")
    expect(page.locator("#old-items > summary")).to_contain_text("3 older than 30 days")
    page.get_by_label("Close the message").click()
    press(page, "Sweep", "Snooze")
    page.click(".toast .undo")
    expect(page.locator(".toast")).to_contain_text("Woke “Sweep the floor”")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_without_writeback_only_snoozing_is_offered(desk, visit, start):
    inbox, server = desk({UAT: TESTING}), start()
    page = opened(visit, server, inbox.root)
    expect(page.locator(".items button")).to_have_text(["Snooze", "Snooze"])
    expect(page.locator("#how-to-settle")).to_contain_text("--writeback")
    with server.admitted(inbox.root) as client:
        asked = {"action": "pass", "items": [inbox.item("Wedge")["id"]]}
        assert client.post("/api/inbox/settle", json=asked).status_code == 403
    assert inbox.read(UAT) == TESTING


def test_a_file_that_cannot_be_read_warns_on_the_pages(desk, server):
    with server.admitted(desk({UAT: b"\x00\x01"}).root) as client:
        for path in ("/board", "/inbox"):
            text = client.get(path).text
            assert "Could not read all of" in text and "waiting for you" not in text


def test_a_project_without_a_roadmap_lists_its_blockers(tmp_path, run, visit, server):
    Desk(tmp_path, run).ok("add", "No keys yet", "-c", "blocker")
    page = opened(visit, server, tmp_path)
    press(page, "No keys yet", "Dismiss")
    expect(page.locator(".toast")).to_contain_text("Dismissed")
