"""A card that only comes after another is no alarm on any surface, and one that is marked as blocked is."""

import json
import re

import pytest

from renderers.agent.board import board_digest
from renderers.discord.board import board_card
from renderers.view import View
from stickies.api import read_board
from stickies.mcp.board_next import board_next
from stickies.mcp.board_why import board_why
from stickies.mcp.handoff import resume_progress
from tests.support.folders import commit, write
from tests.support.roadmaps import phase, roadmap

CLAY, GLAZE = phase(1, "Clay", 1, 2), phase(2, "Glaze", 0, 2, needs=1)


def marked(text):
    return text.replace("\nPlans:", "**Status**: Blocked\n\nPlans:")


def surfaces(run, project):
    run("board", "--html", "--owner", "--project", project, "-o", project / "board.html")
    view = View(read_board(project))
    commands = (["show"], ["next"], ["why", "2"], ["why", "02-01"], ["board", "-o", "-"], ["graph", "--format", "dot"])
    return {
        **{" ".join(args): run(*args, "--project", project).stdout for args in commands},
        "plans": run("graph", "--plans", "--format", "mermaid", "--project", project).stdout,
        "page": (project / "board.html").read_text(encoding="utf-8").partition("</style>")[2],
        "digest": "\n".join(board_digest(view)),
        "discord": json.dumps(board_card(view), ensure_ascii=False),
    }


@pytest.mark.parametrize("status", ["", "**Status**: In progress\n"])
def test_a_sequence_raises_no_alarm(run, make_project, status):
    found = surfaces(run, make_project(roadmap(CLAY, GLAZE.replace("\nPlans:", f"{status}\nPlans:"))))
    alarms = [(name, sign) for name, text in found.items() for sign in ("⛔", "⊘", "blocked") if sign in text.lower()]
    assert alarms == []
    for name in ("show", "why 2", "why 02-01", "board -o -", "page", "digest"):
        assert "after 1 Clay" in found[name], name


def test_a_card_that_is_marked_as_blocked_says_so_beside_what_it_comes_after(run, make_project):
    found = surfaces(run, make_project(roadmap(CLAY, marked(GLAZE))))
    assert [name for name in ("show", "board -o -", "page") if "⛔ blocked" not in found[name]] == []
    assert "It is marked as blocked, and comes after 1 Clay." in found["why 2"]
    assert "⊘ blocked" in found["graph --format dot"]
    assert "- Blocked: 2 Glaze (after 1 Clay)" in found["digest"]


def test_json_and_the_statusline_still_count_a_sequence_as_blocked(run, make_project):
    where = ("--project", make_project(roadmap(CLAY, GLAZE)))
    assert [card["blocked"] for card in json.loads(run("board", "--json", *where).stdout)["phases"]] == [False, True]
    assert [card["id"] for card in json.loads(run("next", "--json", *where).stdout)["blocked"]] == ["2"]
    assert board_why("02-01", project_path=str(where[1]))["task"]["state"] == "blocked"
    assert "⛔1" in run("status", "--no-color", *where).stdout


def test_where_nothing_can_go_ahead_only_the_blocked_card_has_the_sign(run, make_project):
    lines = run("next", "--project", make_project(roadmap(marked(phase(1, "Clay")), GLAZE))).stdout.splitlines()
    at = lines.index("Cannot go ahead")
    assert lines[at + 1 : at + 3] == ["  ⊘ 1 Clay · ⛔ blocked", "  ○ 2 Glaze · after 1 Clay"]


@pytest.mark.parametrize(
    ("glaze", "heading"), [(GLAZE, "Now waiting for other work"), (marked(phase(2, "Glaze", 0, 2)), "Blocked")]
)
def test_a_diff_tells_a_new_dependency_from_a_blocker(run, make_project, glaze, heading):
    project = make_project(roadmap(CLAY, phase(2, "Glaze", 0, 2)))
    commit(project)
    make_project(roadmap(CLAY, glaze))
    assert f"\n{heading}\n  2 Glaze" in run("diff", "--project", project).stdout


@pytest.mark.parametrize(("need", "is_shown"), [(2, False), (1, True)])
def test_the_longest_chain_is_left_out_where_it_repeats_the_order(run, make_project, need, is_shown):
    project = make_project(roadmap(CLAY, phase(2, "Glaze"), phase(3, "Fire", needs=need), phase(4, "Sell", needs=3)))
    assert ("Longest remaining chain" in run("next", "--project", project).stdout) == is_shown


def test_next_names_a_blocked_card_while_other_work_goes_on(run, make_project):
    answer = run("next", "--project", make_project(roadmap(CLAY, marked(GLAZE), phase(3, "Fire", needs=2)))).stdout
    assert "\nBlocked\n  ⊘ 2 Glaze · ⛔ blocked · after 1 Clay\n\n" in answer


def test_a_blocker_is_not_lost_behind_what_comes_first(run, tmp_path):
    tasks = "- [ ] Dig\n- [!] Wedge (depends on Dig)\n"
    write(
        tmp_path,
        {"ROADMAP.md": f"## Phase 1: Clay\n{tasks}\n## Phase 2: Glaze\nDepends on: Phase 1\nStatus: Blocked\n"},
    )
    assert "blocked, after 1/dig" in run("why", "1", "--project", tmp_path).stdout
    assert "⊘ blocked" in run("graph", "--phase", "1", "--format", "mermaid", "--project", tmp_path).stdout
    assert board_next(project_path=str(tmp_path))["blocked"] == ["2 Glaze: blocked, after 1 Clay"]


def test_the_digest_counts_a_card_with_a_blocker_note_as_blocked(run, make_project):
    project = make_project(roadmap(CLAY, GLAZE))
    run("add", "-c", "blocker", "--phase", "2", "No cobalt", "--project", project)
    digest = run("hook", "session-start", input=json.dumps({"cwd": str(project)})).stdout
    assert "- Blocked: 2 Glaze (after 1 Clay)" in digest


@pytest.mark.parametrize(
    ("glaze", "step", "blockers"),
    [(GLAZE, "Finish what comes before it.", []), (marked(GLAZE), "Clear what blocks it.", ["marked as blocked"])],
)
def test_a_handoff_tells_what_comes_first_from_a_blocker(run, make_project, glaze, step, blockers):
    project = make_project(roadmap(CLAY, glaze))
    card = run("handoff", "-m", "Go on with phase 2", "--project", project).stdout
    assert f"Next step    {step}" in card
    assert "Comes after  1 Clay" in card
    assert re.findall("Blockers +• (.*)", card) == blockers
    assert resume_progress(str(project))["result"]["board"]["blockers"] == ["after 1 Clay", *blockers]
