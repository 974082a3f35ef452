"""A project with one of each thing that can wait for a person, and its inbox as the command line gives it."""

import json

FOLDER = "phases/01-clay"
UAT = f"{FOLDER}/01-UAT.md"
VERIFICATION = f"{FOLDER}/01-VERIFICATION.md"
ROADMAP = "# Kiln\n\n- [ ] Phase 1: Clay\n- [ ] Phase 2: Glaze\n\n### Phase 1: Clay\n\n### Phase 2: Glaze\n"
RUN = {f"{FOLDER}/01-01-PLAN.md": "---\nwave: 1\n---\n", f"{FOLDER}/01-01-SUMMARY.md": "---\nstatus: complete\n---\n"}
HUMAN_NEEDED = """---
status: human_needed
human_verification:
  - test: "Turn the `wheel_speed` dial"
    expected: "It slows"
  - test: "Lift the tray"
    expected: "It comes off"
---
"""
TESTING = """---
status: testing
phase: 01-clay
source: [01-01-SUMMARY.md]
started: 2026-03-01T10:00:00Z
updated: 2026-03-01T10:00:00Z
---

## Current Test
<!-- Where the session is -->

number: 1
name: Wedge the clay
expected: |
  No air is left
awaiting: user response

## Tests

### 1. Wedge the clay
expected: No air is left
result: [pending]

### 2. Centre it
expected: It does not wobble
result: blocked
blocked_by: physical-device
reason: "The wheel is away"

## Summary

total: 2
passed: 0
issues: 0
pending: 1
skipped: 0
blocked: 1

## Gaps

[none yet]
"""
STATE = """# State

### Pending Todos

- [2026-03-01] [shop] Buy cones — [todo file](.planning/todos/pending/2026-03-01-buy-cones.md)

### Blockers/Concerns

- The flue leaks
  when it rains
- The shelves are warped

## Session Continuity
"""
LOOSE_ENDS = {
    "STATE.md": STATE,
    "todos/pending/2026-03-01-buy-cones.md": "---\ncreated: 2026-03-01\ntitle: Buy cones\n---\n\nNone left.\n",
    "debug/cold-spot.md": '---\nstatus: investigating\ntrigger: "One corner stays cold"\n---\n',
    "quick/260302-abc-oil-the-hinge/260302-abc-PLAN.md": "# Oil the hinge\n",
    f"{FOLDER}/deferred-items.md": "## Deferred Items\n\n- Sweep the floor\n- Label the jars\n",
}


class Desk:
    """One project's inbox. Items are named by a part of their text."""

    def __init__(self, root, run):
        self.root, self._run = root, run

    def run(self, *words, **options):
        return self._run(*words, "--project", self.root, **options)

    def ok(self, *words):
        result = self.run(*words)
        assert result.exit_code == 0, result.output
        return result.stdout

    def items(self, *flags):
        return json.loads(self.ok("inbox", "--json", *flags))["items"]

    def texts(self, *flags):
        return [item["text"] for item in self.items(*flags)]

    def item(self, part):
        (found,) = [item for item in self.items("--all") if part in item["text"]]
        return found

    def settle(self, action, *parts, message=None):
        ids = [self.item(part)["id"] for part in parts]
        return self.ok("inbox", action, *ids, *(["-m", message] if message else []))

    def path(self, name):
        return self.root / ".planning" / name

    def read(self, name):
        return self.path(name).read_text(encoding="utf-8")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text, encoding="utf-8")

    def files(self):
        return {path: path.read_bytes() for path in (self.root / ".planning").rglob("*") if path.is_file()}
