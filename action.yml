name: Stickies Flow Board
description: Keep the board of your roadmap fresh, comment on pull requests that move it, or build it as a site.
branding:
  icon: columns
  color: yellow

inputs:
  task:
    description: "`refresh` commits the board's files, `check` fails if they are stale, `comment` says what a pull request moves, and `site` builds a site."
    default: refresh
  project:
    description: The project's folder.
    default: .
  roadmap:
    description: The roadmap's file or folder in the project, where it is not the one that stickies finds.
    default: ""
  options:
    description: Flags of `stickies board` that say which files to write.
    default: --picture --badge
  readme:
    description: A Markdown file that shows the board. It gets the picture once, or the board between its markers.
    default: ""
  site:
    description: The folder in which the site is built.
    default: _site
  token:
    description: The token that pushes and comments.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # Python runs with -I throughout, so that it imports nothing from the repository that is being read.
    - name: Install stickies
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        for python in python3 python python3.14 python3.13 python3.12 python3.11 ""; do
          "$python" -I -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null && break
        done
        if [ -z "$python" ]; then
          echo "::error::Stickies needs Python 3.11 or later. Add a step with actions/setup-python before this one."
          exit 1
        fi
        if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
        "$python" -I -m venv "$RUNNER_TEMP/stickies"
        "$RUNNER_TEMP/stickies/$bin/python" -I -m pip install --quiet --disable-pip-version-check --no-compile ".[svg]"
    - name: Run stickies
      shell: bash
      env:
        INPUT_TASK: ${{ inputs.task }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_ROADMAP: ${{ inputs.roadmap }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_README: ${{ inputs.readme }}
        INPUT_SITE: ${{ inputs.site }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
        "$RUNNER_TEMP/stickies/$bin/python" -I -m stickies action
