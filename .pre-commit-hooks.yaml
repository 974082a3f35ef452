- id: stickies-board
  name: Keep BOARD.md current
  description: Write BOARD.md from the roadmap. The commit stops if it is new or changed, so that you can add it.
  entry: stickies board --tracked
  language: python
  always_run: true
  pass_filenames: false
- id: stickies-check
  name: Check the planning files
  description: Stop a commit that has a dependency cycle, an unknown dependency, a duplicate id or an unclosed fence.
  entry: stickies check
  language: python
  files: (?i)(^|/)(\.planning/|specs/|openspec/changes/|roadmap\.md$)
  pass_filenames: false
