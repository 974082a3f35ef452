"""Each page's filter in a real browser, and addresses that name nothing."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.archives import kiln, work
from tests.support.folders import commit, write
from tests.support.inboxes import HUMAN_NEEDED

PARKED = "\n### Phase 999.1: Raku firing (BACKLOG)\n**Goal**: Try it outdoors\n"


@pytest.fixture
def pottery(make_project):
    """Its first milestone is called after one of its phases, so that every other one matches that word too."""
    files = {name: text.replace("Pots", "Clay pots") for name, text in kiln().items()}
    files["phases/999.1-raku-firing/999.1-CONTEXT.md"] = "# Smoke\n"
    return make_project(files.pop("ROADMAP.md") + PARKED, files)


@pytest.mark.parametrize(
    ("query", "card", "document"),
    [
        ("Phase 2: Glaze", "2 Glaze", "02-01-PLAN.md"),
        ("### Phase 02 — glaze", "2 Glaze", "02-01-PLAN.md"),
        ("clay", "1 Clay", "01-02-SUMMARY.md"),
        ("Phase 4: Till", "4 Till", "04-02-PLAN.md"),
        ("Phase 999.1: Raku firing", "999.1 Raku firing", "999.1-CONTEXT.md"),
        ("raku", "999.1 Raku firing", "999.1-CONTEXT.md"),
    ],
)
def test_the_card_that_is_meant_comes_first_with_its_documents(visit, server, pottery, query, card, document):
    page = visit(server.link(pottery))
    page.fill("#filter", query)
    expect(page.locator("#elsewhere .named").first).to_have_text(card)
    page.locator("#elsewhere").get_by_role("link", name=document).click()
    expect(page.locator(".document h3")).to_be_visible()


def test_a_column_has_the_best_match_on_top(visit, server, pottery):
    page = visit(server.link(pottery) + "&milestone=all&q=clay")
    expect(page.locator(".card h3")).to_have_text(["1 Clay", "2 Glaze"])


def test_the_inbox_and_the_requirements_take_a_phase_by_its_whole_number(visit, server, make_project, follow):
    phases = {1: "Clay", 4: "Glaze", 13: "Lids", 21: "Till"}
    roadmap, files = "# Kiln\n", {"REQUIREMENTS.md": ""}
    for number, title in phases.items():
        roadmap += f"\n### Phase {number}: {title}\n**Requirements**: {title.upper()}-01\n"
        folder = f"phases/{number:02}-{title.lower()}"
        files |= work(folder, 1) | {f"{folder}/{number:02}-VERIFICATION.md": HUMAN_NEEDED.replace("the tray", "1 tray")}
        files["REQUIREMENTS.md"] += f"- [ ] **{title.upper()}-01**: It takes 1 day\n"
    page = visit(server.link(make_project(roadmap, files)))
    for name, rows in (("Inbox", ".batch h3"), ("Requirements", ".trace .named")):
        follow(page, name)
        for query, found in (("phase 1", "1 Clay"), ("Phase 13: Lids", "13 Lids"), ("21 till", "21 Till")):
            page.fill("#filter", query)
            expect(page.locator(rows)).to_have_text([found])


def test_notes_are_found_by_all_that_is_printed_on_them(visit, start, sample, run, follow):
    run("add", "Rope", "-i", "P1", "-p", sample)
    run("add", "Sail", "--phase", "8", "-p", sample)
    run("add", "Oar", "--due", "3d", "-p", "global")
    page = visit(start().link(sample))
    follow(page, "Notes")
    for query, found in (("P1", "Rope"), ("Weather warnings", "Sail"), ("global due", "Oar"), ("Phase 8:", "Sail")):
        page.fill("#filter", query)
        expect(page.locator(".sticky .text")).to_have_text([found])


def test_another_projects_committed_note_is_found_and_dismissed(visit, start, sample, run, tmp_path, follow):
    note = {"id": "a1b2c3d4", "content": "Oil the hinge", "category": "todo"}
    files = {"ROADMAP.md": "- [ ] Door\n", ".stickies/notes.json": json.dumps({"version": 1, "notes": [note]})}
    shed = write(tmp_path / "shed", files)
    run("projects", shed)
    page = visit(start().link(sample))
    follow(page, "Notes")
    page.fill("#filter", "hinge")
    page.get_by_role("link", name="Search all projects").click()
    expect(page.locator(".sticky .origin")).to_have_text("shed · committed")
    page.click("[data-dismiss]")
    expect(page.locator(".toast")).to_contain_text("Dismissed 1 note")
    assert "dismissed" in (shed / ".stickies/notes.json").read_text()


@pytest.mark.parametrize("importance", ["P1", "P2"])
def test_a_blocker_from_a_drawer_is_listed_once_under_projects(visit, start, sample, follow, importance):
    page = visit(start().link(sample) + "&phase=8")
    page.fill("#text-of-new-8", "No forecast feed")
    page.select_option("#new-8 [name=category]", "blocker")
    page.select_option("#new-8 [name=importance]", importance)
    page.press("#text-of-new-8", "Enter")
    expect(page.locator(".drawer .sticky")).to_have_count(1)
    page.keyboard.press("Escape")
    follow(page, "Projects")
    assert page.text_content("#main").count("No forecast feed") == 1
    page.fill("#filter", "no such words")
    expect(page.locator("#projects > li")).to_have_count(0)
    page.fill("#filter", "forecast feed")
    expect(page.locator("#projects > li")).to_have_count(1)


def test_a_value_that_names_nothing_is_told_on_every_page(page, server, sample):
    asked = {"board": "milestone show phase plans", "graph": "milestone plans phase", "inbox": "show phase milestone"}
    asked |= {"requirements": "phase show", "": "show phase", "command": "milestone"}
    for path, names in asked.items():
        for name in names.split():
            page.goto(f"{server.url}/{path}?project={sample}&{name}=v77")
            expect(page.locator("#main > .notice", has_text="v77")).to_have_count(1)


def test_a_milestone_and_a_phase_may_be_spelled_as_in_commands(page, server, sample):
    page.goto(f"{server.url}/board?project={sample}&milestone=1.0")
    expect(page.locator("#heading h1")).to_contain_text("v1.0 Berth booking")
    page.goto(f"{server.url}/graph?project={sample}&plans=06")
    expect(page.locator("#plans :checked")).to_have_text("6 Offline charts")


@pytest.mark.parametrize("has_git", [True, False])
def test_the_chart_is_said_to_be_loading_until_git_has_answered(visit, server, sample, has_git):
    if has_git:
        commit(sample)
    page = visit("about:blank")
    held = []
    page.route(
        re.compile("/board"), lambda it: held.append(it) if it.request.resource_type == "fetch" else it.fallback()
    )
    with page.expect_request(lambda request: request.resource_type == "fetch"):
        page.goto(server.link(sample))
    expect(page.locator("#past-loading")).to_be_visible()
    page.click("#folds summary >> nth=0")
    page.unroute_all()
    expect(page.locator(".chart" if has_git else "#no-past")).to_be_visible()
    expect(page.locator("#past-loading")).to_have_count(0)
    expect(page.locator("#folds details[open]")).to_have_count(1)


def test_a_snapshot_has_no_chart_to_wait_for(visit, server, sample, run):
    run("board", "--snapshot", "--project", sample)
    (sample / ".planning").rename(sample / "elsewhere")
    page = visit(server.link(sample))
    expect(page.locator("#moving")).to_contain_text("snapshot")
    expect(page.locator("#past-loading")).to_have_count(0)
