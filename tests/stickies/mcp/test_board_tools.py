"""The board tools, through a real client and process."""

import json
import re

from flowboard.edit.requests import OPERATIONS
from stickies.services.notes.notebook import Notebook
from tests.support.folders import write
from tests.support.roadmaps import ALL_DONE_BUT_NOTES, TO_EDIT, WITH_HORIZONS

SMALL = """# Roadmap: Shop

- [x] **Phase 1: Catalogue**
- [ ] **Phase 2: Basket**
- [ ] **Phase 3: Checkout**

### Phase 2: Basket
**Goal**: People can collect items
**Depends on**: Phase 1

### Phase 3: Checkout
**Depends on**: Phase 2
"""


def test_the_tools_agree_with_the_command_line(connect, sample, run):
    note = Notebook(sample).add("No test device", category="blocker", tags=["phase-7"])
    expected = json.loads(run("board", "--json", "--project", sample).stdout)
    agent = connect("/", CLAUDE_PROJECT_DIR=sample)

    board = agent.call("board_read")
    keys = ("id", "title", "column", "plans_done", "plans_total")
    current = [phase for phase in expected["phases"] if not phase["shipped"]]
    assert [[card[key] for key in keys] for card in board["phases"]] == [[p[key] for key in keys] for p in current]
    assert [card.get("blocked", False) for card in board["phases"]] == [phase["blocked"] for phase in current]
    assert board["revision"] == expected["revision"]

    upcoming = agent.call("board_next")
    assert f"Run: {upcoming['command']}\n" in run("next", "--project", sample).stdout
    [blocker] = upcoming["blocker_notes"]
    assert "No test device" in blocker and note.id in blocker

    why = agent.call("board_why", phase=7)
    assert why["reason"] == next(phase["reason"] for phase in current if phase["id"] == "7")
    assert why["phase"] in board["phases"] and why["phase"]["note_count"] == 1
    assert why["evidence"][0].startswith(".planning/")
    assert [linked["id"] for linked in why["notes"]] == [note.id]
    assert "Choose one of" in agent.refused("board_why", phase="77")
    assert "string" in agent.refused("board_why", phase=1.10)


def test_moving_is_off_until_the_user_turns_it_on(connect, make_project):
    project = make_project(SMALL)
    assert "STICKIES_BOARD_WRITEBACK=1" in connect(project).refused("board_move", phase="2", column="done")
    assert (project / ".planning" / "ROADMAP.md").read_text() == SMALL


def test_a_move_is_checked_and_can_be_undone(connect, make_project, run):
    project = make_project(SMALL)
    agent = connect(project, STICKIES_BOARD_WRITEBACK=1)
    seen = agent.call("board_read")["revision"]
    assert agent.call("board_next")["blocked"] == ["3 Checkout: after 2 Basket"]

    moved = agent.call("board_move", phase="2", column="done", revision=seen)
    assert moved["summary"] == "2 Basket: To-Do → Done"
    assert moved["changes"][0].startswith(".planning/ROADMAP.md:4: - [x]")
    assert [step["id"] for step in agent.call("board_next")["ready"]] == ["3"]
    assert "has changed" in agent.refused("board_move", phase="3", column="done", revision=seen)
    assert "todo, doing or done" in agent.refused("board_move", phase="3", column="finished")

    run("undo", "--project", project)
    assert (project / ".planning" / "ROADMAP.md").read_text() == SMALL


def test_advice_names_the_tools_own_parameters(connect, make_project, tmp_path):
    project = make_project("", {f"workstreams/{name}/ROADMAP.md": SMALL for name in ("api", "web")})
    (project / ".planning" / "ROADMAP.md").unlink()
    agent = connect(tmp_path)
    assert "name one with project_path" in agent.refused("board_read")
    assert "`workstream`: api, web" in agent.refused("board_next", project_path="project")
    assert agent.call("board_next", project_path="project", workstream="web")["command"].endswith("--ws web")


def test_a_huge_board_comes_in_pages(connect, make_project):
    plans = "".join(f"- [ ] 01-{n:02}-PLAN.md — {'計画' * 40}\n" for n in range(1, 99))
    sections = [
        f"### Phase {n}: {'題名' * 100}\n**Goal**: {'g' * 900}\n{plans if n == 1 else ''}" for n in range(1, 401)
    ]
    agent = connect(make_project("\n".join(sections)))
    ids, offset = [], 0
    while offset is not None:
        page = agent.call("board_read", offset=offset)
        ids, offset = ids + [card["id"] for card in page["phases"]], page.get("next_offset")
    assert ids == [str(n) for n in range(1, 401)]
    assert agent.call("board_next")["more"] is True
    assert agent.call("board_why", phase="1")["plans"][-1].endswith(" more")


