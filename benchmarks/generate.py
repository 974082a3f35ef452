"""A generated project in mid-flight, with three plans to a phase and files of the size that GSD writes."""

from __future__ import annotations

import time
from collections.abc import Sequence
from pathlib import Path

PLANS_PER_PHASE = 3
USUAL_PHASES = 10

_FILES = "".join(f"  - src/part_{number}/module.py\n" for number in range(12))
_TASKS = "<task>\n<name>Build the part</name>\n<action>Write it, test it and commit it.</action>\n</task>\n" * 40
_ACCOMPLISHED = "**Key accomplishments:**\n\n" + "- One more part was built, tested and put to use\n" * 8


def generate(root: Path, phases: int = USUAL_PHASES) -> Path:
    """Write `root/.planning`. The first half of the plans is done."""
    planning = root / ".planning"
    roadmap = _phases(planning / "phases", range(1, phases + 1), phases * PLANS_PER_PHASE // 2 + 1)
    _write(planning / "ROADMAP.md", f"# Roadmap: Generated\n\n## Phases\n\n{roadmap}")
    _write(planning / "STATE.md", "---\nmilestone: v1.0\n---\n")
    return root


def generate_veteran(root: Path, *, archived_plans: Sequence[int], phases_left: int) -> Path:
    """A project that has shipped 25 milestones of 4 phases, each archived as GSD does it, and has begun the next.

    The milestones take their number of plans to a phase from `archived_plans`, in turn.
    """
    milestones, phases_each = 25, 4
    planning, listed, folded, log = root / ".planning", [], [], []
    for index in range(milestones):
        version, name = f"v1.{index}", f"v1.{index} Release {index}"
        numbers = range(index * phases_each + 1, (index + 1) * phases_each + 1)
        span = f"Phases {numbers[0]}-{numbers[-1]}"
        plans = archived_plans[index % len(archived_plans)]
        archive = _phases(planning / "milestones" / f"{version}-phases", numbers, phases_each * plans, plans)
        header = f"# Milestone {name}\n\n**Status:** ✅ SHIPPED 2026-03-02\n**Phases:** {span}\n\n## Phases\n\n"
        _write(planning / "milestones" / f"{version}-ROADMAP.md", header + archive)
        boxes = "".join(f"- [x] Phase {n}: Feature area {n} ({plans}/{plans} plans)\n" for n in numbers)
        listed.append(f"- ✅ **{name}** — {span} (shipped 2026-03-02)\n")
        folded.append(
            f"<details>\n<summary>✅ {name} ({span}) — SHIPPED 2026-03-02</summary>\n\n{boxes}\n</details>\n\n"
        )
        log.append(f"## {name} (Shipped: 2026-03-02)\n\n**Phases completed:** {span}\n\n{_ACCOMPLISHED}\n---\n\n")
    first = milestones * phases_each + 1
    plans_done = (phases_each - phases_left) * PLANS_PER_PHASE + 1
    current = _phases(planning / "phases", range(first, first + phases_each), plans_done)
    parts = ["# Roadmap: Generated\n\n## Milestones\n\n", *listed, "- 🚧 **v2.0 Next**\n\n## Phases\n\n", *folded]
    _write(planning / "ROADMAP.md", "".join([*parts, "### 🚧 v2.0 Next (In Progress)\n\n", current]))
    _write(planning / "MILESTONES.md", "".join(["# Milestones\n\n", *reversed(log)]))
    _write(planning / "STATE.md", "---\nmilestone: v2.0\n---\n")
    return root


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8")


def _phases(folder: Path, numbers: range, plans_done: int, plans: int = PLANS_PER_PHASE) -> str:
    """Write the phases' folders, and return their checklist, sections and table."""
    checklist, sections, rows = [], [], []
    for earlier, phase in enumerate(numbers):
        done = max(0, min(plans, plans_done - earlier * plans))
        title, box = f"Feature area {phase}", "x" if done == plans else " "
        checklist.append(f"- [{box}] **Phase {phase}: {title}** - What area {phase} is for\n")
        sections.append(_section(phase, title, done, plans))
        rows.append(f"| {phase}. {title} | {done}/{plans} | {_status_and_date(done, plans)} |\n")
        _write_folder(folder / f"{phase:02}-feature-area-{phase}", phase, done, plans)
    table = "| Phase | Plans Complete | Status | Completed |\n|---|---|---|---|\n"
    return "".join([*checklist, "\n## Phase Details\n\n", *sections, "## Progress\n\n", table, *rows])


def _status_and_date(done: int, plans: int) -> str:
    if done == plans:
        return "Complete | 2026-03-02"
    return "In progress | -" if done else "Planned | -"


def _section(phase: int, title: str, done: int, plans: int) -> str:
    needs = ", ".join(f"Phase {other}" for other in (phase - 1, phase - 3) if other > 0) or "Nothing"
    rows = "".join(
        f"- [{'x' if plan <= done else ' '}] {phase:02}-{plan:02}-PLAN.md — Step {plan} of area {phase}\n"
        for plan in range(1, plans + 1)
    )
    return (
        f"### Phase {phase}: {title}\n**Goal**: People can use area {phase}\n**Depends on**: {needs}\n"
        f"**Requirements**: REQ-{phase:02}\n**Success Criteria** (what must be TRUE):\n"
        f"  1. Area {phase} opens\n  2. Area {phase} saves\n**Plans**: {plans} plans\n\nPlans:\n{rows}\n"
    )


def _write_folder(folder: Path, phase: int, done: int, plans: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for plan in range(1, plans + 1):
        name, needs = f"{phase:02}-{plan:02}", f'"{phase:02}-{plan - 1:02}"' if plan > 1 else ""
        header = f"---\nphase: {folder.name}\nplan: {plan:02}\n"
        (folder / f"{name}-PLAN.md").write_text(
            f"{header}wave: {plan}\ndepends_on: [{needs}]\nfiles_modified:\n{_FILES}requirements: [REQ-{phase:02}]\n"
            f"---\n\n<objective>\nStep {plan} of area {phase}\n</objective>\n\n{_TASKS}"
        )
        if plan <= done:
            (folder / f"{name}-SUMMARY.md").write_text(f"{header}key-files:\n{_FILES}---\n\n# Summary\n\n{_TASKS}")
    if done == plans:
        (folder / f"{phase:02}-VERIFICATION.md").write_text("---\nstatus: passed\n---\n")


def edit_a_summary(root: Path) -> None:
    """Do what an agent does all day: change a summary and STATE.md, so that no card moves."""
    planning = root / ".planning"
    for file in (min(planning.glob("phases/*/*-SUMMARY.md")), planning / "STATE.md"):
        with file.open("a", encoding="utf-8") as opened:
            opened.write("One more line.\n")
    time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
