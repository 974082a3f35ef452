"""The page to share."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from stickies.services.notes.notebook import Notebook
from stickies.services.project.commits import board_at
from stickies.services.project.project import find_project, load_board
from stickies.services.publish import html_page
from stickies.services.views import view_of


@pytest.fixture
def shared(sample):
    def page(showing="committed", ref=None, owner=False):
        project = find_project(sample)
        board = board_at(project, ref) if ref else load_board(project)
        return html_page.page(project, view_of(board, Notebook(sample), showing), ref, owner=owner)

    return page


def test_it_is_marked_self_contained_and_the_same_each_time(shared, sample, commit):
    commit(datetime(2026, 6, 1, tzinfo=UTC))
    page = shared()
    assert b"<!-- stickies:generated -->" in page.encode()[:600]
    assert all(part in page for part in ('id="card-6"', 'data-key="6"', 'class="burn-up"'))
    assert not re.search(r"<(script|form|button)|src=|url\(|@import|stickies-token", page)
    assert {link[:1] for link in re.findall(r'<a [^>]*href="([^"]*)"', page)} == {"#"}
    assert str(sample.parent) not in page
    assert page == shared()


def test_without_git_it_says_so_and_names_no_path(shared, sample):
    assert "no chart of progress" in shared(owner=True)
    assert str(sample.parent) not in shared(owner=True)


@pytest.mark.parametrize(("showing", "is_quoted"), [("committed", False), ("counts", False), ("text", True)])
def test_notes_are_quoted_only_when_asked(shared, sample, showing, is_quoted):
    Notebook(sample).add("The licence for phase 6 is unsigned", category="blocker", tags=["lawyer"])
    assert ("unsigned" in shared(showing)) == is_quoted
    assert "lawyer" not in shared(showing)


def test_a_page_of_the_past_has_the_chart_of_that_time(shared, sample, commit):
    commit(datetime(2026, 6, 1, tzinfo=UTC))
    (sample / ".planning/phases/06-offline-charts/06-03-SUMMARY.md").write_text("# Done\n")
    commit(datetime(2026, 6, 9, tzinfo=UTC))
    assert ">19 done<" in shared(ref="HEAD~1")
    assert ">20 done<" in shared()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"c:\users\kim\logs", r"~\logs"),
        (r"C:\Users\Kim Lee\logs", r"~\logs"),
        (r"C:\Users\O'Neil\logs", r"~\logs"),
        (r"`\\wsl$\Ubuntu\home\kim\logs`", r"~\logs"),
        ("/mnt/c/users/kim/logs", "~/logs"),
        ("/Volumes/Data/Users/kim/logs", "~/logs"),
        ("~/.claude/projects/-home-kim-tides/memory", "~/.claude/projects/~-tides/memory"),
        ("/home/kim and docs/logs", "~ and docs/logs"),
        ("`https://x.example/#/home/feed`", "https://x.example/#/home/feed"),
        ("GET /users/42/posts", "GET /users/42/posts"),
    ],
)
def test_a_home_folder_is_left_out_however_it_is_spelt(make_project, written, shown):
    folder = make_project(f"### Phase 1: Logs\n**Goal**: Read {written} now\n")
    project = find_project(folder)
    page = html_page.page(project, view_of(load_board(project), Notebook(folder), "committed"), None)
    assert f"Read {shown} now" in re.sub("</?code>|`", "", page)


def test_it_works_in_a_browser_with_no_script(shared, visit, tmp_path):
    (tmp_path / "board.html").write_text(shared(), encoding="utf-8")
    page = visit((tmp_path / "board.html").as_uri(), java_script_enabled=False, viewport={"width": 390, "height": 800})
    page.click("label[for=tab-todo]")
    page.click("#open-8")
    assert "Forecast cache" in page.inner_text(".drawer:visible")
    page.click(".close:visible")
    assert page.locator(".drawer:visible").count() == 0


def test_nodes_and_the_fold_open_with_no_script(make_project, run, visit, home):
    goal = f"**Goal**: Read {home}/tides, /Users/kim/maps and C:\\Users\\kim\\logs, not src/home/page.ts\n"
    roadmap = "".join(f"### Phase {n}: Step {n}\n**Status**: Complete\n" for n in range(1, 6))
    project = make_project(f"{roadmap}### Phase 6: Last\n**Depends on**: Phase 5\n{goal}", name="lighthouse")
    run("board", "--html", "--project", project, "-o", project / "board.html")
    page = visit((project / "board.html").as_uri(), java_script_enabled=False)
    assert page.title() == page.inner_text("h1").strip() == "lighthouse"
    page.click("[data-key='6']:visible")
    assert page.inner_text(".goal:visible") == "Read ~/tides, ~/maps and ~\\logs, not src/home/page.ts"
    page.click(".close:visible")
    page.click("[data-key=done]")
    page.click("[data-key='2']")
    assert page.inner_text(".drawer:visible h2") == "2 Step 2"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_at_390_pixels_it_fits_and_all_text_has_contrast(shared, visit, tmp_path, theme):
    (tmp_path / "board.html").write_text(shared(), encoding="utf-8")
    for drawer in ("", "#phase-5"):
        url = (tmp_path / "board.html").as_uri() + drawer
        page = visit(url, viewport={"width": 390, "height": 800}, color_scheme=theme)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate(Path(__file__).with_name("faint_text.js").read_text()) == []
