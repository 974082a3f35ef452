"""A project's life, driven by GSD's own tools. After each step our stage, command and inbox are held against theirs."""

import subprocess
from collections import Counter

import pytest

from tests.support.beside_gsd import BesideGsd
from tests.support.boards import header
from tests.support.node import installed

ROADMAP = """\
# Roadmap: Kiln

## Milestones

- 🚧 **v1.0 First firing** - Phases 1-3 (in progress)

## Phases

- [ ] **Phase 1: Clay**

## v1.0 First firing

### Phase 1: Clay
**Goal**: Clay is ready
**Requirements**: POT-01
**Plans:** TBD
"""
STATE = "\n# Project State\n\n## Current Position\n\nPhase: 1 of 1 (Clay)\nPlan: 0 of 0\nStatus: Ready to plan\n"
STAGES = {
    "no_directory": {"discuss"},
    "empty": {"discuss"},
    "discussed": {"plan"},
    "planned": {"execute"},
    "partial": {"execute", "verify", "fix"},
    "complete": {"done"},
}
AUDITED = {"todo": "todos", "debug": "debug_sessions", "quick": "quick_tasks", "deferred": "deferred_items"}


class Life(BesideGsd):
    def write(self, name, text="Text.\n"):
        path = self.root / ".planning" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def agrees(self, command):
        stages = {phase["id"]: phase["stage"] for phase in self.ours("board")["phases"]}
        theirs = {it["number"].lstrip("0"): it["disk_status"] for it in self.gsd("roadmap", "analyze")["phases"]}
        assert stages.keys() == theirs.keys()
        assert {
            name: (stage, theirs[name]) for name, stage in stages.items() if stage not in STAGES[theirs[name]]
        } == {}
        assert self.ours("next")["command"] == command
        kinds = Counter(item["kind"] for item in self.ours("inbox")["items"])
        audit = self.gsd("audit-open", "--json")["counts"]
        assert {kind: kinds[kind] for kind in AUDITED} == {kind: audit[name] for kind, name in AUDITED.items()}
        assert bool(kinds["check"] + kinds["gap"]) == bool(audit["verification_gaps"] + audit["uat_gaps"])

    def agrees_on_verification(self):
        self.agrees(self.gsd("verification", "status", ".planning/phases/01-clay")["next_command"].replace(" 01", " 1"))


@pytest.fixture
def life(make_project, gsd_tools, run):
    files = {"STATE.md": header(milestone="v1.0") + STATE, "config.json": "{}"}
    return Life(make_project(ROADMAP, {**files, "REQUIREMENTS.md": "- [ ] **POT-01**: Weighed\n"}), gsd_tools, run)


def test_from_the_first_phase_to_the_archive(life):
    life.gsd("phase", "add", "Glaze")
    life.agrees("/gsd-discuss-phase 1")
    life.gsd("phase", "insert", "1", "Sieve")
    life.agrees("/gsd-discuss-phase 1")
    life.write("phases/01-clay/01-CONTEXT.md")
    life.agrees("/gsd-plan-phase 1")
    life.write("phases/01-clay/01-01-PLAN.md", header(wave=1, requirements="[POT-01]"))
    life.agrees("/gsd-execute-phase 1")
    life.gsd("state", "begin-phase", "--phase", "1", "--name", "Clay", "--plans", "1")
    life.write("todos/pending/cones.md", header(title="Buy cones"))
    life.write("debug/rim.md", header(status="investigating"))
    life.write("quick/1-shelf/1-PLAN.md")
    life.write("phases/01-clay/deferred-items.md", "## Deferred Items\n\n- Trim the foot\n")
    life.agrees("/gsd-execute-phase 1")
    assert life.ours("requirements")["requirements"][0]["state"] == "doing"

    life.write("phases/01-clay/01-01-SUMMARY.md", header(status="complete"))
    life.agrees_on_verification()
    for status in ("gaps_found", "human_needed"):
        life.write("phases/01-clay/01-VERIFICATION.md", header(status=status))
        life.agrees_on_verification()
    life.write("phases/01-clay/01-VERIFICATION.md", header(status="passed"))
    life.gsd("phase", "complete", "1")
    life.agrees("/gsd-discuss-phase 1.1")
    assert life.ours("requirements")["requirements"][0]["state"] == "met"

    life.gsd("phase", "remove", "1.1")
    life.agrees("/gsd-discuss-phase 2")
    life.gsd("phase", "remove", "2")
    life.agrees("/gsd-complete-milestone")
    life.gsd("milestone", "complete", "v1.0", "--name", "First firing", "--confirm")
    assert life.ours("next")["command"] == "/gsd-new-milestone"
    (life.root / ".planning/ROADMAP.md").unlink()
    assert life.ours("next")["command"] == "/gsd-new-milestone"


def test_workstreams_and_the_pointer_of_a_session(life, run, monkeypatch, tmp_path):
    life.gsd("workstream", "create", "shop")
    life.write("workstreams/shop/ROADMAP.md", "- [ ] Phase 7: Till\n")
    assert life.ours("next")["command"] == "/gsd-discuss-phase 7 --ws shop"
    [other] = [it["name"] for it in life.ours("next")["workstreams"]]

    session = {"CLAUDE_CODE_SESSION_ID": "a b/c", **dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))}
    for name, value in session.items():
        monkeypatch.setenv(name, value)
    node, modules = installed("@opengsd/gsd-core")
    argv = [node, modules / "@opengsd/gsd-core/gsd-core/bin/gsd-tools.cjs", "workstream", "set", other]
    subprocess.run(argv, cwd=life.root, input=b"", capture_output=True, check=True)
    assert life.ours("next")["command"] == f"/gsd-discuss-phase 1 --ws {other}"
    assert run("move", "1", "done", "--project", life.root).exit_code == 0
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "another")
    assert life.ours("next")["phase"] == "7"
