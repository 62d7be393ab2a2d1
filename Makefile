PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
REQUIREMENTS := pyproject.toml constraints.txt

.PHONY: run test test-postgresql solver api-types check-browsers check format

# Options for `serve` go in ARGS: make run ARGS="--port 9000"
run:
	@$(PYTHON) run.py $(ARGS)

# Compiled once here, and not by each process that the tests start.
solver: .venv/dev.stamp
	@$(BIN)/python -c 'from game.solver import warm_up; warm_up(show_progress=True)'

test: solver $(if $(shell command -v npm),node_modules/stamp)
	$(BIN)/pytest --numprocesses 3 --dist loadgroup --no-loadscope-reorder $(ARGS)

# Every test that uses the database in its own process, again.
test-postgresql: solver
	TEST_DATABASE=postgresql $(BIN)/pytest --numprocesses 3 $(ARGS)

# What the JavaScript imports from "api".
api-types: .venv/dev.stamp node_modules/stamp
	@mkdir -p build
	FREECELL_DATA_DIR=.venv/check $(BIN)/python manage.py api_shapes >build/api.json
	node_modules/.bin/json2ts build/api.json build/api.d.ts --unreachableDefinitions --no-additionalProperties

# Holds the CSS, as it is served, and the JavaScript to frontend/static/browsers.json.
check-browsers: api-types
	rm -rf build/static
	FREECELL_DATA_DIR=.venv/check $(BIN)/python manage.py lower_styles build/static
	node_modules/.bin/stylelint --config linting/stylelint.config.js 'build/static/**/*.css'
	node_modules/.bin/eslint --config linting/eslint.config.js frontend/static/js

check: api-types check-browsers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	node_modules/.bin/biome ci
	FREECELL_DATA_DIR=.venv/check $(BIN)/mypy
	node_modules/.bin/tsc
	$(BIN)/lint-imports

format: .venv/dev.stamp node_modules/stamp
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# In its usual mode, an editable install lends its modules to another checkout that lacks them,
# such as a benchmark's baseline.
.venv/dev.stamp: $(REQUIREMENTS) | $(BIN)/python
	$(PIP) --editable '.[dev]' --config-settings editable_mode=compat
	@touch $@ .venv/run.stamp

node_modules/stamp: package.json
	npm install --no-audit --no-fund
	@touch $@
