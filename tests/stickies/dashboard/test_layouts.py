"""Plain roadmaps and feature folders, in a real browser."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.folders import write
from tests.support.paths import FIXTURES
from tests.support.roadmaps import ALL_DONE_BUT_NOTES, WITH_HORIZONS


@pytest.fixture
def copied(tmp_path):
    return lambda name: shutil.copytree(FIXTURES / "layouts" / name, tmp_path / name)


@pytest.mark.parametrize("name", ["plain", "kanban", "speckit", "openspec", "kiro"])
def test_no_page_speaks_of_gsd_or_its_plans(server, copied, run, name):
    project = copied(name)
    run("board", "--html", "--project", project, "-o", project / "board.html")
    with server.admitted(project) as client:
        card = client.get("/api/board").json()["phases"][0]["id"]
        query = {"project": str(project), "phase": card}
        pages = [client.get(path, params=query).raise_for_status().text for path in ("/board", "/graph", "/inbox")]
    for html in (*pages, (project / "board.html").read_text(encoding="utf-8")):
        text = re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.S)
        assert not re.findall(r"(?i)/gsd|\bplans\b|\bphases\b|not planned", text)


def test_a_card_of_a_plain_roadmap_is_dragged(visit, server, copied):
    roadmap = copied("plain") / "ROADMAP.md"
    page = visit(server.link(roadmap.parent))
    expect(page.locator("#strip .next")).to_contain_text("Scale a batch")
    page.drag_and_drop("#card-3", "#column-doing", steps=4)
    expect(page.locator("#column-doing #card-3")).to_be_visible()
    assert "Shared studio 🚧" in roadmap.read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_message_of_a_tick_leaves_the_next_box_in_reach(visit, server, tmp_path, width):
    project = tmp_path / "kiln"
    project.mkdir()
    tasks = "".join(f"- [ ] {name}: {'and so on ' * 24}\n" for name in ("Weigh", "Mix", "Fire"))
    (project / "ROADMAP.md").write_text(f"# Kiln\n\n## Phase 1: Glazes\n\n{tasks}\n## Phase 2: Shop\n\n- [ ] Open\n")
    page = visit(server.link(project) + "&phase=1", viewport={"width": width, "height": 720})
    page.locator("[data-tick]").first.check()
    expect(page.locator(".toast .diff")).to_be_visible()
    page.locator(".drawer .body").evaluate("body => body.scrollTo(0, body.scrollHeight)")
    on_top = "box => { const {x, y} = box.getBoundingClientRect(); return document.elementFromPoint(x + 8, y + 8).id }"
    last = page.locator("[data-tick]").last
    assert last.evaluate(on_top) == last.get_attribute("id")


def test_tasks_are_ticked_in_the_drawer_and_undone(visit, server, copied):
    roadmap = copied("plain") / "ROADMAP.md"
    page = visit(server.link(roadmap.parent))
    page.click("#open-2")
    for task in ("Scale a batch", "Link recipes to firings"):
        page.get_by_role("checkbox", name=task).check()
    expect(page.locator(".drawer")).to_contain_text("Why it is in Done")
    page.click(".toast .undo")
    expect(page.get_by_role("checkbox", name="Link recipes to firings")).not_to_be_checked()
    assert "- [x] Scale a batch\n- [ ] Link" in roadmap.read_text(encoding="utf-8")


def test_a_features_tick_is_listed_and_gsds_plans_have_none(server, client, copied):
    assert "data-tick" not in client.get("/board", params={**client.params, "phase": "6"}).text
    assert client.post("/api/board/tick", json={"task": "06-03"}).status_code == 409
    with server.admitted(copied("speckit")) as other:
        tasks = [plan for phase in other.get("/api/board").json()["phases"] for plan in phase["plans"]]
        assert other.post("/api/board/tick", json={"task": tasks[-1]["id"]}).json()["operation"] == 1
        assert '{"action": "undo", "operation": 1}' in other.get("/board").text
        body = {"action": "tick", "tasks": [tasks[0]["id"], tasks[-1]["id"]], "off": True}
        assert ["[ ]" in line["after"] for line in other.post("/api/board/edit", json=body).json()["lines"]] == [
            True
        ] * 2


def test_what_a_roadmap_does_not_say_is_not_made_up(visit, server, tmp_path, follow):
    (tmp_path / "shed").mkdir()
    page = visit(server.link(tmp_path / "shed"))
    expect(page.locator("#no-board pre")).to_contain_text("- [ ] Something to do")
    (tmp_path / "shed/ROADMAP.md").write_text("# Shed\n\n## Phase 1: Floor\n\n## Phase 2: Roof\n")
    expect(page.locator(".guess")).to_contain_text("no status recorded")
    expect(page.locator(".card .fraction")).to_have_count(0)
    follow(page, "Graph")
    expect(page.locator("#no-arrows")).to_contain_text("No card here says that it depends on another")
    expect(page.locator("#canvas .node")).to_have_count(2)
    expect(page.locator("#canvas .edge")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_card_says_what_the_file_says(visit, server, tmp_path, theme):
    page = visit(server.link(write(tmp_path, {"ROADMAP.md": WITH_HORIZONS})), color_scheme=theme)
    expect(page.locator("#column-todo .group")).to_have_text(["Next 1", "Later 1"])
    expect(page.locator(".card .links a")).to_have_attribute("href", "https://example.invalid/31")
    page.locator(".card .links a").click(trial=True)
    assert page.evaluate(Path(__file__).with_name("faint_text.js").read_text()) == []
    for query, title in (("list of pots", "Shelf planner"), ("later", "Cost per firing")):
        page.locator("#filter").fill(query)
        expect(page.locator(".card h3")).to_have_text([title])


def test_the_routes_take_a_group_and_never_round_up_to_finished(server, tmp_path):
    with server.admitted(write(tmp_path, {"ROADMAP.md": WITH_HORIZONS})) as client:
        client.post("/api/board/status", json={"phase": "glaze", "column": "later"}).raise_for_status()
        assert [card["group"] for card in client.get("/api/board").json()["phases"]] == ["Now", "Later", "Later"]
        write(tmp_path, {"ROADMAP.md": ALL_DONE_BUT_NOTES})
        assert client.get("/api/board").json()["rollup"] == {"done": 2, "total": 2, "pct": 99}
        page = client.get("/board").text
        assert ("100%" in page, "Every card is done" in page, "1 may hold open work" in page) == (False, False, True)


def test_a_changes_documents_are_named_by_their_paths_and_are_markdown(server, tmp_path):
    files = {"tasks.md": "- [ ] Lay\n", "specs/oven/spec.md": "", ".openspec.yaml": "schema: spec-driven\n"}
    write(tmp_path / "openspec/changes/kiln", files)
    with server.admitted(tmp_path) as client:
        html = client.get("/board", params={"project": str(tmp_path), "phase": "kiln"}).text
    assert re.findall(r'doc=[^"]*">([^<]*)</a></li>', html) == ["tasks.md", "specs/oven/spec.md"]


def test_the_strip_says_what_is_due_and_what_is_passed_over(server, tmp_path, run):
    write(tmp_path / "openspec/changes", {"kiln/tasks.md": "- [x] 1.1 Lay\n"})
    write(tmp_path / "openspec/changes", {"glaze/tasks.md": "- [ ] 1.1 Mix\n- [ ] 1.2 Dip\n"})
    run("add", "No slip", "-c", "blocker", "--task", "glaze/1.1", "-p", tmp_path)
    with server.admitted(tmp_path) as client:
        html = client.get("/board").text
    assert "Kiln is finished, and waits for /opsx:archive kiln" in html
    assert "Passed over: 1.1 “Mix” has a blocker: No slip" in html
