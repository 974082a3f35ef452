"""Undo in a real browser: after git or another window has been there first, and where it leaves the focus."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.folders import commit, write
from tests.support.inboxes import ROADMAP, RUN, TESTING, UAT
from tests.support.roadmaps import TO_EDIT

PHONE = {"viewport": {"width": 390, "height": 800}}


def move_by_keys(page, card, column):
    page.focus(f"#open-{card}")
    for key in ("Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator(f"#column-{column} #open-{card}")).to_be_focused()


@pytest.mark.parametrize("later_text", ["", "\nWritten by hand afterwards.\n"])
def test_a_move_that_git_discarded_is_gone_and_the_one_before_can_be_undone(page, sample, roadmap, run, later_text):
    original = roadmap.read_text()
    move_by_keys(page, 8, "doing")
    commit(sample)
    move_by_keys(page, 9, "doing")
    subprocess.run(["git", "checkout", "-q", "."], cwd=sample, check=True)
    roadmap.write_text(roadmap.read_text() + later_text)
    expect(page.locator("#edit-2")).to_contain_text("gone from the files")
    expect(page.locator("#edit-2 button")).to_have_count(0)
    assert ["gone" in line for line in run("backups", "--project", sample).stdout.splitlines()] == [True, False]
    page.click(".toast .undo")
    expect(page.locator(".toast p")).to_contain_text("That edit is gone from")
    page.click("#edit-1 button")
    expect(page.locator("#column-todo #card-8")).to_be_visible()
    assert roadmap.read_text() == original + later_text


def test_many_discarded_edits_do_not_hide_the_one_that_can_be_undone(visit, server, sample, roadmap, run):
    run("move", "8", "doing", "--project", sample)
    kept = roadmap.read_bytes()
    for title in ("One", "Two", "Three", "Four", "Five"):
        run("card", "rename", "9", title, "--project", sample)
    roadmap.write_bytes(kept)
    expect(visit(server.link(sample)).locator("#edit-1 button")).to_be_visible()


@pytest.mark.parametrize("way", [".toast .undo", "#edits button", "keys"])
def test_undo_brings_the_card_to_the_front_with_the_focus(visit, server, sample, way):
    page = visit(server.link(sample), **PHONE)
    page.click("label[for=tab-todo]")
    move_by_keys(page, 8, "doing")
    if way == "keys":
        page.keyboard.press("Control+z")
    else:
        page.locator(way).press("Enter")
    expect(page.locator("#column-todo #open-8")).to_be_focused()
    expect(page.locator("#card-8")).to_be_in_viewport()


def test_undoing_a_new_card_leaves_the_focus_in_its_column(visit, server, tmp_path, run):
    kiln = write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT})
    run("card", "add", "Fit a door", "--project", kiln)
    page = visit(server.link(kiln), **PHONE)
    page.locator("#edits button").press("Enter")
    expect(page.locator("#column-todo :focus")).to_be_visible()


def test_undo_and_closing_a_message_hand_the_focus_back(visit, server, make_project, follow):
    page = visit(server.link(make_project(ROADMAP, RUN | {UAT: TESTING})))
    follow(page, "Inbox")
    item = page.locator(".items li", has_text="Wedge the clay")
    for action in ("Pass", "Snooze"):
        item.get_by_role("button", name=action).click()
        page.locator(".toast .undo").press("Enter")
        expect(item.locator(":focus")).to_be_visible()
    page.get_by_label("Close the message").press("Enter")
    expect(item.locator(":focus")).to_be_visible()


def test_undo_restores_the_notes_that_are_still_dismissed(visit, start, sample, run, follow):
    ids = [json.loads(run("add", text, "-p", sample, "--json").stdout)["id"] for text in ("Rope", "Sail", "Oar")]
    page = visit(start().link(sample))
    follow(page, "Notes")
    page.check("#pick-all")
    page.click("#dismiss-picked")
    expect(page.locator(".sticky")).to_have_count(0)
    run("restore", ids[1])
    page.click(".toast .undo")
    expect(page.locator(".toast:not(.refused)")).to_contain_text("Restored 2 notes")
    expect(page.locator(".sticky")).to_have_count(3)
    expect(page.locator(".sticky :focus")).to_be_visible()

    page.check("#pick-all")
    page.fill("#filter", "rope")
    expect(page.locator(".sticky")).to_have_count(1)
    run("dismiss", ids[1])
    page.click("#dismiss-picked")
    expect(page.locator(".toast:not(.refused)")).to_contain_text("Dismissed 2 notes")
