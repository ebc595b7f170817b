# Needs only Python 3.11 or newer. Each target sets up .venv first if it has to.
# Options go in ARGS: make run ARGS="--demo --open", make test ARGS="tests/league/engine -n 0".

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
LOWEST := $(VENV)/lowest
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps
PIN := $(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
	--custom-compile-command "make requirements"
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4
CATALOGUES := $(wildcard league/locale/*/*/*.po gameplugins/locale/*/*/*.po gameplugins/*/locale/*/*/*.po)

.PHONY: run test test-slow test-lowest lint lint-browsers format bundle-windows install install-dev install-compare requirements messages routes

run: install
	$(BIN)/clubnight serve $(ARGS)

# A file's tests go to one process, so that the server or club that they share is built once.
test: install-dev
	$(PYTEST) -m "not slow" --dist loadfile --no-loadscope-reorder $(ARGS)

test-slow: install-dev
	$(PYTEST) -m slow $(ARGS)

# The core of the tests, on the oldest release of each dependency that pyproject.toml allows.
test-lowest: install-dev
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip sync --quiet --python $(LOWEST) --require-hashes requirements/lowest.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --no-deps --editable .
	$(LOWEST)/$(notdir $(BIN))/python -m pytest -n 2 --dist loadfile -m "not slow or core" @tests/core.txt $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

# Holds scripts and styles to the oldest browsers that we support. Only this target needs Node.
lint-browsers: scripts/lint_browsers/node_modules
	node scripts/lint_browsers/check.js

scripts/lint_browsers/node_modules: scripts/lint_browsers/package-lock.json
	cd $(@D) && npm ci
	@touch $@

format: install-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Lists new strings in the catalogues, and drops those that are gone.
messages: install-dev
	$(BIN)/python -m scripts.catalogues

# Writes docs/reference/routes.md from the OpenAPI schema.
routes: install-dev
	$(BIN)/python -m scripts.route_tables

# Writes dist/Clubnight-VERSION-windows.zip. It needs micromamba.
bundle-windows: install-dev
	$(BIN)/python -m scripts.bundle_windows $(ARGS)

install: $(VENV)/base.installed $(VENV)/clubnight.installed
install-dev: $(VENV)/dev.installed $(VENV)/clubnight.installed
install-compare: install-dev $(VENV)/compare.installed

# Pins what pyproject.toml and requirements/*.in ask for. ARGS=--upgrade moves to newer releases.
requirements: install-dev
	$(PIN) $(ARGS) pyproject.toml -o requirements/base.txt
	$(PIN) $(ARGS) pyproject.toml requirements/dev.in -c requirements/base.txt -o requirements/dev.txt
	$(PIN) $(ARGS) requirements/compare.in -c requirements/dev.txt -o requirements/compare.txt
	$(PIN) --resolution lowest-direct pyproject.toml requirements/lowest.in -o requirements/lowest.txt

$(VENV)/created:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Clubnight needs Python 3.11 or newer. Name one like this: make PYTHON=python3.13')"
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/%.installed: requirements/%.txt $(VENV)/created
	@echo "Installing $<. The first time takes a minute or two."
	@$(PIP) --require-hashes -r $<
	@touch $@

# Installing also compiles the translations.
$(VENV)/clubnight.installed: pyproject.toml $(CATALOGUES) $(VENV)/created
	@$(PIP) --editable .
	@touch $@
