name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint

  main-job:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        dependencies: [newest, lowest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/main-job ${{ matrix.dependencies }}

  test:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Graphviz
        run: |
          case "$RUNNER_OS" in
            Linux) sudo apt-get update -qq && sudo apt-get install -y -qq graphviz ;;
            macOS) brew install graphviz ;;
            Windows) choco install --no-progress graphviz ;;
          esac
      # The tests look for the `stickies` script beside the interpreter, where a virtual environment puts it.
      - name: Install the package
        run: |
          python -m venv .venv
          if [ "$RUNNER_OS" = Windows ]; then bin=Scripts; else bin=bin; fi
          ".venv/$bin/python" -m pip install --editable ".[dev,svg]"
          echo "$GITHUB_WORKSPACE/.venv/$bin" >> "$GITHUB_PATH"
      - run: python -m pytest --numprocesses auto
