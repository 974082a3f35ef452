"""What a project with no plan is shown."""

SMALLEST_ROADMAP = "  - [x] Something finished\n  - [ ] Something to do"
