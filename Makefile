PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/installed-run
	$(BIN)/metrics-lab serve

test: .venv/installed-test
	$(BIN)/python -m pytest -n 2

lint: .venv/installed-test node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

node_modules: package-lock.json
	npm ci
	touch $@

$(BIN)/python:
	$(PYTHON) -c "import sys; sys.exit(0 if sys.version_info >= (3, 11) else 'Python 3.11 or newer is needed: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[korean]"
	touch $@

.venv/installed-test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[korean,dev$(MORE_EXTRAS)]"
	touch $@ .venv/installed-run
