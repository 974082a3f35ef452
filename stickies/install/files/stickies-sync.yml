# Written by `stickies init-repo`. It carries notes from agents' branches to the default branch, and nothing else.
name: Merge sticky notes

on:
  push:
    branches: ["claude/**", "stickies/**"]
    paths: [".stickies/notes.json"]

permissions:
  contents: write

# There is no concurrency group: GitHub cancels all but one of a group's waiting runs, and their notes would be
# left behind. Runs that collide try again instead.
jobs:
  merge:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # The default branch's engine does the merging. From the pushed branch only the notes are read.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
      - name: Merge the notes
        shell: bash
        env:
          TARGET: ${{ github.event.repository.default_branch }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git fetch --quiet --depth=1 origin "$GITHUB_SHA"
          if ! git show "$GITHUB_SHA:.stickies/notes.json" > "$RUNNER_TEMP/incoming.json"; then
            echo "::notice::The branch has no notes."
            exit 0
          fi
          for attempt in 1 2 3 4 5; do
            git fetch --quiet origin "refs/heads/$TARGET"
            git reset --quiet --hard FETCH_HEAD
            if [ ! -f .stickies/engine.py ]; then
              echo "::notice::Notes are merged once .stickies/engine.py is on $TARGET."
              exit 0
            fi
            python3 -I -S .stickies/engine.py merge "$RUNNER_TEMP/incoming.json"
            git add .stickies/notes.json .stickies/NOTES.md
            if git diff --cached --quiet; then
              exit 0
            fi
            git commit --quiet --message "Merge sticky notes"
            if git push --quiet origin "HEAD:refs/heads/$TARGET"; then
              exit 0
            fi
            sleep "$((RANDOM % attempt + 1))"
          done
          echo "::error::Could not push to $TARGET. If it is protected, let this workflow push to it."
          exit 1
