PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
SAMPLE := --project sample_planning
# Where test-hosts and test-windows install what they run.
TOOLS ?= .tools
HOSTS ?= @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 opencode-ai@1.19.5

.PHONY: demo test test-hosts test-windows lint docs bench

demo: .venv/installed
	$(BIN)/stickies show $(SAMPLE)
	$(BIN)/stickies board $(SAMPLE)
	@# Without Graphviz's dot program, the svg extra lays out the graph.
	@command -v dot >/dev/null || $(BIN)/python -m pip install --quiet --editable ".[svg]"
	$(BIN)/stickies graph $(SAMPLE)

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses auto

test-hosts: .venv/installed-dev
	npm install --prefix $(TOOLS)/hosts --ignore-scripts --no-package-lock --no-audit --no-fund $(HOSTS)
	TEST_HOSTS=$(abspath $(TOOLS))/hosts/node_modules $(BIN)/python -m pytest tests/hosts

test-windows: .venv/installed-dev
	tests/windows/run $(TOOLS)/windows --quiet -rfE

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m docs.generate

bench: .venv/installed
	$(BIN)/python -m benchmarks

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev,svg]"
	@touch $@ .venv/installed
