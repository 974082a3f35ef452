"""After each edit of a phase, GSD's own tools must see the plan as the board does."""

import re

import pytest

from tests.support.beside_gsd import BesideGsd
from tests.support.boards import header

NAMES = {1: "Clay", 2: "Glaze", 3: "Kiln"}
CHECKLIST = "".join(f"- [ ] **Phase {number}: {name}** - Do it\n" for number, name in NAMES.items())
SECTIONS = """
### Phase 1: Clay
**Goal**: Dig

### Phase 2: Glaze
**Goal**: Mix
**Depends on**: Phase 1

### Phase 3: Kiln
**Goal**: Fire
**Depends on**: Phase 2
"""
ROWS = "".join(f"| {number}. {name} | 0/1 | Not started | - |\n" for number, name in NAMES.items())
ROADMAP = f"""\
# Roadmap: Pots

## 🚧 v1.0 Pots (In Progress)

{CHECKLIST}{SECTIONS}
## Progress

| Phase | Plans Complete | Status | Completed |
|-------|----------------|--------|-----------|
{ROWS}
## Backlog
"""
STATE = header(milestone="v1.0") + "\n# Project State\n\n## Current Position\n\nPhase: 1 of 3 (Clay)\nStatus: Ready\n"


class Project(BesideGsd):
    def card(self, *words):
        self.ours("card", *words)
        self.agrees()

    def agrees(self):
        phases, analysis = self.ours("board")["phases"], self.gsd("roadmap", "analyze")
        theirs = [(it["number"].lstrip("0"), it["name"]) for it in analysis["phases"]]
        assert (theirs, analysis["missing_phase_details"]) == ([(it["id"], it["title"]) for it in phases], None)
        managed = {it["number"].lstrip("0"): it for it in self.gsd("init", "manager")["phases"]}
        for phase in phases:
            its = managed[phase["id"]]
            assert (its.get("dep_phases", []), its["deps_satisfied"]) == (phase["depends_on"], not phase["blocked"])

    def complete(self, number):
        """The phase that GSD goes on to, which must be the board's too."""
        whole, dot, part = number.partition(".")
        padded = f"{whole:0>2}{dot}{part}"
        title = next(phase["title"] for phase in self.ours("board")["phases"] if phase["id"] == number)
        folder = self.root / ".planning/phases" / f"{padded}-{title.lower()}"
        folder.mkdir(parents=True, exist_ok=True)
        for name, status in (("01-PLAN", "ready"), ("01-SUMMARY", "complete"), ("VERIFICATION", "passed")):
            (folder / f"{padded}-{name}.md").write_text(header(status=status))
        following = self.gsd("phase", "complete", number)["next_phase"]
        self.agrees()
        text = (self.root / ".planning/ROADMAP.md").read_text(encoding="utf-8")
        assert re.search(rf"\| {number}\. {title} \| 1/1 \| Complete", text)
        assert (following and following.lstrip("0")) == self.ours("next")["phase"]
        return following and following.lstrip("0")


@pytest.fixture
def make(make_project, gsd_tools, run):
    return lambda roadmap=ROADMAP, files=(): Project(
        make_project(roadmap, {"STATE.md": STATE, **dict(files)}), gsd_tools, run
    )


def test_added_renamed_and_linked_phases_are_run_in_turn(make):
    project = make()
    project.card("add", "Shop", "--description", "Sell pots", "--needs", "2", "--needs", "3")
    project.card("add", "Sieve", "--after", "1")
    project.card("add", "Mugs", "--to", "backlog")
    project.card("rename", "2", "Paint")
    project.card("needs", "4", "2", "--remove")
    project.card("needs", "2", "1.1")
    assert project.gsd("roadmap", "get-phase", "4")["goal"] == "Sell pots"
    assert project.gsd("phase", "next-decimal", "999")["next"] == "999.2"
    assert [project.complete(number) for number in ("1", "1.1", "2", "3", "4")] == ["1.1", "2", "3", "4", None]


@pytest.mark.parametrize(
    "roadmap",
    [ROADMAP, ROADMAP.replace(CHECKLIST, ""), ROADMAP.replace("Glaze** - Do it", "Glaze** - After Phase 1 dries")],
    ids=["usual", "no checklist", "a line that names another phase"],
)
def test_a_parked_phase_is_skipped_and_frees_what_waited(make, roadmap):
    project = make(roadmap, {"phases/02-glaze/02-01-PLAN.md": ""})
    project.card("park", "2", "--reason", "waits for Phase 3 money")
    project.card("unpark", "2")
    assert (project.root / ".planning/ROADMAP.md").read_text(encoding="utf-8") == roadmap
    project.card("park", "2", "--cancelled")
    assert project.complete("1") == "3"
    project.card("unpark", "2")


def test_the_number_of_a_parked_last_phase_is_not_given_again(make):
    project = make()
    project.card("park", "3")
    assert project.gsd("phase", "add", "Shop")["phase_number"] == 4
    assert [project.complete(number) for number in ("1", "2")] == ["2", "4"]


def test_a_phase_that_gsd_added_is_removed_with_its_empty_folder_and_comes_back_with_it(make, run):
    project = make()
    folder = project.root / project.gsd("phase", "insert", "1", "Sieve")["directory"]
    project.card("remove", "1.1")
    assert not folder.exists()
    run("undo", "--project", project.root)
    assert (folder / ".gitkeep").exists()
    project.card("remove", "1.1")
    assert project.complete("1") == "2"


def test_a_table_of_names_loses_a_parked_phase_and_gains_a_new_one(make):
    project = make("# Roadmap\n\n| Phase | Name | Status |\n|-|-|-|\n| 1 | Clay | Pending |\n| 2 | Glaze | Pending |\n")
    project.ours("card", "add", "Kiln")
    project.ours("card", "park", "2")
    assert [phase["name"] for phase in project.gsd("roadmap", "analyze")["phases"]] == ["Clay", "Kiln"]
