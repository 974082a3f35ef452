"""What a page says in a real browser: its own controls and the cards' titles, with no command and no hidden id."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.stickies.dashboard.test_moving import carry
from tests.support.archives import kiln
from tests.support.folders import write
from tests.support.inboxes import ROADMAP, RUN, TESTING, UAT
from tests.support.roadmaps import TO_EDIT


@pytest.fixture
def workshop(tmp_path):
    return write(tmp_path / "workshop", {"ROADMAP.md": TO_EDIT})


def freeze(page):
    """Keep the page as it is drawn, as if news of a change had yet to arrive."""
    page.route(re.compile(r":\d+/(inbox|board)?\?"), lambda route: None)


@pytest.mark.parametrize("has_roadmap", [True, False])
def test_an_archived_card_does_not_move(visit, server, make_project, has_roadmap):
    files = kiln()
    project = make_project(files.pop("ROADMAP.md"), files)
    if not has_roadmap:
        (project / ".planning/ROADMAP.md").unlink()
    page = visit(server.link(project) + "&milestone=v1.0")
    carry(page, 2, "doing")
    page.mouse.up()
    expect(page.locator(".toast")).to_contain_text("2 Glaze shipped with v1.0, and history does not move")


def test_an_edit_is_told_by_titles(visit, server, workshop):
    page = visit(server.link(workshop))
    page.locator("#column-todo .add").first.click()
    page.keyboard.type("Fit the door\n")
    expect(page.locator(".toast b")).to_have_text("Fit the door: added to Next")
    page.click("#open-shelves")
    page.get_by_label("Saw", exact=True).check()
    expect(page.locator(".toast b")).to_have_text("Saw: ticked")
    page.get_by_label("Remove Sand").click()
    expect(page.locator("#edits li span:first-child")).to_have_text(
        [re.compile("^Sand: removed"), "Saw: ticked", "Fit the door: added to Next"]
    )


def test_a_refusal_names_the_control_and_other_clients_get_the_command(visit, server, sample):
    page = visit(server.link(sample) + "&phase=8")
    page.click("#remove-card")
    expect(page.locator(".toast p")).to_contain_text("Drop that first, with “Needs” in the drawer")
    with server.admitted(sample) as client:
        assert "`stickies card needs" in client.post("/api/board/edit", json={"action": "remove", "card": "8"}).text


def test_a_problem_names_the_control_only_where_the_page_has_it(visit, server, start, tmp_path, monkeypatch, home):
    project = write(tmp_path / "shed", {"ROADMAP.md": "# Shed\n\n- [ ] Hang the door ✅\n- [ ] Paint\n"})
    expect(visit(server.link(project)).locator("#problems")).to_contain_text("use “Move to Done” in its drawer")
    monkeypatch.setenv("HOME", str(home))
    expect(visit(start().link(project)).locator("#problems")).to_contain_text("stickies tick hang-door")


def test_a_card_that_is_not_there_is_told_without_ids(visit, server, workshop):
    page = visit(server.link(workshop) + "&phase=nothing")
    expect(page.locator(".notice")).to_have_text(re.compile(r"has no card 'nothing'\.$"))
    page.goto(server.link(workshop) + "&phase=annex")
    expect(page.locator(".notice")).to_contain_text("use “Unpark”")


def test_a_lost_link_quotes_its_note(visit, server, workshop, run):
    run("add", "Order more", "--phase", "cones", "-p", workshop)
    write(workshop, {"ROADMAP.md": TO_EDIT.replace("- Cones\n", "")})
    expect(visit(server.link(workshop)).locator(".notice")).to_have_text(
        "The note “Order more” has lost its link to “Cones”. Edit it to name the right card, or dismiss it."
    )


def test_what_has_gone_meanwhile_is_told_without_its_id(visit, server, make_project, run, follow):
    project = make_project(ROADMAP, RUN | {UAT: TESTING})
    note = json.loads(run("add", "Sweep", "-p", project, "--json").stdout)["id"]
    page = visit(server.link(project))
    follow(page, "Notes")
    page.click(f"#note-{note} [data-edit]")
    run("dismiss", note)
    page.locator("#editor textarea").press("Enter")
    expect(page.locator("#editor .fault")).to_have_text(re.compile("^That note has been dismissed meanwhile"))
    page.keyboard.press("Escape")
    follow(page, "Inbox")
    freeze(page)
    (project / ".planning" / UAT).unlink()
    page.get_by_role("button", name="Pass").first.click()
    expect(page.locator(".toast p")).to_have_text("That is no longer in the inbox. It may be settled already.")


def test_an_undo_is_refused_without_operation_numbers(page, sample, run):
    page.click("#open-8")
    page.click("#to-doing")
    expect(page.locator(".toast .undo")).to_be_visible()
    run("move", "9", "doing", "--project", sample)
    page.click(".toast .undo")
    expect(page.locator(".toast.refused p")).to_have_text(re.compile(r"^A later edit has changed \D+“Recent edits”\.$"))


def test_a_task_that_is_passed_over_is_told_by_its_title(visit, server, tmp_path, run):
    project = write(tmp_path / "shed", {"ROADMAP.md": "# Shed\n\n## Phase 1: Door\n\n- [ ] Lock\n- [ ] Paint\n"})
    run("add", "No key", "-c", "blocker", "--task", "Lock", "-p", project)
    expect(visit(server.link(project)).locator(".next")).to_contain_text("Passed over: “Lock” has a blocker: No key")


def test_many_faults_are_told_without_a_command(visit, server, make_project):
    roadmap = "".join(f"### Phase {at}: Step\n**Depends on**: Phase 900\n" for at in range(1, 111))
    files = {f"phases/0{at}-step/0{at}-VERIFICATION.md": "---\nstatus: [\n" for at in range(1, 9)}
    page = visit(server.link(make_project(roadmap, files)))
    expect(page.locator(".needs")).to_contain_text("The list of problems below the board names")
    expect(page.locator("#problems")).to_contain_text("more, listed once these are dealt with")
    expect(page.locator("#main")).not_to_contain_text("stickies check")


def test_the_next_command_stands_above_its_own_phase(visit, server, make_project):
    roadmap = "- [x] **Phase 1: Clay**\n- [ ] **Phase 2: Glaze**\n\n### Phase 1: Clay\n### Phase 2: Glaze\n"
    files = {"phases/01-clay/01-01-PLAN.md": "# Dig\n", "phases/01-clay/01-01-SUMMARY.md": "# Dug\n"}
    page = visit(server.link(make_project(roadmap, files)))
    expect(page.locator(".next header code")).to_have_text(re.compile(" 1$"))
    expect(page.locator(".next li .named")).to_have_text(["1 Clay", "2 Glaze"])


@pytest.mark.parametrize("path", ["/board", "/command"])
def test_a_long_account_of_progress_fits_a_phone(visit, server, tmp_path, path):
    cards = "".join(f"## Phase {at}: Step\n\n- [x] Dig\n- [{' x'[at % 2]}] Mix\n\n" for at in range(1, 25))
    project = write(tmp_path / "kiln", {"ROADMAP.md": f"# Kiln\n\n{cards}## Notes\n\nStill to do: the door.\n"})
    page = visit(server.link(project).replace("/board", path, 1), viewport={"width": 320, "height": 800})
    expect(page.locator(".meter", has_text="12 of 24")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
