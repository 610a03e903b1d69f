PYTHON ?= python3
BIN := .venv/bin
# Two workers share the cores, so neither gains from threads of its own.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2

.PHONY: run test test-core lint

run: .venv/installed-run
	$(BIN)/metrics-lab serve

test: .venv/installed-test
	$(PYTEST)

test-core: .venv/installed-test
	$(PYTEST) tests/core metrics_core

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
	$(PYTHON) -c "import platform, sys; sys.exit(sys.version_info >= (3, 14) and (sys.platform, platform.machine()) == ('darwin', 'x86_64') and 'An Intel Mac needs Python 3.11 to 3.13: make PYTHON=python3.13' or 0)"
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary --editable ".[korean]"
	touch $@

.venv/installed-test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --prefer-binary --editable ".[korean,dev$(MORE_EXTRAS)]"
	touch $@ .venv/installed-run
