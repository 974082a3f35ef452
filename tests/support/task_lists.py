"""An invented Spec Kit project with a task list to work."""

TASKS = "specs/002-glaze/tasks.md"
LONG = "Weigh the oxides, " + "sieve and weigh them again, " * 8 + "in src/glaze/weighing.py"
GLAZE = {
    ".specify/feature.json": '{"feature_directory": "specs/002-glaze"}',
    "specs/001-kiln/spec.md": "# Kiln\n",
    "specs/001-kiln/tasks.md": "- [x] T001 Dig the pit\n- [ ] T002 Lay the bricks\n",
    "specs/002-glaze/spec.md": "# Glaze\n",
    TASKS: f"""## Phase 1: Setup

- [x] T001 Buy scales
- [ ] T002 [P] {LONG}
  Wear a mask.
- [ ] T003 [P] Label the jars

## Phase 2: Testing

- [ ] T004 Fire a tile
- [ ] T005 Judge the tile (depends on T004)
""",
}
