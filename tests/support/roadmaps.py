"""Small roadmaps, written from counts."""

from tests.support.boards import board_of


def phase(number, title, done=0, total=0, needs=None):
    rows = (
        f"- [{'x' if n <= done else ' '}] {number:02}-{n:02}-PLAN.md — {title} step {n}\n" for n in range(1, total + 1)
    )
    depends = f"**Depends on**: Phase {needs}\n" if needs else ""
    return f"### Phase {number}: {title}\n{depends}\nPlans:\n{''.join(rows)}\n"


def roadmap(*parts):
    return "# Roadmap: Kiln\n\n" + "".join(parts)


def two(clay, glaze):
    return roadmap(phase(1, "Clay", clay, 2), phase(2, "Glaze", glaze, 3, needs=1))


def second_milestone(*phases, listed=""):
    """A roadmap after v1.0 has shipped. `listed` is what it still says of v1.0's phases."""
    old = f"<details>\n<summary>✅ v1.0 Pots - SHIPPED 2026-03-20</summary>\n\n{listed}\n</details>\n\n"
    lines = "## Milestones\n\n- ✅ **v1.0 Pots** - shipped 2026-03-20\n- 🚧 **v2.0 Shop** - in progress\n\n"
    return roadmap(lines, old if listed else "", "## 🚧 v2.0 Shop (In Progress)\n\n", *phases)


def board(text):
    return board_of(text.encode())


# A plain roadmap with groups, descriptions and links.
WITH_HORIZONS = """# Kiln

## Now

- **Shelf planner.** Pack a firing from a list of pots. [#31](https://example.invalid/31), [spec](spec.md)

## Next

- Glaze recipes

## Later

- Cost per firing
"""
# Both have only finished cards. Of what they leave out, only the notes may be open.
ALL_DONE = "# Kiln\n\n## Phase 1: Clay ✅\n\n## Phase 2: Glaze ✅\n\n## Contributing\n\nAsk Kim.\n"
ALL_DONE_BUT_NOTES = f"{ALL_DONE}\n## Notes\n\n- Sweep the floor\n"

# Something for each edit: tasks, two groups, a finished card and a parked one.
TO_EDIT = """# Kiln

## Now

- Shelves
  - [x] Measure
  - [ ] Saw
  - [ ] Sand

## Next

- Glazes
- Cones
- Bookings

## Later

- Costs

## Done

- Log

## Deferred

- Annex
"""


# A Spec Kit project: one feature under way, and one that has no tasks yet.
IN_GROUPS = {
    ".specify/memory/constitution.md": "# Rules\n",
    "specs/001-basket/spec.md": "# Feature Specification: Basket\n",
    "specs/001-basket/tasks.md": """\
# Tasks

## Phase 1: Setup

- [x] T001 Make the folders
- [x] T002 Add the linter

## Phase 2: Totals & "tax" < 5

- [x] T003 Sum up prices
- [ ] T004 Round to cents

### Tests

- [ ] T005 Try an empty basket

## Phase 3: Polish

- [ ] T006 Write the manual
""",
    "specs/002-till/spec.md": "# Feature Specification: Till\n",
    "specs/002-till/plan.md": "# Plan\n",
}
