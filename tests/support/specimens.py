"""One small plan in every layout: Hull is Done, Mast is Doing, and Sail waits for Mast.

A layout that the registry has must have a specimen here, and so passes through the conformance tests.
"""

from dataclasses import dataclass, field

from flowboard.edit.operations import Move, Tick


@dataclass(frozen=True)
class Specimen:
    """`operations` each change one card, and `slips` are changes to a file that none of them asks for.

    `variants` are other states of the plan by name, each as the files that differ. `many(n)` has n cards.
    """

    layout: str
    files: dict
    main: str
    operations: tuple
    slips: tuple
    many: object
    variants: dict = field(default_factory=dict)


def gsd():
    main, phases = ".planning/ROADMAP.md", ".planning/phases"
    roadmap = """# Roadmap: Boat

- [x] **Phase 1: Hull**
- [ ] **Phase 2: Mast**
- [ ] **Phase 3: Sail**

### Phase 2: Mast
**Status**: In progress

Plans:
- [x] 02-01-PLAN.md — Fell
- [ ] 02-02-PLAN.md — Step

### Phase 3: Sail
**Depends on**: Phase 2

Plans:
- [ ] 03-01-PLAN.md — Cut
- [ ] 03-02-PLAN.md — Sew
"""
    sail = "### Phase 3: Sail\n"
    return Specimen(
        layout="gsd",
        files={main: roadmap},
        main=main,
        operations=(Move("1", "doing"), Move("3", "doing")),
        slips=((main, "[ ] **Phase 2", "[x] **Phase 2"), (main, "— Step", "— Stay")),
        many=lambda count: {main: "".join(f"- [ ] Phase {n}: Part\n" for n in range(1, count + 1))},
        variants={
            "gone ahead": {main: roadmap.replace("[ ] 03-01", "[x] 03-01")},
            "blocked": {main: roadmap.replace("In progress", "Blocked")},
            "in order": {
                f"{phases}/03-sail/03-01-PLAN.md": "---\nwave: 1\n---\n",
                f"{phases}/03-sail/03-02-PLAN.md": "---\nwave: 2\ndepends_on: [03-01]\n---\n",
                main: roadmap.replace("**Depends on**: Phase 2\n", ""),
            },
            "unfinished": {
                f"{phases}/03-sail/03-01-PLAN.md": "",
                f"{phases}/03-sail/03-01-SUMMARY.md": "---\nstatus: halted\n---\n",
                main: roadmap.replace(sail, f"{sail}**Status**: Complete\n"),
            },
            "missing need": {main: roadmap.replace(": Phase 2", ": Phase 9")},
        },
    )


def plain():
    main = "ROADMAP.md"
    roadmap = """# Boat

## Phase 1: Hull

Status: Done

## Phase 2: Mast

Status: In progress

- [x] Fell
- [ ] Step
- [ ] Stay

## Phase 3: Sail

Depends on: Phase 2

- [ ] Cut
- [ ] Sew
"""
    return Specimen(
        layout="plain",
        files={main: roadmap},
        main=main,
        operations=(Move("1", "todo"), Move("3", "doing"), Tick("3/cut")),
        slips=((main, "In progress", "Done"), (main, "[ ] Step", "[x] Step")),
        many=lambda count: {main: "".join(f"- [ ] Part {n}\n" for n in range(1, count + 1))},
        variants={
            "gone ahead": {main: roadmap.replace("[ ] Cut", "[x] Cut")},
            "blocked": {main: roadmap.replace("In progress", "Blocked")},
            "missing need": {main: roadmap.replace(": Phase 2", ": Phase 9")},
        },
    )


def features(layout, folder, names, description):
    hull, mast, sail = (f"{folder}/{name}" for name in names)
    main, about = f"{sail}/tasks.md", f"{sail}/{description}"
    tasks = "## 1. Cloth\n\n- [ ] 1.1 Cut\n\n## 2. Seams\n\n- [ ] 2.1 Sew\n"
    return Specimen(
        layout=layout,
        files={
            f"{hull}/tasks.md": "- [x] 1.1 Plank\n",
            f"{mast}/tasks.md": "- [x] 1.1 Fell\n- [ ] 1.2 Step\n- [ ] 1.3 Stay\n",
            main: tasks,
            about: f"# Sail\n\n**Depends on**: {names[1]}\n",
        },
        main=main,
        operations=(Tick(f"{names[2]}/1.1"), Tick(f"{names[0]}/1.1", done=False)),
        slips=((f"{mast}/tasks.md", "[x]", "[ ]"), (f"{mast}/tasks.md", "[ ] 1.2", "[x] 1.2")),
        many=lambda count: {f"{folder}/{n:05}-part/tasks.md": "- [ ] Do\n" for n in range(1, count + 1)},
        variants={
            "gone ahead": {main: tasks.replace("[ ] 1.1", "[x] 1.1")},
            "in order": {about: "# Sail\n"},
        },
    )


def todo_txt():
    main = "todo.txt"
    lines = "Mast id:2 status:doing\nSail id:3 dep:2\n"
    return Specimen(
        layout="todotxt",
        files={main: lines, "done.txt": "x Hull id:1\n"},
        main=main,
        operations=(Move("1", "todo"), Move("3", "done"), Move("3", "doing")),
        slips=((main, " id:2 status:doing", " id:2"), (main, "Mast", "Boom")),
        many=lambda count: {main: "".join(f"Part id:{n}\n" for n in range(1, count + 1))},
        variants={
            "blocked": {main: lines.replace("doing", "blocked")},
            "missing need": {main: lines.replace("dep:2", "dep:9")},
        },
    )


SPECIMENS = (
    gsd(),
    plain(),
    features("speckit", "specs", ("001-hull", "002-mast", "003-sail"), "spec.md"),
    features("openspec", "openspec/changes", ("hull", "mast", "sail"), "proposal.md"),
    features("kiro", ".kiro/specs", ("hull", "mast", "sail"), "requirements.md"),
    todo_txt(),
)
