"""What a project with no plan is shown."""

SMALLEST_ROADMAP = "  - [x] Something finished\n  - [ ] Something to do"
HOW_TO_START = 'Start a ROADMAP.md with `stickies card add "The first thing to do"`.'
