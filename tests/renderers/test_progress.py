"""Every surface gives one account of progress, and no figure where no card has a status."""

import json
import re

from renderers.agent.board import board_digest
from renderers.discord.board import board_card
from renderers.view import View
from stickies.api import read_board
from tests.support.folders import write
from tests.support.roadmaps import phase, roadmap

NO_STATUS = "# Roadmap\n\n## Faster firing\nWe plan to add a burner.\n\n## Salt glaze\nWe want to add it.\n"
REPORT = (
    "---\nstatus: human_needed\nhuman_verification:\n"
    "  - test: Turn the wheel\n    expected: It turns\n  - test: Press the pedal\n    expected: It slows\n---\n"
)


def surfaces(run, project):
    view = View(read_board(project))
    found = {name: run(name, "--project", project).stdout for name in ("show", "next", "doctor")}
    found["markdown"] = run("board", "-o", "-", "--project", project).stdout
    page = run("board", "--html", "--owner", "-o", "-", "--project", project).stdout
    found["page"] = page.partition('<div class="meter">')[2].partition("</div>")[0]
    found["discord"] = json.dumps(board_card(view), ensure_ascii=False)
    return found | {"digest": "\n".join(board_digest(view))}


def test_the_cards_under_way_explain_the_percentage_and_no_count_of_plans_contradicts_it(run, make_project):
    found = surfaces(run, make_project(roadmap(phase(1, "Clay", 3, 4), phase(2, "Glaze"), phase(3, "Fire"))))
    assert [name for name, text in found.items() if "0 of 3 phases done, 1 under way" not in text] == []
    assert [name for name, text in found.items() if re.search(r"3(/| of )4 plans", text)] == []
    assert found["next"].startswith("Kiln · 0 of 3 phases done, 1 under way · 25%\n")


def test_there_is_no_figure_or_bar_where_no_card_has_a_status(run, tmp_path):
    found = surfaces(run, write(tmp_path, {"ROADMAP.md": NO_STATUS}))
    assert [name for name, text in found.items() if "2 cards, with no status recorded" not in text] == []
    found["projects"] = run("projects", tmp_path).stdout
    assert [name for name, text in found.items() if re.search("0%|░|<progress", text)] == []
    assert json.loads(run("projects", "--json").stdout)["projects"][0]["percent"] == 0


def test_a_finished_phase_says_what_is_left_to_do(run, make_project):
    project = make_project(roadmap("- [x] **Phase 1: Clay**\n"), {"phases/01-clay/01-VERIFICATION.md": REPORT})
    assert "1 Clay: marked done, but still has 2 checks to do by hand" in run("next", "--project", project).stdout


def test_a_lone_card_is_not_counted_out_of_one(run, make_project):
    answer = run("next", "--project", make_project(roadmap(phase(1, "Clay", 1, 2)))).stdout
    assert answer.startswith("Kiln · 1 phase, under way · 50%\n")
