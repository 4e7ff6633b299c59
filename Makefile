PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# The program is built in an environment of its own, so that no tool of ours gets bundled.
APP_VENV := build/app-venv

.PHONY: play test check bench screenshots app app-windows site

play: $(VENV)/.installed $(if $(filter --discord,$(ARGS)),$(VENV)/.installed-discord)
	@$(BIN)/highfive serve $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest --numprocesses=logical --maxprocesses=4 --dist=loadfile $(ARGS)

check: $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.write_schema build/openapi.json
	npm run --silent types
	npm run --silent check
	npm test --silent

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: $(VENV)/.installed-dev
	$(BIN)/python -m scripts.screenshots

app: $(APP_VENV)/.installed
	$(APP_VENV)/bin/python -m app.build

site: $(VENV)/.installed node_modules/.installed
	$(BIN)/python -m scripts.site $(ARGS)

app-windows:
	bash .ci/wine -m app.build

$(APP_VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(APP_VENV)
	$(APP_VENV)/bin/python -m pip install --quiet --editable '.[app]'
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "High Five needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.installed-discord: pyproject.toml | $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --editable '.[discord]'
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q src
	@touch $@ $(VENV)/.installed $(VENV)/.installed-discord

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "This needs Node.js 20 or later, with npm."; exit 1; }
	npm install --silent --no-package-lock
	@touch $@
