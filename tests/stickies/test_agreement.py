"""Every surface gives the same answer, and a cached answer follows its inputs."""

import json
import subprocess
import sys
import time

import pytest

ROADMAP = "# Roadmap: Harbour\n\n- [ ] **Phase 1: Tiles**\n- [ ] **Phase 2: Charts**\n"
LOADED = """
import sys
from stickies.cli.entry import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


def modules_of(*args):
    time.sleep(0.05)  # Nothing is cached of a file that has only just been written.
    done = subprocess.run([sys.executable, "-c", LOADED, *args], capture_output=True, encoding="utf-8", check=True)
    return set(done.stderr.split())


def test_next_handoff_and_status_name_the_same_phase(sample, run, monkeypatch):
    monkeypatch.chdir(sample)
    assert run("next").stdout.endswith("Run: /gsd-execute-phase 6\n")
    phase = json.loads(run("status", "--json").stdout)["board"]["phase"]
    card = [" ".join(line.split()) for line in run("handoff").stdout.splitlines()]
    assert phase.startswith("6 ")
    assert {f"Task Phase {phase}", "Next step /gsd-execute-phase 6", "Command /gsd-execute-phase 6"} <= set(card)


@pytest.mark.parametrize(("committed", "stored"), [("Fix the build", "fix the build"), ("ÜBEN  now", "üben now")])
def test_a_note_in_both_places_is_one_whatever_its_case(make_project, run, monkeypatch, committed, stored):
    project = make_project(ROADMAP)
    (project / ".stickies").mkdir()
    notes = [{"id": "abc123", "content": committed, "category": "todo"}]
    (project / ".stickies" / "notes.json").write_text(json.dumps({"version": 1, "notes": notes}))
    monkeypatch.chdir(project)
    assert json.loads(run("list", "--json").stdout)["count"] == 1
    run("add", stored, "-c", "todo")
    assert json.loads(run("list", "--json").stdout)["count"] == 1
    assert json.loads(run("status", "--json").stdout)["total"] == 1
    run("dismiss", "abc123")
    assert json.loads(run("list", "--json").stdout)["count"] == 0


def test_next_is_cached_until_a_note_or_the_plan_changes(make_project, run, monkeypatch):
    monkeypatch.chdir(project := make_project(ROADMAP))
    assert "mistletoe" in modules_of("next")
    assert not {"networkx", "mistletoe"} & modules_of("next")
    note = json.loads(run("add", "Ask for keys", "--phase", "1", "--json").stdout)["id"]
    assert "P2 context: Ask for keys" in run("next").stdout
    run("edit", note, "-i", "P1")
    assert "P1 context: Ask for keys" in run("next").stdout
    (project / ".planning" / "ROADMAP.md").write_text(ROADMAP.replace("Tiles", "Buoys"))
    assert "1 Buoys" in run("next").stdout


def test_a_board_that_comes_out_the_same_is_not_rendered_again(make_project, monkeypatch):
    monkeypatch.chdir(project := make_project(ROADMAP, {"STATE.md": "# State\n"}))
    assert "jinja2" in modules_of("board")
    (project / ".planning" / "STATE.md").write_text("# State\n\nA remark.\n")
    assert "jinja2" not in modules_of("board")
    (project / ".planning" / "ROADMAP.md").write_text(ROADMAP.replace("Tiles", "Buoys"))
    assert "jinja2" in modules_of("board")
    assert "1 Buoys" in (project / "BOARD.md").read_text(encoding="utf-8")
