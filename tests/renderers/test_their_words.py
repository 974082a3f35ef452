"""Groups keep their names, a card says how far its documents have come, and a task in progress looks so."""

import json
from html import unescape

import pytest

from flowboard.agenda import NOTHING_KNOWN
from renderers.discord.board import board_card
from renderers.view import View
from stickies.api import read_board
from stickies.services.handoff.resumption import board_position
from tests.support.folders import write
from tests.support.roadmaps import IN_GROUPS

GROUP = 'Phase 2: Totals & "tax" < 5'
PAPERS = "✓ spec ✓ plan ☐ tasks"
KIRO = ".kiro/specs/basket/tasks.md"
NESTED = "- [x] 1. Set up\n- [ ] 2. Model\n  - [-] 2.1 Table\n  - [ ] 2.2 Index\n- [ ] 3. Checkpoint\n"
DECLARED = '\n```json\n{"waves": [{"id": 0, "tasks": ["2.1"]}, {"id": 1, "tasks": ["2.2"]}]}\n```\n'


def surfaces(run, project):
    run("board", "--html", "--project", project, "-o", project / "board.html")
    view = View(read_board(project), activity=NOTHING_KNOWN)
    return {
        "show": run("show", "--project", project).stdout,
        "markdown": unescape(run("board", "-o", "-", "--project", project).stdout),
        "page": unescape((project / "board.html").read_text(encoding="utf-8").partition("</style>")[2]),
        "discord": "\n".join(field["value"] for field in board_card(view)["embeds"][0]["fields"]).replace("\\", ""),
    }


def test_every_surface_names_the_group_and_the_documents(run, tmp_path):
    found = surfaces(run, write(tmp_path, IN_GROUPS))
    for name, text in found.items():
        assert (name, GROUP in text, "wave 2" in text.lower()) == (name, True, False)
    for name in ("show", "markdown", "discord"):
        assert (name, found[name].count(PAPERS), "no tasks" in found[name]) == (name, 1, False)
    assert 'tasks<span class="unseen"> is not written' in found["page"]
    assert board_position(View(read_board(tmp_path)), [], "phase 1").details == f"3/6 · {GROUP}"


def test_a_list_of_tasks_has_each_heading_once(run, tmp_path):
    listed = surfaces(run, write(tmp_path, IN_GROUPS))["markdown"].partition("Basket** · 3/6\n")[2].partition("\n\n")[0]
    assert [line.partition("](")[0].replace("] [", "] ") for line in listed.splitlines()] == [
        f"  - {GROUP}",
        "    - [ ] T004 Round to cents",
        "    - Tests",
        "      - [ ] T005 Try an empty basket",
        "  - Phase 3: Polish",
        "    - [ ] T006 Write the manual",
    ]


def test_the_keys_of_groups_and_documents(run, tmp_path):
    basket, till = json.loads(run("board", "--json", "--project", write(tmp_path, IN_GROUPS)).stdout)["phases"]
    assert (basket["wave"], basket["wave_name"], basket["stage"]) == (2, GROUP, None)
    assert [basket["plans"][4][key] for key in ("wave_name", "group", "started")] == [GROUP, "Tests", False]
    assert [(it["name"], it["written"]) for it in till["papers"]] == [("spec", True), ("plan", True), ("tasks", False)]


@pytest.mark.parametrize(
    ("tasks", "said"),
    [
        (NESTED, ["2. Model"]),
        (NESTED + DECLARED, ["wave 1"]),
        ("- [x] 1. Set up\n- [ ] 2. Checkpoint\n", []),
        ("- [x] Set up\n- [ ] Ship\n", []),
    ],
)
def test_a_wave_is_numbered_only_where_it_has_no_name(tmp_path, tasks, said):
    board = read_board(write(tmp_path, {KIRO: tasks}))
    assert [it.text for it in View(board).details(board.phases[0]) if it.kind in ("wave", "papers")] == said


def test_a_task_in_progress_is_shown_wherever_it_lies(run, tmp_path):
    tasks = "".join(f"- [{'-' if number == 20 else ' '}] {number}. Step\n" for number in range(1, 21))
    found = surfaces(run, write(tmp_path, {KIRO: tasks}))
    assert "▶ 20 Step · in progress" in found["show"]
    assert "+14 more" in found["show"]
    assert "20 Step" in next(line for line in found["markdown"].splitlines() if "in progress" in line)
    assert found["page"].count('<span class="mark doing">in progress') == 1
