# The checks of `make lint`, for those who work on this repository. They use the tools in .venv, so activate it.
# The hooks that this repository offers to other projects are in .pre-commit-hooks.yaml.
exclude: ^tests/fixtures/
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: \.py$|^pyproject\.toml$
        pass_filenames: false
      - id: import-linter
        name: import-linter
        entry: lint-imports
        language: system
        files: \.py$|^pyproject\.toml$
        pass_filenames: false
