"""What is in sight stays in sight: through Back, a reload, a passing branch and a change above it."""

import pytest
from playwright.sync_api import expect

from tests.stickies.dashboard.test_moving import middle
from tests.support.folders import write

RESEARCH = ".planning/phases/06-offline-charts/06-RESEARCH.md"
LONG = "".join(f"Paragraph {number}\n\n" for number in range(200))


def top_of(locator):
    return locator.evaluate("element => element.getBoundingClientRect().top")


def scrolled_to(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    return top_of(locator)


def stands_at(locator, top):
    expect(locator).to_be_in_viewport()
    assert top_of(locator) == pytest.approx(top, abs=1.5)


def tasks(count, done=0, section="Now"):
    rows = "".join(f"- [{'x' if at < done else ' '}] Job {at}\n" for at in range(count))
    return f"# Kiln\n\n## {section}\n\n### Phase 1: Clay\n\n{rows}\n## Later\n\n### Phase 2: Glaze\n\n- [ ] Mix\n"


@pytest.fixture
def plain(tmp_path):
    return lambda text: write(tmp_path / "kiln", {"ROADMAP.md": text})


def test_the_evidence_stays_open_through_back_and_a_reload(visit, server, plain):
    page = visit(server.link(plain(tasks(60, 30))) + "&phase=1")
    page.get_by_text("The evidence").click()
    link = page.locator("#evidence-1 li a").nth(40)
    top = scrolled_to(link)
    link.click()
    expect(page.locator(".source .marked")).to_be_in_viewport()
    page.go_back()
    stands_at(link, top)
    page.reload()
    stands_at(link, top)


@pytest.mark.parametrize("width", [1280, 390])
def test_the_pages_folds_tab_and_scroll_outlast_a_reload_and_back(visit, server, make_project, width):
    phases = "".join(f"### Phase {number}: Step {number}\n**Status**: Complete\n" for number in range(1, 60))
    page = visit(server.link(make_project(phases + "### Phase 60: Last\n")), viewport={"width": width, "height": 700})
    page.locator("[for=tab-done]").dispatch_event("click")
    page.click("#earlier summary")
    card = page.locator("#card-20")
    top = scrolled_to(card)
    page.reload()
    stands_at(card, top)
    page.goto(f"{server.url}/command")
    page.go_back()
    stands_at(card, top)


@pytest.mark.parametrize("passing", [None, "Another text\n"], ids=["without it", "with a shorter one"])
def test_a_document_is_where_it_was_after_another_branch(visit, server, sample, passing):
    write(sample, {RESEARCH: LONG})
    page = visit(server.link(sample) + f"&phase=6&doc={RESEARCH}")
    line = page.get_by_text("Paragraph 120", exact=True)
    top = scrolled_to(line)
    (sample / RESEARCH).unlink()
    if passing:
        write(sample, {RESEARCH: passing})
    expect(page.locator(".drawer")).to_contain_text(passing or "is not among the planning documents")
    write(sample, {RESEARCH: "A new opening\n\n" + LONG})
    stands_at(line, top)


@pytest.mark.parametrize("passing", ["# Kiln\n\n## Phase 2: Glaze\n\n- [ ] Mix\n", ""], ids=["no card", "no plan"])
def test_a_card_is_where_it_was_after_another_branch(visit, server, plain, passing):
    page = visit(server.link(plain(tasks(90))) + "&phase=1")
    page.get_by_text("The evidence").click()
    row = page.get_by_role("link", name="Job 60", exact=True)
    top = scrolled_to(row)
    plain(passing)
    expect(page.locator(".drawer")).to_have_count(0)
    plain(tasks(90))
    stands_at(row, top)
    expect(page.locator("#evidence-1")).to_have_attribute("open", "")


@pytest.mark.parametrize("count", [3, 80])
def test_a_warning_that_comes_or_goes_leaves_the_ticked_row_under_the_pointer(visit, server, plain, count):
    page = visit(server.link(plain(tasks(count, count, "Done"))) + "&phase=1")
    box, warnings = page.locator("[data-tick]").nth(1), page.locator(".drawer .problem")
    top = top_of(box)
    box.click()
    expect(warnings).to_have_count(1)
    stands_at(box, top)
    page.locator(".drawer .body").evaluate("body => body.scrollTo(0, 0)")
    top = top_of(box)
    box.click()
    expect(warnings).to_have_count(0)
    stands_at(box, top)


def test_text_that_arrives_above_does_not_move_what_is_read(visit, server, sample):
    write(sample, {RESEARCH: LONG})
    page = visit(server.link(sample) + f"&doc={RESEARCH}")
    line = page.get_by_text("Paragraph 120", exact=True)
    top = scrolled_to(line)
    write(sample, {RESEARCH: "More\n\n" * 9 + LONG})
    expect(page.locator(".document p")).to_have_count(209)
    stands_at(line, top)


@pytest.mark.parametrize("link", [".named", ".to-task"])
def test_the_strip_leads_to_the_next_task(visit, server, plain, link):
    page = visit(server.link(plain(tasks(200, 150))))
    page.locator(f"#strip .next {link}").first.click()
    expect(page.locator("[data-ui-sought]")).to_have_text("Job 150")
    expect(page.locator("[data-ui-sought]")).to_be_in_viewport(ratio=1)
    elsewhere = page.get_by_role("link", name="Job 20", exact=True)
    top = scrolled_to(elsewhere)
    page.reload()
    stands_at(elsewhere, top)


@pytest.mark.parametrize(("count", "words"), [(200, "1 task blocked"), (151, "No clay")])
def test_a_card_leads_to_the_task_that_it_names(visit, server, plain, run, count, words):
    project = plain(tasks(count, 150))
    run("add", "No clay", "-c", "blocker", "--task", "1/job-150", "-p", project)
    page = visit(server.link(project))
    page.locator("#card-1").get_by_text(words).click()
    expect(page.locator("[data-ui-sought]")).to_contain_text("Job 150")
    expect(page.locator("[data-ui-sought]")).to_be_in_viewport(ratio=1)


def test_a_card_leads_to_its_group_at_hand(visit, server, tmp_path):
    text = "# Tasks\n\n## Phase 1: Clay\n\n" + "".join(f"- [x] T{at:03} Dig\n" for at in range(1, 90))
    files = {
        "specs/001-kiln/spec.md": "# Kiln\n",
        "specs/001-kiln/tasks.md": f"{text}\n## Phase 2: Glaze\n\n- [ ] T090 Mix\n",
    }
    page = visit(server.link(write(tmp_path / "kiln", files)))
    page.locator(".card").get_by_text("Phase 2: Glaze").click()
    expect(page.locator("[data-ui-sought]")).to_contain_text("T090 Mix")
    expect(page.locator("[data-ui-sought]")).to_be_in_viewport(ratio=1)


def test_a_card_that_is_dragged_by_a_tasks_name_stays_shut(visit, server, plain, run):
    project = plain(tasks(3, 1))
    run("add", "No clay", "-c", "blocker", "--task", "1/job-2", "-p", project)
    page = visit(server.link(project))
    page.locator("#card-1 .to-task").hover()
    page.mouse.down()
    page.mouse.move(*middle(page, "#column-done"), steps=4)
    page.mouse.up()
    expect(page.locator(".toast")).to_be_visible()
    assert "phase=" not in page.url


def test_a_long_card_leads_to_its_first_open_task_and_back(visit, server, plain):
    page = visit(server.link(plain(tasks(200, 150))) + "&phase=1")
    page.click(".first-open a")
    expect(page.get_by_role("checkbox", name="Job 150")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".first-open")).to_be_in_viewport()
