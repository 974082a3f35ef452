"""The answers of `next`, `inbox` and `requirements`, and the archives, in a real browser."""

import re
import shutil
import subprocess
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.archives import kiln

REPORT = """---
status: human_needed
human_verification:
  - test: "Pull the cable"
    expected: "It resumes"
  - test: "Open two phones"
    expected: "The same tides"
---
| Check | Result | Status |
|---|---|---|
| `grep sync log | wc -l` | Two lines | passed |
"""


def test_a_check_leads_from_the_strip_to_the_drawer_the_inbox_and_its_line(page, sample, follow):
    (sample / ".planning/phases/05-sync-engine/05-VERIFICATION.md").write_text(REPORT)
    expect(page.locator("#strip .needs")).to_contain_text("2 checks to do by hand: Pull the cable")
    expect(page.locator("#whereabouts")).to_contain_text("You were on")
    expect(page.locator("#column-doing .step")).to_have_text(["to verify", "to execute"])
    page.click("#open-5")
    expect(page.locator("#check-5 .soft")).to_have_text(["Expect: It resumes", "Expect: The same tides"])
    page.keyboard.press("Escape")
    follow(page, "Inbox")
    expect(page.locator("#kind-check .command")).to_have_text("/gsd-verify-work 5")
    page.fill("#filter", "phones")
    expect(page.locator(".items li")).to_have_count(1)
    page.click(".items small a")
    expect(page.locator(".source .marked")).to_contain_text("Open two phones")
    page.get_by_role("link", name="Formatted").click()
    expect(page.locator(".document td")).to_have_text(["grep sync log | wc -l", "Two lines", "passed"])


def test_requirements_are_traced_to_their_phases(visit, server, make_project, follow):
    listed = "- [ ] **PAY-01**: Take cards\n- [ ] **PAY-02**: Give refunds\n"
    page = visit(
        server.link(make_project("### Phase 1: Till\n**Requirements**: PAY-01\n", {"REQUIREMENTS.md": listed}))
    )
    follow(page, "Requirements")
    expect(page.locator("#state-unmapped li")).to_contain_text("Give refunds")
    page.locator("#state-planned").get_by_role("link", name="1 Till").click()
    expect(page.locator(".drawer h2")).to_have_text("1 Till")


def test_a_plan_finished_in_a_worktree_is_shown_and_not_offered(visit, server, sample, commit, tmp_path):
    commit(datetime(2026, 6, 1, tzinfo=UTC))
    subprocess.run(["git", "worktree", "add", "-q", tmp_path / "agent-a"], cwd=sample, check=True)
    (tmp_path / "agent-a/.planning/phases/06-offline-charts/06-03-SUMMARY.md").write_text("# Done\n")
    page = visit(server.link(sample))
    expect(page.locator("#card-6")).to_contain_text("06-03 finished in a worktree")
    expect(page.locator("#strip .next")).to_contain_text("06-03 is finished in worktree agent-a, not merged")
    expect(page.locator("#strip .next .lines")).to_contain_text("06-04")


def test_every_blocker_needs_you_and_a_phase_that_does_not_exist_is_named(page, sample, run, follow):
    for text in ("No signing key", "Phase 2 broke again", "Phase 80 has no budget", "Phase 8 has no data"):
        run("add", text, "-c", "blocker", "-p", sample)
    expect(page.locator("#strip .count")).to_have_text("5")
    expect(page.locator("#strip .unknown")).to_have_text("There is no phase 80")
    expect(page.locator("#card-8")).to_have_class("card blocked")
    follow(page, "Inbox")
    page.locator(".items li", has_text="Phase 8 has").get_by_role("button", name="Dismiss").click()
    expect(page.locator("#kind-blocker li")).to_have_count(3)
    follow(page, "Projects")
    panel = page.locator(f"[id='project-{sample}']")
    panel.get_by_text("and 1 more that need you").click()
    for text in ("No signing key", "Phase 2 broke again", "Phase 80 has no budget"):
        expect(panel.get_by_text(text)).to_be_visible()


