"""A generated project in mid-flight, with three plans to a phase and files of the size that GSD writes."""

from __future__ import annotations

import time
from pathlib import Path

PLANS_PER_PHASE = 3
USUAL_PHASES = 10

_FILES = "".join(f"  - src/part_{number}/module.py\n" for number in range(12))
_TASKS = "<task>\n<name>Build the part</name>\n<action>Write it, test it and commit it.</action>\n</task>\n" * 40


def generate(root: Path, phases: int = USUAL_PHASES) -> Path:
    """Write `root/.planning`. The first half of the plans is done."""
    planning = root / ".planning"
    plans_done = phases * PLANS_PER_PHASE // 2 + 1
    checklist, sections, rows = [], [], []
    for phase in range(1, phases + 1):
        done = max(0, min(PLANS_PER_PHASE, plans_done - (phase - 1) * PLANS_PER_PHASE))
        title, finished = f"Feature area {phase}", done == PLANS_PER_PHASE
        checklist.append(f"- [{'x' if finished else ' '}] **Phase {phase}: {title}** - What area {phase} is for\n")
        sections.append(_section(phase, title, done))
        status = "Complete" if finished else "In progress" if done else "Planned"
        rows.append(
            f"| {phase}. {title} | {done}/{PLANS_PER_PHASE} | {status} | {'2026-03-02' if finished else '-'} |\n"
        )
        _write_folder(planning / "phases" / f"{phase:02}-feature-area-{phase}", phase, done)
    table = "| Phase | Plans Complete | Status | Completed |\n|---|---|---|---|\n"
    parts = ["# Roadmap: Generated\n\n## Phases\n\n", *checklist, "\n## Phase Details\n\n", *sections]
    (planning / "ROADMAP.md").write_text("".join([*parts, "## Progress\n\n", table, *rows]), encoding="utf-8")
    (planning / "STATE.md").write_text("---\nmilestone: v1.0\n---\n", encoding="utf-8")
    return root


def _section(phase: int, title: str, done: int) -> str:
    needs = ", ".join(f"Phase {other}" for other in (phase - 1, phase - 3) if other > 0) or "Nothing"
    plans = "".join(
        f"- [{'x' if plan <= done else ' '}] {phase:02}-{plan:02}-PLAN.md — Step {plan} of area {phase}\n"
        for plan in range(1, PLANS_PER_PHASE + 1)
    )
    return (
        f"### Phase {phase}: {title}\n**Goal**: People can use area {phase}\n**Depends on**: {needs}\n"
        f"**Requirements**: REQ-{phase:02}\n**Success Criteria** (what must be TRUE):\n"
        f"  1. Area {phase} opens\n  2. Area {phase} saves\n**Plans**: {PLANS_PER_PHASE} plans\n\nPlans:\n{plans}\n"
    )


def _write_folder(folder: Path, phase: int, done: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for plan in range(1, PLANS_PER_PHASE + 1):
        name, needs = f"{phase:02}-{plan:02}", f'"{phase:02}-{plan - 1:02}"' if plan > 1 else ""
        header = f"---\nphase: {folder.name}\nplan: {plan:02}\n"
        (folder / f"{name}-PLAN.md").write_text(
            f"{header}wave: {plan}\ndepends_on: [{needs}]\nfiles_modified:\n{_FILES}requirements: [REQ-{phase:02}]\n"
            f"---\n\n<objective>\nStep {plan} of area {phase}\n</objective>\n\n{_TASKS}"
        )
        if plan <= done:
            (folder / f"{name}-SUMMARY.md").write_text(f"{header}key-files:\n{_FILES}---\n\n# Summary\n\n{_TASKS}")
    if done == PLANS_PER_PHASE:
        (folder / f"{phase:02}-VERIFICATION.md").write_text("---\nstatus: passed\n---\n")


def edit_a_summary(root: Path) -> None:
    """Do what an agent does all day: change a summary and STATE.md, so that no card moves."""
    planning = root / ".planning"
    for file in (min(planning.glob("phases/*/*-SUMMARY.md")), planning / "STATE.md"):
        with file.open("a", encoding="utf-8") as opened:
            opened.write("One more line.\n")
    time.sleep(0.05)  # A file younger than a tick of the clock is not cached.