def test_the_inbox_is_that_of_the_command_line(connect, sample, run):
    expected = json.loads(run("inbox", "--json", "--project", sample).stdout)["items"]
    found = connect("/", CLAUDE_PROJECT_DIR=sample).call("board_inbox")["items"]
    assert expected
    assert [(it["at"], it["command"]) for it in found] == [
        (f"{it['file']}:{it['line']}", it["command"]) for it in expected
    ]


def test_a_plain_roadmaps_cards_keep_their_words_and_move_to_a_group(connect, tmp_path):
    agent = connect(write(tmp_path, {"docs/ROADMAP.md": WITH_HORIZONS}), STICKIES_BOARD_WRITEBACK=1)
    planner = agent.call("board_why", phase="shelf")["phase"]
    assert planner["description"].startswith("Pack a firing from a list of pots.")
    assert planner["links"] == ["https://example.invalid/31", "docs/spec.md"]
    agent.call("board_move", phase="glaze", column="later")
    assert [card["group"] for card in agent.call("board_read")["phases"]] == ["Now", "Later", "Later"]
    write(tmp_path, {"docs/ROADMAP.md": ALL_DONE_BUT_NOTES})
    overview = agent.call("board_read")
    assert overview["progress"] == "2 of 2 cards done; more may be open"
    assert overview["warnings"] == ["Not on the board, but may hold open work: “Notes”."]


def test_every_action_is_offered_once_writeback_is_on(connect, tmp_path):
    assert "board_edit" not in connect(tmp_path).tools
    tool = connect(tmp_path, STICKIES_BOARD_WRITEBACK=1).tools["board_edit"]
    assert tool.input_schema["properties"]["action"]["enum"] == [name for name in OPERATIONS if name != "tick"]
    assert tool.annotations.destructive_hint


def test_an_agent_is_told_how_to_start_a_plan_and_starts_one(connect, tmp_path):
    project = write(tmp_path / "shed", {".git/HEAD": ""})
    assert "stickies card add" in connect(project).refused("board_read")
    agent = connect(project, STICKIES_BOARD_WRITEBACK=1)
    assert "board_edit" in agent.refused("board_read")
    added = agent.call("board_edit", action="add", title="Floor", card="", needs=[], revision="")
    assert [card["id"] for card in agent.call("board_read")["phases"]] == [added["card"]]
    assert "Floor" in (project / "ROADMAP.md").read_text()


def test_each_field_of_an_edit_reaches_the_plan(connect, tmp_path, run):
    project = write(tmp_path / "kiln", {"ROADMAP.md": TO_EDIT})
    agent = connect(project, STICKIES_BOARD_WRITEBACK=1)
    seen, results = agent.call("board_read")["revision"], []

    def edit(action, **fields):
        results.append(agent.call("board_edit", action=action, **fields))
        return results[-1]["card"]

    def cards():
        return {card["id"]: card for card in agent.call("board_read")["phases"]}

    assert edit("add", title="Vents", description="For the fumes.", to="later", needs=["cones"]) == "vents"
    assert [cards()["vents"][key] for key in ("group", "waiting_on")] == ["Later", ["cones"]]
    assert "For the fumes" in cards()["vents"]["description"]
    assert "has changed" in agent.refused("board_edit", action="remove", card="costs", revision=seen)
    assert "needed by" in agent.refused("board_edit", action="remove", card="cones")
    assert "no use for title" in agent.refused("board_edit", action="remove", card="costs", title="Costs")
    edit("needs", card="vents", needs=["cones"], remove=True)
    assert edit("rename", card="vents", title="Flues") == "flues"
    edit("order", card="flues", before="costs")
    edit("order", card="glazes", after="cones")
    assert edit("remove", card="bookings") is None
    edit("park", card="costs", cancelled=True, reason="too dear")
    assert list(cards()) == ["shelves", "cones", "glazes", "flues", "log"]
    assert "too dear" in (project / "ROADMAP.md").read_text() and "cancelled" in results[-1]["summary"]

    task = re.search(r"\(id (.*)\)", agent.call("board_why", phase="shelves")["plans"][1])[1]
    edit("rename_task", task=task, title="Cut")
    assert "- [ ] Cut" in results[-1]["changes"][0]
    for _ in results:
        run("undo", "--project", project)
    assert (project / "ROADMAP.md").read_text() == TO_EDIT