def test_projects_shows_or_counts_all_that_presses(visit, start, sample, tmp_path, run, follow):
    split = tmp_path / "split"
    for name in ("api", "web"):
        shutil.copytree(sample / ".planning", split / ".planning/workstreams" / name)
    for number in range(4):
        run("add", f"Urgent {number}", "-i", "P1", "-p", sample)
    run("add", "Pay the rent", "-i", "P3", "-d", "2020-01-01", "-p", sample)
    run("add", "Renew the passport", "-i", "P1", "-p", "global")
    (tmp_path / "boardless").mkdir()
    run("add", "No server yet", "-c", "blocker", "-p", tmp_path / "boardless")
    page = visit(start().link(split).replace("/board", "/command", 1))
    expect(page.locator("#global")).to_contain_text("Renew the passport")
    for text in ("Pay the rent", "No server yet"):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_text("and 1 more pressing")).to_be_visible()
    panel = page.locator(f"[id='project-{split}']")
    expect(panel.locator(".noted")).to_have_text("0 notes + 1 global")
    expect(panel).to_contain_text("Workstream web (1 needs you)")
    follow(page, "Workstream web")
    expect(page.locator("#workstreams")).to_contain_text("api (1 needs you)")


def test_a_project_with_no_cards_says_why(server, make_project):
    roadmap = "# Roadmap: Lighthouse\n\n## Milestones\n\n- ✅ **v1.0 Lamp** - Phases 1-2 (shipped 2026-02-26)\n"
    with server.admitted(make_project(roadmap)) as client:
        assert "Every milestone has shipped." in client.get("/command").text


def test_notifications_are_off_until_asked_for(page, sample, run):
    page.add_init_script("""
        window.told = [];
        Document.prototype.hasFocus = () => false;
        window.Notification = class extends Notification {
            constructor(title, options) { super(title, options); told.push(options.body); }
        };
    """)
    page.context.grant_permissions(["notifications"])
    page.reload()
    run("add", "Phase 8 has no data", "-c", "blocker", "-p", sample)
    expect(page.locator("#strip .count")).to_have_text("2")
    page.click("#notify")
    expect(page.locator("#notify")).to_have_attribute("aria-pressed", "true")
    run("move", "8", "doing", "--project", sample)
    expect(page.locator("#column-doing #card-8")).to_be_visible()
    assert page.evaluate("told") == ["8 Weather warnings is in Doing"]


def test_the_picker_the_filter_and_the_drawer_reach_the_archives(visit, server, make_project):
    files = kiln() | {"phases/05-wrapping/05-01-PLAN.md": "# Wrap\n"}
    page = visit(server.link(make_project(files.pop("ROADMAP.md"), files)))
    expect(page.locator("#unlisted")).to_contain_text("5 Wrapping")
    for query, found in (("v1.1", ["3 Screw lids"]), ("Phase 2", ["2 Glaze"])):
        page.fill("#filter", query)
        expect(page.locator("#elsewhere .named")).to_have_text(found)
    page.get_by_role("link", name="Look in all milestones").click()
    page.click("#open-2")
    expect(page.locator(".drawer .goal")).to_have_text("Make it shine")
    page.locator(".drawer").get_by_role("link", name="02-01-PLAN.md").click()
    expect(page.locator(".document")).to_have_text("Step 1")
    page.keyboard.press("Escape")
    page.fill("#filter", "")
    expect(page.locator("#card-5")).to_contain_text("not in the roadmap")
    expect(page.locator("#heading .meter")).to_contain_text("3 of 5 phases done")
    page.select_option("#milestone", label="v1.0 Pots ✓")
    expect(page.locator(".card h3")).to_have_text(["2 Glaze", "1 Clay"])


def test_between_milestones_there_is_still_a_board(visit, server, make_project):
    project = make_project("", {name: text for name, text in kiln().items() if name.startswith("milestones/")})
    (project / ".planning/ROADMAP.md").unlink()
    page = visit(server.link(project))
    expect(page.locator("#strip .next")).to_contain_text(re.compile("new-milestone.*Between milestones", re.S))
    page.select_option("#milestone", label="All milestones")
    expect(page.locator(".card")).to_have_count(2)
