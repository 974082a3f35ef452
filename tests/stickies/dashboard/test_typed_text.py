"""What is typed into an edit's form is not lost, and stays text."""

import re

import pytest
from playwright.sync_api import expect

from stickies.api import read_board
from tests.support.folders import write
from tests.support.roadmaps import TO_EDIT


@pytest.fixture
def plan(tmp_path):
    return write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT}) / "ROADMAP.md"


@pytest.fixture
def page(visit, server, plan):
    return visit(server.link(plan.parent))


@pytest.fixture
def let_go(page):
    """The page's first edit waits on its way until this is called."""
    held = []
    page.route(re.compile("/api/board/edit"), lambda route: route.continue_() if held else held.append(route))

    def go_on():
        expect(page.locator(".toast")).to_contain_text("Still working")
        held[0].continue_()

    return go_on


def save(plan, text):
    """All at once, so that no page is drawn from a file that is still empty."""
    plan.with_name("new").write_text(text)
    plan.with_name("new").replace(plan)


def enter(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_a_refusal_stands_beside_the_text(page, plan):
    page.click("#add-to-Next")
    enter(page, "???")
    expect(page.locator("#column-todo .fault")).to_contain_text("A title needs a word")
    expect(page.locator("textarea:focus")).to_have_value("???")
    enter(page, " Vents")
    expect(page.locator("#column-todo")).to_contain_text("Next 4")
    expect(page.locator("#column-todo .fault")).to_be_empty()


def test_titles_typed_ahead_are_added_and_a_refused_one_is_kept(page, plan, let_go):
    page.click("#add-to-Later")
    for title in ("Vents", "???", "Props"):
        enter(page, title)
    page.keyboard.type("Sti")
    let_go()
    expect(page.locator("#card-props")).to_be_visible()
    expect(page.locator("#column-todo .fault")).to_contain_text("“???” was not added")
    expect(page.locator("textarea:focus")).to_have_value("Sti")
    assert "- Costs\n- Vents\n- Props\n" in plan.read_text()


def test_an_edit_of_a_plan_that_has_changed_is_refused_and_can_be_sent_again(page, plan, let_go):
    page.click("#rename-cones")
    enter(page, "Vents")
    save(plan, changed := TO_EDIT.replace("Costs", "Bills"))
    let_go()
    expect(page.locator("#card-cones .fault")).to_contain_text("has changed since you saw it")
    assert plan.read_text() == changed
    page.keyboard.press("Enter")
    expect(page.locator("#open-vents")).to_be_focused()


def test_half_a_title_outlasts_changes_even_to_its_own_card(page, plan):
    page.click("#rename-cones")
    page.keyboard.type("Pyro")
    save(plan, TO_EDIT.replace("- Glazes\n", "- Props\n- Glazes\n"))
    expect(page.locator("#card-props")).to_be_visible()
    page.keyboard.type("me")
    save(plan, TO_EDIT.replace("- Cones\n", "").replace("- Shelves\n", "- Cones\n- Shelves\n"))
    expect(page.locator("#column-doing #card-cones")).to_be_visible()
    page.keyboard.type("ter")
    expect(page.locator("#card-cones textarea")).to_have_value("Pyrometer")
    save(plan, TO_EDIT.replace("- Cones\n", ""))
    expect(page.locator(".toast")).to_contain_text("You had typed: Pyrometer")


def test_a_title_that_was_changed_meanwhile_is_shown(page, plan):
    save(plan, "## Phase 1: Clay\n\n## Phase 2: Glaze\n")
    page.click("#rename-2")
    page.keyboard.type("Slip")
    save(plan, "## Phase 1: Clay\n\n## Phase 2: Shop\n\n## Phase 3: Glaze\n")
    expect(page.locator("#card-2 .fault")).to_contain_text("now reads “Shop”")
    expect(page.locator("textarea:focus")).to_have_value("Slip")


def test_half_a_task_outlasts_its_drawer_and_an_untouched_form_closes(page):
    page.click("#open-cones")
    page.get_by_role("button", name="Add a task").click()
    page.keyboard.type("Order so")
    page.get_by_role("button", name="Park…").click()
    page.click(".drawer .close")
    page.click("#open-cones")
    expect(page.locator(".drawer .ask:visible textarea")).to_have_value("Order so")


def test_markup_in_a_title_or_a_group_stays_text(page, plan):
    save(plan, TO_EDIT.replace("## Later", '## Later: Kim\'s "odd" \\<u>jobs'))
    title = '<img src=x onerror=alert(1)> it\'s "odd" & **bold**x'
    page.get_by_role("button", name="odd").click()
    enter(page, title)
    expect(page.locator(".toast b")).to_contain_text(title)
    page.locator(".card", has_text="onerror").get_by_role("button", name="Rename").click()
    expect(page.locator("textarea:focus")).to_have_value(title)
    assert page.locator("main img, main u, .toast img").count() == 0
    assert "odd" in next(card.group for card in read_board(plan.parent).phases if card.title == title)


def test_the_drawer_and_its_text_follow_a_card_that_is_renumbered_by_hand(page, plan):
    save(plan, "## Phase 1: Clay\n\n## Phase 2: Glaze\n")
    page.click("#open-2")
    page.get_by_role("button", name="Add a task").click()
    page.keyboard.type("Mi")
    save(plan, "## Phase 1: Clay\n\n## Phase 2: Shop\n\n## Phase 3: Glaze\n")
    expect(page.locator(".drawer h2")).to_have_text("3 Glaze")
    enter(page, "x")
    expect(page.locator(".plans > li > p")).to_have_text(["Mix"])
    assert [len(card.plans) for card in read_board(plan.parent).phases] == [0, 0, 1]
